import pytest

from crawler.engine.creatures import death
from tests.support.exploring import TURN, cited, described, drawn, file_of, hall, wait
from tests.support.table import LIT, MAPPING, Table, hero


def walked(table, directions):
    before = table.state.clock
    table.walk(directions)
    return table.state.clock - before


@pytest.mark.rule("move.grid")
@pytest.mark.parametrize(("poles", "steps"), [(1, 24), (2, 18), (3, 12), (4, 6)])
def test_a_turn_is_so_many_steps_of_the_slowest_member(poles, steps):
    table = Table(hall(30), party=[hero(), hero(name="Bo", items={}, pack={"pole": poles})])
    first = walked(table, "e " * (steps - 1))
    assert first < TURN
    assert [event.rule for event in table.events].count("move.grid") == 1
    assert first + walked(table, "e") == TURN


@pytest.mark.rule("move.grid")
def test_a_diagonal_is_one_step_but_not_between_two_walls():
    table = Table("<.#\n#.#\n##.")
    assert walked(table, "se") == 25
    assert table.refusal("move", dir="se") == table.refusal("move", dir="e") == "blocked"


@pytest.mark.rule("move.pace")
def test_hurrying_is_combat_speed_and_neither_maps_nor_notices():
    table = Table("<.........C..", party=file_of(1), legend={"C": {"clue": "Soot."}})
    table.do("pace", hurry=True)
    assert "move.pace" in cited(table)
    assert walked(table, "e " * 8) == 6
    assert "notice.clue" not in table.kinds()
    assert (9, 1) in table.ctx.chart.fading
    table.do("pace", hurry=False)
    assert "notice.clue" in table.kinds()
    assert (9, 1) not in table.ctx.chart.fading


@pytest.mark.rule("move.pace")
@pytest.mark.parametrize("items", [MAPPING, LIT])
def test_the_way_back_is_as_slow_as_the_way_in_with_a_map_or_without(items):
    table = Table("<" + "." * 14, party=[hero(items=items)])
    assert walked(table, "e " * 13) == 325
    assert walked(table, "w " * 12) == 300


@pytest.mark.rule("map.mapper")
@pytest.mark.parametrize(
    ("extra", "maps"), [({"paper": 1, "ink": 1}, True), ({"paper": 1}, False), ({"ink": 1}, False)]
)
def test_a_map_needs_both_paper_and_ink(extra, maps):
    table = Table(hall(20), party=[hero(items=LIT | extra)])
    assert ("map.mapper" in cited(table)) == maps
    table.walk("e " * 12)
    wait(table, 4)
    assert drawn(table, (1, 1)) == ("<" if maps else " ")


@pytest.mark.rule("map.mapper")
def test_mapping_stops_aloud_when_the_hand_is_wanted_for_something_else():
    table = Table(hall(20), party=[hero(items=MAPPING, pack={"sword": 1})])
    table.do("stow", item=table.item("sword").id, slot="hands")
    assert "map.put_away" in table.kinds()
    table.walk("e " * 19)
    wait(table, 3)
    assert (drawn(table, (7, 1)), drawn(table, (8, 1))) == (".", " ")


@pytest.mark.rule("map.mapper")
def test_caves_are_only_sketched():
    table = Table("<.,...........", party=file_of(1))
    table.walk("e " * 12)
    assert "on your map" in described(table, (2, 1))
    assert "roughly" in described(table, (3, 1))


@pytest.mark.rule("map.memory")
def test_unmapped_ground_fades_after_three_turns_and_the_log_says_so_once():
    table = Table(hall(40))
    table.walk("e " * 6)
    table.walk("e " * 23)
    wait(table, 2)
    assert drawn(table, (1, 1)) == "<"
    table.walk("e")
    assert drawn(table, (1, 1)) == " "
    assert table.refusal("home") == "no_way_home"
    table = Table(hall(40))
    table.walk("e " * 30)
    wait(table, 4)
    assert [event.rule for event in table.events].count("map.memory") == 1


@pytest.mark.rule("map.memory")
def test_relaxed_mapping_forgets_nothing():
    table = Table(hall(20), options={"mapping": "relaxed"})
    table.walk("e " * 12)
    wait(table, 5)
    assert drawn(table, (1, 1)) == "<"
    assert "map.memory" not in cited(table)


@pytest.mark.rule("map.memory")
def test_the_map_is_an_item_and_what_it_shows_goes_with_it():
    table = Table(hall(20), party=file_of(1))
    table.walk("e " * 12)
    table.do("drop", item=table.item("paper").id)
    assert drawn(table, (1, 1)) == " "
    table.do("take")
    assert drawn(table, (1, 1)) == "<"
    assert not table.ctx.chart.fading


def test_bumping_a_follower_swaps_places():
    table = Table(hall(5), party=file_of(2))
    table.walk("e e e")
    assert [who.at for who in table.party] == [(4, 1), (3, 1)]
    table.walk("w")
    assert [who.at for who in table.party] == [(3, 1), (4, 1)]


@pytest.mark.pitfall("jammed-party")
def test_six_pass_a_door_turn_in_a_dead_end_and_come_back():
    table = Table("<......+...", party=file_of(6))
    table.walk("e " * 11)
    assert [who.at[0] for who in table.party] == [11, 10, 9, 8, 7, 6]
    assert table.refusal("close", at=(8, 1)) == "doorway_blocked"
    table.walk("w " * 10)
    assert [who.at[0] for who in table.party] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("room", ["<", "<."])
@pytest.mark.pitfall("jammed-party")
def test_six_take_stairs_into_a_tiny_room_and_out_again(room):
    table = Table("<......>", party=file_of(6), below=[{"grid": room}])
    table.walk("e " * 7)
    table.do("stairs")
    assert {who.site for who in table.party} == {"2"}
    assert {who.at for who in table.party} == {(x + 1, 1) for x in range(len(room))}
    table.do("stairs")
    assert {who.site for who in table.party} == {"1"}
    assert len({who.at for who in table.party}) == 6


def test_with_nobody_standing_the_view_is_from_someone_on_this_level():
    table = Table(f"<{'.' * 30}>", party=[hero(), hero(name="Bo")], below=[{"grid": "<.."}])
    table.walk("e " * 31)
    left_above, fallen_below = table.party
    death.kill(table.ctx, left_above, "a fall")
    left_above.abandoned = True
    table.walk("e")
    table.do("stairs")
    death.kill(table.ctx, fallen_below, "a fall")
    assert left_above.site != table.state.site
    assert table.ctx.leader is fallen_below
