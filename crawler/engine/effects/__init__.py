"""Carrying out the effects that traps, spells, items and set pieces list in content.

Start at `handlers.py`, the table from each type of effect to its function in a `*_effects.py` module. To
apply effects, push the `Apply` step from `applying.py`. It finds that table on the context, so a system
need not import the handlers.
"""
