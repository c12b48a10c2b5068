"""Widgets drawn through the Line API, so that a move needs no layout."""
