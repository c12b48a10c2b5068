"""The referee's screens: secrets, dice, rewinding, and changing the world.

Start at `menu.py`. Most of its rows lead to a few questions, which are in `questions.py`.
"""
