"""Front ends with no screen.

Start at `pipe.py`, which plays the game as JSON lines for other programs. `plain/` plays it line by line
for people.
"""
