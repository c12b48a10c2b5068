"""The title screen, and the list of saved games."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from rich.align import Align
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from crawler.session import slots
from crawler.session.launch import Launch
from crawler.session.slots import Slot
from crawler.text.catalogue import clean, t
from crawler.text.short_names import short_names, with_short_names
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, ListScreen, palette_row, styled
from crawler.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

TORCH = 7
"""The banner's columns that are drawn as fire and wood."""
LONGEST_PARTY = 60
"""With more letters than this in their names, a saved party goes by short ones."""
SCREEN_OF_ROW = {"learn": "lessons", "load": "saves", "rules": "rulebook"}
"""The rows of [title] in `keys.toml` that are not named for the screen that they open."""


def _launch_of(screen: BaseScreen, slot: Slot | None) -> Launch:
    return replace(screen.crawler.launch, load=str(slot.path) if slot else None)


def _resume(screen: BaseScreen, slot: Slot) -> None:
    screen.crawler.begin(_launch_of(screen, slot))


def _continue(screen: BaseScreen, slot: Slot) -> None:
    if slot.header:
        _resume(screen, slot)
        return
    from crawler.tui.widgets.dialogs import Menu

    app = screen.crawler
    choices = [
        Entry(styled(t("saves.what_is_wrong")), [], partial(_resume, screen, slot)),
        Entry(styled(t("saves.another")), [], partial(open_saves, app)),
    ]
    if backup := slots.backup_of(slot):
        open_backup = partial(_resume, screen, backup)
        choices.insert(0, Entry(styled(t("saves.open_backup")), [], open_backup, detail=_about(backup)))
    app.push_screen(Menu(t("saves.newest_damaged", name=slot.name), choices))


def _about(slot: Slot) -> list[Line]:
    when = styled(t("saves.when", when=f"{datetime.fromtimestamp(slot.modified):%Y-%m-%d %H:%M}"), "quiet")
    if not (header := slot.header):
        return [styled(clean(slot.name)), styled(t("saves.damaged"), "danger"), when]
    if header.lesson:
        title = t("coach.saved", title=header.lesson)
    elif header.level:
        title = t("saves.about", title=header.title, level=header.level)
    else:
        title = clean(header.title)
    rules = clean(header.rules)
    if header.assisted:
        rules += f", {t('referee.assisted')}"
    party = clean(", ".join(header.party))
    if len(party) > LONGEST_PARTY:
        party = with_short_names(party, short_names(*header.party))
    return [styled(title, "prose"), styled(f"{party} ({rules})"), when]


class TitleScreen(ListScreen):
    style_files = ()
    _latest: Slot | None = None
    """The save that Continue opens."""

    def compose(self) -> ComposeResult:
        with Vertical(id="front"):
            yield Static(Align.center(self._banner()), id="banner")
            yield Static(self._tagline(), id="tagline")
            yield RowList(id="list")
            yield Static(id="detail")

    def restyle(self) -> None:
        self.query_one("#banner", Static).update(Align.center(self._banner()))
        self.query_one("#tagline", Static).update(self._tagline())

    def _tagline(self) -> Text:
        return spans.rich(self.look, [], styled(t("title.tagline"), "italic prose"))

    def _banner(self) -> Text:
        rows = zip(self.look.banner, cycle(("danger", "warning", "title", "quiet", "quiet")))
        return spans.rich(self.look, *([(row[:TORCH], heat), (row[TORCH:], "title")] for row, heat in rows))

    def entries(self) -> list[Entry]:
        app = self.crawler
        small_print = [styled(t("title.small_print"), "faint"), [], []]
        names = [name for name in keymap.tables()["title"] if name != "continue"]
        if not slots.files(app.launch.save_dir):
            names.remove("load")
        entries = []
        for name in names:
            label = styled(t(f"title.{name}"))
            key = keymap.letter("title", name)
            entries.append(Entry(label, [], partial(self._act, name), key=key, detail=small_print))
        self._latest = slots.latest(app.launch.save_dir)
        if self._latest:
            entries.insert(0, self._continue_entry(self._latest))
        return entries

    def _act(self, row: str) -> None:
        app = self.crawler
        if row == "new":
            app.new_game()
        elif row == "random":
            app.random_dungeon()
        elif row == "quit":
            app.exit()
        else:
            app.open_screen(SCREEN_OF_ROW.get(row, row))

    def _continue_entry(self, latest: Slot) -> Entry:
        return Entry(
            styled(t("title.continue")),
            [] if latest.header else styled(t("saves.damaged"), "danger"),
            partial(_continue, self, latest),
            key=keymap.letter("title", "continue"),
            detail=_about(latest),
        )

    def palette_entries(self) -> list[Entry]:
        return [palette_row(entry) for entry in self.rows] if self.app.screen is self else []

    def on_screen_resume(self) -> None:
        # On its first showing it has only just been filled.
        if self.stack_updates:
            self.reload(0)
        self.call_next(self.call_when_painted, self._preload)

    def _preload(self) -> None:
        if self.app.screen is self:
            self.crawler.preload(_launch_of(self, self._latest))

    def pressed(self, key: str) -> bool:
        return keymap.action_in("browsing", key) == "back" and all(row.key != key for row in self.rows)


class SavesScreen(ListDetailScreen):
    hint = "saves"

    def entries(self) -> list[Entry]:
        def state(slot: Slot) -> Line:
            if not slot.header:
                return styled(t("saves.damaged"), "danger")
            if slot.is_backup:
                return styled(t("saves.backup"), "warning")
            day = f"{datetime.fromtimestamp(slot.modified):%Y-%m-%d}"
            return styled(t("saves.ended") if slot.header.over else day, "quiet")

        return [
            Entry(styled(clean(slot.name)), state(slot), partial(_resume, self, slot), detail=_about(slot))
            for slot in slots.list_slots(self.crawler.launch.save_dir)
        ]


def open_saves(app: CrawlerApp) -> None:
    app.push_screen(SavesScreen(t("saves.title")))
