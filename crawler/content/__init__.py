"""The models of what assets and adventures say, the same under every rule set.

Start at `adventure.py`, for levels and their legends. `things.py` has items, monsters and traps, and
`effects.py` the effects that they all share.
"""
