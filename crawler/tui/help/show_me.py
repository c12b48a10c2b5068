"""From the rulebook to its scenes: one at a time, or lined up as a talk."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.loading.scenes import SceneFile
from crawler.text.catalogue import clean, t
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from collections.abc import Callable

    from crawler.tui.app import CrawlerApp


def play(app: CrawlerApp, files: list[SceneFile], rules_id: str, first: int = 0) -> None:
    # Imported late, so that the rulebook opens without the checker of lessons.
    from crawler.frontend.talk import Talk

    try:
        app.give_talk(Talk(files, rules_id, first))
    except InputError as fault:
        app.report(fault)


def pick(app: CrawlerApp, files: list[SceneFile], then: Callable[[SceneFile], object]) -> None:
    """Asks which is meant, if a rule has more than one."""
    if len(files) == 1:
        then(files[0])
        return
    entries = [
        Entry(styled(clean(file.title)), styled(clean(file.path.name), "quiet"), partial(then, file))
        for file in files
    ]
    app.push_screen(Menu(t("scene.which_scene"), entries))


def offer_talk(app: CrawlerApp, rules_id: str, when_emptied: Callable[[], object]) -> None:
    files = list(app.talk)

    def empty() -> None:
        app.talk.clear()
        when_emptied()

    about = [styled(t("scene.talk.from_here"), "quiet")]
    if not app.is_web:
        about.append(styled(t("scene.talk.command", names=" ".join(file.name for file in files)), "quiet"))
    entries = [
        Entry(
            styled(f"{n + 1} {clean(file.title)}"), [], partial(play, app, files, rules_id, n), detail=about
        )
        for n, file in enumerate(files)
    ]
    entries.append(Entry(styled(t("scene.talk.clear")), [], empty))
    app.push_screen(Menu(t("scene.talk.title"), entries))
