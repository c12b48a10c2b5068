"""Geometry, time, dice and phrases: the vocabulary of every other layer.

Start at `rolls.py`, where a roll is a record of its dice and terms, and `phrase.py`, which is how the game
says things without holding any English.
"""
