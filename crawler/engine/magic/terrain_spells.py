"""Spells that work on doors, stone, air and distance."""

from crawler.content import effects as fx
from crawler.core.clock import span
from crawler.core.dice import at_level
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance, step
from crawler.engine.combat import fights, movement
from crawler.engine.dungeon import doors, secrets, traps
from crawler.engine.items import inventory
from crawler.engine.magic import aiming, zones
from crawler.engine.magic.spell_context import SpellContext
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.engine.model.level_state import ActiveZone
from crawler.engine.party import expedition, formation, survival
from crawler.world import grid, terrain

RULE = "magic.spells"


def knock(ctx: Context, cast: SpellContext) -> None:
    """Undoes whatever holds a door or chest, from too far off for its trap to matter. Not a portcullis."""
    at = cast.at
    what = mapping.closure_name(ctx, at)
    if grid.cell(ctx.here.cells, at) in terrain.LIFTED_DOORS:
        ctx.emit("magic.too_heavy", rule=RULE, what=what)
        return
    ctx.emit("magic.knock", rule=RULE, tone="good", what=what)
    if mapping.within_reach(ctx, at):
        doors.throw_open(ctx, at, ctx.leader)
        return
    doors.swing_open(ctx, at)
    trap = secrets.trap_at(ctx, at)
    if trap and trap.trigger == "open" and traps.is_armed(ctx, at):
        traps.discharge(ctx, at)
        ctx.emit("magic.trap_wasted", rule=RULE, tone="good", text=trap.text)


def shut(ctx: Context, cast: SpellContext) -> None:
    if grid.cell(ctx.here.cells, cast.at) == terrain.OPEN_DOOR:
        glyph = ctx.site.shut_glyph(cast.at)
        grid.put(ctx.here.cells, cast.at, glyph if glyph in terrain.HINGED_DOORS else terrain.DOOR)
        ctx.state.trail = [at for at in ctx.state.trail if at != cast.at] or [ctx.leader.at]


def mend(ctx: Context, cast: SpellContext) -> None:
    """A broken door hangs again. A spent trap is made whole, and now waits for the party's foes."""
    if aiming.is_broken_door(ctx, cast.at):
        grid.put(ctx.here.cells, cast.at, terrain.OPEN_DOOR)
        ctx.emit("magic.door_mended", rule=RULE, tone="good", what=mapping.closure_name(ctx, cast.at))
    else:
        ctx.here.snares.append(cast.at)
        ctx.emit("magic.trap_mended", rule=RULE, tone="good", what=mapping.note(ctx, cast.at).trap_text)


def runes(ctx: Context, cast: SpellContext) -> None:
    """Lays a snare that hurts the first monster to step on it."""
    if cast.at not in ctx.here.snares:
        ctx.here.snares.append(cast.at)
    ctx.here.runes[cast.at] = at_level(cast.effect.dice, cast.source.level)
    ctx.emit("magic.runes", rule=RULE, who=cast.caster.name, where=mapping.whither(ctx, cast.at))


def tunnel(ctx: Context, cast: SpellContext) -> None:
    """Bores straight on from the caster until it breaks through, or its strength is spent."""
    rows = ctx.here.cells
    at = cast.at
    way = bearing(aiming.origin(ctx, cast.caster), at)
    if way not in ("n", "s"):
        # A diagonal tunnel could not be walked, so it runs east or west.
        way = "e" if "e" in way else "w"
    bored = 0
    while bored < cast.roll(ctx) and 0 < at[1] < len(rows) - 1 and 0 < at[0] < len(rows[0]) - 1:
        if grid.cell(rows, at) not in terrain.ROCK + terrain.SECRET_DOOR:
            break
        grid.put(rows, at, terrain.RUBBLE)
        at = step(at, way)
        bored += CELL_FEET
    ctx.emit("magic.tunnel", rule=RULE, tone="good", feet=bored)


def leap(ctx: Context, cast: SpellContext) -> None:
    """Teleports the caster to a cell. Outside a fight the party goes too."""
    ctx.emit("magic.leap", rule=RULE, who=cast.caster.name, where=mapping.whither(ctx, cast.at))
    if ctx.state.fight:
        movement.place(ctx, cast.caster, cast.at)
        movement.make_room(ctx, cast.caster)
    else:
        # Something unseen may be standing there.
        ctx.leader.at = cast.at
        occupied = any(monster.at == cast.at for monster in ctx.monsters)
        formation.gather(ctx, ctx.free_cell_for(ctx.leader) if occupied else cast.at)
        traps.disturb(ctx, ctx.leader.at, "step", ctx.leader)


def recall(ctx: Context, cast: SpellContext) -> None:
    """Takes home everyone who is in the party's care, the fallen too."""
    ctx.emit("magic.recall", rule=RULE, tone="good", who=cast.caster.name)
    if ctx.state.fight:
        fights.end(ctx, fled=True)
    for who in ctx.state.party:
        who.waiting = False
        if not who.death and who not in ctx.company and who.site == ctx.state.site:
            who.carried_by = ctx.leader.id
    if ctx.walkers:
        expedition.come_home(ctx)


def gust(ctx: Context, cast: SpellContext) -> None:
    """Clears the air and snuffs open flames, all the way from the caster to the mark."""
    start = aiming.origin(ctx, cast.caster)
    end = cast.at

    def in_the_wind(at: Pos) -> bool:
        return at != start and distance(at, start) + distance(at, end) <= distance(start, end) + 1

    def blows_away(zone: ActiveZone) -> bool:
        return ("fog" in zone.traits or "fumes" in zone.traits) and any(map(in_the_wind, zone.cells))

    ctx.emit("magic.gust", rule=RULE)
    zones.clear(ctx, blows_away)
    ctx.here.fires = {at: until for at, until in ctx.here.fires.items() if not in_the_wind(at)}
    for at, item in lighting.floor_lights(ctx):
        if in_the_wind(at):
            torches.snuff(ctx, item)


def purify(ctx: Context, cast: SpellContext) -> None:
    """Fills empty skins from whatever seeps or stands nearby."""
    left = wanted = cast.roll(ctx)
    for who, kind, empty in survival.empty_skins(ctx):
        if count := min(empty, left):
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))
            left -= count
    if left < wanted:
        ctx.emit("magic.purified", rule=RULE, tone="good", n=wanted - left)


def weather(ctx: Context, cast: SpellContext) -> None:
    """Makes the weather fair for a time."""
    ctx.state.journey.fair_until = ctx.state.clock + cast.seconds(ctx)
    ctx.state.journey.weather = ""
    ctx.emit(
        "magic.weather", rule=RULE, tone="good", time=span(ctx.state.journey.fair_until - ctx.state.clock)
    )


def lay_zone(ctx: Context, effect: fx.Zone, at: Pos, seconds: int, spell: str) -> None:
    """Cover an area with a zone, such as a web or a fog."""
    until = ctx.state.clock + seconds if seconds else FOREVER
    cells = zones.spread(ctx, at, effect.feet)
    if "barrier" in effect.traits:
        # Nobody is walled in by it: whatever it does to those it falls on is the spell's other business.
        standing = {who.at for who in ctx.state.party if who.site == ctx.state.site}
        cells = [cell for cell in cells if cell not in standing]
    ctx.here.zones.append(ActiveZone(effect.name, cells, effect.traits, effect.look, until, spell))
    ctx.emit("magic.zone", rule=RULE, what=effect.name, where=mapping.whither(ctx, at))
