"""Hit points, dying and rest."""

from typing import get_args

from crawler.content.effects import Ability
from crawler.core.clock import MINUTE
from crawler.core.phrase import Word
from crawler.engine.creatures import damage
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.tables import Tables, tables_of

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
    if wounds and damage.has_condition(who, DYING):
        damage.kill(ctx, who, wounds[-1].cause, "d12.dying")
        return
    who.hp = max(0, min(who.max_hp, who.hp + net_change(changes)))
    _judge(ctx, who, (wounds or changes)[-1].cause)


def _judge(ctx: Context, who: Creature, cause: Word) -> None:
    if who.hp > 0:
        damage.cure(ctx, who, DYING, "d12.dying")
    elif not who.is_hero:
        damage.kill(ctx, who, cause, "d12.dying")
    elif not damage.has_condition(who, DYING):
        sheets.character(who).tended = []
        damage.afflict(ctx, who, DYING, cause, tables_of(ctx).combat.dying_minutes * MINUTE, "d12.dying")


def resize(ctx: Context, who: Creature) -> None:
    """After a change of Constitution, level or feats: current hit points move with the maximum."""
    change = sheets.full_hp(tables_of(ctx), who) - who.max_hp
    who.max_hp += change
    who.hp = max(0, who.hp + change) if who.hp else 0


def weaken(ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool) -> None:
    if not who.is_hero:
        return
    tables, sheet = tables_of(ctx), sheets.character(who)
    attribute = sheets.ATTRIBUTE_FOR[ability]
    if permanent:
        sheet.scores[attribute] -= points
    else:
        sheet.lost[attribute] = sheet.lost.get(attribute, 0) + points
    left, name = sheets.score(who, attribute), tables.attributes[attribute].name
    ctx.emit(
        "harm.weakened",
        "d12.attributes",
        (),
        "danger",
        not ctx.state.resting,
        who=who.name,
        n=points,
        ability=name,
        left=left,
    )
    if left <= 0:
        damage.kill(ctx, who, cause, "d12.attributes")
    else:
        resize(ctx, who)
        _judge(ctx, who, cause)


def restore(ctx: Context, who: Creature, attribute: str, points: int) -> None:
    sheet = sheets.character(who)
    sheet.lost = {
        name: left for name, lost in sheet.lost.items() if (left := lost - points * (name == attribute)) > 0
    }
    resize(ctx, who)


def rest(ctx: Context, who: Creature, day: int) -> None:
    """A night's sleep is worth half a day's rest."""
    full, sheet = tables_of(ctx).making.rest, sheets.character(who)
    rate = full if day else full // 2
    for attribute in sorted(sheet.lost) if day else ():
        restore(ctx, who, attribute, 1)
    who.hp = min(who.max_hp, who.hp + sheets.score(who, "constitution") * rate)
    sheet.mana_spent = max(0, sheet.mana_spent - sheets.score(who, "spirit") * rate)
    _judge(ctx, who, "")


def feel_the_years(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    tables = tables_of(ctx)
    young, declines, every = tables.making.aging
    now = young + who.years
    ctx.emit("harm.ages", "d12.hardship", tone="warning", who=who.name, n=years, age=now)
    for age in range(max(declines, now - years + 1), now + 1):
        check = checks.check_for(ctx, Challenge("poison", who))
        if check and (age - declines) % every == 0 and not who.death:
            roll = ctx.roll(check, by=who)
            ctx.emit(
                "harm.weathers" if roll.passed else "harm.withers",
                "d12.hardship",
                [roll],
                "quiet",
                who=who.name,
                age=age,
            )
            if not roll.passed:
                abilities = get_args(Ability)
                weaken(ctx, who, abilities[ctx.state.dice.die(len(abilities), "rules") - 1], 1, cause, True)


def days_to_heal(tables: Tables, who: Creature, times: int) -> int:
    sheet, rate = sheets.character(who), tables.making.rest
    wants = ((who.max_hp - who.hp, "constitution", times), (sheet.mana_spent, "spirit", 1))
    days = (-(-short // max(1, sheets.score(who, name) * rate * over)) for short, name, over in wants)
    return max(*days, *sheet.lost.values())
