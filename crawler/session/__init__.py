"""A game in progress, and keeping it on disk.

Start at `session.py`, where commands go in and the log grows. `saving.py` writes a game to one TOML file and
`restoring.py` reads it back. `autosave.py` keeps that file up to date after every move, and `slots.py` lists
the folder of them. `launch.py` turns the command line's flags into a game.

`moving.py` takes a company on to another adventure, `party_files/` writes one down for people, and
`hall_of_records.py` remembers them all. `migrations.py` and the `old_*.py` modules open older saves.
"""
