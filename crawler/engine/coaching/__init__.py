"""Lessons. After setting the start, the coach only watches and advises."""
