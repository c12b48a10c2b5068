"""The players' screen, which follows a game that is being played somewhere else and cannot change it.

Start at `watch_screen.py`. All that it draws comes from the players' copy in `frontend/watching.py`.
"""
