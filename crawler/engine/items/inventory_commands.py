"""Hands, belt, pouch and pack: moving items about and using them up."""

from collections.abc import Iterable
from typing import ClassVar, Self, get_args

from msgspec.structs import replace

from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.effects.applying import Apply
from crawler.engine.items import encumbrance, inventory, relics, worth
from crawler.engine.map import mapping, way_home
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Slot


class AboutItem(Command):
    """A command about one item that the company carries."""

    group: ClassVar[str] = "pack"
    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [form for _, item in inventory.carried(ctx.company) for form in cls.forms(ctx, item)]

    @classmethod
    def forms(cls, ctx: Context, item: Item) -> Iterable[Self]:
        """The forms of the command that are worth trying on this item."""
        return [cls(item.id)]

    def found(self, ctx: Context) -> inventory.Carried:
        if found := inventory.find_item(ctx.company, self.item):
            return found
        raise Refused("no_such_item")

    def check(self, ctx: Context) -> None:
        self.found(ctx)


def check_parting(item: Item) -> None:
    """Rule `relic.curses`: refuses to part a cursed relic from its bearer."""
    if relics.clings(item):
        raise Refused("relic_clings")


def _items_without(who: Creature, item: Item, count: int) -> list[Item]:
    rest = [replace(item, count=item.count - count)] if 0 < count < item.count else []
    return [other for other in who.items if other is not item] + rest


