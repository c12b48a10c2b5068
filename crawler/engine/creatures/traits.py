"""What a creature's conditions and nature amount to: who is hidden, barred or proof against what."""

from crawler.content.conditions import ConditionKind, Trait
from crawler.content.effects import Element
from crawler.content.monsters import LIFELESS
from crawler.content.pack import Pack
from crawler.core.rolls import Term
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def conditions_of(things: Pack, who: Creature) -> list[tuple[Condition, ConditionKind]]:
    """Each condition that they are under, with its entry in the rules."""
    return [(condition, things.conditions[condition.kind]) for condition in who.conditions]


def expiring_spells(who: Creature) -> list[Condition]:
    """The spells on them that will run out, the latest last."""
    return [condition for condition in who.conditions if condition.spell and condition.until != FOREVER]


def has(ctx: Context, who: Creature, trait: Trait) -> bool:
    """Whether any of their conditions gives them this trait."""
    return bool(who.conditions) and any(trait in kind.traits for _, kind in conditions_of(ctx.things, who))


def anyone_has(ctx: Context, trait: Trait) -> bool:
    """Whether any of the party on their feet has this trait."""
    return any(has(ctx, who, trait) for who in ctx.walkers)


def total(things: Pack, who: Creature, what: str) -> int:
    """The sum over their conditions of one field of `ConditionKind`, such as `damage`."""
    return sum([getattr(things.conditions[each.kind], what) * each.degree for each in who.conditions])


def speed(things: Pack, who: Creature, own: int) -> int:
    """Feet a round: their `own`, unless a condition moves them faster. Nothing helps one who cannot move."""
    if not own or not who.conditions:
        return own
    return max(own, *(kind.speed for _, kind in conditions_of(things, who)))


def species_tags(things: Pack, kind_id: str) -> set[str]:
    """Its own tags and id, and those that follow from what it is."""
    kind = things.monsters[kind_id]
    own = {*kind.tags, *(tag for tag, faction in things.factions.items() if kind_id in faction.members)}
    natural = not own & {*LIFELESS, "summoned"}
    schools = {things.spells[spell].school for spell in kind.spells}
    chaotic = bool(own & {"undead", "summoned"}) or "magic-user" in schools
    derived = {
        "living": not own & LIFELESS,
        "person": natural and kind.hands and bool(kind.speaks),
        "beast": natural and not kind.speaks,
        "speaking": bool(kind.speaks),
        "thinking": "mindless" not in kind.behaviour,
        "chaotic": chaotic,
        "lawful": "cleric" in schools and not chaotic and "chaotic" not in own,
        "metal": kind.hands and kind.armour in ("medium", "heavy"),
    }
    return {"all", kind_id, *own, *(tag for tag, holds in derived.items() if holds)}


def _armour_tag(ctx: Context, who: Creature) -> str:
    kinds = [ctx.kind_of(item) for item in who.items if item.slot == "worn"]
    armours = [kind.armour for kind in kinds if kind.armour]
    if not armours:
        return "unarmoured"
    return "leather" if armours == ["leather"] else "metal"


def tags(ctx: Context, who: Creature) -> set[str]:
    """What a creature is, to a spell or a ward that cares: `living`, `undead`, `metal` and so on."""
    if not who.is_hero:
        return species_tags(ctx.things, who.kind)
    return {"all", "living", "person", "speaking", "thinking", _armour_tag(ctx, who), *ctx.rules.tags(who)}


def threat(ctx: Context, who: Creature) -> float:
    """Their level or hit dice. A monster has a level above 1 only if summoned greater than its kind."""
    return who.level if who.is_hero or who.level > 1 else ctx.species(who).threat


def is_hidden_from(ctx: Context, who: Creature, watcher: Creature) -> bool:
    """Whether magic, such as invisibility, hides them from the watcher."""
    if not who.conditions:
        return False
    hidden_from = [tag for _, kind in conditions_of(ctx.things, who) for tag in kind.hides_from]
    if not hidden_from or has(ctx, who, "outlined") or has(ctx, watcher, "keen"):
        return False
    return bool(tags(ctx, watcher).intersection(hidden_from))


def is_warded_off(ctx: Context, attacker: Creature, victim: Creature) -> bool:
    """Whether magic keeps the attacker from laying hands on the victim."""
    if not (attacker.conditions or victim.conditions):
        return False
    bars = [
        tag
        for condition, kind in conditions_of(ctx.things, victim)
        for tag in (*kind.bars, condition.about)
        if tag
    ]
    return has(ctx, attacker, "rooted") or bool(bars and tags(ctx, attacker).intersection(bars))


def is_drawn_to(ctx: Context, monster: Creature, victim: Creature) -> bool:
    """Whether magic makes the monster want this victim above any other."""
    drawn = [tag for _, kind in conditions_of(ctx.things, victim) for tag in kind.draws]
    return bool(drawn and tags(ctx, monster).intersection(drawn))


def ward_terms(ctx: Context, attacker: Creature, victim: Creature, sign: int = 1) -> list[Term]:
    """What the victim's wards add against this attacker. A `sign` of -1 makes that a penalty."""
    return [
        Term(kind.name, sign * condition.degree)
        for condition, kind in conditions_of(ctx.things, victim)
        if kind.wards and tags(ctx, attacker).intersection(kind.wards)
    ]


def resistance(ctx: Context, who: Creature, element: Element) -> list[Term]:
    """What their conditions add to a save against an element."""
    return [
        Term(kind.name, kind.resists[element])
        for _, kind in conditions_of(ctx.things, who)
        if element and element in kind.resists
    ]


def is_immune(ctx: Context, who: Creature, what: str) -> bool:
    return any(what in kind.immune for _, kind in conditions_of(ctx.things, who))


def loses_turn(ctx: Context, who: Creature) -> bool:
    fight = ctx.state.fight
    if fight and fight.round % 2 == 0 and has(ctx, who, "slowed"):
        return True
    return has(ctx, who, "dazed") or has(ctx, who, "flees")


def absorb(ctx: Context, who: Creature, points: int) -> int:
    """What is left of a wound when their wards have taken their share."""
    for condition, kind in conditions_of(ctx.things, who):
        capacity = ctx.rules.scale(kind.absorbs) * condition.degree
        taken = min(points, capacity - condition.spent)
        if capacity and taken:
            condition.spent += taken
            points -= taken
            ctx.emit(
                "magic.absorbs", rule="magic.spells", tone="quiet", who=ctx.name(who), n=taken, what=kind.name
            )
    return points


def blow_damage(ctx: Context, attacker: Creature, victim: Creature, points: int, *, missile: bool) -> int:
    """A blow's damage, made greater or smaller by the magic on both sides."""
    bonus = 0 if missile else total(ctx.things, attacker, "damage")
    per_cent = min(ctx.tuning.magic.most_damage, 100 + bonus)
    scaled = max(1, round(points * per_cent / 100)) if points else 0
    return max(0, scaled - ctx.rules.scale(total(ctx.things, victim, "soaks")))
