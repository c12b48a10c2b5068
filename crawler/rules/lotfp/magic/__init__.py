"""Who may cast what under lotfp. What spells do is in `engine/magic/`.

Start at `spellbooks.py`, for the spells that a caster knows, and `preparation_commands.py`, which readies
them. `casting_limits.py` is what hands, load and wounds must allow. In town, `crafting_commands.py` makes
scrolls, potions and wands, and `temple_commands.py` holy water and scrolls of protection.
"""
