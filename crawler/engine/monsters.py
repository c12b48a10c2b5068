"""Bringing monsters into play, and moving those that are abroad."""

from collections.abc import Iterable

from crawler.content.effects import Lot, lots
from crawler.core.clock import MINUTE, TICKS_A_SECOND, TURN
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance
from crawler.core.phrase import Phrase, listed, say
from crawler.core.rolls import Check, terms
from crawler.engine import inventory, lighting
from crawler.engine.context import Context
from crawler.engine.state import Band, Creature
from crawler.world import grid, paths


def spawn(ctx: Context, entries: Iterable[str | Lot], at: Pos) -> Band | None:
    kinds = [lot.kind for lot in lots(entries) for _ in range(ctx.state.dice.total(lot.count, "monsters"))]
    taken = {who.at for who in (*ctx.monsters, *ctx.walkers)}
    ground = grid.flood(ctx.here.cells, [at], lambda c: grid.cell(ctx.here.cells, c) in grid.WALKABLE)
    free = (c for c in ground if c not in taken and grid.cell(ctx.here.cells, c) in grid.WALKABLE)
    placed = list(zip(kinds, free, strict=False))
    if not placed:
        return None
    band = Band(ctx.new_id(), len(placed))
    ctx.state.bands.append(band)
    for kind, cell in placed:
        species = ctx.things.monsters[kind]
        monster = ctx.rules.monster(ctx.state.dice, species)
        monster.id, monster.kind, monster.band = ctx.new_id(), kind, band.id
        monster.site, monster.at = ctx.state.site, cell
        monster.items = inventory.conjure(ctx, species.carries)
        ctx.state.monsters.append(monster)
    return band


def wake_lair(ctx: Context, lair: Pos) -> Band | None:
    return spawn(ctx, ctx.site.place(lair).monsters, lair) if ctx.first_time(lair, "lair") else None


def sleeping_lairs(ctx: Context, near: Pos, cells: int) -> list[Pos]:
    return [at for at in ctx.site.lairs if distance(at, near) <= cells and not ctx.was_done(at, "lair")]


