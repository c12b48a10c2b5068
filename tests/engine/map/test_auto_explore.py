import random

import pytest

from crawler.core.geometry import bearing
from crawler.engine import scene
from crawler.engine.creatures import conditions
from crawler.engine.game import Rejected
from crawler.engine.map import auto_walk_commands
from crawler.engine.monsters import monsters
from crawler.text.catalogue import words
from tests.support.exploring import drawn, explore_all, file_of, hall, hand_torch_to, snapshot, trap
from tests.support.random_play import random_command
from tests.support.table import Table, hero, monster

WARREN = """
<....#....#...
.....+....+...
.....#....#...
##.####.######
##......######
"""
PEACEFUL = {"wandering": {"table": ["orc"], "chance": 0}, "monsters": {"orc": monster()}}


@pytest.mark.pitfall("silent-stop")
def test_explore_charts_everything_in_reach_and_says_when_it_is_done():
    table = Table(WARREN, party=file_of(6))
    hand_torch_to(table, 5)
    explore_all(table)
    assert table.kinds()[-1] == "stop.explore"
    cells = table.ctx.site.cells
    assert all(
        drawn(table, (x, y)) == "." for y, row in enumerate(cells) for x, c in enumerate(row) if c == "."
    )


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        ({"door": {"stuck": True}}, "1 stuck door"),
        ({"door": {"locked": True}}, "1 locked door"),
        ({"door": {}, "trap": "needle"}, "1 suspect place"),
        ({"trap": "pit"}, "1 suspect place"),
        ({"clue": "Soot."}, "1 suspect place"),
    ],
)
@pytest.mark.pitfall("grabby-explore")
def test_explore_opens_forces_and_treads_on_nothing_suspicious(place, reason):
    party = [*file_of(1), hero(name="Bo", items={"pick": 1, "tools": 1, "crowbar": 1})]
    table = Table("<.........X..........", party=party, legend={"X": place})
    explore_all(table)
    assert table.party[0].at[0] < 11
    assert not table.state.dice.drawn
    assert reason in words(table.session.consider({"do": "explore"}).phrase)


@pytest.mark.pitfall("grabby-explore")
def test_explore_stops_at_gear_and_chests_and_leaves_them_be():
    legend = {"L": {"items": ["rope"]}, "C": {"chest": {}, "items": ["garnet"]}}
    table = Table("<.......L.......C.......", party=file_of(1), legend=legend)
    explore_all(table)
    assert table.kinds().count("notice.here") == 2
    assert "loot.takes" not in table.kinds()
    assert "garnet" not in table.text()


@pytest.mark.parametrize("verb", ["explore", "travel", "home"])
@pytest.mark.pitfall("silent-stop")
def test_every_walk_stops_as_soon_as_a_creature_shows(verb):
    table = Table(hall(40), party=file_of(1), monsters={"orc": monster(behaviour=["guard"])})
    table.walk("e " * 30)
    lair, stop = ((40, 1), (34, 1)) if verb == "explore" else ((10, 1), (16, 1))
    monsters.spawn(table.ctx, ["orc"], lair)
    table.load("fight.surprise", 6)
    table.do(verb, **({"to": (2, 1)} if verb == "travel" else {}))
    assert "fight.sighted" in table.kinds()
    assert table.party[0].at == stop


def test_a_helpless_creature_does_not_bar_a_corridor():
    table = Table(hall(6), monsters={"orc": monster()})
    monsters.spawn(table.ctx, ["orc"], (3, 1))
    conditions.afflict(table.ctx, table.foes[0], "asleep", "a spell")
    table.do("travel", to=(6, 1))
    assert table.party[0].at == (6, 1)


@pytest.mark.pitfall("silent-stop")
def test_explore_does_not_leave_the_light_behind():
    table = Table(hall(20))
    table.do("drop", item=table.item("torch").id)
    table.do("explore")
    assert (table.party[0].at, table.kinds()[-1]) == ((7, 1), "stop.dark")
    assert table.refusal("explore") == "too_dark"


