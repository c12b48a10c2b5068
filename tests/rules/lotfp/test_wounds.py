import pytest

from tests.support.lotfp_fights import altar, cited, touch
from tests.support.table import hero


def hurt(points, party=None):
    table = altar([{"do": "damage", "dice": points}], party)
    touch(table)
    return table


def conditions(who):
    return "dead" if who.death else " ".join(condition.kind for condition in who.conditions)


@pytest.mark.rule("harm.damage")
@pytest.mark.parametrize(
    ("points", "state"),
    [(9, ""), (10, "unconscious"), (12, "unconscious"), (13, "unconscious doomed"), (14, "dead")],
)
def test_falling_and_dying(points, state):
    assert conditions(hurt(points).party[0]) == state


@pytest.mark.rule("harm.damage")
@pytest.mark.parametrize("minutes", [1, 10])
def test_the_doomed_last_d10_minutes(minutes):
    table = altar([{"do": "damage", "dice": 13}])
    table.load("harm.damage", minutes)
    touch(table)
    ann = table.party[0]
    assert (ann.conditions[-1].until - table.state.clock, ann.death) == (minutes * 60, None)
    assert table.rolls("harm.damage")[0].check.sides == 10
    table.do("wait")
    assert ann.death


@pytest.mark.rule("harm.damage")
@pytest.mark.parametrize(("points", "hp", "state"), [(12, 3, ""), (13, -3, "unconscious doomed")])
def test_healing_wakes_all_but_the_doomed(points, hp, state):
    table = hurt(points, [hero(), hero(name="Bob", pack={"salve": 1})])
    table.load("harm.damage", 4)
    table.do("use", item=table.item("salve").id, on=table.party[0].id)
    assert (table.party[0].hp, conditions(table.party[0])) == (hp, state)
    assert ("harm.healed" in table.kinds()) == (hp > 0)


@pytest.mark.rule("harm.fall")
@pytest.mark.parametrize(
    ("feet", "dice"), [(9, 0), (10, 1), (19, 1), (20, 2), (199, 19), (200, 20), (300, 20)]
)
def test_a_die_for_ten_feet(feet, dice):
    table = altar([{"do": "fall", "feet": feet}], [hero(hp=200)])
    table.load("harm.fall", *[6] * 30)
    touch(table)
    assert (table.party[0].hp, "harm.fall" in cited(table)) == (200 - 6 * dice, True)


def saved(against, face, **who):
    table = altar(
        [{"do": "save", "against": against, "failed": [{"do": "damage", "dice": 1}]}], [hero(**who)]
    )
    table.load("save.roll", face)
    touch(table)
    return table.party[0].hp == 10


@pytest.mark.rule("save.roll")
@pytest.mark.parametrize(
    ("against", "lowest"),
    [("paralyze", 14 - 1), ("poison", 12 - 1), ("breath", 15 - 1), ("device", 13 - 1), ("magic", 16 + 2)],
)
def test_int_against_magic_and_wis_against_the_rest(against, lowest):
    assert [saved(against, face, wis=13, int=5) for face in (lowest - 1, lowest)] == [False, True]


@pytest.mark.rule("save.roll")
def test_a_one_always_fails():
    assert [saved("poison", face, calling="dwarf", level=12, wis=18) for face in (1, 2)] == [False, True]


@pytest.mark.rule("harm.poison")
@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        ({"do": "die"}, ("dead", 10, 10)),
        ({"do": "condition", "condition": "asleep"}, ("asleep", 10, 10)),
        ({"do": "damage", "dice": 3}, ("", 7, 10)),
        ({"do": "weaken", "ability": "strength", "dice": 2}, ("", 10, 8)),
    ],
)
def test_poison_is_all_or_nothing(effect, outcome):
    for face, expected in ((11, outcome), (12, ("", 10, 10))):
        table = altar([{"do": "save", "against": "poison", "failed": [effect]}])
        table.load("save.roll", face)
        touch(table)
        ann = table.party[0]
        assert (conditions(ann), ann.hp, table.ctx.rules.export(ann)["abilities"]["str"]) == expected
        assert "harm.poison" in cited(table)


def weakened(ability, points, **who):
    table = altar([{"do": "weaken", "ability": ability, "dice": points}], [hero(**who), hero(name="Bob")])
    touch(table)
    return table


@pytest.mark.rule("harm.ability")
@pytest.mark.parametrize(("points", "hp"), [(1, 10), (2, 7), (5, 4)])
def test_con_takes_hit_points_with_it(points, hp):
    ann = weakened("constitution", points, level=3).party[0]
    assert (ann.hp, ann.max_hp) == (hp, hp)


@pytest.mark.rule("harm.ability")
def test_a_score_of_nothing_kills():
    assert [conditions(weakened("charisma", points).party[0]) for points in (9, 10)] == ["", "dead"]


def days_of_rest(table):
    table.do("stairs")
    table.state.bank = 1000  # Comfort has to be paid for.
    before = table.state.clock
    table.do("rest")
    return (table.state.clock - before) // 86400


@pytest.mark.rule("heal.rest")
@pytest.mark.parametrize(
    ("points", "faces", "days"), [(4, [3], 1), (5, [3, 1], 2), (6, [3], 2), (7, [3, 3], 3), (5, [1, 1, 1], 3)]
)
def test_a_day_at_home_heals_d3_or_one_below_half_and_one_for_comfort(points, faces, days):
    table = hurt(points)
    table.load("heal.rest", *faces)
    assert (days_of_rest(table), table.party[0].hp) == (days, 10)
    assert not table.state.dice.loaded["heal.rest"]


@pytest.mark.rule("heal.rest", "harm.ability")
def test_rest_brings_back_a_point_a_day():
    table = weakened("constitution", 3)
    assert (days_of_rest(table), table.party[0].max_hp) == (3, 10)
