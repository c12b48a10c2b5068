"""One module a screen.

Start at `game.py`, where the dungeon is played. `title.py` is the first screen that a player sees, and
`town.py` is where the party goes between expeditions.
"""
