"""How a monster picks its target and where it goes in a fight. The rule set turns that into moves and
blows.
"""

import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from crawler.content.monsters import Prey
from crawler.core.geometry import CELL_FEET, Pos, distance, feet, nearest_first
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import traits
from crawler.engine.magic import wards
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import band_tactics, monsters
from crawler.world import paths

AT_ITS_POST = 2
"""A guard within so many cells of its post does not walk back to it."""


class Intent(NamedTuple):
    targets: list[Creature]
    """Whom it would attack, if it can get to any of them."""
    goal: Pos | None
    """Where it heads for otherwise."""
    leash: Pos | None = None
    """A post that it will not stray from."""
    stays_at: Pos | None = None
    """The one cell that it will attack from, if it has a place to keep."""
    stops_short: int = 0
    """How many feet from its goal it halts."""
    way: Sequence[Pos] = ()
    """The steps to its goal, if the band has chosen them."""


def fair_game(ctx: Context, monster: Creature) -> list[Creature]:
    """The heroes that a monster can see and that no magic keeps it from, nearest first."""
    targets = movement.visible_heroes(ctx, monster)
    if not any(attack.missile for attack in ctx.species(monster).attacks):
        targets = [who for who in targets if not traits.is_warded_off(ctx, monster, who)]
    return [who for who in targets if wards.dares_attack(ctx, monster, who)]


def intent(ctx: Context, monster: Creature) -> Intent:
    """Whom a monster is willing to attack this round, and where it goes if it can reach none of them."""
    band = ctx.band(monster.band)
    species = ctx.species(monster)
    targets = fair_game(ctx, monster)
    if "coward" in species.behaviour and (help_at := _nearest_help(ctx, monster)):
        return Intent([], goal=help_at)
    if band.post and monsters.holds_post(ctx, monster):
        strayed = distance(monster.at, band.post) > AT_ITS_POST
        return Intent(targets, goal=band.post if strayed else None, leash=band.post)
    plan = band_tactics.plan_of(ctx, monster)
    if way := plan.ways_round.get(monster.id):
        return Intent(targets, goal=way[-1], way=way)
    if band_tactics.holds_the_screen(ctx, monster, plan):
        return Intent(targets, goal=None, stays_at=monster.at)
    if band_tactics.is_guarded_caster(ctx, monster, plan):
        gap = ctx.tuning.meetings.archer_feet
        return Intent(targets, goal=band.heading, stays_at=monster.at, stops_short=gap)
    if plan.held_at and not targets:
        # Those who went round see the party from behind, and the rest must not be drawn after them.
        return Intent(targets, goal=plan.held_at)
    return Intent(targets, goal=band.heading)


def advance(
    ctx: Context, monster: Creature, wish: Intent, routes: movement.RouteFinder, budget: int
) -> list[Pos]:
    """This round's steps toward its goal, for a monster that can attack nobody."""
    goal = wish.goal
    assert goal
    steps = wish.way[:budget]
    if not steps and not movement.is_hemmed_in(ctx, monster, budget):
        steps = movement.way_toward(ctx, monster, routes(ctx, monster), budget, goal)
    path = list(takewhile(lambda at: feet(at, goal) >= wish.stops_short, steps))
    while path and movement.occupant(ctx, path[-1]):
        path.pop()
    return path


def may_go(ctx: Context, wish: Intent, at: Pos) -> bool:
    """Whether the monster would attack from this cell, given any post or place that it has to keep."""
    if wish.stays_at:
        return at == wish.stays_at
    return not wish.leash or feet(at, wish.leash) <= ctx.tuning.meetings.post_feet


def _appeal(ctx: Context, prey: Prey, target: Creature) -> int:
    """How well the target fits a monster's favourite prey. Higher is better."""
    gear = [(item, ctx.kind_of(item)) for item in target.items]
    match prey:
        case "armoured":
            return sum(
                kind.grams or 0 for item, kind in gear if kind.metal and item.slot in ("worn", "hands")
            )
        case "mapper":
            papers = sum("paper" in kind.tools for _, kind in gear)
            maps = sum(bool(item.leaf) for item in target.items)
            return papers + maps
        case "richest":
            return sum(kind.worth * item.count for item, kind in gear if kind.treasure)
    return -target.hp


