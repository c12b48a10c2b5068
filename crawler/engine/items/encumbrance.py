"""How fast the party moves under what it carries, and who should carry what."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from crawler.core.phrase import Phrase, say
from crawler.engine.model.command import Drawback, Quote
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.rule_answers import Load

Holdings = Mapping[int, Sequence[Item]]
"""Items that members would have instead of their own, by member id."""


def bodies_carried_by(ctx: Context, who: Creature) -> list[Creature]:
    return [body for body in ctx.state.party if body.carried_by == who.id]


def load_of(
    ctx: Context, who: Creature, holdings: Holdings | None = None, plus: Creature | None = None
) -> Load:
    """What a member carries, with any bodies and their kit. `plus` is one more body to suppose."""
    holdings = holdings or {}
    bodies = bodies_carried_by(ctx, who) + ([plus] if plus else [])
    if not bodies:
        return ctx.rules.load(who, holdings.get(who.id, who.items), bodies)
    items = [item for owner in (who, *bodies) for item in holdings.get(owner.id, owner.items)]
    return ctx.rules.load(who, items, bodies)


class _Speeds(NamedTuple):
    explore: int
    combat: int


@cached_query
def _party_speeds(ctx: Context) -> _Speeds:
    """The speeds are cached, since seeing that nothing has changed is quicker than weighing it all again."""
    bearers = [
        (who.id, who.items, who.conditions, who.sheet, who.carried_by, who.waiting, not who.death)
        for who in ctx.state.party
    ]
    fingerprint = msgpack.encode(bearers)
    cached_for, explore, combat = ctx.speed_cache
    if fingerprint != cached_for:
        loads = [load_of(ctx, who) for who in ctx.walkers]
        explore = min((load.explore for load in loads), default=0)
        combat = min((load.combat for load in loads), default=0)
        ctx.speed_cache = (fingerprint, explore, combat)
    return _Speeds(explore, combat)


def party_speed(ctx: Context, holdings: Holdings | None = None) -> int:
    """Rule `load.speed`: the party explores at its slowest member's speed, in feet a turn."""
    if not holdings:
        return _party_speeds(ctx).explore
    return min((load_of(ctx, who, holdings).explore for who in ctx.walkers), default=0)


def party_combat_speed(ctx: Context) -> int:
    """The slowest member's speed in feet a round."""
    return _party_speeds(ctx).combat


def slowest(ctx: Context) -> Creature:
    return min(ctx.walkers, key=lambda who: load_of(ctx, who).explore)


def tell_who_cannot_move(ctx: Context) -> None:
    """Name the member whose load has stopped the party. If nobody stands, the log has said why."""
    if ctx.walkers:
        ctx.emit("stop.overloaded", rule="load.speed", tone="warning", who=slowest(ctx).name)


def spare_room(ctx: Context) -> int:
    """How many more ordinary items the party can share out before it slows."""
    speed = party_speed(ctx)
    return sum(
        ctx.rules.room(who, _items_carried(ctx, who), bodies_carried_by(ctx, who), speed)
        for who in ctx.walkers
    )


def _items_carried(ctx: Context, who: Creature) -> list[Item]:
    return [item for owner in (who, *bodies_carried_by(ctx, who)) for item in owner.items]


def warn_if_silenced(ctx: Context, who: Creature, before: Load) -> None:
    """Warn if a caster's load has just become too heavy to cast under."""
    if load_of(ctx, who).stops_magic and not before.stops_magic:
        ctx.emit("loot.silenced", rule="load.points", tone="warning", who=who.name)


