"""Dungeon Scrawl's `.ds` files, which are drawings and not tables of cells.

Start at `read` below. `document.py` reads the file into a `Sketch` of shapes, `floor_plan.py` lays our grid
over them, `doors.py` and `stairs.py` find a cell for each of those, and `contents.py` adds the rest.
"""

from crawler.authoring.importing import scaling
from crawler.authoring.importing.foreign_map import ForeignMap, UnreadableMapError
from crawler.authoring.importing.scrawl import contents, doors, stairs
from crawler.authoring.importing.scrawl.document import ScrawlFile, sketch_of
from crawler.authoring.importing.scrawl.floor_plan import ScrawlFloor
from crawler.text.catalogue import t

__all__ = ["ScrawlFile", "read"]


def read(file: ScrawlFile, asked_scale: int | None) -> ForeignMap:
    foreign = ForeignMap("scrawl")
    sketch = sketch_of(file, foreign.notes)
    foreign.drawn_at = scaling.fitting_scale(foreign.format, *sketch.size(), asked_scale)
    plan = ScrawlFloor(sketch.layers, foreign.drawn_at)
    doors.hang_doors(plan, sketch, foreign)
    if plan.wall_off_layers():
        foreign.notes.append(t("import.note.layers"))
    if plan.scale == 1 and plan.thin_walls:
        raise UnreadableMapError(t("import.fault.thin_walls"))
    plan.thicken_walls()
    foreign.cells = plan.cells
    stairs.add_stairs(plan, sketch, foreign)
    contents.add_contents(plan, sketch, foreign)
    return foreign
