"""The referee's menu."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, dropwhile, islice
from typing import get_args

from crawler.core.errors import InputError
from crawler.engine.game import Rejected
from crawler.engine.model.referee_state import TableDice
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import AimAt, Send
from crawler.tui.play.table import Table
from crawler.tui.referee.questions import RefereeQuestions
from crawler.tui.referee.rewind import RewindScreen
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled


class RefereeMenu(Menu):
    """Stays open while its switches are thrown."""

    def __init__(self, table: Table, send: Send, aim: AimAt) -> None:
        super().__init__(
            t("referee.title" if table.session.assisted else "referee.warning"), classes="referee"
        )
        self.table, self.session, self.send, self.aim = table, table.session, send, aim

    def choose(self, entry: Entry) -> None:
        if entry.value != "switch":
            self.close()
        self._do(entry)
        if entry.value == "switch":
            self.reload(self.rows.index(entry))

    def _do(self, entry: Entry) -> None:
        try:
            if entry.action:
                entry.action()
        except InputError as fault:
            self.crawler.report(fault)

    def entries(self) -> list[Entry]:
        table, modes, deeds = (
            self.table,
            self.session.ctx.state.referee,
            RefereeQuestions(self.crawler, self.table, self.send, self.aim),
        )
        following = next(islice(dropwhile(modes.table_dice.__ne__, cycle(get_args(TableDice))), 1, None))
        if table.mode == "dice":
            following = "off"
        waiting = " ".join(str(die.face) for die in modes.set_dice)
        return [
            self._switch("secrets", table.shows_secrets, table.toggle_secrets),
            self._switch("rolls", self.session.referee, table.toggle_secret_rolls),
            Entry(styled(t("referee.running"), "title")),
            self._deed("rewind", partial(self._travel, "rewind")),
            self._deed("go_back", partial(self.crawler.push_screen, RewindScreen(table))),
            self._deed("redo", partial(self._travel, "redo"), str(len(self.session.undone) or "")),
            self._deed("dice", deeds.dice, waiting),
            self._switch("table_dice", modes.table_dice, partial(self._set, table_dice=following)),
            self._switch("stepping", modes.stepping, partial(self._set, stepping=not modes.stepping)),
            self._switch("puppets", modes.puppets, partial(self._set, puppets=not modes.puppets)),
            self._deed("options", deeds.options),
            Entry(styled(t("referee.world"), "title")),
            self._deed("spawn", deeds.spawn),
            self._deed("teleport", deeds.teleport),
            self._deed("give", deeds.give),
            self._deed("wound", partial(deeds.hit_points, "wound")),
            self._deed("heal", partial(deeds.hit_points, "heal")),
            self._deed("condition", deeds.condition),
            self._deed("clock", deeds.clock),
        ]

    def findable(self) -> list[Entry]:
        rows = [entry for entry in self.entries() if entry.action]
        return [
            replace(
                row,
                label=[(f"{t('referee.title')}: ", "quiet"), *row.label],
                key="",
                action=partial(self._do, row),
            )
            for row in rows
        ]

    def _deed(self, name: str, action: Callable[[], object], right: str = "") -> Entry:
        shortcut, key = keymap.label(keymap.keys_for(name)), keymap.letter("referee", name)
        detail = [styled(t(f"referee.{name}_text", key=shortcut), "prose")]
        return Entry(styled(t(f"referee.{name}")), styled(right, "magic"), action, key=key, detail=detail)

    def _switch(self, name: str, value: bool | str, action: Callable[[], object]) -> Entry:
        shown = value if isinstance(value, str) else t("referee.on" if value else "referee.off")
        entry = self._deed(name, action)
        entry.right, entry.value = (
            styled(shown, "quiet" if value in (False, "off") else "bold good"),
            "switch",
        )
        return entry

    def _travel(self, way: str) -> None:
        self.table.refereed = True
        self.table.open(way)

    def _set(self, **modes: bool | str) -> None:
        reply = self.table.send({"do": "ref.mode", **modes})
        if isinstance(reply, Rejected):
            raise InputError(sentence(reply.phrase))
