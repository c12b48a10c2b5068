"""Each member's standing role in a fight, and how far forward it lets them go."""

from typing import get_args

from crawler.engine.items import inventory
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.order_state import BattleRole
from crawler.engine.model.rule_answers import CombatProfile

ROLES: tuple[BattleRole, ...] = get_args(BattleRole)


def role_of(ctx: Context, who: Creature) -> BattleRole:
    """The role that the player chose, or else the usual one. Those who are not paid to fight keep back."""
    if not ctx.takes_orders(who):
        return "back"
    return who.battle_role or ctx.cached((usual_role, who.id), lambda: usual_role(ctx, who))


def _profile(ctx: Context, who: Creature) -> CombatProfile:
    return ctx.cached((_profile, who.id), lambda: ctx.rules.combat_profile(who))


def usual_role(ctx: Context, who: Creature) -> BattleRole:
    """The role that suits their class and gear."""
    gear = [ctx.kind_of(item) for item in who.items if item.slot in ("worn", "hands", "belt")]
    if any(kind.armour in ctx.tuning.orders.front_armour for kind in gear):
        return "front"
    profile = _profile(ctx, who)
    if profile.frail_caster:
        return "back"
    if any(kind.shield for kind in gear):
        return "front"
    if profile.long_weapon:
        return "second"
    if missile_weapons(ctx, who):
        return "missiles"
    if profile.warrior and profile.armoured:
        return "front"
    return "second" if profile.warrior or profile.armoured else "back"


def missile_weapons(ctx: Context, who: Creature) -> list[Item]:
    """The bows and slings at hand that they can use and have something to shoot from."""
    found = []
    for item in who.items:
        kind = ctx.kind_of(item)
        if item.slot not in ("hands", "belt") or not kind.weapon or not ctx.rules.hands_needed(who, kind):
            continue
        ammunition = ctx.rules.ammunition(kind)
        if ammunition and inventory.find_kind([who], ammunition):
            found.append(item)
    return found


def ready_missile_weapon(ctx: Context, who: Creature) -> Item | None:
    """A bow or sling that is in hand, or can be taken up without letting go of a light or the map."""
    for item in missile_weapons(ctx, who):
        if item.slot == "hands":
            return item
        in_the_way = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
        if not any(other.lit_until or other.leaf for other in in_the_way):
            return item
    return None


def shooters(ctx: Context) -> list[Creature]:
    """Those who would shoot if they were ordered to."""
    return [who for who in ctx.walkers if ctx.takes_orders(who) and ready_missile_weapon(ctx, who)]


@cached_query
def fighters(ctx: Context) -> list[Creature]:
    """Those who will walk into a melee. The badly hurt do so only if nobody else will, and those who keep
    back only if they are the last on their feet.
    """
    willing = [who for who in ctx.walkers if ctx.takes_orders(who)]
    forward = [who for who in willing if role_of(ctx, who) != "back"] or willing
    return [who for who in forward if not _profile(ctx, who).badly_hurt] or forward


@cached_query
def vanguard(ctx: Context) -> list[Creature]:
    """The fighters with the most forward role, who alone will be the first to meet a foe."""
    ranks = [(ROLES.index(role_of(ctx, who)), who) for who in fighters(ctx)]
    foremost = min((rank for rank, _ in ranks), default=0)
    return [who for rank, who in ranks if rank == foremost]
