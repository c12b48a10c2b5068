"""One die decides an attack: whether it hits, whether it pierces, and by how much."""

from typing import Literal, NamedTuple

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.core.records import Record
from crawler.core.rolls import Check, Term, sum_of, terms
from crawler.engine.combat import movement
from crawler.engine.creatures import resistances, traits
from crawler.engine.creatures.damage import condition_terms
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import DIE, GRADES, Weapon, tables_of


class Swing(Record):
    """One attack, declared but not yet rolled."""

    attacker: int
    target: int
    weapons: list[int]
    """A hero's items, two with Dual Wield, or 0 for fists; for a monster, which of its attacks."""
    kind: Literal["strike", "counter", "opportunity"] = "strike"
    focus: int = 0
    defence: int = 0
    skill: str = ""


class Arm(NamedTuple):
    id: int
    name: str | Phrase
    weapon: Weapon
    item: Item | None = None


def arm_of(ctx: Context, who: Creature, weapon: int) -> Arm:
    tables = tables_of(ctx)
    if not who.is_hero:
        attack, wounds = ctx.species(who).attacks[weapon], sheets.monster(who).wounds[weapon]
        numbers = Weapon(
            "strength",
            tables.monsters.attack_actions,
            wounds,
            reach=attack.feet,
            missile=attack.missile,
            effects=attack.effects,
        )
        return Arm(weapon, attack.name, numbers)
    found = inventory.find_item([who], weapon)
    if found and (held := sheets.weapon_of(ctx.rules, tables, found[1])):
        return Arm(weapon, ctx.kind_of(found[1]).name, held, found[1])
    return Arm(0, say("name.fists"), tables.combat.fists)


def arms(ctx: Context, who: Creature) -> list[Arm]:
    """What they could attack with as they stand. Fists, if there is nothing for close work."""
    if not who.is_hero:
        return [arm_of(ctx, who, n) for n in range(len(ctx.species(who).attacks))]
    held = [arm for item in inventory.held(who) if (arm := arm_of(ctx, who, item.id)).item]
    usable = [arm for arm in held if not arm.weapon.ammo or inventory.find_kind([who], arm.weapon.ammo)]
    return usable if any(not arm.weapon.missile for arm in usable) else [*usable, arm_of(ctx, who, 0)]


def together_with(ctx: Context, who: Creature, arm: Arm) -> list[Arm]:
    """With Dual Wield, both hands strike as the one attack."""
    close = [each for each in arms(ctx, who) if each.item and not each.weapon.missile]
    paired = len(close) == 2 and arm in close and sheets.perk(tables_of(ctx), who, "dual_wield")
    return close if paired else [arm]


def in_range(ctx: Context, arm: Arm, origin: Pos, target: Pos) -> bool:
    return movement.can_touch(ctx, origin, target, arm.weapon.reach)


def melee_arm(ctx: Context, who: Creature, target: Pos) -> Arm | None:
    """For a counter or an opportunity attack. Fists count only for someone who holds no weapon at all."""
    every = arms(ctx, who)
    held = [arm for arm in every if arm.item] or every
    return next((arm for arm in held if not arm.weapon.missile and in_range(ctx, arm, who.at, target)), None)


def _training(ctx: Context, who: Creature, arm: Arm) -> list[Term]:
    if not arm.item:
        return []
    tables = tables_of(ctx)
    trained = tables.weapon_id(ctx.kind_of(arm.item).weapon) in sheets.character(who).weapons
    if arm.weapon.simple:
        return terms(trained=tables.combat.trained * trained)
    return terms(untrained=0 if trained else tables.combat.untrained)


def to_hit(ctx: Context, swing: Swing, arm: Arm) -> Check:
    tables, attacker, target = tables_of(ctx), ctx.creature(swing.attacker), ctx.creature(swing.target)
    keen = 1 + sheets.perk(tables, attacker, "missile_focus") * arm.weapon.missile
    braced = 1 + sheets.perk(tables, target, "shield_defence") * sheets.has_shield(ctx.rules, target)
    flanked = any(other is not attacker for other in movement.engaged_with(ctx, target))
    unseen = (attacker.is_hero and target.at not in lighting.vision(ctx).lit) or traits.is_hidden_from(
        ctx, target, attacker
    )
    bonus = [
        sheets.score_term(tables, attacker, arm.weapon.attribute),
        *_training(ctx, attacker, arm),
        *terms(
            focus=swing.focus * keen,
            defence=-swing.defence * braced,
            unseen=tables.combat.unseen * unseen,
            from_hiding=tables.combat.from_hiding * attacker.hidden,
        ),
        *(sheets.perk_terms(tables, attacker, "flanking") if flanked and not arm.weapon.missile else []),
        *condition_terms(ctx.things, attacker, "attack"),
        *resistances.weapon_terms(ctx, arm.item),
        *([] if arm.weapon.missile else traits.ward_terms(ctx, attacker, target, -1)),
    ]
    dodge = sheets.dodge(ctx.rules, tables, target, ctx.is_able(target))
    strike = tables.skills[swing.skill].strike if swing.skill else None
    ignored = arm.weapon.pierce + (strike.pierce if strike else 0)
    pierces = sum_of(dodge) + max(0, sheets.armour_class(ctx.rules, tables, target) - ignored)
    lethal = pierces + tables.combat.lethal_margin + sheets.perk(tables, attacker, "lethal_margin")
    steps = terms(pierces=pierces, lethal=lethal)
    return Check("d12.attack", say("roll.attack"), DIE, 1, bonus, "at_least", dodge, steps=steps)


def chances(ctx: Context, swing: Swing, arm: Arm) -> list[float]:
    """Of each grade, from the same terms that the roll will use."""
    check = to_hit(ctx, swing, arm)
    grades = [check.grade([face]) for face in range(1, DIE + 1)]
    return [grades.count(each) / DIE for each in range(len(GRADES))]


def damage(who: Creature, arm: Arm, wound: int) -> int:
    """A monster's figures already have its strength in them."""
    return (
        arm.weapon.wounds[wound - 1] + (sheets.score(who, "strength") if who.is_hero else 0) if wound else 0
    )


def dealt(ctx: Context, attacker: Creature, victim: Creature, arm: Arm, wound: int) -> int:
    """With the magic on both sides, and what the victim is made of."""
    points = traits.blow_damage(
        ctx, attacker, victim, damage(attacker, arm, wound), missile=arm.weapon.missile
    )
    return resistances.blow_damage(ctx, attacker, victim, arm.item, missile=arm.weapon.missile, points=points)


def expected(ctx: Context, swing: Swing) -> float:
    who = ctx.creature(swing.attacker)
    each = [arm_of(ctx, who, weapon) for weapon in swing.weapons]
    return sum(
        p * damage(who, arm, wound) for arm in each for wound, p in enumerate(chances(ctx, swing, arm))
    )


def spread(ctx: Context, swing: Swing) -> tuple[float, Phrase]:
    """The chance to hit with the first weapon, and all four chances in words."""
    shares = chances(ctx, swing, arm_of(ctx, ctx.creature(swing.attacker), swing.weapons[0]))
    miss, light, heavy, lethal = (round(100 * share) for share in shares)
    return 1 - shares[0], say("detail.grades", miss=miss, light=light, heavy=heavy, lethal=lethal)
