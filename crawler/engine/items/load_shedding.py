"""Rule `load.lighten`: planning how a party regains a speed, by sharing out and then by leaving things."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from crawler.content.items import COPPER_A_SILVER
from crawler.core.clock import HOUR, TURN
from crawler.engine.items import encumbrance, inventory, quest_items, relics, worth
from crawler.engine.map import routes, torches
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item

_DUNGEON_TOOLS = {"crowbar", "oilskin", "pick", "pole", "rope", "shovel", "spike", "tools"}


class Portion(NamedTuple):
    """Some of a stack that could leave its owner."""

    owner: Creature
    item: Item
    number: int
    is_vital: bool
    """It may change hands, but is never left behind."""


class Parting(NamedTuple):
    """Some of a stack that goes `to` another member, or with none is left behind."""

    owner: Creature
    item: Item
    number: int
    to: Creature | None


class Lightening(NamedTuple):
    partings: list[Parting]
    holdings: encumbrance.Holdings
    """What each member would carry afterwards."""

    @property
    def handed_over(self) -> list[Parting]:
        return [parting for parting in self.partings if parting.to]

    @property
    def left_behind(self) -> list[Item]:
        return [replace(parting.item, count=parting.number) for parting in self.partings if not parting.to]


def _stays_with_owner(ctx: Context, who: Creature, item: Item) -> bool:
    """Whether the item is in use, is not the company's to move, or weighs nothing anyway."""
    kind = ctx.kind_of(item)
    if item.slot in ("hands", "worn") or item.own or item.lit_until or relics.clings(item):
        return True
    if not ctx.rules.room_taken(kind) or {"paper", "ink", "symbol"} & set(kind.tools):
        return True
    return any(ctx.rules.ammunition(ctx.kind_of(other)) == item.kind for other in who.items)


def _is_vital(ctx: Context, item: Item) -> bool:
    """Magic is kept because its worth may be unknown, and food because the road home may be long."""
    kind = ctx.kind_of(item)
    if quest_items.is_needed(ctx, item.kind) or kind.magic or kind.relic or item.stripped:
        return True
    is_a_lamp = kind.light and kind.light.fuel
    is_far_from_town = ctx.state.abroad or ctx.state.journey.at
    return bool(is_a_lamp or "fire" in kind.tools or (kind.sustains and is_far_from_town))


def _worth_of_keeping(ctx: Context, item: Item) -> float:
    """Its worth for its weight. A crowbar or a rope is worth more underground than it cost."""
    least = ctx.tuning.tool_worth * COPPER_A_SILVER if _DUNGEON_TOOLS & set(ctx.kind_of(item).tools) else 0
    return max(least, worth.for_its_weight(ctx, item))


def _lights_to_keep(ctx: Context, speed: int) -> dict[int, int]:
    """How many of each stack, by id, would light the way home with an hour over. One spare always stays."""
    items = [item for _, item in inventory.carried(ctx.company)]
    lamps = {flame.fuel: flame for item in items if (flame := ctx.kind_of(item).light) and flame.fuel}
    spares = []
    for item in items:
        flame = ctx.kind_of(item).light
        if lamp := lamps.get(item.kind):
            spares.append((lamp.feet, lamp.turns * TURN, item))
        elif flame and not flame.fuel and not item.lit_until:
            spares.append((flame.feet, torches.seconds_in(ctx, item), item))
    legs = routes.legs_home(ctx, speed) if ctx.on_a_map else None
    burning = max((torches.seconds_in(ctx, item) for item in items if item.lit_until), default=0)
    wanted = max(1, routes.seconds_of(legs or []) + HOUR - burning)
    kept = {}
    for _, seconds, item in sorted(spares, key=lambda spare: spare[:2], reverse=True):
        if wanted > 0 and seconds > 0:
            kept[item.id] = min(item.count, ceil(wanted / seconds))
            wanted -= kept[item.id] * seconds
    return kept


