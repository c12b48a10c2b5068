"""The map to draw, and what to say of a cell. With `secrets` it is the referee's true map."""

from msgspec import Struct

from crawler.core.geometry import CELL_FEET, Pos, neighbours, within
from crawler.core.phrase import Phrase
from crawler.engine import scene
from crawler.engine.dungeon import searching
from crawler.engine.items import loot_commands
from crawler.engine.map import lighting, mapping
from crawler.engine.referee import true_map
from crawler.engine.scene import Scene
from crawler.session.session import Session
from crawler.text.catalogue import capital, clean, sentence, t, templates
from crawler.world import grid, terrain


class TextMap(Struct, frozen=True):
    corner: Pos
    """The cell at its top left."""
    rows: list[str]


class VisitedLevel(Struct, frozen=True):
    id: str
    name: str


def current_scene(session: Session, *, secrets: bool = False) -> Scene:
    return true_map.revealed(session.ctx) if secrets else scene.scene(session.ctx)


def visited_levels(session: Session) -> list[VisitedLevel]:
    """From the top down."""
    ctx = session.ctx
    return [
        VisitedLevel(site.id, clean(site.level.name) or capital(t("name.level", id=site.id)))
        for site in ctx.sites.values()
        if site.id in ctx.state.charts
    ]


def scene_of(session: Session, level: VisitedLevel) -> Scene:
    return scene.scene(session.ctx, level.id)


def text_map(session: Session, level_id: str = "") -> TextMap:
    return TextMap(*scene.picture(session.ctx, level_id))


def text_legend(session: Session, level_id: str = "") -> list[str]:
    """What each character of `text_map` means, such as "+ door"."""
    signs: dict[str, list[str]] = {}
    for glyph, look in scene.signs_in_picture(session.ctx, level_id):
        keys = (f"{table}.{look}" for table in ("notebook.signs", "legend", "drawing.symbol", "terrain"))
        if key := next((key for key in keys if key in templates()), ""):
            signs.setdefault(t(key), []).append(glyph)
    return [t("notebook.sign", sign=" ".join(sorted({*glyphs})), name=name) for name, glyphs in signs.items()]


def describe_cell(session: Session, at: Pos, *, secrets: bool = False) -> list[str]:
    """Sentences about a cell, most pressing first."""
    describe = true_map.describe if secrets else scene.describe
    return [sentence(line) for line in describe(session.ctx, at)]


def direction_to(session: Session, at: Pos) -> Phrase:
    """From the actor, such as "30 ft north"."""
    return mapping.whither(session.ctx, at)


def can_see(session: Session) -> bool:
    """Whether the party has light to see by, its own or the place's."""
    return lighting.can_see(session.ctx)


def is_actor_in_the_dark(session: Session) -> bool:
    return session.ctx.actor.at not in lighting.vision(session.ctx).lit


def is_leader_beside_something(session: Session) -> bool:
    """Whether a shut door, an obstacle or a noted cell is one step from the leader."""
    ctx = session.ctx
    leader = ctx.leader.at
    if any(at in ctx.chart.notes for at in neighbours(leader)):
        return True
    return bool(grid.find_near(ctx.chart.seen, terrain.SHUT_DOORS + terrain.OBSTACLES, leader, 1))


def clue_wants_searching(session: Session, at: Pos) -> bool:
    """Whether there is a clue here that has not been searched, or that a pole has failed to explain."""
    known = mapping.note(session.ctx, at)
    return mapping.is_suspect(known) and (known.prodded or not searching.times_searched(session.ctx, at))


def found_doors_close_by(session: Session) -> list[Pos]:
    """The secret doors, found but not opened, that are as near as a clue is noticed from."""
    ctx = session.ctx
    near = within(ctx.leader.at, ctx.tuning.clue_feet // CELL_FEET)
    return [at for at in near if grid.cell(ctx.chart.seen, at) == terrain.FOUND_DOOR]


def known_piles(session: Session) -> list[Pos]:
    """Where the party has seen things lying on this level, but for places that look trapped."""
    notes = session.ctx.chart.notes
    return [at for at, note in notes.items() if note.pile and not mapping.is_suspect(note)]


def has_treasure(session: Session, at: Pos) -> bool:
    return mapping.note(session.ctx, at).treasure


def has_treasure_in_reach(session: Session) -> bool:
    return any(has_treasure(session, at) for at in loot_commands.piles_in_reach(session.ctx))
