"""What the terminal can show: how many colours, and which characters; and writing to it."""

import codecs
import io
import os
import sys
from contextlib import suppress

from rich.cells import cell_len

from crawler.tui.theme.colour import Depth

_DEPTHS: dict[str | None, Depth] = {"truecolor": "true", "256": "256"}
_KEEP_COLUMNS = "crawler.keep_columns"


def colour_depth(color_system: str | None) -> Depth:
    """`color_system` is what Rich makes of `COLORTERM` and `TERM`."""
    if os.environ.get("NO_COLOR"):
        return "none"
    depth = _DEPTHS.get(color_system, "16")
    # Screen hands on the COLORTERM of the terminal round it, and then misreads true colour as other codes.
    if depth == "true" and _is_gnu_screen():
        return "256"
    return depth


def _is_gnu_screen() -> bool:
    """Tmux may call itself screen too, but fits any colour to the terminal round it."""
    if os.environ.get("STY"):
        return True
    return os.environ.get("TERM", "").startswith("screen") and not os.environ.get("TMUX")


def needs_ascii() -> bool:
    """Whether the terminal is not UTF-8, so that the map's signs would be missing or twice as wide."""
    output = sys.__stdout__
    return output is not None and output.isatty() and codecs.lookup(output.encoding).name != "utf-8"


class Output(io.TextIOWrapper):
    """Standard output, for drawing on. Writing never fails, or the app would wait for ever to finish it."""

    def __init__(self) -> None:
        assert sys.__stdout__
        codecs.register_error(_KEEP_COLUMNS, _question_marks)
        file = io.BufferedWriter(io.FileIO(sys.__stdout__.fileno(), "w", closefd=False))
        super().__init__(file, sys.__stdout__.encoding, _KEEP_COLUMNS)

    def write(self, text: str) -> int:
        with suppress(OSError):  # The terminal has closed.
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def _question_marks(fault: UnicodeError) -> tuple[str, int]:
    """One for each column that the characters would fill, so that what follows stays in line."""
    assert isinstance(fault, UnicodeEncodeError)
    return "?" * cell_len(fault.object[fault.start : fault.end]), fault.end
