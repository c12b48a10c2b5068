"""A round is recorded as the party saw it, and recording changes nothing."""

import pytest

from crawler.frontend import round_frames
from crawler.loading import assets
from tests.support.lotfp_fights import MISSES, away, fight, wielding
from tests.support.table import Table, monster


def record(table, verb, **fields):
    with round_frames.recording(table.session, table.view) as frames:
        table.do(verb, **fields)
    return frames


def cells_with(frames, look):
    found = [at for frame in frames for at, figure in frame.scene.figures.items() if figure.look == look]
    return list(dict.fromkeys(found))


def test_a_foe_walks_up_cell_by_cell_and_its_blow_shows_the_damage():
    table = fight("@...M", dice={"fight.attack": [20, 1, 1], "harm.damage": [4]})
    frames = record(table, "wait")
    assert cells_with(frames, "foe") == [(5, 1), (4, 1), (3, 1), (2, 1)]
    blow = next(frame for frame in frames if frame.kind == "wound")
    shown = {figure.look: figure.mark for figure in blow.scene.figures.values()}
    assert shown == {"striking": "o", "struck": "1", "damage": "-4"}
    assert table.events[blow.events - 1].kind == "fight.hits"


def test_a_missile_crosses_the_cells_between_and_a_miss_is_shown():
    table = fight(away(20), party=wielding("short-bow"), dice=MISSES)
    frames = record(table, "attack", target=table.foes[0].id)
    assert cells_with(frames, "missile") == [(3, 1), (4, 1), (5, 1)]
    assert cells_with(frames, "missed")[0] == (6, 1)


def test_a_foe_is_not_shown_before_it_comes_into_the_light():
    legend = {"M": {"monsters": [{"kind": "orc", "count": 3}]}}
    # The torch lights 30 ft, which is as far as the cell (7, 1).
    table = fight("@......M...", legend=legend, order=(6, 1, 1, 1), dice=MISSES)
    assert max(foe.at for foe in table.foes) > (8, 1)
    frames = record(table, "wait")
    assert max(cells_with(frames, "foe")) == (7, 1)
    assert all(foe.at <= (7, 1) for frame in frames for foe in frame.view.foes)


def test_one_step_by_hand_is_not_played_out():
    assert not round_frames.is_worth_showing(record(fight("@...M"), "move", dir="e"))


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fight_is_the_same_whether_or_not_it_is_recorded(rules, seed):
    def new_table():
        grid = "........\n.@....M.\n........"
        party = assets.rule_set(rules).ready_party()
        legend = {"M": {"monsters": [{"kind": "orc", "count": 4}]}}
        orc = monster(rules=rules)
        return Table(grid, rules=rules, seed=seed, party=party, legend=legend, monsters={"orc": orc})

    watched = new_table()
    unwatched = new_table()
    kinds = set()
    while watched.state.fight and "auto" in watched.session.verbs():
        kinds |= {frame.kind for frame in record(watched, "auto")}
        unwatched.do("auto")
        assert watched.state == unwatched.state and watched.events == unwatched.events
    assert {"move", "wound"} <= kinds
