"""Spells and active skills under d12, together called powers.

Start at `power_commands.py`, which uses one; `powers.py` is what each does.
"""
