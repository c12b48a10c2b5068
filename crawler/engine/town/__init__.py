"""The company between expeditions.

Start at `town_commands.py`, for resting and setting out again; the market, services, stable and strongbox
each have their own commands. `days.py` passes the time, `expenses.py` pays for it, `facilities.py` says
what the town has, and `succession.py` replaces the dead.
"""
