"""Characters under lotfp: rolling one up, skills and saving throws, encumbrance, healing and levels.

Start at `sheets.py`, which is what a character is. `checks.py` has the skill rolls, the roll to force a
stuck door and the saving throws.
"""
