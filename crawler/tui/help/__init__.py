"""Looking things up: help, the rulebook, and the palette that searches every action and rule.

`help_screen.py` is the simplest. The rulebook's text is put together in `crawler/documents/`.
"""
