"""Effects that take things, move people about, raise the alarm and bring on hunger."""

from crawler.content import effects as fx
from crawler.content.items import ItemKind
from crawler.core.clock import HOUR, TURN
from crawler.core.geometry import CELL_FEET, Pos, distance, neighbours
from crawler.core.phrase import Word, say
from crawler.engine.combat import movement
from crawler.engine.creatures import conditions, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory, relics
from crawler.engine.magic import zones
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.monsters import dormancy, monsters, wandering
from crawler.world import grid, terrain

RULE = "monster.mischief"
MAKING_OFF = "making-off"
_NEAREST_FIRST = ("hands", "belt", "pouch", "pack", "worn")


def raise_alarm(ctx: Context, effect: fx.Alarm, who: Creature, step: Apply) -> None:
    if not zones.is_silent(ctx, step.at):
        ctx.emit("nature.alarm", rule=RULE, tone="warning", alert=True, feet=effect.feet)
        ctx.state.noisy_until = ctx.state.clock + ctx.tuning.noise_turns * TURN
        wandering.make_noise(ctx, step.at, effect.feet)


def bring_hunger(ctx: Context, effect: fx.Hunger, who: Creature, step: Apply) -> None:
    if who.is_hero:
        who.needs.food -= effect.hours * HOUR
        ctx.emit("nature.hungers", rule=RULE, tone="warning", who=who.name, n=effect.hours)


def steal_or_spoil(ctx: Context, effect: fx.Steal | fx.Spoil, who: Creature, step: Apply) -> None:
    by = ctx.find(step.source.by)
    thief = by if by and not by.is_hero and not by.death else None
    _take(ctx, effect, who, step.at, thief, step.cause)


def shift(ctx: Context, effect: fx.Shift, who: Creature, step: Apply) -> None:
    by = ctx.find(step.source.by)
    if ctx.state.fight and by and by is not who:
        _shift(ctx, effect, who, by)


def is_metal(ctx: Context, kind: ItemKind) -> bool:
    return not kind.relic and (kind.metal or ctx.things.items.get(kind.weapon or kind.armour, kind).metal)


def _is_wanted(ctx: Context, item: Item, what: fx.Goods) -> bool:
    if relics.clings(item):
        return False
    kind = ctx.kind_of(item)
    match what:
        case "treasure":
            return kind.treasure
        case "coins":
            return kind.bulk == "coin"
        case "metal":
            return is_metal(ctx, kind) and not item.lit_until
        case "map":
            return "paper" in kind.tools
        case "food":
            return kind.sustains == "food"
        case "lights":
            return bool(kind.light or "oil" in kind.tools) and not item.lit_until


def _choose_loot(ctx: Context, who: Creature, what: fx.Goods, *, stealing: bool) -> inventory.Carried | None:
    """The richest treasure, or else what is nearest to hand. Outside a fight, anyone's will do."""

    def appeal(pair: inventory.Carried) -> tuple[bool, bool, int, int]:
        owner, item = pair
        worth = ctx.kind_of(item).worth * item.count if what in ("treasure", "coins") else 0
        return bool(item.leaf), owner is who, worth, -_NEAREST_FIRST.index(item.slot)

    owners = [who] if ctx.state.fight or not who.is_hero else ctx.company
    if stealing:
        owners = [owner for owner in owners if not traits.has(ctx, owner, "thief_proof")]
    wanted = (pair for pair in inventory.carried(owners) if _is_wanted(ctx, pair[1], what))
    return max(wanted, key=appeal, default=None)


def _take(
    ctx: Context, effect: fx.Steal | fx.Spoil, who: Creature, at: Pos, thief: Creature | None, cause: Word
) -> None:
    found = _choose_loot(ctx, who, effect.what, stealing=bool(thief) and isinstance(effect, fx.Steal))
    if not found:
        return
    owner, stack = found
    item = inventory.remove(ctx, owner.items, stack, max(0, ctx.state.dice.total(effect.count, "rules")))
    what = say("name.the", name=say("name.map")) if item.leaf else inventory.names_of(ctx, [item])[0]
    victim = ctx.name(owner)
    if isinstance(effect, fx.Spoil):
        ctx.emit("nature.spoiled", rule=RULE, tone="danger", alert=True, who=victim, what=what, cause=cause)
    elif thief:
        item.slot = "pack"
        thief.items.append(item)
        thief.plunder.append(item.id)
        name = monsters.known_as(ctx, thief)
        ctx.emit("nature.steals", rule=RULE, tone="danger", alert=True, who=name, what=what, victim=victim)
        if effect.runs:
            conditions.afflict(ctx, thief, MAKING_OFF, cause, ctx.tuning.meetings.thief_turns * TURN, RULE)
    else:
        inventory.set_aside(ctx, at, item)
        ctx.emit("nature.torn_away", rule=RULE, tone="warning", alert=True, who=victim, what=what)


def _free_cells_beside(ctx: Context, who: Creature) -> list[Pos]:
    cells = ctx.here.cells
    barred = set(zones.barred(ctx))
    return [
        at
        for at in neighbours(who.at)
        if grid.cell(cells, at) in terrain.WALKABLE
        and at not in barred
        and not grid.squeezes(cells, who.at, at)
        and not movement.occupant(ctx, at)
    ]


def _squared_distance(a: Pos, b: Pos) -> int:
    """Unlike `distance`, it ranks a straight step above a slanting one."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _drag_one_cell(ctx: Context, who: Creature, by: Creature) -> Pos | None:
    """Step the dragger away from the victim's friends, and give the cell that it has left."""
    friends = [other.at for other in ctx.walkers if other is not who] or [who.at]

    def seclusion(at: Pos) -> int:
        return min(_squared_distance(at, friend) for friend in friends)

    vacated = by.at
    to = max(_free_cells_beside(ctx, by), key=seclusion, default=by.at)
    if distance(vacated, who.at) > 1 or seclusion(to) <= seclusion(vacated) or by.is_hero:
        return None
    movement.place(ctx, by, to)
    return vacated


def _shift_once(ctx: Context, way: str, who: Creature, by: Creature) -> Pos | None:
    """Where the victim goes next, if they can be moved at all."""
    if way == "drag":
        return _drag_one_cell(ctx, who, by)
    sign = 1 if way == "push" else -1
    to = max(_free_cells_beside(ctx, who), key=lambda at: sign * _squared_distance(at, by.at), default=who.at)
    return to if sign * distance(to, by.at) > sign * distance(who.at, by.at) else None


def _shift(ctx: Context, effect: fx.Shift, who: Creature, by: Creature) -> None:
    if not who.is_hero and ("big" in ctx.species(who).tags or dormancy.is_tethered(ctx.species(who))):
        return
    for cells_moved in range(effect.feet // CELL_FEET):
        to = _shift_once(ctx, effect.way, who, by)
        if not to:
            return
        if cells_moved == 0:
            mover = monsters.known_as(ctx, by)
            victim = monsters.known_as(ctx, who)
            ctx.emit(f"nature.{effect.way}", rule=RULE, tone="warning", who=mover, victim=victim)
        if not movement.place(ctx, who, to):
            return
