"""How each kind of monster wants to fight. The rule set turns the wish into moves and blows."""

from collections.abc import Callable
from typing import NamedTuple

from crawler.content.natures import Prey
from crawler.core.geometry import CELL_FEET, Pos, distance, feet, nearest_first
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import traits
from crawler.engine.magic import wards
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import paths


class Intent(NamedTuple):
    targets: list[Creature]
    """Whom it would attack, if it can get to any of them."""
    goal: Pos | None
    """Where it heads for otherwise."""
    leash: Pos | None = None
    """A post that it will not stray from."""


def intent(ctx: Context, monster: Creature) -> Intent:
    band, ways = ctx.band(monster.band), ctx.species(monster).behaviour
    shoots = any(attack.missile for attack in ctx.species(monster).attacks)
    quarry = [
        who for who in movement.quarry(ctx, monster) if shoots or not traits.is_barred(ctx, monster, who)
    ]
    quarry = [who for who in quarry if wards.dares_attack(ctx, monster, who)]
    if "coward" in ways and (helpers := _nearest_help(ctx, monster)):
        return Intent([], helpers)
    if band.post and monsters.holds_post(ctx, monster):
        return Intent(quarry, band.post if distance(monster.at, band.post) > 2 else None, band.post)
    return Intent(quarry, band.heading)


def may_go(ctx: Context, wish: Intent, at: Pos) -> bool:
    return not wish.leash or feet(at, wish.leash) <= ctx.tuning.meetings.post_feet


def _appeal(ctx: Context, prey: Prey, target: Creature) -> int:
    kinds = [(item, ctx.kind_of(item)) for item in target.items]
    return {
        "armoured": sum(
            kind.grams or 0 for item, kind in kinds if kind.metal and item.slot in ("worn", "hands")
        ),
        "mapper": sum("paper" in kind.tools for _, kind in kinds) + sum(bool(item.leaf) for item, _ in kinds),
        "richest": sum(kind.worth * item.count for item, kind in kinds if kind.treasure),
        "weakest": -target.hp,
    }[prey]


def reluctance(ctx: Context, monster: Creature, target: Creature) -> int:
    """Lower is sooner: some have a favourite prey, packs gang up, and light draws or repels others."""
    if prey := ctx.species(monster).prey:
        return -_appeal(ctx, prey, target)
    ways = ctx.species(monster).behaviour
    bearer = any(item.lit_until for item in target.items)
    if "hunts_light" in ways:
        return -bearer
    if "shuns_light" in ways:
        return lighting.vision(ctx).lit.get(target.at, 0) + bearer
    if "pack" in ways:
        return -sum(mate is not monster for mate in movement.engaged_with(ctx, target))
    return 0


def is_wrong_range(ctx: Context, monster: Creature, missile: bool, engaged: bool) -> bool:
    """Nobody chooses to shoot with a foe upon them, and archers choose nothing else until then."""
    return missile if engaged else not missile and "archer" in ctx.species(monster).behaviour


def give_ground(
    ctx: Context, monster: Creature, routes: Callable[[Context, Creature], paths.Routes], budget: int
) -> list[Pos]:
    """An archer that is closed on backs off to where it can still shoot. The afraid just go."""
    afraid = traits.has(ctx, monster, "flees")
    if not (afraid or "archer" in ctx.species(monster).behaviour) or not (
        heroes := movement.quarry(ctx, monster)
    ):
        return []
    enough = ctx.tuning.sight_feet if afraid else ctx.tuning.meetings.archer_feet
    ways = routes(ctx, monster)

    def gap(at: Pos) -> int:
        return min(enough // CELL_FEET, *(distance(at, hero.at) for hero in heroes))

    in_line = lighting.line_of_sight(ctx, heroes[0].at)
    spots = [
        at
        for at in movement.standing_room(ctx, monster, ways, max(0, budget))
        if afraid or in_line.covers(at)
    ]
    best = max(spots, key=lambda at: (gap(at), -(ways.cost(at) or 0), at), default=monster.at)
    return ways.path(best)[1:] if gap(best) > gap(monster.at) else []


def _nearest_help(ctx: Context, monster: Creature) -> Pos | None:
    """A coward knows where its neighbours live, and goes for them once, if the party is not in the way."""
    band = ctx.band(monster.band)
    if band.remembers(BandMemory.FETCHED_BY_COWARD):
        return None
    reach = ctx.tuning.meetings.help_feet // CELL_FEET
    idle = [
        other.at
        for other in ctx.monsters
        if other.band not in fights.current(ctx).bands and not ctx.band(other.band).met
    ]
    prices, barred = monsters.passable(ctx, [ctx.species(monster)])
    barred |= {who.at: 0 for who in ctx.walkers}
    ways = paths.routes(ctx.here.cells, {monster.at: 0}, prices, barred, reach)
    places = [
        at
        for at in (*monsters.sleeping_lairs(ctx, monster.at, reach), *idle)
        if (ways.cost(at) or reach) < reach
    ]
    return nearest_first(monster.at, places)[0] if places else None


def raise_the_alarm(ctx: Context) -> None:
    """At a round's end, each coward that has got out of sight reaches its friends and sends them back."""
    for monster in fights.enemies(ctx, ctx.leader):
        runs = "coward" in ctx.species(monster).behaviour and not monsters.is_perceived(ctx, monster)
        if runs and (at := _nearest_help(ctx, monster)) and (helpers := _band_at(ctx, at)):
            helpers.heading = ctx.band(monster.band).heading
            helpers.attitude, helpers.heard = "hostile", True
            helpers.remember(BandMemory.FETCHED_BY_COWARD)
            helpers.size += 1
            monster.band, monster.at = helpers.id, at
            movement.make_room(ctx, monster)
            ctx.emit("fight.fetches_help", "meet.behaviour", tone="warning", who=ctx.name(monster))


def _band_at(ctx: Context, at: Pos) -> Band | None:
    resident = next((other for other in ctx.monsters if other.at == at), None)
    return ctx.band(resident.band) if resident else monsters.wake_lair(ctx, at)
