"""Keys that were pressed too soon after an alarm."""

import time

from crawler.tui.input import key_gate


def test_a_held_key_stays_dropped_until_it_is_let_go():
    keys = key_gate.KeyGate()
    assert keys.admits("l", time.monotonic())
    keys.sound_alarm()
    start = time.monotonic()
    assert not any(keys.admits("l", start + n / 30) for n in range(1, 60))
    assert not keys.admits("u", start + 2, is_step=True)
    assert keys.admits("l", start + 3)
