"""The story of a generated dungeon.

Start at `telling.py`, which picks a story and fills its blanks. `sides.py` makes its factions and their
errands, `plot.py` its greeter, clues and endings, and `placing.py` puts them all on the levels.
"""
