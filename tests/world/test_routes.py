"""Routes on random ground, against the rule worked out the slow way."""

import random
from itertools import pairwise

import pytest

from crawler.core.geometry import distance, neighbours
from crawler.world import grid, paths

PRICES = {".": 1, "~": 2}


def cheapest(rows, sources):
    costs, improved = dict(sources), True
    while improved:
        improved = False
        for here, there in [(at, near) for at in costs for near in neighbours(at)]:
            price = PRICES.get(grid.cell(rows, there))
            if price and not grid.squeezes(rows, here, there) and costs[here] + price < costs.get(there, 999):
                costs[there], improved = costs[here] + price, True
    return costs


@pytest.mark.parametrize("rock", [0.03, 0.4], ids=["open", "full of squeezes"])
def test_every_route_is_walkable_and_as_cheap_as_can_be(rock):
    rng = random.Random(1)
    for _ in range(30):
        rows = ["".join(rng.choices("#.~", [rock, 0.4, 0.2], k=9)) for _ in range(6)]
        sources = {at: rng.randrange(4) for at in rng.sample(grid.find(rows, "."), 2)}
        ways, costs = paths.routes(rows, sources, PRICES, {}), cheapest(rows, sources)
        assert {at: ways.cost(at) for at in ways.reached()} == costs
        for goal, cost in costs.items():
            start, *steps = way = ways.path(goal)
            assert sources[start] + sum(PRICES[grid.cell(rows, at)] for at in steps) == cost
            assert all(distance(a, b) == 1 and not grid.squeezes(rows, a, b) for a, b in pairwise(way))
