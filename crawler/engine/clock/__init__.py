"""Game time.

Start at `timekeeping.py`, through which everything that takes time passes it. `chronicle.py` keeps the
events that an expedition's journal is written from. How a torch burns down is in `map/lighting.py`.
"""
