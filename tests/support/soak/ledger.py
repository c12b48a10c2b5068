"""Every coin and item in the world, and the causes that may change their totals.

Handing over, dropping, looting, bribing, loading and storing are no causes: they leave the totals alone.
Nor is leaving play, except for what the log names as gone.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from crawler.content.items import COPPER_A_SILVER, ItemKind
from crawler.core.phrase import Phrase
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.model.item import Item
from crawler.engine.model.state import State
from crawler.engine.town.facilities import copper
from crawler.world.region import WILDS

Request = dict[str, Any]
Which = Callable[[ItemKind], object]

SPENT = {
    "home.bought",
    "home.restocked",
    "home.cure",
    "home.board",
    "home.rough",
    "work.begins",
    "retainer.paid",
}
EARNED = {"home.sold", "d12.earns"}
SHOTS = {
    "fight.hits",
    "fight.misses",
    "fight.catches",
    "d12.wounds",
    "d12.misses",
    "magic.warded",
    "magic.image",
}
PRICED = ("choose", "answer", "broach")
UNPACKED = ("stocked", "opened", "cache")


def holdings(state: State) -> Iterator[list[Item]]:
    """Candidates in the tavern are not yet in the world."""
    yield from (who.items for who in (*state.party, *state.monsters, *state.fallen))
    yield from (pile for site in state.sites.values() for pile in site.piles.values())
    yield from (state.town.strongbox, state.journey.baggage)


def totals(lists: Iterator[list[Item]] | list[list[Item]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for items in lists:
        for item in items:
            counts[item.kind] += item.count
    return counts


def kind_of(event: Event) -> str:
    return event.phrase.key.removeprefix("event.")


def in_copper(price: Phrase) -> int:
    return price.params["sp"] * COPPER_A_SILVER + price.params["cp"]


@dataclass
class Cause:
    """So many of some kinds may have come, or if `count` is negative gone. If `sure`, they must have."""

    why: str
    which: Which
    count: int
    sure: bool = True


def named(why: str, label: Any, sign: int) -> Iterator[Cause]:
    """What an event says, taken at its word."""
    if isinstance(label, list):
        for one in label:
            yield from named(why, one, sign)
        return
    params = label.params
    if isinstance(inner := params.get("goods") or params.get("name"), Phrase):
        yield from named(why, inner, sign)
    elif "names" in params:
        yield Cause(why, lambda kind: kind.plural == params["names"], sign * params["n"])
    else:
        yield Cause(why, lambda kind: inner in (kind.name, kind.relic and kind.relic.name), sign)


def tool(name: str) -> Which:
    return lambda kind: name in kind.tools


def sustains(what: str) -> Which:
    return lambda kind: kind.sustains == what


def wears_out(relic: Any) -> bool:
    return bool(relic.charges) and not relic.daily


class Ledger:
    """Opened at one decision and settled at a later one."""

    def __init__(self, ctx: Context) -> None:
        state = ctx.state
        self.ctx = ctx
        self.goods, self.bank, self.animals = totals(holdings(state)), state.bank, len(state.journey.animals)
        self.flames = [(i.kind, i.lit_until) for items in holdings(state) for i in items if i.lit_until]
        self.stubs = totals([[item for item in who.items if item.burnt] for who in state.party])
        self.in_the_open = totals(list(state.sites[WILDS].piles.values()) if WILDS in state.sites else [])
        self.members = {who.id for who in (*state.party, *state.fallen)}
        self.unpacked = self._unpacked()
        self.commands: list[Request] = []
        self.prices: list[Cause] = []
        self.events: list[Event] = []
        # By id, because with real dice a step is run more than once.
        self.found: dict[int, list[tuple[str, int]]] = {}
        self.hoards: set[int] = set()

    def _unpacked(self) -> int:
        deeds = (done for site in self.ctx.state.sites.values() for done in site.done.values())
        return sum(deed in UNPACKED for done in deeds for deed in done)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Loot is rolled when first seen, so no event tells of it."""
        conjure = inventory.create_loot

        def noting_loot(ctx: Context, entries: Any) -> list[Item]:
            items = conjure(ctx, entries)
            # A command may be rehearsed in a copy of the game.
            if items and ctx is self.ctx:
                self.found[items[0].id] = [(item.kind, item.count) for item in items]
                places = ctx.site.level.legend.values()
                if any(entries is p.items or (p.hidden and entries is p.hidden.items) for p in places):
                    self.hoards.add(items[0].id)
            return items

        inventory.create_loot = noting_loot
        try:
            yield
        finally:
            inventory.create_loot = conjure

    def note(self, command: Request, quoted: list[str | Phrase], events: list[Event]) -> None:
        """The verbs that are `PRICED` name their price only beforehand."""
        if any(kind_of(event) == "stop.deadly" for event in events):
            return
        self.commands.append(command)
        self.events += events
        for detail in quoted:
            if isinstance(detail, Phrase) and detail.key == "detail.spends":
                for cause in named("spent on a choice", detail.params["item"], -1):
                    self.prices.append(Cause(cause.why, cause.which, cause.count, sure=False))

    def faults(self) -> Iterator[str]:
        ctx, state = self.ctx, self.ctx.state
        change = totals(holdings(state))
        change.subtract(self.goods)
        for item_id, stacks in self.found.items():
            for kind, count in stacks if item_id <= state.last_id else ():
                change[kind] -= count
        if sum(item_id <= state.last_id for item_id in self.hoards) > self._unpacked() - self.unpacked:
            yield "a hoard was found twice"
        # The narrowest first, so that a broad cause is not spent on what another explains.
        causes = [*self._of_time_and_company(), *self.prices, *self._of_commands(), *self._of_events()]
        for cause in sorted(causes, key=lambda cause: not cause.sure):
            left = self._explain(change, cause)
            if left and cause.sure and not self._is_offset(cause, causes):
                yield f"{cause.why}: {abs(left)} fewer changed hands than was said"
        cashed = self._cash(change)
        if wrong := {kind: n for kind, n in change.items() if n and not ctx.things.items[kind].fleeting}:
            yield f"goods came or went with no cause: {wrong}"
        if slip := state.bank - self.bank - cashed - self._takings():
            yield f"the bank is out by {slip:+} copper"

    def _explain(self, change: Counter[str], cause: Cause) -> int:
        left = cause.count
        for name, count in change.items():
            if count * left > 0 and cause.which(self.ctx.things.items[name]):
                part = min(count, left, key=abs)
                change[name] -= part
                left -= part
        return left

    def _is_offset(self, cause: Cause, causes: list[Cause]) -> bool:
        """Water drunk and drawn again on the same march leaves no trace."""
        kinds = list(filter(cause.which, self.ctx.things.items.values()))
        return any(other.count * cause.count < 0 and any(map(other.which, kinds)) for other in causes)

    def _said(self, *kinds: str) -> int:
        return sum(kind_of(event) in kinds for event in self.events)

    def _did(self, *verbs: str) -> bool:
        return any(command["do"] in verbs for command in self.commands)

    def _cash(self, change: Counter[str]) -> int:
        """Treasure and the bank are exchanged at exactly the treasure's worth."""
        home = self._said("home.tally", "end.wiped") and self.ctx.state.home
        # A shop in the dungeon deals in the coin that the party carries.
        has_traded_below = not self.ctx.state.home and self._said("home.bought", "home.sold")
        if not home and not has_traded_below and not self._did("store", "withdraw"):
            return 0
        kinds = self.ctx.things.items
        exchanged = [name for name in change if kinds[name].bulk == "coin" or (home and kinds[name].treasure)]
        stolen = sum(
            in_copper(e.phrase.params["price"]) for e in self.events if kind_of(e) == "retainer.absconds"
        )
        return -sum(kinds[name].worth * change.pop(name) for name in exchanged) - stolen

    def _takings(self) -> int:
        town, total = self.ctx.tuning.town, 0
        for event in self.events:
            if sign := (kind_of(event) in EARNED) - (kind_of(event) in SPENT):
                total += sign * in_copper(event.phrase.params["price"])
        fees = {"rumour": town.drinks, "hire": town.hiring.notice, "consult": town.sage}
        for command in self.commands:
            total -= copper(fees.get(command["do"], 0))
            if command["do"] in ("cast", "invoke") and (spell := self.ctx.things.spells.get(command["name"])):
                total -= spell.silver * COPPER_A_SILVER
        return total

    def _of_events(self) -> Iterator[Cause]:
        ctx = self.ctx
        animals = len(ctx.state.journey.animals) != self.animals and self._did("buy_animal", "sell_animal")
        for event in self.events:
            why, said = kind_of(event), event.phrase.params
            match why:
                case "home.bought" | "work.made":
                    yield from named(why, said["item"], 1)
                case "home.restocked" | "home.sold" if not animals:
                    yield from named(why, said["items"], -1 if why == "home.sold" else 1)
                case "gear.gone":
                    yield from named(why, said["items"], -1)
                case "wild.abandons" | "magic.drinks":
                    yield from named(why, said["item"], -1)
                case "nature.spoiled" if said["what"].key == "name.the":
                    yield Cause(why, tool("paper"), -1)
                case "nature.spoiled":
                    yield from named(why, said["what"], -1)
                case "wild.shoots":
                    yield from named(why, said["ammo"], -1)
                case "loot.uses":
                    yield Cause(why, lambda kind, name=said["item"]: kind.name == name, -1)
                case "needs.eats":
                    yield Cause(why, sustains("food"), -said["n"])
                case "meet.feeds":
                    yield Cause(why, sustains("food"), -said["food"].params["n"])
                case "needs.drinks":
                    yield Cause(why, sustains("water"), -said["n"], sure=False)
                case "wild.forages":
                    yield Cause(why, sustains("food"), said["n"])
                case "magic.purified":
                    yield Cause(why, sustains("water"), said["n"])
                case "climb.ropes":
                    yield Cause(why, tool("rope"), -1)
                case "magic.invokes_scroll" | "magic.invokes_wand" | "work.begins":
                    yield Cause(why, lambda kind: kind.magic, -1, sure=False)
                case "magic.invokes_relic":
                    yield Cause(why, lambda kind: kind.relic and wears_out(kind.relic), -1, sure=False)
                case "fragile.breaks":
                    yield from named(why, said["item"], -1)
                case "rivals.took":
                    yield from named(why, said["items"], -1)
                case "light.broken":
                    yield Cause(why, lambda kind: kind.light, -1)
                case "light.lit" | "light.replaced" | "light.refilled":
                    yield Cause(why, lambda kind: kind.light or "oil" in kind.tools, -1, sure=False)
        if shots := self._said(*SHOTS):
            ammo = [ctx.things.items.get(weapon.ammo) for weapon in ctx.rules.tables.weapons.values()]
            yield Cause("shot", lambda kind: kind in ammo or {"oil", "holy"} & set(kind.tools), -shots, False)

    def _of_commands(self) -> Iterator[Cause]:
        for command in self.commands:
            verb, dropped = command["do"], command.get("drop")
            if verb in ("spike", "wedge", "snare"):
                yield Cause(verb, tool("spike"), -1)
            elif verb == "force" and command.get("spike"):
                # The spike is used only if the door gives.
                yield Cause(verb, tool("spike"), -1, sure=False)
            elif verb == "pour" or dropped == "oil":
                yield Cause(verb, tool("oil"), -1, sure=verb == "pour")
            elif dropped == "food":
                yield Cause(verb, sustains("food"), -1, sure=False)
            elif verb == "aid":
                yield self._some(verb, self.ctx.rules.tables.combat.aid_kit, -1)
            elif verb == "restock":
                yield from (self._some("stubs thrown away", kind, -n) for kind, n in self.stubs.items())

    def _some(self, why: str, name: str, count: int) -> Cause:
        return Cause(why, lambda kind: kind is self.ctx.things.items[name], count, sure=False)

    def _of_time_and_company(self) -> Iterator[Cause]:
        ctx, state = self.ctx, self.ctx.state
        yield from (self._some("burnt away", kind, -1) for kind, until in self.flames if until <= state.clock)
        if self._did("fill") or state.abroad or state.journey.at or self._did("home", "travel"):
            skins = sum(
                n
                for who in state.party
                for k, n in who.supplies.items()
                if sustains("water")(ctx.things.items[k])
            )
            yield Cause(
                "skins filled", sustains("water"), skins * (1 + self._said("needs.drinks")), sure=False
            )
        if self._said("wild.meeting"):
            # These are certain, and so are counted before a meal, which could be of the same kind.
            for kind, n in self.in_the_open.items():
                yield replace(self._some("left in open country", kind, -n), sure=True)
        if self._said("home.recruited", "home.regrouped", "retainer.hired"):
            for who in state.party:
                for kind, count in totals([who.items]).items() if who.id not in self.members else ():
                    yield self._some("came with a newcomer", kind, count)
