"""Playing a lesson: the game screen with a coach above it.

Start at `lesson_screen.py`. `coach_pane.py` draws the advice, and `directions.py` words which key to press.
"""
