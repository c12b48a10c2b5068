"""Tools for those who make adventures: checking, importing, generating and drawing them.

Start at `report.py`, which gathers all that `crawler check` says. `importing/` reads other tools' maps,
`stocking/` fills a bare one, `generating/` makes one from nothing, and `drawing/` shows any of them.
"""
