"""Characters under d12: building one from points, checks, encumbrance and advancement.

Start at `sheets.py`.
"""
