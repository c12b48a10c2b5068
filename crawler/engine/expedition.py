"""Setting out, changing level and coming home."""

from crawler.content.things import COPPER_A_SILVER
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine import closures, formation, harm, inventory, knowledge, lighting, monsters
from crawler.engine.context import Context
from crawler.engine.state import Creature, Item, Tally, TallyRow


def arrive(ctx: Context, site_id: str, at: Pos) -> None:
    state, site = ctx.state, ctx.sites[site_id]
    first_visit = site_id not in state.sites
    if first_visit:
        state.sites[site_id] = closures.fresh_site(site)
        state.charts[site_id] = knowledge.blank_chart(site.cells)
    state.site = site_id
    lighting.burn(ctx, state.clock)
    formation.gather(ctx, at)
    for monster in ctx.monsters:
        if monster.at == at:
            monster.at = formation.free_cells(ctx, at, len(state.party) + 1)[-1]
    if first_visit and site.level.text:
        ctx.emit("room", tone="prose", name=site.level.name or ctx.adventure.title, text=site.level.text)


def set_out(ctx: Context) -> None:
    """Enter the dungeon with a light burning and, if it can be done, someone mapping."""
    state = ctx.state
    state.home, state.tally, state.hurrying = False, None, False
    state.set_out, state.exposure = state.clock, 0
    for who in state.party:
        who.needs.food = who.needs.water = who.needs.sleep = state.clock
        who.needs.thirsts = 0
        for item in who.items:
            if ctx.kind_of(item).supply:
                have = inventory.count_kind([who], item.kind)
                who.supplies[item.kind] = max(have, who.supplies.get(item.kind, 0))
    first = next(iter(ctx.sites.values()))
    arrive(ctx, first.id, first.start)
    if not knowledge.mapper(ctx) and (paper := best_paper(ctx)) and inventory.find_tool(ctx, "ink"):
        name_mapper(ctx, paper[0] if ctx.is_able(paper[0]) else ctx.leader)
    lighting.relight(ctx)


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
    copper = sum(ctx.kind_of(item).worth * item.count for _, item in _treasures(ctx) if item.loot)
    return copper // COPPER_A_SILVER


def bury(ctx: Context) -> list[Creature]:
    """Strike the dead from the roll. If that is everyone, the game is over."""
    state = ctx.state
    lost = [who for who in state.party if who.death]
    if len(lost) == len(state.party):
        state.ending = "wiped"
    else:
        state.fallen += lost
        state.party = [who for who in state.party if not who.death]
    return lost


def come_home(ctx: Context) -> None:
    """Sell the haul, bury the lost, and share the experience among the survivors."""
    state = ctx.state
    for who in state.party:
        doomed = [c for c in who.conditions if ctx.things.conditions[c.kind].incurable]
        if who not in ctx.company:
            harm.kill(ctx, who, say("name.left_behind"))
        elif doomed:
            heir = ctx.leader
            for item in list(who.items):
                inventory.give(ctx.rules, heir, inventory.remove(ctx, who.items, item))
            harm.kill(ctx, who, doomed[0].cause)
    treasure, foes = treasure_xp(ctx), state.foe_xp
    for who, item in _treasures(ctx):
        if item.loot:
            state.bank += ctx.kind_of(item).worth * inventory.remove(ctx, who.items, item).count
    for _, item in lighting.carried_lights(ctx):
        lighting.snuff(ctx, item)
    lost = bury(ctx)
    share = (treasure + foes) // len(state.party)
    ctx.emit("home.tally", "xp.award", tone="good", alert=True, treasure=treasure, foes=foes, share=share)
    rows = []
    for who in state.party:
        level = who.level
        ctx.rules.award(ctx, who, share)
        rows.append(TallyRow(who.name, who.xp, who.level, who.level > level))
    state.tally = Tally(treasure, foes, state.clock - state.set_out, rows, [who.name for who in lost])
    state.home, state.foe_xp = True, 0
    wanderers = {band.id for band in state.bands if band.leaves_at}
    monsters.dismiss(ctx, [monster for monster in state.monsters if monster.band in wanderers])
