"""Wounds, conditions and death, and the ledger that lets simultaneous blows all land."""

from crawler.content.effects import Ability
from crawler.content.things import Pack
from crawler.core.clock import HOUR
from crawler.core.phrase import Word
from crawler.core.rolls import Term
from crawler.engine import inventory
from crawler.engine.context import Context
from crawler.engine.state import FOREVER, Condition, Consequence, Creature, Death


def suffer(ctx: Context, consequence: Consequence) -> None:
    ctx.state.ledger.append(consequence)
    if not ctx.state.deferring:
        settle(ctx)


def wound(ctx: Context, who: Creature, amount: int, cause: Word) -> None:
    suffer(ctx, Consequence(who.id, "wound", cause, amount))


def settle(ctx: Context) -> None:
    """Apply everything in the ledger at once."""
    ledger, ctx.state.ledger = ctx.state.ledger, []
    for target in dict.fromkeys(entry.target for entry in ledger):
        who = ctx.find(target)
        if who is None or who.death:
            continue
        entries = [entry for entry in ledger if entry.target == target]
        if changes := [entry for entry in entries if entry.kind in ("wound", "heal")]:
            ctx.rules.settle_hit_points(ctx, who, changes)
        for entry in entries:
            if entry.kind == "death":
                kill(ctx, who, entry.cause)
            elif entry.kind == "condition":
                afflict(ctx, who, entry.condition, entry.cause, entry.amount)
            elif entry.kind == "cure":
                cure(ctx, who, entry.condition)
            elif entry.ability and not who.death:
                ctx.rules.weaken(ctx, who, entry.ability, entry.amount, entry.cause, entry.permanent)


def has(who: Creature, kind: str) -> bool:
    return any(condition.kind == kind for condition in who.conditions)


def condition_terms(things: Pack, who: Creature, what: str) -> list[Term]:
    """What their conditions add to one of the numbers that a condition can change."""
    parts = []
    for condition in who.conditions:
        kind = things.conditions[condition.kind]
        everywhere = kind.rolls if what in ("attack", "save", "skill") else 0
        if value := (getattr(kind, what) + everywhere) * condition.degree:
            parts.append(Term(kind.name, value))
    return parts


def ability_shift(who: Creature, ability: Ability) -> int:
    return sum([condition.abilities.get(ability, 0) for condition in who.conditions])


def afflict(ctx: Context, who: Creature, kind: str, cause: Word, seconds: int = 0, rule: str = "") -> None:
    """With no seconds it lasts until cured. A second dose never shortens the first."""
    if who.death:
        return
    entry, now = ctx.things.conditions[kind], ctx.state.clock
    until, due = now + seconds if seconds else FOREVER, 0
    if course := entry.course:
        due = now + (course.incubation_hours + course.hours) * HOUR
        until = due + (course.times - 1) * course.hours * HOUR
    if present := next((condition for condition in who.conditions if condition.kind == kind), None):
        if not (entry.fatal or entry.course):
            present.until = FOREVER if FOREVER in (until, present.until) else max(until, present.until)
        return
    was_able = ctx.is_able(who)
    who.conditions.append(Condition(kind, cause, until, due=due, abilities=dict(entry.abilities)))
    collapses = was_able and not ctx.is_able(who)
    ctx.emit(
        "harm.condition",
        rule or entry.rule,
        tone="danger" if who.is_hero and collapses else "plain",
        alert=who.is_hero and collapses,
        who=ctx.name(who),
        condition=entry.name,
    )
    if collapses:
        _collapse(ctx, who)


def cure(ctx: Context, who: Creature, kind: str, rule: str = "") -> None:
    if has(who, kind) and not who.death:
        who.conditions = [condition for condition in who.conditions if condition.kind != kind]
        entry = ctx.things.conditions[kind]
        ctx.emit("harm.recovers", rule or entry.rule, who=ctx.name(who), condition=entry.name)
        if who.is_hero and ctx.is_able(who):
            who.carried_by, who.abandoned = 0, False
            if who.site != ctx.state.site:
                who.site, who.at = ctx.state.site, ctx.state.trail[0]


def kill(ctx: Context, who: Creature, cause: Word, rule: str = "harm.damage") -> None:
    if who.death:
        return
    who.death = Death(cause, ctx.state.clock, who.last_clue)
    who.conditions = []
    if who.is_hero:
        ctx.emit("harm.dies", rule, tone="danger", alert=True, who=who.name, cause=cause)
        _collapse(ctx, who)
        if who.carried_by and not ctx.state.home:
            ctx.emit("carry.lays_down", "load.beyond", who=ctx.creature(who.carried_by).name, body=who.name)
        who.carried_by = 0
    else:
        ctx.emit("harm.slain", rule, tone="good", who=ctx.name(who))
        defeat(ctx, who)
        if ctx.state.fight:
            ctx.state.fight.sensed = who.at
    # What the dead carried stays with the body, where it can be taken like any other pile.
    pile = ctx.state.sites[who.site].piles.setdefault(who.at, []) if who.items else []
    for item in who.items:
        item.slot = "pack"
        inventory.add(pile, item)
    who.items = []


def defeat(ctx: Context, monster: Creature) -> None:
    """Credit a foe that was killed, routed or captured."""
    ctx.state.foe_xp += ctx.rules.foe_worth(ctx.species(monster))


def _collapse(ctx: Context, who: Creature) -> None:
    """Someone who falls lets go of their light and of anyone on their back."""
    for item in inventory.held(who):
        if item.lit_until:
            inventory.drop(ctx, who, item)
    for body in ctx.state.party:
        if body.carried_by == who.id:
            body.carried_by = 0
    if who.is_hero and not ctx.walkers:
        for member in ctx.state.party:
            member.waiting = False
    if who.is_hero and ctx.state.fight:
        ctx.state.fight.auto = -1


def expire(ctx: Context) -> None:
    """End the conditions whose time is up. A fatal one kills."""
    for who in (*ctx.state.party, *ctx.state.monsters):
        for condition in [c for c in who.conditions if FOREVER < c.until <= ctx.state.clock]:
            # A disease is ended by its own course, which runs only while someone is on their feet.
            if condition.due and who.is_hero and ctx.walkers:
                continue
            entry = ctx.things.conditions[condition.kind]
            if entry.fatal:
                kill(ctx, who, condition.cause, entry.rule or "harm.damage")
            elif entry.then and not who.death:
                afflict(ctx, who, entry.then, condition.cause, rule="heal.wake" if entry.helpless else "")
                who.conditions.remove(condition)
            else:
                cure(ctx, who, condition.kind, entry.rule)
