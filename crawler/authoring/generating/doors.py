"""Hanging the doors. Only shortcuts and vaults get one that might never open."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from crawler.authoring.generating.digging import DugRoom, Passage
from crawler.authoring.generating.layout import LevelLayout
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import LevelTheme
from crawler.content.adventure import Place
from crawler.core.geometry import Pos
from crawler.world import terrain


class DoorPlacer:
    """Works through a whole dungeon, so that its doors are not all alike."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        ways = tables().ways
        self._secret = rng.deck(ways.secret)
        self._barred = rng.deck(ways.barred)
        self._locked = rng.deck(ways.locked)

    def place_doors(self, plan: LevelLayout, key: str, theme: LevelTheme) -> dict[Pos, Place]:
        """Plain doors are drawn on the plan. The rest need legend entries, and are returned."""
        secret = chain(self._rng.shuffled(theme.secret_doors), self._secret)
        special: dict[Pos, Place] = {}
        for way in plan.ways:
            for at in self._thresholds(way):
                glyph = terrain.DOOR if plan.refuge is way.end else self._rng.weighted(tables().ways.plain)
                plan.digger.cut[at] = glyph
        for way, doors in zip(plan.shortcuts, (secret, self._barred), strict=False):
            special[way.cells[0]] = next(doors)
        hidden, locked = plan.vaults
        special[hidden.cells[0]] = next(secret)
        strong = next(self._locked)
        assert strong.door
        special[locked.cells[-1]] = replace(strong, door=replace(strong.door, key=key))
        plan.digger.cut |= dict.fromkeys(special, terrain.FLOOR)
        return special

    def _thresholds(self, way: Passage) -> Iterator[Pos]:
        """The cells of a passage that get a doorway. Caves have none, and a short passage only one."""
        ends: list[tuple[DugRoom, Pos]] = [(way.end, way.cells[-1]), (way.start, way.cells[0])]
        built = [at for room, at in ends if not room.is_cave and not room.is_corridor]
        yield from built[:1]
        layout = tables().layout
        if len(way.cells) >= layout.two_door_passage and self._rng.percent(layout.two_door_percent):
            yield from built[1:]
