import pytest

from tests.support.hazards import sheet
from tests.support.lotfp_fights import altar, cited, fight, swing, touch
from tests.support.table import Table, hero, monster


def with_haul(party, **coins):
    items = [{"kind": kind, "count": count} for kind, count in coins.items()]
    table = Table("..<T", party=party, legend={"T": {"items": items}})
    table.do("take", all=True)
    return table


@pytest.mark.rule("xp.award", "make.money")
def test_a_point_a_silver_piece_shared_at_home_and_only_once():
    table = with_haul([hero(), hero(name="Bob")], gp=2, sp=7, cp=39, rope=1)
    assert [who.xp for who in table.party] == [0, 0]
    table.do("stairs")
    assert ([who.xp for who in table.party], table.state.bank) == ([55, 55], 1109)
    table.do("delve")
    table.do("stairs")
    assert [who.xp for who in table.party] == [55, 55]


@pytest.mark.rule("xp.award")
@pytest.mark.parametrize(("damage", "shares"), [(12, [25, 25]), (13, [50]), (14, [50])])
def test_only_survivors_share(damage, shares):
    table = altar([{"do": "items", "items": ["garnet"]}, {"do": "damage", "dice": damage}])
    touch(table)
    table.do("take", all=True)
    table.do("stairs")
    assert [who.xp for who in table.party] == shares


@pytest.mark.rule("xp.award")
@pytest.mark.parametrize("special", [False, True])
def test_foes_are_worth_their_hit_dice(special):
    worth = [5, 10, 25, 50, 75, 100, 250, 500, 750, 1000, 1250, 1500, 1500, 1500]
    attacks = [{"name": "bite", "effects": [{"do": "die"}] * special}]
    for dice in range(13):
        table = fight(foe=monster(hp=1, threat=dice or 0.5, attacks=attacks))
        swing(table, 20)
        table.do("stairs")
        assert table.party[0].xp == worth[dice + special]


@pytest.mark.rule("xp.level")
@pytest.mark.parametrize(
    ("xp", "level", "kept"), [(1949, 1, 1999), (1950, 2, 2000), (3949, 2, 3999), (3950, 2, 3999)]
)
def test_one_level_a_return(xp, level, kept):
    table = with_haul([hero(xp=xp)], gp=1)
    assert table.party[0].level == 1
    table.do("stairs")
    assert (table.party[0].level, table.party[0].xp) == (level, kept)
    assert ("class.tables" in cited(table)) == (level == 2)


@pytest.mark.rule("xp.level")
@pytest.mark.parametrize(("con", "face", "gain"), [(13, 5, 6), (3, 2, 1)])
def test_new_hit_points_add_to_both_figures(con, face, gain):
    table = altar([{"do": "damage", "dice": 10}], [hero(xp=2000, con=con), hero(name="Bob")])
    touch(table)
    table.load("xp.level", face)
    table.do("stairs")
    ann = table.party[0]
    assert (ann.hp, ann.max_hp, ann.conditions) == (gain, 10 + gain, [])


@pytest.mark.rule("class.specialist")
def test_a_new_level_brings_two_points():
    table = with_haul([hero("specialist", xp=1450, points={"climb": 4})], gp=1)
    table.do("stairs")
    for _ in range(2):
        table.do("train", who=table.party[0].id, skill="search")
    assert table.refusal("train", who=table.party[0].id, skill="search") == "cannot_raise"
    assert table.ctx.rules.export(table.party[0])["skills"]["search"] == 3


@pytest.mark.rule("class.dwarf")
@pytest.mark.parametrize(
    ("calling", "items", "speed"),
    [("fighter", 10, 120), ("fighter", 11, 90), ("dwarf", 15, 120), ("dwarf", 16, 90)],
)
def test_a_dwarf_carries_five_more(calling, items, speed):
    table = Table("<..", party=[hero(calling, items={}, pack={"rope": items})])
    table.walk("e")
    assert table.view.speed == speed


@pytest.mark.rule("xp.level")
def test_the_sheet_shows_the_experience_for_the_next_level():
    assert "2000" in sheet(Table("<."))["Experience"].replace(",", "")
