"""Hit points, dying and rest."""

from crawler.content.effects import Ability
from crawler.core.clock import MINUTE
from crawler.core.phrase import Word
from crawler.engine import harm
from crawler.engine.context import Context
from crawler.engine.state import Consequence, Creature
from crawler.rules.d12 import sheets
from crawler.rules.d12.tables import tables_of

DYING = "dying"


def net_change(changes: list[Consequence]) -> int:
    return sum(change.amount * {"heal": 1, "wound": -1}.get(change.kind, 0) for change in changes)


def pending(ctx: Context, who: Creature) -> list[Consequence]:
    return [entry for entry in ctx.state.ledger if entry.target == who.id]


def will_fall(ctx: Context, who: Creature) -> bool:
    """Whether what is waiting for the round's end is already enough."""
    waiting = pending(ctx, who)
    return who.hp + net_change(waiting) <= 0 or any(entry.kind == "death" for entry in waiting)


def settle(ctx: Context, who: Creature, changes: list[Consequence]) -> None:
    """However many wounds land together, they leave someone dying. Only a later one kills."""
    wounds = [change for change in changes if change.kind == "wound" and change.amount]
    if wounds and harm.has(who, DYING):
        harm.kill(ctx, who, wounds[-1].cause, "d12.dying")
        return
    who.hp = max(0, min(who.max_hp, who.hp + net_change(changes)))
    _judge(ctx, who, (wounds or changes)[-1].cause)


def _judge(ctx: Context, who: Creature, cause: Word) -> None:
    if who.hp > 0:
        harm.cure(ctx, who, DYING, "d12.dying")
    elif not who.is_hero:
        harm.kill(ctx, who, cause, "d12.dying")
    elif not harm.has(who, DYING):
        sheets.character(who).tended = []
        harm.afflict(ctx, who, DYING, cause, tables_of(ctx).combat.dying_minutes * MINUTE, "d12.dying")


def resize(ctx: Context, who: Creature) -> None:
    """After a change of Constitution, level or feats: current hit points move with the maximum."""
    change = sheets.full_hp(tables_of(ctx), who) - who.max_hp
    who.max_hp += change
    who.hp = max(0, who.hp + change) if who.hp else 0


def weaken(ctx: Context, who: Creature, ability: Ability, points: int, cause: Word) -> None:
    if not who.is_hero:
        return
    tables, sheet = tables_of(ctx), sheets.character(who)
    attribute = tables.checks.abilities[ability]
    sheet.lost[attribute] = sheet.lost.get(attribute, 0) + points
    left, name = sheets.score(who, attribute), tables.attributes[attribute].name
    ctx.emit(
        "harm.weakened", "d12.attributes", (), "danger", True, who=who.name, n=points, ability=name, left=left
    )
    if left <= 0:
        harm.kill(ctx, who, cause, "d12.attributes")
    else:
        resize(ctx, who)
        _judge(ctx, who, cause)


def rest_a_day(ctx: Context, who: Creature) -> None:
    rate, sheet = tables_of(ctx).making.rest, sheets.character(who)
    sheet.lost = {attribute: lost - 1 for attribute, lost in sheet.lost.items() if lost > 1}
    resize(ctx, who)
    who.hp = min(who.max_hp, who.hp + sheets.score(who, "constitution") * rate)
    sheet.mana_spent = max(0, sheet.mana_spent - sheets.score(who, "spirit") * rate)
