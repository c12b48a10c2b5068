"""The game with a coach: advice over every screen, a trail on the map, and a card after each step."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import takewhile
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import OptionList

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Option, Request
from crawler.engine.scene import Figure, Scene
from crawler.frontend.coach import Coach, Explanation, LessonStep, Suggestion
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from crawler.text.catalogue import clean, t
from crawler.tui.help.rulebook import open_rulebook
from crawler.tui.input import keymap
from crawler.tui.lessons import cards, directions
from crawler.tui.lessons.cards import LessonCard, go_on
from crawler.tui.lessons.coach_pane import CoachPane
from crawler.tui.play import prompt_line
from crawler.tui.play.actions_menu import ActionsMenu
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, palette_row, styled
from crawler.world import grid, terrain

BARE_GROUND = terrain.UNKNOWN + terrain.GROUND
"""Where the trail can be drawn without hiding anything."""
NUMBER_KEYS = "123456789"


class StepsMenu(Menu):
    """The coach's own, which needs no coaching."""


class LessonScreen(GameScreen):
    style_files = BaseScreen.style_files

    buttons: Mapping[str, str] = {"coach": "coach.menu"}
    """The actions that the coach's panel always offers, each with the key of its label."""

    def __init__(self, autosaver: Autosaver, *, introduce: bool = False) -> None:
        super().__init__(autosaver)
        self.add_class("coached")
        self.coach = Coach(self.session)
        self.game.on_command = lambda: self.call_later(self._catch_up)
        self._shows_intro = introduce and not self.session.commands
        self._suggestion: Suggestion | None = None
        self._moment_suggested: object = None
        self._pane = CoachPane(self)

    @property
    def suggestion(self) -> Suggestion | None:
        """Worked out once for each moment of the game, since it may have to find a route."""
        if self._moment_suggested != self.game.moment:
            self._suggestion = self.coach.suggestion()
            self._moment_suggested = self.game.moment
        return self._suggestion

    def compose(self) -> ComposeResult:
        yield self._pane
        yield from super().compose()

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, self._follow_to)
        if self._shows_intro:
            self._show_intro()

    # The panel

    def _is_over_us(self, screen: Screen[Any]) -> bool:
        """A scene that lies over this game has its own coach, and so has whatever lies over that."""
        stack = self.app.screen_stack
        if self not in stack:
            return False
        above = stack[stack.index(self) + 1 :]
        return screen in takewhile(lambda each: not isinstance(each, GameScreen), above)

    async def _follow_to(self, screen: Screen[Any]) -> None:
        """A screen that opens over the map gets the panel too, and starts on the row that is advised."""
        if (
            not self._is_over_us(screen)
            or isinstance(screen, LessonCard | StepsMenu)
            or screen.has_class("opaque")
        ):
            return
        if not screen.has_class("coached"):
            screen.add_class("coached")
            screen.call_later(self._add_pane_to, screen)
        else:
            self._draw_panes()

    async def _add_pane_to(self, screen: Screen[Any]) -> None:
        await screen.mount(CoachPane(self))
        if isinstance(screen, ListScreen) and screen.query("#list"):
            self._point_out(screen)
            screen.watch(screen.query_one("#list", OptionList), "highlighted", self._draw_panes)

    def _point_out(self, screen: Screen[Any]) -> None:
        option = self.suggestion.option if self.suggestion else None
        if not option or not isinstance(screen, ListScreen):
            return
        if isinstance(screen, ActionsMenu):
            screen.unfold_to(option.command["do"])
        row = directions.row_for(screen, option)
        if row is not None:
            screen.options.highlighted = row
            screen.call_after_refresh(screen.options.scroll_to_highlight)

    def _draw_panes(self) -> None:
        for screen in self.app.screen_stack:
            for pane in screen.query_children(CoachPane):
                if pane.lesson is self:
                    pane.draw()

    def directions_on(self, screen: Screen[Any]) -> Line:
        assert self.suggestion
        if screen is self and not self.cursor:
            return directions.on_the_map(self.look, self.coach, self.suggestion)
        if screen is self and self.cursor and self.suggestion.option in self.aiming:
            return directions.while_aiming(self.suggestion, self.command_for_cell(self.cursor))
        return directions.over_the_map(screen, self.coach, self.suggestion)

    # The map

    def suggested_line(self, width: int) -> Line:
        """Until the lesson is over, the line above the footer points out nothing but the coach's advice."""
        if not self.suggestion:
            return super().suggested_line(width)
        option = directions.option_to_point_out(self.suggestion)
        return prompt_line.pointing_out(self.session, self.view, option, width)

    def option_for_the_shortcut(self) -> Option | None:
        """The coach teaches the menu, where an action's cost and rule are shown."""
        return None if self.suggestion else super().option_for_the_shortcut()

    def draw_map(
        self, scene: Scene, cursor: Pos | None = None, cells: Collection[Pos] = (), tint: str = "path"
    ) -> None:
        suggestion = self.suggestion
        if suggestion and suggestion.goal and not self.aiming:
            signposts = dict.fromkeys(suggestion.trail, Figure("trail")) | {suggestion.goal: Figure("goal")}
            on_bare_ground = {
                at: figure
                for at, figure in signposts.items()
                if grid.cell(scene.rows, at, terrain.UNKNOWN) in BARE_GROUND
            }
            scene = scene._replace(figures=on_bare_ground | scene.figures)
            cells = cells or [suggestion.goal]
        super().draw_map(scene, cursor, cells, tint)
        self._pane.draw()

    def command_for_cell(self, at: Pos) -> Request:
        """A click on the trail, where it runs on into the dark, goes as far along it as it can."""
        suggestion = self.suggestion
        is_dark = grid.cell(self.scene.rows, at, terrain.UNKNOWN) == terrain.UNKNOWN
        if suggestion and suggestion.option and at in suggestion.trail and is_dark and not self.aiming:
            return suggestion.option.command
        return super().command_for_cell(at)

    # Cards

    def open_what_is_due(self) -> None:
        if not self._explain():
            super().open_what_is_due()

    def _catch_up(self) -> None:
        """After a command from another screen, such as the town."""
        if self._is_over_us(self.app.screen) and not isinstance(self.app.screen, LessonCard):
            self._point_out(self.app.screen)
            self._draw_panes()
            self._explain()

    def _explain(self) -> bool:
        """Shows the next thing that the coach has yet to say, if there is one."""
        if explanation := self.coach.next_explanation():
            self._show_explanation(explanation)
        elif self.coach.has_just_finished():
            self._show_farewell()
        else:
            return False
        self.crawler.gate.sound_alarm()
        return True

    def _prose(self, text: str) -> list[Line]:
        return cards.prose(text, self.coach.figures(text))

    def _show_intro(self) -> None:
        outline = self.coach.outline()
        if outline.intro:
            self.app.push_screen(LessonCard(clean(outline.title), self._prose(outline.intro), [go_on()]))

    def _show_explanation(self, explanation: Explanation) -> None:
        entries = [go_on(partial(self.call_later, self._catch_up))]
        if explanation.rule_id:
            label = styled(t("coach.read", title=explanation.rule_title))
            read = partial(open_rulebook, self.crawler, rule=explanation.rule_id)
            entries.append(
                Entry(label, styled(f"[{explanation.rule_id}]", "faint"), read, key="r", local=True)
            )
        if explanation.kind != "met":
            label = styled(t("coach.again", n=explanation.step + 1))
            entries.append(Entry(label, [], partial(self._go_to_step, explanation.step)))
        self.app.push_screen(LessonCard(explanation.heading, cards.explanation_lines(explanation), entries))

    def _show_farewell(self) -> None:
        outline = self.coach.outline()
        title = t("coach.over", title=outline.title)
        lines = self._prose(outline.outro or t("coach.over_text"))
        self.app.push_screen(LessonCard(title, lines, [go_on(), *self._ways_out()]))

    def _ways_out(self) -> list[Entry]:
        app = self.crawler
        return [
            Entry(styled(t("coach.real_game")), [], app.new_game, key="n"),
            Entry(styled(t("coach.others")), [], partial(app.open_screen, "lessons"), key="l"),
        ]

    # The coach's keys

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is self and not self.crawler.gate.is_stale(event.time):
            self.unused_key(event)

    def unused_key(self, event: events.Key) -> None:
        pressed = keymap.name_of(event)
        action = keymap.action_in("lesson", pressed)
        if action and (self.app.screen.has_class("coached") or isinstance(self.app.screen, LessonCard)):
            event.stop()
            event.prevent_default()
            self.obey(action)

    def palette_entries(self) -> Iterator[Entry]:
        own = [
            Entry(styled(t(f"coach.find.{action}")), [], partial(self.obey, action), key=keymap.label(keys))
            for action, keys in keymap.tables()["lesson"].items()
        ]
        yield from map(palette_row, own)
        yield from super().palette_entries()

    def obey(self, action: str) -> None:
        if action == "coach":
            self.list_steps(self.suggestion.step if self.suggestion else None)
        elif isinstance(card := self.app.screen, LessonCard):
            card.choose(card.entries()[0])
        elif self.suggestion and self.suggestion.option:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.send(self.suggestion.option.command)

    def list_steps(self, at: int | None) -> None:
        outline = self.coach.outline()
        entries = [Entry(styled(t("coach.back")), [], lambda: None), *self._ways_out()]
        if latest := self.coach.latest_explanation():
            entries.append(
                Entry(styled(t("coach.reread")), [], partial(self._show_explanation, latest), key="e")
            )
        elif outline.intro:
            entries.append(Entry(styled(t("coach.reread_intro")), [], self._show_intro, key="e"))
        entries.append(Entry(styled(t("coach.steps"), "title")))
        steps = [self._step_entry(number, step) for number, step in enumerate(outline.steps)]
        for entry, key in zip(steps, NUMBER_KEYS, strict=False):
            entry.key = key
        menu = StepsMenu(clean(outline.title), entries + steps)
        menu.first_row = 0 if at is None else len(entries) + at
        self.app.push_screen(menu)

    def _step_entry(self, number: int, step: LessonStep) -> Entry:
        state = t(f"coach.outcome.{step.outcome}") if step.outcome else ""
        if self.suggestion and self.suggestion.step == number:
            state = t("coach.now")
        return Entry(
            styled(clean(step.title)),
            styled(state, "good" if step.outcome == "met" else "title"),
            partial(self._go_to_step, number),
            detail=[styled(t("coach.steps_text"), "quiet")],
        )

    def _go_to_step(self, step: int) -> None:
        app = self.crawler
        try:
            session = self.coach.begin_again(step)
        except InputError as fault:
            app.report(fault)
            return
        app.leave_game(partial(self._begin_again, session))

    def _begin_again(self, session: Session) -> None:
        app = self.crawler
        app.to_title()
        app.push_screen(LessonScreen(self.game.autosaver.for_lesson_begun_again(session)))
