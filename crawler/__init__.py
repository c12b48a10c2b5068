"""Torch & Ink: old-school tabletop dungeon rules, playable solo."""

__version__ = "0.2.0"
