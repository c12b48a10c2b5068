"""Caches and short cuts must change nothing: a game that has none goes exactly as one that has them all."""

import random
from contextlib import nullcontext

import pytest

from crawler.engine.combat import movement
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.loading import adventures
from crawler.session.session import Session
from crawler.world.cell_layer import CellLayer
from tests.support.random_play import random_command
from tests.support.table import Table, hero

RULE_SETS = ("lotfp", "d12")
CROWDED_HALL = """
title = 'Crowded hall'
grid = '''
##################
#<.....A.........#
#................#
{rows}
##################'''
legend.A.monsters = [{{ kind = 'skeleton', count = 225 }}]
""".format(rows="\n".join(["#................#"] * 14))


def take_the_long_way(monkeypatch):
    marking = CellLayer.marking
    party_speeds = encumbrance._party_speeds

    def weigh_again(ctx):
        ctx.speed_cache = (b"", 0, 0)
        return party_speeds(ctx)

    def search_everywhere(ctx, mover, routes, budget, good, **_):
        return movement.way_to(ctx, mover, routes(ctx, mover), budget, good)

    monkeypatch.setattr(Context, "unchanging", lambda _: nullcontext())
    monkeypatch.setattr(CellLayer, "marking", lambda _, cells, level: marking(CellLayer(), cells, level))
    monkeypatch.setattr(encumbrance, "_party_speeds", weigh_again)
    monkeypatch.setattr(movement, "way_into_range", search_everywhere)
    monkeypatch.setattr(movement, "is_hemmed_in", lambda *_: False)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_play_goes_the_same_without_them(rules, monkeypatch):
    starter = adventures.load("starter")
    quick = Session.start(starter, rules, 1)
    rng = random.Random(1)
    played = []
    has_fought = False
    while (len(played) < 150 or not has_fought) and not quick.over:
        has_fought |= quick.ctx.state.fight is not None
        played.append((quick.send(random_command(quick, rng)), repr(quick.view())))
    assert has_fought

    take_the_long_way(monkeypatch)
    slow = Session.start(starter, rules, 1)
    for reply, view in played:
        assert slow.send(reply.command) == reply
        assert repr(slow.view()) == view
    assert slow.ctx.state == quick.ctx.state


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_round_against_a_horde_goes_the_same_without_them(rules, monkeypatch, tmp_path):
    (tmp_path / "hall.toml").write_text(CROWDED_HALL, encoding="utf-8")
    hall = adventures.load(str(tmp_path / "hall.toml"))
    quick = Session.start(hall, rules, 1)
    assert any(movement.is_hemmed_in(quick.ctx, monster, 6) for monster in quick.ctx.monsters)
    reply = quick.send({"do": "auto"})

    take_the_long_way(monkeypatch)
    slow = Session.start(hall, rules, 1)
    assert slow.send({"do": "auto"}) == reply
    assert slow.ctx.state == quick.ctx.state


def test_packing_weighs_a_member_again_once_they_have_taken_something():
    ctx = Table("#<..#", party=[hero(), hero(name="Bo")]).ctx
    ann, _ = ctx.walkers
    packing = encumbrance.Packing(ctx, {})
    pole = Item(0, "pole")
    speeds = set()
    for count in range(1, 5):
        weighed_afresh = encumbrance.load_of(ctx, ann, {ann.id: [*ann.items, *[pole] * count]})
        assert packing.load_with(ann, pole) == weighed_afresh
        speeds.add(weighed_afresh.explore)
        packing.add(ann, pole)
    assert len(speeds) > 1
    assert pole not in ann.items
