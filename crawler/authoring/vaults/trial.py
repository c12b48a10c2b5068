"""An adventure that holds only vaults: one to a level, with a passage round it and a way out."""

from msgspec import convert
from msgspec.structs import asdict, replace

from crawler.authoring.stocking import with_pack
from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.authoring.stocking.theme_content import with_theme_content
from crawler.authoring.vaults.dealing import DealtVault, turned_at_random
from crawler.authoring.vaults.picture import AS_DRAWN, Orientation, Picture
from crawler.authoring.vaults.tables import Outline, Written, is_one_cell, tables
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.effects import Lot
from crawler.content.pack import Pack
from crawler.core.errors import InputError
from crawler.loading import assets
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import t
from crawler.text.plurals import with_plurals
from crawler.world import terrain
from crawler.world.level_reading import build_sites

CORNER = (3, 3)
"""Of the vault, inside the level's wall and the passage."""
_ONE_CELL = "x"
"""Where the trial room has a vault of one cell."""
_PURSE = "$"


def with_a_room(written: Written) -> Written:
    """A vault of one cell is given a room to stand in. Any other is left as it is."""
    if not is_one_cell(written):
        return written
    name = t("vault.trial_room")
    place = {key: value for key, value in written.items() if key not in ("hint", "bait")}
    room = {"name": name, "text": written.get("hint", "")}
    return {"name": name, "grid": tables().trial_room, "legend": {"R": {"room": room}, _ONE_CELL: place}}


def as_dealt(name: str, written: Written, variant: int = 0, way: Orientation = AS_DRAWN) -> DealtVault:
    """The variants are counted round and round, so any number picks one."""
    written = with_a_room(written)
    outline = convert(written, Outline)
    return DealtVault(name, written, Picture(outline.grid, way), variant % max(1, len(outline.variants)))


def by_name(name: str, seed: int, party_level: int, extra: Pack | None) -> Adventure:
    """One vault, shipped or a pack's, in the variant and orientation that the seed gives."""
    extra = extra or Pack()
    known = tables().vaults | extra.vaults
    if name not in known:
        raise InputError(
            t("vault.unknown", name=repr(name), hint=did_you_mean(name, known), known=[*sorted(known)])
        )
    return trial([turned_at_random(name, with_a_room(known[name]), Rng(seed))], extra, party_level, seed)


def trial(vaults: list[DealtVault], extra: Pack, party_level: int = 1, seed: int = 0) -> Adventure:
    """The vaults must have no faults."""
    furnisher = trial_furnisher(extra, party_level, seed)
    fee = tables().share("fee", furnisher.danger.silver)
    levels = []
    content = Pack()
    for vault in vaults:
        bare = _surroundings(vault, fee, has_stairs_down=vault is not vaults[-1])
        level, own = vault.build(bare, CORNER, furnisher)
        levels.append(level)
        content = content.plus(own)
    title = levels[0].name if len(levels) == 1 else t("vault.trial_title")
    adventure = Adventure(title=title, levels=levels, party_level=party_level, **asdict(content))
    return replace(with_theme_content(with_pack(adventure, extra)), vaults={}, stories={})


def trial_furnisher(extra: Pack, party_level: int, seed: int) -> Furnisher:
    """What fills the blanks as they would be on the first level of a dungeon."""
    rng = Rng(seed)
    resources = DungeonResources(assets.things().plus(with_plurals(extra)), rng)
    (site,) = build_sites(Adventure(title="", levels=[Level(terrain.UP)])).values()
    theme = rng.pick(list(stocking_tables().themes.values()))
    return Furnisher(resources, LevelEditor(site), theme, stocking_tables().danger(party_level, 0))


def _surroundings(vault: DealtVault, silver: int, *, has_stairs_down: bool) -> Level:
    """Some silver lies by the stairs, for whatever the vault charges."""
    wall = terrain.WALL
    floor = terrain.FLOOR
    width = vault.picture.width
    far_corner = terrain.DOWN if has_stairs_down else floor
    rows = [
        wall * (width + 2),
        terrain.UP + _PURSE + floor * width,
        *[floor + wall * width + floor] * vault.picture.height,
        floor * (width + 1) + far_corner,
        wall * (width + 2),
    ]
    grid = "".join(f"{wall}{row}{wall}\n" for row in rows)
    _, silver_id, _ = stocking_tables().coins
    legend = {_PURSE: Place(items=[Lot(silver_id, silver)])}
    return Level(grid, id=vault.id, name=str(vault.written.get("name", "")), legend=legend)
