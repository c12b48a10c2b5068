"""Anybody's text, made safe to show and broken into lines."""

import re

from rich.cells import cell_len, chop_cells

from crawler.text.catalogue import clean

_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """The text on one line, without anything that a terminal or an XML file cannot hold."""
    return " ".join(_NOT_CHARACTERS.sub("", clean(text)).split())


def wrapped(text: str, width: int) -> list[str]:
    """Breaks text into lines by its width on the page, so wide letters and scripts with no spaces fit too."""
    lines: list[str] = []
    for word in one_line(text).split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines
