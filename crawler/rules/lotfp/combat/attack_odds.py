"""The attack roll: every term on both sides of it, and the chance that it hits."""

from crawler.core.geometry import Pos, distance, feet
from crawler.core.phrase import say
from crawler.core.records import Record
from crawler.core.rolls import Check, Term, terms
from crawler.engine.combat import movement
from crawler.engine.creatures import conditions, resistances, traits
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import armour_class, weapons
from crawler.rules.lotfp.tables import follows_the_book, tables_of
from crawler.world import cover


class Blow(Record):
    """One attack, declared but not yet rolled."""

    attacker: int
    target: int
    weapon: int = 0
    """An id for `weapons.by_id`."""
    missile: bool = False
    drawn: bool = False
    """The weapon is drawn in the same round."""
    style: AttackStyle = ""
    receives: bool = False
    """It meets a charge, and so does double damage too."""
    aimed: bool = False


def attack_roll(
    ctx: Context, blow: Blow, victim: Creature, origin: Pos, *, into_melee: bool = False
) -> Check:
    """Rule `fight.attack`: a d20, plus attack bonus and STR or DEX, at or over the victim's AC.

    The blow is struck from `origin`. `victim` differs from its target when a shot into a melee strays.
    """
    from_behind = is_from_behind(ctx, ctx.creature(blow.attacker), victim, origin)
    bonus = _attacker_terms(ctx, blow, victim, origin, from_behind=from_behind, into_melee=into_melee)
    ac = _victim_terms(ctx, blow, victim, origin, from_behind=from_behind, into_melee=into_melee)
    return Check(
        "fight.attack",
        say("roll.attack"),
        sides=20,
        bonus=bonus,
        goal="at_least",
        target=ac,
        naturals=follows_the_book(ctx.rules),
    )


def _attacker_terms(
    ctx: Context, blow: Blow, victim: Creature, origin: Pos, *, from_behind: bool, into_melee: bool
) -> list[Term]:
    """Everything that is added to the d20."""
    tables = tables_of(ctx)
    combat = tables.combat
    attacker = ctx.creature(blow.attacker)
    weapon = weapons.by_id(ctx, attacker, blow.weapon)

    bonus = terms(attack=sheets.attack_bonus(ctx.rules, tables, attacker))
    if not into_melee:
        ability = "dex" if blow.missile else "str"
        bonus += terms(**{ability: sheets.modifier(tables, attacker, ability)})
    band = weapons.range_band(weapon.stats, feet(origin, victim.at)) if blow.missile else None
    bonus += terms(range=combat.range_penalties[band or 0])
    if weapon.stats.against_armour:  # Rule `gear.tables`
        from_ac, to_hit = weapon.stats.against_armour
        if armour_class.armour_ac(ctx.rules, tables, victim) >= from_ac:
            bonus += terms(against_armour=to_hit)
    if blow.drawn:  # Rule `fight.draw`
        bonus += terms(drawing=combat.draw)
    if from_behind:  # Rule `fight.behind`
        bonus += terms(behind=combat.behind)
    if blow.aimed and blow.target == victim.id:  # Rule `fight.aim`
        bonus += terms(aimed=combat.aim)
    if sneak_multiplier(ctx, attacker, victim) > 1:  # Rule `skill.sneak-attack`
        bonus += terms(sneak=combat.sneak)
    if blow.style:
        bonus += terms(**{blow.style: armour_class.style_bonus(tables, blow.style).to_hit})
    if not blow.missile and not can_see(ctx, attacker, victim):  # Rule `fight.unseen`
        bonus += terms(unseen=combat.unseen)
    bonus += conditions.condition_terms(ctx.things, attacker, "attack")
    bonus += resistances.weapon_terms(ctx, weapon.item)
    if not blow.missile:
        bonus += traits.ward_terms(ctx, attacker, victim, -1)
    if _is_mounted(ctx, attacker):  # Rule `fight.mounted`
        if blow.missile:
            bonus += terms(mounted=combat.mounted_missile)
        elif not _is_mounted(ctx, victim):
            bonus += terms(mounted=combat.mounted)
    return bonus


def _victim_terms(
    ctx: Context, blow: Blow, victim: Creature, origin: Pos, *, from_behind: bool, into_melee: bool
) -> list[Term]:
    """The victim's AC, with what this attacker's weapon and position do to it."""
    tables = tables_of(ctx)
    attacker = ctx.creature(blow.attacker)
    ac = armour_class.ac_terms(
        ctx.rules, tables, victim, missile=blow.missile, from_behind=from_behind, into_melee=into_melee
    )
    if pierce := weapons.by_id(ctx, attacker, blow.weapon).stats.pierce:  # Rule `gear.tables`
        from_armour = max(0, armour_class.armour_ac(ctx.rules, tables, victim) - tables.combat.bare_ac)
        ac += terms(pierced=-min(pierce, from_armour))
    if blow.missile:
        ac += terms(cover=cover_bonus(ctx, origin, victim))
    elif _is_mounted(ctx, victim) and not _is_mounted(ctx, attacker):  # Rule `fight.mounted`
        ac += terms(mounted=tables.combat.mounted)
    return ac


def _is_mounted(ctx: Context, who: Creature) -> bool:
    return traits.has(ctx, who, "mounted")


def can_see(ctx: Context, watcher: Creature, other: Creature) -> bool:
    """Heroes see only what is lit. Monsters need no light."""
    if traits.is_hidden_from(ctx, other, watcher):
        return False
    return other.at in lighting.vision(ctx).lit if watcher.is_hero else not other.hidden


