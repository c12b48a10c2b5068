"""The level as the party knows it, cell by cell: what to draw, and what to say when asked."""

from fractions import Fraction
from typing import NamedTuple

from crawler.content.adventure import text_now
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, listed, say
from crawler.engine import view
from crawler.engine.dungeon.searching import times_searched
from crawler.engine.map import lighting, mapping
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.engine.town import facilities
from crawler.engine.wilderness import geography
from crawler.world import grid, sight
from crawler.world.grid import WATER
from crawler.world.land import COUNTRY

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
_OUTDOOR_TILES = grid.TERRAIN | {
    grid.FLOOR: "grass",
    grid.PILLAR: "tree",
    grid.WALL: "thicket",
    grid.RUBBLE: "scrub",
}
_SHADE = 1
"""How bright the ground behind a tree is drawn."""
_REGION_TILES = {**COUNTRY, WATER: "deep_water"}


class Figure(NamedTuple):
    """Something drawn over the terrain. `look` names its entry in a theme; `mark` is a creature's own."""

    look: str
    mark: str = ""


class Scene(NamedTuple):
    rows: list[str]
    """Terrain glyphs, blank where nothing is known."""
    lit: dict[Pos, int]
    remembered: dict[Pos, int]
    """The cells that are in nobody's map, and will be forgotten."""
    searched: list[str]
    figures: dict[Pos, Figure]
    reach: frozenset[Pos]
    focus: Pos
    tiles: dict[str, str] = grid.TERRAIN
    """The name of each glyph's look."""
    stone: str = ""
    """The level's tint."""


def noted_figure(ctx: Context, site: str, at: Pos, note: Note) -> Figure | None:
    """A known trap comes first, so that nothing lying on it can hide it."""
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
    if note.fastening and grid.cell(ctx.state.charts[site].seen, at) != grid.GATE:
        return Figure(f"door_{note.fastening}")
    return Figure("trap_safe") if note.trap else None


def _foe_look(ctx: Context, who: Creature) -> str:
    band = ctx.band(who.band)
    return "foe_down" if not ctx.is_able(who) else "foe" if band.attitude == "hostile" else "stranger"


def _creatures(ctx: Context) -> list[tuple[Creature, Figure]]:
    """Later ones are drawn over earlier ones."""
    actor = ctx.actor
    lying = [
        who
        for who in ctx.state.party
        if not ctx.is_able(who) and not who.carried_by and who.site == ctx.state.site
    ]
    return [
        *((who, Figure("dead" if who.death else "fallen", view.mark_of(ctx, who))) for who in lying),
        *((who, Figure(_foe_look(ctx, who), view.mark_of(ctx, who))) for who in monsters.perceived(ctx)),
        *(
            (who, Figure("hero", view.mark_of(ctx, who)))
            for who in reversed(ctx.state.party)
            if ctx.is_able(who)
        ),
        *([(actor, Figure("actor", view.mark_of(ctx, actor)))] if ctx.is_able(actor) else []),
    ]


def bodies(ctx: Context) -> list[Creature]:
    """The dead of earlier expeditions who still lie on this level."""
    return [
        who for who in ctx.state.fallen if who.death and not who.death.buried and who.site == ctx.state.site
    ]


def _region(ctx: Context) -> Scene:
    land, at = geography.land_of(ctx), geography.reckoning(ctx)
    figures = {
        land.town: Figure("town"),
        **dict.fromkeys(geography.known_sites(ctx), Figure("site")),
        at: Figure("actor", "@"),
    }
    rows = [grid.UNKNOWN * len(land.rows[0]), *(f" {row[1:-1]} " for row in land.rows[1:-1])]
    lit = dict.fromkeys(grid.find(rows, "".join(_REGION_TILES)), sight.BRIGHTEST)
    return Scene(rows, lit, {}, [], figures, frozenset(), at, _REGION_TILES)


def _describe_region(ctx: Context, at: Pos) -> list[Word]:
    land, site = geography.land_of(ctx), geography.known_sites(ctx).get(at)
    if not land.country(at):
        return [say("look.water")]
    ground = geography.terrain(ctx, at)
    lines: list[Word] = [say("look.country", name=ground.name, pace=str(Fraction(*ground.pace)))]
    text = site.text if site else facilities.town(ctx).text if at == land.town else None
    return (
        lines
        if text is None
        else [say("look.feature", name=geography.place_name(ctx, at), text=text), *lines]
    )


