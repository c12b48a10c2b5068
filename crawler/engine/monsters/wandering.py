"""Monsters on the move outside a fight: wanderers, and those drawn by noise or light."""

from bisect import bisect_left
from itertools import accumulate

from crawler.content.adventure import Wandering, WanderingLine
from crawler.content.effects import Lot
from crawler.core.clock import MINUTE, TICKS_A_SECOND, TURN
from crawler.core.geometry import CELL_FEET, Pos, bearing
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.creatures import traits
from crawler.engine.creatures.departures import Leaving
from crawler.engine.dungeon import unrest
from crawler.engine.effects.applying import Apply
from crawler.engine.items import encumbrance
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import grid, paths, terrain


def shake_off(ctx: Context, band: Band) -> None:
    """The band gives up the chase. Its stride goes negative, and it stays put until that is made up."""
    band.met = True
    band.heading = None
    band.stride = -ctx.tuning.meetings.respite_turns * TURN * ctx.tuning.prowl_feet_a_minute


def is_shaken_off(band: Band) -> bool:
    return band.stride < 0


def _keeps_its_place(ctx: Context, band: Band) -> bool:
    """Whether it ignores noise and light: it is at peace with the party, or it guards or lies in wait."""
    if band.met or is_shaken_off(band) or band.attitude not in ("", "hostile"):
        return True
    roused = band.leaves_at or band.remembers(BandMemory.FETCHED_BY_COWARD)
    return not roused and monsters.behaves(ctx, band, "guard", "ambusher")


def _carries_to(ctx: Context, source: Pos, through: str, feet: int = 0) -> set[Pos]:
    """The cells that noise or a glow reaches, through the given terrain."""
    reach = (feet or ctx.tuning.noise_feet) // CELL_FEET
    return set(paths.routes(ctx.here.cells, {source: 0}, {through: 1}, {}, reach).reached(reach))


