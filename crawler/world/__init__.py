"""Grids, sight and paths.

Start at `grid.py`, a level's cells, and `site.py`, which reads them from an adventure's picture and legend.
`sight.py` is field of view and `paths.py` pathfinding.
"""
