"""Bots that play an adventure, and what their games add up to.

Start at `run.py`, where one bot plays one game. The bots are in `bots/` and see only what `seat.py` shows
them. `batch.py` plays many games, and `report.py` adds them up.
"""
