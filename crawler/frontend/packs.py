"""What each member carries and how it slows them, and what can be done with an item."""

from math import ceil
from typing import get_args

from msgspec import Struct

from crawler.core.clock import span
from crawler.core.phrase import Word
from crawler.engine.game import Option, Request
from crawler.engine.items import contents, encumbrance, fragile, inventory, worth
from crawler.engine.map import torches
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Slot
from crawler.engine.wilderness import animals
from crawler.frontend.verb_lists import verb_lists
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t


class CarriedItem(Struct, frozen=True):
    id: int
    name: Word
    """With its count, such as "5 torches"."""
    heading: Word
    """What its description is headed with."""
    text: str
    facts: list[str]
    slot: str
    seconds_alight: int | None
    """How long it will go on burning, if it is lit."""
    worth: list[str]
    """Sentences about its value, if it is treasure."""


class PackSlot(Struct, frozen=True):
    """Hands, worn, belt, pouch or pack."""

    id: str
    items: list[CarriedItem]
    used: int
    capacity: int | None


class MemberPack(Struct, frozen=True):
    owner_id: int
    owner: str
    encumbrance: Word
    """Such as "lightly laden"."""
    load: str
    """That, with the speeds that it allows."""
    items: list[CarriedItem]
    slots: list[PackSlot]


class Baggage(Struct, frozen=True):
    """What the animals carry."""

    items: list[CarriedItem]
    load: int
    capacity: int


def owners_present(session: Session) -> dict[int, str]:
    """The id and name of each member whose pack is at hand: the walkers, and those they carry."""
    return {who.id: who.name for who in session.ctx.company}


def pack_of(session: Session, member_id: int) -> MemberPack:
    ctx = session.ctx
    who = ctx.creature(member_id)
    load = encumbrance.load_of(ctx, who)
    items = [_carried(ctx, item) for item in who.items]
    return MemberPack(
        owner_id=who.id,
        owner=who.name,
        encumbrance=load.label,
        load=t("pack.load", label=load.label, explore=load.explore, combat=load.combat),
        items=items,
        slots=[_slot(ctx, who, slot, items) for slot in get_args(Slot)],
    )


def _slot(ctx: Context, who: Creature, slot: Slot, carried: list[CarriedItem]) -> PackSlot:
    items = [item for item in carried if item.slot == slot]
    if slot == "hands":
        return PackSlot(slot, items, inventory.HANDS - inventory.free_hands(ctx.rules, who), inventory.HANDS)
    return PackSlot(slot, items, len(items), ctx.tuning.slots.get(slot))


def baggage(session: Session) -> Baggage | None:
    """None if there is none, or the animals have been left outside."""
    ctx = session.ctx
    if not animals.are_at_hand(ctx) or not ctx.state.journey.baggage:
        return None
    items = [_carried(ctx, item) for item in ctx.state.journey.baggage]
    return Baggage(items, ceil(animals.baggage_size(ctx)), animals.capacity(ctx))


def whereabouts(session: Session) -> dict[int, tuple[str, CarriedItem]]:
    """Each item that is at hand, by id, with words for who has it and where."""
    found: dict[int, tuple[str, CarriedItem]] = {}
    for member_id, owner in owners_present(session).items():
        for slot in pack_of(session, member_id).slots:
            title = t(f"slot_title.{slot.id}").lower()
            if slot.capacity is not None:
                title = t("pack.slot", name=title, n=slot.used, of=slot.capacity)
            found |= {item.id: (t("load_sheet.where", who=owner, slot=title), item) for item in slot.items}
    if loaded := baggage(session):
        found |= {item.id: (t("plain.pack.animals"), item) for item in loaded.items}
    return found


def wield_or_stow(session: Session, item_id: int) -> Request:
    """The command that wears an item or takes it in hand, or puts it away if it is in use already."""
    ctx = session.ctx
    found = inventory.find_item(ctx.company, item_id)
    assert found
    who, item = found
    slot: Slot = "worn" if ctx.kind_of(item).wearable else "hands"
    if item.slot in ("hands", "worn"):
        slot = inventory.default_slot(ctx.rules, who, item)
    return {"do": "stow", "item": item_id, "slot": slot}


def item_facts(ctx: Context, item: Item) -> list[str]:
    """What it holds, and its numbers under this rule set."""
    facts = [*contents.facts(ctx.things, item), *ctx.rules.item_facts(ctx.kind_of(item))]
    lines = [sentence(fact) for fact in facts]
    if torches.is_wet(ctx, item):
        lines.append(t("pack.wet", time=span(item.wet_until - ctx.state.clock)))
    if fragile.is_fragile(ctx, item):
        lines.append(t("pack.fragile"))
    return lines


def _carried(ctx: Context, item: Item) -> CarriedItem:
    kind = ctx.kind_of(item)
    name = inventory.name_of(ctx, item)
    value = []
    if kind.treasure:
        value.append(f"{sentence(worth.in_words(ctx, item))}.")
        if item.loot:
            value.append(t("pack.unbanked"))
    return CarriedItem(
        id=item.id,
        name=name,
        # A relic's true name is a secret until it is identified.
        heading=name if kind.relic else kind.name,
        text=kind.text,
        facts=item_facts(ctx, item),
        slot=item.slot,
        seconds_alight=torches.seconds_in(ctx, item) if item.lit_until else None,
        worth=value,
    )


def options_for(session: Session, item_id: int) -> list[Option]:
    """Everything that can be done with one item now."""
    # The game lists only the best light to use, so these two are asked about directly.
    replies = [session.consider({"do": verb, "item": item_id}) for verb in ("light", "douse")]
    options = [reply for reply in replies if isinstance(reply, Option)]
    options += session.options(verbs=verb_lists().item)
    return [option for option in options if option.command.get("item") == item_id]
