"""Playing: keys and clicks become commands, and open the other screens."""

from collections.abc import Callable
from functools import partial

from textual import events, on

from crawler.core.errors import InputError
from crawler.core.geometry import DIRECTIONS, Pos
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.pump import Rolling
from crawler.engine.town import facilities
from crawler.engine.view import Foe, Member
from crawler.session.autosave import Autosaver
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.help.help_screen import HelpScreen
from crawler.tui.input import keymap, mouse
from crawler.tui.input.input_guard import RIGHT_BUTTON
from crawler.tui.party.pack import PackScreen
from crawler.tui.party.party_screen import PartyScreen
from crawler.tui.party.spells import SpellbookScreen, casting_menu
from crawler.tui.play import command_menus, intents, palette_rows, pause, portraits, prompts
from crawler.tui.play.level_map import LevelMapScreen
from crawler.tui.play.live_board import LiveBoard
from crawler.tui.play.log import LogScreen
from crawler.tui.referee.menu import RefereeMenu
from crawler.tui.referee.table_dice import DiceQuestion
from crawler.tui.theme import spans
from crawler.tui.town.home import HomeScreen, epitaphs
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import BaseScreen, Entry, styled
from crawler.tui.widgets.map_view import MapView
from crawler.world import grid, terrain


class GameScreen(LiveBoard):
    def __init__(self, autosaver: Autosaver, introduce: bool = False) -> None:
        super().__init__(autosaver)
        self.introduce = introduce
        self._asked: object = None

    def on_mount(self) -> None:
        adventure = self.session.ctx.adventure
        if self.introduce and adventure.intro:
            self.app.push_screen(
                Notice(clean(adventure.title), spans.rich(self.look, styled(clean(adventure.intro), "prose")))
            )

    def _follow_the_game(self) -> None:
        """Open the screen that the decision calls for. A question is put once, and Enter repeats it."""
        mode = self.view.mode
        if mode == "home":
            self.message = []
            self.app.push_screen(HomeScreen(self.table, clean(facilities.name(self.session.ctx))))
        elif mode in ("question", "over", "dice") and self._asked != self._seen:
            self._asked = self._seen
            self.open("menu")

    # Commands

    def send(self, request: Request) -> None:
        self.cursor = self.hover = None
        self.aiming = []
        before = self.view.mode
        self._stepped = request.get("do") == "move" and before == "explore"
        reply = self.table.send(request)
        self.message = styled(sentence(reply.phrase), "warning") if isinstance(reply, Rejected) else []
        if isinstance(reply, Rejected):
            if reply.code == "engine_fault":
                pass
            elif self.app.screen is not self:
                self.crawler.report(InputError(sentence(reply.phrase)))
            elif reply.about and (
                answers := [o for o in self.session.options() if o.quote.at == reply.about]
            ):
                self.crawler.gate.sound_alarm()
                self._offer(sentence(reply.phrase), answers)
        elif any(event.alert for event in reply.events) or self.table.mode not in (before, "turn"):
            self.crawler.gate.sound_alarm()
        self.draw()
        for won in [event for event in getattr(reply, "events", ()) if event.phrase.key == "event.end.won"]:
            title, text = (clean(str(won.phrase.params[name])) for name in ("title", "text"))
            self.app.push_screen(
                Notice(
                    title,
                    spans.rich(self.look, styled(text, "prose"), [], styled(t("ending.play_on"), "quiet")),
                )
            )

    def _offer(self, title: str, options: list[Option], question: bool = False) -> None:
        entries = command_menus.by_verb(self.app, options, self.send, question, self._aim)
        menu, suggested = (
            command_menus.QuestionMenu(title, entries, self.open) if question else Menu(title, entries),
            prompts.suggestion(self.session, self.view),
        )
        if suggested and not self.view.fight:
            menu.first_row = next((n for n, entry in enumerate(entries) if entry.value == suggested), 0)
        self.app.push_screen(menu)

    def _aim(self, options: list[Option]) -> None:
        self.aiming, self.cursor = options, options[0].quote.at
        self.draw()

    def _command(self, verb: str, key: str = "") -> None:
        if verb == "cast" and (menu := casting_menu(self.app, self.session, self.send, self._aim)):
            self.app.push_screen(menu)
            return
        intent = intents.of_key(self.session, self.view, self.scene, verb, key)
        if isinstance(intent, str):
            self.message = styled(intent, "warning")
            self.draw()
        elif isinstance(intent, intents.MenuIntent):
            self.app.push_screen(
                Menu(intent.title, command_menus.lettered(intent.options, self.send, intent.inline))
            )
        else:
            self.send(intent)

    # Other screens

    def open(self, name: str) -> None:
        app, table = self.crawler, self.table
        screens: dict[str, Callable[[], BaseScreen]] = {
            "pack": partial(PackScreen, table),
            "party": partial(PartyScreen, table, t("party.title")),
            "level_map": partial(LevelMapScreen, table, self.send),
            "spellbook": partial(SpellbookScreen, table, t("spellbook.title")),
            "log": partial(LogScreen, self.session),
            "help": partial(HelpScreen, self.session.ctx.rules.id),
            "pause": partial(pause.menu, app, table),
            "save": partial(pause.save_as, app, table),
            "referee": partial(RefereeMenu, table, self.send, self._aim),
        }
        if name == "look":
            self.cursor = (
                intents.things_of_note(self.view, self.scene)[0] if self.view.foes else self.scene.focus
            )
            self.draw()
        elif name == "rulebook":
            app.show_rules()
        elif name == "palette":
            app.action_palette()
        elif name == "menu":
            self._menu()
        elif name in ("rewind", "redo") and not self.table.refereed:
            self.open("referee")
        elif name in ("rewind", "redo"):
            self._travel_in_time(name)
        elif name == "save" and self.session.ironman:
            app.report(InputError(t("saves.ironman")))
        elif name == "level_map" and not self.session.ctx.on_a_map:
            self.open("look")
        elif name != "pack" or self.session.ctx.company:
            app.push_screen(screens[name]())

    def _travel_in_time(self, name: str) -> None:
        done = self.table.travel_in_time(1 if name == "rewind" else -1)
        told = {"rewind": ("no_past", "rewound"), "redo": ("no_future", "redone")}[name][bool(done)]
        redo = keymap.label(keymap.keys_for("redo"))
        self.message = styled(t(f"referee.{told}", n=len(self.session.undone), key=redo), "warning")
        # A question that opened by itself would swallow the next press of the same key.
        self._asked = self.table.moment
        self.draw()

    def palette_entries(self) -> list[Entry]:
        deeds = RefereeMenu(self.table, self.send, self._aim).findable() if not self.session.ironman else []
        return [*palette_rows.entries(self, self._command), *deeds]

    def _menu(self) -> None:
        if isinstance(rolling := self.session.ctx.state.pending, Rolling):
            self.app.push_screen(DiceQuestion(self.session, rolling, self.send))
            return
        if self.view.mode == "step":
            self.send({"do": "wait"})
            return
        if self.session.ctx.state.wiped and self.view.mode != "over":
            body = spans.rich(self.look, *epitaphs(self.session.ctx, self.session.ctx.state.party))
            self.app.push_screen(
                Notice(
                    t("ending.wiped"),
                    body,
                    partial(self._offer, sentence(self.view.prompt), self.session.options()),
                )
            )
            return
        if self.view.mode == "over":
            state = self.session.ctx.state
            body = spans.rich(self.look, *epitaphs(self.session.ctx, [*state.fallen, *state.party]))
            self.app.push_screen(
                Notice(
                    t(f"ending.{self.view.ending}"),
                    body,
                    partial(self.crawler.leave_game, self.crawler.to_title),
                )
            )
            return
        options = self.session.options()
        # A step is listed only if it is a choice of its own, such as onto a suspect place.
        labels = [option.quote.label for option in options if option.group != "step"]
        listed = [o for o in options if o.group != "step" or (o.quote.at and o.quote.label not in labels)]
        self._offer(sentence(self.view.prompt), listed, self.view.mode == "question")

    # Input

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if self.app.screen is not self or self.crawler.gate.is_stale(event.time):
            return
        table, name = keymap.action_for(event)
        self.message, self.hover = [], None
        if self.cursor:
            self._steer_cursor(self.cursor, keymap.name_of(event), table, name)
        elif table == "moves" and "move" in self.session.verbs():
            self.send({"do": "move", "dir": name})
        elif name == "auto" and self.view.mode == "step":
            self.send({"do": "wait"})
        elif table == "commands":
            self._command(name, keymap.name_of(event))
        elif table:
            self.open(name if table == "screens" else "menu")

    def _steer_cursor(self, cursor: Pos, key: str, table: str, name: str) -> None:
        if name == "menu":
            self._commit(cursor)
            return
        marks = [option.quote.at for option in self.aiming if option.quote.at]
        if table == "moves":
            dx, dy = next(offset for direction, offset in DIRECTIONS.items() if direction == name)
            self.cursor = (cursor[0] + dx, cursor[1] + dy)
        elif keymap.action_in("cursor", key) and (
            things := marks or intents.things_of_note(self.view, self.scene)
        ):
            self.cursor = things[(things.index(cursor) + 1) % len(things) if cursor in things else 0]
        elif name in ("pause", "look") or key == "escape":
            self.cursor, self.aiming = None, []
        self.draw()

    def _commit(self, at: Pos) -> None:
        """A spell stays in hand until it is aimed at something that will do."""
        if not self.aiming or isinstance(self.session.consider(self._intent(at)), Option):
            self.send(self._intent(at))

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        if self.app.screen is not self:
            return
        self.message = []
        if event.button == RIGHT_BUTTON:
            done = self.aiming or event.at == self.cursor
            self.cursor, self.aiming = None if done else event.at, []
        elif self.aiming:
            # A spell is cast only where its area has been shown.
            shown, self.cursor = self.cursor, event.at or self.cursor
            if event.button and event.at and event.at == shown:
                self._commit(event.at)
        elif not event.button or not event.at:
            known = event.at and grid.cell(self.scene.rows, event.at, terrain.UNKNOWN) != terrain.UNKNOWN
            self.hover = event.at if known else None
        elif event.at == self.scene.focus or self.view.mode not in ("explore", "turn", "region"):
            self.open("menu")
        else:
            self.send(self._intent(event.at))
        self.draw()

    def clicked(self, event: events.Click) -> None:
        if event.widget is self.panes["panel"]:
            self._show(portraits.shown_at(event.widget, self.view, event.screen_y - event.widget.region.y))
        elif event.widget is self.panes["prompt"]:
            self.crawler.press(keymap.keys_for("menu")[0])
        elif event.widget is self.panes["track"]:
            self.open("log")
        elif event.widget is self.panes["heading"]:
            self.open("level_map")

    def _show(self, who: Member | Foe | None) -> None:
        if who is None:
            self.open("pack")
        elif self.aiming or isinstance(who, Foe):
            self.cursor = who.at
            self.draw()
        elif who.id != self.view.actor and isinstance(
            self.session.consider(turn := {"do": "select", "who": who.id}), Option
        ):
            self.send(turn)
        else:
            sheets = PartyScreen(self.table, t("party.title"))
            sheets.first_row = [each.id for each in self.session.ctx.state.party].index(who.id)
            self.app.push_screen(sheets)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _scroll(self, event: mouse.Wheel) -> None:
        if self.app.screen is not self:
            return
        if self.map.region.contains_point(event.screen_offset):
            self.cursor = mouse.pan(self.map, self.cursor or self.scene.focus, self.scene.rows, event)
            self.draw()
        elif self.log_view.region.contains_point(event.screen_offset) and mouse.turned(event) < 0:
            self.open("log")
