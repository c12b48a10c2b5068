"""Where the game's files are, and how to read and write files alike on every system.

`locations.py` names the folders, `shipped.py` reads the game's own TOML, and `portable.py` writes safely.
"""
