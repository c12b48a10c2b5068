"""How a band fights as one: who keeps back, who screens them, and who goes round a held door.

The band makes one plan a round, so that each monster's own turn has only to look up its part.
"""

from math import ceil, dist

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, distance, feet, nearest_first, neighbours
from crawler.engine.combat import movement
from crawler.engine.creatures import traits
from crawler.engine.magic import enemy_casters
from crawler.engine.model.band import Band, BandPlan
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import grid, paths


def keeps_back(ctx: Context, monster: Creature) -> bool:
    """Whether it is a shooter, or a caster with a spell left. Everyone else is the band's front."""
    return "archer" in ctx.species(monster).behaviour or enemy_casters.has_spell_left(ctx, monster)


def plan_of(ctx: Context, monster: Creature) -> BandPlan:
    """This round's plan for the monster's band, which the first of them to act makes."""
    band = ctx.band(monster.band)
    if band.size == 1:
        return BandPlan()
    if not band.plan or band.plan.clock != ctx.state.clock:
        with ctx.unchanging():
            band.plan = _make_plan(ctx, band)
    return band.plan


def _make_plan(ctx: Context, band: Band) -> BandPlan:
    standing = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
    back = [monster for monster in standing if keeps_back(ctx, monster)]
    front = [monster for monster in standing if not keeps_back(ctx, monster)]
    plan = BandPlan(ctx.state.clock, has_front=bool(front))
    if front:
        _choose_whom_to_screen(ctx, plan, back)

    # A plan that is more than a round old is from an earlier fight.
    last = band.plan if band.plan and band.plan.clock >= ctx.state.clock - ROUND else BandPlan()
    plan.has_sent_round = last.has_sent_round
    if plan.has_sent_round:
        if any(hero.at == last.held_at for hero in ctx.walkers):
            plan.held_at = last.held_at
        on_their_way = [monster for monster in front if monster.id in last.ways_round]
        plan.ways_round = _ways_to_the_party(ctx, on_their_way)
    else:
        _send_some_round(ctx, plan, front)
    return plan


def _choose_whom_to_screen(ctx: Context, plan: BandPlan, back: list[Creature]) -> None:
    """The front screens the shooter or caster nearest the party, of those who can do harm from there."""
    shots = []
    for monster in back:
        seen = movement.visible_heroes(ctx, monster)
        if seen and _can_harm_from_afar(ctx, monster, seen[0]):
            shots.append((distance(monster.at, seen[0].at), monster.at, seen[0].at))
    if shots:
        _, plan.screened, plan.facing = min(shots)


def _can_harm_from_afar(ctx: Context, monster: Creature, hero: Creature) -> bool:
    gap = feet(monster.at, hero.at)
    can_shoot = any(attack.missile and attack.feet >= gap for attack in ctx.species(monster).attacks)
    return can_shoot or enemy_casters.has_spell_in_range(ctx, monster)


def _is_engaged(ctx: Context, monster: Creature) -> bool:
    return bool(movement.engaged_with(ctx, monster))


def _send_some_round(ctx: Context, plan: BandPlan, front: list[Creature]) -> None:
    """If some are fighting and others can get at the party only by a detour, half of those take it."""
    waiting = [monster for monster in front if not _is_engaged(ctx, monster)]
    if len(waiting) == len(front):
        return
    willing = [monster for monster in waiting if _would_go_round(ctx, monster)]
    ways = _ways_to_the_party(ctx, willing)
    blocked = [monster for monster in willing if _is_a_detour(ctx, monster, ways.get(monster.id, []))]
    blocked.sort(key=lambda monster: len(ways[monster.id]))
    sent = blocked[: ceil(len(blocked) / 2)]
    if not sent:
        return
    plan.has_sent_round = True
    plan.held_at = nearest_first(sent[0].at, [hero.at for hero in ctx.walkers])[0]
    plan.ways_round = {monster.id: ways[monster.id] for monster in sent}
    if seen := monsters.perceived(ctx, sent):
        who = monsters.head_count(ctx, seen)
        ctx.emit("fight.go_round", rule="monster.bands", tone="warning", alert=True, who=who, n=len(seen))
    else:
        ctx.emit("fight.heard_going_round", rule="monster.bands", tone="warning", alert=True)


