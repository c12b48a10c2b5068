"""Copying a filled vault into a level."""

from collections import defaultdict

from msgspec.structs import replace

from crawler.authoring.vaults.filling import own_name
from crawler.authoring.vaults.picture import Picture
from crawler.authoring.vaults.tables import Vault
from crawler.content.adventure import Level
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.loading import mentions
from crawler.world import terrain


def stamp(level: Level, vault_id: str, vault: Vault, picture: Picture, corner: Pos) -> tuple[Level, Pack]:
    """The level with the vault in it, and the vault's own content, which the adventure must be given.

    Its legend entries get long names and are placed by `at`, so they use up none of the level's glyphs.
    """
    rows = [list(row) for row in level.grid.splitlines()]
    cells: dict[str, list[Pos]] = defaultdict(list)

    def on_level(at: Pos) -> Pos:
        return corner[0] + at[0], corner[1] + at[1]

    for at, glyph in picture.glyphs.items():
        x, y = on_level(at)
        if glyph in vault.legend:
            cells[glyph].append((x, y))
        rows[y - 1][x - 1] = terrain.FLOOR if glyph in vault.legend else glyph
    content = Pack(
        items={own_name(vault_id, name): item for name, item in vault.items.items()},
        monsters={own_name(vault_id, name): kind for name, kind in vault.monsters.items()},
        traps={own_name(vault_id, name): trap for name, trap in vault.traps.items()},
    )
    for mention in [*mentions.in_level((), Level("", legend=vault.legend)), *mentions.in_pack(content)]:
        if mention.sort == "legend entry" and mention.id in vault.legend:
            mention.replace(own_name(vault_id, mention.id))
    legend = dict(level.legend)
    for name, place in vault.legend.items():
        listed = [on_level(picture.moved((x - 1, y - 1))) for x, y in place.at]
        legend[own_name(vault_id, name)] = replace(place, at=sorted([*cells[name], *listed]))
    first_room = next((place.room for place in vault.legend.values() if place.room), None)
    if first_room and vault.notes:
        first_room.notes = f"{vault.name}. {vault.notes} {first_room.notes}".strip()
    return replace(level, grid="\n".join(map("".join, rows)) + "\n", legend=legend), content
