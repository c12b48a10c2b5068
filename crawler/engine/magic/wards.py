"""Spells that stay on a creature and act later: turning a blow, burning, or breaking a fall."""

from math import ceil

from crawler.content import effects as fx
from crawler.core.clock import ROUND
from crawler.core.dice import at_level, figure_at
from crawler.core.geometry import feet
from crawler.core.phrase import say
from crawler.core.rolls import amount
from crawler.engine.creatures import conditions, damage, traits
from crawler.engine.items import encumbrance
from crawler.engine.magic import zones
from crawler.engine.model.condition import Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters


def _use_up(ctx: Context, who: Creature, condition: Condition, amount: int, capacity: int) -> None:
    condition.spent += amount
    if condition.spent >= capacity:
        conditions.cure(ctx, who, condition.kind)


def draw_on_pools(ctx: Context, who: Creature) -> None:
    """Spend from each store of bonus points that went into the roll that they have just made."""
    for condition, kind in traits.conditions_of(ctx.things, who):
        if kind.pool:
            _use_up(ctx, who, condition, kind.pool, condition.degree)


def turns_aside(ctx: Context, attacker: Creature, victim: Creature, *, missile: bool) -> bool:
    """Whether an attack is wasted before it is rolled."""
    who = monsters.known_as(ctx, attacker)
    whom = monsters.known_as(ctx, victim)
    warded = (
        traits.has(ctx, victim, "missile_proof") if missile else traits.is_warded_off(ctx, attacker, victim)
    )
    if warded:
        ctx.emit("magic.warded", rule="magic.spells", who=who, victim=whom)
        return True
    for condition, kind in traits.conditions_of(ctx.things, victim):
        if "images" in kind.traits:
            figures = condition.degree - condition.spent + 1
            pick = ctx.roll(amount("magic.spells", say("roll.image"), f"d{figures}"))
            if pick.total > 1:
                ctx.emit("magic.image", rule="magic.spells", rolls=[pick], who=who, victim=whom)
                _use_up(ctx, victim, condition, 1, condition.degree)
                return True
            ctx.emit(
                "magic.true_figure", rule="magic.spells", rolls=[pick], tone="quiet", who=who, victim=whom
            )
    return False


def dares_attack(ctx: Context, attacker: Creature, victim: Creature) -> bool:
    """Whether the attacker overcomes the victim's Sanctuary, if any. It must save afresh each round."""
    if not traits.has(ctx, victim, "sanctuary"):
        return True
    check = ctx.rules.challenge(ctx, Challenge("magic", attacker))
    if not check:
        return True
    roll = ctx.roll(check)
    key = "magic.dares" if roll.passed else "magic.balks"
    ctx.emit(
        key, rule="magic.spells", rolls=[roll], who=monsters.known_as(ctx, attacker), victim=ctx.name(victim)
    )
    return roll.passed


def deal_burning_damage(ctx: Context) -> None:
    """Deal the damage of each round that has passed, for conditions that burn."""
    for who in (*ctx.state.party, *ctx.state.monsters):
        if not who.conditions:
            continue
        for condition, kind in traits.conditions_of(ctx.things, who):
            rounds_left = max(0, ceil((condition.until - ctx.state.clock) / ROUND))
            while kind.burns and condition.spent < len(kind.burns) - rounds_left and not who.death:
                dice = at_level(kind.burns[condition.spent], 1)
                condition.spent += 1
                if dice:
                    damage.strike(
                        ctx, who, fx.Damage(dice, "fire"), condition.cause, "harm.damage", "magic.spells"
                    )


def break_fall(ctx: Context, who: Creature) -> bool:
    """Whether they float down, by a spell that is on them or one cast as they drop."""
    if not traits.has(ctx, who, "feather") and not _cast_as_they_fall(ctx, who):
        return False
    ctx.emit("magic.floats", rule="harm.fall", tone="good", who=ctx.name(who))
    return True


def _cast_as_they_fall(ctx: Context, who: Creature) -> bool:
    """The first member who has a spell to save a falling companion casts it. True if one did."""
    if not who.is_hero:
        return False
    for caster in ctx.walkers:
        for name in caster.spells:
            spell = ctx.things.spells[name]
            if not spell.reflex or feet(caster.at, who.at) > figure_at(spell.feet, caster.level):
                continue
            if encumbrance.load_of(ctx, caster).stops_magic or zones.is_silent(ctx, caster.at):
                continue
            caster.spells.remove(name)
            ctx.emit("magic.casts", rule="magic.spells", who=caster.name, spell=spell.name)
            return True
    return False
