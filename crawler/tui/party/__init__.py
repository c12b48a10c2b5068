"""The screens about the party's members: their packs, sheets, marching order and spells.

`party_screen.py` is the simplest to start with. Each screen lists what a member has, and sends a command when
a row is chosen.
"""
