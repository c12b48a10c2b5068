"""Dropping the keys that were pressed before the player could have seen a danger."""

from time import monotonic

QUIET_SECONDS = 0.3


class KeyGate:
    """After an alarm, every queued key is dropped, and so is the last key for as long as it is held."""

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

    def admits(self, key: str, pressed_at: float) -> bool:
        if self.is_stale(pressed_at):
            return False
        still_held = key == self._held and pressed_at - self._last_time < QUIET_SECONDS
        self._last_key, self._last_time = key, pressed_at
        if not still_held:
            self._held = ""
        return not still_held
