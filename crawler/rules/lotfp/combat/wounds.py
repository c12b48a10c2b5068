"""Losing hit points and ability points: falling unconscious, and dying."""

from crawler.content.effects import Amount
from crawler.core.clock import HOUR, MINUTE
from crawler.core.phrase import Word, say
from crawler.core.rolls import amount
from crawler.engine.creatures import conditions, death
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import Tables, tables_of

UNCONSCIOUS = "unconscious"
PROSTRATE = "prostrate"
DOOMED = "doomed"


def is_below_half(who: Creature) -> bool:
    return who.hp * 2 < who.max_hp


def fall_damage(tables: Tables, feet: int) -> Amount:
    """Rule `harm.fall`: a die for each so many feet, up to a limit."""
    combat = tables.combat
    dice = min(feet // combat.fall_feet, combat.fall_most)
    return f"{dice}d{combat.fall_die}" if dice else 0


def change_hit_points(ctx: Context, who: Creature, changes: list[Consequence]) -> None:
    """Applies the wounds and healing that land together. The doomed cannot be healed."""
    wounds = [change for change in changes if change.kind == "wound"]
    hp = who.hp - sum(wound.amount for wound in wounds)
    if not conditions.has_condition(who, DOOMED):
        hp += sum(change.amount for change in changes if change.kind == "heal")
    who.hp = min(who.max_hp, hp)
    last_change = (wounds or changes)[-1]
    _check_hit_points(ctx, who, last_change.cause)


def _check_hit_points(ctx: Context, who: Creature, cause: Word) -> None:
    """Rule `harm.damage`: at 0 a monster dies and a hero falls. Lower, a hero is doomed, and then dead."""
    combat = tables_of(ctx).combat
    if who.hp > 0:
        get_up(ctx, who)
    elif not who.is_hero or who.hp <= combat.dead_at:
        death.kill(ctx, who, cause)
    else:
        if not conditions.has_condition(who, UNCONSCIOUS) and not conditions.has_condition(who, PROSTRATE):
            _knock_out(ctx, who, cause)
        if who.hp <= combat.doomed_at and not conditions.has_condition(who, DOOMED):
            _doom(ctx, who, cause)


def get_up(ctx: Context, who: Creature) -> None:
    """Ends the conditions that come of having no hit points."""
    conditions.cure(ctx, who, UNCONSCIOUS, "harm.damage")
    conditions.cure(ctx, who, PROSTRATE, "harm.damage")


def _knock_out(ctx: Context, who: Creature, cause: Word) -> None:
    """Rule `heal.wake`: they will wake in some hours, too weak to stand."""
    hours = ctx.state.dice.total(tables_of(ctx).combat.wake_hours, "rules", "heal.wake")
    conditions.afflict(ctx, who, UNCONSCIOUS, cause, seconds=hours * HOUR, rule="harm.damage")


def _doom(ctx: Context, who: Creature, cause: Word) -> None:
    """They will die in some minutes, whatever is done."""
    roll = ctx.roll(amount("harm.damage", say("roll.minutes_to_live"), tables_of(ctx).combat.doom_minutes))
    ctx.emit(
        "harm.doomed",
        event_type=EventType.HARM,
        rolls=[roll],
        tone="danger",
        alert=True,
        who=who.name,
        n=roll.total,
    )
    conditions.afflict(ctx, who, DOOMED, cause, seconds=roll.total * MINUTE, rule="harm.damage")


def lose_ability(
    ctx: Context, who: Creature, ability: str, points: int, cause: Word, *, permanent: bool
) -> None:
    """Rule `harm.ability`: the modifier changes at once, and any score at 0 kills."""
    if not who.is_hero:
        return
    _change_score(ctx, who, ability, -points, permanent=permanent)
    left = sheets.score(who, ability)
    ctx.emit(
        "harm.weakened",
        event_type=EventType.HARM,
        rule="harm.ability",
        tone="danger",
        alert=not ctx.state.resting,
        who=who.name,
        n=points,
        ability=say(f"term.{ability}"),
        left=left,
    )
    if left <= 0:
        death.kill(ctx, who, cause, "harm.ability")
    else:
        _check_hit_points(ctx, who, cause)


def restore_ability(ctx: Context, who: Creature, ability: str, points: int) -> None:
    """Gives back lost points, as far as there are any."""
    regained = min(points, sheets.character(who).lost.get(ability, 0))
    if regained:
        _change_score(ctx, who, ability, regained, permanent=False)


def _change_score(ctx: Context, who: Creature, ability: str, change: int, *, permanent: bool) -> None:
    """A change in the CON modifier moves current and maximum hit points, once for each hit die."""
    tables = tables_of(ctx)
    sheet = sheets.character(who)
    con_before = sheets.modifier(tables, who, "con")
    if permanent:
        sheet.scores[ability] += change
    else:
        still_lost = sheet.lost.pop(ability, 0) - change
        if still_lost:
            sheet.lost[ability] = still_lost

    hit_dice = who.level
    if not sheets.class_of(tables, who).con_after_dice:
        hit_dice = min(hit_dice, tables.making.dice_levels)
    hp_change = (sheets.modifier(tables, who, "con") - con_before) * hit_dice
    who.hp += hp_change
    who.max_hp += hp_change
    if "con" not in sheet.lost:
        # With nothing left to win back, there must still be a hit point to heal up to.
        who.max_hp = max(1, who.max_hp)
