"""Phrases, events and rolls turned into sentences."""