def make_noise(ctx: Context, source: Pos, feet: int = 0) -> None:
    """Make a noise. It carries along passages and through ordinary doors, and those who hear it come."""
    earshot = _carries_to(ctx, source, terrain.TRANSPARENT + terrain.HINGED_DOORS, feet)
    for lair in monsters.sleeping_lairs(ctx, source, (feet or ctx.tuning.noise_feet) // CELL_FEET):
        if lair in earshot:
            monsters.wake_lair(ctx, lair)
    for band in monsters.bands_here(ctx):
        if any(monster.at in earshot for monster in ctx.members(band)):
            if band.unaware:
                band.unaware = band.met = False
            if not _keeps_its_place(ctx, band):
                band.heading = source


def _sees_the_light(ctx: Context, band: Band, members: list[Creature]) -> bool:
    """Whether the party's light draws them. Those who hunt light catch its glow round corners too."""
    if not lighting.shows_a_light(ctx) or monsters.behaves(ctx, band, "shuns_light"):
        return False
    if all("blind" in ctx.species(monster).quirks for monster in members):
        return False
    if monsters.cannot_see_the_party(ctx, band):
        return False
    in_line = lighting.field_of_view(ctx)
    hunts = monsters.behaves(ctx, band, "hunts_light")
    glow = _carries_to(ctx, ctx.leader.at, terrain.TRANSPARENT) if hunts else set()
    return any(in_line.covers(monster.at) or monster.at in glow for monster in members)


def _moves_with_its_band(ctx: Context, monster: Creature) -> bool:
    running_with_loot = monster.plunder and traits.has(ctx, monster, "flees")
    return ctx.is_able(monster) and not traits.has(ctx, monster, "rooted") and not running_with_loot


def prowl(ctx: Context, seconds: int) -> None:
    """Each band heads for the last place where it saw or heard the party, until it is noticed."""
    near = monsters.bands_near(ctx)
    for band in monsters.bands_here(ctx):
        if not (band.id in near or band.heading or band.leaves_at or band.stride):
            continue
        members = [monster for monster in ctx.members(band) if _moves_with_its_band(ctx, monster)]
        if not members:
            continue
        if not _keeps_its_place(ctx, band) and _sees_the_light(ctx, band, members):
            band.heading = ctx.leader.at
        if band.leaves_at and band.leaves_at <= ctx.state.clock:
            monsters.dismiss(ctx, members, Leaving.PASSING)
        elif is_shaken_off(band):
            band.stride = min(0, band.stride + seconds * ctx.tuning.prowl_feet_a_minute)
        elif band.heading and not band.met:
            band.stride += seconds * ctx.tuning.prowl_feet_a_minute
            steps, band.stride = divmod(band.stride, CELL_FEET * MINUTE)
            _approach(ctx, band, members, steps)


def _approach(ctx: Context, band: Band, members: list[Creature], steps: int) -> None:
    """Walk the band toward its heading, stopping when it is blocked or the party notices it."""
    reach = ctx.tuning.wandering_feet[1] // CELL_FEET * 2
    prices = monsters.path_costs(ctx, map(ctx.species, members))
    for _ in range(steps):
        if _sees_the_light(ctx, band, members):
            band.heading = ctx.leader.at
        assert band.heading
        ways = paths.routes(ctx.here.cells, {band.heading: 0}, *prices, reach)
        moved = False
        for monster in sorted(members, key=lambda monster: ways.cost(monster.at) or 0):
            # The path runs from the heading to the monster, so its next step is the last but one.
            way = ways.path(monster.at)
            if monster.death or len(way) < 2:
                continue
            next_cell = way[-2]
            if all(other.at != next_cell for other in (*ctx.monsters, *ctx.state.party)):
                monsters.step(ctx, monster, next_cell)
                moved = True
        if not moved:
            band.heading = None
        if not moved or monsters.perceived(ctx, members):
            return


def wandering_interval(ctx: Context, level: str) -> int:
    """The ticks between checks for wandering monsters on a level."""
    own = ctx.sites[level].level.wandering
    turns = own.turns if own and own.turns else ctx.tuning.wandering_turns
    return turns * TURN * TICKS_A_SECOND


def _table_here(ctx: Context) -> Wandering | None:
    """The level's table, or that of the party's room. What a room leaves out is as on its level."""
    level = ctx.site.level.wandering
    room = ctx.site.room(ctx.leader.at)
    own = room.wanderers if room else None
    if not own or not level:
        return own or level
    # A level where nothing wanders does not silence a room that has a table.
    chance = (level.chance or None) if own.chance is None else own.chance
    inherits_lines = not own.table and (own.chance or own.turns)
    return Wandering(level.table if inherits_lines else own.table, chance, own.turns or level.turns)


def interval_here(ctx: Context) -> int:
    """The ticks between checks, where the party now is."""
    own = _table_here(ctx)
    turns = own.turns if own and own.turns else ctx.tuning.wandering_turns
    return turns * TURN * TICKS_A_SECOND


def _base_chance(ctx: Context, own: Wandering) -> int:
    return ctx.tuning.wandering_chance if own.chance is None else own.chance


def _lure(ctx: Context) -> int:
    return max(traits.total(ctx.things, who, "lure") for who in ctx.state.party)


def chance_of_a_band(ctx: Context, level: str, raised_by: int) -> float:
    """The chance that one check on a level brings monsters, and not nothing or a sign."""
    own = ctx.sites[level].level.wandering
    if not own or not unrest.can_stir(ctx, level):
        return 0
    in_six = min(6, _base_chance(ctx, own) + _lure(ctx) + raised_by)
    return in_six / 6 * sum(line.weight for line in own.bands) / sum(line.weight for line in own.lines)


def draw_line(ctx: Context, lines: list[WanderingLine], purpose: str = "") -> int:
    """Rolls on a table by its weights, and returns the line's place in it."""
    totals = list(accumulate(line.weight for line in lines))
    return bisect_left(totals, ctx.state.dice.die(totals[-1], "monsters", purpose))


def next_check(ctx: Context) -> Check | None:
    """The roll for wandering monsters as it would be made here and now. None come to a refuge."""
    own = _table_here(ctx)
    room = ctx.site.room(ctx.leader.at)
    if not own or not own.table or ctx.state.options["wandering"] == "off" or (room and room.refuge):
        return None
    chance = _base_chance(ctx, own)
    lure = _lure(ctx) if chance else 0
    din = unrest.din_of_staggering(ctx, encumbrance.party_speed(ctx)) if chance else 0
    return Check(
        "meet.wandering",
        say("roll.wandering"),
        sides=6,
        goal="at_most",
        target=terms(chance=chance, hunted=lure, unrest=unrest.stage(ctx), staggering=din),
    )


def check_for_wanderers(ctx: Context) -> None:
    """Make the secret roll for wandering monsters."""
    own = _table_here(ctx)
    check = next_check(ctx)
    if not own or not check:
        return
    roll = ctx.roll(check, "monsters", purpose="wandering")
    ctx.emit("wander.checked", rolls=[roll], tone="quiet", secret=True)
    if not roll.passed:
        return
    number = draw_line(ctx, own.lines, "meet.wandering.table")
    if own.lines[number].sign:
        _show_sign(ctx, own, number)
    else:
        _send_wanderers(ctx, own.lines[number])


def _is_new_sign(ctx: Context, table: Wandering, number: int) -> bool:
    """A level's sign is told once on a visit, and a room's only once."""
    level = ctx.site.level.wandering
    if not level or table.table is not level.table:
        return ctx.first_time(ctx.site.rooms[ctx.leader.at], "sign", number)
    if number in ctx.here.signs_seen:
        return False
    ctx.here.signs_seen.append(number)
    return True


def _show_sign(ctx: Context, table: Wandering, number: int) -> None:
    """A sign with no effects is not repeated, since it has nothing new to say."""
    line = table.lines[number]
    if line.effects:
        ctx.push(Apply(line.effects, ctx.leader.id, ctx.leader.at, say("name.mischance")))
    elif not _is_new_sign(ctx, table, number):
        return
    ctx.emit("wander.sign", rule="meet.wandering", tone="prose", alert=bool(line.effects), text=line.sign)


def _send_wanderers(ctx: Context, entry: Lot) -> None:
    """Start a band out of sight, somewhere that it can walk to the party from."""
    dice = ctx.state.dice
    drawn = ctx.things.draw([entry], dice, "monsters")
    if not drawn:
        return
    species = ctx.things.monsters[drawn[0].kind]
    nearest, farthest = (feet // CELL_FEET for feet in ctx.tuning.wandering_feet)
    ways = paths.routes(ctx.here.cells, {ctx.leader.at: 0}, *monsters.path_costs(ctx, [species]), farthest)
    lit = lighting.vision(ctx).lit
    unseen = [
        at for at in ways.reached(farthest) if at not in lit and grid.is_open_ground(ctx.here.cells, at)
    ]
    starts = [at for at in unseen if (ways.cost(at) or 0) >= nearest]
    if not starts:
        return
    start = starts[dice.die(len(starts), "monsters") - 1]
    band = monsters.spawn(ctx, drawn, start)
    if not band:
        return
    band.heading = ctx.leader.at
    band.leaves_at = ctx.state.clock + ctx.tuning.wandering_patience_turns * TURN
    # Nothing is heard over the noise of a party that runs.
    if ctx.state.hurrying:
        return
    target = terms(chance=ctx.tuning.wandering_heard)
    roll = ctx.roll(
        Check("meet.wandering", say("roll.heard"), sides=6, goal="at_most", target=target), "monsters"
    )
    if roll.passed:
        band.heard = True
        band.remember(BandMemory.HEARD_BY_PARTY)
        way = say(f"compass.{bearing(ctx.leader.at, start)}")
        sound = species.sound or say("name.some_sound")
        ctx.emit("wander.heard", rolls=[roll], tone="warning", alert=True, sound=sound, way=way)
