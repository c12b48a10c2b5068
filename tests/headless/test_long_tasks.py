"""Long tasks on the command line and in plain mode."""

import signal

from crawler.headless import long_tasks


def test_a_quick_task_says_nothing():
    said = []
    assert long_tasks.run("Going back", [0.5, 1], said.append)
    assert not said


def test_a_slow_task_tells_how_far_it_has_got(monkeypatch):
    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", 0)
    said = []
    assert long_tasks.run("Going back", [0.25, 0.5, 1], said.append)
    assert said == ["Going back: 25% done. Ctrl-C stops it."]


def test_ctrl_c_stops_it_only_once_the_step_is_finished():
    finished = []

    def steps():
        for number in range(5):
            if number == 1:
                signal.raise_signal(signal.SIGINT)
            finished.append(number)
            yield number / 5

    usual_handler = signal.getsignal(signal.SIGINT)
    assert not long_tasks.run("Going back", steps(), print)
    assert finished == [0, 1]
    assert signal.getsignal(signal.SIGINT) is usual_handler
