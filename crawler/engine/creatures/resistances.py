"""What each sort of harm does to a monster, and what a blow or a death sets going."""

from collections.abc import Iterable

from crawler.content.natures import Harm
from crawler.content.things import MonsterKind
from crawler.core.phrase import say
from crawler.core.rolls import Term
from crawler.engine.items import inventory
from crawler.engine.model.band import BandMemory
from crawler.engine.model.consequences import Stirring
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item

RULE = "monster.hides"


def _fears_flame(kind: MonsterKind) -> bool:
    stoppers = [harm for power in (kind.regrows, kind.rises) if power for harm in power.unless]
    return "fire" in (*kind.dreads, *stoppers)


def _has_naked_flame(ctx: Context, who: Creature) -> bool:
    lit = (ctx.kind_of(item) for item in inventory.held(who) if item.lit_until)
    return any(kind.light and not kind.light.fuel and not kind.fleeting for kind in lit)


def of_blow(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, missile: bool
) -> list[Harm]:
    """Whoever holds a torch thrusts it in along with the blow, where that would help."""
    if victim.is_hero:
        return []
    harms: list[Harm] = ["blunt"]
    if item:
        kind = ctx.kind_of(item)
        usual = ctx.things.items.get(kind.weapon, kind).harms
        flasks: list[Harm] = ["fire"] if "oil" in kind.tools else ["holy"] if "holy" in kind.tools else []
        harms = [*(kind.harms or usual or flasks or harms)]
        if kind.relic:
            harms.append("magic")
    if not missile and _fears_flame(ctx.species(victim)) and _has_naked_flame(ctx, attacker):
        harms.append("fire")
    return harms


def share(kind: MonsterKind, harms: Iterable[Harm]) -> float:
    """A blow of several sorts counts as the one that does most."""

    def of(harm: Harm) -> float:
        return 0 if harm in kind.proof else 0.5 if harm in kind.resists else 2 if harm in kind.dreads else 1

    return max(map(of, harms), default=1)


def share_of_blow(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, missile: bool
) -> float:
    return 1 if victim.is_hero else share(ctx.species(victim), of_blow(ctx, attacker, victim, item, missile))


def _scaled(points: int, by: float) -> int:
    return max(1, int(points * by)) if points and by else 0


def weigh(ctx: Context, victim: Creature, harms: list[Harm], points: int) -> int:
    return points if victim.is_hero else _scaled(points, share(ctx.species(victim), harms))


def weapon_terms(ctx: Context, item: Item | None) -> list[Term]:
    relic = ctx.kind_of(item).relic if item else None
    return [Term(relic.name, relic.bonus)] if relic and relic.bonus else []


def weigh_blow(
    ctx: Context, attacker: Creature, victim: Creature, item: Item | None, missile: bool, points: int
) -> int:
    if points:
        points = max(1, points + ctx.rules.scale(sum(term.value for term in weapon_terms(ctx, item))))
    return weigh(ctx, victim, of_blow(ctx, attacker, victim, item, missile), points)


def feel(ctx: Context, victim: Creature, harms: list[Harm]) -> None:
    """Say how it took the harm, and remember that for its healing, rising and splitting."""
    if victim.is_hero:
        return
    kind, name = ctx.species(victim), ctx.name(victim)
    taken = share(kind, harms)
    if taken != 1:
        key = "nature.dreads" if taken > 1 else "nature.resists" if taken else "nature.proof"
        what = say(f"harm.{max(harms, key=lambda harm: share(kind, [harm]))}")
        ctx.emit(key, RULE, tone="good" if taken > 1 else "warning", who=name, what=what)
    if not taken:
        return
    stoppers = {harm for power in (kind.regrows, kind.rises) if power for harm in power.unless}
    if stoppers.intersection(harms) and not victim.seared:
        victim.seared = True
        ctx.emit("nature.seared", "monster.healing", tone="good", who=name)
    if ctx.state.fight and set(kind.splits).intersection(harms) and taken <= 1:
        ctx.state.fight.cut.append(victim.id)


def land_blow(ctx: Context, attacker: Creature, victim: Creature, item: Item | None, missile: bool) -> None:
    harms = of_blow(ctx, attacker, victim, item, missile)
    feel(ctx, victim, harms)
    if item and (relic := ctx.kind_of(item).relic) and relic.hits:
        ctx.state.stirrings.append(Stirring("hit", item.kind, attacker.id, attacker.at, victim.id))
    if not victim.is_hero and ctx.species(victim).reactions:
        ctx.state.stirrings.append(Stirring("struck", victim.kind, victim.id, victim.at, attacker.id, harms))


def gets_up(ctx: Context, monster: Creature) -> bool:
    """Only from wounds: not from a killing spell, or from being dispatched while helpless."""
    rising = ctx.species(monster).rises
    if not rising or monster.hp > 0 or monster.seared or monster.risen >= rising.times:
        return False
    monster.risen, monster.hp = monster.risen + 1, max(1, monster.max_hp // 2)
    ctx.emit("nature.rises", "monster.healing", tone="warning", who=ctx.name(monster))
    return True


def die(ctx: Context, monster: Creature) -> None:
    kind = ctx.species(monster)
    if kind.reactions:
        ctx.state.stirrings.append(Stirring("death", monster.kind, monster.id, monster.at))
    if "leader" in kind.quirks:
        # Not `remember`: saves have an entry for each leader, and a replay must arrive at the same list.
        ctx.band(monster.band).memories.append(BandMemory.LEADER_SLAIN.value)
