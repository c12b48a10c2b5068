"""Tools for those who make adventures: checking, importing, generating and drawing them.

Start at `report.py`, which gathers all that `crawler check` says. `importing/` reads other tools' maps,
`stocking/` fills a bare one, `generating/` makes one from nothing, and `drawing/` shows any of them.
`vaults/` has the set pieces, `updating/` brings an author's corrections into a game in progress, and
`bundling.py` packs an adventure to share.
"""
