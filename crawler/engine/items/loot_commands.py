"""Picking things up, and sharing them so that the party keeps its speed."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import traps
from crawler.engine.items import encumbrance, fragile, inventory, quest_items, worth
from crawler.engine.map import mapping, torches, way_home
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item

COINS_A_HANDFUL = 50
"""Coins are shared out at least this many at a time."""
MOST_HANDFULS = 200
"""A great heap is shared out in larger handfuls, so that planning it takes no longer."""


class Share(Struct):
    """The part of one stack on the floor that one member is to take."""

    at: Pos
    item: Item
    count: int
    who: Creature


def piles_in_reach(ctx: Context) -> list[Pos]:
    return [at for at in mapping.points_of_interest(ctx) if at in ctx.here.piles]


def _portion(ctx: Context, item: Item) -> int:
    """How many of a stack are given to a member at a time."""
    kind = ctx.kind_of(item)
    if kind.bulk == "coin":
        return max(COINS_A_HANDFUL, item.count // MOST_HANDFULS)
    return item.count if kind.bulk == "none" else kind.bundle


def _desirability(ctx: Context, item: Item) -> tuple[bool, bool, bool, float]:
    """A key for sorting: weightless things are best, then treasure, by its worth for the room it takes.

    A party that has no way to make fire wants that before any treasure.
    """
    kind = ctx.kind_of(item)
    is_the_only_fire = "fire" in kind.tools and not inventory.find_tool(ctx, "fire")
    return kind.bulk == "none", is_the_only_fire, kind.treasure, worth.for_its_weight(ctx, item)


class Sharing(NamedTuple):
    shares: list[Share]
    holdings: encumbrance.Holdings
    """What each member would carry afterwards."""


def _flame_bearer(ctx: Context, flame: Item, packing: encumbrance.Packing, least_speed: int) -> Creature:
    """A light goes into the hand that can best be spared, of those whom it would not slow too much."""

    def is_taking_another(who: Creature) -> bool:
        return any(item.lit_until and item not in who.items for item in packing.holdings[who.id])

    able = [who for who in ctx.walkers if packing.load_with(who, flame).explore >= least_speed]
    return torches.best_holder(ctx, flame, [who for who in able if not is_taking_another(who)] or able)


def share_out(
    ctx: Context, goods: list[tuple[Pos, Item]], least_speed: int, *, spare_casters: bool = False
) -> Sharing:
    """Plan who takes what, the best things first, leaving whatever would slow anyone below a speed."""
    packing = encumbrance.Packing(ctx, {who.id: list(who.items) for who in ctx.walkers})
    shares: dict[tuple[int, int], Share] = {}
    for at, item in sorted(goods, key=lambda pair: _desirability(ctx, pair[1]), reverse=True):
        left = item.count
        portion = _portion(ctx, item)
        is_tempting = worth.is_pocketable(ctx, item)
        while left and portion:
            part = replace(item, count=min(left, portion), slot="pack")
            who = packing.best_bearer(part, least_speed, spare_casters=spare_casters, is_tempting=is_tempting)
            if who and item.lit_until:
                who = _flame_bearer(ctx, part, packing, least_speed)
            if not who:
                portion = part.count // 2
                continue
            packing.add(who, part)
            left -= part.count
            share = shares.setdefault((item.id, who.id), Share(at, item, 0, who))
            share.count += part.count
    return Sharing(list(shares.values()), packing.holdings)


def _is_spare_arms(ctx: Context, item: Item) -> bool:
    """Whether it is a weapon, a shield or armour with nothing about it to make it worth carrying off."""
    kind = ctx.kind_of(item)
    if kind.treasure or kind.magic or kind.relic or item.stripped or quest_items.is_needed(ctx, item.kind):
        return False
    return bool(kind.weapon or kind.armour or kind.shield) and not kind.tools and not kind.light


def _is_suspect(ctx: Context, at: Pos) -> bool:
    return mapping.is_suspect(mapping.note(ctx, at))


class Take(Command, tag="take"):
    """Takes what lies within reach, leaving what would slow the party or stop a caster unless told `all`.

    A suspect pile is touched only when named, by `at` or by one of its items. With a `speed`, the party
    will be slowed as far as that.
    """

    at: Pos | None = None
    item: int = 0
    all: bool = False
    speed: int = 0
    only_treasure: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        suspect = [at for at in piles_in_reach(ctx) if _is_suspect(ctx, at)]
        for at in (None, *suspect):
            without_slowing = cls(at)
            everything = cls(at, all=True)
            yield without_slowing
            if without_slowing.count(ctx) != everything.count(ctx):
                yield from without_slowing._one_speed_slower(ctx, short_of=everything)
                yield everything

    def _one_speed_slower(self, ctx: Context, short_of: "Take") -> list[Self]:
        """The middle course, if taking everything would cost more speed than that."""
        now = encumbrance.party_speed(ctx)
        slower = max((speed for speed in ctx.rules.speeds() if speed < now), default=0)
        middle = replace(self, speed=slower)
        is_between = slower and self.count(ctx) < middle.count(ctx) < short_of.count(ctx)
        return [middle] if is_between and middle.quote(ctx).speed == slower else []

    def goods(self, ctx: Context) -> list[tuple[Pos, Item]]:
        def wanted(at: Pos, item: Item) -> bool:
            if self.only_treasure and not ctx.kind_of(item).treasure:
                return False
            if self.item or self.at:
                return self.item in (0, item.id) and self.at in (None, at)
            return not _is_suspect(ctx, at)

        return [(at, item) for at in piles_in_reach(ctx) for item in ctx.here.piles[at] if wanted(at, item)]

    def plan(self, ctx: Context) -> Sharing:
        return ctx.cached((Take, *astuple(self)), lambda: self._work_out_plan(ctx))

    def _work_out_plan(self, ctx: Context) -> Sharing:
        if self.all or self.item:
            return share_out(ctx, self.goods(ctx), least_speed=1)
        speed = max(1, self.speed or encumbrance.party_speed(ctx))
        goods = self.goods(ctx)
        sharing = share_out(ctx, goods, speed, spare_casters=True)
        wanted = [(at, item) for at, item in goods if not _is_spare_arms(ctx, item)]
        is_whole = sum(share.count for share in sharing.shares) == sum(item.count for _, item in goods)
        if is_whole or len(wanted) in (0, len(goods)):
            return sharing
        # Room is short, so none of it goes to arms that nobody asked for.
        return share_out(ctx, wanted, speed, spare_casters=True)

    def count(self, ctx: Context) -> int:
        return sum(share.count for share in self.plan(ctx).shares)

    def check(self, ctx: Context) -> None:
        if not self.goods(ctx):
            raise Refused("nothing_to_take")
        if self.count(ctx):
            return
        if self.all or self.item:
            raise Refused("too_much")
        counting_casters = share_out(ctx, self.goods(ctx), max(1, encumbrance.party_speed(ctx)))
        raise Refused("would_silence" if counting_casters.shares else "would_slow")

    def quote(self, ctx: Context) -> Quote:
        shares, holdings = self.plan(ctx)
        taken = [replace(share.item, count=share.count) for share in shares]
        whole = sum(item.count for item in taken) == sum(item.count for _, item in self.goods(ctx))
        names = listed(inventory.names_of(ctx, taken))
        detail: list[str | Phrase] = [*worth.of_haul(ctx, taken)]
        if any(_is_suspect(ctx, share.at) for share in shares):
            detail.append(say("detail.suspect"))
        key = "option.take" if whole else "option.take_part"
        if self.all and not self.item:
            key = "option.take_all" if whole else "option.take_most"
        label = say(key, what=names)
        drawbacks = set() if whole else {Drawback.LEAVES_LOOT}
        if any(fragile.is_fragile(ctx, item) for item in taken):
            drawbacks.add(Drawback.MAY_BREAK)
        quote = Quote(label, detail=detail, at=shares[0].at, rule="load.points", drawbacks=drawbacks)
        return way_home.with_load(ctx, quote, holdings)

    def run(self, ctx: Context) -> None:
        shares, holdings = self.plan(ctx)
        before = encumbrance.party_speed(ctx)
        change = encumbrance.speed_change(ctx, holdings)
        for at in dict.fromkeys(share.at for share in shares):
            if traps.disturb(ctx, at, "take", ctx.leader):
                return
            mapping.annotate(ctx, at).passed_over = True
        for who in ctx.walkers:
            theirs = [share for share in shares if share.who is who]
            taken = [inventory.pick_up(ctx, share.at, share.item, share.count) for share in theirs]
            if taken:
                names = listed(inventory.names_of(ctx, taken))
                ctx.emit("loot.takes", rule="load.points", who=who.name, items=names)
            for item in taken:
                if item.lit_until:
                    inventory.hold(ctx, who, item)
                else:
                    inventory.give(ctx.rules, who, item)
        silences_a_caster = len(change) > 1
        if encumbrance.party_speed(ctx) != before or silences_a_caster:
            ctx.emit("loot.slowed", rule="load.speed", tone="warning", change=change)
        timekeeping.spend(ctx, ctx.tuning.seconds["take"])


class TakeOne(Take, tag="take_one"):
    """Lists each item on the floor by itself, for the loot screen."""

    group: ClassVar[str] = "loot"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        items = [item for at in piles_in_reach(ctx) for item in ctx.here.piles[at]]
        return [cls(item=item.id) for item in sorted(items, key=partial(_desirability, ctx), reverse=True)]

    def quote(self, ctx: Context) -> Quote:
        """In a list of treasure, worth comes first and a speed that stays the same goes unsaid.

        A narrow row loses its last terms, so a slowing or a risk of breaking precedes the worth for weight.
        """
        quote = super().quote(ctx)
        is_treasure = all(ctx.kind_of(item).treasure for _, item in self.goods(ctx))
        if not is_treasure:
            return quote
        taken = replace(self.plan(ctx).shares[0].item, count=self.count(ctx))
        value, *breakable = worth.of_haul(ctx, [taken])
        speed, *rest = [part for part in quote.detail if part not in (value, *breakable)]
        catches = breakable if quote.speed == encumbrance.party_speed(ctx) else [speed, *breakable]
        if not catches:
            return replace(quote, detail=[value, *rest])
        price, for_weight = worth.in_two_parts(ctx, taken)
        return replace(quote, detail=[price, *catches, for_weight, *rest])
