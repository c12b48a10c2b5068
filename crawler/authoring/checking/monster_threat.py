"""What a monster's powers add to the threat that its entry states."""

from collections.abc import Mapping
from statistics import fmean

from crawler.authoring.checking.limits import limits
from crawler.content import effects as fx
from crawler.content.effects import WEAPON_HARMS
from crawler.content.monsters import MonsterKind
from crawler.core.dice import parse_dice
from crawler.engine.creatures import resistances


def toughness(kind: MonsterKind) -> float:
    """How many times longer it lasts than its hit points say, against a mixed bag of weapons."""
    weights = limits().powers
    damage_taken = fmean(resistances.multiplier(kind, [harm]) for harm in WEAPON_HARMS)
    resistance = 1 / min(1, max(damage_taken, 1 / weights.resistance))
    healing = 0.0
    if kind.regrows:
        healing += weights.regrows
    if kind.splits:
        healing += weights.splits
    risings = kind.rises.times if kind.rises else 0
    return resistance * (1 + healing + weights.rises * risings)


def follower_threat(kinds: Mapping[str, MonsterKind], kind: MonsterKind) -> float:
    """The threat of its retinue, and of whatever its reactions bring, counted once."""
    followers = list(kind.retinue)
    for effect in fx.walk(kind.reacting):
        if isinstance(effect, fx.Spawn):
            followers += effect.monsters
    lots = [lot for lot in fx.with_retinues(followers) if lot.kind in kinds]
    return sum(kinds[lot.kind].threat * max(0, parse_dice(lot.count).mean) for lot in lots)
