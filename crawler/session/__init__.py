"""A game in progress, and keeping it on disk.

Start at `session.py`, where commands go in and the log grows. `saving.py` writes a game to one TOML file and
`restoring.py` reads it back. `autosave.py` keeps that file up to date after every move, and `slots.py` lists
the folder of them. `launch.py` turns the command line's flags into a game.
"""
