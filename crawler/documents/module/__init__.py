"""An adventure in words, as a module that a referee could run at a table.

Start at `rooms.py`, whose `key_at` gives the key of one room by itself. `effects.py` puts any effect into
words, by way of `wording.py` and the templates in `assets/text/module.toml`. `book.py` binds the whole.
"""
