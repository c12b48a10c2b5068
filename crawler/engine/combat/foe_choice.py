"""Choosing a foe, a weapon and a place to stand by what the party has learnt.

Nothing here reads what a monster truly is, only its `Lore`. A harm that has not been tried is taken to work.
"""

from crawler.content.effects import Harm
from crawler.core.geometry import Pos, feet, nearest_first
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import resistances
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.lore import MULTIPLIERS
from crawler.engine.monsters import lore


def _is_missile_weapon(ctx: Context, item: Item | None) -> bool:
    return bool(item and ctx.rules.ammunition(ctx.kind_of(item)))


def _expected_harms(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> list[Harm]:
    """The weapon's harms, and fire too if they hold a torch and know that it would tell."""
    known = lore.of(ctx, foe.kind)
    harms = resistances.harms_of_weapon(ctx, item)
    fears_flame = known.harms.get("fire") == "dreads" or "fire" in known.seared_by
    if fears_flame and not _is_missile_weapon(ctx, item) and resistances.has_naked_flame(ctx, who):
        harms.append("fire")
    return harms


def known_multiplier(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> float:
    """What they expect this weapon's damage to be multiplied by. `None` is their fists."""
    known = lore.of(ctx, foe.kind).harms
    return max(MULTIPLIERS[known.get(harm, "hurts")] for harm in _expected_harms(ctx, who, foe, item))


def is_futile(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> bool:
    """Whether a member's blow is known to do nothing. Monsters learn nothing, and so always try."""
    return who.is_hero and not foe.is_hero and not known_multiplier(ctx, who, foe, item)


def _would_split(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> bool:
    splitting = set(lore.of(ctx, foe.kind).split_by).intersection(_expected_harms(ctx, who, foe, item))
    return bool(splitting) and 0 < known_multiplier(ctx, who, foe, item) <= 1


def _is_in_burst(ctx: Context, foe: Creature, at: Pos) -> bool:
    reach = lore.of(ctx, foe.kind).burst_feet
    return reach > 0 and feet(at, foe.at) <= reach


def weapon_worth(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> float:
    """The known multiplier, marked down if the blow would make two of the foe."""
    worth = known_multiplier(ctx, who, foe, item)
    if _would_split(ctx, who, foe, item):
        worth *= ctx.tuning.lore.backfire_weight
    return worth


def blow_worth(ctx: Context, who: Creature, foe: Creature, item: Item | None, origin: Pos) -> float:
    """The weapon's worth, marked down if the foe would burst over whoever struck from there."""
    worth = weapon_worth(ctx, who, foe, item)
    if _is_in_burst(ctx, foe, origin):
        worth *= ctx.tuning.lore.backfire_weight
    return worth


def is_in_shadow(ctx: Context, foe: Creature) -> bool:
    """Whether the party has a light that does not fall on this foe, as when a pillar is in the way."""
    return lighting.shows_a_light(ctx) and foe.at not in lighting.vision(ctx).lit


def remarks(ctx: Context, who: Creature, foe: Creature, item: Item | None) -> list[str | Phrase]:
    """What is known that bears on this attack, for its line in the list."""
    multiplier = known_multiplier(ctx, who, foe, item)
    found: list[str | Phrase] = [
        say(f"detail.known_{outcome}")
        for outcome, times in MULTIPLIERS.items()
        if times == multiplier and outcome != "hurts"
    ]
    if _would_split(ctx, who, foe, item):
        found.append(say("detail.known_splits"))
    if reach := lore.of(ctx, foe.kind).burst_feet:
        found.append(say("detail.known_bursts", feet=reach))
    if is_in_shadow(ctx, foe):
        found.append(say("detail.in_shadow"))
    return found


def weapons_at_hand(ctx: Context, who: Creature) -> list[Item]:
    """The weapons in hand or on the belt that they can use, and have ammunition for."""
    found = []
    for item in (*inventory.held(who), *inventory.in_slot(who, "belt")):
        kind = ctx.kind_of(item)
        if kind.weapon and ctx.rules.hands_needed(who, kind):
            ammunition = ctx.rules.ammunition(kind)
            if not ammunition or inventory.find_kind([who], ammunition):
                found.append(item)
    return found


def is_free_to_draw(ctx: Context, who: Creature, item: Item | None) -> bool:
    """Whether it is in hand, or can be without letting go of a light or the map."""
    if not item or item.slot == "hands":
        return True
    in_the_way = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
    return not any(other.lit_until or other.leaf for other in in_the_way)


def weapons_that_may_hurt(ctx: Context, who: Creature, foe: Creature) -> list[Item | None]:
    """Those at hand that are not known to be useless. Fists count only for someone who has no other."""
    weapons: list[Item | None] = [*weapons_at_hand(ctx, who)] or [None]
    return [item for item in weapons if not is_futile(ctx, who, foe, item)]


@cached_query
def standing_foes(ctx: Context) -> list[Creature]:
    return [foe for foe in fights.targets(ctx) if ctx.is_able(foe)]


def is_hopeless(ctx: Context, foes: list[Creature]) -> bool:
    """Whether every weapon at hand is known to be useless against every one of these."""
    return bool(foes) and not any(weapons_that_may_hurt(ctx, who, foe) for foe in foes for who in ctx.walkers)


def bursts_to_avoid(ctx: Context, who: Creature) -> list[Creature]:
    """The foes that are known to burst, and that someone else already has in hand."""

    def is_dealing_with(other: Creature, foe: Creature) -> bool:
        return movement.can_touch(ctx, other.at, foe.at) and bool(weapons_that_may_hurt(ctx, other, foe))

    bursting = [foe for foe in fights.targets(ctx) if lore.of(ctx, foe.kind).burst_feet]
    others = [other for other in ctx.walkers if other is not who]
    return [foe for foe in bursting if any(is_dealing_with(other, foe) for other in others)]


def would_crowd(ctx: Context, who: Creature, at: Pos, bursts: list[Creature]) -> bool:
    """Whether walking there takes them into one of these bursts."""
    return any(_is_in_burst(ctx, foe, at) and not _is_in_burst(ctx, foe, who.at) for foe in bursts)


def foe_to_approach(ctx: Context, who: Creature) -> Pos | None:
    """Where the nearest foe is that they might hurt. With none in view, where the foes were last."""
    foes = standing_foes(ctx)
    if not foes:
        return fights.rallying_point(ctx, who)
    worth_the_walk = [foe.at for foe in foes if weapons_that_may_hurt(ctx, who, foe)]
    return next(iter(nearest_first(who.at, worth_the_walk)), None)
