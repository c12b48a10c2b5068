"""The parts that screens are built from.

Most screens are lists: start at `list_screen.py`, and then `dialogs.py`. The map and the lines round it are
panes (`pane.py`), which send the terminal only what has changed.
"""
