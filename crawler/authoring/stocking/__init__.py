"""Stocking a bare map with monsters, traps, treasure, set pieces and words for its rooms.

Start at `stock` below. `survey.py` finds the rooms, `levels.py` decides what each is for, and
`furnishing.py` puts things in them.
"""

from msgspec.structs import asdict, replace

from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.levels import room_parts, stock_level
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.survey import Survey, survey
from crawler.authoring.stocking.tables import LevelTheme, tables
from crawler.content.adventure import Adventure
from crawler.content.things import Pack
from crawler.loading import assets
from crawler.world.site import build_sites


def stock(adventure: Adventure, party_level: int, seed: int, extra: Pack | None = None) -> Adventure:
    """The terrain and everything in the legend are kept. What is sealed off is left bare."""
    adventure = with_pack(replace(adventure, party_level=party_level), extra)
    rng = Rng(seed)
    resources = DungeonResources(available_things(adventure, extra), rng)
    sites = build_sites(adventure)
    outside = {site.level for site in adventure.region.sites.values()} if adventure.region else set()
    entrances = [name for index, name in enumerate(sites) if not index or name in outside]
    surveys = survey(sites, entrances)
    themes = rng.shuffled(tables().themes.values())
    levels = []
    depth = 0
    for name, site in sites.items():
        depth = 0 if name in entrances else depth + 1
        if name not in surveys:
            levels.append(site.level)
            continue
        theme = _next_theme(themes, surveys[name])
        furnisher = Furnisher(resources, LevelEditor(site), theme, tables().danger(party_level, depth))
        levels.append(stock_level(furnisher, surveys[name], room_parts(surveys[name]), name in entrances))
    return replace(adventure, levels=levels)


def with_pack(adventure: Adventure, extra: Pack | None) -> Adventure:
    """A pack travels inside the adventure, so that the file plays without it."""
    return replace(adventure, **asdict(Pack().plus(adventure).plus(extra))) if extra else adventure


def available_things(adventure: Adventure, extra: Pack | None) -> Pack:
    """The shared content and the pack's, as this adventure has them. Its own creations are left to it."""
    general = assets.things().plus(extra or Pack())
    whole = general.plus(adventure)
    return replace(
        whole,
        items={name: whole.items[name] for name in general.items},
        monsters={name: whole.monsters[name] for name in general.monsters},
        traps={name: whole.traps[name] for name in general.traps},
    )


def _next_theme(themes: list[LevelTheme], level: Survey) -> LevelTheme:
    """The first in line that is mostly caves if the level is, which then goes to the back."""

    def is_caves(theme: LevelTheme) -> bool:
        return 2 * sum("cave" in room.shape for room in theme.rooms) > len(theme.rooms)

    caves = 2 * sum("cave" in area.traits for area in level.areas) > len(level.areas)
    theme = next((theme for theme in themes if is_caves(theme) == caves), themes[0])
    themes.remove(theme)
    themes.append(theme)
    return theme