class Packing:
    """What the walkers would carry, as things are added in thought. Each load is weighed only once."""

    def __init__(self, ctx: Context, holdings: Holdings) -> None:
        self._ctx = ctx
        self._walkers = ctx.walkers
        self.holdings = {who.id: who.items for who in self._walkers} | dict(holdings)
        self._loads = {who.id: load_of(ctx, who, holdings) for who in self._walkers}
        self._supposed: dict[int, tuple[Item, Load]] = {}
        """For each member, the last item that was weighed on top of their holding, and what that came to."""

    def load_with(self, who: Creature, item: Item) -> Load:
        if who.id not in self._supposed or self._supposed[who.id][0] != item:
            holdings = {**self.holdings, who.id: [*self.holdings[who.id], item]}
            self._supposed[who.id] = (item, load_of(self._ctx, who, holdings))
        return self._supposed[who.id][1]

    def add(self, who: Creature, item: Item) -> None:
        self._loads[who.id] = self.load_with(who, item)
        self.holdings[who.id] = [*self.holdings[who.id], item]
        del self._supposed[who.id]

    def best_bearer(
        self, item: Item, least_speed: int, *, spare_casters: bool = False, is_tempting: bool = False
    ) -> Creature | None:
        """Who can take one more item at the least cost: to the party's speed, to magic, then to their own.

        What `is_tempting` goes to a retainer only if that is the way to keep up speed.
        """
        speed = min((load.explore for load in self._loads.values()), default=0)
        willing = [who for who in self._walkers if not (role := self._ctx.role_of(who)) or role.carries]
        candidates = []
        for who in willing or self._walkers:
            before = self._loads[who.id]
            after = self.load_with(who, item)
            silenced = after.stops_magic and not before.stops_magic
            if after.explore < least_speed or (silenced and spare_casters):
                continue
            party_slowed_by = max(0, speed - after.explore)
            slowed_by = before.explore - after.explore
            tempts = is_tempting and who.service is not None
            cost = (party_slowed_by, silenced, tempts, slowed_by, -after.explore)
            candidates.append((cost, who))
        if not candidates:
            return None
        _, bearer = min(candidates, key=lambda candidate: candidate[0])
        return bearer


def best_bearer(ctx: Context, item: Item, holdings: Holdings, least_speed: int) -> Creature | None:
    """Who can best take one more item, on top of these holdings."""
    return Packing(ctx, holdings).best_bearer(item, least_speed)


def speed_change(ctx: Context, holdings: Holdings) -> list[str | Phrase]:
    """Words for the party's speed before and after, and for any caster whom the load would silence."""
    return _describe_load(party_speed(ctx), party_speed(ctx, holdings), _silenced(ctx, holdings))


def _describe_load(before: int, after: int, silenced: list[Creature]) -> list[str | Phrase]:
    key = "detail.speed_same" if before == after else "detail.speed"
    words: list[str | Phrase] = [say(key, before=before, after=after)]
    return words + [say("detail.stops_magic", who=who.name) for who in silenced]


def _silenced(ctx: Context, holdings: Holdings) -> list[Creature]:
    return [
        who
        for who in ctx.walkers
        if load_of(ctx, who, holdings).stops_magic and not load_of(ctx, who).stops_magic
    ]


def with_load(ctx: Context, quote: Quote, holdings: Holdings) -> Quote:
    """A command's quote, with what it would do to the party's speed and to its casters put first."""
    speed = party_speed(ctx, holdings)
    silenced = _silenced(ctx, holdings)
    detail = [*_describe_load(party_speed(ctx), speed, silenced), *quote.detail]
    drawbacks = quote.drawbacks | {Drawback.STOPS_MAGIC} if silenced else quote.drawbacks
    return replace(quote, detail=detail, drawbacks=drawbacks, speed=speed)


def with_gift(ctx: Context, quote: Quote, who: Creature, item: Item, others: Holdings | None = None) -> Quote:
    """A quote for handing someone an item. Armour weighs differently once it is worn, so that is said too."""
    others = others or {}
    quote = with_load(ctx, quote, {**others, who.id: [*who.items, item]})
    if not ctx.kind_of(item).armour:
        return quote
    items = [replace(old, slot="pack") if ctx.kind_of(old).armour else old for old in who.items]
    items.append(replace(item, count=1, slot="worn"))
    if item.count > 1:
        items.append(replace(item, count=item.count - 1))
    speed = party_speed(ctx, {**others, who.id: items})
    if speed == quote.speed:
        return quote
    carried, *rest = quote.detail
    return replace(quote, detail=[carried, say("detail.speed_worn", after=speed), *rest])
