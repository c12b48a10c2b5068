"""Hit points and lost ability points: falling, dying and mending."""

from crawler.content.effects import Ability
from crawler.core.clock import HOUR, MINUTE
from crawler.core.dice import parse_dice
from crawler.core.phrase import Word, say
from crawler.core.rolls import amount, terms
from crawler.engine.creatures import damage
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.tables import ABILITIES, SHORT, Tables, tables_of

UNCONSCIOUS = "unconscious"
PROSTRATE = "prostrate"
DOOMED = "doomed"


def settle(ctx: Context, who: Creature, changes: list[Consequence]) -> None:
    wounds = [change for change in changes if change.kind == "wound"]
    healed = (
        0
        if damage.has_condition(who, DOOMED)
        else sum(change.amount for change in changes if change.kind == "heal")
    )
    who.hp = min(who.max_hp, who.hp + healed - sum(wound.amount for wound in wounds))
    _judge(ctx, who, (wounds or changes)[-1].cause)


def _judge(ctx: Context, who: Creature, cause: Word) -> None:
    combat = tables_of(ctx).combat
    if who.hp > 0:
        damage.cure(ctx, who, UNCONSCIOUS, "harm.damage")
        damage.cure(ctx, who, PROSTRATE, "harm.damage")
    elif not who.is_hero or who.hp <= combat.dead_at:
        damage.kill(ctx, who, cause)
    else:
        if not damage.has_condition(who, UNCONSCIOUS) and not damage.has_condition(who, PROSTRATE):
            hours = ctx.state.dice.total(combat.wake_hours, "rules", "heal.wake")
            damage.afflict(ctx, who, UNCONSCIOUS, cause, hours * HOUR, "harm.damage")
        if who.hp <= combat.doomed_at and not damage.has_condition(who, DOOMED):
            roll = ctx.roll(amount("harm.damage", say("roll.minutes_to_live"), combat.doom_minutes))
            ctx.emit("harm.doomed", rolls=[roll], tone="danger", alert=True, who=who.name, n=roll.total)
            damage.afflict(ctx, who, DOOMED, cause, roll.total * MINUTE, "harm.damage")


def weaken(ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool) -> None:
    if not who.is_hero:
        return
    short = SHORT[ability]
    _shift(ctx, who, short, points, permanent)
    left = sheets.score(who, short)
    ctx.emit(
        "harm.weakened",
        "harm.ability",
        (),
        "danger",
        not ctx.state.resting,
        who=who.name,
        n=points,
        ability=say(f"term.{short}"),
        left=left,
    )
    if left <= 0:
        damage.kill(ctx, who, cause, "harm.ability")
    else:
        _judge(ctx, who, cause)


def _shift(ctx: Context, who: Creature, ability: str, lost: int, permanent: bool = False) -> None:
    """A change in the CON modifier moves current and maximum hit points, once for each hit die."""
    tables, sheet = tables_of(ctx), sheets.character(who)
    before = sheets.modifier(tables, who, "con")
    if permanent:
        sheet.scores[ability] -= lost
    elif left := sheet.lost.pop(ability, 0) + lost:
        sheet.lost[ability] = left
    dice = (
        who.level
        if sheets.class_of(tables, who).con_after_dice
        else min(who.level, tables.making.dice_levels)
    )
    change = (sheets.modifier(tables, who, "con") - before) * dice
    who.hp, who.max_hp = who.hp + change, who.max_hp + change
    if "con" not in sheet.lost:
        # With nothing left to win back, there must still be a hit point to heal up to.
        who.max_hp = max(1, who.max_hp)


def restore(ctx: Context, who: Creature, ability: Ability, points: int) -> None:
    if regained := min(points, sheets.character(who).lost.get(SHORT[ability], 0)):
        _shift(ctx, who, SHORT[ability], -regained)


def rest(ctx: Context, who: Creature, day: int, comfortable: bool) -> None:
    healing = tables_of(ctx).healing
    low = who.hp * 2 < who.max_hp
    if not day:
        gain = 0 if low else healing.night
    else:
        gain = healing.day_when_low if low else ctx.state.dice.total(healing.day, "rules", "heal.rest")
        gain += healing.comfort * comfortable
    who.hp = min(who.max_hp, who.hp + gain * (not damage.has_condition(who, DOOMED)))
    for short in sorted(sheets.character(who).lost) if day else ():
        restore(ctx, who, ABILITIES[short], healing.ability * (1 + (day % healing.week == 0)))
        if short not in sheets.character(who).lost:
            ctx.emit("harm.restored", "heal.ability", tone="good", who=who.name, ability=say(f"term.{short}"))
    if who.hp > 0:
        _judge(ctx, who, "")


def age_of(tables: Tables, who: Creature) -> int:
    return tables.lifespans[sheets.class_of(tables, who).people].age + who.years


def feel_the_years(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    """Every save that those years would have brought, one after another."""
    tables = tables_of(ctx)
    span, now = tables.lifespans[sheets.class_of(tables, who).people], age_of(tables, who)
    ctx.emit(
        "harm.ages" if span.stages else "harm.ageless",
        "harm.aging",
        tone="warning",
        who=who.name,
        n=years,
        age=now,
    )
    for age in range(now - years + 1, now + 1):
        penalties = [penalty for start, penalty in span.stages if age >= start]
        if penalties and (age - span.stages[0][0]) % span.every == 0 and not who.death:
            roll = ctx.roll(checks.saving_throw(ctx, who, "paralyze", terms(age=penalties[-1])))
            ctx.emit(
                "harm.weathers" if roll.passed else "harm.withers",
                "harm.aging",
                [roll],
                "quiet",
                who=who.name,
                age=age,
            )
            if not roll.passed:
                ability = list(SHORT)[ctx.state.dice.die(len(SHORT), "rules", "harm.aging.ability") - 1]
                weaken(ctx, who, ability, 1, cause, permanent=True)


def days_to_heal(tables: Tables, who: Creature, comfortable: bool, times: int) -> int:
    healing, hp, days = tables.healing, float(who.hp), 0
    while hp < who.max_hp:
        gain = healing.day_when_low if hp * 2 < who.max_hp else parse_dice(healing.day).mean
        hp, days = hp + (gain + healing.comfort * comfortable) * times, days + 1
    return max([days, *(-(-lost // healing.ability) for lost in sheets.character(who).lost.values())])
