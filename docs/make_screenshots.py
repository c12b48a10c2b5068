"""Redraw the pictures in docs/ from the real game.

Needs the `resvg-py` package and the DejaVu Sans Mono font. Run it from the project's root.
"""

import asyncio
import tempfile
from pathlib import Path

import resvg_py

from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp

DOCS = Path(__file__).parent
SIZE = (120, 40)


def play_to_a_fight(launch, fights):
    """Stops on a member's move in the nth fight."""
    session, fighting = launch.open(), False
    while True:
        view = session.view()
        fights -= bool(view.fight) and not fighting
        fighting = bool(view.fight)
        if fights <= 0 and view.mode == "turn":
            return session
        verbs = ("decline" if fights <= 0 else "auto", "fight", "take", "force", "explore", "travel")
        session.send(next(option for verb in verbs for option in session.options(verbs=[verb])).command)


async def shoot(name, launch, fights):
    session = play_to_a_fight(launch, fights)
    launch.settings = {"theme": "default", "lighting": "full", "colours": "true"}
    app = CrawlerApp(launch, lambda app: app.play(launch, session))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause(0.5)
        svg = app.export_screenshot().replace("Fira Code", "DejaVu Sans Mono")
    (DOCS / f"{name}.png").write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves:
        asyncio.run(shoot("screenshot", Launch(seed=3, quick=True, save_dir=Path(saves)), fights=4))
