"""Keys and the mouse, from the terminal's bytes to named actions.

Start at `keymap.py`, which says what each key does. `hints.py` makes the lines that tell the player about
keys, and `input_guard.py` drops the clicks that were not meant.
"""
