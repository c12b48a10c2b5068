"""An adventure that holds only vaults: one to a level, with a passage round it and a way out."""

from msgspec import convert
from msgspec.structs import asdict, replace

from crawler.authoring.stocking import with_pack
from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.authoring.stocking.theme_content import with_theme_content
from crawler.authoring.vaults.dealing import DealtVault
from crawler.authoring.vaults.picture import AS_DRAWN, Orientation, Picture
from crawler.authoring.vaults.tables import Outline, Written
from crawler.content.adventure import Adventure, Level
from crawler.content.pack import Pack
from crawler.loading import assets
from crawler.text.catalogue import t
from crawler.text.plurals import with_plurals
from crawler.world import terrain
from crawler.world.level_reading import build_sites

CORNER = (3, 3)
"""Of the vault, inside the level's wall and the passage."""


def as_dealt(name: str, written: Written, variant: int = 0, way: Orientation = AS_DRAWN) -> DealtVault:
    """The variants are counted round and round, so any number picks one."""
    outline = convert(written, Outline)
    return DealtVault(name, written, Picture(outline.grid, way), variant % max(1, len(outline.variants)))


def trial(vaults: list[DealtVault], extra: Pack, party_level: int = 1, seed: int = 0) -> Adventure:
    """The vaults must have no faults."""
    furnisher = trial_furnisher(extra, party_level, seed)
    levels = []
    content = Pack()
    for vault in vaults:
        bare = _surroundings(vault, has_stairs_down=vault is not vaults[-1])
        level, own = vault.build(bare, CORNER, furnisher)
        levels.append(level)
        content = content.plus(own)
    title = levels[0].name if len(levels) == 1 else t("vault.trial_title")
    adventure = Adventure(title=title, levels=levels, party_level=party_level, **asdict(content))
    return replace(with_theme_content(with_pack(adventure, extra)), vaults={})


def trial_furnisher(extra: Pack, party_level: int, seed: int) -> Furnisher:
    """What fills the blanks as they would be on the first level of a dungeon."""
    rng = Rng(seed)
    resources = DungeonResources(assets.things().plus(with_plurals(extra)), rng)
    (site,) = build_sites(Adventure(title="", levels=[Level(terrain.UP)])).values()
    theme = rng.pick(list(stocking_tables().themes.values()))
    return Furnisher(resources, LevelEditor(site), theme, stocking_tables().danger(party_level, 0))


def _surroundings(vault: DealtVault, *, has_stairs_down: bool) -> Level:
    wall, floor = terrain.WALL, terrain.FLOOR
    width = vault.picture.width
    far_corner = terrain.DOWN if has_stairs_down else floor
    rows = [
        wall * (width + 2),
        terrain.UP + floor * (width + 1),
        *[floor + wall * width + floor] * vault.picture.height,
        floor * (width + 1) + far_corner,
        wall * (width + 2),
    ]
    grid = "".join(f"{wall}{row}{wall}\n" for row in rows)
    return Level(grid, id=vault.id, name=str(vault.written.get("name", "")))
