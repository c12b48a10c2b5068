"""Phrases, events and rolls turned into sentences.

Start at `catalogue.py`, which finds a phrase's words in `assets/text/`. `blanks.py` finds the `{blanks}` in
any text, and `formatting.py` writes out rolls, times and costs.
"""
