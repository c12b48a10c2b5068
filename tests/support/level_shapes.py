"""Measures of a level's shape."""

from crawler.core.geometry import neighbours
from crawler.world import grid, terrain


def loops(site):
    """How many masses of wall can be walked right round, using no secret door. Pillars do not count."""
    walls = set(grid.find(site.cells, terrain.WALL + terrain.SECRET_DOOR))
    masses = 0
    while walls:
        masses += 1
        edge = [walls.pop()]
        while edge:
            touching = walls.intersection(neighbours(edge.pop()))
            walls -= touching
            edge += touching
    return masses - 1
