"""Spells cast backward. Each comes from a wand, which is how both rule sets can cast it."""

import pytest

from crawler.core.clock import DAY, TURN
from crawler.engine.map import lighting
from crawler.engine.model.item import Item, ItemMagic
from tests.support.magic import (
    PERSON,
    SPELLS,
    UNDEAD,
    WARY,
    adept,
    blows,
    both_rule_sets,
    conditions,
    covers,
    layman,
    lost,
    orc,
    scene,
    stand,
)
from tests.support.table import monster

pytestmark = both_rule_sets

HIT_POINTS_A_PIP = {"lotfp": 1, "d12": 10}
ROLLS = {
    "lotfp": {"save": "save.roll", "attack": "fight.attack", "best": 20},
    "d12": {"save": "d12.check", "attack": "d12.attack", "best": 12},
}
PRIEST = PERSON | {"spells": ["cure-light-wounds"]}


def wielder(rules, spell, level=1):
    who = adept(rules, SPELLS[spell].school)
    who.items.append(Item(0, "made-wand", slot="belt", charm=ItemMagic([spell], level, 9, known=True)))
    return who


def facing(rules, spell, grid="@M", *others, level=1, dice=None, **foe):
    return scene(grid, wielder(rules, spell, level), *others, foe=orc(rules, **foe), rules=rules, dice=dice)


def reverse(table, target=None, *, saves=False, label="reversed", **aim):
    """Uses the wand in a form that the menus offer. Under d12, the round is then played out."""
    rolls = ROLLS[table.ctx.rules.id]
    wand = table.item("made-wand")
    [spell] = wand.charm.spells
    way = [way.label for way in SPELLS[spell].ways].index(label)
    command = {"name": spell, "item": wand.id, "way": way} | ({"target": target.id} if target else {}) | aim
    offered = [option.command for option in table.session.options(verbs=["invoke"])]
    assert any(command.items() <= each.items() for each in offered)
    table.load(rolls["save"], *[rolls["best"] if saves else 1] * 3)
    table.do("invoke", who=table.party[0].id, **command)
    if "end" in table.session.verbs():
        table.events = table.events + table.do("end")
    table.state.dice.loaded[rolls["save"]] = []


def next_blow(table, face):
    """The foe's attack in the round to come."""
    table.state.dice.loaded[ROLLS[table.ctx.rules.id]["attack"]] = [face]
    stand(table)
    return blows(table)[0]


def margin(roll):
    return roll.total - roll.check.needed


@covers("cure-light-wounds", way=2)
def test_cause_light_wounds_does_d6_and_the_level_to_the_living(rules):
    table = facing(rules, "cure-light-wounds", level=2, dice={"harm.damage": [4]})
    reverse(table, table.foes[0])
    assert lost(table.foes[0]) == {"lotfp": 4 + 2, "d12": 5.5 * HIT_POINTS_A_PIP["d12"]}[rules]
    assert "invoke" not in facing(rules, "cure-light-wounds", **UNDEAD).offered()


@covers("detect-evil", way=1)
@pytest.mark.parametrize(("foe", "found"), [(PRIEST, True), (PERSON, False), (PRIEST | UNDEAD, False)])
def test_detect_law_finds_a_priest_behind_a_door(rules, foe, found):
    table = facing(rules, "detect-evil", "@.+.M", **foe)
    reverse(table)
    assert ("servant of Law" in table.text()) == found


@covers("invisibility-to-undead", way=1)
@pytest.mark.parametrize(("foe", "victim"), [(UNDEAD, "Ann"), ({}, "Bob")])
def test_the_undead_pass_over_their_usual_prey_for_the_subject(rules, foe, victim):
    table = facing(rules, "invisibility-to-undead", "...\n.@M\n...", layman(rules), prey="weakest", **foe)
    ann, bob = table.party
    bob.at = (2, 1)
    bob.hp = bob.max_hp = ann.hp - 20
    table.load(ROLLS[rules]["attack"], 1)
    reverse(table, ann)
    next_blow(table, ROLLS[rules]["best"])
    assert [who.name for who in table.party if lost(who)] == [victim]


@covers("protection-from-evil", way=1)
def test_protection_from_law_hinders_only_the_lawful(rules):
    margins = []
    for foe in (PRIEST, PERSON):
        table = facing(rules, "protection-from-evil", level=3, **foe)
        table.foes[0].spells = []
        reverse(table, table.party[0])
        margins.append(margin(next_blow(table, 5)))
    assert margins[1] - margins[0] == 3


@covers("purify-food-and-drink", way=1)
@covers("cure-disease", way=2)
@pytest.mark.parametrize("spell", ["purify-food-and-drink", "cure-disease"])
def test_spoiled_food_and_disease_each_take_2_from_a_foes_attack_unless_it_saves(rules, spell):
    margins = []
    for saves in (True, False):
        table = facing(rules, spell)
        reverse(table, table.foes[0], saves=saves)
        margins.append(margin(next_blow(table, 5)))
    assert margins[0] - margins[1] == 2


def test_a_caused_disease_kills_in_2d12_days(rules):
    table = facing(rules, "cure-disease", dice={"magic.duration": [1, 2]})
    foe = table.foes[0]
    start = table.state.clock
    reverse(table, foe)
    table.state.clock = start + 3 * DAY - TURN
    stand(table)
    assert not foe.death
    table.state.clock += TURN
    stand(table)
    assert foe.death


