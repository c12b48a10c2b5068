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
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.level_state import Zone
from crawler.engine.party import expedition, formation, survival
from crawler.world import grid

RULE = "magic.spells"


def knock(ctx: Context, working: Working) -> None:
    """Undoes whatever holds a door or chest, from too far off for its trap to matter. Not a portcullis."""
    at = working.at
    what = mapping.closure_name(ctx, at)
    if grid.cell(ctx.here.cells, at) == grid.GATE:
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


def shut(ctx: Context, working: Working) -> None:
    if grid.cell(ctx.here.cells, working.at) == grid.OPEN_DOOR:
        grid.put(ctx.here.cells, working.at, grid.DOOR)
        ctx.state.trail = [at for at in ctx.state.trail if at != working.at] or [ctx.leader.at]


def mend(ctx: Context, working: Working) -> None:
    """A broken door hangs again. A spent trap is made whole, and now waits for the party's foes."""
    if aiming.is_broken_door(ctx, working.at):
        grid.put(ctx.here.cells, working.at, grid.OPEN_DOOR)
        ctx.emit("magic.door_mended", rule=RULE, tone="good", what=mapping.closure_name(ctx, working.at))
    else:
        ctx.here.snares.append(working.at)
        ctx.emit("magic.trap_mended", rule=RULE, tone="good", what=mapping.note(ctx, working.at).trap_text)


def runes(ctx: Context, working: Working) -> None:
    """Lays a snare that hurts the first monster to step on it."""
    if working.at not in ctx.here.snares:
        ctx.here.snares.append(working.at)
    ctx.here.runes[working.at] = at_level(working.effect.dice, working.source.level)
    ctx.emit("magic.runes", rule=RULE, who=working.caster.name, where=mapping.whither(ctx, working.at))


def tunnel(ctx: Context, working: Working) -> None:
    """Bores straight on from the caster until it breaks through, or its strength is spent."""
    rows = ctx.here.cells
    at = working.at
    way = bearing(aiming.origin(ctx, working.caster), at)
    if way not in ("n", "s"):
        # A diagonal tunnel could not be walked, so it runs east or west.
        way = "e" if "e" in way else "w"
    bored = 0
    while bored < working.roll(ctx) and 0 < at[1] < len(rows) - 1 and 0 < at[0] < len(rows[0]) - 1:
        if grid.cell(rows, at) not in grid.WALL + grid.PILLAR + grid.CAVE_IN + grid.SLIT + grid.SECRET_DOOR:
            break
        grid.put(rows, at, grid.RUBBLE)
        at = step(at, way)
        bored += CELL_FEET
    ctx.emit("magic.tunnel", rule=RULE, tone="good", feet=bored)


def leap(ctx: Context, working: Working) -> None:
    """Teleports the caster to a cell. Outside a fight the party goes too."""
    ctx.emit("magic.leap", rule=RULE, who=working.caster.name, where=mapping.whither(ctx, working.at))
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
    ctx.emit("magic.recall", rule=RULE, tone="good", who=working.caster.name)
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
    start = aiming.origin(ctx, working.caster)
    end = working.at

    def in_the_wind(at: Pos) -> bool:
        return at != start and distance(at, start) + distance(at, end) <= distance(start, end) + 1

    def blows_away(zone: Zone) -> bool:
        return ("fog" in zone.traits or "fumes" in zone.traits) and any(map(in_the_wind, zone.cells))

    ctx.emit("magic.gust", rule=RULE)
    zones.clear(ctx, blows_away)
    ctx.here.fires = {at: until for at, until in ctx.here.fires.items() if not in_the_wind(at)}
    for at, item in lighting.floor_lights(ctx):
        if in_the_wind(at):
            lighting.snuff(ctx, item)


def purify(ctx: Context, working: Working) -> None:
    """Fills empty skins from whatever seeps or stands nearby."""
    left = wanted = working.roll(ctx)
    for who, kind, empty in survival.empty_skins(ctx):
        if count := min(empty, left):
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))
            left -= count
    if left < wanted:
        ctx.emit("magic.purified", rule=RULE, tone="good", n=wanted - left)


