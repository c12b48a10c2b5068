"""The map screen, and the menus that open over it.

Start at `game_screen.py`, which turns keys and clicks into commands with the help of `map_input.py`. It is
built on `decision_screen.py`, which opens the menus and sends the commands, and on `live_map_screen.py` and
`map_screen.py`, which draw. `replay.py` shows a saved game on the same map.
"""
