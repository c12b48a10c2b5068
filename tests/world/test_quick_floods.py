"""Light, frontiers, rooms and crowds on random ground, each against the rule worked out a cell at a time."""

import random
from functools import partial
from math import hypot

import pytest

from crawler.core.geometry import neighbours, within
from crawler.world import grid, paths, rooms, sight, terrain
from crawler.world.cell_layer import MARKED, CellLayer

REACH = 6


def ground(rng, glyphs, weights):
    """It has no rim of wall, so that anything that wraps round an edge shows."""
    width = rng.randrange(4, 16)
    return tuple("".join(rng.choices(glyphs, weights, k=width)) for _ in range(rng.randrange(3, 12)))


def shown_by(rows, light, eyes):
    """A light's cells that are in view, but for walls with no lit floor in view beside them."""
    from_the_light = sight.field_from(rows, [light.at], REACH)
    from_the_eyes = sight.field_from(rows, eyes, REACH)
    x, y = light.at
    cells = {
        at
        for at in within(light.at, light.radius)
        if hypot(at[0] - x, at[1] - y) <= light.radius + 0.5
        and from_the_light.covers(at)
        and from_the_eyes.covers(at)
    }
    floor = {at for at in cells if grid.cell(rows, at) in terrain.TRANSPARENT}
    return {at for at in cells if not floor.isdisjoint(within(at, 1))}


@pytest.mark.parametrize("seed", range(4))
def test_lights_show_their_cells_in_reading_order_and_the_rest_within_touch_are_felt(seed):
    rng = random.Random(seed)
    for _ in range(50):
        rows = ground(rng, ".#", [5, 1])
        eye, other_eye, lamp = rng.sample(grid.find(rows, "."), 3)
        eyes = (eye, other_eye)
        lights = (sight.LightSource(eye, rng.randrange(4)), sight.LightSource(lamp, rng.randrange(5)))
        is_near = any(lamp in within(at, REACH) for at in eyes)
        expected = shown_by(rows, lights[0], eyes) | (shown_by(rows, lights[1], eyes) if is_near else set())

        vision = sight.look(rows, eyes, lights, REACH)

        assert list(vision.lit) == sorted(expected, key=lambda at: (at[1], at[0]))
        beside = {at for each in eyes for at in within(each, 1) if vision.field.covers(at)}
        assert set(vision.felt) == beside - expected


def test_the_frontier_is_the_charted_ground_beside_the_uncharted():
    rng = random.Random(1)
    for _ in range(100):
        rows = ground(rng, ".# ", [8, 2, 1])
        beside = [
            at
            for at in grid.find(rows, ".")
            if any(grid.cell(rows, near) == terrain.UNKNOWN for near in neighbours(at))
        ]
        assert paths.frontier(rows) == beside


def test_keys_spread_as_a_plain_flood_would_spread_them():
    rng = random.Random(1)
    for _ in range(100):
        rows = ground(rng, ".#+*", [12, 3, 1, 1])
        starts = rng.sample(grid.find(rows, ".#"), 3)
        slow = {at: at for at in starts}
        for at in grid.flood(rows, starts, partial(grid.is_roomy, rows)):
            slow.setdefault(at, next((slow[near] for near in neighbours(at) if near in slow), at))
        quick = {at: at for at in starts}
        rooms.spread_keys(rows, quick)
        assert list(quick.items()) == list(slow.items())


def test_a_layer_shows_only_the_cells_that_it_was_last_given_on_any_level():
    rng = random.Random(1)
    layer = CellLayer()
    for _ in range(20):
        rows = ground(rng, ".", [1])
        for _ in range(5):
            cells = frozenset(rng.sample(grid.find(rows, "."), rng.randrange(8)))
            marked = layer.marking(cells, rows)
            assert [len(row) for row in marked] == [len(row) for row in rows]
            assert set(grid.find(marked, MARKED)) == cells