def _would_go_round(ctx: Context, monster: Creature) -> bool:
    """The mindless never think of it, and a guard does not leave its post."""
    behaviour = ctx.species(monster).behaviour
    return "mindless" not in behaviour and "guard" not in behaviour and not traits.has(ctx, monster, "rooted")


def _is_a_detour(ctx: Context, monster: Creature, way: list[Pos]) -> bool:
    straight = min(feet(monster.at, hero.at) for hero in ctx.walkers)
    return len(way) * CELL_FEET >= straight + ctx.tuning.meetings.detour_feet


def _ways_to_the_party(ctx: Context, walkers: list[Creature]) -> dict[int, list[Pos]]:
    """By id, each monster's steps to a free cell beside the party, if that is near enough.

    There is one search for each kind of monster, outward from the party.
    """
    by_kind: dict[str, paths.Routes | None] = {}
    ways = {}
    for monster in walkers:
        if monster.kind not in by_kind:
            by_kind[monster.kind] = _routes_from_the_party(ctx, monster)
        routes = by_kind[monster.kind]
        cost = routes.cost(monster.at) if routes else None
        if routes and cost and cost * CELL_FEET <= ctx.tuning.meetings.way_round_feet:
            ways[monster.id] = routes.path(monster.at)[-2::-1]
    return ways


def _routes_from_the_party(ctx: Context, monster: Creature) -> paths.Routes | None:
    """The party and those who are fighting it bar the way. None if there is no room beside it."""
    prices, barred = monsters.path_costs(ctx, [ctx.species(monster)])
    beside = {
        at
        for hero in ctx.walkers
        for at in neighbours(hero.at)
        if not hero.hidden and movement.can_touch(ctx, at, hero.at)
    }
    barred |= {hero.at: 0 for hero in ctx.walkers}
    barred |= {other.at: 0 for other in ctx.monsters if other.at in beside}
    passable = "".join(glyphs for glyphs, price in prices.items() if price)
    room = {at: 0 for at in beside if at not in barred and grid.cell(ctx.here.cells, at) in passable}
    reach = ctx.tuning.meetings.way_round_feet // CELL_FEET
    return paths.routes(ctx.here.cells, room, prices, barred, reach) if room else None


def holds_the_screen(ctx: Context, monster: Creature, plan: BandPlan) -> bool:
    """Whether it stands before a shooter and waits. It stops once it is hurt, or the party has come close."""
    if not plan.screened or not plan.facing or keeps_back(ctx, monster):
        return False
    if monster.hp < monster.max_hp or "charger" in ctx.species(monster).behaviour:
        return False
    is_far_off = feet(plan.screened, plan.facing) >= ctx.tuning.meetings.archer_feet
    return is_far_off and not _is_engaged(ctx, monster)


def place_in_screen(ctx: Context, plan: BandPlan, spots: list[Pos]) -> Pos:
    """The spot nearest to the point that lies a little before the shooter, on its line to the party."""
    assert plan.screened and plan.facing
    x, y = plan.screened
    party_x, party_y = plan.facing
    share = ctx.tuning.meetings.screen_feet / feet(plan.screened, plan.facing)
    point = (x + (party_x - x) * share, y + (party_y - y) * share)
    return min(spots, key=lambda at: (dist(at, point), at))


def is_guarded_caster(ctx: Context, monster: Creature, plan: BandPlan) -> bool:
    """Whether it has a spell left, and someone to stand behind."""
    return plan.has_front and enemy_casters.has_spell_left(ctx, monster)
