"""The referee's menu."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.engine.game import Rejected, Request
from crawler.frontend import referee, rulings
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import AimAt, Send
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.referee.rewind import RewindScreen
from crawler.tui.referee.rulings import RulingQuestions
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

SWITCH = "switch"
"""The value of a row that turns something on or off."""


def _row(name: str, action: Callable[[], object], right: str = "") -> Entry:
    about = t(f"referee.{name}_text", key=keymap.label(keymap.keys_for(name)))
    return Entry(
        styled(t(f"referee.{name}")),
        styled(right, "magic"),
        action,
        key=keymap.letter("referee", name),
        detail=[styled(about, "prose")],
    )


def _switch(name: str, setting: bool | str, action: Callable[[], object]) -> Entry:
    style = "quiet" if setting in (False, "off") else "bold good"
    if isinstance(setting, bool):
        setting = t("referee.on" if setting else "referee.off")
    return replace(_row(name, action), right=styled(setting, style), value=SWITCH)


class RefereeMenu(Menu):
    """Stays open while its switches are thrown."""

    def __init__(self, game: GameOnScreen, send: Send, aim: AimAt) -> None:
        title = t("referee.title" if game.session.assisted else "referee.warning")
        super().__init__(title, classes="referee")
        self.game = game
        self.send = send
        self.aim = aim
        if not game.session.assisted:
            # Secrets cannot be unseen, so it opens past the switches, on a row that first asks a question.
            self.first_row = next(row for row, entry in enumerate(self.entries()) if entry.value != SWITCH)

    def choose(self, entry: Entry) -> None:
        if entry.value == SWITCH:
            self._do(entry)
            self.reload(self.rows.index(entry))
        else:
            self.close()
            self._do(entry)

    def _do(self, entry: Entry) -> None:
        try:
            if entry.action:
                entry.action()
        except InputError as fault:
            self.crawler.report(fault)

    def entries(self) -> list[Entry]:
        game = self.game
        session = game.session
        settings = referee.settings(session)
        by_hand = settings.monsters_by_hand
        ask = self._questions()
        world_keys = " ".join(entry.key for entry in self._world_rows() if entry.key)
        return [
            _switch("secrets", game.shows_secrets, partial(game.show_secrets, on=not game.shows_secrets)),
            _switch("rolls", session.referee, partial(game.show_secret_rolls, on=not session.referee)),
            Entry(styled(t("referee.rulings"), "title")),
            _row("call", ask.call),
            _row("roll", ask.roll),
            _row("bonus", ask.bonus),
            _row("price", ask.price),
            _row("narrate", ask.narrate),
            _row("award", ask.award),
            _row("more", self._open_world, world_keys),
            Entry(styled(t("referee.running"), "title")),
            _row("rewind", partial(self._use_key, "rewind")),
            _row("go_back", partial(self.crawler.push_screen, RewindScreen(game))),
            _row("redo", partial(self._use_key, "redo"), str(len(session.undone) or "")),
            _row("dice", ask.dice, " ".join(map(str, settings.set_dice))),
            _switch(
                "table_dice", settings.table_dice, partial(self._set, table_dice=settings.next_table_dice)
            ),
            _switch("stepping", settings.stepping, partial(self._set, stepping=not settings.stepping)),
            _switch("puppets", by_hand, partial(self._set, puppets=not by_hand)),
            _row("options", ask.options),
        ]

    def _questions(self) -> RulingQuestions:
        return RulingQuestions(self.crawler, self.game, self._send_and_confirm, self.aim)

    def _send_and_confirm(self, request: Request) -> None:
        """What is for the referee alone is shown once, if the log is keeping it hidden."""
        session = self.game.session
        commands_before = len(session.commands)
        self.send(request)
        news = rulings.hidden_news(session) if len(session.commands) > commands_before else []
        lines = [styled(formatting.log_line(event), "magic") for event in news]
        screen = self.crawler.game_screen
        if any(event.rolls for event in news):
            self.crawler.push_screen(Notice(t("ruling.behind_screen"), spans.rich(screen.look, *lines)))
        elif lines:
            screen.message = lines[0]
            screen.draw()

    def _world_rows(self) -> list[Entry]:
        ask = self._questions()
        return [
            _row("spawn", ask.spawn),
            _row("teleport", ask.teleport),
            _row("door", ask.door),
            _row("flag", ask.flag),
            _row("standing", ask.standing),
            _row("clock", ask.clock),
            Entry(styled(t("referee.creatures"), "title")),
            _row("give", ask.give),
            _row("wound", partial(ask.hit_points, "wound")),
            _row("heal", partial(ask.hit_points, "heal")),
            _row("condition", ask.condition),
            _row("sheet", ask.sheet),
        ]

    def _open_world(self) -> None:
        self.crawler.push_screen(Menu(t("referee.world"), self._world_rows()))

    def pressed(self, key: str) -> bool:
        """The keys of the second page work without turning to it."""
        for entry in self._world_rows():
            if entry.key == key:
                self.choose(entry)
                return True
        return False

    def palette_rows(self) -> list[Entry]:
        prefix = styled(f"{t('referee.title')}: ", "quiet")
        return [
            replace(entry, label=prefix + entry.label, key="", action=partial(self._do, entry))
            for entry in (*self.entries(), *self._world_rows())
            if entry.action
        ]

    def _use_key(self, action: str) -> None:
        """Once it has been chosen here, its key works on the map too."""
        self.game.wants_referee_keys = True
        self.game.open_screen(action)

    def _set(self, **settings: bool | str) -> None:
        reply = self.game.send({"do": "ref.mode", **settings})
        if isinstance(reply, Rejected):
            raise InputError(sentence(reply.phrase))


def open_referee_menu(app: CrawlerApp) -> None:
    screen = app.game_screen
    app.push_screen(RefereeMenu(screen.game, screen.send, screen.start_aiming))
