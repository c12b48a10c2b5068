"""A player who types lines and hears the answers."""

import re

from crawler.headless.plain.playing import Game
from crawler.headless.plain.voice import Voice
from crawler.session.launch import Launch


class Listener:
    def __init__(self, session, referee=False):
        self.heard = []
        self.game = Game(Voice([], self.heard.append), Launch(referee=referee), session)
        self.game.begin()
        self.opening = "\n".join(self.heard)

    def __call__(self, *lines):
        """What is said to the last of them."""
        for line in lines:
            self.heard.clear()
            self.game.answer(line)
        return "\n".join(self.heard)

    def pick(self, words):
        """Types the number that was read out before these words."""
        return self(re.search(rf"^(\d+)\. .*{words}", "\n".join(self.heard), re.M)[1])
