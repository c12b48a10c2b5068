"""The Textual front end.

Start at `app.py`, and then `screens/game.py`, where the game is played. `keymap.py` names what each key
does, and `intents.py` turns that into a command.
"""
