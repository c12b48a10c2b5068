"""Driving the Textual app by keys and clicks."""

import asyncio

from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp
from crawler.tui.play.game_screen import GameScreen


class Player:
    """Knows only what the screen shows."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def session(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, GameScreen)).session

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.pilot.pause()
        await self.pilot.pause()


def run(script, launch=None, table=None, size=(80, 24)):
    async def play():
        settings = launch or Launch(quick=True)
        app = CrawlerApp(settings, (lambda app: app.play(settings, table.session)) if table else None)
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.press()
            await script(player)

    asyncio.run(play())
