"""Stocking a bare map with monsters, traps, treasure, set pieces and words for its rooms.

Start at `stock` below. `survey.py` finds the rooms, `levels.py` decides what each is for, and
`furnishing.py` puts things in them.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import asdict, replace

from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.levels import room_parts, stock_level
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.survey import Survey, survey
from crawler.authoring.stocking.tables import LevelTheme, tables
from crawler.authoring.stocking.theme_content import with_theme_content
from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.loading import assets
from crawler.text.plurals import with_plurals
from crawler.world.level_reading import build_sites


def stock(adventure: Adventure, party_level: int, seed: int, extra: Pack | None = None) -> Adventure:
    """Fills an adventure's rooms. Its terrain and legend are kept, and what is sealed off is left bare."""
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
        parts = room_parts(surveys[name])
        levels.append(stock_level(furnisher, surveys[name], parts, entrance=name in entrances))
    return with_theme_content(replace(adventure, levels=levels))


def with_pack(adventure: Adventure, extra: Pack | None) -> Adventure:
    """The adventure with a pack's content copied into it, so that its file plays without the pack."""
    if not extra:
        return adventure
    return replace(adventure, **asdict(Pack().plus(adventure).plus(extra)))


def available_things(adventure: Adventure, extra: Pack | None) -> Pack:
    """What stocking may use: the shared content and the pack's, with the adventure's changes to them.

    What the adventure itself invents is left for its author to place.
    """
    general = assets.things().plus(with_plurals(extra or Pack()))
    whole = general.plus(with_plurals(Pack().plus(adventure)))
    return replace(
        whole,
        items={name: whole.items[name] for name in general.items},
        monsters={name: whole.monsters[name] for name in general.monsters},
        traps={name: whole.traps[name] for name in general.traps},
    )


def _next_theme(themes: list[LevelTheme], level: Survey) -> LevelTheme:
    """Takes the first theme that suits the level, as caves or as masonry, and moves it to the back."""
    wanted = _mostly_caves([area.traits for area in level.areas])
    suitable = [theme for theme in themes if _mostly_caves([room.shape for room in theme.rooms]) == wanted]
    theme = (suitable or themes)[0]
    themes.remove(theme)
    themes.append(theme)
    return theme


def _mostly_caves(shapes: Sequence[Collection[str]]) -> bool:
    caves = [shape for shape in shapes if "cave" in shape]
    return 2 * len(caves) > len(shapes)
