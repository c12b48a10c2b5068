"""Rule `move.stumble`: a party that gropes in the dark, or staggers under its load, has falls."""

from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import damage
from crawler.engine.dungeon import unrest
from crawler.engine.items import encumbrance, fragile
from crawler.engine.map import lighting
from crawler.engine.model.context import Context, Leg
from crawler.engine.model.creature import Creature

RULE = "move.stumble"


def _is_dark(ctx: Context) -> bool:
    """A scout has chosen the dark, and is not tripped by it."""
    is_scouting = any(who.waiting for who in ctx.state.party)
    return not (is_scouting or lighting.shows_a_light(ctx) or lighting.can_see(ctx))


def falls_to_expect(ctx: Context, leg: Leg) -> float:
    """On average, if the party's light stays as it is."""
    mishaps = ctx.tuning.mishaps
    causes = [_is_dark(ctx), unrest.is_staggering(ctx, leg.speed)].count(True)
    rolls = leg.steps * CELL_FEET / mishaps.stumble_feet
    return rolls * causes * mishaps.stumble / 6


def risk_a_step(ctx: Context) -> None:
    """Call this after each step. The roll comes once enough ground has been covered in either way."""
    mishaps = ctx.tuning.mishaps
    is_dark = _is_dark(ctx)
    is_laden = unrest.is_staggering(ctx, encumbrance.party_speed(ctx))
    if not ctx.walkers or not (is_dark or is_laden):
        return
    rolls, ctx.state.stumbled_feet = divmod(ctx.state.stumbled_feet + CELL_FEET, mishaps.stumble_feet)
    if not rolls:
        return
    chance = terms(darkness=mishaps.stumble if is_dark else 0, staggering=mishaps.stumble if is_laden else 0)
    who = encumbrance.slowest(ctx) if is_laden else ctx.leader
    roll = ctx.roll(Check(RULE, say("roll.stumble"), 6, goal="at_most", target=chance), "mishaps", by=who)
    if not roll.passed:
        ctx.emit("stumble.avoided", rolls=[roll], tone="quiet", who=who.name)
        return
    key = "stumble.laden" if is_laden else "stumble.dark"
    ctx.emit(key, rolls=[roll], tone="danger", who=who.name)
    _fall(ctx, who)


def _fall(ctx: Context, who: Creature) -> None:
    """It is loud and it hurts, but it never takes the last hit point."""
    timekeeping.make_noise(ctx)
    fragile.suffer_accident(ctx, who, "fall")
    points, rolls = ctx.rules.hit_points(ctx, ctx.tuning.mishaps.stumble_damage, RULE)
    points = min(points, who.hp - 1)
    if points > 0:
        ctx.emit("stumble.hurt", rule=RULE, rolls=rolls, tone="danger", who=who.name, n=points)
        damage.wound(ctx, who, points, say("name.mischance"))
