"""A box that shows how far a long task has got, and stops it when closed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from textual.content import Content
from textual.widgets import Static

from crawler.core.errors import InputError
from crawler.session.stages import Stages, in_background, noting_result, progress_in_words
from crawler.text.catalogue import t
from crawler.tui.widgets.dialogs import Notice

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

T = TypeVar("T")

QUIET_SECONDS = 0.5
"""A task that is over by then opens no box."""
SLICE_SECONDS = 0.05
"""How long the task runs before keys are read again."""
PAUSE_SECONDS = 0.01


def _advance(steps: Iterator[float], seconds: float) -> float | None:
    """Returns the share done, or None once the task is over."""
    deadline = monotonic() + seconds
    return next((share for share in steps if monotonic() >= deadline), None)


def run(app: CrawlerApp, task: str, stages: Stages[T], then: Callable[[T], object]) -> None:
    """Gives `then` what the stages make, unless they are stopped. If they fail, it reports why."""
    began = monotonic()
    results: list[T] = []
    steps = noting_result(stages, results)
    try:
        share = _advance(steps, QUIET_SECONDS)
    except InputError as fault:
        app.report(fault)
        return
    if share is None:
        then(results[0])
    else:
        app.show_over_title_or_game(LongTask(task, steps, share, began, lambda: then(results[0])))


def run_in_background(app: CrawlerApp, task: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    run(app, task, in_background(work), then)


class LongTask(Notice):
    hint = "stop"

    def __init__(
        self, task: str, steps: Iterator[float], share: float, began: float, when_done: Callable[[], object]
    ) -> None:
        self._began = began
        super().__init__(task, self._words(share))
        self._steps = steps
        self._when_done = when_done

    def _words(self, share: float) -> Content:
        return Content(t("long_task.box", progress=progress_in_words(share, monotonic() - self._began)))

    def on_mount(self) -> None:
        self.set_interval(PAUSE_SECONDS, self._work)

    def go_on(self) -> None:
        """Enter or a click, as from someone who is tired of waiting, does not stop it."""

    def _work(self) -> None:
        if self.app.screen is not self:
            return
        try:
            share = _advance(self._steps, SLICE_SECONDS)
        except InputError as fault:
            self.close()
            self.crawler.report(fault)
            return
        if share is None:
            self.close()
            self._when_done()
        else:
            self.query_one("#words Static", Static).update(self._words(share))
