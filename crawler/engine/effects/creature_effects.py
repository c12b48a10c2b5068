"""Effects on one creature: damage, healing, conditions and saving throws."""

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.dice import at_level
from crawler.core.phrase import Word, say
from crawler.core.rolls import Check, Term, terms
from crawler.engine.creatures import damage, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.durations import seconds_of
from crawler.engine.items import fragile, inventory
from crawler.engine.magic import wards
from crawler.engine.map import light_loss, torches
from crawler.engine.model.consequences import Consequence, Origin, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge


def hurt(ctx: Context, effect: fx.Damage, who: Creature, step: Apply) -> None:
    damage.strike(ctx, who, effect, step.cause, "harm.damage", step.origin.value, by=ctx.find(step.source.by))


def fall(ctx: Context, effect: fx.Fall, who: Creature, step: Apply) -> None:
    if wards.break_fall(ctx, who):
        return
    ctx.emit("harm.falls", rule="harm.fall", tone="danger", who=ctx.name(who), feet=effect.feet)
    fragile.suffer_accident(ctx, who, "fall")
    landing = fx.Damage(ctx.rules.fall_dice(effect.feet))
    damage.strike(ctx, who, landing, step.cause, "harm.fall", "harm.fall")


def heal(ctx: Context, effect: fx.Heal, who: Creature, step: Apply) -> None:
    if any(ctx.things.conditions[condition.kind].incurable for condition in who.conditions):
        ctx.emit("harm.past_healing", rule="harm.damage", tone="warning", who=ctx.name(who))
        return
    points, rolls = ctx.rules.hit_points(ctx, effect.dice, "harm.damage")
    ctx.emit("harm.healed", rule="harm.damage", rolls=rolls, tone="good", who=ctx.name(who), n=points)
    damage.suffer(ctx, Consequence(who.id, "heal", step.cause, points))


def weaken(ctx: Context, effect: fx.Weaken, who: Creature, step: Apply) -> None:
    points = ctx.state.dice.total(effect.dice, "rules", "harm.ability")
    loss = Consequence(
        who.id, "weaken", step.cause, points, ability=effect.ability, permanent=effect.permanent
    )
    damage.suffer(ctx, loss)


def age(ctx: Context, effect: fx.Age, who: Creature, step: Apply) -> None:
    grow_older(ctx, who, ctx.state.dice.total(effect.dice, "rules", "harm.aging"), step.cause)


def die(ctx: Context, effect: fx.Die, who: Creature, step: Apply) -> None:
    damage.suffer(ctx, Consequence(who.id, "death", step.cause, poison=step.origin is Origin.POISON))


def afflict(ctx: Context, effect: fx.Afflict, who: Creature, step: Apply) -> None:
    seconds = seconds_of(ctx, effect, _without_needless_grace(ctx, step.source, effect, who))
    degree = ctx.state.dice.total(at_level(effect.degree, step.source.level), "rules", "magic.degree")
    affliction = Consequence(
        who.id,
        "condition",
        step.cause,
        seconds,
        effect.condition,
        degree=max(1, degree),
        source=step.source,
        poison=step.origin is Origin.POISON,
    )
    damage.suffer(ctx, affliction)


def cure(ctx: Context, effect: fx.Cure, who: Creature, step: Apply) -> None:
    damage.suffer(ctx, Consequence(who.id, "cure", step.cause, condition=effect.condition))


def lift(ctx: Context, effect: fx.Lift, who: Creature, step: Apply) -> None:
    if damage.can_cure_sort(ctx, who, effect.sort):
        damage.cure_sort(ctx, who, effect.sort)
    elif not step.source.spell:
        ctx.emit("magic.nothing_to_lift", rule="magic.spells", who=ctx.name(who))


