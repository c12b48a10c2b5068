"""The full-screen front end, built on Textual.

Start at `app.py`, and then `play/game_screen.py`, where the game is played. `screens.py` lists the screens
that can be opened by name. `theme/`, `input/` and `widgets/` are what all the screens are made of, and each
other folder holds the screens of one feature.
"""
