"""Spells: aiming and casting them, what they do, and what lingers afterwards."""
