"""The level as the party knows it, cell by cell: what to draw, and what to say when asked."""

from fractions import Fraction
from typing import NamedTuple

from crawler.content.adventure import text_now
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, listed, say
from crawler.engine import view
from crawler.engine.dungeon.searching import times_searched
from crawler.engine.effects import requirements
from crawler.engine.map import light_hazards, lighting, mapping
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import bestiary, lore, monsters, routines
from crawler.engine.town import facilities
from crawler.engine.wilderness import geography
from crawler.world import grid, sight, terrain
from crawler.world.region import COUNTRY, WATER

_PLAIN_GLYPHS = {
    "trap": "^",
    "clue": "?",
    "treasure": "!",
    "items": "!",
    "chest_shut": "&",
    "town": "T",
    "site": ">",
    "dead": "%",
}
"""What `picture` draws for each look of figure."""
_OUTDOOR_TILES = terrain.NAMES | {
    terrain.FLOOR: "grass",
    terrain.PILLAR: "tree",
    terrain.WALL: "thicket",
    terrain.RUBBLE: "scrub",
}
_SHADE = 1
"""How bright the ground behind a tree is drawn."""
_REGION_TILES = {**COUNTRY, WATER: "deep_water"}


class Figure(NamedTuple):
    """Something drawn over the terrain. `look` names its entry in a theme; `mark` is a creature's own."""

    look: str
    mark: str = ""
    letter: str = ""
    """Tells a foe apart from others with the same mark."""
    is_unseen: bool = False
    """Only the referee knows that this creature is there."""


class Scene(NamedTuple):
    """Everything that is needed to draw a level or the region."""

    rows: list[str]
    """Terrain glyphs, blank where nothing is known."""
    lit: dict[Pos, int]
    remembered: dict[Pos, int]
    """The cells that are in nobody's map, and will be forgotten."""
    searched: list[str]
    figures: dict[Pos, Figure]
    reach: frozenset[Pos]
    focus: Pos
    tiles: dict[str, str] = terrain.NAMES
    """The name of each glyph's look."""
    stone: str = ""
    """The level's tint."""


def noted_figure(ctx: Context, site: str, at: Pos, note: Note) -> Figure | None:
    """What to draw for a note on the chart. A known trap comes first, so that nothing can hide it."""
    if note.trap == "armed":
        return Figure("trap")
    if mapping.is_suspect(note):
        return Figure("clue")
    if note.guise:
        return Figure(note.guise.look)
    if note.pile:
        return Figure("treasure" if note.treasure else "items")
    if note.chest:
        return Figure(f"chest_{note.chest}")
    if note.feature and (feature := ctx.sites[site].place(at).feature):
        return Figure(feature.look)
    if note.fastening and grid.cell(ctx.state.charts[site].seen, at) not in terrain.LIFTED_DOORS:
        return Figure(f"door_{note.fastening}")
    if note.trap:
        return Figure("trap_safe")
    return Figure("douses") if note.douses and _still_douses(ctx, site, at) else None


def _still_douses(ctx: Context, site: str, at: Pos) -> bool:
    _, dousing = ctx.sites[site].dousings[at]
    return requirements.holds(ctx, dousing)


def _foe_look(ctx: Context, who: Creature) -> str:
    if not ctx.is_able(who):
        return "foe_down"
    return "foe" if ctx.band(who.band).attitude == "hostile" else "stranger"


def _creatures(ctx: Context) -> list[tuple[Creature, Figure]]:
    """Everyone to be drawn. Later ones are drawn over earlier ones."""
    party = ctx.state.party
    looks = []
    for who in party:
        if not ctx.is_able(who) and not who.carried_by and who.site == ctx.state.site:
            looks.append((who, "dead" if who.death else "fallen"))
    looks += [(who, _foe_look(ctx, who)) for who in monsters.perceived(ctx)]
    looks += [(who, "hero") for who in reversed(party) if ctx.is_able(who)]
    actor = ctx.actor
    if ctx.is_able(actor):
        looks.append((actor, "actor"))
    return [(who, Figure(look, view.mark_of(ctx, who), ctx.letter_of(who))) for who, look in looks]


def bodies(ctx: Context) -> list[Creature]:
    """The dead of earlier expeditions who still lie on this level."""
    return [
        who for who in ctx.state.fallen if who.death and not who.death.buried and who.site == ctx.state.site
    ]