def target_rank(ctx: Context, monster: Creature, target: Creature) -> int:
    """A key for sorting targets: the monster attacks the lowest first.

    A spell may draw it to one. Some have a favourite prey, some seek or shun light, and packs gang up.
    The rest go for whoever has got to the shooter or caster that they screen.
    """
    if traits.is_drawn_to(ctx, monster, target):
        return -sys.maxsize
    species = ctx.species(monster)
    if species.prey:
        return -_appeal(ctx, species.prey, target)
    carries_a_light = any(item.lit_until for item in target.items)
    if "hunts_light" in species.behaviour:
        return -1 if carries_a_light else 0
    if "shuns_light" in species.behaviour:
        brightness = lighting.vision(ctx).lit.get(target.at, 0)
        return brightness + 1 if carries_a_light else brightness
    if "pack" in species.behaviour:
        return -sum(mate is not monster for mate in movement.engaged_with(ctx, target))
    screened = band_tactics.plan_of(ctx, monster).screened
    return -1 if screened and distance(target.at, screened) <= 1 else 0


def is_wrong_range(ctx: Context, monster: Creature, *, missile: bool, engaged: bool) -> bool:
    """Whether the monster would rather not use this attack. None shoots in melee, and an archer always
    shoots otherwise.
    """
    return missile if engaged else not missile and "archer" in ctx.species(monster).behaviour


def take_position(ctx: Context, monster: Creature, routes: movement.RouteFinder, budget: int) -> list[Pos]:
    """The steps that a monster takes before it thinks of attacking: to keep its distance, or to screen."""
    plan = band_tactics.plan_of(ctx, monster)
    afraid = traits.has(ctx, monster, "flees")
    shoots = "archer" in ctx.species(monster).behaviour
    if afraid or shoots or band_tactics.is_guarded_caster(ctx, monster, plan):
        return _give_ground(ctx, monster, routes, budget, afraid=afraid)
    if monster.id in plan.ways_round or not band_tactics.holds_the_screen(ctx, monster, plan):
        return []
    ways = routes(ctx, monster)
    spots = movement.standing_room(ctx, monster, ways, max(0, budget))
    return ways.path(band_tactics.place_in_screen(ctx, plan, spots))[1:]


def _give_ground(
    ctx: Context,
    monster: Creature,
    routes: movement.RouteFinder,
    budget: int,
    *,
    afraid: bool,
) -> list[Pos]:
    """The steps by which it backs off to where it can still see the party, or runs if it is afraid."""
    heroes = movement.visible_heroes(ctx, monster)
    if not heroes:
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
    """Where a coward runs for help. It goes only once, and only if the party is not in the way."""
    band = ctx.band(monster.band)
    if band.remembers(BandMemory.FETCHED_BY_COWARD) or traits.has(ctx, monster, "garbled"):
        return None
    reach = ctx.tuning.meetings.help_feet // CELL_FEET
    idle = [
        other.at
        for other in ctx.monsters
        if other.band not in fights.current(ctx).bands and not ctx.band(other.band).met
    ]
    prices, barred = monsters.path_costs(ctx, [ctx.species(monster)])
    barred |= {who.at: 0 for who in ctx.walkers}
    ways = paths.routes(ctx.here.cells, {monster.at: 0}, prices, barred, reach)
    neighbours = [*monsters.sleeping_lairs(ctx, monster.at, reach), *idle]
    places = [at for at in neighbours if (ways.cost(at) or reach) < reach]
    return nearest_first(monster.at, places)[0] if places else None


def raise_the_alarm(ctx: Context) -> None:
    """At a round's end, each coward that has got out of sight reaches its friends and sends them back."""
    for monster in fights.enemies(ctx, ctx.leader):
        if "coward" not in ctx.species(monster).behaviour or monsters.is_perceived(ctx, monster):
            continue
        at = _nearest_help(ctx, monster)
        helpers = _band_at(ctx, at) if at else None
        if not at or not helpers:
            continue
        helpers.heading = ctx.band(monster.band).heading
        helpers.attitude = "hostile"
        helpers.heard = True
        helpers.remember(BandMemory.FETCHED_BY_COWARD)
        # It has changed bands, which is no loss to the one that it left.
        old_band = ctx.band(monster.band)
        old_band.size -= 1
        if old_band.leader == monster.id:
            old_band.leader = 0
        helpers.size += 1
        monster.band = helpers.id
        monster.at = at
        movement.make_room(ctx, monster)
        ctx.emit("fight.fetches_help", rule="meet.behaviour", tone="warning", who=ctx.name(monster))


def _band_at(ctx: Context, at: Pos) -> Band | None:
    resident = next((other for other in ctx.monsters if other.at == at), None)
    return ctx.band(resident.band) if resident else monsters.wake_lair(ctx, at)
