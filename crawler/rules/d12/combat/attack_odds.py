"""One die decides an attack: whether it hits, whether it pierces, and by how much."""

from typing import Literal, NamedTuple

from crawler.core.phrase import Phrase, say
from crawler.core.records import Record
from crawler.core.rolls import Check, Term, sum_of, terms
from crawler.engine.combat import movement
from crawler.engine.creatures import resistances, traits
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import weapons
from crawler.rules.d12.combat.weapons import Weapon
from crawler.rules.d12.tables import DIE, GRADES, MISS, tables_of


class Swing(Record):
    """One attack, declared but not yet rolled."""

    attacker: int
    target: int
    weapons: list[int]
    """Ids for `weapons.by_id`: one, two with Dual Wield, or a monster's routine."""
    kind: Literal["strike", "counter", "opportunity"] = "strike"
    focus: int = 0
    """The extra actions that the attacker has put into it."""
    defence: int = 0
    """The kept actions that the target has spent against it."""
    skill: str = ""


class Odds(NamedTuple):
    to_hit: float
    grades: Phrase
    """The chances of a miss and of each wound, in words."""


def attack_roll(ctx: Context, swing: Swing, weapon: Weapon) -> Check:
    """Rules `d12.attack` and `d12.wounds`: dodge to hit, dodge plus AC to pierce, and more to be lethal."""
    tables = tables_of(ctx)
    attacker = ctx.creature(swing.attacker)
    target = ctx.creature(swing.target)
    dodge = sheets.dodge(ctx.rules, tables, target, able=ctx.is_able(target))
    ac_ignored = weapon.stats.pierce
    if swing.skill and (strike := tables.skills[swing.skill].strike):
        ac_ignored += strike.pierce
    ac = sheets.armour_class(ctx.rules, tables, target, missile=weapon.stats.missile)
    pierces = sum_of(dodge) + max(0, ac - ac_ignored)
    lethal = pierces + tables.combat.lethal_margin + sheets.perk(tables, attacker, "lethal_margin")
    return Check(
        "d12.attack",
        say("roll.attack"),
        sides=DIE,
        bonus=_attacker_terms(ctx, swing, weapon),
        goal="at_least",
        target=dodge,
        steps=terms(pierces=pierces, lethal=lethal),
    )


def _attacker_terms(ctx: Context, swing: Swing, weapon: Weapon) -> list[Term]:
    """Rule `d12.advantage`: everything that is added to the die."""
    tables = tables_of(ctx)
    attacker = ctx.creature(swing.attacker)
    target = ctx.creature(swing.target)
    missile = weapon.stats.missile

    bonus = [sheets.score_term(tables, attacker, weapon.stats.attribute)]
    bonus += _training_terms(ctx, attacker, weapon)
    focus_an_action = 1  # Rule `d12.focus-attack`
    if missile:
        focus_an_action += sheets.perk(tables, attacker, "missile_focus")
    defence_an_action = 1  # Rule `d12.focus-defence`
    if sheets.has_shield(ctx.rules, target):
        defence_an_action += sheets.perk(tables, target, "shield_defence")
    bonus += terms(focus=swing.focus * focus_an_action, defence=-swing.defence * defence_an_action)
    is_in_the_dark = attacker.is_hero and target.at not in lighting.vision(ctx).lit
    if is_in_the_dark or traits.is_hidden_from(ctx, target, attacker):
        bonus += terms(unseen=tables.combat.unseen)
    if attacker.hidden:
        bonus += terms(from_hiding=tables.combat.from_hiding)
    if not missile and any(other is not attacker for other in movement.engaged_with(ctx, target)):
        bonus += sheets.perk_terms(tables, attacker, "flanking")
    bonus += sheets.roll_terms(ctx.things, attacker, "attack")
    bonus += resistances.weapon_terms(ctx, weapon.item)
    if not missile:
        bonus += traits.ward_terms(ctx, attacker, target, -1)
    return bonus


def _training_terms(ctx: Context, who: Creature, weapon: Weapon) -> list[Term]:
    """Rule `d12.weapons`: training is a bonus with a simple weapon, and its lack a penalty with any other."""
    if not weapon.item:
        return []
    tables = tables_of(ctx)
    is_trained = tables.weapon_id(ctx.kind_of(weapon.item).weapon) in sheets.character(who).weapons
    if weapon.stats.simple and is_trained:
        return terms(trained=tables.combat.trained)
    if not weapon.stats.simple and not is_trained:
        return terms(untrained=tables.combat.untrained)
    return []


def _chances(ctx: Context, swing: Swing, weapon: Weapon) -> list[float]:
    """The chance of each of the `GRADES`, from the same terms that the roll will use."""
    check = attack_roll(ctx, swing, weapon)
    results = [check.grade([face]) for face in range(1, DIE + 1)]
    return [results.count(wound) / DIE for wound in range(len(GRADES))]


def base_damage(who: Creature, weapon: Weapon, wound: int) -> int:
    """Rule `d12.wounds`: the weapon's figure, plus a hero's Strength. A monster's figures include its own."""
    if wound == MISS:
        return 0
    points = weapon.stats.wounds[wound - 1]
    if who.is_hero:
        points += sheets.score(who, "strength")
    return points


def damage_dealt(ctx: Context, attacker: Creature, victim: Creature, weapon: Weapon, wound: int) -> int:
    """The damage after the magic on both sides, and after what the victim is made of."""
    missile = weapon.stats.missile
    points = base_damage(attacker, weapons.against(ctx, weapon, victim), wound)
    points = traits.blow_damage(ctx, attacker, victim, points, missile=missile)
    return resistances.blow_damage(ctx, attacker, victim, weapon.item, missile=missile, points=points)


def expected_damage(ctx: Context, swing: Swing) -> float:
    who = ctx.creature(swing.attacker)
    wielded = [weapons.by_id(ctx, who, weapon_id) for weapon_id in swing.weapons]
    return sum(
        chance * base_damage(who, weapon, wound)
        for weapon in wielded
        for wound, chance in enumerate(_chances(ctx, swing, weapon))
    )


def odds(ctx: Context, swing: Swing) -> Odds:
    """The odds of an attack, with its first weapon."""
    weapon = weapons.by_id(ctx, ctx.creature(swing.attacker), swing.weapons[0])
    chances = _chances(ctx, swing, weapon)
    miss, light, heavy, lethal = (round(100 * chance) for chance in chances)
    return Odds(1 - chances[MISS], say("detail.grades", miss=miss, light=light, heavy=heavy, lethal=lethal))
