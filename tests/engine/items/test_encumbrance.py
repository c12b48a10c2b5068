import pytest

from crawler.text import formatting
from tests.support.exploring import cited, hall, trap
from tests.support.table import LIT, Table, hero

SPEEDS = [(120, 40), (120, 40), (90, 30), (60, 20), (30, 10), (0, 0), (0, 0)]
SLEEP = {"sleep": trap(effects=[{"do": "condition", "condition": "asleep", "turns": 5}])}


def speeds(calling="fighter", items=None, **pack):
    view = Table(hall(2), party=[hero(calling, items=items or {}, pack=pack)]).view
    return view.speed, view.hurry_speed


def hoard(party, kind, count):
    return Table("<L.", party=party, legend={"L": {"items": [{"kind": kind, "count": count}]}})


def count(who, kind):
    return sum(item.count for item in who.items if item.kind == kind)


@pytest.mark.rule("load.speed", "load.points")
@pytest.mark.parametrize("points", range(7))
@pytest.mark.pitfall("load-thresholds")
def test_each_oversized_item_is_a_point_and_points_set_the_speed(points):
    assert speeds(**({"pole": points} if points else {})) == SPEEDS[points]


@pytest.mark.rule("load.points")
@pytest.mark.parametrize(
    ("items", "points"), [(5, 0), (6, 1), (10, 1), (11, 2), (15, 2), (16, 3), (20, 3), (21, 4)]
)
@pytest.mark.pitfall("load-thresholds")
def test_items_cost_a_point_at_six_and_each_five_after(items, points):
    assert speeds(ration=items, pole=1) == SPEEDS[points + 1]
    assert speeds("dwarf", ration=items + 5, pole=1) == SPEEDS[points + 1]


@pytest.mark.rule("load.beyond")
@pytest.mark.pitfall("load-thresholds")
def test_the_twenty_sixth_item_is_a_fifth_point():
    assert (speeds(ration=25), speeds(ration=26)) == ((30, 10), (0, 0))


@pytest.mark.rule("load.points")
@pytest.mark.parametrize(("armour", "points"), [("leather", 0), ("chain", 1), ("plate", 2)])
@pytest.mark.pitfall("load-thresholds")
def test_worn_armour_costs_points_and_is_no_item(armour, points):
    assert speeds(items={armour: 1}, ration=5, pole=1) == SPEEDS[points + 1]


@pytest.mark.rule("load.points")
@pytest.mark.pitfall("load-thresholds")
def test_a_hundred_coins_of_any_metal_are_an_item_and_trifles_are_none():
    assert speeds(pole=1, sp=300, cp=299, backpack=1, pearl=9) == (120, 40)
    assert speeds(pole=1, sp=300, cp=300) == (90, 30)


def test_loot_is_shared_up_to_the_last_coin_that_keeps_the_speed():
    table = hoard([hero(items={}, pack={"ration": 2}), hero(name="Bo", items={})], "sp", 100_000)
    table.do("take")
    assert [count(who, "sp") for who in table.party] == [899, 1099]
    assert table.view.speed == 120
    assert "load.points" in cited(table)
    assert table.refusal("take") == "would_slow"


@pytest.mark.rule("load.speed")
def test_taking_everything_quotes_and_logs_the_loss_of_speed():
    table = hoard([hero()], "ration", 9)
    assert "120 to 90" in formatting.offer(table.quote("take", all=True))
    table.do("take", all=True)
    assert table.view.speed == 90
    assert "load.speed" in cited(table)


def test_taking_everything_never_pins_the_party_down():
    table = hoard([hero()], "ration", 40)
    table.do("take", all=True)
    assert (count(table.party[0], "ration"), table.view.speed) == (23, 30)


