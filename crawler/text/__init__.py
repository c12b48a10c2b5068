"""Phrases, events and rolls turned into sentences.

Start at `catalogue.py`, which finds a phrase's words in `assets/text/`. `workings.py` writes out a roll,
and `takeaways.py` lists the documents that a player can export.
"""