class Stow(AboutItem, tag="stow"):
    """Moves an item to another slot: into the hands and onto the body too."""

    slot: Slot

    @classmethod
    def forms(cls, ctx: Context, item: Item) -> Iterable[Self]:
        return [cls(item.id, slot) for slot in get_args(Slot)]

    def check(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        kind = ctx.kind_of(item)
        if item.slot == self.slot:
            raise Refused("already_in_slot")
        if item.lit_until:
            raise Refused("still_burning")
        if self.slot == "worn" and not kind.wearable:
            raise Refused("not_armour")
        taken_off = [item] if item.slot == "worn" else self._displaced(ctx)
        for leaving in taken_off:
            check_parting(leaving)
        if self.slot == "hands" and not (ctx.is_able(who) and ctx.rules.hands_needed(who, kind)):
            raise Refused("cannot_wield", who=who.name, item=kind.name)
        if not inventory.has_room(ctx.rules, who, item, self.slot):
            raise Refused("slot_full", slot=say(f"slot.{self.slot}"))

    def _displaced(self, ctx: Context) -> list[Item]:
        """The armour that must come off, since one suit replaces another."""
        who, item = self.found(ctx)
        if self.slot != "worn" or not ctx.kind_of(item).armour:
            return []
        return [old for old in inventory.in_slot(who, "worn") if ctx.kind_of(old).armour]

    def _seconds(self, ctx: Context) -> int:
        item = self.found(ctx).item
        if ctx.kind_of(item).armour and "worn" in (self.slot, item.slot):
            return ctx.tuning.seconds["armour"]
        return ctx.tuning.seconds["stow"]

    def quote(self, ctx: Context) -> Quote:
        who, item = self.found(ctx)
        kind = ctx.kind_of(item)
        displaced = self._displaced(ctx)
        afterwards = [
            replace(other, slot="pack") if other in displaced else other
            for other in _items_without(who, item, 1)
        ]
        afterwards.append(replace(item, count=1, slot=self.slot))
        detail: list[str | Phrase] = []
        if self.slot == "hands" and (leaving := inventory.in_the_way(ctx.rules, who, kind)):
            names = listed(inventory.name_of(ctx, other) for other in leaving)
            detail.append(say("detail.puts_away", items=names))
        name = inventory.name_of(ctx, item) if kind.relic else kind.name
        label = say(f"option.stow_{self.slot}", item=name)
        quote = Quote(label, self._seconds(ctx), detail=detail, rule="load.points")
        return way_home.with_load(ctx, quote, {who.id: afterwards})

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        seconds = self._seconds(ctx)
        load = encumbrance.load_of(ctx, who)
        if self.slot == "hands":
            inventory.take_in_hand(ctx, who, who.items, item)
        elif self.slot == "worn":
            inventory.wear(ctx, who, item)
        else:
            item.slot = self.slot
        encumbrance.warn_if_silenced(ctx, who, load)
        timekeeping.spend(ctx, seconds)


class DropItem(AboutItem, tag="drop"):
    """Drops `count` of a stack, or with none the whole stack."""

    count: int = 0

    @classmethod
    def forms(cls, ctx: Context, item: Item) -> Iterable[Self]:
        return [cls(item.id, count) for count in _amounts(ctx, item)]

    def check(self, ctx: Context) -> None:
        _check_count(self.found(ctx).item, self.count)

    def quote(self, ctx: Context) -> Quote:
        who, item = self.found(ctx)
        name = inventory.label_with_article(ctx.kind_of(item), self.count or item.count)
        quote = Quote(say("option.drop", who=who.name, item=name), rule="load.points")
        return way_home.with_load(ctx, quote, {who.id: _items_without(who, item, self.count)})

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        name = inventory.label_with_article(ctx.kind_of(item), self.count or item.count)
        inventory.drop(ctx, who, item, self.count)
        if ctx.on_a_map:
            mapping.annotate(ctx, who.at).passed_over = True
        ctx.emit(
            "loot.drops", rule="load.points", who=who.name, item=name, speed=encumbrance.party_speed(ctx)
        )


class DropToMove(DropItem, tag="shed"):
    """`drop`, listed among the actions when someone is too laden to move."""

    group: ClassVar[str] = "act"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        stuck = [who for who in ctx.walkers if not encumbrance.load_of(ctx, who).explore]
        items = [item for _, item in inventory.carried(stuck) if ctx.kind_of(item).bulk != "none"]
        # The first is the one that is suggested, and that should not be anyone's weapon or armour.
        items.sort(key=lambda item: (item.slot in ("hands", "worn"), worth.for_its_weight(ctx, item)))
        return [cls(item.id) for item in items]


def _amounts(ctx: Context, item: Item) -> list[int]:
    """The counts to offer: 0 for the whole stack, and one bundle or purse if there is more than that."""
    kind = ctx.kind_of(item)
    part = ctx.tuning.coins_a_purse if kind.bulk == "coin" else kind.bundle
    return [0, part] if part < item.count else [0]


def _check_count(item: Item, count: int) -> None:
    check_parting(item)
    if not 0 <= count <= item.count:
        raise Refused("bad_count", n=item.count)


class GiveToMember(AboutItem, tag="give"):
    """Hands `count` of a stack, or with none the whole stack, `to` another member."""

    to: int
    count: int = 0

    @classmethod
    def forms(cls, ctx: Context, item: Item) -> Iterable[Self]:
        return [cls(item.id, who.id, count) for count in _amounts(ctx, item) for who in ctx.walkers]

    def check(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        _check_count(item, self.count)
        if member(ctx, self.to) is who:
            raise Refused("already_theirs")

    def quote(self, ctx: Context) -> Quote:
        who, item = self.found(ctx)
        other = member(ctx, self.to)
        gift = replace(item, count=self.count or item.count, slot="pack")
        giver = {who.id: _items_without(who, item, self.count)}
        label = say("option.give", item=inventory.name_of(ctx, gift), to=other.name)
        return encumbrance.with_gift(ctx, Quote(label, rule="load.points"), other, gift, giver)

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        other = member(ctx, self.to)
        load = encumbrance.load_of(ctx, other)
        gift = inventory.remove(ctx, who.items, item, self.count)
        ctx.emit("loot.gives", tone="quiet", who=who.name, item=inventory.name_of(ctx, gift), to=other.name)
        if gift.lit_until and not ctx.kind_of(gift).fleeting:
            inventory.hold(ctx, other, gift)
        else:
            inventory.give(ctx.rules, other, gift)
        encumbrance.warn_if_silenced(ctx, other, load)
        timekeeping.spend(ctx, ctx.tuning.seconds["stow"])


def _at_hand(ctx: Context) -> list[Creature]:
    """The company, and any member who lies on the floor beside one of them."""
    company = ctx.company

    def lies_near(who: Creature) -> bool:
        is_here = ctx.on_a_map and who.site == ctx.state.site and not who.waiting
        return is_here and any(distance(who.at, walker.at) <= 1 for walker in ctx.walkers)

    return [who for who in ctx.state.party if who in company or lies_near(who)]


class Use(AboutItem, tag="use"):
    """Uses an item up, on its owner or `on` another member."""

    on: int = 0

    @classmethod
    def forms(cls, ctx: Context, item: Item) -> Iterable[Self]:
        return [cls(item.id, who.id) for who in _at_hand(ctx)] if ctx.kind_of(item).use else []

    def patient(self, ctx: Context) -> Creature:
        patients = ctx.state.party if ctx.state.fight else _at_hand(ctx)
        living = [who for who in patients if not who.death]
        return member(ctx, self.on or self.found(ctx).owner.id, living)

    def check(self, ctx: Context) -> None:
        if not ctx.kind_of(self.found(ctx).item).use:
            raise Refused("no_use")
        self.patient(ctx)

    def quote(self, ctx: Context) -> Quote:
        kind = ctx.kind_of(self.found(ctx).item)
        return Quote(say("option.use", item=kind.name, on=self.patient(ctx).name))

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        patient = self.patient(ctx)
        kind = ctx.kind_of(item)
        inventory.remove(ctx, who.items, item, 1)
        ctx.emit("loot.uses", item=kind.name, on=patient.name)
        ctx.push(Apply(kind.use, patient.id, patient.at, say("name.one", name=kind.name)))
