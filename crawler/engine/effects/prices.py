"""Rule `meet.bargains`: reading off a choice's effects what it will cost for good, and whom it will move.

Only what is sure to follow counts as a price. Whatever lies behind a roll is a gamble, and stays a surprise;
whatever lies behind a further question is priced when that is asked. The party is not told which way an `if`
will go, so both of its branches are things that may happen.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Trigger
from crawler.content.conditions import ConditionKind
from crawler.content.requirements import Requirement
from crawler.core.dice import at_level
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.encounters import factions
from crawler.engine.model.context import Context

Whom = Literal["payer", "leader", "everyone"]


class Outcome(NamedTuple):
    effect: fx.Effect
    is_sure: bool
    falls_on: Whom


def outcomes(ctx: Context, effects: list[fx.Effect]) -> list[Outcome]:
    """What the effects lead to, with the triggers of this level that their flags would set off."""
    found = list(_unfold(effects, "payer", is_sure=True))
    flags = set(ctx.state.flags)
    counters = set()
    # The list grows as it is read, since one trigger may set off another.
    for effect, is_sure, _ in found:
        if isinstance(effect, fx.SetFlag) and effect.flag not in flags:
            flags.add(effect.flag)
            found += _set_off_by(ctx, Requirement(flag=effect.flag), is_sure=is_sure)
        elif isinstance(effect, fx.ChangeCounter) and effect.counter not in counters:
            counters.add(effect.counter)
            found += _set_off_by(ctx, Requirement(counter=effect.counter, at_least=0), is_sure=False)
    return found


def _unfold(effects: list[fx.Effect], falls_on: Whom, *, is_sure: bool) -> Iterator[Outcome]:
    for effect in effects:
        yield Outcome(effect, is_sure, falls_on)
        if isinstance(effect, fx.If):
            yield from _unfold([*effect.then, *effect.otherwise], falls_on, is_sure=False)
        elif isinstance(effect, fx.Area):
            yield from _unfold(effect.effects, "everyone", is_sure=is_sure)
        elif isinstance(effect, fx.Branching | fx.Random | fx.Password | fx.Timer):
            # No roll of the dice, guess or wait may end the adventure unannounced.
            inner = [each for _, branch in fx.branches(effect) for each in branch]
            rolled_for = _unfold(inner, falls_on, is_sure=False)
            yield from (each for each in rolled_for if isinstance(each.effect, fx.Ending))


def _set_off_by(ctx: Context, changed: Requirement, *, is_sure: bool) -> list[Outcome]:
    """What may follow from the triggers that watch a flag or a counter.

    One that tests anything else as well only ever may go off, since to say more would solve the puzzle.
    """
    found: list[Outcome] = []
    for cells, number, trigger in ctx.site.triggers if ctx.on_a_map else ():
        if trigger.on != "flag" or trigger.unless in ctx.state.flags or not _watches(trigger, changed):
            continue
        if not (trigger.once and ctx.was_done(cells[0], "trigger", number)):
            is_simple = not (trigger.counter or trigger.carrying or trigger.parts) and trigger.lit is None
            found += _unfold(trigger.effects, "leader", is_sure=is_sure and is_simple)
    return found


def _watches(trigger: Trigger, changed: Requirement) -> bool:
    if changed.flag:
        return any(part.flag == changed.flag for part in trigger.with_parts())
    return any(part.counter == changed.counter for part in trigger.with_parts())


# What falls on one member


def falls_on_one(ctx: Context, effects: list[fx.Effect]) -> bool:
    """Whether it matters enough who takes the choice that the player should be asked."""
    return any(
        _marks_a_member(ctx, each.effect) and each.falls_on == "payer" for each in outcomes(ctx, effects)
    )


def _marks_a_member(ctx: Context, effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Afflict):
        return _lasts(ctx, effect)
    return isinstance(effect, fx.Age | fx.Weaken | fx.Die | fx.Damage)


def _lasts(ctx: Context, effect: fx.Afflict) -> bool:
    kind = ctx.things.conditions[effect.condition]
    runs_out = bool(effect.rounds or effect.turns or effect.until_dawn)
    return kind.fatal or (not runs_out and (kind.lasting or kind.incurable))


def _is_harmful(kind: ConditionKind) -> bool:
    numbers = (kind.rolls, kind.attack, kind.defence, kind.save, kind.skill, kind.armour, kind.actions)
    is_worse = min(*numbers, kind.reaction, kind.damage, *kind.abilities.values()) < 0
    return is_worse or kind.fatal or kind.helpless or kind.sort == "curse" or bool(kind.course)


# What cannot be undone


def lasting_price(ctx: Context, effects: list[fx.Effect], payer: Word) -> list[str | Phrase]:
    """Each thing that cannot be undone, in words. Empty if there is none."""
    found = outcomes(ctx, effects)
    names: dict[Whom, Word] = {"payer": payer, "leader": ctx.leader.name, "everyone": say("price.everyone")}
    lines: list[str | Phrase] = []
    for each in found:
        line = _loss(ctx, each.effect, names[each.falls_on]) or _change_of_sides(ctx, each.effect, found)
        if line and not each.is_sure:
            line = say("price.perhaps", price=line)
        if line and line not in lines:
            lines.append(line)
    if any(isinstance(each.effect, fx.Ending) for each in found):
        is_sure = _always_ends([each.effect for each in found if each.is_sure])
        lines.append(say("price.ending" if is_sure else "price.may_end"))
    return lines


def _always_ends(effects: list[fx.Effect]) -> bool:
    return any(
        isinstance(effect, fx.Ending)
        or (isinstance(effect, fx.If) and _always_ends(effect.then) and _always_ends(effect.otherwise))
        for effect in effects
    )


def _loss(ctx: Context, effect: fx.Effect, who: Word) -> Phrase | None:
    match effect:
        case fx.Age():
            years = str(at_level(effect.dice, 1))
            return say("price.a_year" if years == "1" else "price.years", who=who, n=years)
        case fx.Weaken(permanent=True):
            ability = ctx.rules.ability_name(effect.ability)
            return say("price.ability", who=who, n=str(at_level(effect.dice, 1)), ability=ability)
        case fx.Die():
            return say("price.death", who=who)
        case fx.Afflict() if _lasts(ctx, effect) and _is_harmful(ctx.things.conditions[effect.condition]):
            return say("price.condition", who=who, condition=ctx.things.conditions[effect.condition].name)
    return None


def _change_of_sides(ctx: Context, effect: fx.Effect, among: list[Outcome]) -> Phrase | None:
    """Joining a faction, or putting an end to one. With none declared, one side won and another lost."""
    if not isinstance(effect, fx.Stance | fx.Withdraw):
        return None
    faction = ctx.things.factions.get(effect.tag)
    is_known = effect.tag in factions.known(ctx)
    if isinstance(effect, fx.Withdraw):
        if not faction or effect.tag in ctx.state.departed:
            return None
        return say("price.ousts", faction=faction.name if is_known else say("price.strangers"))
    if effect.attitude != "helpful":
        return None
    if faction and is_known:
        return say("price.joins", faction=faction.name)
    makes_enemies = any(
        isinstance(each.effect, fx.Stance) and each.effect.attitude in ("unfriendly", "hostile")
        for each in among
    )
    return say("price.takes_sides") if faction or makes_enemies else None


# Whom it pleases and angers


def whom_it_moves(ctx: Context, effects: list[fx.Effect]) -> list[str | Phrase]:
    """Such as "pleases the Ferrymen" and "angers the Toll Guild"."""
    moved: dict[str, list[str]] = {"pleases": [], "angers": [], "may_please": [], "may_anger": []}
    for each in outcomes(ctx, effects):
        tag, by = _change_of_standing(ctx, each.effect)
        if by > 0:
            moved["pleases" if each.is_sure else "may_please"].append(tag)
        elif by < 0:
            moved["angers" if each.is_sure else "may_anger"].append(tag)
    return [line for key, tags in moved.items() for line in factions.whom_it_moves(ctx, key, tags)]


def angers_anyone(ctx: Context, effects: list[fx.Effect]) -> bool:
    """Whether it may lower the party's standing with a faction that the party knows."""
    changes = (_change_of_standing(ctx, each.effect) for each in outcomes(ctx, effects))
    return any(by < 0 and tag in factions.known(ctx) for tag, by in changes)


def _change_of_standing(ctx: Context, effect: fx.Effect) -> tuple[str, int]:
    if isinstance(effect, fx.ChangeStanding):
        return effect.faction, effect.change
    if isinstance(effect, fx.Stance) and effect.tag in ctx.things.factions:
        return effect.tag, factions.change_to_reach(ctx, effect.tag, effect.attitude)
    return "", 0
