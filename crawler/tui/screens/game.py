"""Playing: keys and clicks become commands, and the board is drawn again."""

from collections.abc import Callable
from functools import partial

from textual import events

from crawler.core.geometry import DIRECTIONS, Pos, bearing, distance, nearest_first
from crawler.engine import scene
from crawler.engine.game import Option, Rejected, Request
from crawler.session.saving import Autosaver
from crawler.text import workings
from crawler.text.catalogue import clean, sentence, t
from crawler.tui import keymap, prompts, spans
from crawler.tui.screens import pause
from crawler.tui.screens.actions import option_entries
from crawler.tui.screens.base import Base, Entry, Menu, Notice, plain
from crawler.tui.screens.board import Board
from crawler.tui.screens.help import HelpScreen
from crawler.tui.screens.home import HomeScreen, epitaphs
from crawler.tui.screens.level_map import LevelMapScreen
from crawler.tui.screens.log import LogScreen
from crawler.tui.screens.pack import PackScreen
from crawler.tui.screens.party import PartyScreen
from crawler.tui.spans import Line
from crawler.tui.table import Table
from crawler.tui.widgets.map_view import MapView
from crawler.world import grid

RIGHT_BUTTON = 3
CHOSEN_FROM_A_MENU = ("attack", "light", "skill", "cast")


