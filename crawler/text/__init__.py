"""Phrases, events and rolls turned into sentences.

Start at `catalogue.py`, which finds a phrase's words in `assets/text/`. `formatting.py` writes out rolls,
times and costs.
"""
