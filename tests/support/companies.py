"""Sessions whose companies are followed from one adventure or file to another."""

from collections import Counter

from crawler.engine.game import Accepted
from crawler.engine.town import moving_on
from crawler.loading import adventures


def small_adventure(folder, name, text):
    path = folder / f"{name}.toml"
    path.write_text(text, encoding="utf-8")
    return adventures.load(str(path))


def do(session, verb, **params):
    reply = session.send({"do": verb, **params})
    assert isinstance(reply, Accepted), reply
    return reply


def go_home(session):
    """From the way in, and over the region map if there is one."""
    do(session, "stairs")
    for _ in range(50):
        if session.ctx.state.home:
            return
        do(session, "home")
    raise AssertionError("the party did not get home")


def kinds_held(session):
    """How many of each kind of item the company owns, wherever they are."""
    held = Counter()
    for item in moving_on.company_of(session.ctx.state).items:
        held[item.kind] += item.count
    return held
