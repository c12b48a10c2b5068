"""Each layout has the ground that it promises, at every size, and makes space for plots."""

from functools import cache
from itertools import pairwise

import pytest

from crawler.authoring.generating import generate
from crawler.authoring.generating.layout import LevelSpec
from crawler.authoring.generating.layouts import DIGGERS, lay_out
from crawler.authoring.generating.layouts.choosing import LayoutChooser
from crawler.authoring.generating.plots import Plot
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.core.geometry import sides
from crawler.world import terrain

SEEDS = range(3)
PLOTS = (Plot(21, 13, ((0, 3), (10, 12), (20, 5))), Plot(9, 7, ((4, 0),)))


@cache
def level(layout, seed, size="medium", plots=()):
    style = tables().layouts[layout]
    theme = next(theme for theme in stocking_tables().themes.values() if style.suits(theme))
    rng = Rng(seed)
    first, *rooms = rng.shuffled(theme.rooms)
    spec = LevelSpec(
        layout=layout,
        size=tables().sizes[size],
        landmark=rng.pick(style.landmarks or [[]]),
        first=first,
        rooms=rooms,
        vaults=theme.vaults[:2],
        refuge=theme.refuge,
        ups=1,
        downs=2,
        reserved=[],
        plots=list(plots),
    )
    return lay_out(spec, rng)


def steps_from(plan, start, without=()):
    """The walk to each cell, with no swim, climb or shortcut."""
    shut = {way.cells[0] for way in plan.shortcuts}.union(without)
    steps = {start: 0}
    queue = [start]
    for at in queue:
        for near in sides(at):
            if near not in steps and near not in shut and plan.digger.cut.get(near, "#") in terrain.PASSABLE:
                steps[near] = steps[at] + 1
                queue.append(near)
    return steps


def way_in(plan):
    return next(at for at, glyph in plan.digger.cut.items() if glyph == terrain.UP)


def test_every_layout_has_a_module_and_a_table():
    assert set(DIGGERS) == set(tables().layouts)


@pytest.mark.parametrize("layout", DIGGERS)
@pytest.mark.parametrize("size", ["small", "large"])
def test_plots_are_left_whole_and_every_entrance_is_reached(layout, size):
    plan = level(layout, 1, size, PLOTS)
    reached = steps_from(plan, way_in(plan))
    assert tuple(placed.plot for placed in plan.plots) == PLOTS
    for placed in plan.plots:
        assert plan.digger.cut.keys().isdisjoint(placed.cells)
        assert all(1 < x < plan.digger.width and 1 < y < plan.digger.height for x, y in placed.cells)
        for x, y in placed.plot.entrances:
            dx, dy = placed.plot.heading((x, y))
            assert placed.on_level((x + dx, y + dy)) in reached
    assert all(not reached.keys().isdisjoint(room.cells) for room in plan.rooms)


def test_an_entrance_at_a_corner_is_refused():
    with pytest.raises(ValueError, match="corner"):
        Plot(5, 5, ((0, 0),)).heading((0, 0))


@pytest.mark.parametrize("layout", DIGGERS)
def test_a_large_level_has_more_rooms_than_a_small_one(layout):
    assert len(level(layout, 1, "large", PLOTS).rooms) > len(level(layout, 1, "small", PLOTS).rooms)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tombs_rooms_are_mirrored_about_its_avenue(seed):
    rooms = level("tomb", seed).rooms
    rows = [y for _, y in rooms[0].cells]
    floor = {at for room in rooms for at in room.cells}
    assert {(x, min(rows) + max(rows) - y) for x, y in floor} == floor


@pytest.mark.parametrize("seed", SEEDS)
def test_room_texts_fit_the_ground(seed):
    assert all("cave" in room.description.shape for room in level("caverns", seed).rooms)
    assert not any("cave" in room.description.shape for room in level("tomb", seed).rooms)
    assert not any("large" in room.description.shape for room in level("warren", seed).rooms)


@pytest.mark.parametrize("layout", ["river", "lake", "chasm"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_short_way_over_costs_light_and_the_dry_way_is_longer(layout, seed):
    plan = level(layout, seed)
    ((x, y),) = [at for at, place in plan.places.items() if place.douses]
    assert steps_from(plan, (x - 1, y), without=[(x, y)])[x + 1, y] >= 20


@pytest.mark.parametrize("layout", ["river", "lake", "chasm"])
@pytest.mark.parametrize("seed", SEEDS)
def test_no_tunnel_goes_round_what_cuts_a_level(layout, seed):
    plan = level(layout, seed, "small", PLOTS)
    ground = [at for landmark in plan.landmarks for at in landmark.cells]
    reached = steps_from(plan, way_in(plan), without=ground)
    assert any(reached.keys().isdisjoint(room.cells) for room in plan.rooms)


def test_no_level_is_like_the_one_above():
    rng = Rng(1)
    chooser = LayoutChooser(rng)
    names = [chooser.choose(rng.pick(list(stocking_tables().themes.values()))) for _ in range(200)]
    assert set(names) == set(DIGGERS)
    for upper, lower in pairwise(names):
        assert upper != lower
        assert not {upper, lower} <= {"river", "lake", "chasm"}


def test_an_unknown_size_is_refused():
    with pytest.raises(ValueError, match="small, medium, large"):
        generate(1, size="vast")
