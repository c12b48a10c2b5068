"""Whether a trap, at its worst, can kill a character who was unhurt."""

from collections.abc import Iterable
from typing import assert_never

from crawler.authoring.checking.checked_adventure import CheckedAdventure
from crawler.authoring.checking.typical_party import TypicalParty
from crawler.content import effects as fx
from crawler.content.pack import Pack
from crawler.content.traps import TrapKind
from crawler.core.dice import at_level, parse_dice


def can_kill(checked: CheckedAdventure, trap: TrapKind) -> bool:
    return any(_worst_harm(trap.effects, checked.things, party) >= 1 for party in checked.typical_parties)


def _worst_harm(effects: Iterable[fx.Effect], things: Pack, party: TypicalParty) -> float:
    """The harm done if every branch goes the worst way, where 1 is enough to kill."""
    total = 0.0
    for effect in effects:
        branches = [_worst_harm(branch, things, party) for _, branch in fx.branches(effect)]
        harm = _harm(effect, things, party) if isinstance(effect, fx.Harmful) else 0
        total += harm + max(branches, default=0)
    return round(total, 9)


def _harm(effect: fx.Harmful, things: Pack, party: TypicalParty) -> float:
    match effect:
        case fx.Die():
            return 1
        case fx.Afflict():
            return 1 if _is_fatal(things, effect.condition) else 0
        case fx.Damage():
            points = party.worst_damage(at_level(effect.dice, 1))
            if effect.half:
                points //= 2
            return points / party.killing_blow
        case fx.Fall():
            return party.worst_damage(party.rules.fall_dice(effect.feet)) / party.killing_blow
        case fx.Weaken():
            most = parse_dice(at_level(effect.dice, 1)).most
            return 1 if most >= party.lowest_score(effect.ability) else 0
        case _:
            assert_never(effect)


def _is_fatal(things: Pack, name: str) -> bool:
    """Whether a condition kills: by itself, as it runs its course, or by what it turns into."""
    seen = set()
    while name and name not in seen:
        seen.add(name)
        condition = things.conditions[name]
        course = fx.walk(condition.course.effects if condition.course else ())
        if condition.fatal or condition.incurable or any(isinstance(effect, fx.Die) for effect in course):
            return True
        name = condition.then
    return False
