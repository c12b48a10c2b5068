"""A game in progress: its journal, its log and its files."""
