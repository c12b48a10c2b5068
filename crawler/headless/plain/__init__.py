"""Line-by-line play, for someone who hears every line and cannot skim.

Start at `playing.py`, which works out what a typed line means and does it. `narrator.py` says what came of
it, and `voice.py` does all the reading and writing.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from crawler.headless.plain import playing, title
from crawler.headless.plain.voice import Quit, Voice
from crawler.session.launch import Launch
from crawler.session.session import Session


def play(
    launch: Launch,
    session: Session | None,
    lines: Iterable[str],
    show: Callable[[str], None],
    *,
    typed: bool = False,
) -> None:
    """With no `session` it starts at the title menu."""
    voice = Voice(lines, show, typed=typed)
    with suppress(Quit):
        if not session or playing.play(voice, launch, session):
            title.Title(voice, launch).run()
