"""Bots that play an adventure, and what their games add up to."""
