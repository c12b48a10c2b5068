"""A player who types lines and hears the answers."""

import re

from crawler.headless.plain.console import Console
from crawler.headless.plain.game_loop import GameLoop
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch


class Listener:
    def __init__(self, session, referee=False):
        self.heard = []
        launch = Launch(referee=referee)
        self.loop = GameLoop(
            Console([], self.heard.append), launch, Autosaver.for_game(session, launch.save_dir)
        )
        self.game = self.loop.game
        self.loop.begin()
        self.opening = "\n".join(self.heard)

    def __call__(self, *lines):
        """What is said to the last of them."""
        for line in lines:
            self.heard.clear()
            self.loop.answer(line)
        return "\n".join(self.heard)

    def pick(self, words):
        """Types the number that was read out before these words."""
        return self(re.search(rf"^(\d+)\. .*{words}", "\n".join(self.heard), re.M)[1])
