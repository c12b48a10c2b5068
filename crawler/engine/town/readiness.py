"""Rule `town.ready`: what a party that is about to set out has forgotten, and what would mend it."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from crawler.content.items import Flame
from crawler.core.clock import HOUR, TURN
from crawler.core.phrase import Phrase, say
from crawler.engine.items import encumbrance, inventory, relics
from crawler.engine.map import torches
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.town import facilities


class Shortage(NamedTuple):
    words: Phrase
    kind: str
    """What the market has to mend it. Blank if it has nothing."""
    number: int


def _cheapest(ctx: Context, kinds: list[str]) -> str:
    sold = [kind for kind in kinds if facilities.sells(ctx, kind)]
    return min(sold, key=lambda kind: facilities.price(ctx, kind), default="")


def _light_to_buy(ctx: Context) -> tuple[str, int]:
    """The brightest light on sale, and how many. Fuel counts if the party has a lamp for it."""
    flames: dict[str, Flame] = {}
    for name, kind in ctx.things.items.items():
        if kind.light and not kind.light.fuel:
            flames[name] = kind.light
        elif kind.light and inventory.find_kind(ctx.company, name):
            flames[kind.light.fuel] = kind.light
    sold = [name for name in flames if facilities.sells(ctx, name)]
    if not sold:
        return "", 0
    best = max(sold, key=lambda name: (flames[name].feet, flames[name].turns))
    return best, ceil(ctx.tuning.town.light_hours * HOUR / (flames[best].turns * TURN))


def shortages(ctx: Context) -> list[Shortage]:
    """No means of fire, under an hour of light, or less than a day's food. The most pressing is first."""
    kinds = ctx.things.items
    found = []
    if not inventory.find_tool(ctx, "fire"):
        tinder = _cheapest(ctx, [name for name, kind in kinds.items() if "fire" in kind.tools])
        found.append(Shortage(say("detail.lacks_fire"), tinder, 1))
    if (light := torches.seconds_of_light(ctx)) < HOUR:
        words = say("detail.little_light" if light else "detail.lacks_light")
        found.append(Shortage(words, *_light_to_buy(ctx)))
    if (meals := inventory.count_sustenance(ctx, "food")) < len(ctx.company):
        food = _cheapest(ctx, [name for name, kind in kinds.items() if kind.sustains == "food"])
        words = say("detail.little_food" if meals else "detail.lacks_food")
        found.append(Shortage(words, food, len(ctx.company) - meals))
    return found


def in_armour(ctx: Context, who: Creature, armour: Item) -> list[Item]:
    """Their items as they would be with this suit of theirs on."""
    items = []
    for item in who.items:
        if item is armour:
            items.append(replace(item, count=1, slot="worn"))
            if item.count > 1:
                items.append(replace(item, count=item.count - 1))
        else:
            items.append(replace(item, slot="pack") if ctx.kind_of(item).armour else item)
    return items


def _better_armour(ctx: Context, who: Creature) -> Item | None:
    """A relic is left as the player has it, on or off, since it may be cursed or better than it looks."""
    suits = [item for item in who.items if ctx.kind_of(item).armour]
    worn = [item for item in suits if item.slot == "worn"]
    if any(ctx.kind_of(item).relic or relics.clings(item) for item in worn):
        return None
    plain = [item for item in suits if item.slot != "worn" and not ctx.kind_of(item).relic]
    best = max([*worn, *plain], key=lambda item: ctx.kind_of(item).price, default=None)
    if not best or best.slot == "worn":
        return None
    load = encumbrance.load_of(ctx, who, {who.id: in_armour(ctx, who, best)})
    is_silenced = load.stops_magic and not encumbrance.load_of(ctx, who).stops_magic
    # Trading the party's speed for a better suit is the player's choice, and nothing forgotten.
    is_a_trade = bool(worn) and load.explore < encumbrance.party_speed(ctx)
    return best if load.explore and not (is_silenced or is_a_trade) else None


def unworn_armour(ctx: Context) -> list[inventory.Carried]:
    """The suits that are carried by someone who is wearing a worse one, or none."""
    return [inventory.Carried(who, suit) for who in ctx.walkers if (suit := _better_armour(ctx, who))]


def unheld_shields(ctx: Context) -> list[inventory.Carried]:
    """The shields that were put away for a torch, the map or a body, by those who now have a hand for one."""
    found = []
    for who in ctx.walkers:
        shields = [item for item in who.items if ctx.kind_of(item).shield]
        if any(item.slot == "hands" or ctx.kind_of(item).relic for item in shields):
            continue
        if shields and inventory.starts_in_hand(ctx.rules, who, ctx.kind_of(shields[0])):
            found.append(inventory.Carried(who, shields[0]))
    return found


def warnings(ctx: Context) -> list[str | Phrase]:
    """All that should be said before the party leaves town."""
    words: list[str | Phrase] = [shortage.words for shortage in shortages(ctx)]
    for who, suit in unworn_armour(ctx):
        words.append(say("detail.unworn", who=who.name, item=inventory.name_of(ctx, suit)))
    for who, shield in unheld_shields(ctx):
        words.append(say("detail.unheld", who=who.name, item=inventory.name_of(ctx, shield)))
    return [*words, *ctx.rules.warnings(ctx)]


def check_ready(ctx: Context) -> None:
    """Refuse to leave town while anyone is bedridden or has work in hand."""
    if any(who.hp <= 0 or not ctx.is_able(who) for who in ctx.state.party):
        raise Refused("must_rest")
    for who in ctx.state.party:
        if who.project:
            raise Refused("work_in_hand", who=who.name)
