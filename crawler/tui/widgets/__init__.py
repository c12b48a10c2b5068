"""Widgets drawn through the Line API, so that a move needs no layout.

Start at `pane.py`, which sends the terminal only what has changed. `map_view.py` draws the map, and
`hud.py` the lines round it.
"""
