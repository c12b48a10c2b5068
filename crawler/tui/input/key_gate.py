"""Dropping the keys that were pressed before the player could have seen a danger."""

from time import monotonic

QUIET_SECONDS = 0.3


class KeyGate:
    """After an alarm, queued keys are dropped. So are steps, and a held key, until there is a pause."""

    def __init__(self) -> None:
        self._alarm_time = 0.0
        self._held_key = ""
        self._last_key = ""
        self._last_time = 0.0

    def sound_alarm(self) -> None:
        """Something has happened that the player must see before another key counts."""
        self._alarm_time = self._last_time = monotonic()
        self._held_key = self._last_key

    def is_stale(self, pressed_at: float) -> bool:
        return pressed_at <= self._alarm_time

    def admits(self, key: str, pressed_at: float, *, is_step: bool = False) -> bool:
        if self.is_stale(pressed_at):
            return False
        repeats = key == self._held_key or (is_step and bool(self._held_key))
        still_held = repeats and pressed_at - self._last_time < QUIET_SECONDS
        self._last_key = key
        self._last_time = pressed_at
        if not still_held:
            self._held_key = ""
        return not still_held
