"""The screens of the town, where the party goes between expeditions.

Start at `home.py`, the town's main menu. It leads to the screens of `buildings.py` and `market.py`. What they
all share is in `town_screen.py`.
"""