def wake_lairs_in_view(ctx: Context) -> None:
    """Keyed monsters come into being only when the party could see their ground.

    Until then they cost nothing, roll no dice and use no ids, so a sealed room changes nothing outside.
    """
    in_line = lighting.vision(ctx).field
    for lair in sleeping_lairs(ctx, ctx.leader.at, ctx.tuning.sight_feet // CELL_FEET):
        if any(map(in_line.covers, ctx.site.lairs[lair])):
            wake_lair(ctx, lair)


def dismiss(ctx: Context, monsters: Iterable[Creature]) -> None:
    gone = {monster.id for monster in monsters}
    ctx.state.monsters = [monster for monster in ctx.state.monsters if monster.id not in gone]
    fighting = ctx.state.fight.bands if ctx.state.fight else []
    ctx.state.bands = [band for band in ctx.state.bands if ctx.members(band) or band.id in fighting]


def bands_here(ctx: Context) -> list[Band]:
    present = {monster.band for monster in ctx.monsters}
    return [band for band in ctx.state.bands if band.id in present]


def head_count(ctx: Context, monsters: list[Creature]) -> list[str | Phrase]:
    """Such as: 3 grave rats, a ghoul."""
    kinds = [monster.kind for monster in monsters]

    def counted(kind: str) -> str | Phrase:
        species, count = ctx.things.monsters[kind], kinds.count(kind)
        if count > 1:
            return say("name.several", n=count, names=species.names)
        return species.name if species.proper else say("name.one", name=species.name)

    return listed(map(counted, dict.fromkeys(kinds)))


def passable(ctx: Context, hands: bool) -> tuple[dict[str, int], dict[Pos, int]]:
    """Path prices for monsters. Those with hands open any door that is not fastened."""
    prices = {grid.WALKABLE: 1, grid.DOOR: 2} if hands else {grid.WALKABLE: 1}
    return prices, {at: 0 for at in ctx.here.fastenings if grid.cell(ctx.here.cells, at) in grid.SHUT}


def step(ctx: Context, monster: Creature, to: Pos) -> None:
    if grid.cell(ctx.here.cells, to) == grid.DOOR:
        grid.put(ctx.here.cells, to, grid.OPEN_DOOR)
    monster.at = to


def is_perceived(ctx: Context, monster: Creature) -> bool:
    """Seen, or close enough to be felt in the dark."""
    vision = lighting.vision(ctx)
    close = any(distance(monster.at, who.at) <= 1 for who in ctx.walkers)
    return monster.at in vision.lit or (close and vision.field.covers(monster.at))


def known_as(ctx: Context, who: Creature) -> str | Phrase:
    """What the log may call a creature, given what the party can see of it."""
    return ctx.name(who) if who.is_hero or is_perceived(ctx, who) else say("name.unseen")


def perceived(ctx: Context) -> list[Creature]:
    return [monster for monster in ctx.monsters if is_perceived(ctx, monster)]


def prowl(ctx: Context, seconds: int) -> None:
    """Outside a fight, bands that know of the party close in until they are noticed."""
    in_line = lighting.vision(ctx).field
    lit = bool(lighting.carried_lights(ctx))
    for band in bands_here(ctx):
        members = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
        if not members:
            continue
        species = ctx.species(members[0])
        lurks = bool({"guard", "ambusher"} & set(species.behaviour)) and not band.leaves_at
        if band.leaves_at or (lit and not lurks and any(in_line.covers(monster.at) for monster in members)):
            band.heading = ctx.leader.at
        if band.leaves_at and band.leaves_at <= ctx.state.clock:
            dismiss(ctx, members)
        elif band.heading:
            band.stride += seconds * ctx.tuning.prowl_feet_a_minute
            steps, band.stride = divmod(band.stride, CELL_FEET * MINUTE)
            _approach(ctx, band, members, steps)


def _approach(ctx: Context, band: Band, members: list[Creature], steps: int) -> None:
    assert band.heading
    reach = ctx.tuning.wandering_feet[1] // CELL_FEET * 2
    ways = paths.routes(ctx.here.cells, {band.heading: 0}, *passable(ctx, _have_hands(ctx, members)), reach)
    members = sorted(members, key=lambda monster: ways.cost(monster.at) or 0)
    for _ in range(steps):
        moved = False
        for monster in members:
            way = ways.path(monster.at)
            if len(way) > 1 and all(way[-2] != other.at for other in (*ctx.monsters, *ctx.walkers)):
                step(ctx, monster, way[-2])
                moved = True
        if not moved and not band.leaves_at:
            band.heading = None
        if not moved or any(is_perceived(ctx, monster) for monster in members):
            return


def _have_hands(ctx: Context, members: list[Creature]) -> bool:
    return any(ctx.species(monster).hands for monster in members)


def wandering_interval(ctx: Context) -> int:
    """In ticks."""
    own = ctx.site.level.wandering
    return ((own and own.turns) or ctx.tuning.wandering_turns) * TURN * TICKS_A_SECOND


def check_for_wanderers(ctx: Context) -> None:
    own = ctx.site.level.wandering
    if not own or not own.table or ctx.state.options["wandering"] == "off":
        return
    chance = ctx.tuning.wandering_chance if own.chance is None else own.chance
    check = Check("meet.wandering", say("roll.wandering"), 6, goal="at_most", target=terms(chance=chance))
    roll = ctx.roll(check, "monsters")
    ctx.emit("wander.checked", rolls=[roll], tone="quiet", secret=True)
    if roll.passed:
        _send_wanderers(ctx, lots(own.table))


def _send_wanderers(ctx: Context, table: list[Lot]) -> None:
    """They start out of sight, somewhere that they could walk to the party from."""
    dice = ctx.state.dice
    lot = table[dice.die(len(table), "monsters", "meet.wandering.table") - 1]
    species = ctx.things.monsters[lot.kind]
    nearest, farthest = (feet // CELL_FEET for feet in ctx.tuning.wandering_feet)
    ways = paths.routes(ctx.here.cells, {ctx.leader.at: 0}, *passable(ctx, species.hands), farthest)
    lit = lighting.vision(ctx).lit
    unseen = [
        at for at in ways.reached(farthest) if at not in lit and grid.is_open_ground(ctx.here.cells, at)
    ]
    starts = [at for at in unseen if (ways.cost(at) or 0) >= nearest]
    if not starts:
        return
    start = starts[dice.die(len(starts), "monsters") - 1]
    if not (band := spawn(ctx, [lot], start)):
        return
    band.heading = ctx.leader.at
    band.leaves_at = ctx.state.clock + ctx.tuning.wandering_patience_turns * TURN
    target = terms(chance=ctx.tuning.wandering_heard)
    roll = ctx.roll(Check("meet.wandering", say("roll.heard"), 6, goal="at_most", target=target), "monsters")
    if roll.passed:
        band.heard = True
        way = say(f"compass.{bearing(ctx.leader.at, start)}")
        sound = species.sound or say("name.some_sound")
        ctx.emit("wander.heard", rolls=[roll], tone="warning", alert=True, sound=sound, way=way)
