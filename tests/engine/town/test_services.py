"""The temple, and talk in the tavern."""

import pytest

from tests.support.exploring import cited
from tests.support.town import below, every_rule_set, in_town, suffer, takings

ROOMS = {
    "grid": "<F#A#B\n$.####",
    "legend": {"A": {"room": {"name": "Crypt"}, "monsters": ["ghoul"]}, "B": {"room": {"name": "Well"}}},
}


@every_rule_set
@pytest.mark.rule("town.temple")
def test_the_priest_heals_the_hurt_for_a_fee(rules):
    table = below(rules, size=2)
    suffer(table, "hurt")
    table.do("stairs")
    ann, bo = table.party
    assert table.refusal("cure", spell="cure-light-wounds", who=bo.id) == "would_not_work"
    assert takings(table, "cure", spell="cure-light-wounds", who=ann.id) == -25
    assert ann.hp == ann.max_hp and "town.temple" in cited(table)


@pytest.mark.rule("town.temple")
@pytest.mark.parametrize(("level", "healed"), [(1, 3), (3, 7)])
def test_the_priest_has_two_levels_for_each_of_the_temple(level, healed):
    table = below(town={"temple": {"level": level}})
    suffer(table, "hurt")
    suffer(table, "hurt")
    table.do("stairs")
    table.load("harm.damage", 1)
    table.do("cure", spell="cure-light-wounds", who=table.party[0].id)
    assert table.party[0].hp == 2 + healed


@every_rule_set
@pytest.mark.rule("town.temple")
@pytest.mark.parametrize(
    ("level", "purse", "refusal"), [(2, 100, "not_sold"), (3, 99, "cannot_afford"), (3, 100, "")]
)
def test_a_cure_needs_a_temple_of_its_level_and_its_price(rules, level, purse, refusal):
    table = below(rules, purse, town={"temple": {"level": level}})
    suffer(table, "sicken")
    table.do("stairs")
    cure = {"spell": "cure-disease", "who": table.party[0].id}
    if refusal:
        assert table.refusal("cure", **cure) == refusal
    else:
        table.load("save.roll", 20)
        table.load("d12.check", 12)
        assert takings(table, "cure", **cure) == -100 and not table.party[0].conditions


@every_rule_set
@pytest.mark.rule("town.rumours")
def test_written_rumours_are_told_once_each_for_a_round_of_drinks(rules):
    table = in_town(rules, town={"rumours": ["The well is dry."]}, rumours=["The king is dead."])
    for rumour in ("The well is dry.", "The king is dead.", "Nobody has anything new to tell."):
        assert takings(table, "rumour") == -2 and table.text() == f"{rumour} [town.rumours]"
    assert table.refusal("rumour") == "nothing_to_say"


@every_rule_set
@pytest.mark.rule("town.rumours")
@pytest.mark.parametrize(("face", "room"), [(2, "Well"), (3, "Crypt")])
def test_two_tales_in_six_are_set_in_the_wrong_room_and_nothing_shows_it(rules, face, room):
    table = in_town(rules, **ROOMS)
    table.load("town.rumours", face)
    table.do("rumour")
    assert table.text() == f"They say that there are ghouls, in the place called {room}. [town.rumours]"
    table.do("rumour")
    assert "anything new" in table.text()
