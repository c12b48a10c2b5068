"""What an attack needs to hit: every term on both sides of the roll."""

from typing import NamedTuple

from crawler.content.things import MonsterAttack
from crawler.core.geometry import CELL_FEET, Pos, distance, feet
from crawler.core.phrase import Phrase, say
from crawler.core.records import Record
from crawler.core.rolls import Check, Term, sum_of, terms
from crawler.engine.combat import movement
from crawler.engine.creatures import damage, resistances, traits
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import Style
from crawler.rules.lotfp.tables import Tables, Weapon, tables_of
from crawler.world import cover


class Blow(Record):
    """One attack, declared but not yet rolled."""

    attacker: int
    target: int
    weapon: int = 0
    """A hero's item, or 0 for fists; for a monster, which of its attacks."""
    missile: bool = False
    drawn: bool = False
    style: Style = ""
    receives: bool = False
    """It meets a charge, and so does double damage too."""
    aimed: bool = False


class Arm(NamedTuple):
    name: str | Phrase
    weapon: Weapon
    item: Item | None = None


def weapon_of(ctx: Context, item: Item) -> Weapon | None:
    """Flasks of oil and holy water are weapons too, when thrown."""
    kind, weapons = ctx.kind_of(item), tables_of(ctx).weapons
    flask = next((tool for tool in kind.tools if tool in ("oil", "holy")), "")
    return weapons.get(kind.weapon or flask)


def _natural(attack: MonsterAttack) -> Weapon:
    if not attack.missile:
        long = attack.feet > CELL_FEET
        return Weapon(str(attack.damage), reach=attack.feet, receives_charge=long, effects=attack.effects)
    return Weapon(str(attack.damage), melee=False, ranges=(attack.feet,) * 3, effects=attack.effects)


def arm_of(ctx: Context, who: Creature, weapon: int) -> Arm:
    if not who.is_hero and not sheets.standing(who).disarmed:
        attack = ctx.species(who).attacks[weapon]
        return Arm(attack.name, _natural(attack))
    found = inventory.find_item([who], weapon) if who.is_hero else None
    if found and (numbers := weapon_of(ctx, found[1])):
        return Arm(ctx.kind_of(found[1]).name, numbers, found[1])
    tables = tables_of(ctx)
    return Arm(say("name.fists"), tables.weapons[tables.combat.fists])


def armour_ac(rules: RuleSet, tables: Tables, who: Creature) -> int:
    """Before DEX, shield and the like."""
    if not who.is_hero:
        return sheets.monster(who).ac
    worn = [tables.armours[kind.armour].ac for kind in inventory.armour_worn(rules, who)]
    return max(worn, default=tables.combat.bare_ac)


def parry_bonus(tables: Tables, who: Creature) -> int:
    warrior = who.is_hero and sheets.class_of(tables, who).warrior
    return tables.combat.warrior_parry if warrior else tables.combat.parry


def style_numbers(tables: Tables, style: Style) -> tuple[int, int]:
    """What a way of attacking adds to hit, and to the attacker's own AC."""
    combat = tables.combat
    return {"press": combat.press, "defensive": combat.defensive, "charge": (0, combat.charge_ac)}.get(
        style, (0, 0)
    )


def defence(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    missile: bool = False,
    dodges: bool = True,
    blocks: bool = True,
    crowded: bool = False,
) -> list[Term]:
    """Whoever cannot dodge still suffers for a poor DEX. Under a shot into a melee it counts neither way."""
    combat, standing = tables.combat, sheets.standing(who)
    shielded = blocks and any(rules.kind_of(item).shield for item in inventory.held(who))
    dex = 0 if crowded else sheets.modifier(tables, who, "dex")
    parts = [
        *terms(
            armour=armour_ac(rules, tables, who),
            dex=dex if dodges and not standing.aiming else min(dex, 0),
            shield=(combat.shield_missile if missile else combat.shield_melee) * shielded,
            small=sheets.class_of(tables, who).ac_bonus if who.is_hero and not standing.surprised else 0,
            parry=parry_bonus(tables, who) * standing.parrying,
            **{standing.stance or "stance": style_numbers(tables, standing.stance)[1]},
        ),
        *damage.condition_terms(rules.things, who, "defence"),
        *damage.condition_terms(rules.things, who, "armour"),
    ]
    for _, kind in traits.conditions_of(rules.things, who):
        if kind.armoured and (short := combat.bare_ac + kind.armoured[missile] - sum_of(parts)) > 0:
            parts.append(Term(kind.name, short))
    return parts


