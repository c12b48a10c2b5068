"""The party's notebook: clues, people, leads and the player's own notes.

Start with `recording.py`, which writes down what the party is told. `leads.py` finds unfinished business on
the party's charts. `crawler/frontend/notebook.py` puts it all into words.
"""
