"""Dropping the keys that were pressed before the player could have seen a danger."""

from time import monotonic

QUIET_SECONDS = 0.3


class KeyGate:
    """After an alarm, queued keys are dropped. So are steps, and a held key, until there is a pause."""

    def __init__(self) -> None:
        self._alarm = 0.0
        self._held = ""
        self._last_key = ""
        self._last_time = 0.0

    def sound_alarm(self) -> None:
        self._alarm = self._last_time = monotonic()
        self._held = self._last_key

    def is_stale(self, pressed_at: float) -> bool:
        return pressed_at <= self._alarm

    def admits(self, key: str, pressed_at: float, is_step: bool = False) -> bool:
        if self.is_stale(pressed_at):
            return False
        hasty = key == self._held or (is_step and bool(self._held))
        still_held = hasty and pressed_at - self._last_time < QUIET_SECONDS
        self._last_key, self._last_time = key, pressed_at
        if not still_held:
            self._held = ""
        return not still_held
