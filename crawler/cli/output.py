"""Printing for the person at the terminal."""

import re
import shlex
import sys

from crawler.text.catalogue import clean


def warn(message: str) -> None:
    """Prints a warning or an error to stderr, after the program's name."""
    print(f"crawler: {clean(message)}", file=sys.stderr)


def quoted(argument: str) -> str:
    """Quotes an argument of a command that is shown to be typed. Windows' shells share only double quotes."""
    if sys.platform == "win32":
        return argument if re.fullmatch(r"[\w.:/\\-]+", argument) else f'"{argument}"'
    return shlex.quote(argument)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
