"""What the screen, line-by-line play and the pipe share. Nothing here draws, prints or reads a key.

Start at `live_game.py`: it sends commands, saves after each, and rewinds. Every other module is the views of
one subject, such as `packs.py` or `town.py`. A view is a function from a `Session` to a small frozen record
of what the party knows, ready to be shown. Front ends read these records and never the engine's `Context`,
so they cannot give away a secret, and a rule about what to show is written once.

To add a feature, write its record and function here, and then only its layout in `tui/` and `headless/`.
"""
