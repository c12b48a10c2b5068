"""Carrying and using things.

Start at `inventory.py`, for hands, packs and piles on the floor. `encumbrance.py` turns loads into speed.
`contents.py` is what a scroll, potion, wand or book holds, `identification.py` how the party finds that
out, and `relics.py` the powers and curses of relics. `paying.py` counts out coins.
"""
