"""Line-by-line play, for someone who hears every line and cannot skim.

Start at `game_loop.py`. It hands each typed line to `commands.py`, which calls the module for its subject,
such as `movement.py` or `market.py`. Then `narrator.py` says what came of it. `console.py` does all the
reading and writing, and what there is to say comes from the views in `crawler.frontend`.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from crawler.headless.plain import game_loop
from crawler.headless.plain.console import Console, Quit
from crawler.headless.plain.title_menu import TitleMenu
from crawler.session.launch import Launch
from crawler.session.session import Session

if TYPE_CHECKING:
    from crawler.frontend.talk import Talk


def play(
    launch: Launch,
    session: Session | None,
    lines: Iterable[str],
    show: Callable[[str], None],
    *,
    typed: bool = False,
) -> None:
    """With no `session` it starts at the title menu."""
    console = Console(lines, show, typed=typed)
    with suppress(Quit):
        if not session or game_loop.play(console, launch, session):
            TitleMenu(console, launch).run()


def give_talk(launch: Launch, talk: "Talk", lines: Iterable[str], show: Callable[[str], None]) -> None:
    with suppress(Quit):
        game_loop.scene_player(Console(lines, show), launch).play(talk)
