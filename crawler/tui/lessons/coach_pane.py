"""The coach's panel, which stands at the top of every screen of a lesson."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

from textual import events
from textual.screen import Screen

from crawler.frontend.coach import Coach, LessonOutline, Suggestion
from crawler.text import coaching
from crawler.text.catalogue import clean, t, templates
from crawler.tui.lessons import directions
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.pane import Pane

ROOMY_WIDTH = 104
ROOMY_HEIGHT = 34
"""From this size of screen, the steps are listed beside the advice."""
LIST_WIDTH = 28
LIST_ROWS = 9
FEWEST_TEXT_ROWS = 2
MOST_TEXT_ROWS = 4


class CoachedScreen(Protocol):
    """What the panel needs of `LessonScreen`, which imports it."""

    coach: Coach
    buttons: Mapping[str, str]

    @property
    def look(self) -> Look: ...

    @property
    def suggestion(self) -> Suggestion | None: ...

    def directions_on(self, screen: Screen[Any]) -> Line: ...

    def obey(self, action: str) -> None: ...

    def list_steps(self, at: int) -> None: ...


class Button(NamedTuple):
    row: int
    columns: range
    press: Callable[[], None]


def _on_background(line: Line, width: int, background: str) -> Line:
    padded = [*line, (" " * (width - spans.width_of(line)), "plain")]
    return [(text, f"{style} on {background}") for text, style in padded]


def _padded(lines: list[Line], height: int) -> list[Line]:
    return lines + [[]] * (height - len(lines))


class CoachPane(Pane):
    def __init__(self, lesson: CoachedScreen) -> None:
        super().__init__("coach")
        self.lesson = lesson
        self._buttons: list[Button] = []

    def on_resize(self) -> None:
        self.draw()

    def draw(self) -> None:
        width, height = self.app.size
        outline = self.lesson.coach.outline()
        self._buttons = []
        if width >= ROOMY_WIDTH and height >= ROOMY_HEIGHT and not self.lesson.coach.is_scene:
            advice = self._advice(width - 2 - LIST_WIDTH)
            rows = self._steps_beside_advice(outline, advice, width - 2 - LIST_WIDTH)
        else:
            advice = self._advice(width - 2)
            rows = [[(" ", "plain"), *line] for line in advice]
        # Someone with no keys can tap the line that names one. A step in the list beside it comes first.
        self._buttons.append(Button(len(advice), range(width), self._follow_directions))
        self.styles.height = len(rows) + 1
        title = _on_background(self._title(outline, width), width, "chosen")
        self.show(self.lesson.look, [title, *(_on_background(row, width, "panel") for row in rows)])

    def _title(self, outline: LessonOutline, width: int) -> Line:
        suggestion = self.lesson.suggestion
        when_over = self.lesson.coach.heading or t("coach.over", title=outline.title)
        heading = suggestion.heading if suggestion else when_over
        from_the_right = [(action, t(label)) for action, label in self.lesson.buttons.items()]
        if suggestion and suggestion.option:
            from_the_right.append(("show", t("coach.show")))
        buttons: Line = []
        for action, label in from_the_right:
            button = [(f" {directions.key_name(action)} ", "bold key"), (f"{label} ", "plain")]
            right = width - spans.width_of(buttons)
            columns = range(right - spans.width_of(button), right)
            self._buttons.append(Button(0, columns, partial(self.lesson.obey, action)))
            buttons = button + buttons
        left_of_buttons = range(width - spans.width_of(buttons))
        self._buttons.append(Button(0, left_of_buttons, partial(self.lesson.obey, "coach")))
        return spans.spread(self.lesson.look, [(f" {heading}", "bold title")], buttons, width)

    def _advice(self, width: int) -> list[Line]:
        """What to do, and under it which key to press."""
        look = self.lesson.look
        if suggestion := self.lesson.suggestion:
            text = " ".join(suggestion.text.split())
            how = self.lesson.directions_on(self.screen)
        elif self.lesson.coach.heading:
            text = t("scene.over_text")
            how = directions.worded(templates()["scene.over_how"], {}, "bold plain")
        else:
            text = t("coach.over_text")
            how = directions.worded(templates()["coach.over_how"], {}, "bold plain")
        if how:
            how = [(f"{look.marks['pointer']} ", "title"), *how]
        lines = spans.wrap(directions.worded(text, self.lesson.coach.figures(text), "prose"), width)
        return [*_padded(lines[:MOST_TEXT_ROWS], FEWEST_TEXT_ROWS), spans.clip(look, how, width)]

    def _steps_beside_advice(
        self, outline: LessonOutline, advice: list[Line], advice_width: int
    ) -> list[Line]:
        """Where there is room, the last explanation stays under the advice."""
        advice = [*advice, []]
        recap = self._recap(advice_width)
        if len(advice) + len(recap) <= LIST_ROWS:
            advice += recap
        steps = _padded(self._steps(outline), LIST_ROWS)
        return [
            [*spans.spread(self.lesson.look, step, [], LIST_WIDTH), (" ", "plain"), *line]
            for step, line in zip(steps, _padded(advice, LIST_ROWS), strict=True)
        ]

    def _recap(self, width: int) -> list[Line]:
        latest = self.lesson.coach.latest_explanation()
        if not latest:
            return []
        text = directions.worded(" ".join(coaching.paragraphs(latest.text)), latest.figures, "quiet")
        return spans.wrap([(f"{t('coach.earlier', title=latest.title)} ", "bold quiet"), *text], width)

    def _steps(self, outline: LessonOutline) -> list[Line]:
        marks = self.lesson.look.marks
        suggestion = self.lesson.suggestion
        now = suggestion.step if suggestion else len(outline.steps)
        first = max(0, min(now - LIST_ROWS // 2, len(outline.steps) - LIST_ROWS))
        lines: list[Line] = []
        for number, step in enumerate(outline.steps[first : first + LIST_ROWS], first):
            name = f"{number + 1} {clean(step.title)}"
            if step.outcome == "met":
                lines.append([(f" {marks['done']} {name}", "good")])
            elif step.outcome == "missed":
                lines.append([(f" - {name}", "faint")])
            elif number == now:
                lines.append([(f" {marks['pointer']} {name}", "bold title")])
            else:
                lines.append([(f"   {name}", "quiet")])
            self._buttons.append(
                Button(len(lines), range(LIST_WIDTH), partial(self.lesson.list_steps, number))
            )
        return lines

    def _follow_directions(self) -> None:
        """With no command to suggest, the coach's directions lead to its list of steps."""
        suggestion = self.lesson.suggestion
        self.lesson.obey("show" if suggestion and suggestion.option else "coach")

    def on_click(self, event: events.Click) -> None:
        event.stop()
        for button in self._buttons:
            if event.y == button.row and event.x in button.columns:
                button.press()
                return
