"""Torch & Ink: old-school tabletop dungeon rules, playable solo.

Each package imports only those below it: the front ends (`cli`, `tui`, `headless`) over `session`, `rules`
and `engine`, down to `core`. Start at `engine/game.py` to see a command played, or at `cli/` to see the
program begin.
"""

__version__ = "0.3.0"
