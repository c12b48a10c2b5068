"""Playing: keys and clicks on the map become commands, and open the other screens."""

from textual import events, on

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Option
from crawler.engine.view import Foe, Member
from crawler.text.catalogue import t
from crawler.tui.input import keymap, mouse
from crawler.tui.input.input_guard import RIGHT_BUTTON
from crawler.tui.play import (
    map_input,
)
from crawler.tui.play.decision_screen import DecisionScreen
from crawler.tui.play.round_animation import RoundAnimation
from crawler.tui.widgets.map_view import MapView
from crawler.world import grid, terrain

SKIP_KEYS = ("escape", "space")
"""While a round plays out, these skip it and do nothing else."""


class GameScreen(DecisionScreen):
    # Keys

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if self.app.screen is not self or self.crawler.gate.is_stale(event.time):
            return
        table, action = keymap.action_for(event)
        if self.animation and not self._skip_animation(self.animation, event.key, table, action):
            return
        self.message = []
        self.hover = None
        if self.cursor:
            self._steer_cursor(self.cursor, keymap.name_of(event), table, action)
        elif table == "moves" and "move" in self.session.verbs():
            self.send({"do": "move", "dir": action})
        elif action == "auto" and self.view.mode == "step":
            self.send({"do": "wait"})
        elif table == "commands":
            self.press_command(action, keymap.name_of(event))
        elif table == "screens":
            self.open(action)
        elif table == "moves":
            self.open("menu")

    def _skip_animation(self, animation: RoundAnimation, key: str, table: str, action: str) -> bool:
        """Any key skips it. Returns whether the key also does its own job, as it does unless it was pressed
        blind: a command before a danger has been seen, or a step for a member whose move has only now come.
        """
        self.end_animation()
        if key in SKIP_KEYS or self.app.screen is not self:
            return False
        if table == "screens" and action != "menu":
            return True
        return not animation.ends_in_alarm and not (table == "moves" and animation.passes_the_move)

    def _steer_cursor(self, cursor: Pos, key: str, table: str, action: str) -> None:
        if action == "menu":
            self._act_on_cell(cursor)
            return
        if table == "moves":
            self.cursor = map_input.next_cell(cursor, action)
        elif keymap.action_in("cursor", key) == "next":
            self._jump_cursor(cursor)
        elif keymap.action_in("cursor", key) == "pin" and not self.aiming:
            from crawler.tui.play import pinning

            if reason := pinning.ask_for_note(self.app, self.session, cursor, "", self.send):
                self.crawler.report(InputError(reason))
        elif action in ("pause", "look") or key == "escape":
            self.cursor = None
            self.aiming = []
        self.draw()

    def _jump_cursor(self, cursor: Pos) -> None:
        """Moves it on to the next target, or the next thing worth looking at."""
        targets = [option.quote.at for option in self.aiming if option.quote.at]
        cells = targets or map_input.cells_of_interest(self.view, self.scene)
        if cursor in cells:
            self.cursor = cells[(cells.index(cursor) + 1) % len(cells)]
        elif cells:
            self.cursor = cells[0]

    def _act_on_cell(self, at: Pos) -> None:
        """A spell stays in hand until it is aimed at something that will do."""
        request = self.command_for_cell(at)
        if not self.aiming or isinstance(self.session.consider(request), Option):
            self.send(request)

    # The mouse

    def on_map_view_cell_pointed(self, event: MapView.CellPointed) -> None:
        if self.app.screen is not self:
            return
        if self.animation:
            # What was clicked on is no longer there.
            if event.button:
                self.end_animation()
            return
        self.message = []
        at = event.at
        if event.button == RIGHT_BUTTON:
            self.cursor = None if self.aiming or at == self.cursor else at
            self.aiming = []
        elif self.aiming:
            # A spell is cast only where its area has been shown.
            if event.button and at and at == self.cursor:
                self._act_on_cell(at)
            elif at:
                self.cursor = at
        elif not event.button or not at:
            is_known = at and grid.cell(self.scene.rows, at, terrain.UNKNOWN) != terrain.UNKNOWN
            self.hover = at if is_known else None
        elif at == self.scene.focus or self.view.mode not in ("explore", "turn", "region"):
            self.open("menu")
        else:
            self.send(self.command_for_cell(at))
        self.draw()

    def clicked(self, event: events.Click) -> None:
        if self.animation:
            # A click on the map arrives twice, and is dealt with as a cell.
            if event.widget is not self.map:
                self.end_animation()
        elif event.widget is self.side_panel:
            row = event.screen_y - self.side_panel.region.y
            if self.side_panel.is_about_here(row):
                self.cursor = self.scene.focus
                self.draw()
            else:
                self._click_on_creature(self.side_panel.creature_at(row))
        elif event.widget is self.panes["prompt"]:
            self.crawler.press(keymap.keys_for("menu")[0])
        elif event.widget is self.panes["story"]:
            self.on_log_view_panel_clicked()
        elif event.widget is self.panes["behind"]:
            self.open("behind_screen")
        elif event.widget is self.panes["track"]:
            self.open("log")
        elif event.widget is self.panes["heading"]:
            self.open("level_map")

    def _click_on_creature(self, who: Member | Foe | None) -> None:
        if who is None:
            self.open("pack")
            return
        give_turn = {"do": "select", "who": who.id}
        if self.aiming or isinstance(who, Foe):
            self.cursor = who.at
            self.draw()
        elif who.id != self.view.actor and isinstance(self.session.consider(give_turn), Option):
            self.send(give_turn)
        else:
            from crawler.tui.party.party_screen import PartyScreen

            sheets = PartyScreen(self.game, t("party.title"))
            sheets.first_row = self.view.party.index(who)
            self.app.push_screen(sheets)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _scroll(self, event: mouse.Wheel) -> None:
        self.end_animation()
        if self.app.screen is not self:
            return
        if self.map.region.contains_point(event.screen_offset):
            self.cursor = mouse.pan(self.map, self.cursor or self.scene.focus, self.scene.rows, event)
            self.draw()
        elif self.log_view.region.contains_point(event.screen_offset) and mouse.turned(event) < 0:
            self.open("log")