def _region_scene(ctx: Context) -> Scene:
    land = geography.land_of(ctx)
    at = geography.believed_position(ctx)
    figures = {
        land.town: Figure("town"),
        **dict.fromkeys(geography.known_sites(ctx), Figure("site")),
        at: Figure("actor", "@"),
    }
    rows = [terrain.UNKNOWN * len(land.rows[0]), *(f" {row[1:-1]} " for row in land.rows[1:-1])]
    lit = dict.fromkeys(grid.find(rows, "".join(_REGION_TILES)), sight.BRIGHTEST)
    return Scene(rows, lit, {}, [], figures, frozenset(), at, _REGION_TILES)


def _describe_region(ctx: Context, at: Pos) -> list[Word]:
    land = geography.land_of(ctx)
    site = geography.known_sites(ctx).get(at)
    if not land.country(at):
        return [say("look.water")]
    ground = geography.terrain(ctx, at)
    lines: list[Word] = [say("look.country", name=ground.name, pace=str(Fraction(*ground.pace)))]
    if site or at == land.town:
        text = site.text if site else facilities.town(ctx).text
        lines.insert(0, say("look.feature", name=geography.place_name(ctx, at), text=text))
    return lines


def _tiles(ctx: Context) -> dict[str, str]:
    return _OUTDOOR_TILES if ctx.site.outdoors else terrain.NAMES


def scene(ctx: Context, site: str = "") -> Scene:
    """The present level, or another as it is charted."""
    if ctx.state.abroad and not site:
        return _region_scene(ctx)
    is_only_charted = bool(site) and (site != ctx.state.site or not ctx.on_a_map)
    site = site or ctx.state.site
    chart = ctx.state.charts[site]
    rows = mapping.known_rows(ctx, site)
    stone = ctx.sites[site].level.tint
    figures = {}
    for at, note in chart.notes.items():
        figure = noted_figure(ctx, site, at, note)
        if figure and grid.cell(rows, at) != terrain.UNKNOWN:
            figures[at] = figure
    if is_only_charted:
        start = ctx.sites[site].start
        return Scene(rows, {}, chart.fading, chart.searched, figures, frozenset(), start, stone=stone)
    lit = lighting.vision(ctx).lit
    _add_present_figures(ctx, figures, rows, lit)
    is_a_turn = ctx.state.pending and ctx.state.pending.mode() == "turn"
    reach = frozenset(ctx.rules.reach(ctx, ctx.actor) if is_a_turn else ())
    if ctx.site.outdoors:
        lit = dict.fromkeys(grid.find(rows, terrain.ALL), _SHADE) | lit
    return Scene(rows, lit, chart.fading, chart.searched, figures, reach, ctx.actor.at, _tiles(ctx), stone)


def _add_present_figures(
    ctx: Context, figures: dict[Pos, Figure], rows: list[str], lit: dict[Pos, int]
) -> None:
    """Add what no chart records: flames, lingering spells, bodies, snares and creatures."""
    for at, _ in lighting.floor_lights(ctx):
        if at in figures and figures[at].look == "items":
            figures[at] = Figure("fire")
    for zone in ctx.here.zones:
        in_line = lighting.field_of_view(ctx)
        for at in zone.cells:
            if in_line.covers(at):
                figures.setdefault(at, Figure(zone.look))
    for who in bodies(ctx):
        is_on_a_trap = who.at in figures and figures[who.at].look == "trap"
        if grid.cell(rows, who.at) != terrain.UNKNOWN and not is_on_a_trap:
            figures[who.at] = Figure("dead", " ")
    for at in ctx.here.snares:
        figures[at] = Figure("trap_safe")
    for at in ctx.here.fires:
        if at in lit:
            figures[at] = Figure("blaze")
    for who, figure in _creatures(ctx):
        figures[who.at] = figure


def signs_in_picture(ctx: Context, site: str = "") -> list[tuple[str, str]]:
    """Each character that `picture` draws, with the look of the figure or terrain that it stands for."""
    shown = scene(ctx, site)
    rows = list(shown.rows)
    signs = []
    for at, figure in shown.figures.items():
        if glyph := figure.mark.strip() or _PLAIN_GLYPHS.get(figure.look):
            signs.append((glyph, figure.look))
            grid.put(rows, at, terrain.UNKNOWN)
    signs += [(glyph, shown.tiles[glyph]) for glyph in sorted({*"".join(rows)} - {terrain.UNKNOWN})]
    return list(dict.fromkeys(signs))


