"""Geometry, time, dice and phrases: the vocabulary of every other layer."""