def scene(ctx: Context, site: str = "") -> Scene:
    """The present level, or another as it is charted."""
    if ctx.state.abroad and not site:
        return _region(ctx)
    site = site or ctx.state.site
    chart, rows = ctx.state.charts[site], mapping.known_rows(ctx, site)
    noted = ((at, noted_figure(ctx, site, at, note)) for at, note in chart.notes.items())
    figures = {at: figure for at, figure in noted if figure and grid.cell(rows, at) != grid.UNKNOWN}
    start, stone = ctx.sites[site].start, ctx.sites[site].level.tint
    if site != ctx.state.site:
        return Scene(rows, {}, chart.fading, chart.searched, figures, frozenset(), start, stone=stone)
    figures |= {
        at: Figure("fire")
        for at, _ in lighting.floor_lights(ctx)
        if at in figures and figures[at].look == "items"
    }
    in_line = lighting.field_of_view(ctx)
    for zone in ctx.here.zones:
        figures |= {at: Figure(zone.look) for at in zone.cells if in_line.covers(at) and at not in figures}
    figures |= {
        who.at: Figure("dead", " ")
        for who in bodies(ctx)
        if grid.cell(rows, who.at) != grid.UNKNOWN
        and (who.at not in figures or figures[who.at].look != "trap")
    }
    figures |= dict.fromkeys(ctx.here.snares, Figure("trap_safe"))
    figures |= {at: Figure("blaze") for at in ctx.here.fires if at in lighting.vision(ctx).lit}
    figures |= {who.at: figure for who, figure in _creatures(ctx)}
    acting = ctx.state.pending and ctx.state.pending.mode() == "turn"
    reach = frozenset(ctx.rules.reach(ctx, ctx.actor) if acting else ())
    lit, tiles = lighting.vision(ctx).lit, grid.TERRAIN
    if ctx.site.outdoors:
        lit, tiles = dict.fromkeys(grid.find(rows, "".join(grid.TERRAIN)), _SHADE) | lit, _OUTDOOR_TILES
    return Scene(rows, lit, chart.fading, chart.searched, figures, reach, ctx.actor.at, tiles, stone)


def picture(ctx: Context) -> tuple[Pos, list[str]]:
    """The charted part of the level as text, and the cell at its top left corner."""
    shown = scene(ctx)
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
    glyph, note, place = mapping.known(ctx, at), mapping.note(ctx, at), ctx.site.place(at)
    if glyph == grid.UNKNOWN:
        return [say("look.unknown")]
    lines: list[Word] = []
    for who in reversed(list({who.id: who for who, _ in _creatures(ctx) if who.at == at}.values())):
        if who.is_hero:
            lines.append(say("look.member", name=who.name, hp=who.hp, max_hp=who.max_hp))
        else:
            lines.append(
                say("look.foe", name=who.name, health=view.foe(ctx, who).health, text=ctx.species(who).text)
            )
    if at in ctx.here.snares or at in ctx.here.fires:
        lines.append(say("look.fire" if at in ctx.here.fires else "look.snare"))
    lines += [say("look.body", name=who.name) for who in bodies(ctx) if who.at == at]
    lines += [say("look.ground", what=zone.name) for zone in ctx.here.zones if at in zone.cells]
    if note.trap:
        lines.append(say(f"look.trap_{note.trap}", what=note.trap_text))
    elif note.clue:
        lines.append(say("look.clue_tested" if note.tested else "look.clue", text=note.clue))
    if note.guise:
        lines.append(say("look.feature", name=note.guise.name, text=note.guise.text))
    if note.pile:
        lines.append(say("look.pile", what=listed(note.pile)))
    if note.feature and place.feature:
        lines.append(
            say("look.feature", name=place.feature.name, text=text_now(place.feature, ctx.state.flags))
        )
    if note.chest or note.fastening:
        state = say(f"look.{note.fastening or note.chest}")
        lines.append(say("look.closure", what=mapping.closure_name(ctx, at), state=state))
    way_out = at in ctx.site.stairs and not ctx.site.stairs[at]
    ground = [
        say(
            "terrain.exit"
            if way_out
            else f"terrain.{(_OUTDOOR_TILES if ctx.site.outdoors else grid.TERRAIN)[glyph]}"
        )
    ]
    if times := times_searched(ctx, at):
        ground.append(say("look.searched", n=times))
    if at not in lighting.vision(ctx).lit:
        rough = mapping.is_rough(mapping.known_rows(ctx), at)
        ground.append(
            say("look.remembered" if at in ctx.chart.fading else "look.rough" if rough else "look.mapped")
        )
    room = (
        ctx.site.room(at) if at in ctx.site.rooms and ctx.was_done(ctx.site.rooms[at], "described") else None
    )
    lines.append(say("look.ground", what=listed(ground)))
    if room:
        lines.append(say("look.feature", name=room.name, text=text_now(room, ctx.state.flags)))
    return lines