def test_a_caster_is_overburdened_only_on_request_and_with_a_warning():
    table = hoard([hero(items={}, pack={"ration": 15}), hero("magic-user", "Mo", items={})], "rope", 12)
    table.do("take")
    assert count(table.party[1], "rope") == 10
    assert table.refusal("take") == "would_silence"
    assert "Mo will be too laden for magic" in formatting.offer(table.quote("take", all=True))
    table.do("take", all=True)
    assert "too laden for magic" in table.text()


def test_a_gift_that_stops_a_caster_is_logged():
    table = Table(hall(2), party=[hero(pack={"pole": 2}), hero("magic-user", "Mo", items={})])
    table.do("give", item=table.item("pole").id, to=table.party[1].id)
    assert "Mo is now too laden for magic" in table.text()


def felled(*party):
    table = Table("<..T......", party=list(party), legend={"T": {"trap": "sleep"}}, traps=SLEEP)
    table.walk("e e e")
    return table


@pytest.mark.rule("load.beyond")
@pytest.mark.parametrize(("rations", "speed"), [(3, 90), (4, 60)])
def test_a_carried_companion_is_two_points_plus_their_gear(rations, speed):
    table = felled(hero(items={}, pack={"ration": rations}), hero(name="Bo"))
    ann, bo = table.party
    assert "load.beyond" in cited(table)
    assert table.view.speed == speed
    table.walk("e e")
    assert ann.at == bo.at == (6, 1)
    table.do("set_down", body=ann.id)
    table.walk("e e")
    assert (ann.at, table.view.speed) == ((6, 1), 120)
    assert table.refusal("carry", body=ann.id) == "out_of_reach"
    table.walk("w")
    table.do("carry", body=ann.id)
    assert table.view.speed == speed


def test_a_caster_carries_the_fallen_only_to_keep_the_speed_and_never_silently():
    table = felled(hero(items={}), hero(name="Bo"), hero("magic-user", "Mo", items={}))
    assert table.party[0].carried_by == table.party[1].id
    table = felled(hero(items={}), hero("magic-user", "Mo", items=LIT))
    assert "Mo is now too laden for magic" in table.text()


def test_a_companion_too_heavy_in_their_gear_is_carried_without_it():
    table = felled(hero(items={"plate": 1}, pack={"pole": 1}), hero(name="Bo"))
    assert (table.party[0].items, table.view.speed) == ([], 90)
    assert {item.kind for pile in table.ctx.here.piles.values() for item in pile} == {"plate", "pole"}


def test_the_gear_of_the_dead_can_be_taken_from_where_they_fell():
    party = [hero(items={"sword": 1}), hero(name="Bo")]
    table = Table(
        "<..T.", party=party, legend={"T": {"trap": "doom"}}, traps={"doom": trap(effects=[{"do": "die"}])}
    )
    table.walk("e e e")
    table.do("take")
    assert count(table.party[1], "sword") == 1


def test_an_overloaded_party_is_offered_a_way_to_move_again():
    table = Table(hall(3), party=[hero(pack={"pole": 5})])
    assert table.refusal("move", dir="e") == table.refusal("stairs") == "overloaded"
    assert "shed" in table.offered()
    table.do("shed", item=table.item("pole").id, count=1)
    table.walk("e")
    assert table.party[0].at == (2, 1)


def test_an_overloaded_member_is_not_first_asked_to_drop_their_weapon():
    table = Table(hall(3), party=[hero(items={"dagger": 1}, pack={"pole": 5})])
    first, *_, last = table.session.options(verbs=["shed"])
    assert (first.command["item"], last.command["item"]) == (table.item("pole").id, table.item("dagger").id)


def test_lifting_a_companion_tells_of_a_change_of_speed_only_if_there_is_one():
    table = felled(hero(items={}), hero(name="Bo"))
    assert f"Party speed {table.view.speed} ft a turn (was 120)" in table.text()
    laden = hero(name="Cy", items={"plate": 1}, pack={"pole": 2})
    table = felled(hero(items={}), hero(name="Bo"), laden)
    assert "Bo takes Ann on their back. The party is no slower." in table.text()
    assert "(was" not in table.text()
