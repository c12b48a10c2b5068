"""Characters under lotfp: rolling one up, skills and saving throws, encumbrance and levels.

Start at `sheets.py`.
"""
