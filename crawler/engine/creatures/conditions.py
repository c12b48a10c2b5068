"""Conditions, such as sleep or poison: putting someone under one, what it adds to rolls, and ending it."""

from crawler.content.conditions import ConditionKind, Trait
from crawler.content.effects import Ability
from crawler.content.pack import Pack
from crawler.core.clock import HOUR
from crawler.core.phrase import Word, say
from crawler.core.rolls import Term
from crawler.engine.creatures import death, traits
from crawler.engine.items import fragile
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Tone


def has_condition(who: Creature, kind: str) -> bool:
    return any(condition.kind == kind for condition in who.conditions)


def condition_terms(things: Pack, who: Creature, what: str) -> list[Term]:
    """What their conditions add to a number. `what` is a field of `ConditionKind`, such as `attack`."""
    parts = []
    for condition in who.conditions:
        kind = things.conditions[condition.kind]
        value = getattr(kind, what) * condition.degree
        if what in ("attack", "save", "skill"):
            value += kind.rolls * condition.degree
        if kind.pool and what in ("attack", "save"):
            value += min(kind.pool, condition.degree - condition.spent)
        if value:
            parts.append(Term(kind.name, value))
    if who.bonus and what in ("attack", "save", "skill"):
        parts += one_off_terms(who, what)
    return parts


def one_off_terms(who: Creature, what: str) -> list[Term]:
    """The referee's one-off bonus, if it is for this kind of roll. `Context.roll` uses it up."""
    if not who.bonus or who.bonus.on not in ("any", what):
        return []
    reason = who.bonus.reason or say("term.ruling")
    return [Term(reason, who.bonus.amount, one_off_of=who.id)]


def ability_shift(who: Creature, ability: Ability) -> int:
    """What their conditions add to an ability score."""
    return sum([condition.abilities.get(ability, 0) for condition in who.conditions])


def afflict(
    ctx: Context,
    who: Creature,
    kind: str,
    cause: Word,
    seconds: int = 0,
    rule: str = "",
    degree: int = 1,
    source: Source | None = None,
    *,
    poison: bool = False,
) -> None:
    """Put someone under a condition. With no seconds it lasts until it is cured."""
    if who.death or traits.is_immune(ctx, who, kind):
        return
    entry = ctx.things.conditions[kind]
    dose = Condition(
        kind,
        cause,
        degree=degree,
        abilities=dict(entry.abilities),
        levels=entry.levels,
        poison=poison,
        lasting=entry.lasting,
    )
    if source:
        dose.spell = source.spell
        dose.about = source.about
    if course := entry.course:
        dose.due = ctx.state.clock + (course.incubation_hours + course.hours) * HOUR
        dose.until = dose.due + (course.times - 1) * course.hours * HOUR
    elif seconds:
        dose.until = ctx.state.clock + seconds
    present = next((condition for condition in who.conditions if condition.kind == kind), None)
    if not present:
        _add_condition(ctx, who, dose, rule or _rule_of(entry, by_spell=bool(dose.spell)))
    elif not entry.fatal and not entry.course:
        _renew_condition(ctx, who, present, dose)


def _rule_of(kind: ConditionKind, *, by_spell: bool) -> str:
    """The rule that the log names when a condition begins or ends."""
    return kind.rule or ("magic.spells" if by_spell else "")


def _add_condition(ctx: Context, who: Creature, condition: Condition, rule: str) -> None:
    entry = ctx.things.conditions[condition.kind]
    was_able = ctx.is_able(who)
    who.conditions.append(condition)
    collapses = was_able and not ctx.is_able(who)
    alarming = who.is_hero and collapses
    tone: Tone = "danger" if alarming else "plain"
    ctx.emit("harm.condition", rule=rule, tone=tone, alert=alarming, who=ctx.name(who), condition=entry.name)
    if collapses:
        fragile.suffer_accident(ctx, who, "struck_down")
        death.collapse(ctx, who)
    if not who.is_hero:
        if "absent" in entry.traits:
            who.away = True
        if "beaten" in entry.traits:
            death.defeat(ctx, who)


def _renew_condition(ctx: Context, who: Creature, present: Condition, dose: Condition) -> None:
    """Add a second dose to a condition. It never shortens or weakens the first."""
    entry = ctx.things.conditions[present.kind]
    present.until = FOREVER if FOREVER in (dose.until, present.until) else max(dose.until, present.until)
    present.degree = present.degree + dose.degree if entry.stacks else max(dose.degree, present.degree)
    present.spent = 0
    present.about = dose.about or present.about
    if dose.spell and present.spell:
        # It goes last, since it is now the latest spell laid on them.
        who.conditions = [*(other for other in who.conditions if other is not present), present]
        ctx.emit("harm.condition", rule="magic.spells", who=ctx.name(who), condition=entry.name)


def cure(ctx: Context, who: Creature, kind: str, rule: str = "") -> None:
    """End a condition, if they are under it. A hero who can stand again rejoins the party."""
    if who.death or not has_condition(who, kind):
        return
    by_spell = any(condition.spell for condition in who.conditions if condition.kind == kind)
    who.conditions = [condition for condition in who.conditions if condition.kind != kind]
    entry = ctx.things.conditions[kind]
    rule = rule or _rule_of(entry, by_spell=by_spell)
    ctx.emit("harm.recovers", rule=rule, who=ctx.name(who), condition=entry.name)
    if who.away and not traits.has(ctx, who, "absent"):
        _bring_back(ctx, who)
    if who.is_hero and ctx.is_able(who):
        who.carried_by = 0
        who.abandoned = False
        if who.site != ctx.state.site:
            who.site = ctx.state.site
            who.at = ctx.state.trail[0]


def conditions_of_sort(ctx: Context, who: Creature, sort: str) -> list[Condition]:
    def belongs(condition: Condition, kind: ConditionKind) -> bool:
        if sort == "poison":
            return condition.poison
        if sort == "disease":
            return bool(kind.course)
        return kind.sort == sort

    return [
        condition for condition, kind in traits.conditions_of(ctx.things, who) if belongs(condition, kind)
    ]


def expire(ctx: Context) -> None:
    """End the conditions whose time is up. A fatal one kills."""
    for who in (*ctx.state.party, *ctx.state.monsters):
        run_out = [condition for condition in who.conditions if FOREVER < condition.until <= ctx.state.clock]
        for condition in run_out:
            # A disease is ended by its own course, which runs only while someone is on their feet.
            if condition.due and who.is_hero and ctx.walkers:
                continue
            entry = ctx.things.conditions[condition.kind]
            if entry.fatal:
                death.kill(ctx, who, condition.cause, entry.rule or "harm.damage")
            elif entry.then and not who.death:
                afflict(ctx, who, entry.then, condition.cause, rule="heal.wake" if entry.helpless else "")
                who.conditions.remove(condition)
            else:
                cure(ctx, who, condition.kind, entry.rule)


def cure_all_with(ctx: Context, who: Creature, trait: Trait) -> None:
    """Cure each of their conditions that has this trait."""
    for condition, kind in traits.conditions_of(ctx.things, who):
        if trait in kind.traits:
            cure(ctx, who, condition.kind)


def _bring_back(ctx: Context, monster: Creature) -> None:
    """Return a monster that was driven off to where it stood. Its band must be met afresh."""
    band = ctx.band(monster.band)
    monster.away = False
    band.met = band.unaware = False
    band.heard = True
    if monster.site == ctx.state.site:
        monster.at = ctx.free_cell_for(monster)
