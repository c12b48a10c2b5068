"""Getting more home than the packs will take: a sack in the hand, and animals at the way out."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance, inventory, loot_commands, sacks
from crawler.engine.items.inventory import KeepInHand
from crawler.engine.map import way_home
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.wilderness import animals


class HoldSack(Command, tag="sack"):
    """Puts a spare sack in the hand that is most easily spared, or in a hand of `who`."""

    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """It is offered beside treasure that the party cannot take at its present speed."""
        goods = [(at, item) for at in loot_commands.piles_in_reach(ctx) for item in ctx.here.piles[at]]
        goods = [(at, item) for at, item in goods if sacks.would_go_in(ctx.kind_of(item))]
        if not goods or not cls().allowed(ctx):
            return []
        speed = max(1, encumbrance.party_speed(ctx))
        shares = loot_commands.share_out(ctx, goods, speed, spare_casters=True).shares
        fits = sum(share.count for share in shares) == sum(item.count for _, item in goods)
        return [] if fits else [cls()]

    def _sack(self, ctx: Context) -> inventory.Carried:
        for found in inventory.carried(ctx.company):
            if ctx.kind_of(found.item).holds and found.item.slot != "hands":
                return found
        raise Refused("no_sack")

    def _put_away(self, ctx: Context, who: Creature) -> list[Item]:
        return inventory.in_the_way(ctx.rules, who, ctx.kind_of(self._sack(ctx).item))

    def _can_spare_a_hand(self, ctx: Context, who: Creature) -> bool:
        role = ctx.role_of(who)
        if role and not role.carries:
            return False
        leaving = self._put_away(ctx, who)
        return not any(item.lit_until or item.leaf or ctx.kind_of(item).holds for item in leaving)

    def _holder(self, ctx: Context) -> Creature:
        def sacrifice(who: Creature) -> tuple[int, bool]:
            ranks = [inventory.keeping_order(ctx.rules, item) for item in self._put_away(ctx, who)]
            if who.spells and inventory.free_hands(ctx.rules, who) <= ctx.rules.wants_hands(who):
                ranks.append(KeepInHand.WEAPON)
            return max(ranks, default=-1), ctx.takes_orders(who)

        candidates = [member(ctx, self.who)] if self.who else ctx.walkers[::-1]
        able = [who for who in candidates if self._can_spare_a_hand(ctx, who)]
        if not able:
            raise Refused("no_hand_for_a_sack")
        return min(able, key=sacrifice)

    def check(self, ctx: Context) -> None:
        self._holder(ctx)

    def quote(self, ctx: Context) -> Quote:
        sack = self._sack(ctx).item
        who = self._holder(ctx)
        kind = ctx.kind_of(sack)
        leaving = self._put_away(ctx, who)
        detail: list[str | Phrase] = [say("detail.sack_room", n=kind.holds * ctx.tuning.coins_a_purse)]
        if leaving:
            names = listed(inventory.name_of(ctx, item) for item in leaving)
            detail.append(say("detail.puts_away", items=names))
        label = say("option.sack", who=who.name, item=kind.name)
        quote = Quote(label, ctx.tuning.seconds["stow"], detail=detail, rule="load.sacks")
        items = [replace(item, slot="pack") if item in leaving else item for item in who.items]
        return way_home.with_load(ctx, quote, {who.id: [*items, replace(sack, count=1, slot="hands")]})

    def run(self, ctx: Context) -> None:
        owner, sack = self._sack(ctx)
        who = self._holder(ctx)
        in_hand = inventory.take_in_hand(ctx, who, owner.items, sack)
        ctx.emit("loot.sack", rule="load.sacks", who=who.name, item=inventory.name_of(ctx, in_hand))
        timekeeping.spend(ctx, ctx.tuning.seconds["stow"])


class LoadHaul(Command, tag="unload"):
    """At the way out, moves the heavy treasure to the animals. The trip goes on."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls()] if ctx.state.journey.animals else []

    def _haul(self, ctx: Context) -> list[Item]:
        return [item for _, item in inventory.carried(ctx.company) if animals.is_heavy_treasure(ctx, item)]

    def check(self, ctx: Context) -> None:
        animals.check_at_hand(ctx)
        if not ctx.state.journey.animals:
            raise Refused("no_animals")
        if not self._haul(ctx):
            raise Refused("no_haul")
        if not any(animals.fits(ctx, item) for item in self._haul(ctx)):
            raise Refused("animals_full")

    def quote(self, ctx: Context) -> Quote:
        room = int(animals.capacity(ctx) - animals.baggage_size(ctx))
        detail = listed([say("detail.animal_room", n=room)])
        seconds = ctx.tuning.seconds["take"]
        return Quote(say("option.unload"), seconds, detail=detail, at=ctx.leader.at, rule="load.animals")

    def run(self, ctx: Context) -> None:
        animals.load_treasure(ctx, rule="load.animals")
        timekeeping.spend(ctx, ctx.tuning.seconds["take"])
