"""A whole new dungeon from a seed.

Start at `builder.py`, which makes each level in turn: `layout.py` plans it, `digging.py` cuts it out of
rock and `doors.py` hangs its doors. It is then filled by `stories/` and `stocking/`.
"""

from msgspec.structs import replace

from crawler.authoring.generating.builder import DungeonBuilder
from crawler.authoring.generating.rumours import rumours
from crawler.authoring.generating.stories.placing import StoryPlacer
from crawler.authoring.generating.stories.telling import tell
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking import with_pack
from crawler.authoring.stocking.furnishing import DungeonResources
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.theme_content import with_theme_content
from crawler.authoring.vaults.faults import refuse_faulty, respell_ids
from crawler.content.adventure import Adventure, Recipe
from crawler.content.pack import Pack
from crawler.loading import assets
from crawler.loading.fingerprint import fingerprint
from crawler.text.plurals import with_plurals


def generate(
    seed: int, levels: int = 3, party_level: int = 1, extra: Pack | None = None, *, size: str = "medium"
) -> Adventure:
    """Makes a dungeon. The same arguments and the same assets always give the same one."""
    if levels < 1 or party_level < 1:
        raise ValueError("a dungeon needs at least one level, and a party of at least level 1")
    if size not in tables().sizes:
        raise ValueError(f"a dungeon's size is one of {', '.join(tables().sizes)}, not {size!r}")
    if extra:
        refuse_faulty(extra)
    rng = Rng(seed)
    telling = tell(rng, extra)
    story = telling.story
    placer = StoryPlacer(telling, levels, party_level)
    builder = DungeonBuilder(
        DungeonResources(assets.things().plus(with_plurals(extra or Pack())), rng),
        placer,
        levels,
        party_level,
        tables().sizes[size],
    )
    built = [builder.level(depth) for depth in range(levels)]
    adventure = Adventure(
        title=telling.title,
        levels=built,
        summary=story.summary,
        intro=story.intro,
        rumours=rumours(story, builder.rumour_topics, rng),
        party_level=party_level,
        items=builder.keys,
    )
    adventure = placer.with_story(adventure)
    adventure = with_theme_content(with_pack(with_pack(adventure, builder.vault_content), extra))
    if extra and extra.vaults:
        respell_ids(adventure)
    adventure = replace(adventure, vaults={}, stories={})
    with_packs = extra not in (None, Pack())
    return replace(adventure, generated=Recipe(str(seed), size, fingerprint(adventure), with_packs))
