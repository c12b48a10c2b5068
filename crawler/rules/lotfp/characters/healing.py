"""Getting back hit points and ability points by resting."""

from math import ceil

from crawler.core.dice import parse_dice
from crawler.core.phrase import say
from crawler.engine.creatures import conditions
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wounds
from crawler.rules.lotfp.tables import Tables, tables_of


def rest(ctx: Context, who: Creature, day: int, *, comfortable: bool) -> None:
    """`day` counts full days of unbroken rest, and is 0 for a night's sleep."""
    gain = _hit_points_regained(ctx, who, day, comfortable=comfortable)
    if conditions.has_condition(who, wounds.DOOMED):
        gain = 0
    who.hp = min(who.max_hp, who.hp + gain)
    if day:
        _regain_abilities(ctx, who, day)
    if who.hp > 0:
        wounds.get_up(ctx, who)


def _hit_points_regained(ctx: Context, who: Creature, day: int, *, comfortable: bool) -> int:
    """Rule `heal.rest`: below half hit points, a night gives nothing and a day little. Comfort helps."""
    healing = tables_of(ctx).healing
    below_half = wounds.is_below_half(who)
    if not day:
        return 0 if below_half else healing.night
    gain = healing.day_when_low if below_half else ctx.state.dice.total(healing.day, "rules", "heal.rest")
    return gain + healing.comfort if comfortable else gain


def _regain_abilities(ctx: Context, who: Creature, day: int) -> None:
    """Rule `heal.ability`: every lowered score rises with each day of rest, and again for a full week."""
    healing = tables_of(ctx).healing
    lost = sheets.character(who).lost
    points = healing.ability
    if day % healing.week == 0:
        points += healing.ability
    for ability in sorted(lost):
        wounds.restore_ability(ctx, who, ability, points)
        if ability not in lost:
            name = say(f"term.{ability}")
            ctx.emit("harm.restored", rule="heal.ability", tone="good", who=who.name, ability=name)


def days_to_heal(tables: Tables, who: Creature, times: int, *, comfortable: bool) -> int:
    """The days until nothing is left to regain, with average luck, if rest heals so many `times` over."""
    healing = tables.healing
    comfort = healing.comfort if comfortable else 0
    hp = float(who.hp)
    days = 0
    while hp < who.max_hp:
        gain = healing.day_when_low if hp * 2 < who.max_hp else parse_dice(healing.day).mean
        hp += (gain + comfort) * times
        days += 1
    for ability, lost in sheets.character(who).lost.items():
        if ability == "con":
            # Good meals bring back what hunger took twice as fast.
            lost -= min(who.needs.wasted, lost) // 2
        days = max(days, ceil(lost / healing.ability))
    return days
