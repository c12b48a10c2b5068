"""Whatever a rule adds to the notes says where it comes from, in the sentence that states it."""

import re

import pytest

from crawler.loading.rulebook import rulebook

HOUSE = "house ruling"
BOOK = "fan tool"

RULINGS = [
    ("fight.surprise", "struck as from behind", BOOK),
    ("fight.behind", "So are the surprised", BOOK),
    ("fight.behind", "the helpless", HOUSE),
    ("map.mapper", "takes one hand", HOUSE),
    ("map.mapper", "in the pouch", HOUSE),
    ("trap.find", "only to use a better Search rating", HOUSE),
    ("heal.rest", "nothing more for its night", HOUSE),
    ("fight.oil", "second top face", BOOK),
    ("fight.oil", "needs a flame", BOOK),
    ("fight.oil", "thrown like a rock", HOUSE),
    ("fight.cover", "against missiles", HOUSE),
    ("fight.mounted", "on foot", BOOK),
    ("heal.danger", "not count as a dangerous place", HOUSE),
    ("heal.rest", "is a refuge", HOUSE),
    ("light.betrays", "the whole party", HOUSE),
    ("move.swim", "in plate", BOOK),
    ("skill.sneak-attack", "a surprised foe", HOUSE),
    ("xp.level", "at least 1", HOUSE),
    ("fight.attack", "STR adds no damage", "printed book"),
    ("fight.charge", "until their next turn", HOUSE),
    ("fight.helpless", "a missile", HOUSE),
    ("fight.unseen", "a missile", HOUSE),
    ("fight.unarmed", "against armour", BOOK),
    ("fight.aim", "missile weapon", HOUSE),
    ("fight.item", "belt holds", HOUSE),
    ("fight.hold", "lapses with the round", HOUSE),
    ("harm.damage", "healing above 0", HOUSE),
    ("harm.disease", "every interval", BOOK),
    ("harm.aging", "grows harder", BOOK),
    ("magic.load", "a scroll", HOUSE),
    ("work.time", "laboratory", BOOK),
    ("work.copy", "Read Magic", HOUSE),
    ("work.wand", "charges and a staff", BOOK),
    ("wild.forage", "next day's march", HOUSE),
]


@pytest.mark.parametrize(("rule", "ruling", "mark"), RULINGS)
def test_a_ruling_is_marked_wherever_its_rule_states_it(rule, ruling, mark):
    sentences = re.split(r"(?<=\.) ", rulebook()[rule].text)
    stating = [sentence for sentence in sentences if ruling in sentence]
    assert stating
    assert [sentence for sentence in stating if mark not in sentence] == []
