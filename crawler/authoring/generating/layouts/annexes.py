"""What is added to a level of any layout: the story's rooms, vaults, a refuge, and plots."""

from crawler.authoring.generating.digging import DugRoom, Passage
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.tables import RoomText
from crawler.core.geometry import distance

_MARGINS = (0, 5, 10)
"""A room goes within the level's outline if it can, and otherwise so far outside it."""
_OUTERMOST = 3


def add_annexes(works: Works) -> bool:
    """Tells whether there was space for them all."""
    spec = works.spec
    plan = works.plan
    hosts = [room for room in works.hosts() if room not in plan.landmarks]
    for text in spec.reserved:
        if any(room.description is text for room in plan.rooms):
            continue
        way = _attach(works, text, _outermost(works, hosts) if text is spec.first else hosts)
        if not way:
            return False
        works.join(way)
        plan.rooms.append(way.end)
    plan.vaults = [way for text in spec.vaults if (way := _attach(works, text, hosts))]
    if spec.refuge:
        way = _attach(works, spec.refuge, hosts)
        if not way:
            return False
        works.join(way)
        plan.refuge = way.end
    return len(plan.vaults) == len(spec.vaults)


def add_plots(works: Works) -> bool:
    """Tells whether a tunnel got through to every entrance."""
    for plot in works.spec.plots:
        placed = works.digger.add_plot(plot, [*works.hosts(), *works.plan.corridors])
        if not placed:
            return False
        works.plan.plots.append(placed)
    return True


def _attach(works: Works, text: RoomText, hosts: list[DugRoom]) -> Passage | None:
    for margin in _MARGINS:
        works.digger.widen(margin)
        if way := works.attach(text, hosts):
            return way
    return None


def _outermost(works: Works, rooms: list[DugRoom]) -> list[DugRoom]:
    left, top, right, bottom = works.digger.outline()
    middle = (left + right) // 2, (top + bottom) // 2
    return sorted(rooms, key=lambda room: distance(room.cells[0], middle))[-_OUTERMOST:]
