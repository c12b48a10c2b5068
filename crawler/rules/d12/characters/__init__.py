"""Characters under d12: building one from points, checks, encumbrance and advancement.

Start at `sheets.py`, which is what a character is. `checks.py` has every check and save.
"""
