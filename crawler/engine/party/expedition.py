"""Setting out, changing level and coming home."""

from crawler.content.items import COPPER_A_SILVER
from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.engine.creatures import death, departures
from crawler.engine.creatures.departures import Leaving
from crawler.engine.dungeon import doors, restocking, traps
from crawler.engine.items import inventory, quest_items
from crawler.engine.items.money import money
from crawler.engine.magic import zones
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.town_state import Tally, TallyRow
from crawler.engine.model.wilderness_state import Journey
from crawler.engine.monsters import monsters
from crawler.engine.party import followers, formation
from crawler.engine.town import expenses, patrons, succession
from crawler.world.region import WILDS


def arrive(ctx: Context, site_id: str, at: Pos) -> None:
    """Put the party on a level, and bring the level up to date with the time that it was away."""
    state = ctx.state
    site = ctx.sites[site_id]
    first_visit = site_id not in state.sites
    if first_visit:
        state.sites[site_id] = doors.fresh_site(site)
        state.charts[site_id] = mapping.blank_chart(site.cells)
    if state.site in state.sites and not ctx.here.left:
        ctx.here.left = state.clock
    state.site = site_id
    restocking.catch_up(ctx)
    ctx.here.left = 0
    ctx.here.timers = {}
    zones.expire(ctx)
    torches.burn(ctx, state.clock)
    formation.gather(ctx, at)
    for monster in ctx.monsters:
        if monster.at == at:
            monster.at = formation.free_cells(ctx, at, len(state.party) + 1)[-1]
    if first_visit and site.level.text:
        ctx.emit(
            "room",
            event_type=EventType.PLACE_DESCRIBED,
            tone="prose",
            name=site.level.name or ctx.adventure.title,
            text=site.level.text,
        )


def leave_town(ctx: Context) -> None:
    """Begin a new expedition, with everyone fed and rested."""
    state = ctx.state
    state.home = False
    state.hurrying = False
    state.tally = None
    state.chronicle = []
    state.set_out = state.clock
    state.mourned = len(state.fallen)
    state.expeditions += 1
    for who in state.party:
        who.needs.food = who.needs.water = who.needs.sleep = state.clock
        who.needs.thirsts = 0
        who.last_clue = ""
        _take_stock(ctx, who)


def _take_stock(ctx: Context, who: Creature) -> None:
    """Note the supplies that they set out with, for restocking. Gear found earlier is no longer loot."""
    for item in who.items:
        kind = ctx.kind_of(item)
        if not kind.treasure:
            item.loot = False
        if kind.supply:
            have = sum(other.count for other in who.items if other.kind == item.kind and not other.burnt)
            who.supplies[item.kind] = max(have, who.supplies.get(item.kind, 0))


def enter(ctx: Context, level: str) -> None:
    """Go underground with a light burning and, if it can be done, someone mapping."""
    ctx.state.abroad = False
    ctx.state.exposure = 0
    arrive(ctx, level, ctx.sites[level].start)
    if not mapping.mapper(ctx):
        _choose_a_mapper(ctx)
    _leave_the_light_to_a_linkboy(ctx)
    torches.relight(ctx)
    traps.disturb(ctx, ctx.leader.at, "step", ctx.leader)


def _choose_a_mapper(ctx: Context) -> None:
    """The paper's owner maps, unless their hands are wanted for something else."""
    found = best_paper(ctx)
    if not found or not inventory.find_tool(ctx, "ink"):
        return
    owner, paper = found
    if not ctx.is_able(owner):
        owner = ctx.leader
    hands_full = paper.slot != "hands" and any(inventory.in_the_way(ctx.rules, owner, ctx.kind_of(paper)))
    busy = ctx.rules.wants_hands(owner) or hands_full
    name_mapper(ctx, torches.best_holder(ctx, paper) if busy else owner)


def _leave_the_light_to_a_linkboy(ctx: Context) -> None:
    """The others stow their unlit lights, or one of them would light the last trip's stub again."""
    others = [who for who in ctx.walkers if not (who.service and who.service.role == "linkboy")]
    if len(others) == len(ctx.walkers):
        return
    for who in others:
        for item in inventory.held(who):
            if ctx.kind_of(item).light and not item.lit_until:
                inventory.stow(ctx, who, item)


def set_out(ctx: Context) -> None:
    """Leave town and go straight to the mouth of the first level, wherever that is."""
    first = next(iter(ctx.sites))
    leave_town(ctx)
    ctx.state.journey.at = ctx.state.journey.believed = ctx.land.door_of(first) if ctx.land else None
    enter(ctx, first)


def best_paper(ctx: Context) -> inventory.Carried | None:
    """The paper to map on, and who has it. One with a map already begun is preferred."""
    papers = [pair for pair in inventory.carried(ctx.company) if "paper" in ctx.kind_of(pair[1]).tools]
    return max(papers, key=lambda pair: bool(pair[1].leaf), default=None)


def name_mapper(ctx: Context, who: Creature) -> None:
    """Give someone the ink and put the paper in their hand."""
    found_paper = best_paper(ctx)
    found_ink = inventory.find_tool(ctx, "ink", among=[who, *ctx.company])
    assert found_paper and found_ink
    paper_owner, paper = found_paper
    ink_owner, ink = found_ink
    if ink_owner is not who:
        inventory.give(ctx.rules, who, inventory.remove(ctx, ink_owner.items, ink, 1))
    if paper_owner is not who or paper.slot != "hands":
        inventory.take_in_hand(ctx, who, paper_owner.items, paper)
    ctx.emit("map.mapper", event_type=EventType.MAPPER_NAMED, rule="map.mapper", who=who.name)


