"""Hit points and lost ability points: falling, dying and mending."""

from crawler.content.effects import Ability
from crawler.core.clock import MINUTE
from crawler.core.phrase import Word, say
from crawler.core.rolls import amount
from crawler.engine import harm
from crawler.engine.context import Context
from crawler.engine.state import Consequence, Creature
from crawler.rules.lotfp import sheets
from crawler.rules.lotfp.tables import ABILITIES, tables_of

UNCONSCIOUS = "unconscious"
DOOMED = "doomed"


def settle(ctx: Context, who: Creature, changes: list[Consequence]) -> None:
    wounds = [change for change in changes if change.kind == "wound"]
    healed = 0 if harm.has(who, DOOMED) else sum(change.amount for change in changes if change.kind == "heal")
    who.hp = min(who.max_hp, who.hp + healed - sum(wound.amount for wound in wounds))
    _judge(ctx, who, (wounds or changes)[-1].cause)


def _judge(ctx: Context, who: Creature, cause: Word) -> None:
    combat = tables_of(ctx).combat
    if who.hp > 0:
        harm.cure(ctx, who, UNCONSCIOUS, "harm.damage")
    elif not who.is_hero or who.hp <= combat.dead_at:
        harm.kill(ctx, who, cause)
    else:
        harm.afflict(ctx, who, UNCONSCIOUS, cause, rule="harm.damage")
        if who.hp <= combat.doomed_at and not harm.has(who, DOOMED):
            roll = ctx.roll(amount("harm.damage", say("roll.minutes_to_live"), combat.doom_minutes))
            ctx.emit("harm.doomed", rolls=[roll], tone="danger", alert=True, who=who.name, n=roll.total)
            harm.afflict(ctx, who, DOOMED, cause, roll.total * MINUTE, "harm.damage")


def weaken(ctx: Context, who: Creature, ability: Ability, points: int, cause: Word) -> None:
    if not who.is_hero:
        return
    short = next(short for short, full in ABILITIES.items() if full == ability)
    _shift(ctx, who, short, points)
    left = sheets.score(who, short)
    ctx.emit(
        "harm.weakened",
        "harm.ability",
        (),
        "danger",
        True,
        who=who.name,
        n=points,
        ability=say(f"term.{short}"),
        left=left,
    )
    if left <= 0:
        harm.kill(ctx, who, cause, "harm.ability")
    else:
        _judge(ctx, who, cause)


def _shift(ctx: Context, who: Creature, ability: str, lost: int) -> None:
    """A change in the CON modifier moves current and maximum hit points, once for each hit die."""
    tables, sheet = tables_of(ctx), sheets.character(who)
    before = sheets.modifier(tables, who, "con")
    sheet.lost[ability] = sheet.lost.get(ability, 0) + lost
    if not sheet.lost[ability]:
        del sheet.lost[ability]
    dice = (
        who.level
        if sheets.class_of(tables, who).con_after_dice
        else min(who.level, tables.making.dice_levels)
    )
    change = (sheets.modifier(tables, who, "con") - before) * dice
    who.hp, who.max_hp = who.hp + change, who.max_hp + change


def rest_a_day(ctx: Context, who: Creature) -> None:
    healing = tables_of(ctx).healing
    low = who.hp * 2 < who.max_hp
    gain = healing.day_when_low if low else ctx.state.dice.total(healing.day, "rules", "heal.rest")
    who.hp = min(who.max_hp, who.hp + gain + healing.comfort)
    for ability, lost in sorted(sheets.character(who).lost.items()):
        _shift(ctx, who, ability, -min(lost, healing.ability))