def is_seen(ctx: Context, watcher: Creature, other: Creature) -> bool:
    """Monsters need no light."""
    if traits.is_hidden_from(ctx, other, watcher):
        return False
    return other.at in lighting.vision(ctx).lit if watcher.is_hero else not other.hidden


def is_from_behind(ctx: Context, attacker: Creature, target: Creature, origin: Pos) -> bool:
    standing = sheets.standing(target)
    if (
        standing.surprised
        or standing.rummaging
        or not ctx.is_able(target)
        or not is_seen(ctx, target, attacker)
    ):
        return True
    faced = ctx.find(standing.facing)
    if not faced or faced is attacker or not ctx.is_able(faced) or distance(faced.at, target.at) > 1:
        return False
    (x, y), (fx, fy) = target.at, faced.at
    return (origin[0] - x) * (fx - x) + (origin[1] - y) * (fy - y) < 0


def sneak_rating(ctx: Context, attacker: Creature, victim: Creature) -> int:
    """What a sneak attack multiplies by, or 0 if this is not one."""
    unaware = attacker.hidden or sheets.standing(victim).surprised
    return sheets.skill(tables_of(ctx), attacker, "sneak_attack") if attacker.is_hero and unaware else 0


def cover_from(ctx: Context, origin: Pos, victim: Creature) -> int:
    share = cover.hidden_share(ctx.here.cells, origin, victim.at)
    return max((bonus for least, bonus in tables_of(ctx).combat.cover if share >= least), default=0)


def damage_times(ctx: Context, blow: Blow, victim: Creature) -> int:
    doubled = blow.style == "charge" or blow.receives
    sneak = sneak_rating(ctx, ctx.creature(blow.attacker), victim)
    return (tables_of(ctx).combat.charge_times if doubled else 1) * max(1, sneak)


def range_band(weapon: Weapon, distance: int) -> int | None:
    return next((band for band, limit in enumerate(weapon.ranges or ()) if distance <= limit), None)


def melee_around(ctx: Context, attacker: Creature, target: Creature, aimed: bool = False) -> list[Creature]:
    """Everyone a shot at this target might strike: itself, and those locked in melee with it.

    The big are listed twice, and so is a target that has been aimed at.
    """
    opponents = movement.engaged_with(ctx, target)
    others = [ally for opponent in opponents for ally in movement.engaged_with(ctx, opponent)]
    crowd = {who.id: who for who in (target, *opponents, *others) if who is not attacker}
    if all(who is attacker for who in opponents):
        return [target]
    big = [who for who in crowd.values() if not who.is_hero and "big" in ctx.species(who).tags]
    return [*crowd.values(), *big, *[target] * aimed]


def _height(ctx: Context, attacker: Creature, victim: Creature) -> int:
    """1 for a rider against someone on foot, and -1 the other way about."""
    return traits.has(ctx, attacker, "mounted") - traits.has(ctx, victim, "mounted")


