"""Choosing a spell to cast, and the spells to prepare."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from textual.app import App, ComposeResult

from crawler.core.phrase import listed
from crawler.engine.game import Request
from crawler.engine.model.command import Drawback
from crawler.frontend import creatures, spellbooks
from crawler.frontend.spell_menu import Deed, MagicRow
from crawler.frontend.spellbooks import BlockedSpell, KnownSpell, Spellbook
from crawler.text.catalogue import clean, t
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import AimAt, Send, topic_entry
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

LONGEST_REASON = 44
"""A longer one is told only under the list, where it cannot crowd out the spell's name."""


class CastingMenu(Menu):
    def choose(self, entry: Entry) -> None:
        """The letter of a spell that cannot be cast shows why, and leaves the menu open."""
        if entry.action:
            super().choose(entry)
        else:
            self.options.highlighted = self.rows.index(entry)


def casting_menu(
    app: App[None],
    game: GameOnScreen,
    send: Send,
    aim: AimAt | None,
    *,
    skills: bool = False,
    settle: Callable[[], object] = lambda: None,
) -> Menu | None:
    """All the magic at hand, or all the skills. One that cannot be used now is listed too, with the reason.

    In a fight, another member's deed leads on to their move. `settle` shows the game as it then stands.
    """
    deeds = game.skill_menu if skills else game.spell_menu

    def entry_of(row: MagicRow) -> Entry:
        if row.blocked:
            entry = _blocked_entry(row.blocked)
        elif row.deed and row.hand_over:
            entry = _deed_entry(row.deed, partial(hand_over, row.deed, row.hand_over))
            entry.detail = [*entry.detail, styled(t("spellbook.hand_over", who=row.deed.who.name), "faint")]
        elif row.deed and row.deed.sort == "flask" and aim:
            entry = _deed_entry(row.deed, partial(aim, row.forms))
        else:
            entry = topic_entry(app, row.forms, send, aim)
        entry.key = row.letter
        return entry

    def menu_of(rows: list[MagicRow]) -> Menu:
        has_flasks = any(row.deed and row.deed.sort == "flask" for row in rows)
        title = "with_flasks" if has_flasks else "cast"
        entries = [entry_of(row) for row in rows]
        menu = CastingMenu(
            t("spellbook.skills" if skills else f"spellbook.{title}"), entries, names_foes=True
        )
        menu.first_row = _row_to_open_on(rows)
        return menu

    def hand_over(deed: Deed, request: Request) -> None:
        send(request)
        settle()
        if game.mode != "turn" or creatures.actor(game.session).id != deed.who.id:
            return  # The fight changed on the way, and the log says how.
        rows = deeds.rows(game.session)
        for number, row in enumerate(rows):
            if not row.deed or row.deed.key != deed.key:
                continue
            if action := entry_of(row).action:
                action()
            else:
                menu = menu_of(rows)
                menu.first_row = number
                app.push_screen(menu)

    rows = deeds.rows(game.session)
    return menu_of(rows) if rows else None


def _row_to_open_on(rows: list[MagicRow]) -> int:
    """Enter alone does not waste a spell while there is a row where it does good, or nothing."""
    useful = [
        n
        for n, row in enumerate(rows)
        if any(Drawback.FUTILE not in form.quote.drawbacks for form in row.forms)
    ]
    handed_over = [n for n, row in enumerate(rows) if row.hand_over]
    blocked = [n for n, row in enumerate(rows) if row.blocked]
    return [*useful, *handed_over, *blocked, 0][0]


def _deed_entry(deed: Deed, action: Callable[[], object]) -> Entry:
    label = t("option.power_by", who=deed.who.name, what=deed.what.name)
    return Entry(
        styled(label), action=action, value=deed.what, detail=[styled(clean(deed.what.text), "prose")]
    )


def _blocked_entry(blocked: BlockedSpell) -> Entry:
    spell = blocked.spell
    label = t("option.power_by", who=blocked.caster, what=spell.name)
    reason = blocked.reason or keymap.text_with_keys("hud.not_now")
    about = [styled(reason, "warning"), styled(clean(spell.text), "quiet")]
    brief = blocked.reason if 0 < len(blocked.reason) <= LONGEST_REASON else t("spellbook.not_now")
    return Entry(styled(label, "faint"), styled(brief, "faint"), value=spell, detail=about)


class SpellbookScreen(CommandScreen):
    hint = "spellbook"
    tab = 0

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        books = spellbooks.spellbooks(self.session)
        if not books:
            return [Entry(styled(t("spellbook.nobody"), "quiet"))]
        self.tab %= len(books)
        book = books[self.tab]
        prepared = t("spellbook.now", spells=listed(spell.name for spell in book.prepared) or t("sheet.none"))
        names = self.short_names()
        casters = [names.get(clean(each.caster), each.caster) for each in books]
        self.query_one(Tabs).show(casters, self.tab, styled(prepared, "quiet"))
        entries = []
        for level, spells in groupby(book.known, key=lambda spell: spell.level):
            slots = book.slots_at(level)
            chosen = len(book.planned_at(level))
            title = t("spellbook.slots" if slots else "spellbook.beyond", level=level, n=chosen, of=slots)
            entries.append(Entry(styled(title, "bold title")))
            entries += [self._spell_entry(book, spell) for spell in spells]
        return entries

    def _spell_entry(self, book: Spellbook, spell: KnownSpell) -> Entry:
        copies = book.planned.count(spell)
        return Entry(
            styled(f" {clean(spell.name)}", "good" if copies else "plain"),
            styled(t("spellbook.chosen", n=copies), "bold good") if copies else [],
            partial(self._change_plan, spell, 1),
            value=spell,
            detail=_about(spell),
        )

    def _change_plan(self, spell: KnownSpell, by: int) -> None:
        book = spellbooks.spellbooks(self.session)[self.tab]
        self.act(book.plan_with(spell) if by > 0 else book.plan_without(spell))

    def _turn_to(self, tab: int) -> None:
        self.tab = tab
        self.reload(0)

    def pressed(self, key: str) -> bool:
        if (by := keymap.more_or_less(key)) and self.current:
            self._change_plan(self.current.value, by)
        elif by := keymap.sideways(key):
            self._turn_to(self.tab + by)
        elif key == keymap.menu_key("prepare"):
            self.act({"do": "prepare"})
        else:
            return super().pressed(key)
        return True


def _about(spell: KnownSpell) -> list[Line]:
    return [
        styled(t("spellbook.about", name=spell.name, level=spell.level), "bold title"),
        styled(clean(spell.text), "prose"),
        [],
        *(styled(fact, "quiet") for fact in spell.facts),
    ]


def open_spellbook(app: CrawlerApp) -> None:
    app.push_screen(SpellbookScreen(app.game, t("spellbook.title")))