@covers("remove-curse", way=2)
def test_a_curse_on_saves_takes_2_from_them(rules):
    table = facing(rules, "remove-curse")
    totals = []
    for _ in range(2):
        reverse(table, table.foes[0], label="reversed, on saves")
        totals.append(table.rolls(ROLLS[rules]["save"])[0].total)
    assert totals[0] - totals[1] == 2


@covers("sacrifice", way=1)
@pytest.mark.parametrize("saves", [False, True])
def test_drain_moves_d6_and_1_from_the_foe_to_the_caster(rules, saves):
    table = facing(rules, "sacrifice", dice={"magic.spells": [4], ROLLS[rules]["attack"]: [1]})
    ann = table.party[0]
    ann.hp -= 50
    reverse(table, table.foes[0], saves=saves)
    drained = 0 if saves else {"lotfp": 4 + 1, "d12": 4.5 * HIT_POINTS_A_PIP["d12"]}[rules]
    assert (lost(table.foes[0]), lost(ann)) == (drained, 50 - drained)


@covers("comprehend-languages", way=1)
@pytest.mark.parametrize("saves", [False, True])
def test_a_foe_who_talks_gibberish_cannot_cast(rules, saves):
    table = facing(rules, "comprehend-languages", **PERSON)
    reverse(table, table.foes[0], saves=saves)
    table.foes[0].spells = ["magic-missile"]
    stand(table)
    assert ("magic.chants" in table.kinds()) == saves


@covers("enlarge", way=1)
def test_a_shrunken_foe_does_a_fifth_less_for_each_level(rules):
    wounds = []
    for saves in (True, False):
        table = facing(rules, "enlarge", level=2, dice={ROLLS[rules]["attack"]: [1]})
        reverse(table, table.foes[0], saves=saves)
        table.load("harm.damage", 5)
        next_blow(table, {"lotfp": 15, "d12": 8}[rules])
        wounds.append(lost(table.party[0]))
    assert wounds == {"lotfp": [5, 3], "d12": [10, 6]}[rules]


@covers("light", way=2)
@covers("continual-light", way=1)
@pytest.mark.parametrize(("spell", "seconds"), [("light", 3 * TURN), ("continual-light", DAY)])
def test_darkness_hides_30_feet_round_a_spot_for_as_long_as_the_light_would_last(rules, spell, seconds):
    table = facing(rules, spell, "@" + "." * 16)
    wand = table.item("made-wand").id
    way = len(SPELLS[spell].ways) - 1
    table.do("invoke", name=spell, item=wand, who=table.party[0].id, way=way, at=(12, 1))
    assert max(x for x, _ in lighting.vision(table.ctx).lit) == 12 - 6
    table.state.clock += seconds - 2 * TURN
    table.do("wait")
    assert (12, 1) not in lighting.vision(table.ctx).lit
    table.state.clock += 2 * TURN
    table.do("wait")
    assert (12, 1) in lighting.vision(table.ctx).lit


@covers("magic-aura", way=1)
@pytest.mark.parametrize("masked", [False, True])
def test_no_foe_thinks_to_dispel_a_hidden_aura(rules, masked):
    table = facing(rules, "magic-aura" if masked else "locate-object", "@......M", speed="slow", **PERSON)
    reverse(table, table.party[0])
    table.foes[0].at = (8, 1)
    table.foes[0].spells = ["dispel-magic"]
    table.party[0].at = (1, 1)
    table.load(ROLLS[rules]["attack"], 1, 1)
    stand(table)
    assert ("magic.chants" in table.kinds()) != masked


@covers("locate-object", way=2)
@pytest.mark.parametrize("spell", ["locate-object", "magic-aura"])
def test_a_thief_finds_nothing_on_someone_whose_goods_are_concealed(rules, spell):
    grab = {"name": "grab", "damage": "d4", "effects": [{"do": "steal", "what": "coins"}]}
    table = facing(rules, spell, dice={ROLLS[rules]["attack"]: [1]}, attacks=[grab])
    table.party[0].items.append(Item(900, "sp", 10))
    reverse(table, table.party[0])
    next_blow(table, ROLLS[rules]["best"])
    assert ("nature.steals" in table.kinds()) == (spell != "locate-object")


@covers("haste", way=1)
@pytest.mark.parametrize(("saves", "attacks"), [(False, [0, 1, 0, 1]), (True, [1, 1, 1, 1])])
def test_a_slowed_foe_loses_every_second_round(rules, saves, attacks):
    table = facing(rules, "haste", level=6, dice={ROLLS[rules]["attack"]: [1] * 9})
    reverse(table, table.foes[0], saves=saves)
    made = []
    for _ in attacks:
        stand(table)
        made.append(len(blows(table)))
    assert made == attacks


@covers("water-breathing", way=1)
def test_a_taste_of_the_air_wins_over_a_thing_of_the_water(rules):
    swimmer = monster(rules=rules, tags=["swims"], **WARY)
    table = scene("@...M", wielder(rules, "water-breathing"), foe=swimmer, rules=rules)
    band = table.ctx.band(table.foes[0].band)
    band.attitude = "indifferent"
    reverse(table, table.foes[0])
    assert band.attitude == "helpful" and not conditions(table.party[0])
