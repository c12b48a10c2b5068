"""Those who go with the company without being of it: the hired, the charmed and the conjured."""

from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.creatures import damage, traits
from crawler.engine.items import encumbrance, inventory
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature, Service
from crawler.engine.model.item import Item
from crawler.engine.monsters import monsters
from crawler.engine.town.facilities import copper
from crawler.world import grid

FRIGHTENED = "frightened"


def has_room(ctx: Context) -> bool:
    return sum(not who.death for who in ctx.state.party) < ctx.tuning.largest_company


def join(ctx: Context, who: Creature) -> None:
    who.id, who.site, who.at = ctx.new_id(), ctx.state.site, ctx.state.trail[-1]
    for item in who.items:
        item.id = ctx.new_id()
    who.needs.food = who.needs.water = who.needs.sleep = ctx.state.clock
    ctx.state.party.append(who)


def engage(ctx: Context, who: Creature, service: Service) -> None:
    """What a retainer comes with is theirs, whoever is carrying it."""
    who.service, service.name = service, who.name
    for item in who.items:
        item.own = True
    join(ctx, who)


def _company_stores(ctx: Context) -> list[list[Item]]:
    members = (who.items for who in ctx.state.party if not who.service)
    return [*members, ctx.state.journey.baggage, ctx.state.town.strongbox]


def inherit_kit(ctx: Context) -> None:
    """When one dies or joins the company, kit that no retainer is holding becomes the company's."""
    for items in _company_stores(ctx):
        for item in items:
            item.own = False


def ordinary(ctx: Context, name: str, level: int, service: Service) -> Creature:
    who = ctx.rules.follower(ctx.state.dice, name, level)
    inventory.outfit(ctx.rules, who, ctx.tuning.town.roles[service.role].kit)
    who.service, service.name = service, name
    who.policies = dict.fromkeys(ctx.rules.tables.reactions, "never")
    return who


def conjure(ctx: Context, name: str, level: int, service: Service, at: Pos) -> Creature | None:
    if not has_room(ctx):
        return None
    join(ctx, who := ordinary(ctx, name, min(level, ctx.rules.top_level()), service))
    who.at = at if grid.cell(ctx.here.cells, at) in grid.WALKABLE else ctx.leader.at
    who.at = ctx.free_cell_for(who)
    return who


def part_with(ctx: Context, who: Creature) -> None:
    """They leave the party, and leave behind all that they still hold."""
    for body in encumbrance.borne_by(ctx, who):
        body.carried_by = 0
    ctx.state.party.remove(who)
    inventory.leave_behind(ctx, who, list(who.items))


def discharge(ctx: Context, service: Service) -> None:
    """In town. They go with the kit that they came with, and take back any that was borrowed."""
    ctx.state.town.staff = [other for other in ctx.state.town.staff if other is not service]
    for who in [who for who in ctx.state.party if who.service is service]:
        role = ctx.tuning.town.roles[service.role]
        for items in (who.items, *_company_stores(ctx)):
            items[:] = [item for item in items if not (item.own and (role.classed or item.kind in role.kit))]
        part_with(ctx, who)


def release_the_bound(ctx: Context, everyone: bool = False) -> None:
    """Spells of service end when their time is up, and all of them under the open sky."""
    for who in list(ctx.state.party):
        service = who.service
        if service and service.role in ("charmed", "summoned") and len(ctx.state.party) > 1:
            spent = who.death or (service.role == "summoned" and who.hp <= 0)
            if everyone or spent or 0 < service.until <= ctx.state.clock:
                ctx.emit("magic.departs", "magic.spells", tone="quiet", who=who.name)
                part_with(ctx, who)


def muster(ctx: Context) -> None:
    """Between deeds: those who have had enough, or are no longer held, go."""
    release_the_bound(ctx)
    monsters.dismiss(
        ctx, [one for one in ctx.state.monsters if one.away and damage.is_gone_for_good(ctx, one)]
    )
    for who in [who for who in ctx.walkers if who.service and who.service.deserting]:
        if len(ctx.walkers) > 1:
            ctx.emit("retainer.deserts", "town.retainers", tone="warning", alert=True, who=who.name)
            part_with(ctx, who)


def _stays_true(ctx: Context, who: Creature, trial: str) -> bool:
    assert who.service
    if who.service.morale >= FEARLESS or (trial != "profit" and traits.has(ctx, who, "steadfast")):
        return True
    roll = ctx.roll(ctx.rules.nerve(ctx, who.service.morale))
    key = "retainer.loyal" if roll.passed else "retainer.breaks"
    ctx.emit(
        key,
        "town.retainers",
        [roll],
        "quiet" if roll.passed else "warning",
        who=who.name,
        when=say(f"loyalty.{trial}"),
    )
    return roll.passed


def test_loyalty(ctx: Context) -> None:
    """In a fight, once for each cause: being sent in front, a bad wound, and a member's fall."""
    someone_fell = any(
        not ctx.is_able(who) and not (who.carried_by or who.abandoned)
        for who in ctx.state.party
        if not who.service
    )
    for who in ctx.walkers:
        if not (service := who.service) or service.deserting:
            continue
        fodder = who is ctx.state.party[0] and not ctx.takes_orders(who)
        trials = {"fodder": fodder, "wound": who.hp * 2 < who.max_hp, "casualty": someone_fell}
        due = [trial for trial, come in trials.items() if come and trial not in service.shaken]
        service.shaken += due
        if due and not _stays_true(ctx, who, due[0]):
            service.deserting = True
            damage.afflict(ctx, who, FRIGHTENED, say("name.danger"), rule="town.retainers")


def tempt(ctx: Context) -> None:
    """At the town gate, whoever is carrying a fortune for someone else thinks it over."""
    for who in [who for who in ctx.walkers if who.service and ctx.adventurers]:
        booty = [item for item in who.items if item.loot and ctx.kind_of(item).treasure]
        held = sum(ctx.kind_of(item).worth * item.count for item in booty)
        if held >= copper(ctx.tuning.town.hiring.tempting) and not _stays_true(ctx, who, "profit"):
            ctx.emit("retainer.absconds", "town.retainers", tone="danger", who=who.name, price=money(held))
            who.items = [item for item in who.items if item not in booty]
            assert who.service
            discharge(ctx, who.service)
