"""What a combatant attacks with: a hero's weapons or fists, or a monster's own attacks."""

from typing import NamedTuple

from msgspec.structs import replace

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import movement
from crawler.engine.creatures import resistances
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import WeaponStats, tables_of

FISTS = 0


class Weapon(NamedTuple):
    id: int
    """A hero's item, or `FISTS`. For a monster, which of its attacks."""
    name: str | Phrase
    stats: WeaponStats
    item: Item | None = None


def by_id(ctx: Context, who: Creature, weapon_id: int) -> Weapon:
    """A hero who no longer has the weapon uses their fists."""
    if not who.is_hero:
        return _monster_attack(ctx, who, weapon_id)
    tables = tables_of(ctx)
    found = inventory.find_item([who], weapon_id)
    if found:
        kind = ctx.kind_of(found.item)
        if stats := tables.weapon_stats(kind) or tables.flask_stats(kind):
            return Weapon(weapon_id, kind.name, stats, found.item)
    return Weapon(FISTS, say("name.fists"), tables.combat.fists)


def _monster_attack(ctx: Context, who: Creature, number: int) -> Weapon:
    attack = ctx.species(who).attacks[number]
    stats = WeaponStats(
        attribute="strength",
        actions=tables_of(ctx).monsters.attack_actions,
        wounds=sheets.monster(who).wounds[number],
        reach=attack.feet,
        missile=attack.missile,
        effects=attack.effects,
    )
    return Weapon(number, attack.name, stats)


def usable(ctx: Context, who: Creature) -> list[Weapon]:
    """What they could attack with as they stand. Fists are included if they hold no melee weapon."""
    return ctx.cached((usable, who.id), lambda: _usable(ctx, who))


def _usable(ctx: Context, who: Creature) -> list[Weapon]:
    if not who.is_hero:
        return [_monster_attack(ctx, who, number) for number in ctx.species(who).routines]
    ready = []
    for item in inventory.held(who):
        weapon = by_id(ctx, who, item.id)
        if not weapon.item or is_flask(ctx, weapon):
            continue
        if not weapon.stats.ammo or inventory.find_kind([who], weapon.stats.ammo):
            ready.append(weapon)
    if all(weapon.stats.missile for weapon in ready):
        ready.append(by_id(ctx, who, FISTS))
    return ready


def is_flask(ctx: Context, weapon: Weapon) -> bool:
    return bool(weapon.item and tables_of(ctx).flask_stats(ctx.kind_of(weapon.item)))


def flasks_at_hand(ctx: Context, who: Creature) -> list[Weapon]:
    """Rule `d12.holy-water`: those in hand or on the belt. They are thrown only on purpose."""
    items = (*inventory.held(who), *inventory.in_slot(who, "belt"))
    return [by_id(ctx, who, item.id) for item in items if tables_of(ctx).flask_stats(ctx.kind_of(item))]


def break_if_flask(ctx: Context, who: Creature, weapon: Weapon) -> None:
    if weapon.item and is_flask(ctx, weapon):
        inventory.remove(ctx, who.items, weapon.item, count=1)


def against(ctx: Context, weapon: Weapon, victim: Creature) -> Weapon:
    """Rule `d12.holy-water`: the weapon, with the wounds that it does to this victim."""
    if resistances.does_full_harm(ctx, weapon.item, victim, weapon.stats.harms_only):
        return weapon
    return weapon._replace(stats=replace(weapon.stats, wounds=weapon.stats.wounds_to_others))


def striking_with(ctx: Context, who: Creature, weapon: Weapon) -> list[Weapon]:
    """Rule `d12.strike`: this weapon alone, or with Dual Wield both hands' as the one attack."""
    melee = [each for each in usable(ctx, who) if each.item and not each.stats.missile]
    if len(melee) == 2 and weapon in melee and sheets.perk(tables_of(ctx), who, "dual_wield"):
        return melee
    return [weapon]


def in_range(ctx: Context, weapon: Weapon, origin: Pos, target: Pos) -> bool:
    return movement.can_touch(ctx, origin, target, weapon.stats.reach)


def longest_reach(ctx: Context, who: Creature) -> int:
    """In feet. Nothing that they could attack with as they stand gets further."""
    if who.is_hero:
        return max([weapon.stats.reach for weapon in usable(ctx, who)])
    return max([attack.feet for attack in ctx.species(who).attacks], default=0)


def _within_range(ctx: Context, who: Creature, target: Pos) -> list[Weapon]:
    """What they could react with against this cell. Fists count only if they hold no weapon."""
    everything = usable(ctx, who)
    held = [weapon for weapon in everything if weapon.item]
    return [weapon for weapon in held or everything if in_range(ctx, weapon, who.at, target)]


def for_opportunity(ctx: Context, who: Creature, target: Pos) -> Weapon | None:
    """Rule `d12.opportunity`: a melee weapon that reaches the cell."""
    return next((weapon for weapon in _within_range(ctx, who, target) if not weapon.stats.missile), None)


def for_counter(ctx: Context, who: Creature, target: Pos) -> Weapon | None:
    """Rule `d12.counter`: a melee weapon that reaches the cell, or failing that a missile weapon."""
    if melee := for_opportunity(ctx, who, target):
        return melee
    if is_too_dark_to_shoot(ctx, who, target):
        return None
    return next(iter(_within_range(ctx, who, target)), None)


def is_too_dark_to_shoot(ctx: Context, who: Creature, target: Pos) -> bool:
    """Rule `d12.attack`: a hero needs light on the target, and a monster does not."""
    return who.is_hero and target not in lighting.vision(ctx).lit


def swap_cost(ctx: Context, who: Creature, item: Item) -> int:
    """Rule `d12.swap`: the actions to take an item in hand, and to put away each thing in its way."""
    leaving = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
    return (1 + len(leaving)) * tables_of(ctx).combat.swap


def ready(ctx: Context, who: Creature, item: Item) -> None:
    """Take an item in hand, and pay for it."""
    sheets.round_state(who).actions -= swap_cost(ctx, who, item)
    taken = inventory.take_in_hand(ctx, who, who.items, item)
    ctx.emit("d12.readies", rule="d12.swap", tone="quiet", who=who.name, item=inventory.name_of(ctx, taken))
