"""Setting out, changing level and coming home."""

from crawler.content.things import COPPER_A_SILVER
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.creatures import damage
from crawler.engine.dungeon import doors, restocking
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.magic import zones
from crawler.engine.map import lighting, mapping
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.town_state import Tally, TallyRow
from crawler.engine.model.wilderness_state import Journey
from crawler.engine.monsters import monsters
from crawler.engine.party import followers, formation
from crawler.engine.town import expenses, succession
from crawler.world.land import WILDS


def arrive(ctx: Context, site_id: str, at: Pos) -> None:
    state, site = ctx.state, ctx.sites[site_id]
    first_visit = site_id not in state.sites
    if first_visit:
        state.sites[site_id] = doors.fresh_site(site)
        state.charts[site_id] = mapping.blank_chart(site.cells)
    if state.site in state.sites and not ctx.here.left:
        ctx.here.left = state.clock
    state.site = site_id
    restocking.catch_up(ctx)
    ctx.here.left, ctx.here.timers = 0, {}
    zones.expire(ctx)
    lighting.burn(ctx, state.clock)
    formation.gather(ctx, at)
    for monster in ctx.monsters:
        if monster.at == at:
            monster.at = formation.free_cells(ctx, at, len(state.party) + 1)[-1]
    if first_visit and site.level.text:
        ctx.emit("room", tone="prose", name=site.level.name or ctx.adventure.title, text=site.level.text)


def leave_town(ctx: Context) -> None:
    state = ctx.state
    state.home, state.tally, state.hurrying = False, None, False
    state.set_out, state.chronicle, state.mourned = state.clock, [], len(state.fallen)
    state.expeditions += 1
    for who in state.party:
        who.needs.food = who.needs.water = who.needs.sleep = state.clock
        who.needs.thirsts, who.last_clue = 0, ""
        for item in who.items:
            item.loot &= ctx.kind_of(item).treasure
            if ctx.kind_of(item).supply:
                have = sum(other.count for other in who.items if other.kind == item.kind and not other.burnt)
                who.supplies[item.kind] = max(have, who.supplies.get(item.kind, 0))


def enter(ctx: Context, level: str) -> None:
    """Go underground with a light burning and, if it can be done, someone mapping."""
    ctx.state.abroad, ctx.state.exposure = False, 0
    arrive(ctx, level, ctx.sites[level].start)
    if not mapping.mapper(ctx) and (paper := best_paper(ctx)) and inventory.find_tool(ctx, "ink"):
        owner = paper[0] if ctx.is_able(paper[0]) else ctx.leader
        busy = ctx.rules.wants_hands(owner) or (
            any(inventory.in_the_way(ctx.rules, owner, ctx.kind_of(paper[1]))) and paper[1].slot != "hands"
        )
        name_mapper(ctx, lighting.best_holder(ctx, paper[1]) if busy else owner)
    _leave_the_light_to_a_linkboy(ctx)
    lighting.relight(ctx)


def _leave_the_light_to_a_linkboy(ctx: Context) -> None:
    """Or whoever still held the last trip's stub would light it again."""
    others = [who for who in ctx.walkers if not (who.service and who.service.role == "linkboy")]
    for who in others if len(others) < len(ctx.walkers) else ():
        for item in inventory.held(who):
            if ctx.kind_of(item).light and not item.lit_until:
                inventory.stow(ctx, who, item)


def set_out(ctx: Context) -> None:
    """Straight to the mouth of the first level, wherever that is."""
    first = next(iter(ctx.sites))
    leave_town(ctx)
    ctx.state.journey.at = ctx.state.journey.believed = ctx.land.door_of(first) if ctx.land else None
    enter(ctx, first)


def best_paper(ctx: Context) -> inventory.Carried | None:
    papers = [pair for pair in inventory.carried(ctx.company) if "paper" in ctx.kind_of(pair[1]).tools]
    return max(papers, key=lambda pair: bool(pair[1].leaf), default=None)


def name_mapper(ctx: Context, who: Creature) -> None:
    paper = best_paper(ctx)
    ink = inventory.find_tool(ctx, "ink", among=[who, *ctx.company])
    assert paper and ink
    if ink[0] is not who:
        inventory.give(ctx.rules, who, inventory.remove(ctx, ink[0].items, ink[1], 1))
    if paper[0] is not who or paper[1].slot != "hands":
        inventory.take_in_hand(ctx, who, paper[0].items, paper[1])
    ctx.emit("map.mapper", "map.mapper", who=who.name)


