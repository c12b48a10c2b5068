"""The maps of an adventure bound with their keys, as a module to print."""

from crawler.authoring.drawing import atlas, svg, terminal
from crawler.authoring.drawing.plan import Plan
from crawler.documents.document import Document, Picture
from crawler.documents.module import background, book
from crawler.documents.module.source import Source


def document(source: Source, plans: list[Plan], tiles: terminal.Tiles) -> Document:
    """`tiles` draw the maps for a format that has no pictures."""
    # The background may name things too, so it is described before the appendices are gathered.
    opening = list(background.entries(source))
    chapters = [
        book.Chapter(plan.name, plan.key, _picture(plan, number, tiles) if plan.rows else None)
        for number, plan in enumerate(atlas.with_appendices(source, plans))
    ]
    return book.document(source, opening, chapters)


def _picture(plan: Plan, number: int, tiles: terminal.Tiles) -> Picture:
    return Picture(svg.figure(plan, f"walls{number}"), terminal.plain_map(plan, tiles))
