"""The country between the town and its sites.

Start at `travel.py`, which crosses the region a cell at a time. `geography.py` gives places, speeds and
distances, `daily_routine.py` the weather, getting lost and the night's camp, and `random_encounters.py`
what is met on the way.
"""
