"""Light, sight, mapping and walking.

`torches.py` lights flames and burns them down, `lighting.py` works out what they show, `perception.py`
notices what is new, and `mapping.py` keeps what the party knows of the level. `routes.py` finds ways over
known ground. Start at `walking_commands.py` to follow a single step, and `auto_walk_commands.py` for travel,
exploring and going home.
"""