def to_hit(ctx: Context, blow: Blow, victim: Creature, origin: Pos, crowded: bool = False) -> Check:
    """`victim` differs from the blow's target when a shot into a `crowded` melee strays."""
    tables, attacker = tables_of(ctx), ctx.creature(blow.attacker)
    combat, weapon = tables.combat, arm_of(ctx, attacker, blow.weapon).weapon
    armour, behind = armour_ac(ctx.rules, tables, victim), is_from_behind(ctx, attacker, victim, origin)
    ability = "dex" if blow.missile else "str"
    band = range_band(weapon, feet(origin, victim.at)) if blow.missile else None
    threshold, adjustment = weapon.against_armour or (0, 0)
    bonus = terms(
        attack=sheets.attack_bonus(tables, attacker),
        **{ability: 0 if crowded else sheets.modifier(tables, attacker, ability)},
        range=combat.range_penalties[band or 0],
        against_armour=adjustment if armour >= threshold else 0,
        drawing=combat.draw * blow.drawn,
        behind=combat.behind * behind,
        aimed=combat.aim * (blow.aimed and blow.target == victim.id),
        sneak=combat.sneak * (sneak_rating(ctx, attacker, victim) > 1),
        **{blow.style or "stance": style_numbers(tables, blow.style)[0]},
        unseen=0 if blow.missile or is_seen(ctx, attacker, victim) else combat.unseen,
    )
    target = defence(ctx.rules, tables, victim, blow.missile, not behind, not behind, crowded)
    target += terms(pierced=-min(weapon.pierce, max(0, armour - combat.bare_ac)))
    target += terms(cover=cover_from(ctx, origin, victim) if blow.missile else 0)
    bonus += damage.condition_terms(ctx.things, attacker, "attack")
    bonus += resistances.weapon_terms(ctx, arm_of(ctx, attacker, blow.weapon).item)
    bonus += traits.ward_terms(ctx, attacker, victim, -1) if not blow.missile else []
    height = _height(ctx, attacker, victim)
    if blow.missile:
        bonus += terms(mounted=combat.mounted_missile * traits.has(ctx, attacker, "mounted"))
    else:
        bonus += terms(mounted=combat.mounted * (height > 0))
        target += terms(mounted=combat.mounted * (height < 0))
    return Check(
        "fight.attack", say("roll.attack"), 20, bonus=bonus, goal="at_least", target=target, naturals=True
    )


def rule_at_work(ctx: Context, blow: Blow, victim: Creature, origin: Pos) -> str:
    """The most particular rule that bears on a blow, for the log. Its roll names `fight.attack`."""
    attacker = ctx.creature(blow.attacker)
    weapon = arm_of(ctx, attacker, blow.weapon).weapon
    particulars = {
        "fight.oil": weapon.burns,
        "fight.holy-water": weapon.harms_only,
        "skill.sneak-attack": attacker.hidden or sneak_rating(ctx, attacker, victim) > 1,
        f"fight.{blow.style or 'charge'}": blow.style or blow.receives,
        "fight.aim": blow.aimed and blow.target == victim.id,
        "fight.mounted": traits.has(ctx, attacker, "mounted")
        if blow.missile
        else _height(ctx, attacker, victim),
        "fight.cover": blow.missile and cover_from(ctx, origin, victim),
    }
    if rule := next((rule for rule, applies in particulars.items() if applies), ""):
        return rule
    if not is_seen(ctx, victim, attacker) or not (blow.missile or is_seen(ctx, attacker, victim)):
        return "fight.unseen"
    if attacker.is_hero and not arm_of(ctx, attacker, blow.weapon).item:
        return "fight.unarmed"
    if is_from_behind(ctx, attacker, victim, origin) and not sheets.standing(victim).surprised:
        return "fight.behind"
    if victim.is_hero and not sheets.standing(victim).surprised:
        calling = sheets.class_of(tables_of(ctx), victim)
        if calling.ac_bonus:
            return calling.rule
    return "fight.attack"


def is_certain(ctx: Context, blow: Blow, victim: Creature) -> bool:
    return not blow.missile and not ctx.is_able(victim)


def chance_to_hit(ctx: Context, blow: Blow, origin: Pos) -> float:
    """Of striking the intended target, the chance of a stray shot included."""
    attacker, target = ctx.creature(blow.attacker), ctx.creature(blow.target)
    if is_certain(ctx, blow, target):
        return 1.0
    crowd = melee_around(ctx, attacker, target, blow.aimed) if blow.missile else [target]
    return to_hit(ctx, blow, target, origin, len(crowd) > 1).chance() * crowd.count(target) / len(crowd)
