"""Maps to look at or print: a `Plan` says what to show, and `terminal` and `svg` show it.

Start at `plan.py`. `referee.py`, `players.py` and `party.py` each make a plan of a level, with as much on
it as that reader may know.
"""
