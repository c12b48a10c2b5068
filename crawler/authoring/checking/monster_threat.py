"""What a monster's powers add to the threat that its entry states."""

from collections.abc import Mapping
from statistics import fmean

from crawler.authoring.checking.limits import limits
from crawler.content import effects as fx
from crawler.content.natures import WEAPON_HARMS
from crawler.content.things import MonsterKind
from crawler.core.dice import parse_dice
from crawler.engine.creatures import resistances


def toughness(kind: MonsterKind) -> float:
    """How many times longer it lasts than its hit points say, against a mixed bag of weapons."""
    worth = limits().powers
    felt = fmean(resistances.share(kind, [harm]) for harm in WEAPON_HARMS)
    hide = 1 / min(1, max(felt, 1 / worth.hide))
    healing = worth.regrows * bool(kind.regrows) + worth.splits * bool(kind.splits)
    return hide * (1 + healing + worth.rises * (kind.rises.times if kind.rises else 0))


def follower_threat(kinds: Mapping[str, MonsterKind], kind: MonsterKind) -> float:
    """The threat of its retinue, and of whatever its reactions bring, counted once."""
    spawned = [lot for each in fx.walk(kind.reacting) if isinstance(each, fx.Spawn) for lot in each.monsters]
    lots = [lot for lot in fx.lots([*kind.retinue, *spawned]) if lot.kind in kinds]
    return sum(kinds[lot.kind].threat * max(0, parse_dice(lot.count).mean) for lot in lots)
