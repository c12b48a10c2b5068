"""Who may cast what under lotfp. What spells do is in `engine/magic/`.

Start at `spellbooks.py`, for the spells that a caster knows. `casting_limits.py` is what hands, load and
wounds must allow, and `crafting_commands.py` makes scrolls, potions and wands in town.
"""
