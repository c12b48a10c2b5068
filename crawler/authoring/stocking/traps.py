"""Choosing traps that are fair: each has a clue, and an answer that needs no dice."""

from collections.abc import Iterator
from itertools import chain

from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import DangerLevel, LevelTheme, tables
from crawler.content import effects as fx
from crawler.content.pack import Pack
from crawler.content.traps import TrapKind
from crawler.core.dice import at_level, parse_dice

_HARMFUL = (fx.Damage, fx.Fall, fx.Die, fx.Weaken, fx.Age, fx.Afflict, fx.Spoil)


class TrapPicker:
    """Deals the ids of one level's traps, or "" where no trap would be fair."""

    def __init__(self, things: Pack, theme: LevelTheme, danger: DangerLevel, rng: Rng) -> None:
        def deck(names: list[str]) -> Iterator[str]:
            """The theme's own traps are dealt first."""
            return chain([name for name in names if name in theme.traps], rng.deck(names))

        fair = {name: trap for name, trap in sorted(things.traps.items()) if _is_fair(things, trap, danger)}
        self._doors = deck([name for name, trap in fair.items() if trap.fits == "door" and _has_answer(trap)])
        fair = {name: trap for name, trap in fair.items() if trap.fits != "door"}
        self._decks: dict[str, Iterator[str]] = {
            trigger: deck(
                [name for name, trap in fair.items() if trap.trigger == trigger and _has_answer(trap)]
            )
            for trigger in ("step", "open", "take")
        }
        self._anywhere = deck([name for name, trap in fair.items() if trap.trigger == "step"])

    def trap(self, trigger: str) -> str:
        return next(self._decks[trigger], "")

    def door_trap(self) -> str:
        return next(self._doors, "")

    def trap_with_a_way_round(self) -> str:
        return next(self._anywhere, "")


def _has_answer(trap: TrapKind) -> bool:
    """Whether a trap is harmless, or can be beaten without dice."""
    harmless = not any(isinstance(effect, _HARMFUL) for effect in fx.walk(trap.effects))
    return harmless or bool(trap.answers)


def _is_fair(things: Pack, trap: TrapKind, danger: DangerLevel) -> bool:
    """Whether a trap has a clue, and is no worse than the level allows."""
    damage = 0.0
    deadly = False
    threat = 0.0
    for effect in fx.walk(trap.effects):
        match effect:
            case fx.Damage():
                damage = max(damage, parse_dice(at_level(effect.dice, 1)).mean)
            case fx.Fall():
                damage = max(damage, effect.feet * tables().fall_damage_a_foot)
            case fx.Die():
                deadly = True
            case fx.Afflict() if effect.condition in things.conditions:
                deadly |= things.conditions[effect.condition].fatal
            case fx.Spawn():
                bands = [lot for lot in fx.with_retinues(effect.monsters) if lot.kind in things.monsters]
                threat += sum(things.monsters[lot.kind].threat * parse_dice(lot.count).most for lot in bands)
            case fx.OpenWay() | fx.Reveal():
                # It names a legend entry of the map that it was written for.
                return False
    mild = damage <= danger.trap_damage and threat <= danger.band
    return bool(trap.clue) and mild and (danger.deadly_traps or not deadly)
