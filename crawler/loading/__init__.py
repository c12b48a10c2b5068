"""Finding and reading assets and adventures.

Start at `adventures.py`, which loads an adventure and its packs whole or not at all. Under it, `loader.py`
goes on past each fault so that all are named at once. It opens the files (`pack_files.py`, `toml_file.py`),
turns them into records (`adventure_records.py`, `validation.py`) and checks those against each other
(`content_checks.py`). `assets.py` has what ships with the game. The messages are in
`assets/text/loading.toml`. `stat_lines/` reads a monster as a published module prints it.
"""
