"""Every level of the starter has its secrets, stuck doors, bands and signs, and its silver is tolled."""

import pytest

from crawler.content import effects as fx
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.world.level_reading import build_sites


@pytest.fixture(scope="module")
def starter():
    return adventures.load("starter")


@pytest.fixture(params=["cellars", "undercroft", "pest-house", "press"])
def level(request, starter):
    return next(level for level in starter.levels if level.id == request.param)


def test_there_are_secrets_to_find_and_each_has_a_clue(level):
    places = level.legend.values()
    rooms = [place for place in places if place.room]
    doors = [place for place in places if place.door and place.door.secret]
    caches = [place for place in places if place.hidden]
    assert len(doors) >= round(len(rooms) / 8)
    assert len(caches) >= round(len(rooms) / 6)
    assert all(place.clue for place in doors + caches)


def test_there_are_stuck_doors_and_three_bands(starter, level):
    places = build_sites(starter)[level.id].places.values()
    assert len([place for place in places if place.door and place.door.stuck]) >= 2
    assert len([place for place in places if sum(lot.count for lot in fx.lots(place.monsters)) > 1]) >= 3


def test_a_third_of_what_wanders_is_only_a_sign(level):
    table = level.wandering.table
    signs = [line for line in table if getattr(line, "sign", None)]
    assert 3 * sum(line.weight for line in signs) >= sum(line.weight for line in table)


def walk_into_the_weighing_room(starter, rules, carrying):
    session = Session.start(starter, rules, 1, options={"wandering": "off"})
    leader = session.ctx.state.party[0]
    session.send({"do": "ref.give", "kind": carrying, "who": leader.id})
    session.send({"do": "ref.teleport", "level": "cellars", "at": [19, 13]})
    for _ in range(2):
        session.send({"do": "move", "dir": "w"})
    return session


@pytest.mark.parametrize("rules", RULE_SETS)
def test_other_treasure_passes_the_great_balance(starter, rules):
    session = walk_into_the_weighing_room(starter, rules, "candlestick")
    assert session.view().mode == "explore"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_great_balance_takes_a_pig_of_silver_or_sends_crabs(starter, rules):
    keeping, paying = (walk_into_the_weighing_room(starter, rules, "silver-pig") for _ in range(2))
    keep, pay = [option.command for option in keeping.options() if option.command["do"] == "answer"]
    keeping.send(keep)
    paying.send(pay)
    assert [foe.kind for foe in keeping.ctx.state.monsters] == ["tally-crab"] * 4
    assert not paying.ctx.state.monsters
    assert "silver-pig" not in {item.kind for who in paying.ctx.state.party for item in who.items}