def save(ctx: Context, effect: fx.Save, who: Creature, step: Apply) -> None:
    against_poison = effect.against == "poison"
    if who.death:
        # A spell can give someone who died of poison a second save.
        if against_poison and who.death.poison and step.source.spell:
            _roll_and_branch(ctx, effect, who, step, saving_throw(ctx, effect, who, step.source))
        return
    swallowed = against_poison and step.origin is Origin.OTHER and not step.source.by
    if swallowed and traits.is_immune(ctx, who, "swallowed"):
        ctx.emit("magic.pure", rule="magic.spells", tone="good", who=ctx.name(who))
        step.then(ctx, effect.passed)
        return
    origin = _origin_of_poison(step) if against_poison else Origin.OTHER
    _roll_and_branch(ctx, effect, who, step, saving_throw(ctx, effect, who, step.source), origin)
    wards.draw_on_pools(ctx, who)


def check_skill(ctx: Context, effect: fx.SkillCheck, who: Creature, step: Apply) -> None:
    tested = effect.skill or effect.ability
    assert tested
    check = ctx.rules.challenge(ctx, Challenge(tested, who, effect.difficulty))
    _roll_and_branch(ctx, effect, who, step, check)


def douse(ctx: Context, effect: fx.Douse, who: Creature, step: Apply) -> None:
    for item in inventory.held(who):
        if item.lit_until and effect.breaks and light_loss.can_break(ctx, item):
            light_loss.break_lantern(ctx, inventory.Carried(who, item))
        elif item.lit_until:
            torches.snuff(ctx, item)
            light = inventory.name_of(ctx, item)
            ctx.emit(
                "light.out", rule="light.burn", tone="warning", alert=True, who=ctx.name(who), item=light
            )
    if effect.soaks and who.is_hero and light_loss.would_be_soaked(ctx, [who]):
        light_loss.soak(ctx, [who])


def _origin_of_poison(step: Apply) -> Origin:
    """A save against poison is plain poisoning, unless a disease or a relic called for it."""
    return Origin.POISON if step.origin in (Origin.OTHER, Origin.TRAP, Origin.SPELL) else step.origin


def _roll_and_branch(
    ctx: Context,
    effect: fx.Branching,
    who: Creature,
    step: Apply,
    check: Check | None,
    origin: Origin = Origin.OTHER,
) -> None:
    passed = False
    if check:
        roll = ctx.roll(check, by=who)
        passed = roll.passed
        outcome = say("outcome.passes" if passed else "outcome.fails")
        what = check.label if isinstance(effect, fx.Save) else say("roll.of", what=check.label)
        ctx.emit("check", rule=origin.value, rolls=[roll], who=ctx.name(who), outcome=outcome, what=what)
    step.then(ctx, effect.passed if passed else effect.failed, origin=origin)


def _without_needless_grace(ctx: Context, source: Source, effect: fx.Afflict, who: Creature) -> Source:
    """If a condition costs its victim the round under way, that round counts as its first."""
    kind = ctx.things.conditions[effect.condition]
    disables = kind.helpless or "dazed" in kind.traits or "flees" in kind.traits
    if source.grace and disables and not ctx.rules.has_acted(who):
        return replace(source, grace=0)
    return source


def _own_modifier(save: fx.Save, source: Source) -> list[Term]:
    """A save's own bonus or penalty. It is put down to a spell only if one was cast."""
    if source.spell:
        return terms(spell=save.bonus)
    return terms(weak_threat=save.bonus) if save.bonus > 0 else terms(strong_threat=save.bonus)


def saving_throw(ctx: Context, save: fx.Save, who: Creature, source: Source) -> Check | None:
    attacker = ctx.find(source.by)
    protection = traits.ward_terms(ctx, attacker, who) if attacker else []
    aids = [*_own_modifier(save, source), *protection, *traits.resistance(ctx, who, save.element)]
    return ctx.rules.challenge(ctx, Challenge(save.against, who, save.difficulty, aids=aids))


def grow_older(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    if who.is_hero and years:
        who.years += years
        ctx.rules.feel_the_years(ctx, who, years, cause)
