"""Printing for the person at the terminal."""

import re
import shlex
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from crawler.text.catalogue import clean, t

if TYPE_CHECKING:
    from crawler.session.stages import Stages

T = TypeVar("T")


def warn(message: str) -> None:
    """Prints a warning or an error to stderr, after the program's name."""
    print(f"crawler: {clean(message)}", file=sys.stderr)


def wait_for(task: str, stages: "Stages[T]") -> T:
    """What a long task makes. A terminal is told its progress, and Ctrl-C ends the program."""
    from crawler.headless import long_tasks

    try:
        return long_tasks.result_of(task, stages)
    except long_tasks.StoppedError:
        raise KeyboardInterrupt from None


def load(work: Callable[[], T], task: str = "") -> T:
    """The same for work that has no stages. It must write no file."""
    from crawler.session.stages import in_background

    return wait_for(task or t("long_task.loading"), in_background(work))


def quoted(argument: str) -> str:
    """Quotes an argument of a command that is shown to be typed. Windows' shells share only double quotes."""
    if sys.platform == "win32":
        return argument if re.fullmatch(r"[\w.:/\\-]+", argument) else f'"{argument}"'
    return shlex.quote(argument)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
