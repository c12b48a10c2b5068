"""What a combatant attacks with: a hero's weapon or fists, or one of a monster's attacks."""

from typing import NamedTuple

from crawler.content.items import FLASKS
from crawler.content.monsters import MonsterAttack
from crawler.core.geometry import CELL_FEET, Pos, feet
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import movement
from crawler.engine.creatures import resistances
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import armour_class
from crawler.rules.lotfp.tables import Tables, WeaponStats, tables_of

FISTS = 0
"""The weapon id of a hero's bare hands."""


class Weapon(NamedTuple):
    name: str | Phrase
    stats: WeaponStats
    item: Item | None = None


def stats_of(ctx: Context, item: Item) -> WeaponStats | None:
    """None if the item is no weapon. Rules `fight.oil` and `fight.holy-water` make flasks weapons too."""
    kind = ctx.kind_of(item)
    if kind.weapon:
        return tables_of(ctx).weapon_stats(kind)
    flask = next((tool for tool in kind.tools if tool in FLASKS), "")
    return tables_of(ctx).weapons.get(flask)


def _stats_of_monster_attack(attack: MonsterAttack) -> WeaponStats:
    dice = str(attack.damage)
    if attack.missile:
        return WeaponStats(dice, melee=False, ranges=(attack.feet,) * 3, effects=attack.effects)
    return WeaponStats(
        dice, reach=attack.feet, receives_charge=attack.feet > CELL_FEET, effects=attack.effects
    )


def by_id(ctx: Context, who: Creature, weapon_id: int) -> Weapon:
    """The id is a hero's item, or the place of a monster's attack in its list.

    Rule `fight.unarmed`: a hero without that item, or a disarmed monster, has its fists.
    """
    if who.is_hero:
        if found := inventory.find_item([who], weapon_id):
            _, item = found
            if stats := stats_of(ctx, item):
                return Weapon(ctx.kind_of(item).name, stats, item)
    elif not sheets.round_state(who).disarmed:
        attack = ctx.species(who).attacks[weapon_id]
        return Weapon(attack.name, _stats_of_monster_attack(attack))
    tables = tables_of(ctx)
    return Weapon(say("name.fists"), tables.weapons[tables.combat.fists])


def ids_in_hand(ctx: Context, who: Creature) -> list[int]:
    """The weapons that a hero holds, or the first attack of each of a monster's routines."""
    if who.is_hero:
        return [item.id for item in inventory.held(who) if stats_of(ctx, item)]
    return list(ctx.species(who).routines)


def at_hand(ctx: Context, who: Creature) -> list[Item]:
    """Rule `fight.item`: the weapons and flasks in hand, then those on the belt, one of each kind."""
    by_kind: dict[str, Item] = {}
    for item in (*inventory.held(who), *inventory.in_slot(who, "belt")):
        if stats_of(ctx, item) and ctx.rules.hands_needed(who, ctx.kind_of(item)):
            by_kind.setdefault(item.kind, item)
    return list(by_kind.values())


def ids_at_hand_without_flasks(ctx: Context, who: Creature) -> list[int]:
    """What the game chooses from on a hero's behalf, since a flask is thrown only on purpose."""
    return [item.id for item in at_hand(ctx, who) if ctx.kind_of(item).weapon]


def hands_needed(tables: Tables, who: Creature, stats: WeaponStats) -> int:
    """Rule `class.halfling`: a medium weapon takes both hands, and a large one cannot be used (0)."""
    if who.is_hero and sheets.class_of(tables, who).small:
        if stats.size == "large":
            return 0
        if stats.size == "medium":
            return 2
    return stats.hands


def range_band(stats: WeaponStats, distance_feet: int) -> int | None:
    """0 for short range, 1 for medium and 2 for long. None is out of range."""
    for band, limit in enumerate(stats.ranges or ()):
        if distance_feet <= limit:
            return band
    return None


def in_range(ctx: Context, weapon: Weapon, origin: Pos, target: Pos, *, missile: bool) -> bool:
    if not missile:
        return movement.can_touch(ctx, origin, target, weapon.stats.reach)
    close_enough = range_band(weapon.stats, feet(origin, target)) is not None
    return close_enough and lighting.line_of_sight(ctx, target).covers(origin)


def is_meant_for(ctx: Context, weapon: Weapon, victim: Creature) -> bool:
    """Rule `fight.holy-water`: some weapons do their full harm only to a few kinds of monster."""
    return resistances.does_full_harm(ctx, weapon.item, victim, weapon.stats.harms_only)


def damage_against(ctx: Context, weapon: Weapon, victim: Creature) -> str:
    """The dice that a hit does to this victim. Blank for none."""
    return weapon.stats.damage if is_meant_for(ctx, weapon, victim) else weapon.stats.damage_to_others


def is_useless_against(ctx: Context, weapon: Weapon, target: Creature) -> bool:
    """Rule `gear.tables`: some weapons cannot hurt anyone in good enough armour."""
    useless_from = weapon.stats.useless_from
    return useless_from > 0 and armour_class.armour_ac(ctx.rules, tables_of(ctx), target) >= useless_from
