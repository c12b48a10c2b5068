"""A box that shows how far a long task has got, and stops it when closed."""

from collections.abc import Callable, Iterator
from time import monotonic

from textual.content import Content
from textual.widgets import Static

from crawler.core.errors import InputError
from crawler.text.catalogue import t
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.dialogs import Notice

QUIET_SECONDS = 0.5
"""A task that is over by then opens no box."""
SLICE_SECONDS = 0.05
"""How long the task runs before keys are read again."""
PAUSE_SECONDS = 0.01


def _advance(steps: Iterator[float], seconds: float) -> float | None:
    """Returns the share done, or None once the task is over."""
    deadline = monotonic() + seconds
    return next((share for share in steps if monotonic() >= deadline), None)


def run(screen: BaseScreen, task: str, steps: Iterator[float], then: Callable[[], object]) -> None:
    """Runs steps that each give the share done, and calls `then` unless they fail or are stopped."""
    try:
        share = _advance(steps, QUIET_SECONDS)
    except InputError as fault:
        screen.crawler.report(fault)
        return
    if share is None:
        then()
    else:
        screen.app.push_screen(LongTask(task, steps, share, then))


def _words(share: float) -> Content:
    return Content(t("long_task.box", percent=int(100 * share)))


class LongTask(Notice):
    hint = "stop"

    def __init__(
        self, task: str, steps: Iterator[float], share: float, when_done: Callable[[], object]
    ) -> None:
        super().__init__(task, _words(share))
        self._steps = steps
        self._when_done = when_done

    def on_mount(self) -> None:
        self.set_interval(PAUSE_SECONDS, self._work)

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
            self.query_one("#words Static", Static).update(_words(share))
