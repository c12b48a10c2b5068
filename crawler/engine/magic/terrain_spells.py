"""Spells that work on doors, stone, air and distance."""

from crawler.content import effects as fx
from crawler.core.clock import span
from crawler.core.dice import at_level
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance, neighbours, step
from crawler.core.phrase import say
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import damage
from crawler.engine.dungeon import doors, secrets, traps
from crawler.engine.items import inventory
from crawler.engine.magic import aiming, zones
from crawler.engine.magic.spell_context import Working
from crawler.engine.map import lighting, mapping
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.engine.model.level_state import Zone
from crawler.engine.party import expedition, formation, survival
from crawler.world import grid

RULE = "magic.spells"


def knock(ctx: Context, working: Working) -> None:
    """Undoes whatever holds a door or chest, from too far off for its trap to matter. Not a portcullis."""
    at, what = working.at, mapping.closure_name(ctx, working.at)
    if grid.cell(ctx.here.cells, at) == grid.GATE:
        ctx.emit("magic.too_heavy", RULE, what=what)
        return
    ctx.emit("magic.knock", RULE, tone="good", what=what)
    if mapping.within_reach(ctx, at):
        doors.throw_open(ctx, at, ctx.leader)
        return
    doors.swing_open(ctx, at)
    if (trap := secrets.trap_at(ctx, at)) and trap.trigger == "open" and traps.is_armed(ctx, at):
        traps.discharge(ctx, at)
        ctx.emit("magic.trap_wasted", RULE, tone="good", text=trap.text)


def shut(ctx: Context, working: Working) -> None:
    if grid.cell(ctx.here.cells, working.at) == grid.OPEN_DOOR:
        grid.put(ctx.here.cells, working.at, grid.DOOR)
        ctx.state.trail = [at for at in ctx.state.trail if at != working.at] or [ctx.leader.at]


def mend(ctx: Context, working: Working) -> None:
    """A broken door hangs again. A spent trap is made whole, and now waits for the party's foes."""
    if aiming.is_broken_door(ctx, working.at):
        grid.put(ctx.here.cells, working.at, grid.OPEN_DOOR)
        ctx.emit("magic.door_mended", RULE, tone="good", what=mapping.closure_name(ctx, working.at))
    else:
        ctx.here.snares.append(working.at)
        ctx.emit("magic.trap_mended", RULE, tone="good", what=mapping.note(ctx, working.at).trap_text)


def runes(ctx: Context, working: Working) -> None:
    if working.at not in ctx.here.snares:
        ctx.here.snares.append(working.at)
    ctx.here.runes[working.at] = at_level(working.effect.dice, working.source.level)
    ctx.emit("magic.runes", RULE, who=working.caster.name, where=mapping.whither(ctx, working.at))


def tunnel(ctx: Context, working: Working) -> None:
    """Bores straight on from the caster until it breaks through, or its strength is spent."""
    rows, at = ctx.here.cells, working.at
    way, bored = bearing(aiming.origin(ctx, working.caster), at), 0
    way = way if len(way) == 1 else "e" if "e" in way else "w"
    while bored < working.roll(ctx) and 0 < at[1] < len(rows) - 1 and 0 < at[0] < len(rows[0]) - 1:
        if grid.cell(rows, at) not in grid.WALL + grid.PILLAR + grid.CAVE_IN + grid.SLIT + grid.SECRET_DOOR:
            break
        grid.put(rows, at, grid.RUBBLE)
        at, bored = step(at, way), bored + CELL_FEET
    ctx.emit("magic.tunnel", RULE, tone="good", feet=bored)


def leap(ctx: Context, working: Working) -> None:
    """In a fight the caster goes alone; otherwise the party goes too."""
    ctx.emit("magic.leap", RULE, who=working.caster.name, where=mapping.whither(ctx, working.at))
    if ctx.state.fight:
        movement.place(ctx, working.caster, working.at)
        movement.make_room(ctx, working.caster)
    else:
        # Something unseen may be standing there.
        ctx.leader.at = working.at
        occupied = any(monster.at == working.at for monster in ctx.monsters)
        formation.gather(ctx, ctx.free_cell_for(ctx.leader) if occupied else working.at)
        traps.disturb(ctx, ctx.leader.at, "step", ctx.leader)


