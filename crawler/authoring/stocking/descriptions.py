"""Words for rooms: a written text that fits the shape, and hints at what was put there."""

from collections import Counter
from collections.abc import Iterator

from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.survey import SurveyedRoom
from crawler.authoring.stocking.tables import LevelTheme, RoomText, tables
from crawler.content.effects import Lot, lots
from crawler.content.monsters import MonsterKind
from crawler.core.geometry import CELL_FEET, Pos, bearing
from crawler.core.phrase import say
from crawler.text.catalogue import capital, words


class RoomDescriber:
    """Picks the texts of a whole dungeon, and uses none twice until it has run out."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._used: Counter[str] = Counter()
        self._decks: dict[tuple[str, ...], Iterator[str]] = {}
        self._fitting: dict[tuple[str, ...], list[RoomText]] = {}

    def room(self, area: SurveyedRoom, theme: LevelTheme) -> RoomText:
        """A text that fits a room. It prefers the least used, then the theme's own, then the most exact."""
        traits = tuple(sorted(area.traits))
        if traits not in self._fitting:
            self._fitting[traits] = [
                room
                for each in tables().themes.values()
                for room in self._rng.shuffled(each.rooms)
                if area.traits.issuperset(room.shape) and ("cave" in room.shape) == ("cave" in traits)
            ]
        # Other themes are drawn on one at a time, so that a large level is not a jumble of them all.
        theme_rank = {
            room.name: 0 if each is theme else n
            for n, each in enumerate(tables().themes.values(), 1)
            for room in each.rooms
        }
        room = min(
            self._fitting[traits],
            key=lambda room: (self._used[room.name], theme_rank[room.name], -len(room.shape)),
        )
        self._used[room.name] += 1
        return room

    def one_of(self, lines: list[str]) -> str:
        """One of the lines, dealt as from a deck."""
        return next(self._decks.setdefault(tuple(lines), self._rng.deck(lines)))

    def direction_hint(self, lines: list[str], area: SurveyedRoom, at: Pos, thing: str = "") -> str:
        """A sentence that tells on which side of a room something lies."""
        side = tables().hints.sides[bearing(area.centre, at)]
        return capital(self.one_of(lines).format(side=side, thing=words(say("name.one", name=thing))))

    def lair_hint(self, band: list[str | Lot], kinds: dict[str, MonsterKind], theme: LevelTheme) -> list[str]:
        """A sentence on what a lair looks like, or none if all that fit have been used.

        It has to stay true after they are dead or gone.
        """
        lairs = tables().hints.lairs | theme.lairs
        names = [lot.kind for lot in lots(band)]
        kind = kinds[names[0]]
        keys = [*names, *kind.tags, "talkers" if kind.speaks else "others"]
        unused = [line for key in keys for line in lairs.get(key, []) if not self._used[line]]
        self._used.update(unused[:1])
        return unused[:1]


def measurements(area: SurveyedRoom) -> str:
    width, height = area.size
    return tables().hints.plain.format(width=width * CELL_FEET, height=height * CELL_FEET)


def with_hints(text: str, hints: list[str]) -> str:
    """A room's text, followed by each hint that still fits."""
    for hint in hints:
        if len(text) + 1 + len(hint) <= tables().longest_text:
            text = f"{text} {hint}"
    return text