@pytest.mark.pitfall("silent-stop")
def test_travel_goes_only_where_the_party_knows_and_says_that_it_has_arrived():
    table = Table(hall(20), party=file_of(1))
    assert table.refusal("travel", to=(9, 1)) == table.refusal("travel", to=(99, -4)) == "uncharted"
    quoted, start = table.quote("travel", to=(7, 1)).seconds, table.state.clock
    table.do("travel", to=(7, 1))
    assert (table.party[0].at, table.kinds()[-1]) == ((7, 1), "stop.arrived")
    assert table.state.clock - start == quoted == 150


@pytest.mark.pitfall("silent-stop")
def test_going_home_climbs_the_levels_and_stops_at_the_way_out():
    table = Table("<..+..>", party=file_of(6), below=[{"grid": "<...>"}, {"grid": "<..."}])
    for steps in (7, 4):
        table.walk("e " * steps)
        table.do("stairs")
    table.walk("e e e")
    table.do("home")
    assert (table.state.site, table.party[0].at, table.kinds()[-1]) == ("1", (1, 1), "stop.home")
    assert table.view.mode == "explore"
    assert table.refusal("home") == "at_the_exit"


def test_going_home_ignores_stairs_whose_other_end_is_unknown():
    table = Table("<.>#>.<", party=file_of(1), below=[{"grid": "<....<"}])
    table.walk("e e")
    table.do("stairs")
    table.walk("e " * 5)
    table.do("home")
    assert table.party[0].at == (1, 1)


@pytest.mark.pitfall("cheating-explore")
def test_an_explored_run_equals_the_same_steps_by_hand(monkeypatch):
    auto, by_hand = (Table(WARREN, party=file_of(4), **PEACEFUL) for _ in range(2))
    ways, take_step = [], auto_walk_commands.take_step

    def noting(ctx, to):
        ways.append(bearing(ctx.leader.at, to))
        take_step(ctx, to)

    with monkeypatch.context() as patch:
        patch.setattr(auto_walk_commands, "take_step", noting)
        explore_all(auto)
    assert len(ways) > 10
    by_hand.walk(" ".join(ways))
    assert snapshot(auto) == snapshot(by_hand)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.pitfall("fragile-replay")
def test_looking_quotes_and_refusals_change_nothing_and_there_is_always_a_way_on(seed):
    legend = {
        "D": {"door": {"stuck": True}},
        "K": {"chest": {"locked": True}, "trap": "needle", "items": [{"kind": "sp", "count": "d6x100"}]},
        "L": {"items": [{"kind": "sp", "count": "3d6x100"}, "ladder"]},
        "T": {"trap": "snare"},
    }
    party = [*file_of(2), hero("specialist", "Cy", pack={"tools": 1, "spike": 2, "pole": 1})]
    traps = {"snare": trap(clue="Soot.", resets=True, answers=["pole", "wedge"])}
    table = Table("@.L.D..\n.K.T#..", party=party, legend=legend, traps=traps, seed=seed, **PEACEFUL)
    rng = random.Random(seed)
    for _ in range(25):
        before, at = snapshot(table), (rng.randint(-1, 8), rng.randint(0, 3))
        table.session.options(("act", "step", "party", "loot", "order"))
        assert table.view.mode == "home" or table.offered() & {"move", "shed", "set_down"}
        scene.describe(table.ctx, at)
        scene.scene(table.ctx)
        for verb in table.session.verbs():
            for request in ({"do": verb}, {"do": verb, "at": at}, {"do": verb, "to": at}):
                if isinstance(table.session.consider(request), Rejected):
                    table.refusal(verb, **{key: value for key, value in request.items() if key != "do"})
        assert snapshot(table) == before
        table.session.send(random_command(table.session, rng))
        if table.session.over:
            break


@pytest.mark.pitfall("silent-stop")
def test_going_home_stops_at_a_suspect_place_that_is_the_only_way_out():
    table = Table("#<..c...#", options={"mapping": "relaxed"}, legend={"c": {"clue": "A draught."}})
    table.do("pace", hurry=True)
    table.walk("e e e e e e")
    table.do("pace", hurry=False)
    table.do("home")
    assert "notice.clue" in table.kinds()
    table.do("home")
    assert "stop.wary" in table.kinds()
    assert table.party[0].at == (6, 1)
    assert table.refusal("home") == "way_home_barred"
