"""The whole party's load, as an encumbrance sheet has it."""

from math import ceil

from msgspec import Struct

from crawler.core.phrase import Word
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.rule_answers import LoadSheet
from crawler.session.session import Session
from crawler.text.catalogue import t, words

STACKS_A_ROW = 5
"""Where load goes by weight, and the rules have no rows of their own."""


class Box(Struct, frozen=True):
    """An item's place on the sheet. A stack that counts as several items fills several."""

    item: int
    name: str
    cost: str = ""
    in_hand: bool = False
    is_treasure: bool = False
    is_lit: bool = False


class BoxRow(Struct, frozen=True):
    boxes: list[Box]
    size: int
    cost: str
    """What it costs to begin this row."""


class Limit(Struct, frozen=True):
    text: str
    applies: bool


class MemberLoad(Struct, frozen=True):
    id: int
    name: str
    speed: int | None
    """None for someone who is being carried."""
    is_slowest: bool
    amount: str
    share: float
    """Of the most that they could move with."""
    limits: list[Limit]
    room: str
    """How much more they can take without slowing the party."""
    notes: list[str]
    in_sacks: str
    hands: list[Box]
    rows: list[BoxRow]
    apart: list[Box]
    """What is in no row and no hand."""
    stacks: list[Box]
    """One box for each stack that is in the rows and not in a hand, for where there is no room for rows."""


def members(session: Session) -> list[MemberLoad]:
    ctx = session.ctx
    return [_member(ctx, who) for who in ctx.company]


def _box(ctx: Context, sheet: LoadSheet, item: Item, name: Word = "") -> Box:
    cost = ""
    if amount := sheet.costs.get(item.id):
        cost = t("load_sheet.extra_points", n=ceil(amount)) if sheet.boxes_a_row else str(ceil(amount))
    return Box(
        item.id,
        words(name or inventory.name_of(ctx, item)),
        cost,
        in_hand=item.slot == "hands",
        is_treasure=ctx.kind_of(item).treasure,
        is_lit=bool(item.lit_until),
    )


def _boxes_of(ctx: Context, sheet: LoadSheet, item: Item) -> list[Box]:
    """A box for each item that a stack counts as, the last with any odd coins or arrows."""
    filled = sheet.boxes.get(item.id, 0)
    if filled <= 1:
        return [_box(ctx, sheet, item)] * filled
    kind = ctx.kind_of(item)
    each = min(ctx.tuning.coins_a_purse if kind.bulk == "coin" else kind.bundle, item.count)
    counts = [*[each] * (filled - 1), item.count - each * (filled - 1)]
    return [_box(ctx, sheet, item, inventory.label(kind, count)) for count in counts]


def _rows(ctx: Context, sheet: LoadSheet, items: list[Item]) -> list[BoxRow]:
    if not sheet.boxes_a_row:
        boxes = [_box(ctx, sheet, item) for item in items if item.slot != "hands"]
        starts = range(0, len(boxes), STACKS_A_ROW)
        return [BoxRow(boxes[start : start + STACKS_A_ROW], 0, "") for start in starts]
    boxes = [box for item in items for box in _boxes_of(ctx, sheet, item)]
    rows: list[BoxRow] = []
    start = 0
    while start < len(boxes) or not rows:
        is_free = start < sheet.free_boxes
        size = min(sheet.boxes_a_row, sheet.free_boxes - start) if is_free else sheet.boxes_a_row
        rows.append(
            BoxRow(boxes[start : start + size], size, "" if is_free else t("load_sheet.extra_points", n=1))
        )
        start += size
    return rows


def _limits(sheet: LoadSheet, speed: int) -> list[Limit]:
    key = "load_sheet.limit_points" if sheet.boxes_a_row else "load_sheet.limit"
    return [
        Limit(t(key, most=int(most), n=int(most), speed=feet), feet == speed) for most, feet in sheet.limits
    ]


def _notes(ctx: Context, who: Creature, bodies: list[Creature]) -> list[str]:
    if who.carried_by:
        return [t("load_sheet.carried", who=ctx.creature(who.carried_by).name)]
    notes = [t("load_sheet.carrying", who=[body.name for body in bodies])] if bodies else []
    if encumbrance.load_of(ctx, who).stops_magic:
        notes.append(t("load_sheet.cannot_cast"))
    return notes


def _member(ctx: Context, who: Creature) -> MemberLoad:
    bodies = encumbrance.bodies_carried_by(ctx, who)
    items = [item for owner in (who, *bodies) for item in owner.items]
    sheet = ctx.rules.load_sheet(who, items, bodies)
    speed = encumbrance.load_of(ctx, who).explore
    party_speed = encumbrance.party_speed(ctx)
    room = ctx.rules.room(who, items, bodies, party_speed)
    most = sheet.limits[-1][0]
    counted = items if sheet.boxes_a_row else who.items
    rows = [] if who.carried_by else _rows(ctx, sheet, counted)
    in_rows = {box.item for row in rows for box in row.boxes}
    stowed = [item for item in who.items if item.slot != "hands"]
    stowed.sort(key=lambda item: (item.slot != "worn", item.id not in sheet.costs))
    amount_key = "load_sheet.points" if sheet.boxes_a_row else "load_sheet.weight"
    return MemberLoad(
        id=who.id,
        name=who.name,
        speed=None if who.carried_by else speed,
        is_slowest=not who.carried_by and speed == party_speed < max(ctx.rules.speeds()),
        amount=t(amount_key, n=ceil(sheet.amount), of=int(most)),
        share=sheet.amount / max(1, most),
        limits=_limits(sheet, speed),
        room=t("load_sheet.room", n=room) if room else t("load_sheet.no_room"),
        notes=_notes(ctx, who, bodies),
        in_sacks=t("load_sheet.in_sacks", n=sheet.in_sacks) if sheet.in_sacks else "",
        hands=[_box(ctx, sheet, item) for item in inventory.held(who)],
        rows=rows,
        apart=[_box(ctx, sheet, item) for item in stowed if item.id not in in_rows],
        stacks=[_box(ctx, sheet, item) for item in stowed if item.id in in_rows],
    )