def is_from_behind(ctx: Context, attacker: Creature, target: Creature, origin: Pos) -> bool:
    """Rule `fight.behind`: the target is off guard, or is fighting someone on its other side."""
    state = sheets.round_state(target)
    if state.surprised or state.rummaging or not ctx.is_able(target) or not can_see(ctx, target, attacker):
        return True
    faced = ctx.find(state.facing)
    if not faced or faced is attacker or not ctx.is_able(faced) or distance(faced.at, target.at) > 1:
        return False
    return _are_on_opposite_sides(origin, faced.at, centre=target.at)


def _are_on_opposite_sides(first: Pos, second: Pos, centre: Pos) -> bool:
    """Whether the lines from the centre to each are more than a right angle apart."""
    x, y = centre
    dot_product = (first[0] - x) * (second[0] - x) + (first[1] - y) * (second[1] - y)
    return dot_product < 0


def sneak_multiplier(ctx: Context, attacker: Creature, victim: Creature) -> int:
    """Rule `skill.sneak-attack`: a hero's rating if they are hidden or the victim is surprised, else 1."""
    victim_is_unaware = attacker.hidden or sheets.round_state(victim).surprised
    if attacker.is_hero and victim_is_unaware:
        return max(1, sheets.skill(tables_of(ctx), attacker, "sneak_attack"))
    return 1


def damage_multiplier(ctx: Context, blow: Blow, victim: Creature) -> int:
    """A sneak attack multiplies damage. By rule `fight.charge`, so does a charge or a blow that meets one."""
    times = sneak_multiplier(ctx, ctx.creature(blow.attacker), victim)
    if blow.style == "charge" or blow.receives:
        times *= tables_of(ctx).combat.charge_times
    return times


def cover_bonus(ctx: Context, origin: Pos, victim: Creature) -> int:
    """Rule `fight.cover`: the more of the victim that is hidden from the shooter, the more AC it gains."""
    hidden_share = cover.hidden_share(ctx.here.cells, origin, victim.at)
    return max((bonus for share, bonus in tables_of(ctx).combat.cover if hidden_share >= share), default=0)


def possible_victims(
    ctx: Context, shooter: Creature, target: Creature, *, aimed: bool = False
) -> list[Creature]:
    """Rule `fight.into-melee`: a shot may strike its target, or anyone in the same melee.

    Each entry is equally likely. The big are listed twice, and so is a target that has been aimed at.
    """
    opponents = movement.engaged_with(ctx, target)
    if all(who is shooter for who in opponents):
        return [target]
    in_melee = [target, *opponents]
    for opponent in opponents:
        in_melee += movement.engaged_with(ctx, opponent)
    each_once = {who.id: who for who in in_melee if who is not shooter}
    victims = list(each_once.values())
    victims += [who for who in each_once.values() if not who.is_hero and "big" in ctx.species(who).tags]
    if aimed:
        victims.append(target)
    return victims


def hits_without_a_roll(ctx: Context, blow: Blow, victim: Creature) -> bool:
    """Rule `fight.helpless`: a melee attack cannot miss someone who is helpless."""
    return not blow.missile and not ctx.is_able(victim)


def chance_to_hit(ctx: Context, blow: Blow, origin: Pos) -> float:
    """The chance of striking the intended target, allowing for a shot that strays."""
    target = ctx.creature(blow.target)
    if hits_without_a_roll(ctx, blow, target):
        return 1.0
    victims = [target]
    if blow.missile:
        victims = possible_victims(ctx, ctx.creature(blow.attacker), target, aimed=blow.aimed)
    check = attack_roll(ctx, blow, target, origin, into_melee=len(victims) > 1)
    return check.chance() * victims.count(target) / len(victims)


def rule_to_cite(ctx: Context, blow: Blow, victim: Creature, origin: Pos) -> str:
    """The most particular rule that bears on a blow, for the log. The roll itself names `fight.attack`."""
    attacker = ctx.creature(blow.attacker)
    weapon = weapons.by_id(ctx, attacker, blow.weapon)
    if weapon.stats.burns:
        return "fight.oil"
    if weapon.stats.harms_only:
        return "fight.holy-water"
    if attacker.hidden or sneak_multiplier(ctx, attacker, victim) > 1:
        return "skill.sneak-attack"
    if blow.style:
        return f"fight.{blow.style}"
    if blow.receives:
        return "fight.charge"
    if blow.aimed and blow.target == victim.id:
        return "fight.aim"
    if blow.missile and _is_mounted(ctx, attacker):
        return "fight.mounted"
    if not blow.missile and _is_mounted(ctx, attacker) != _is_mounted(ctx, victim):
        return "fight.mounted"
    if blow.missile and cover_bonus(ctx, origin, victim):
        return "fight.cover"
    if not can_see(ctx, victim, attacker) or (not blow.missile and not can_see(ctx, attacker, victim)):
        return "fight.unseen"
    if attacker.is_hero and not weapon.item:
        return "fight.unarmed"
    if sheets.round_state(victim).surprised:
        return "fight.attack"
    if is_from_behind(ctx, attacker, victim, origin):
        return "fight.behind"
    if victim.is_hero and sheets.class_of(tables_of(ctx), victim).ac_bonus:
        return sheets.class_of(tables_of(ctx), victim).rule
    return "fight.attack"
