"""Lingering magic at the moment when it acts: turning a blow, breaking a fall, being spent."""

from crawler.content import effects as fx
from crawler.core.clock import ROUND
from crawler.core.dice import at_level, figure_at
from crawler.core.geometry import feet
from crawler.core.phrase import say
from crawler.core.rolls import amount
from crawler.engine.creatures import damage, traits
from crawler.engine.items import encumbrance
from crawler.engine.magic import zones
from crawler.engine.model.condition import Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters


def _use(ctx: Context, who: Creature, condition: Condition, amount: int, store: int) -> None:
    condition.spent += amount
    if condition.spent >= store:
        damage.cure(ctx, who, condition.kind)


def draw_on_pools(ctx: Context, who: Creature) -> None:
    """They have just made a roll that a store of points went into."""
    for condition, kind in traits.worn(ctx.things, who):
        if kind.pool:
            _use(ctx, who, condition, kind.pool, condition.degree)


def turns_aside(ctx: Context, attacker: Creature, victim: Creature, missile: bool) -> bool:
    """Whether an attack is wasted before it is rolled."""
    names = {"who": monsters.known_as(ctx, attacker), "victim": monsters.known_as(ctx, victim)}
    if traits.has(ctx, victim, "missile_proof") if missile else traits.is_barred(ctx, attacker, victim):
        ctx.emit("magic.warded", "magic.spells", (), "plain", False, False, **names)
        return True
    for condition, kind in traits.worn(ctx.things, victim):
        if "images" in kind.traits:
            figures = condition.degree - condition.spent + 1
            pick = ctx.roll(amount("magic.spells", say("roll.image"), f"d{figures}"))
            if pick.total > 1:
                ctx.emit("magic.image", "magic.spells", [pick], "plain", False, False, **names)
                _use(ctx, victim, condition, 1, condition.degree)
                return True
            ctx.emit("magic.true_figure", "magic.spells", [pick], "quiet", False, False, **names)
    return False


def dares_attack(ctx: Context, attacker: Creature, victim: Creature) -> bool:
    """Sanctuary has to be overcome afresh each round."""
    if not traits.has(ctx, victim, "sanctuary") or not (
        check := ctx.rules.challenge(ctx, Challenge("magic", attacker))
    ):
        return True
    roll = ctx.roll(check)
    key = "magic.dares" if roll.passed else "magic.balks"
    ctx.emit(key, "magic.spells", [roll], who=monsters.known_as(ctx, attacker), victim=ctx.name(victim))
    return roll.passed


def smoulder(ctx: Context) -> None:
    """Deal the damage of each round that has passed, for conditions that burn."""
    for who in (*ctx.state.party, *ctx.state.monsters):
        for condition, kind in traits.worn(ctx.things, who) if who.conditions else ():
            rounds_left = max(0, -((ctx.state.clock - condition.until) // ROUND))
            while kind.burns and condition.spent < len(kind.burns) - rounds_left and not who.death:
                dice = at_level(kind.burns[condition.spent], 1)
                condition.spent += 1
                if dice:
                    damage.strike(
                        ctx, who, fx.Damage(dice, "fire"), condition.cause, "harm.damage", "magic.spells"
                    )


def break_fall(ctx: Context, who: Creature) -> bool:
    """Whether they float down, by a spell that is on them or one cast as they drop."""
    if not traits.has(ctx, who, "feather"):
        ready = (
            (caster, name)
            for caster in (ctx.walkers if who.is_hero else ())
            for name in caster.spells
            if (spell := ctx.things.spells[name]).reflex
            and feet(caster.at, who.at) <= figure_at(spell.feet, caster.level)
            and not encumbrance.load_of(ctx, caster).stops_magic
            and not zones.is_silent(ctx, caster.at)
        )
        if not (found := next(ready, None)):
            return False
        found[0].spells.remove(found[1])
        ctx.emit("magic.casts", "magic.spells", who=found[0].name, spell=ctx.things.spells[found[1]].name)
    ctx.emit("magic.floats", "harm.fall", tone="good", who=ctx.name(who))
    return True
