"""The layouts that a level can have, one module each.

A layout's `dig` cuts what gives the level its character, with the tools in `works.py`, and tells whether it
all fitted. `lay_out` then adds what every level has: loops, side rooms (`annexes.py`) and stairs
(`stairs.py`). A new layout needs a line in `DIGGERS` and a table in `assets/generation/layouts.toml`.
"""

from collections.abc import Callable

from crawler.authoring.generating.layout import LevelLayout, LevelSpec
from crawler.authoring.generating.layouts import caverns, chasm, hall, lake, maze, river, rooms, tomb, warren
from crawler.authoring.generating.layouts.annexes import add_annexes, add_plots
from crawler.authoring.generating.layouts.loops import add_loops, add_shortcuts
from crawler.authoring.generating.layouts.stairs import add_stairs
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.rng import Rng

DIGGERS: dict[str, Callable[[Works], bool]] = {
    "rooms": rooms.dig,
    "tomb": tomb.dig,
    "warren": warren.dig,
    "caverns": caverns.dig,
    "hall": hall.dig,
    "maze": maze.dig,
    "river": river.dig,
    "lake": lake.dig,
    "chasm": chasm.dig,
}
_ATTEMPTS = 200


def lay_out(spec: LevelSpec, rng: Rng) -> LevelLayout:
    """Digs a level. If the rooms fall so that no space is left for a vault or a loop, it begins again."""
    for _ in range(_ATTEMPTS):
        works = Works(spec, rng)
        whole = (
            DIGGERS[spec.layout](works)
            and len(works.plan.rooms) >= works.fewest_rooms
            and add_loops(works)
            and add_shortcuts(works)
            and add_annexes(works)
            and add_stairs(works)
            and add_plots(works)
        )
        if whole:
            works.plan.crop()
            return works.plan
    raise ValueError(f"the rooms that are written for this level do not fit the layout {spec.layout!r}")