def weather(ctx: Context, working: Working) -> None:
    """Makes the weather fair for a time."""
    ctx.state.journey.fair_until = ctx.state.clock + working.seconds(ctx)
    ctx.state.journey.weather = ""
    ctx.emit(
        "magic.weather", rule=RULE, tone="good", time=span(ctx.state.journey.fair_until - ctx.state.clock)
    )


def dispel(ctx: Context, effect: fx.Dispel, at: Pos, seconds: int) -> None:
    """End the spells in an area, and still its magical traps. Off the map it covers just the party."""
    events_before = len(ctx.events)
    cells: set[Pos] = set()
    caught = ctx.state.party
    if ctx.on_a_map:
        cells = set(zones.spread(ctx, at, effect.feet))
        everyone = (*ctx.state.party, *ctx.monsters)
        caught = [who for who in everyone if who.at in cells and who.site == ctx.state.site]
    freed_a_follower = False
    for who in caught:
        _dispel_creature(ctx, effect, who)
        if who.service and _can_dispel(ctx, effect, who.service.spell):
            who.service.until = ctx.state.clock
            freed_a_follower = True
    damage.expire(ctx)
    _dispel_ground(ctx, effect, cells, seconds)
    if len(ctx.events) == events_before and not freed_a_follower:
        ctx.emit("magic.dispels", rule=RULE)


def _can_dispel(ctx: Context, effect: fx.Dispel, spell: str) -> bool:
    return bool(spell) and not (effect.spares and ctx.things.spells[spell].school == effect.spares)


def _dispel_creature(ctx: Context, effect: fx.Dispel, who: Creature) -> None:
    """End the spell that they are casting, those that are on them, and any magical light that they hold."""
    if _can_dispel(ctx, effect, who.chanting):
        who.spells.remove(who.chanting)
        damage.break_off(ctx, who)
    for condition in [each for each in who.conditions if _can_dispel(ctx, effect, each.spell)]:
        if "fleeting" in ctx.things.conditions[condition.kind].traits:
            condition.until = ctx.state.clock
        else:
            damage.cure(ctx, who, condition.kind)
    for item in [item for item in who.items if item.lit_until and ctx.kind_of(item).fleeting]:
        who.items.remove(item)
        ctx.emit("magic.zone_ends", rule=RULE, what=say("name.one", name=ctx.kind_of(item).name))


def _dispel_ground(ctx: Context, effect: fx.Dispel, cells: set[Pos], seconds: int) -> None:
    for cell in sorted(cells.intersection(ctx.here.runes)):
        del ctx.here.runes[cell]
        ctx.here.snares.remove(cell)
        ctx.emit("magic.runes_fade", rule=RULE)
    # The cells next to the area count too, since a burst does not fill a door or a wall.
    touched = cells.union(*map(neighbours, cells))
    zones.clear(ctx, lambda zone: _can_dispel(ctx, effect, zone.spell) and not touched.isdisjoint(zone.cells))
    for cell in sorted(touched):
        trap = secrets.trap_at(ctx, cell)
        if trap and trap.magical:
            ctx.here.safe_until[cell] = ctx.state.clock + seconds if seconds else FOREVER
            ctx.emit("magic.trap_stilled", rule=RULE, tone="good", what=trap.mechanism, time=span(seconds))


def lay(ctx: Context, effect: fx.Zone, at: Pos, seconds: int, spell: str) -> None:
    """Cover an area with a zone, such as a web or a fog."""
    until = ctx.state.clock + seconds if seconds else FOREVER
    cells = zones.spread(ctx, at, effect.feet)
    if "barrier" in effect.traits:
        # Nobody is walled in by it: whatever it does to those it falls on is the spell's other business.
        standing = {who.at for who in ctx.state.party if who.site == ctx.state.site}
        cells = [cell for cell in cells if cell not in standing]
    ctx.here.zones.append(Zone(effect.name, cells, effect.traits, effect.look, until, spell))
    ctx.emit("magic.zone", rule=RULE, what=effect.name, where=mapping.whither(ctx, at))
