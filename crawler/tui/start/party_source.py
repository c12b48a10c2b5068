"""Two answers to who goes in: a company from a party file, and the level that a new party is made at."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend import party_sources
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.text.catalogue import clean, t
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

LONGEST_PATH = 500


def file_entry(app: CrawlerApp, launch: Launch) -> Entry:
    about = [styled(t("party_file.bring_text"), "prose")]
    return Entry(styled(t("party_file.bring")), [], partial(_choose_file, app, launch), detail=about)


def _choose_file(app: CrawlerApp, launch: Launch) -> None:
    def begin(path: Path) -> None:
        app.begin(replace(launch, party_file=path))

    def ask_for_path() -> None:
        prompt = TextPrompt(
            t("party_file.path"), "", LONGEST_PATH, lambda text: begin(party_sources.typed_path(text))
        )
        app.push_screen(prompt)

    entries = [
        Entry(
            styled(clean(file.path.stem)),
            styled(file.rules, "quiet"),
            partial(begin, file.path),
            detail=[styled(file.members, "prose")],
        )
        for file in party_sources.written_companies(launch.save_dir)
    ]
    if not entries:
        ask_for_path()
        return
    about = [styled(t("party_file.other_file_text"), "prose")]
    entries.append(Entry(styled(t("party_file.other_file")), [], ask_for_path, detail=about))
    app.push_screen(Menu(t("party_file.which"), entries, "opaque"))


def level_entry(app: CrawlerApp, party: NewParty, changed: Callable[[], object]) -> Entry:
    def take(text: str) -> None:
        try:
            party_sources.set_level(party, text)
        except InputError as fault:
            app.report(fault)
        changed()

    def ask() -> None:
        question = t("party_file.ask_level", most=party.rules.top_level())
        app.push_screen(TextPrompt(question, str(party.level), 3, take, counts=True))

    about = [styled(t("party_file.level_text", n=party.adventure.party_level), "prose")]
    return Entry(styled(t("party_file.level")), styled(str(party.level), "magic"), ask, detail=about)
