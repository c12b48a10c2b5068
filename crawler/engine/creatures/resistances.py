"""What each sort of harm does to a monster: immunity, resistance, weakness, and rising again."""

from collections.abc import Iterable

from crawler.content.effects import Harm
from crawler.content.monsters import MonsterKind
from crawler.core.phrase import say
from crawler.core.rolls import Term
from crawler.engine.items import inventory
from crawler.engine.model.band import BandMemory
from crawler.engine.model.consequences import PendingAbility
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.lore import MULTIPLIERS
from crawler.engine.monsters import lore

RULE = "monster.hides"


def _fears_flame(kind: MonsterKind) -> bool:
    return "fire" in kind.dreads or "fire" in kind.searing_harms


def has_naked_flame(ctx: Context, who: Creature) -> bool:
    lit = (ctx.kind_of(item) for item in inventory.held(who) if item.lit_until)
    return any(kind.light and not kind.light.fuel and not kind.fleeting for kind in lit)


def harms_of_weapon(ctx: Context, item: Item | None) -> list[Harm]:
    if not item:
        return ["blunt"]
    kind = ctx.kind_of(item)
    base_weapon = ctx.things.items.get(kind.weapon, kind)
    harms: list[Harm]
    if kind.harms or base_weapon.harms:
        harms = list(kind.harms or base_weapon.harms)
    elif "oil" in kind.tools:
        harms = ["fire"]
    elif "holy" in kind.tools:
        harms = ["holy"]
    else:
        harms = ["blunt"]
    if kind.relic:
        harms.append("magic")
    return harms


def does_full_harm(ctx: Context, item: Item | None, victim: Creature, only_to_tags: list[str]) -> bool:
    """Whether a weapon that is meant for a few kinds of monster, as holy water is, tells on this victim.

    It also tells on any monster that dreads its sort of harm, or is stopped from healing or rising by it.
    """
    if not only_to_tags:
        return True
    if victim.is_hero:
        return False
    kind = ctx.species(victim)
    weaknesses = {*kind.dreads, *kind.searing_harms}
    has_the_tag = any(tag in only_to_tags for tag in kind.tags)
    return has_the_tag or not weaknesses.isdisjoint(harms_of_weapon(ctx, item))


def harms_of_blow(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, *, missile: bool
) -> list[Harm]:
    """The sorts of harm that a blow does to a monster."""
    if victim.is_hero:
        return []
    harms = harms_of_weapon(ctx, item)
    # Whoever holds a torch thrusts it in along with the blow, where that would help.
    if not missile and _fears_flame(ctx.species(victim)) and has_naked_flame(ctx, attacker):
        harms.append("fire")
    return harms


def _multiplier_of_one(kind: MonsterKind, harm: Harm) -> float:
    return MULTIPLIERS[lore.true_outcome(kind, harm)]


def multiplier(kind: MonsterKind, harms: Iterable[Harm]) -> float:
    """What damage to this monster is multiplied by. Several sorts of harm count as the one that does most."""
    return max((_multiplier_of_one(kind, harm) for harm in harms), default=1)


def damage_taken(ctx: Context, victim: Creature, harms: list[Harm], points: int) -> int:
    """The damage that the victim takes from these harms. Resistance never takes it below 1."""
    if victim.is_hero:
        return points
    times = multiplier(ctx.species(victim), harms)
    return max(1, int(points * times)) if points and times else 0


def weapon_terms(ctx: Context, item: Item | None) -> list[Term]:
    """The bonus of a magic weapon."""
    relic = ctx.kind_of(item).relic if item else None
    return [Term(relic.name, relic.bonus)] if relic and relic.bonus else []


def blow_damage(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, points: int, *, missile: bool
) -> int:
    """A blow's damage, after the weapon's magic and the victim's resistances."""
    if points:
        points = max(1, points + ctx.rules.scale(sum(term.value for term in weapon_terms(ctx, item))))
    return damage_taken(ctx, victim, harms_of_blow(ctx, attacker, victim, item, missile=missile), points)


def note_harm(ctx: Context, victim: Creature, harms: list[Harm]) -> None:
    """Log how a monster took the harm, and remember that for its healing, rising and splitting."""
    if victim.is_hero:
        return
    kind = ctx.species(victim)
    name = ctx.name(victim)
    lore.note_harm(ctx, victim.kind, harms)
    times = multiplier(kind, harms)
    if times != 1:
        worst = max(harms, key=lambda harm: _multiplier_of_one(kind, harm))
        what = say(f"harm.{worst}")
        if times > 1:
            ctx.emit("nature.dreads", rule=RULE, tone="good", who=name, what=what)
        else:
            ctx.emit(
                "nature.resists" if times else "nature.proof", rule=RULE, tone="warning", who=name, what=what
            )
    if not times:
        return
    if kind.searing_harms.intersection(harms) and not victim.seared:
        victim.seared = True
        lore.note_searing(ctx, victim.kind, harms)
        ctx.emit("nature.seared", rule="monster.healing", tone="good", who=name)
    if ctx.state.fight and set(kind.splits).intersection(harms) and times <= 1:
        ctx.state.fight.cut.append(victim.id)


def land_blow(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, *, missile: bool
) -> None:
    """Note a blow that has hit, and queue whatever the weapon or the victim does in answer."""
    harms = harms_of_blow(ctx, attacker, victim, item, missile=missile)
    note_harm(ctx, victim, harms)
    relic = ctx.kind_of(item).relic if item else None
    if item and relic and relic.hits:
        ctx.state.stirrings.append(PendingAbility("hit", item.kind, attacker.id, attacker.at, victim.id))
    if not victim.is_hero and ctx.species(victim).reactions:
        ctx.state.stirrings.append(
            PendingAbility("struck", victim.kind, victim.id, victim.at, attacker.id, harms)
        )


def gets_up(ctx: Context, monster: Creature) -> bool:
    """Raise a monster that wounds have felled, if it has that power. True if it has got up."""
    rising = ctx.species(monster).rises
    if not rising or monster.hp > 0 or monster.seared or monster.risen >= rising.times:
        return False
    monster.risen += 1
    lore.note_power(ctx, monster.kind, "rises")
    monster.hp = max(1, monster.max_hp // 2)
    ctx.emit("nature.rises", rule="monster.healing", tone="warning", who=ctx.name(monster))
    return True


def note_death(ctx: Context, monster: Creature) -> None:
    """Queue whatever a monster does as it dies, and tell its band if it was a leader."""
    kind = ctx.species(monster)
    lore.entry(ctx, monster.kind).slain += 1
    if kind.reactions:
        ctx.state.stirrings.append(PendingAbility("death", monster.kind, monster.id, monster.at))
    if "leader" in kind.quirks:
        # Not `remember`: saves have an entry for each leader, and a replay must arrive at the same list.
        ctx.band(monster.band).memories.append(BandMemory.LEADER_SLAIN.value)
