"""Bringing an author's corrections into a game in progress, without disturbing what has been played.

Start at `proposals.py`, which works out what a game can take and says so. `sources.py` finds the newer
adventure, `merging.py` joins it to the old, and `wording.py` tells an adventure's words from its workings.
`session/editions.py` records the result.
"""
