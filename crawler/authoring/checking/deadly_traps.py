"""Whether a trap, at its worst, can kill a character who was unhurt."""

from collections.abc import Callable, Iterable

from crawler.authoring.checking.checked_adventure import CheckedAdventure
from crawler.authoring.checking.typical_party import TypicalParty
from crawler.content import effects as fx
from crawler.content.things import Pack, TrapKind
from crawler.core.dice import at_level, parse_dice


def can_kill(checked: CheckedAdventure, trap: TrapKind) -> bool:
    return any(
        _worst(trap.effects, _share_of_a_life(checked.things, party)) >= 1
        for party in checked.typical_parties
    )


def _worst(effects: Iterable[fx.Effect], harm: Callable[[fx.Effect], float]) -> float:
    total = 0.0
    for effect in effects:
        total += harm(effect) + max((_worst(branch, harm) for _, branch in fx.branches(effect)), default=0)
    return round(total, 9)


def _share_of_a_life(things: Pack, party: TypicalParty) -> Callable[[fx.Effect], float]:
    def share(effect: fx.Effect) -> float:
        match effect:
            case fx.Die():
                return 1
            case fx.Afflict():
                return _is_fatal(things, effect.condition)
            case fx.Damage():
                return party.worst(at_level(effect.dice, 1)) // (1 + effect.half) / party.killing_blow
            case fx.Fall():
                return party.worst(party.rules.fall_dice(effect.feet)) / party.killing_blow
            case fx.Weaken():
                return parse_dice(at_level(effect.dice, 1)).most >= party.lowest(effect.ability)
        return 0

    return share


def _is_fatal(things: Pack, name: str) -> bool:
    """Itself, by its course, or by what it turns into."""
    seen = set()
    while name and name not in seen:
        seen.add(name)
        condition = things.conditions[name]
        course = fx.walk(condition.course.effects if condition.course else ())
        if condition.fatal or condition.incurable or any(isinstance(effect, fx.Die) for effect in course):
            return True
        name = condition.then
    return False
