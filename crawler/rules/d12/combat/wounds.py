"""Hit points, dying and rest."""

from math import ceil
from typing import get_args

from crawler.content.effects import Ability
from crawler.core.clock import MINUTE
from crawler.core.phrase import Word
from crawler.engine.creatures import conditions, death
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.ruleset import Challenge
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.tables import Tables, tables_of

DYING = "dying"


def net_change(changes: list[Consequence]) -> int:
    """The hit points healed, less those lost."""
    healed = sum(change.amount for change in changes if change.kind == "heal")
    lost = sum(change.amount for change in changes if change.kind == "wound")
    return healed - lost


def pending(ctx: Context, who: Creature) -> list[Consequence]:
    """Rule `d12.settle`: what is waiting to land on them at the round's end."""
    return [entry for entry in ctx.state.ledger if entry.target == who.id]


def will_fall(ctx: Context, who: Creature) -> bool:
    """Whether what is waiting for the round's end is already enough."""
    waiting = pending(ctx, who)
    return who.hp + net_change(waiting) <= 0 or any(entry.kind == "death" for entry in waiting)


def settle(ctx: Context, who: Creature, changes: list[Consequence]) -> None:
    """Rule `d12.dying`: however many wounds land together, they leave a hero dying.

    A later one kills, unless a friend dealt it.
    """
    wounds = [change for change in changes if change.kind == "wound" and change.amount]
    hostile = [wound for wound in wounds if not wound.by_friend]
    if hostile and conditions.has_condition(who, DYING):
        death.kill(ctx, who, hostile[-1].cause, "d12.dying")
        return
    who.hp = max(0, min(who.max_hp, who.hp + net_change(changes)))
    _update_dying(ctx, who, (wounds or changes)[-1].cause)


def _update_dying(ctx: Context, who: Creature, cause: Word) -> None:
    """At 0 hit points a monster is dead and a hero is dying. Any more ends the dying."""
    if who.hp > 0:
        conditions.cure(ctx, who, DYING, "d12.dying")
    elif not who.is_hero:
        death.kill(ctx, who, cause, "d12.dying")
    elif not conditions.has_condition(who, DYING):
        sheets.character(who).tended = []
        conditions.afflict(ctx, who, DYING, cause, tables_of(ctx).combat.dying_minutes * MINUTE, "d12.dying")


def update_max_hp(ctx: Context, who: Creature) -> None:
    """After a change of Constitution, level or feats: current hit points move with the maximum."""
    change = sheets.full_hp(tables_of(ctx), who) - who.max_hp
    who.max_hp += change
    who.hp = max(0, who.hp + change) if who.hp else 0


def weaken(
    ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, *, permanent: bool
) -> None:
    """Rule `d12.attributes`: take points from a hero's attribute. At none, they die."""
    if not who.is_hero:
        return
    sheet = sheets.character(who)
    attribute = sheets.ATTRIBUTE_FOR[ability]
    if permanent:
        sheet.scores[attribute] -= points
    else:
        sheet.lost[attribute] = sheet.lost.get(attribute, 0) + points
    left = sheets.score(who, attribute)
    ctx.emit(
        "harm.weakened",
        event_type=EventType.HARM,
        rule="d12.attributes",
        tone="danger",
        alert=not ctx.state.resting,
        who=who.name,
        n=points,
        ability=tables_of(ctx).attributes[attribute].name,
        left=left,
    )
    if left <= 0:
        death.kill(ctx, who, cause, "d12.attributes")
    else:
        update_max_hp(ctx, who)
        _update_dying(ctx, who, cause)


def restore(ctx: Context, who: Creature, attribute: str, points: int) -> None:
    sheet = sheets.character(who)
    if attribute in sheet.lost:
        sheet.lost[attribute] -= points
    sheet.lost = {name: lost for name, lost in sheet.lost.items() if lost > 0}
    update_max_hp(ctx, who)


def rest(ctx: Context, who: Creature, day: int) -> None:
    """Rule `d12.advance`: a day's rest restores hit points, mana and attributes. A night is worth half."""
    sheet = sheets.character(who)
    rate = tables_of(ctx).making.rest
    if day:
        for attribute in sorted(sheet.lost):
            restore(ctx, who, attribute, 1)
    else:
        rate //= 2
    who.hp = min(who.max_hp, who.hp + sheets.score(who, "constitution") * rate)
    sheet.mana_spent = max(0, sheet.mana_spent - sheets.score(who, "spirit") * rate)
    _update_dying(ctx, who, "")


def feel_the_years(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    """Rule `d12.hardship`: past a certain age, a save every few years or lose a point for good."""
    starting_age, decline_from, years_between = tables_of(ctx).making.aging
    now = starting_age + who.years
    ctx.emit(
        "harm.ages",
        event_type=EventType.HARM,
        rule="d12.hardship",
        tone="warning",
        who=who.name,
        n=years,
        age=now,
    )
    for age in range(max(decline_from, now - years + 1), now + 1):
        if (age - decline_from) % years_between == 0 and not who.death:
            _save_against_age(ctx, who, age, cause)


def _save_against_age(ctx: Context, who: Creature, age: int, cause: Word) -> None:
    check = checks.challenge_roll(ctx, Challenge("poison", who))
    assert check
    roll = ctx.roll(check, by=who)
    key = "harm.weathers" if roll.passed else "harm.withers"
    ctx.emit(key, rule="d12.hardship", rolls=[roll], tone="quiet", who=who.name, age=age)
    if not roll.passed:
        abilities = get_args(Ability)
        ability = abilities[ctx.state.dice.die(len(abilities), "rules") - 1]
        weaken(ctx, who, ability, 1, cause, permanent=True)


def days_to_heal(tables: Tables, who: Creature, times: int) -> int:
    """The days until nothing is left to regain, if hit points come back so many `times` over."""
    sheet = sheets.character(who)
    rate = tables.making.rest
    lost = dict(sheet.lost)
    constitution = sheets.score(who, "constitution")
    full_constitution = constitution + lost.get("constitution", 0)
    wasted = min(who.needs.wasted, lost.get("constitution", 0))
    # Good meals bring back what hunger took twice as fast, and each point regained speeds the healing.
    if wasted:
        lost["constitution"] -= wasted // 2
    wounds = who.max_hp - who.hp
    days_for_hp = 0
    while wounds > 0:
        days_for_hp += 1
        constitution = min(full_constitution, constitution + 1)
        wounds -= max(1, constitution * rate * times)
        if days_for_hp <= wasted // 2:
            constitution += 1
    days_for_mana = ceil(sheet.mana_spent / max(1, sheets.score(who, "spirit") * rate))
    return max(days_for_hp, days_for_mana, *lost.values())