class GameScreen(Board):
    def __init__(self, autosaver: Autosaver, introduce: bool = False) -> None:
        super().__init__(autosaver.session)
        self.table = Table(autosaver, lambda fault: self.crawler.report(fault), self.open)
        self.introduce = introduce
        self.cursor: Pos | None = None
        self.hover: Pos | None = None
        self.message: Line = []
        self._seen = len(self.session.journal)
        self._asked = -1
        self._hints: list[tuple[str, Line]] = []

    def on_mount(self) -> None:
        self.call_after_refresh(self.table.keep, self.table.autosaver.snapshot)
        adventure = self.session.ctx.adventure
        if self.introduce and adventure.intro:
            self.app.push_screen(
                Notice(clean(adventure.title), spans.rich(self.look, plain(clean(adventure.intro), "prose")))
            )

    def on_unmount(self) -> None:
        self.table.close()

    # Drawing

    def draw(self) -> None:
        if self._seen != len(self.session.journal):
            self._seen = len(self.session.journal)
            self.take_in()
        if self.cursor:
            self._draw_cursor(self.cursor)
        else:
            self._draw_play()
        if self.app.screen is self:
            self._follow_the_game()

    def _survey(self, at: Pos) -> tuple[list[str], Option | Rejected]:
        """What is at a cell, and what pointing there would do."""
        return list(map(sentence, scene.describe(self.session.ctx, at))), self.session.consider(
            self._intent(at)
        )

    def _draw_cursor(self, cursor: Pos) -> None:
        about, intent = self._survey(cursor)
        path = intent.quote.path if isinstance(intent, Option) else []
        self.draw_board(self.table.fresh, cursor, path, [plain(line, "prose") for line in about])
        if isinstance(intent, Option):
            self.draw_line("prompt", [("Enter ", "bold key"), (workings.offer(intent.quote), "magic")])
        else:
            self.draw_line(
                "prompt", plain(sentence(intent.phrase), "quiet") if cursor != self.scene.focus else []
            )
        self.draw_line("footer", spans.hints(t("hint.cursor")))

    def _draw_play(self) -> None:
        path: list[Pos] = []
        line = self.message
        if self.hover:
            about, intent = self._survey(self.hover)
            path, cost = (
                (intent.quote.path, workings.price(intent.quote)) if isinstance(intent, Option) else ([], "")
            )
            line = spans.spread(
                self.look, plain(" ".join(about), "prose"), plain(cost, "magic"), self.size.width - 2
            )
        self.draw_board(self.table.fresh, path=path)
        self.draw_line("prompt", line or prompts.prompt(self.session, self.view))
        self._hints = prompts.footer(self.session, self.view, self.size.width)
        self.draw_line("footer", [span for _, hint in self._hints for span in hint])

    def _follow_the_game(self) -> None:
        """Open the screen that the decision calls for. A question is put once, and Enter repeats it."""
        mode = self.view.mode
        if mode == "home":
            self.app.push_screen(HomeScreen(self.table, t("home.title")))
        elif mode in ("question", "over") and self._asked != self._seen:
            self._asked = self._seen
            self.open("menu")

    # Commands

    def send(self, request: Request) -> None:
        self.cursor = self.hover = None
        before = self.view.mode
        reply = self.table.send(request)
        self.message = plain(sentence(reply.phrase), "warning") if isinstance(reply, Rejected) else []
        if isinstance(reply, Rejected):
            if reply.about and (answers := [o for o in self.session.options() if o.quote.at == reply.about]):
                self.crawler.gate.sound_alarm()
                self._offer(sentence(reply.phrase), answers)
        elif any(event.alert for event in reply.events) or self.table.mode not in (before, "turn"):
            self.crawler.gate.sound_alarm()
        self.draw()

    def _offer(self, title: str, options: list[Option], question: bool = False) -> None:
        entries = option_entries(options, self.send, inline=question)
        self.app.push_screen(Menu(title, entries, "question" * question))

    def _command(self, verb: str) -> None:
        if verb == "take" and self.view.mode == "explore":
            self._take()
        elif verb == "home" and self.view.exit_seconds == 0:
            self._offer(t("refusal.at_the_exit"), self.session.options(verbs=["stairs"]))
        elif verb not in self.session.verbs():
            self.message = plain(t("hud.not_now"), "warning")
            self.draw()
        elif verb in CHOSEN_FROM_A_MENU:
            self._choose_form(verb)
        else:
            self.send({"do": verb})

    def _choose_form(self, verb: str) -> None:
        """A lone attack is made at once. Anything else is shown first, since it spends something."""
        options = self.session.options(verbs=[verb])
        if not options:
            self.message = plain(t(f"hud.no_{verb}"), "warning")
            self.draw()
        elif len(options) == 1 and verb == "attack":
            self.send(options[0].command)
        else:
            self._offer(sentence(self.view.prompt), options)

    def _take(self) -> None:
        """Take it all if that is free, and show the choice if not. With nothing near, go to a pile."""
        whole, single = self.session.options(verbs=["take"]), self.session.options(["loot"])
        if (
            len(whole) == 1
            and whole[0].command == {"do": "take"}
            and whole[0].quote.label.key == "option.take"
        ):
            self.send(whole[0].command)
        elif whole or single:
            entries = option_entries([*whole, *single], self.send, inline=True)
            entries.insert(len(whole), Entry(plain(t("hud.take_one"), "title")))
            self.app.push_screen(Menu(t("hud.taking"), entries))
        else:
            piles = [at for at, figure in self.scene.figures.items() if figure.look in ("treasure", "items")]
            far = [
                at
                for at in nearest_first(self.scene.focus, piles)
                if at in self.scene.lit and distance(at, self.scene.focus) > 1
            ]
            self.send({"do": "travel", "to": far[0]} if far else {"do": "take"})

    def _intent(self, at: Pos) -> Request:
        """What pointing at a cell means."""
        if foe := next((foe for foe in self.view.foes if foe.at == at), None):
            return {"do": "attack", "target": foe.id}
        friend = next((who for who in self.view.party if who.at == at and who.id != self.view.actor), None)
        if friend and "select" in self.session.verbs():
            return {"do": "select", "who": friend.id}
        if distance(at, self.scene.focus) == 1:
            return {"do": "move", "dir": bearing(self.scene.focus, at)}
        return {"do": "travel", "to": at}

    # Other screens

    def open(self, name: str) -> None:
        app, table = self.crawler, self.table
        screens: dict[str, Callable[[], Base]] = {
            "pack": partial(PackScreen, table),
            "party": partial(PartyScreen, table, t("party.title")),
            "level_map": partial(LevelMapScreen, table, self.send),
            "log": partial(LogScreen, self.session),
            "help": partial(HelpScreen, t("help.title")),
            "pause": partial(pause.menu, app, table),
            "save": partial(pause.save_as, app, table),
        }
        if name == "look":
            self.cursor = (
                next(iter(self._things_of_note()), self.scene.focus) if self.view.foes else self.scene.focus
            )
            self.draw()
        elif name == "rulebook":
            app.show_rules(self.session.ctx.rules.id)
        elif name == "menu":
            self._menu()
        elif name != "pack" or self.session.ctx.company:
            app.push_screen(screens[name]())

    def _menu(self) -> None:
        if self.view.mode == "over":
            body = spans.rich(self.look, *epitaphs(self.session.ctx))
            self.app.push_screen(Notice(t(f"ending.{self.view.ending}"), body, self.crawler.to_title))
            return
        options = [option for option in self.session.options() if option.group != "step" or option.quote.at]
        distinct = list({sentence(option.quote.label): option for option in reversed(options)}.values())
        self._offer(
            sentence(self.view.prompt), [o for o in options if o in distinct], self.view.mode == "question"
        )

    # Input

    def _things_of_note(self) -> list[Pos]:
        others = [at for at, figure in self.scene.figures.items() if figure.look not in ("hero", "actor")]
        foes = [foe.at for foe in self.view.foes]
        return list(
            dict.fromkeys([*nearest_first(self.scene.focus, foes), *nearest_first(self.scene.focus, others)])
        )

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if self.app.screen is not self or self.crawler.gate.is_stale(event.time):
            return
        table, name = keymap.action_for(event)
        self.message, self.hover = [], None
        if self.cursor:
            self._steer_cursor(self.cursor, event.key, table, name)
        elif table == "moves" and "move" in self.session.verbs():
            self.send({"do": "move", "dir": name})
        elif table == "commands":
            self._command(name)
        elif table:
            self.open(name if table == "screens" else "menu")

    def _steer_cursor(self, cursor: Pos, key: str, table: str, name: str) -> None:
        if name == "menu":
            self.send(self._intent(cursor))
            return
        if table == "moves":
            dx, dy = next(offset for direction, offset in DIRECTIONS.items() if direction == name)
            self.cursor = (cursor[0] + dx, cursor[1] + dy)
        elif key == "tab" and (things := self._things_of_note()):
            self.cursor = things[(things.index(cursor) + 1) % len(things) if cursor in things else 0]
        elif name in ("pause", "look"):
            self.cursor = None
        self.draw()

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        self.message = []
        if not event.button or not event.at:
            known = event.at and grid.cell(self.scene.rows, event.at, grid.UNKNOWN) != grid.UNKNOWN
            self.hover = event.at if known else None
        elif event.button == RIGHT_BUTTON:
            self.cursor = event.at
        elif event.at == self.scene.focus or self.view.mode not in ("explore", "turn"):
            self.open("menu")
        else:
            self.send(self._intent(event.at))
        self.draw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.panes["panel"]:
            self.open("party")
        elif event.widget is self.panes["prompt"]:
            self.open("menu")
        elif event.widget is self.panes["footer"] and not self.cursor:
            edge = 1
            for name, hint in self._hints:
                edge += spans.width_of(hint)
                if event.x < edge:
                    (self._command if name in keymap.tables()["commands"] else self.open)(name)
                    return
