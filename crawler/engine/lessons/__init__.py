"""Teaching the game. After setting a lesson's start, the coach only watches and advises.

Start at `progress.py`, which notes after each command how far the lesson has got. `advice.py` is what the
coach suggests. `reminders.py` names a background rule the first time that it matters, in any game.
"""
