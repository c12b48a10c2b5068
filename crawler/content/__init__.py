"""The models of what assets and adventures say, the same under every rule set.

Start at `adventure.py`, for levels and their legends. `pack.py` gathers the kinds of item, monster, trap,
condition and spell, which each have a module, and `effects.py` has the effects that they all share.
"""