def _portions(ctx: Context, speed: int) -> list[Portion]:
    lights = _lights_to_keep(ctx, speed)
    portions = []
    for who, item in inventory.carried(ctx.company):
        if _stays_with_owner(ctx, who, item):
            continue
        vital = item.count if _is_vital(ctx, item) else lights.get(item.id, 0)
        portions.append(Portion(who, item, vital, is_vital=True))
        portions.append(Portion(who, item, item.count - vital, is_vital=False))
    return [portion for portion in portions if portion.number]


def _bearer(ctx: Context, who: Creature) -> Creature:
    """Whose load their things are part of."""
    return ctx.creature(who.carried_by) if who.carried_by else who


class _Packing:
    """The company with some portions taken out, to be packed again one by one without losing a speed."""

    def __init__(self, ctx: Context, speed: int, portions: list[Portion]) -> None:
        self.ctx = ctx
        self.speed = speed
        self.portions = portions
        unpacked = {portion.item.id for portion in portions}
        self.holdings = {
            who.id: [item for item in who.items if item.id not in unpacked] for who in ctx.company
        }
        self.can_cast = {who.id for who in ctx.walkers if not encumbrance.load_of(ctx, who).stops_magic}
        self.willing = [who for who in ctx.walkers if not (role := ctx.role_of(who)) or role.carries]

    def _fits(self, who: Creature, part: Item) -> bool:
        bearer = _bearer(self.ctx, who)
        load = encumbrance.load_of(self.ctx, bearer, self.holdings | {who.id: [*self.holdings[who.id], part]})
        return load.explore >= self.speed and not (load.stops_magic and bearer.id in self.can_cast)

    def _pack(self, who: Creature, item: Item, number: int) -> int:
        """Give someone as many of these as fit, found by halving, and say how many that was."""
        if self._fits(who, replace(item, count=number)):
            fitting = number
        else:
            fitting = 0
            too_many = number
            while too_many - fitting > 1:
                middle = (fitting + too_many) // 2
                if self._fits(who, replace(item, count=middle)):
                    fitting = middle
                else:
                    too_many = middle
        if fitting:
            self.holdings[who.id].append(replace(item, count=fitting))
        return fitting

    def plan(self) -> Lightening | None:
        """Each portion stays with its owner if it can. None if the speed is out of reach."""
        if encumbrance.party_speed(self.ctx, self.holdings) < self.speed:
            return None
        partings: dict[tuple[int, int], Parting] = {}
        numbers: Counter[tuple[int, int]] = Counter()
        for owner, item, number, is_vital in self.portions:
            left = number - self._pack(owner, item, number)
            for who in [*self.willing, None]:
                if not left:
                    break
                if who is None and is_vital:
                    return None
                if who is not owner and (going := self._pack(who, item, left) if who else left):
                    left -= going
                    key = (item.id, who.id if who else 0)
                    numbers[key] += going
                    partings[key] = Parting(owner, item, numbers[key], who)
        return Lightening(list(partings.values()), self.holdings)


def _plan(ctx: Context, speed: int) -> Lightening | None:
    portions = _portions(ctx, speed)
    slow = {who.id for who in ctx.walkers if encumbrance.load_of(ctx, who).explore < speed}
    # At first only the slow unpack. They keep their weapons and gear, and pass on the treasure.
    theirs = [portion for portion in portions if _bearer(ctx, portion.owner).id in slow]
    theirs.sort(key=lambda portion: (ctx.kind_of(portion.item).treasure, portion.item.slot != "belt"))
    shared = _Packing(ctx, speed, theirs).plan()
    if shared and not shared.left_behind:
        return shared
    # Something must go. Everyone unpacks, since the least valuable thing may be anyone's.
    portions.sort(key=lambda portion: (not portion.is_vital, -_worth_of_keeping(ctx, portion.item)))
    repacked = _Packing(ctx, speed, portions).plan()
    if repacked and repacked.left_behind and ctx.state.home:
        return None
    return repacked


@cached_query
def plans(ctx: Context) -> dict[int, Lightening]:
    """A plan for each speed that can be regained, the slowest first. In town nothing is left behind."""
    now = encumbrance.party_speed(ctx)
    found = {}
    for speed in sorted(ctx.rules.speeds()):
        if speed > now and (plan := _plan(ctx, speed)):
            found[speed] = plan
    return found
