"""The game as JSON lines: one reply at the start, and one for each line in.

Start at `conversation.py`, which reads each line and keeps the autosave. `requests.py` answers what is asked
of the game, `lessons.py` adds the coach and the scenes, and `replies.py` turns it all into plain data.
"""

from crawler.headless.pipe.conversation import answer, converse

__all__ = ["answer", "converse"]
