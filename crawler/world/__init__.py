"""Terrain, grids, sight and paths.

Start at `terrain.py`, which lists the kinds of cell, and `grid.py`, which reads and writes a level's cells.
`level.py` holds the fixed facts of a level, which `level_reading.py` works out from an adventure, and
`region.py` those of a region. `sight.py` is field of view and `paths.py` pathfinding.
"""