def _treasures(ctx: Context) -> list[tuple[Creature, Item]]:
    together = [*ctx.company, *(who for who in ctx.state.party if who.waiting)]
    return [pair for pair in inventory.carried(together) if ctx.kind_of(pair[1]).treasure]


def treasure_xp(ctx: Context) -> int:
    """One point for each silver piece's worth found on this expedition."""
    loaded = [item for item in ctx.state.journey.baggage if ctx.kind_of(item).treasure]
    found = [*(item for _, item in _treasures(ctx)), *loaded]
    return sum(ctx.kind_of(item).worth * item.count for item in found if item.loot) // COPPER_A_SILVER


def leave_stragglers(ctx: Context) -> None:
    """Whoever is neither walking with the party nor carried by it is lost."""
    for who in ctx.state.party:
        if who not in ctx.company:
            damage.kill(ctx, who, say("name.left_behind"))


def leave_the_map(ctx: Context) -> None:
    """Lights are put out, and whatever a spell was holding goes."""
    state = ctx.state
    leave_stragglers(ctx)
    if ctx.adventurers:
        followers.release_the_bound(ctx, everyone=True)
    for who, item in lighting.carried_lights(ctx):
        lighting.put_out(ctx, who, item)
    passing = {band.id for band in state.bands if band.leaves_at}
    monsters.dismiss(ctx, [one for one in state.monsters if one.band in passing or one.site == WILDS])
    ctx.here.left = state.clock


def reach_town(ctx: Context) -> None:
    state = ctx.state
    if ctx.on_a_map:
        leave_the_map(ctx)
    state.home, state.abroad = True, False
    state.journey = Journey(
        fair_until=state.journey.fair_until, animals=state.journey.animals, baggage=state.journey.baggage
    )


def _sell_treasure(ctx: Context) -> int:
    takings = 0
    for items in (*(who.items for who in ctx.state.party), ctx.state.journey.baggage):
        for item in [item for item in items if item.loot and ctx.kind_of(item).treasure]:
            takings += ctx.kind_of(item).worth * inventory.remove(ctx, items, item).count
    ctx.state.bank += takings
    return takings


def _experience_share(ctx: Context, who: Creature) -> float:
    role = ctx.role_of(who)
    return role.share * role.classed if role else 1


def come_home(ctx: Context) -> None:
    """Sell the haul, bury the lost, pay the hired, and share the experience among the survivors."""
    state = ctx.state
    for who in ctx.company:
        if doomed := [c for c in who.conditions if ctx.things.conditions[c.kind].incurable]:
            for item in list(who.items):
                inventory.give(ctx.rules, ctx.leader, inventory.remove(ctx, who.items, item))
            damage.kill(ctx, who, doomed[0].cause)
    reach_town(ctx)
    followers.tempt(ctx)
    treasure, foes = treasure_xp(ctx), state.foe_xp
    takings = _sell_treasure(ctx)
    succession.bury(ctx)
    if state.wiped:
        return
    lost = succession.latest_dead(ctx)
    paid = expenses.pay_shares(ctx, takings) + expenses.pay_for_the_dead(ctx, lost)
    share = int((treasure + foes) / max(1, sum(_experience_share(ctx, who) for who in state.party)))
    ctx.emit("home.tally", "xp.award", tone="good", alert=True, treasure=treasure, foes=foes, share=share)
    rows = []
    for who in [who for who in state.party if _experience_share(ctx, who)]:
        level = who.level
        ctx.rules.award(ctx, who, int(share * _experience_share(ctx, who)))
        rows.append(TallyRow(who.name, who.xp, who.level, who.level > level))
    succession.find_an_heir(ctx)
    if paid := paid + expenses.pay_wages(ctx):
        ctx.emit("retainer.paid", "town.retainers", price=money(paid))
    state.tally = Tally(treasure, foes, state.clock - state.set_out, rows, [who.name for who in lost], paid)
    state.foe_xp = 0
    succession.gather_candidates(ctx)
