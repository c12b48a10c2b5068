"""The coach's panel, which stands at the top of every screen of a lesson."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from textual import events
from textual.screen import Screen

from crawler.engine.lessons import lesson_conditions
from crawler.engine.lessons.advice import Advice
from crawler.engine.model.context import Context
from crawler.engine.model.lesson_state import Course
from crawler.text import coaching
from crawler.text.catalogue import clean, t, templates
from crawler.tui.lessons import directions
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.pane import Pane

ROOMY = (104, 34)
"""From this size of screen, the steps are listed beside the advice."""
LIST_WIDTH = 28
LIST_ROWS = 9
TEXT_ROWS = (2, 4)
"""The least and the most."""


class Coach(Protocol):
    @property
    def look(self) -> Look: ...

    @property
    def ctx(self) -> Context: ...

    @property
    def advice(self) -> Advice | None: ...

    def how(self, screen: Screen[Any]) -> Line: ...

    def obey(self, action: str) -> None: ...

    def list_steps(self, at: int) -> None: ...


def _backed(line: Line, width: int, ground: str) -> Line:
    padded = [*line, (" " * (width - spans.width_of(line)), "plain")]
    return [(text, f"{style} on {ground}") for text, style in padded]


class CoachPane(Pane):
    def __init__(self, coach: Coach) -> None:
        super().__init__("coach")
        self.coach = coach
        self._buttons: list[tuple[int, range, Callable[[], None]]] = []
        """The row and the columns of each thing that can be clicked."""

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        look, (width, height) = self.coach.look, self.app.size
        course, roomy = lesson_conditions.course_of(self.coach.ctx), width >= ROOMY[0] and height >= ROOMY[1]
        self._buttons = []
        steps = self._steps(course) if roomy else []
        inner = width - 2 - LIST_WIDTH * roomy
        body = self._recapped(course, inner, len(steps)) if roomy else self._advice(inner)
        steps += [[]] * (len(body) - len(steps))
        rows = [
            [*spans.spread(look, step, [], LIST_WIDTH), (" ", "plain"), *line]
            if roomy
            else [(" ", "plain"), *line]
            for step, line in zip(steps, body, strict=True)
        ]
        self.styles.height = len(rows) + 1
        title = _backed(self._title(course, width), width, "chosen")
        self.show(look, [title, *(_backed(row, width, "panel") for row in rows)])

    def _title(self, course: Course, width: int) -> Line:
        advice, lesson = self.coach.advice, course.lesson
        if advice:
            heading = t(
                "coach.step",
                n=advice.beat + 1,
                total=len(lesson.beats),
                title=lesson.beats[advice.beat].title,
            )
        else:
            heading = t("coach.over", title=lesson.title)
        offered = [("show", t("coach.show"))] * bool(advice and advice.option) + [("coach", t("coach.menu"))]
        buttons: Line = []
        for action, label in reversed(offered):
            button = [(f" {directions.key_name(action)} ", "bold key"), (f"{label} ", "plain")]
            right = width - spans.width_of(buttons)
            self._buttons.append(
                (0, range(right - spans.width_of(button), right), partial(self.coach.obey, action))
            )
            buttons = button + buttons
        return spans.spread(self.coach.look, [(f" {heading}", "bold title")], buttons, width)

    def _advice(self, width: int) -> list[Line]:
        look, advice = self.coach.look, self.coach.advice
        text = " ".join(advice.cue.text.split()) if advice else t("coach.over_text")
        lines = spans.wrap(
            directions.worded(text, lesson_conditions.figures(self.coach.ctx, text), "prose"), width
        )
        lines = lines[: TEXT_ROWS[1]] + [[]] * (TEXT_ROWS[0] - len(lines))
        how = (
            self.coach.how(self.screen)
            if advice
            else directions.worded(templates()["coach.over_how"], {}, "bold plain")
        )
        return [*lines, spans.clip(look, [(f"{look.marks['pointer']} " * bool(how), "title"), *how], width)]

    def _recapped(self, course: Course, width: int, rows: int) -> list[Line]:
        """Where there is room, the last explanation stays under the advice."""
        lines = [*self._advice(width), []]
        for remark in course.remarks[-1:]:
            recap = directions.worded(" ".join(coaching.paragraphs(remark.text)), remark.figures, "quiet")
            wrapped = spans.wrap(
                [(f"{t('coach.earlier', title=remark.title)} ", "bold quiet"), *recap], width
            )
            lines += wrapped if len(lines) + len(wrapped) <= rows else []
        return lines + [[]] * (rows - len(lines))

    def _steps(self, course: Course) -> list[Line]:
        marks, beats = self.coach.look.marks, course.lesson.beats
        now = self.coach.advice.beat if self.coach.advice else len(beats)
        first = max(0, min(now - LIST_ROWS // 2, len(beats) - LIST_ROWS))
        lines: list[Line] = []
        for number, beat in list(enumerate(beats))[first : first + LIST_ROWS]:
            mark, style = {"met": (marks["done"], "good"), "missed": ("-", "faint")}.get(
                course.outcomes.get(beat.id, ""),
                (marks["pointer"], "bold title") if number == now else (" ", "quiet"),
            )
            lines.append([(f" {mark} {number + 1} {clean(beat.title)}", style)])
            self._buttons.append((len(lines), range(LIST_WIDTH), partial(self.coach.list_steps, number)))
        return lines + [[]] * (LIST_ROWS - len(lines))

    def on_click(self, event: events.Click) -> None:
        event.stop()
        for row, columns, act in self._buttons:
            if event.y == row and event.x in columns:
                act()
                return
