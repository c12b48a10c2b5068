"""The game with a coach: advice over every screen, a trail on the map, and a card after each beat."""

from collections.abc import Collection
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import OptionList

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Request
from crawler.engine.lessons import lesson_conditions
from crawler.engine.lessons.advice import Advice, advise
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.engine.model.lesson_state import Course, Remark
from crawler.engine.scene import Figure
from crawler.loading.rulebook import rulebook
from crawler.session import schooling
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from crawler.text.catalogue import clean, t
from crawler.tui.input import keymap
from crawler.tui.lessons import cards, directions
from crawler.tui.lessons.cards import LessonCard, go_on
from crawler.tui.lessons.coach_pane import CoachPane
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, palette_row, styled
from crawler.world import grid, terrain

_BARE_GROUND = terrain.UNKNOWN + terrain.GROUND


class StepsMenu(Menu):
    """The coach's own, which needs no coaching."""


class LessonScreen(GameScreen):
    def __init__(self, autosaver: Autosaver, introduce: bool = False) -> None:
        super().__init__(autosaver)
        self.add_class("coached")
        self.table.on_command = lambda: self.call_later(self._catch_up)
        self._introduce = introduce and not self.session.journal
        self._read = len(self.course.remarks)
        self._bidden_farewell = self.course.finished
        self._advised: tuple[object, Advice | None] = (None, None)
        self._pane = CoachPane(self)

    @property
    def ctx(self) -> Context:
        return self.session.ctx

    @property
    def course(self) -> Course:
        return lesson_conditions.course_of(self.ctx)

    @property
    def advice(self) -> Advice | None:
        if self._advised[0] != self.table.moment:
            self._advised = (self.table.moment, advise(self.ctx))
        return self._advised[1]

    def compose(self) -> ComposeResult:
        yield self._pane
        yield from super().compose()

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, self._join)
        self.crawler.spare_keys = self._take_key
        if self._introduce:
            self._show_intro()

    def on_unmount(self) -> None:
        if self.crawler.spare_keys == self._take_key:
            self.crawler.spare_keys = None

    # The panel

    def _is_over_us(self, screen: Screen[Any]) -> bool:
        stack = self.app.screen_stack
        return self in stack and screen in stack[stack.index(self) + 1 :]

    async def _join(self, screen: Screen[Any]) -> None:
        """A screen that opens over the map gets the panel too, and starts on the row that is advised."""
        if (
            not self._is_over_us(screen)
            or isinstance(screen, LessonCard | StepsMenu)
            or screen.has_class("opaque")
        ):
            return
        if not screen.has_class("coached"):
            screen.add_class("coached")
            screen.call_later(self._furnish, screen)
        else:
            self._draw_panes()

    async def _furnish(self, screen: Screen[Any]) -> None:
        await screen.mount(CoachPane(self))
        if isinstance(screen, ListScreen) and screen.query("#list"):
            self._point_out(screen)
            screen.watch(screen.query_one("#list", OptionList), "highlighted", self._draw_panes)

    def _point_out(self, screen: Screen[Any]) -> None:
        option = self.advice and self.advice.option
        if (
            option
            and isinstance(screen, ListScreen)
            and (row := directions.row_for(screen, option)) is not None
        ):
            screen.options.highlighted = row
            screen.call_after_refresh(screen.options.scroll_to_highlight)

    def _draw_panes(self) -> None:
        for screen in self.app.screen_stack:
            for pane in screen.query_children(CoachPane):
                pane.draw()

    def how(self, screen: Screen[Any]) -> Line:
        assert self.advice
        if screen is self and not self.cursor:
            return directions.on_the_map(self.look, self.ctx, self.advice)
        return directions.over_the_map(screen, self.ctx, self.advice)

    # The map

    def draw_board(
        self,
        fresh: int,
        cursor: Pos | None = None,
        path: Collection[Pos] = (),
        instead: list[Line] | None = None,
        in_range: frozenset[Pos] | None = None,
    ) -> None:
        scene, advice = self.scene, self.advice
        if advice and advice.mark and not self.aiming:
            signposts = dict.fromkeys(advice.trail, Figure("trail")) | {advice.mark: Figure("goal")}
            bare = {
                at: figure
                for at, figure in signposts.items()
                if grid.cell(scene.rows, at, terrain.UNKNOWN) in _BARE_GROUND
            }
            self.scene, path = scene._replace(figures=bare | scene.figures), path or [advice.mark]
        super().draw_board(fresh, cursor, path, instead, in_range)
        self.scene = scene
        self._pane.draw()

    def _intent(self, at: Pos) -> Request:
        """A click on the trail, where it runs on into the dark, goes as far along it as it can."""
        advice = self.advice
        on_trail = advice and at in advice.trail and not self.aiming
        if advice and advice.option and on_trail and mapping.known(self.ctx, at) == terrain.UNKNOWN:
            return advice.option.command
        return super()._intent(at)

    # Cards

    def _follow_the_game(self) -> None:
        if not self._explain():
            super()._follow_the_game()

    def _catch_up(self) -> None:
        """After a command from another screen, such as the town."""
        if self._is_over_us(self.app.screen) and not isinstance(self.app.screen, LessonCard):
            self._point_out(self.app.screen)
            self._draw_panes()
            self._explain()

    def _explain(self) -> bool:
        """Shows the next thing that the coach has yet to say, if there is one."""
        course = self.course
        # A referee may have rewound.
        self._read = min(self._read, len(course.remarks))
        self._bidden_farewell &= course.finished
        if self._read < len(course.remarks):
            self._read += 1
            self._show_remark(course.remarks[self._read - 1])
        elif course.finished and not self._bidden_farewell:
            self._bidden_farewell = True
            self._show_farewell()
        else:
            return False
        self.crawler.gate.sound_alarm()
        return True

    def _lines(self, text: str) -> list[Line]:
        return cards.prose(Remark("aside", 0, "", text, figures=lesson_conditions.figures(self.ctx, text)))

    def _show_intro(self) -> None:
        lesson = self.course.lesson
        if lesson.intro:
            self.app.push_screen(LessonCard(clean(lesson.title), self._lines(lesson.intro), [go_on()]))

    def _show_remark(self, remark: Remark) -> None:
        entries, number = [go_on(partial(self.call_later, self._catch_up))], remark.beat + 1
        rule = rulebook().get(self.course.lesson.beats[remark.beat].rule)
        if rule and remark.kind != "aside":
            label, cited = styled(t("coach.read", title=rule.title)), styled(f"[{rule.id}]", "faint")
            entries.append(
                Entry(label, cited, partial(self.crawler.show_rules, rule=rule.id), key="r", local=True)
            )
        if remark.kind != "met":
            entries.append(Entry(styled(t("coach.again", n=number)), [], partial(self._jump, remark.beat)))
        title = (
            clean(remark.title)
            if remark.kind == "aside"
            else t(f"coach.{remark.kind}", n=number, title=remark.title)
        )
        self.app.push_screen(LessonCard(title, [*cards.evidence(remark), *cards.prose(remark)], entries))

    def _show_farewell(self) -> None:
        lesson = self.course.lesson
        lines = self._lines(lesson.outro or t("coach.over_text"))
        self.app.push_screen(
            LessonCard(t("coach.over", title=lesson.title), lines, [go_on(), *self._ways_out()])
        )

    def _ways_out(self) -> list[Entry]:
        app = self.crawler
        return [
            Entry(styled(t("coach.real_game")), [], app.new_game, key="n"),
            Entry(styled(t("coach.others")), [], app.show_lessons, key="l"),
        ]

    # The coach's keys

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is self and not self.crawler.gate.is_stale(event.time):
            self._take_key(event)

    def _take_key(self, event: events.Key) -> None:
        pressed = keymap.name_of(event)
        action = keymap.action_in("lesson", pressed)
        if action and (self.app.screen.has_class("coached") or isinstance(self.app.screen, LessonCard)):
            event.stop()
            event.prevent_default()
            self.obey(action)

    def palette_entries(self) -> list[Entry]:
        own = [
            Entry(styled(t(f"coach.find.{action}")), [], partial(self.obey, action), key=keymap.label(keys))
            for action, keys in keymap.tables()["lesson"].items()
        ]
        return [*map(palette_row, own), *super().palette_entries()]

    def obey(self, action: str) -> None:
        if action == "coach":
            self.list_steps(self.advice.beat if self.advice else None)
        elif isinstance(card := self.app.screen, LessonCard):
            card.choose(card.entries()[0])
        elif self.advice and self.advice.option:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.send(self.advice.option.command)

    def list_steps(self, at: int | None) -> None:
        course, now = self.course, self.advice and self.advice.beat
        entries = [Entry(styled(t("coach.back")), [], lambda: None), *self._ways_out()]
        if course.remarks:
            entries.append(
                Entry(styled(t("coach.reread")), [], partial(self._show_remark, course.remarks[-1]), key="e")
            )
        elif course.lesson.intro:
            entries.append(Entry(styled(t("coach.reread_intro")), [], self._show_intro, key="e"))
        entries.append(Entry(styled(t("coach.steps"), "title")))
        first = len(entries)
        for number, beat in enumerate(course.lesson.beats):
            outcome = course.outcomes.get(beat.id)
            state = t("coach.now") if number == now else t(f"coach.outcome.{outcome}") if outcome else ""
            entries.append(
                Entry(
                    styled(clean(beat.title)),
                    styled(state, "good" if outcome == "met" else "title"),
                    partial(self._jump, number),
                    key=str(number + 1) * (number < 9),
                    detail=[styled(t("coach.steps_text"), "quiet")],
                )
            )
        menu = StepsMenu(clean(course.lesson.title), entries)
        menu.first_row = 0 if at is None else first + at
        self.app.push_screen(menu)

    def _jump(self, beat: int) -> None:
        app = self.crawler
        try:
            session = schooling.again(self.session, beat)
        except InputError as fault:
            app.report(fault)
            return
        app.leave_game(partial(self._begin_again, session))

    def _begin_again(self, session: Session) -> None:
        app = self.crawler
        app.to_title()
        app.push_screen(LessonScreen(self.table.autosaver.for_lesson_begun_again(session)))
