"""Choosing traps that are fair: each has a clue, and an answer that needs no dice."""

from collections import Counter
from collections.abc import Callable

from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import DangerLevel, LevelTheme, tables
from crawler.content import effects as fx
from crawler.content.pack import Pack
from crawler.content.traps import TrapKind
from crawler.core.dice import at_level, parse_dice

_HARMFUL = (fx.Damage, fx.Fall, fx.Die, fx.Weaken, fx.Age, fx.Afflict, fx.Spoil)


class TrapPicker:
    """Picks the ids of one level's traps, or "" where no trap would be fair."""

    def __init__(
        self, things: Pack, theme: LevelTheme, danger: DangerLevel, rng: Rng, used: Counter[str]
    ) -> None:
        """`used` counts the traps of the whole dungeon."""
        self._theme = theme
        self._rng = rng
        self._used = used
        self._fair = {
            name: trap for name, trap in sorted(things.traps.items()) if _is_fair(things, trap, danger)
        }

    def trap(self, trigger: str) -> str:
        return self._pick(lambda trap: trap.trigger == trigger and trap.fits != "door" and _has_answer(trap))

    def door_trap(self) -> str:
        return self._pick(lambda trap: trap.fits == "door" and _has_answer(trap))

    def floor_trap(self, *, has_way_round: bool, is_paved: bool) -> str:
        """Most traps are written for masonry, so a cave's floor gets only those of its own theme."""
        return self._pick(
            lambda trap: trap.trigger == "step" and (has_way_round or _has_answer(trap)),
            own_only=not is_paved,
        )

    def _pick(self, fits: Callable[[TrapKind], bool], *, own_only: bool = False) -> str:
        """The least used trap that fits, and the theme's own before any other that is used as little."""
        own = self._theme.traps
        names = [name for name, trap in self._fair.items() if fits(trap) and (name in own or not own_only)]
        if own_only:
            names = [name for name in names if self._used[name] < tables().most_alike_traps]
        if not names:
            return ""
        name = min(self._rng.shuffled(names), key=lambda name: (self._used[name], name not in own))
        self._used[name] += 1
        return name


def _has_answer(trap: TrapKind) -> bool:
    """Whether a trap is harmless, or can be beaten without dice."""
    harmless = not any(isinstance(effect, _HARMFUL) for effect in fx.walk(trap.effects))
    return harmless or "pole" in trap.answers or "wedge" in trap.answers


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