def treasure_xp(ctx: Context) -> int:
    """One point for each silver piece's worth found on this expedition."""
    # In town everyone has arrived, even someone whose bearer was freed from a spell at the gate.
    together = [*ctx.company, *(who for who in ctx.state.party if who.waiting)]
    if ctx.state.home:
        together = ctx.state.party
    items = [item for _, item in inventory.carried(together)] + ctx.state.journey.baggage
    found = [item for item in items if item.loot and ctx.kind_of(item).treasure]
    return sum(ctx.kind_of(item).worth * item.count for item in found) // COPPER_A_SILVER


def leave_stragglers(ctx: Context) -> None:
    """Whoever is neither walking with the party nor carried by it is lost."""
    for who in ctx.state.party:
        if who not in ctx.company:
            death.kill(ctx, who, say("name.left_behind"))


def leave_the_map(ctx: Context) -> None:
    """Leave a level for the open air. Lights are put out, and creatures bound by a spell are freed."""
    state = ctx.state
    leave_stragglers(ctx)
    if ctx.adventurers:
        followers.release_spellbound(ctx, everyone=True)
    for who, item in lighting.carried_lights(ctx):
        torches.put_out(ctx, who, item)
    passing = {band.id for band in state.bands if band.leaves_at}
    leavers = [one for one in state.monsters if one.band in passing or one.site == WILDS]
    monsters.dismiss(ctx, leavers, Leaving.PASSING)
    ctx.here.left = state.clock


def reach_town(ctx: Context) -> None:
    state = ctx.state
    if ctx.on_a_map:
        leave_the_map(ctx)
    state.home = True
    state.abroad = False
    state.journey = Journey(
        fair_until=state.journey.fair_until, animals=state.journey.animals, baggage=state.journey.baggage
    )


def _sell_treasure(ctx: Context) -> int:
    """Sell the haul. What the adventure needs is kept, though its experience is given now, and only now."""
    takings = 0
    kept = []
    for items in (*(who.items for who in ctx.state.party), ctx.state.journey.baggage):
        for item in [item for item in items if item.loot and ctx.kind_of(item).treasure]:
            if quest_items.is_needed(ctx, item.kind):
                item.loot = False
                kept.append(item)
            else:
                takings += ctx.kind_of(item).worth * inventory.remove(ctx, items, item).count
    if kept:
        ctx.emit("home.kept", rule="town.market", items=listed(inventory.names_of(ctx, kept)))
    ctx.state.bank += takings
    return takings


def _experience_share(ctx: Context, who: Creature) -> float:
    """A member has a whole share, a retainer with a class has their role's, and other hirelings have none."""
    role = ctx.role_of(who)
    if not role:
        return 1
    return role.share if role.classed else 0


def _award_experience(ctx: Context, share: int) -> list[TallyRow]:
    rows = []
    for who in ctx.state.party:
        if portion := _experience_share(ctx, who):
            old_level = who.level
            ctx.rules.award(ctx, who, int(share * portion))
            rows.append(TallyRow(who.name, who.xp, who.level, who.level > old_level))
            rows[-1].levels = max(1, who.level - old_level)
    return rows


def _lose_the_incurable(ctx: Context) -> None:
    """Those whom the town cannot cure die, and the leader takes their belongings."""
    for who in ctx.company:
        incurable = [each for each in who.conditions if ctx.things.conditions[each.kind].incurable]
        if incurable:
            departures.hand_over(ctx, who)
            death.kill(ctx, who, incurable[0].cause)


def come_home(ctx: Context) -> None:
    """Sell the haul, bury the lost, pay the hired, and share the experience among the survivors."""
    state = ctx.state
    _lose_the_incurable(ctx)
    reach_town(ctx)
    followers.tempt_to_steal(ctx)
    treasure = treasure_xp(ctx)
    foes = state.foe_xp
    takings = _sell_treasure(ctx)
    for who in ctx.walkers:
        if ctx.takes_orders(who):
            inventory.put_sacks_away(ctx, who)
    succession.bury(ctx)
    if state.wiped:
        return
    lost = succession.latest_dead(ctx)
    paid = expenses.pay_shares(ctx, takings) + expenses.pay_for_the_dead(ctx, lost)
    share = int(
        (treasure + foes + state.deed_xp) / max(1, sum(_experience_share(ctx, who) for who in state.party))
    )
    ctx.emit(
        "home.tally",
        event_type=EventType.CAME_HOME,
        rule="xp.award",
        tone="good",
        alert=True,
        treasure=treasure,
        foes=foes,
        share=share,
    )
    if state.deed_xp:
        ctx.emit("xp.deeds", rule="xp.deeds", tone="good", n=state.deed_xp)
    patrons.pay_if_earned(ctx)
    rows = _award_experience(ctx, share)
    succession.find_an_heir(ctx)
    paid += expenses.pay_wages(ctx)
    if paid:
        ctx.emit("retainer.paid", rule="town.retainers", price=money(paid))
    state.tally = Tally(treasure, foes, state.clock - state.set_out, rows, [who.name for who in lost], paid)
    state.tally.deeds = state.deed_xp
    state.foe_xp = 0
    state.deed_xp = 0
    succession.gather_candidates(ctx)