def recall(ctx: Context, working: Working) -> None:
    """Takes home everyone who is in the party's care, the fallen too."""
    ctx.emit("magic.recall", RULE, tone="good", who=working.caster.name)
    if ctx.state.fight:
        fights.end(ctx, fled=True)
    for who in ctx.state.party:
        who.waiting = False
        if not who.death and who not in ctx.company and who.site == ctx.state.site:
            who.carried_by = ctx.leader.id
    if ctx.walkers:
        expedition.come_home(ctx)


def gust(ctx: Context, working: Working) -> None:
    """Clears the air and snuffs open flames, all the way from the caster to the mark."""
    start, end = aiming.origin(ctx, working.caster), working.at

    def in_the_wind(at: Pos) -> bool:
        return at != start and distance(at, start) + distance(at, end) <= distance(start, end) + 1

    ctx.emit("magic.gust", RULE)
    zones.clear(
        ctx,
        lambda zone: bool({"fog", "fumes"}.intersection(zone.traits)) and any(map(in_the_wind, zone.cells)),
    )
    ctx.here.fires = {at: until for at, until in ctx.here.fires.items() if not in_the_wind(at)}
    for at, item in lighting.floor_lights(ctx):
        if in_the_wind(at):
            lighting.snuff(ctx, item)


def purify(ctx: Context, working: Working) -> None:
    """Fills empty skins from whatever seeps or stands nearby."""
    left = wanted = working.roll(ctx)
    for who, kind, count in survival.empty_skins(ctx):
        if count := min(count, left):
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))
            left -= count
    if left < wanted:
        ctx.emit("magic.purified", RULE, tone="good", n=wanted - left)


def weather(ctx: Context, working: Working) -> None:
    ctx.state.journey.fair_until = ctx.state.clock + working.seconds(ctx)
    ctx.state.journey.weather = ""
    ctx.emit("magic.weather", RULE, tone="good", time=span(ctx.state.journey.fair_until - ctx.state.clock))


def dispel(ctx: Context, effect: fx.Dispel, at: Pos, seconds: int) -> None:
    def yields(spell: str) -> bool:
        return bool(spell) and not (effect.spares and ctx.things.spells[spell].school == effect.spares)

    told, mapped, found = len(ctx.events), ctx.on_a_map, False
    cells = set(zones.spread(ctx, at, effect.feet)) if mapped else set()
    for who in (*ctx.state.party, *ctx.monsters) if mapped else ctx.state.party:
        if mapped and (who.at not in cells or who.site != ctx.state.site):
            continue
        if yields(who.chanting):
            who.spells.remove(who.chanting)
            damage.break_off(ctx, who)
        for condition in [condition for condition in who.conditions if yields(condition.spell)]:
            if "fleeting" in ctx.things.conditions[condition.kind].traits:
                condition.until = ctx.state.clock
            else:
                damage.cure(ctx, who, condition.kind)
        if who.service and yields(who.service.spell):
            who.service.until, found = ctx.state.clock, True
        for item in [item for item in who.items if item.lit_until and ctx.kind_of(item).fleeting]:
            who.items.remove(item)
            ctx.emit("magic.zone_ends", RULE, what=say("name.one", name=ctx.kind_of(item).name))
    damage.expire(ctx)
    for cell in sorted(cells.intersection(ctx.here.runes)):
        del ctx.here.runes[cell]
        ctx.here.snares.remove(cell)
        ctx.emit("magic.runes_fade", RULE)
    edges = cells.union(*map(neighbours, cells))
    zones.clear(ctx, lambda zone: yields(zone.spell) and not edges.isdisjoint(zone.cells))
    for cell in sorted(edges):
        if (trap := secrets.trap_at(ctx, cell)) and trap.magical:
            ctx.here.safe_until[cell] = ctx.state.clock + seconds if seconds else FOREVER
            ctx.emit("magic.trap_stilled", RULE, tone="good", what=trap.mechanism, time=span(seconds))
    if len(ctx.events) == told and not found:
        ctx.emit("magic.dispels", RULE)


def lay(ctx: Context, effect: fx.Zone, at: Pos, seconds: int, spell: str) -> None:
    until = ctx.state.clock + seconds if seconds else FOREVER
    cells = zones.spread(ctx, at, effect.feet)
    if "barrier" in effect.traits:
        # Nobody is walled in by it: whatever it does to those it falls on is the spell's other business.
        standing = {who.at for who in ctx.state.party if who.site == ctx.state.site}
        cells = [cell for cell in cells if cell not in standing]
    ctx.here.zones.append(Zone(effect.name, cells, effect.traits, effect.look, until, spell))
    ctx.emit("magic.zone", RULE, what=effect.name, where=mapping.whither(ctx, at))
