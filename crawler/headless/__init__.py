"""Front ends with no screen.

Start at `pipe/`, which plays the game as JSON lines for other programs. `plain/` plays it line by line
for people.
"""

BOM = "\ufeff"
"""Some Windows shells put one before whatever they pipe."""
