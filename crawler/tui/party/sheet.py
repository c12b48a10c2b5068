"""A character sheet, laid out for a details pane."""

from rich.console import Group, RenderableType
from rich.table import Table

from crawler.documents.sheets import Block
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.widgets.list_screen import styled

SHORT_ROW = 14
"""Blocks whose rows are all this short are set three to a line."""


def _block(look: Look, title: str, rows: list[tuple[str, str]]) -> RenderableType:
    across = 3 if all(len(label) + len(value) <= SHORT_ROW for label, value in rows) else 1
    table = Table.grid(padding=(0, 1))
    cells = []
    for number, (label, value) in enumerate(rows):
        # A value stands nearer to its own label than to the next.
        gap = " " if number % across else ""
        cells += [spans.rich(look, styled(gap + label, "quiet")), spans.rich(look, styled(value))]
    for start in range(0, len(cells), across * 2):
        table.add_row(*cells[start : start + across * 2])
    return Group(spans.rich(look, styled(title, "bold title")), table)


def sheet(look: Look, blocks: list[Block]) -> RenderableType:
    return Group(*(_block(look, title, rows) for title, rows in blocks))
