"""Finding and reading assets and adventures.

Start at `adventures.py`, which loads an adventure and its packs whole or not at all. `reading.py` goes on
past each fault so that all are named at once, and `assets.py` has what ships with the game.
"""
