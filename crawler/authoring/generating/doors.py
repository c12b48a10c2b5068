"""Hanging the doors. Only shortcuts and vaults get one that might never open."""

from collections.abc import Iterator

from msgspec.structs import replace

from crawler.authoring.generating.digging import Chamber, Passage
from crawler.authoring.generating.layout import Plan
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Chance
from crawler.content.adventure import Place
from crawler.core.geometry import Pos
from crawler.world import grid

_ROOM_FOR_TWO_DOORS = 4


class Joiner:
    """Works through a whole dungeon, so that its doors are not all alike."""

    def __init__(self, chance: Chance) -> None:
        self._chance, ways = chance, tables().ways
        self._stuck, self._secret = chance.deck(ways.stuck), chance.deck(ways.secret)
        self._barred, self._locked = chance.deck(ways.barred), chance.deck(ways.locked)

    def hang(self, plan: Plan, key: str) -> dict[Pos, Place]:
        """Plain doors are drawn on the plan. The rest need legend entries, and are returned."""
        special: dict[Pos, Place] = {}
        for way in plan.ways:
            for at in self._thresholds(way):
                # A party that has just come down, or needs its bed, should not be kept at the door.
                welcoming = plan.refuge is way.end or not {way.start, way.end}.isdisjoint(plan.landings)
                glyph = grid.DOOR if plan.refuge is way.end else self._chance.weighted(tables().ways.plain)
                plan.rock.cut[at] = glyph
                if (
                    glyph == grid.DOOR
                    and not welcoming
                    and self._chance.percent(tables().layout.stuck_percent)
                ):
                    special[at] = next(self._stuck)
        for way, doors in zip(plan.shortcuts, (self._secret, self._barred), strict=False):
            special[way.cells[0]] = next(doors)
        hidden, locked = plan.vaults
        special[hidden.cells[0]] = next(self._secret)
        strong = next(self._locked)
        assert strong.door
        special[locked.cells[-1]] = replace(strong, door=replace(strong.door, key=key))
        plan.rock.cut |= dict.fromkeys(special, grid.FLOOR)
        return special

    def _thresholds(self, way: Passage) -> Iterator[Pos]:
        """Caves have no doors, and a short passage has only one."""
        ends: list[tuple[Chamber, Pos]] = [(way.end, way.cells[-1]), (way.start, way.cells[0])]
        built = [at for room, at in ends if not room.is_cave]
        yield from built[:1]
        if len(way.cells) >= _ROOM_FOR_TWO_DOORS and self._chance.percent(50):
            yield from built[1:]
