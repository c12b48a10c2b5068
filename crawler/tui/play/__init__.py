"""The map screen, and the menus that open over it.

Start at `game_screen.py`, which turns keys and clicks into commands with the help of `intents.py`. It is
built on `live_board.py` and `board.py`, which draw. `replay.py` shows a saved game on the same board.
"""
