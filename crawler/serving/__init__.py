"""The game in a browser: a web server that runs one game for each visitor.

Start at `server.py`. `visitors.py` tells visitors apart, and `seat.py` runs each one's game in a process of
its own. `visitor_saves.py` lets them take saves away and bring them back. The page is in `assets/web/`.
"""
