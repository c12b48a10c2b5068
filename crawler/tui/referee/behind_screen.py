"""The referee's own pages, and the short form of them that stands under the true map."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.documents.module.entries import KeyLine
from crawler.frontend import behind_screen
from crawler.text.catalogue import t
from crawler.tui.input.hints import hint_line
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


def _paragraph(look: Look, line: KeyLine) -> Padding:
    """What belongs to the line before is set in beneath it."""
    text = spans.rich(look, styled(line.text, "italic prose" if line.is_read_aloud else "plain"))
    return Padding(text, (0 if line.depth else 1, 0, 0, 2 * line.depth))


class BehindScreenPages(ListDetailScreen):
    hint = "behind"

    def __init__(self, game: GameOnScreen) -> None:
        super().__init__(t("behind.title"))
        self.game = game

    def entries(self) -> list[Entry]:
        game = self.game
        pages = [*game.behind_screen.pages(game.session).values()]
        pages.append(behind_screen.players_screen(game.autosaver.path))
        rows = [Entry(styled(page.title), value=page) for page in pages]
        state = (
            styled(t("referee.on"), "bold good") if game.shows_secrets else styled(t("referee.off"), "quiet")
        )
        about = [styled(t("behind.switch_text"), "prose")]
        return [*rows, Entry(styled(t("behind.switch")), state, self._switch, detail=about)]

    def detail(self, entry: Entry) -> RenderableType:
        page: behind_screen.RefereePage | None = entry.value
        if not page:
            return super().detail(entry)
        title = spans.rich(self.look, styled(page.title, "bold title"))
        return Group(title, *(_paragraph(self.look, line) for line in page.lines))

    def _switch(self) -> None:
        on = not self.game.shows_secrets
        self.game.show_secrets(on=on)
        self.game.show_secret_rolls(on=on)
        self.reload()


def open_behind_screen(app: CrawlerApp) -> None:
    """A player who presses its key by a slip is asked first, since looking marks the game as assisted."""
    game = app.game

    def look() -> None:
        try:
            game.mark_assisted()
        except InputError as fault:
            app.report(fault)
        else:
            app.push_screen(BehindScreenPages(game))

    if game.has_referee_keys or game.session.ironman:
        look()
        return
    answers = [
        Entry(styled(t("behind.stay")), action=lambda: None),
        Entry(styled(t("behind.look")), action=look),
    ]
    app.push_screen(Menu(t("behind.warning"), answers))


def band(look: Look, game: GameOnScreen, at: Pos | None, width: int, height: int) -> list[Line]:
    """What is coming has up to half of the rows, and the key to the cell `at` has the rest."""
    behind = game.behind_screen
    session = game.session
    room = behind.room(session, at)
    rule = (look.marks["rule"], "frame")
    hint = [(" ", "plain"), *hint_line("behind.hint"), (" ", "plain")]
    heading = spans.spread(look, [rule, (f" {room.title} ", "bold title")], hint, width, rule)

    def wrapped(lines: Iterable[KeyLine], style: str) -> list[Line]:
        return [row for line in lines for row in spans.wrap(styled(line.text, style), width - 2, 2)]

    rows = wrapped(behind.journey(session).lines, "magic")
    # The log has read the room's text aloud already, so the referee's own notes come first.
    notes = [*behind.monsters(session).lines, *(line for line in room.lines if not line.is_read_aloud)]
    key = wrapped(notes or room.lines, "plain")
    free = height - 1 - len(rows)
    coming = [line for line in behind.coming(session).lines if not line.depth]
    for line in coming[: max(free // 2, free - len(key), 0)]:
        rows.append(spans.clip(look, styled(line.text, "warning"), width - 2))
    if (left := height - 1 - len(rows)) > 0:
        rows += spans.cut_short(look, key, width - 2, left)
    return [heading, *([(" ", "plain"), *row] for row in rows)]
