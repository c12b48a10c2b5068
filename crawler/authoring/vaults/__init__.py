"""Vaults: set pieces of several rooms, each a picture and a legend with blanks in it.

Start at `dealing.py`, which picks the vaults of a dungeon. `picture.py` turns one's grid, `filling.py` fills
its blanks and `stamping.py` copies it into a level. `trial.py` makes an adventure of a vault by itself, and
`faults.py` checks one that way.
"""
