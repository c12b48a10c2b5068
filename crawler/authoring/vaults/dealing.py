"""Choosing the vaults of a dungeon, so that none comes twice."""

from typing import NamedTuple

from msgspec import convert

from crawler.authoring.stocking.furnishing import Furnisher
from crawler.authoring.stocking.placeholders import as_record
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.vaults.filling import filled
from crawler.authoring.vaults.picture import ORIENTATIONS, Picture
from crawler.authoring.vaults.stamping import stamp
from crawler.authoring.vaults.tables import Outline, Vault, Written, drawn, tables
from crawler.content.adventure import Level
from crawler.content.pack import Pack
from crawler.core.geometry import Pos


class DealtVault(NamedTuple):
    id: str
    written: Written
    picture: Picture
    variant: int

    def data(self, furnisher: Furnisher) -> Written:
        """With its blanks filled, but not yet checked."""
        return filled(self.id, self.written, furnisher, self.picture.orientation, self.variant)

    def build(self, level: Level, corner: Pos, furnisher: Furnisher) -> tuple[Level, Pack]:
        """The level with this vault in it, and the vault's own content. The vault must have no faults."""
        return stamp(level, self.id, as_record(self.data(furnisher), Vault), self.picture, corner)


class VaultDealer:
    """A pack's vaults are dealt first, since whoever added them wants to meet them."""

    def __init__(self, added: dict[str, Written], rng: Rng) -> None:
        self._rng = rng
        self._written = drawn(tables().vaults | added)
        shipped = [name for name in self._written if name not in added]
        self._waiting = [*rng.shuffled(drawn(added)), *rng.shuffled(shipped)]

    def deal(self, cells: int) -> list[DealtVault]:
        """The vaults for one level of so many cells."""
        numbers = tables()
        has_two = self._rng.percent(100 * cells // numbers.cells_for_two)
        count = 2 if has_two else 1
        names = self._waiting[:count]
        del self._waiting[:count]
        return [turned_at_random(name, self._written[name], self._rng) for name in names]


def turned_at_random(name: str, written: Written, rng: Rng) -> DealtVault:
    outline = convert(written, Outline)
    picture = Picture(outline.grid, rng.pick(ORIENTATIONS))
    return DealtVault(name, written, picture, rng.pick(range(len(outline.variants) or 1)))
