"""The party's own map, drawn from its charts."""

import re
from pathlib import Path

from crawler.authoring.drawing import svg
from crawler.authoring.drawing.plan import (
    Mark,
    Plan,
    level_heading,
)
from crawler.core.geometry import Pos
from crawler.documents.exports import Export
from crawler.documents.module.entries import KeyEntry
from crawler.engine import scene
from crawler.engine.map import mapping
from crawler.engine.map.seen_rooms import seen_rooms
from crawler.engine.model.context import Context
from crawler.engine.notebook.leads import Lead, leads
from crawler.text.catalogue import capital, t, words
from crawler.world import grid, terrain

FOLDER = "maps"


def plans(ctx: Context) -> list[Plan]:
    """A plan of each dungeon level of which the party has mapped anything."""
    charted = [level for level, site in ctx.sites.items() if level in ctx.state.charts and not site.outdoors]
    open_leads = leads(ctx)
    drawn = [_plan(ctx, level, open_leads) for level in charted]
    return [plan for plan in drawn if plan.rows]


def export(ctx: Context, save: Path) -> Export:
    """The map as an SVG file: one for each saved game, in a folder beside it."""
    name = re.sub(r"\W+", "-", ctx.adventure.title.lower())[:40].strip("-")
    path = save.parent / FOLDER / f"{name}-{save.stem}.svg".lstrip("-")
    return Export(path, svg.document(ctx.adventure.title, plans(ctx)), path.stem)


def _plan(ctx: Context, level: str, open_leads: list[Lead]) -> Plan:
    site = ctx.sites[level]
    rows = mapping.known_rows(ctx, level)
    drawn = Plan(level_heading(site), list(rows))
    for at, note in ctx.state.charts[level].notes.items():
        if grid.cell(rows, at) != terrain.UNKNOWN:
            figure = scene.noted_figure(ctx, level, at, note)
            if figure:
                drawn.marks[at] = Mark(figure.look)
    for number, room in enumerate(seen_rooms(ctx, level), 1):
        drawn.labels[room.at] = str(number)
        drawn.key.append(KeyEntry(str(number), room.name, room.text))
    for number, (at, text) in enumerate(_pinned_notes(ctx, level, rows), 1):
        label = t("places.note_label", n=number)
        _add_tag(drawn, at, KeyEntry(label, t("places.note"), text))
    here = [(lead.spot.at, lead) for lead in open_leads if lead.spot.level == level and lead.spot.at]
    mapped = [(at, lead) for at, lead in here if grid.cell(rows, at) != terrain.UNKNOWN]
    for number, (at, lead) in enumerate(mapped, 1):
        about = f"{words(lead.about)} {words(lead.ready)}".strip()
        _add_tag(drawn, at, KeyEntry(t("notebook.lead_label", n=number), capital(words(lead.what)), about))
    return drawn.cropped()


def _add_tag(drawn: Plan, at: Pos, entry: KeyEntry) -> None:
    """Labels that fall on one cell are written side by side."""
    drawn.labels[at] = f"{drawn.labels.get(at, '')} {entry.label}".strip()
    drawn.key.append(entry)


def _pinned_notes(ctx: Context, level: str, rows: list[str]) -> list[tuple[Pos, str]]:
    return [
        (note.spot.at, note.text)
        for note in ctx.state.notebook.notes
        if note.spot.level == level and note.spot.at and grid.cell(rows, note.spot.at) != terrain.UNKNOWN
    ]
