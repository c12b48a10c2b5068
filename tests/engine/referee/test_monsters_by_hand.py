"""Running the monsters that cast, flee or wrestle."""

import pytest

from tests.support import d12_fights
from tests.support.table import Table, hero, monster

BOTH = pytest.mark.parametrize("rules", ["lotfp", "d12"])


def monsters_move(rules, **entry):
    """Ann and Bo beside a monster, at its first move by hand."""
    make = hero if rules == "lotfp" else d12_fights.hero
    table = Table(
        "#.<oL#\n#....#",
        legend={"o": {"monsters": ["orc"]}, "L": {"light": 100}},
        monsters={"orc": monster(hp=50, rules=rules, **entry)},
        party=[make(hp=90), make(name="Bo", hp=90)],
        rules=rules,
        dice={"fight.surprise": [6, 6], "fight.initiative-each": [6, 5, 2] * 4},
    )
    x, y = table.at("o")
    table.foes[0].at = (x, y)
    table.party[0].at = (x - 1, y)
    table.party[1].at = (x - 1, y + 1)
    table.do("ref.mode", puppets=True)
    pass_to_the_monster(table)
    return table


def pass_to_the_monster(table):
    while table.ctx.actor.is_hero:
        table.do("wait")


@BOTH
def test_the_referee_picks_the_spell_and_its_target(rules):
    table = monsters_move(rules, spells=["sleep", "magic-missile"])
    ann, bo = table.party
    table.load("d12.spell", 12)
    table.do("chant", spell="magic-missile", target=bo.id)
    assert ann.hp == 90 and bo.hp < 90
    assert table.foes[0].spells == ["sleep"]


@BOTH
def test_a_caster_that_strikes_keeps_its_spell_but_not_its_chant(rules):
    table = monsters_move(rules, spells=["magic-missile"])
    table.do("attack", target=table.party[0].id)
    assert "referee.stops_chant" in table.kinds() and table.foes[0].spells == ["magic-missile"]


@BOTH
def test_a_wound_still_breaks_the_spell(rules):
    table = monsters_move(rules, spells=["magic-missile"])
    table.do("ref.wound", who=table.foes[0].id, points=1)
    assert table.refusal("chant", spell="magic-missile", target=table.party[0].id) == "no_chant"


@BOTH
def test_the_afraid_go_where_they_are_sent_and_cannot_attack(rules):
    table = monsters_move(rules)
    orc = table.foes[0]
    fear = next(name for name, kind in table.ctx.things.conditions.items() if "flees" in kind.traits)
    table.do("ref.condition", who=orc.id, condition=fear)
    assert table.ctx.actor is orc
    assert table.refusal("attack", target=table.party[0].id) == "can_only_move"
    table.do("travel", to=table.at("L"))
    assert orc.at == table.at("L")


def test_a_monster_takes_hold_and_is_still_the_referees():
    table = monsters_move("lotfp")
    ann = table.party[0]
    table.load("fight.wrestle", 20, 1)
    table.do("wrestle", target=ann.id)
    assert ann.sheet.standing.held_by == table.foes[0].id
    pass_to_the_monster(table)
    assert "wrestle" in table.offered()


def test_a_held_monster_cannot_walk_but_can_break_free():
    table = monsters_move("lotfp")
    table.do("wait")
    ann = table.party[0]
    table.load("fight.wrestle", 20, 1, 20, 1)
    table.do("wrestle", target=table.foes[0].id)
    pass_to_the_monster(table)
    assert table.refusal("travel", to=table.at("L")) == "too_far"
    assert table.refusal("wrestle", target=ann.id) == "held_fast"
    table.do("wrestle", target=ann.id, aim="escape")
    assert not table.foes[0].sheet.standing.held_by
