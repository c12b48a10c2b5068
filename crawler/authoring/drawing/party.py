"""The party's own map, drawn from its charts."""

import re
from pathlib import Path

from crawler.authoring.drawing import svg
from crawler.authoring.drawing.plan import Mark, Note, Plan, level_heading, middle, room_cells
from crawler.content.adventure import text_now
from crawler.documents.exports import Export
from crawler.engine import scene
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.world import grid

FOLDER = "maps"


def plans(ctx: Context) -> list[Plan]:
    charted = (level for level, site in ctx.sites.items() if level in ctx.state.charts and not site.outdoors)
    return [plan for level in charted if (plan := _plan(ctx, level)).rows]


def export(ctx: Context, save: Path) -> Export:
    """One file for each saved game, in a folder beside it."""
    name = re.sub(r"\W+", "-", ctx.adventure.title.lower())[:40].strip("-")
    path = save.parent / FOLDER / f"{name}-{save.stem}.svg".lstrip("-")
    return Export(path, svg.document(ctx.adventure.title, plans(ctx)), path.stem)


def _plan(ctx: Context, level: str) -> Plan:
    site, rows = ctx.sites[level], mapping.known_rows(ctx, level)
    drawn = Plan(level_heading(site), list(rows))
    for at, note in ctx.state.charts[level].notes.items():
        if grid.cell(rows, at) != grid.UNKNOWN and (figure := scene.noted_figure(ctx, level, at, note)):
            drawn.marks[at] = Mark(figure.look)
    done = ctx.state.sites[level].done
    seen = (at for at in site.rooms if grid.cell(rows, at) != grid.UNKNOWN)
    taken = {*drawn.marks, *grid.find(rows, grid.STAIRS)}
    rooms = [
        (middle(cells, taken), room)
        for home, cells in room_cells(site, seen).items()
        if "described" in done.get(home, ()) and (room := site.room(home))
    ]
    # Numbered by where they lie, since the author's own order would tell of rooms not yet found.
    for number, (at, room) in enumerate(sorted(rooms, key=lambda each: each[0][::-1]), 1):
        drawn.labels[at] = str(number)
        drawn.key.append(Note(str(number), room.name, text_now(room, ctx.state.flags)))
    return drawn.cropped()
