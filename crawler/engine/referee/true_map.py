"""The level as it truly is, laid over what the party knows of it."""

from functools import lru_cache

from crawler.content.adventure import text_now
from crawler.content.effects import Lot, lots, with_retinues
from crawler.core.geometry import Pos, neighbours
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine import scene
from crawler.engine.dungeon import secrets
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import routines
from crawler.engine.scene import Figure, Scene
from crawler.engine.wilderness import geography
from crawler.world import grid, terrain


@lru_cache(maxsize=2)
def _without_deep_rock(cells: tuple[str, ...]) -> list[str]:
    """The level with its secret doors shown, and blank wherever rock has only rock round it."""
    rows = grid.blank_like(cells)
    for at in grid.find(cells, "".join(glyph for glyph in terrain.NAMES if glyph != terrain.WALL)):
        for near in (at, *neighbours(at)):
            grid.put(rows, near, grid.cell(cells, near).replace(terrain.SECRET_DOOR, terrain.FOUND_DOOR))
    return rows


def _monsters_in_lair(ctx: Context, at: Pos) -> list[Lot]:
    """The monsters that are keyed to a cell and have not yet been put on the map."""
    if at not in ctx.site.lairs or ctx.was_done(at, "lair"):
        return []
    settlers = ctx.here.settlers.get(at)
    return with_retinues([settlers] if settlers else ctx.site.place(at).monsters)


def _items_at(ctx: Context, at: Pos) -> list[Lot]:
    """Every item at a cell, whether it lies there, is hidden or is shut in a chest."""
    place = ctx.site.place(at)
    is_taken_out = ctx.was_done(at, "opened" if place.chest else "stocked")
    waiting = [] if is_taken_out else place.items
    hidden = place.hidden.items if place.hidden and not ctx.was_done(at, "cache") else []
    return lots([*waiting, *hidden, *(Lot(item.kind, item.count) for item in ctx.here.piles.get(at, ()))])


def _figure(ctx: Context, at: Pos) -> Figure | None:
    place = ctx.site.place(at)
    if kinds := ctx.things.possible(_monsters_in_lair(ctx, at)):
        return Figure("foe_down", ctx.things.monsters[kinds[0].kind].glyph)
    if secrets.trap_at(ctx, at):
        return Figure("trap")
    if place.chest and not ctx.was_done(at, "opened"):
        return Figure("chest_shut")
    if items := ctx.things.possible(_items_at(ctx, at)):
        return Figure("treasure" if any(ctx.things.items[lot.kind].treasure for lot in items) else "items")
    return Figure(place.feature.look) if place.feature else None


def revealed(ctx: Context) -> Scene:
    """The party's scene, with the whole level and everything hidden drawn in."""
    known = scene.scene(ctx)
    if ctx.state.abroad:
        sites = dict.fromkeys(geography.land_of(ctx).sites, Figure("site"))
        truly = {geography.position(ctx): Figure("foe", "X"), known.focus: known.figures[known.focus]}
        return known._replace(figures=sites | known.figures | truly)
    if not ctx.on_a_map:
        return known
    hidden = {at: figure for at in (*ctx.site.places, *ctx.here.piles) if (figure := _figure(ctx, at))}
    hidden |= {who.at: Figure("stranger", ctx.species(who).glyph, is_unseen=True) for who in ctx.monsters}
    seen = {at: figure for at, figure in known.figures.items() if figure.mark or at not in hidden}
    return known._replace(rows=_without_deep_rock(tuple(ctx.here.cells)), figures=hidden | seen)


def _listed(ctx: Context, entries: list[Lot]) -> list[str | Phrase]:
    kinds = ctx.things.items | ctx.things.monsters
    return listed(f"{lot.count} {kinds[lot.kind].name if lot.kind in kinds else lot.kind}" for lot in entries)


def _stat_lines(ctx: Context, monster: Creature) -> list[Phrase]:
    kind = ctx.species(monster)
    return [
        say("insight.monster", name=monster.name, hp=monster.hp, max_hp=monster.max_hp, morale=kind.morale),
        say("insight.attacks", attacks=routines.in_words(kind, ctx.rules.attack_damage(ctx, monster))),
    ]


def insights(ctx: Context, at: Pos) -> list[Word]:
    """What the referee knows of a cell on the present level: its monsters, traps, locks and items."""
    place = ctx.site.place(at)
    lines: list[Word] = [line for who in ctx.monsters if who.at == at for line in _stat_lines(ctx, who)]
    if in_lair := _monsters_in_lair(ctx, at):
        lines.append(say("insight.lair", what=_listed(ctx, in_lair)))
    if trap := secrets.trap_at(ctx, at):
        lines.append(say("insight.trap", name=trap.name, how=trap.mechanism))
    if grid.cell(ctx.here.cells, at) == terrain.SECRET_DOOR:
        lines.append(say("insight.secret_door"))
    if place.door and place.door.one_way:
        lines.append(say("insight.one_way", way=place.door.one_way))
    if fastening := ctx.here.fastenings.get(at):
        states = [say(f"look.{name}") for name in fastening.__struct_fields__ if getattr(fastening, name)]
        if states:
            lines.append(say("look.ground", what=listed(states)))
    if items := _items_at(ctx, at):
        lines.append(say("insight.hidden" if place.hidden else "insight.goods", what=_listed(ctx, items)))
    return lines


def describe(ctx: Context, at: Pos) -> list[Word]:
    """What only the referee knows of a cell, and then what the party does."""
    known = scene.describe(ctx, at)
    if ctx.state.abroad and at == geography.position(ctx):
        return [say("forecast.here"), *known]
    if not ctx.on_a_map:
        return known
    keyed = [thing for thing in (ctx.site.place(at).feature, ctx.site.room(at)) if thing]
    if keyed and known == [say("look.unknown")]:
        known = [say("look.feature", name=each.name, text=text_now(each, ctx.state.flags)) for each in keyed]
    return [*insights(ctx, at), *known]
