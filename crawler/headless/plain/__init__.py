"""Line-by-line play, for someone who hears every line and cannot skim."""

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
