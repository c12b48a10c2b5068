"""Followers: hired retainers, and creatures that a spell has charmed or summoned."""

from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.creatures import conditions, death, departures, traits
from crawler.engine.items import encumbrance, inventory, quest_items, worth
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature, Service
from crawler.engine.model.item import Item
from crawler.engine.model.once_only import LoyaltyTrial
from crawler.engine.monsters import monsters
from crawler.engine.town.facilities import copper
from crawler.world import grid, terrain

FRIGHTENED = "frightened"


def has_room(ctx: Context) -> bool:
    return sum(not who.death for who in ctx.state.party) < ctx.tuning.largest_company


def join(ctx: Context, who: Creature) -> None:
    """Add someone to the back of the party."""
    who.id = ctx.new_id()
    who.site = ctx.state.site
    who.at = ctx.state.trail[-1]
    for item in who.items:
        item.id = ctx.new_id()
        item.came_free = True
    who.needs.food = who.needs.water = who.needs.sleep = ctx.state.clock
    ctx.state.party.append(who)


def engage(ctx: Context, who: Creature, service: Service) -> None:
    """Take on a retainer. What they come with is theirs, whoever is carrying it."""
    who.service = service
    service.name = who.name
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


def make_follower(ctx: Context, name: str, level: int, service: Service) -> Creature:
    """Make a follower who has no class, with the kit of their role."""
    who = ctx.rules.follower(ctx.state.dice, name, level)
    inventory.outfit(ctx.rules, who, ctx.tuning.town.roles[service.role].kit)
    who.service = service
    service.name = name
    who.policies = dict.fromkeys(ctx.rules.tables.reactions, "never")
    return who


def conjure(ctx: Context, name: str, level: int, service: Service, at: Pos) -> Creature | None:
    """Add a charmed or summoned creature to the party. None if the party is full."""
    if not has_room(ctx):
        return None
    who = make_follower(ctx, name, min(level, ctx.rules.top_level()), service)
    join(ctx, who)
    who.at = at if grid.cell(ctx.here.cells, at) in terrain.WALKABLE else ctx.leader.at
    who.at = ctx.free_cell_for(who)
    return who


def part_with(ctx: Context, who: Creature) -> None:
    """They leave the party, and leave behind all that they still hold."""
    for body in encumbrance.bodies_carried_by(ctx, who):
        body.carried_by = 0
    ctx.state.party.remove(who)
    departures.leave_everything(ctx, who)


def discharge(ctx: Context, service: Service) -> None:
    """Dismiss a retainer in town. They take the kit that they came with, even what was borrowed."""
    ctx.state.town.staff = [other for other in ctx.state.town.staff if other is not service]
    for who in [who for who in ctx.state.party if who.service is service]:
        role = ctx.tuning.town.roles[service.role]
        kit = []
        for items in (who.items, *_company_stores(ctx)):
            theirs = [item for item in items if item.own and (role.classed or item.kind in role.kit)]
            kit += [inventory.remove(ctx, items, item) for item in theirs]
        departures.tell_what_is_gone(ctx, who.name, kit)
        part_with(ctx, who)


def release_spellbound(ctx: Context, *, everyone: bool = False) -> None:
    """Free the charmed and summoned whose spell has ended, or `everyone` of them.

    When all are freed it is because the party is moving on, so they hand over what they hold.
    """
    for who in list(ctx.state.party):
        service = who.service
        if not service or service.role not in ("charmed", "summoned") or len(ctx.state.party) == 1:
            continue
        destroyed = who.death or (service.role == "summoned" and who.hp <= 0)
        time_is_up = 0 < service.until <= ctx.state.clock
        if everyone or destroyed or time_is_up:
            ctx.emit("magic.departs", rule="magic.spells", tone="quiet", who=who.name)
            if everyone:
                departures.hand_over(ctx, who)
            part_with(ctx, who)


def remove_departed(ctx: Context) -> None:
    """Between actions, remove deserters, followers whose spell has ended, and monsters gone for good."""
    release_spellbound(ctx)
    monsters.dismiss(
        ctx, [one for one in ctx.state.monsters if one.away and death.is_gone_for_good(ctx, one)]
    )
    for who in [who for who in ctx.walkers if who.service and who.service.deserting]:
        if len(ctx.walkers) > 1:
            ctx.emit("retainer.deserts", rule="town.retainers", tone="warning", alert=True, who=who.name)
            part_with(ctx, who)


def _stays_loyal(ctx: Context, who: Creature, trial: LoyaltyTrial) -> bool:
    """Roll a retainer's morale. `trial` is what the log gives as the cause."""
    assert who.service
    if who.service.morale >= FEARLESS or (trial != "profit" and traits.has(ctx, who, "steadfast")):
        return True
    roll = ctx.roll(ctx.rules.nerve(ctx, who.service.morale))
    key = "retainer.loyal" if roll.passed else "retainer.breaks"
    ctx.emit(
        key,
        rule="town.retainers",
        rolls=[roll],
        tone="quiet" if roll.passed else "warning",
        who=who.name,
        when=say(f"loyalty.{trial}"),
    )
    return roll.passed


def test_loyalty(ctx: Context) -> None:
    """Test each retainer once a fight for each cause: being sent in front, a bad wound, a member's fall."""
    someone_fell = any(
        not ctx.is_able(who) and not (who.carried_by or who.abandoned)
        for who in ctx.state.party
        if not who.service
    )
    for who in ctx.walkers:
        service = who.service
        if not service or service.deserting:
            continue
        sent_in_front = who is ctx.state.party[0] and not ctx.takes_orders(who)
        trials: dict[LoyaltyTrial, bool] = {
            "fodder": sent_in_front,
            "wound": who.hp * 2 < who.max_hp,
            "casualty": someone_fell,
        }
        due = [trial for trial, come in trials.items() if come and trial not in service.shaken]
        service.shaken += due
        if due and not _stays_loyal(ctx, who, due[0]):
            service.deserting = True
            conditions.afflict(ctx, who, FRIGHTENED, say("name.danger"), rule="town.retainers")


def tempt_to_steal(ctx: Context) -> None:
    """At the town gate, whoever is carrying a fortune for someone else thinks it over."""
    for who in [who for who in ctx.walkers if who.service and ctx.adventurers]:
        treasure = [item for item in who.items if item.loot and worth.is_pocketable(ctx, item)]
        booty = [item for item in treasure if not quest_items.is_needed(ctx, item.kind)]
        held = sum(ctx.kind_of(item).worth * item.count for item in booty)
        if held >= copper(ctx.tuning.town.hiring.tempting) and not _stays_loyal(ctx, who, "profit"):
            ctx.emit(
                "retainer.absconds", rule="town.retainers", tone="danger", who=who.name, price=money(held)
            )
            who.items = [item for item in who.items if item not in booty]
            assert who.service
            discharge(ctx, who.service)
