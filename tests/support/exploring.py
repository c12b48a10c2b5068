"""What the exploration tests share."""

import pytest

from crawler.core.records import to_plain
from crawler.engine import scene
from crawler.text.catalogue import words
from tests.support.table import MAPPING, Table, hero

TURN = 600
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def hall(length):
    return "<" + "." * length


def file_of(count):
    """A party in which the leader brings a light and a map, and the rest nothing."""
    return [hero(name=name, items=MAPPING if n == 0 else {}) for n, name in enumerate(NAMES[:count])]


def hand_torch_to(table, rank):
    """Counting from 0."""
    torch, who = table.item("torch"), table.party[rank]
    if torch not in who.items:
        table.do("give", item=torch.id, to=who.id)


def trap(**entry):
    """By default it has no clue, is set off by a step, and does 1 damage."""
    usual = {"name": "snare", "mechanism": "a wire", "text": "Twang."}
    return usual | {"effects": [{"do": "damage", "dice": 1}]} | entry


def seconds(table, verb, **params):
    before = table.state.clock
    table.do(verb, **params)
    return table.state.clock - before


def wait(table, turns):
    table.events = [event for _ in range(turns) for event in table.do("wait")]


def cited(table):
    """The rules that the last command named where a player can see them."""
    shown = [event for event in table.events if not event.secret]
    return {event.rule for event in shown} | {roll.check.rule for event in shown for roll in event.rolls}


def drawn(table, at):
    return scene.scene(table.ctx).rows[at[1]][at[0]]


def figure(table, at):
    found = scene.scene(table.ctx).figures.get(at)
    return found and found.look


def described(table, at):
    return " ".join(map(words, scene.describe(table.ctx, at)))


def snapshot(table):
    return to_plain(table.state)


def rigged(grid="<T.", party=None, place=None, **entry):
    legend = {"T": {"trap": "snare"} | (place or {})}
    return Table(grid, party=party, legend=legend, traps={"snare": trap(**entry)})


def find(table):
    table.load("trap.find", *[1] * len(table.party))
    table.do("search", at=table.at("T"))
    assert "search.trap" in table.kinds()
    return table


def explore_all(table):
    events = []
    for _ in range(30):
        if "explore" not in table.offered():
            table.events = events
            return
        shown = table.session.shown(table.do("explore"))
        assert [event for event in shown if event.rule != "move.grid"], "it stopped without a word"
        events += shown
    pytest.fail("exploring never ends")
