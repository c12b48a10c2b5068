"""Spells: aiming and casting them, and what lingers afterwards.

Start at `casting_commands.py`, which uses `aiming.py` and then `casting.py`. Most spells are only a list
of effects. Those that need code are listed in `special_spells.py` and written in the other `*_spells.py`
modules. `wards.py` and `zones.py` are magic that stays on a creature or on the ground, and
`dispelling.py` ends it.
"""