def picture(ctx: Context, site: str = "") -> tuple[Pos, list[str]]:
    """The charted part of the level as text, and the cell at its top left corner."""
    shown = scene(ctx, site)
    rows = list(shown.rows)
    for at, figure in shown.figures.items():
        if glyph := figure.mark.strip() or _PLAIN_GLYPHS.get(figure.look):
            grid.put(rows, at, glyph)
    drawn = [y for y, row in enumerate(rows) if row.strip()]
    if not drawn:
        return shown.focus, []
    left = min(len(rows[y]) - len(rows[y].lstrip()) for y in drawn)
    return (left, drawn[0]), [row[left:].rstrip() for row in rows[drawn[0] : drawn[-1] + 1]]


def describe(ctx: Context, at: Pos) -> list[Word]:
    """Everything known to be at a cell, most pressing first."""
    if ctx.state.abroad:
        return _describe_region(ctx, at)
    if mapping.known(ctx, at) == terrain.UNKNOWN:
        return [say("look.unknown")]
    lines = _describe_creatures(ctx, at)
    if at in ctx.here.snares or at in ctx.here.fires:
        lines.append(say("look.fire" if at in ctx.here.fires else "look.snare"))
    lines += [say("look.body", name=who.name) for who in bodies(ctx) if who.at == at]
    lines += [say("look.ground", what=zone.name) for zone in ctx.here.zones if at in zone.cells]
    if hazard := light_hazards.known_at(ctx, at):
        lines.append(say(f"hazard.look.{hazard.sort}"))
    lines += _describe_note(ctx, at)
    lines.append(_describe_ground(ctx, at))
    room = ctx.site.room(at)
    if room and ctx.was_done(ctx.site.rooms[at], "described"):
        lines.append(say("look.feature", name=room.name, text=text_now(room, ctx.state.flags)))
    return lines


def _describe_creatures(ctx: Context, at: Pos) -> list[Word]:
    # Whoever is acting is drawn twice, but must be described once.
    present = {who.id: who for who, _ in _creatures(ctx) if who.at == at}
    lines: list[Word] = []
    for who in reversed(present.values()):
        if who.is_hero:
            lines.append(say("look.member", name=who.name, hp=who.hp, max_hp=who.max_hp))
        else:
            health = view.foe(ctx, who).health
            name = ctx.name(who) if ctx.letter_of(who) else who.name
            lines.append(say("look.foe", name=name, health=health, text=ctx.species(who).text))
            if ctx.band(who.band).leader == who.id:
                lines.append(say("look.leader"))
            if ctx.species(who).most_attacks > 1:
                lines.append(say("look.routine", attacks=routines.in_words(ctx.species(who))))
            if learnt := bestiary.paragraph(lore.of(ctx, who.kind)):
                lines.append(learnt)
    return lines


def _describe_note(ctx: Context, at: Pos) -> list[Word]:
    note = mapping.note(ctx, at)
    feature = ctx.site.place(at).feature
    lines: list[Word] = []
    if note.trap:
        lines.append(say(f"look.trap_{note.trap}", what=note.trap_text))
    elif note.clue:
        lines.append(say("look.clue_tested" if note.tested else "look.clue", text=note.clue))
    if note.guise:
        lines.append(say("look.feature", name=note.guise.name, text=note.guise.text))
    if note.pile:
        lines.append(say("look.pile", what=listed(note.pile)))
    if note.feature and feature:
        lines.append(say("look.feature", name=feature.name, text=text_now(feature, ctx.state.flags)))
    if note.one_way and mapping.known(ctx, at) in terrain.DOORS:
        lines.append(say("look.one_way"))
    if note.chest or note.fastening:
        state = say(f"look.{note.fastening or note.chest}")
        lines.append(say("look.closure", what=mapping.closure_name(ctx, at), state=state))
    return lines


def _describe_ground(ctx: Context, at: Pos) -> Word:
    is_way_out = at in ctx.site.stairs and not ctx.site.stairs[at]
    name = "exit" if is_way_out else _tiles(ctx)[mapping.known(ctx, at)]
    parts = [say(f"terrain.{name}")]
    if times := times_searched(ctx, at):
        parts.append(say("look.searched", n=times))
    if at not in lighting.vision(ctx).lit:
        if at in ctx.chart.fading:
            parts.append(say("look.remembered"))
        elif grid.is_rough(mapping.known_rows(ctx), at):
            parts.append(say("look.rough"))
        else:
            parts.append(say("look.mapped"))
    return say("look.ground", what=listed(parts))
