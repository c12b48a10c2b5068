"""What a creature's conditions and nature amount to: who is hidden, barred or proof against what."""

from crawler.content.effects import Element
from crawler.content.things import LIFELESS, ConditionKind, Pack, Trait
from crawler.core.rolls import Term
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def worn(things: Pack, who: Creature) -> list[tuple[Condition, ConditionKind]]:
    return [(condition, things.conditions[condition.kind]) for condition in who.conditions]


def fading(who: Creature) -> list[Condition]:
    """The spells on them that will run out, the latest last."""
    return [condition for condition in who.conditions if condition.spell and condition.until != FOREVER]


def has(ctx: Context, who: Creature, trait: Trait) -> bool:
    return bool(who.conditions) and any(trait in kind.traits for _, kind in worn(ctx.things, who))


def anyone_has(ctx: Context, trait: Trait) -> bool:
    return any(has(ctx, who, trait) for who in ctx.walkers)


def total(things: Pack, who: Creature, what: str) -> int:
    return sum([getattr(things.conditions[on.kind], what) * on.degree for on in who.conditions])


def speed(things: Pack, who: Creature, own: int) -> int:
    """Feet a round, if something bears them faster than their legs."""
    return max([own, *(kind.speed for _, kind in worn(things, who))]) if own and who.conditions else own


def species_tags(things: Pack, kind_id: str) -> set[str]:
    """Its own tags and id, and those that follow from what it is."""
    kind = things.monsters[kind_id]
    own = set(kind.tags)
    natural = not own & {*LIFELESS, "summoned"}
    derived = {
        "living": not own & LIFELESS,
        "person": natural and kind.hands and bool(kind.speaks),
        "beast": natural and not kind.speaks,
        "speaking": bool(kind.speaks),
        "thinking": "mindless" not in kind.behaviour,
        "chaotic": bool(own & {"undead", "summoned"})
        or any(things.spells[spell].school == "magic-user" for spell in kind.spells),
        "metal": kind.hands and kind.armour in ("medium", "heavy"),
    }
    return {"all", kind_id, *own, *(tag for tag, holds in derived.items() if holds)}


def tags(ctx: Context, who: Creature) -> set[str]:
    if not who.is_hero:
        return species_tags(ctx.things, who.kind)
    worn_armour = [
        kind.armour for item in who.items if item.slot == "worn" and (kind := ctx.kind_of(item)).armour
    ]
    armour = "unarmoured" if not worn_armour else "leather" if worn_armour == ["leather"] else "metal"
    return {"all", "living", "person", "speaking", "thinking", armour, *ctx.rules.tags(who)}


def threat(ctx: Context, who: Creature) -> float:
    """A monster has a level above 1 only if it was summoned greater than its kind."""
    return who.level if who.is_hero or who.level > 1 else ctx.species(who).threat


def is_hidden_from(ctx: Context, who: Creature, watcher: Creature) -> bool:
    veils = [tag for _, kind in worn(ctx.things, who) for tag in kind.hides_from]
    if not veils or has(ctx, who, "outlined") or has(ctx, watcher, "keen"):
        return False
    return bool(tags(ctx, watcher).intersection(veils))


def is_barred(ctx: Context, attacker: Creature, victim: Creature) -> bool:
    """Whether magic keeps the attacker from laying hands on the victim."""
    bars = [
        tag for condition, kind in worn(ctx.things, victim) for tag in (*kind.bars, condition.about) if tag
    ]
    return has(ctx, attacker, "rooted") or bool(bars and tags(ctx, attacker).intersection(bars))


def ward_terms(ctx: Context, attacker: Creature, victim: Creature, sign: int = 1) -> list[Term]:
    return [
        Term(kind.name, sign * condition.degree)
        for condition, kind in worn(ctx.things, victim)
        if kind.wards and tags(ctx, attacker).intersection(kind.wards)
    ]


def resistance(ctx: Context, who: Creature, element: Element) -> list[Term]:
    return [
        Term(kind.name, kind.resists[element])
        for _, kind in worn(ctx.things, who)
        if element and element in kind.resists
    ]


def is_immune(ctx: Context, who: Creature, what: str) -> bool:
    return any(what in kind.immune for _, kind in worn(ctx.things, who))


def loses_turn(ctx: Context, who: Creature) -> bool:
    return has(ctx, who, "dazed") or has(ctx, who, "flees")


def absorb(ctx: Context, who: Creature, points: int) -> int:
    """What is left of a wound when their wards have taken their share."""
    for condition, kind in worn(ctx.things, who):
        store = ctx.rules.scale(kind.absorbs) * condition.degree
        if taken := min(points, store - condition.spent) if store else 0:
            condition.spent += taken
            points -= taken
            ctx.emit(
                "magic.absorbs", "magic.spells", tone="quiet", who=ctx.name(who), n=taken, what=kind.name
            )
    return points


def weigh_blow(ctx: Context, attacker: Creature, victim: Creature, points: int, missile: bool) -> int:
    """A blow's damage, made greater or smaller by the magic on both sides."""
    share = min(ctx.tuning.magic.most_damage, 100 + (0 if missile else total(ctx.things, attacker, "damage")))
    scaled = max(1, round(points * share / 100)) if points else 0
    return max(0, scaled - ctx.rules.scale(total(ctx.things, victim, "soaks")))
