"""Colours and glyphs: theme files, the player's settings, and what the terminal can show.

Start at `look.py`, whose `Look` is the theme as everything draws with it. `spans.py` is the styled text that
all the screens pass around.
"""
