"""Redraw the pictures in docs/images/ from the real game.

Needs the `resvg-py` package and the DejaVu Sans Mono font. Run it from the project's root.
"""

import asyncio
import os
import tempfile
from pathlib import Path

import resvg_py

from crawler.authoring import lessons
from crawler.session import lesson_games
from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp

IMAGES = Path(__file__).parent / "images"


def play_to_a_fight(launch):
    """Stops on a member's move, once a lit fight with several foes is under way."""
    session = launch.open()
    while True:
        view = session.view()
        if view.mode == "turn" and view.fight.round > 1 and view.light and len(view.foes) > 2:
            return session
        verbs = ("auto", "fight", "take", "force", "explore", "travel")
        session.send(next(option for verb in verbs for option in session.options(verbs=[verb])).command)


def lesson(beat):
    return lesson_games.start(*lessons.load("quarter-hour"), beat)


def back_in_town():
    session = lesson(9)
    session.ctx.state.course = None
    return session


async def shoot(name, session, keys=(), size=(100, 30)):
    launch = Launch(quick=True)
    app = CrawlerApp(launch, lambda app: app.play(launch, session))
    async with app.run_test(size=size) as pilot:
        for key in keys:
            await pilot.pause(0.5)
            await pilot.press(key)
        await pilot.pause(0.5)
        svg = app.export_screenshot().replace("Fira Code", "DejaVu Sans Mono")
    (IMAGES / f"{name}.png").write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


async def main():
    await shoot("screenshot", play_to_a_fight(Launch("campaign", seed=1)), size=(120, 36))
    await shoot("lesson", lesson(3))
    await shoot("town", back_in_town())
    await shoot("referee", Launch("starter", seed=3).open(), ["&", "s", "escape"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CRAWLER_HOME": home, "COLORTERM": "truecolor"}
        asyncio.run(main())
