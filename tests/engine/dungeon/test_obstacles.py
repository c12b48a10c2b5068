"""Water, drops, cave-ins and portcullises, and how automatic walking treats them."""

import pytest

from crawler.text.catalogue import words
from tests.support.d12_fights import hero as d12_hero
from tests.support.exploring import cited, seconds, trap
from tests.support.hazards import HOUR, count, mapper
from tests.support.table import LIT, MAPPING, Table, hero

CHASM = {"P": {"drop": {"feet": 30}}}
GATE = (3, 1)


def laden(points, **more):
    return hero(items={}, pack={"pole": points} if points else {}, **more)


def refused(table, verb, **params):
    return words(table.session.send({"do": verb, **params}).phrase)


@pytest.mark.rule("move.swim")
def test_swimming_is_half_speed_and_safe_for_the_unencumbered():
    table = Table("<.==.", party=[laden(1)], legend={"daylight": {"at": [[5, 1]], "light": 30}})
    assert seconds(table, "move", dir="e") == 25
    assert table.refusal("move", dir="e") == "deep_water"
    assert seconds(table, "swim", at=(3, 1)) == 50
    assert "move.swim" in cited(table) and not table.rolls("move.swim")
    assert [seconds(table, "move", dir="e") for _ in range(2)] == [50, 25]


@pytest.mark.rule("move.swim")
@pytest.mark.parametrize(("points", "plate", "drowns"), [(2, 0, 1), (3, 0, 3), (4, 0, 5), (0, 1, 5)])
def test_the_chance_of_drowning_goes_by_load(points, plate, drowns):
    for face in (drowns, drowns + 1):
        table = Table("<=.", party=[hero(items={"plate": 1}) if plate else laden(points)])
        table.load("move.swim", face)
        table.do("swim", at=(2, 1))
        assert bool(table.party[0].death) == (face == drowns)


@pytest.mark.rule("skill.climb")
@pytest.mark.parametrize(("face", "at", "hp"), [(3, (3, 1), 10), (4, (1, 1), 5)])
def test_a_climber_crosses_or_falls_from_a_random_height(face, at, hp):
    table = Table("<P.", party=[hero("specialist", points={"climb": 2})], legend=CHASM)
    table.load("skill.climb", face, 2)
    table.load("harm.fall", 2, 3)
    table.do("climb", at=(2, 1))
    assert (table.party[0].at, table.party[0].hp) == (at, hp)
    assert ("falls 20 ft" in table.text()) == (face == 4)


@pytest.mark.rule("skill.climb")
def test_a_party_needs_a_rope_and_then_crosses_and_goes_home_with_no_roll():
    assert (
        Table("<P.", party=[hero(), hero(name="Bo")], legend=CHASM).refusal("climb", at=(2, 1)) == "no_rope"
    )
    table = Table("<P...", party=[mapper(), hero(name="Bo", items={"rope": 1})], legend=CHASM)
    table.load("skill.climb", 1)
    table.do("climb", at=(2, 1))
    table.walk("e e e e")
    assert (count(table, "rope"), table.party[0].at, table.rolls("skill.climb")) == (0, (5, 1), [])
    table.do("home")
    assert table.party[0].at == (1, 1)


def test_a_trap_on_the_far_side_catches_the_climber():
    table = Table("<PT", legend=CHASM | {"T": {"trap": "snare"}}, traps={"snare": trap()})
    table.load("skill.climb", 1)
    table.do("climb", at=(2, 1))
    assert table.party[0].hp == 9


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize("verb", ["climb", "swim"])
def test_quoted_odds_agree_with_frequencies(rules, verb):
    crossed, runs = 0, 120
    for seed in range(runs):
        if rules == "d12":
            who = d12_hero(items={"plate": 1} if verb == "swim" else LIT, strength=7)
        else:
            who = laden(3) if verb == "swim" else hero("specialist", points={"climb": 3})
        table = Table("<_." if verb == "climb" else "<=.", party=[who], rules=rules, seed=seed)
        quote = table.quote(verb, at=(2, 1))
        table.do(verb, at=(2, 1))
        crossed += table.party[0].at != (1, 1)
    chance = quote.chance if verb == "climb" else 1 - quote.detail[0].params["chance"] / 100
    assert 0 < chance < 1
    assert crossed / runs == pytest.approx(chance, abs=0.11)


@pytest.mark.rule("dig.rate")
@pytest.mark.parametrize(
    ("tool", "strength", "hours"),
    [("pick", 12, 4), ("shovel", 13, 3), ("pick", 8, 6), ("crowbar", 10, 8), ("chalk", 10, 16)],
)
def test_digging_twelve_cubic_feet(tool, strength, hours):
    table = Table("<&.", party=[hero(items={tool: 1}, str=strength)])
    assert table.quote("dig", at=(2, 1)).seconds == hours * HOUR
    spent = 0
    while "dig" in table.offered():
        spent += seconds(table, "dig", at=(2, 1))
    assert spent == pytest.approx(hours * HOUR, abs=5) and "dig.rate" in cited(table)
    table.walk("e e")


@pytest.mark.rule("dig.rate")
def test_the_two_strongest_dig_and_the_stronger_has_the_pick():
    party = [hero(items={"pick": 1}), hero(name="Bo", str=13), hero(name="Cy", str=16)]
    table = Table("<X.", party=party, legend={"X": {"dig": 18}})
    spent = 0
    while "dig" in table.offered():
        spent += seconds(table, "dig", at=(2, 1))
    assert spent == 3 * HOUR


@pytest.mark.parametrize(
    ("grid", "name"), [("<.=..", "deep water"), ("<.===.", "deep water"), ("<._..", "drop")]
)
def test_explore_and_travel_name_what_is_in_the_way(grid, name):
    table = Table(grid, party=[mapper()])
    assert name in refused(table, "explore")
    assert name in refused(table, "travel", to=(len(grid), 1))
    [option] = table.session.options(verbs=["travel"])
    table.do("travel", to=option.command["to"])
    assert table.party[0].at == (2, 1)


def test_a_pond_that_can_be_walked_round_is_not_in_the_way():
    table = Table("<....\n.==..\n.....", party=[mapper()])
    assert "In the way" not in refused(table, "explore")


@pytest.mark.parametrize(("glyph", "verb", "name"), [("=", "swim", "deep water"), ("_", "climb", "drop")])
def test_going_home_stops_at_the_brink(glyph, verb, name):
    table = Table(f"<{glyph}....", party=[mapper()])
    table.load("skill.climb", 1)
    table.do(verb, at=(2, 1))
    table.walk("e e")
    table.do("home")
    assert table.party[0].at == (3, 1) and name in table.text()
    assert name in refused(table, "home")


def test_going_home_does_not_follow_the_file_back_into_the_water():
    table = Table("<=..", party=[mapper(), hero(name="Bo")])
    table.do("swim", at=(2, 1))
    table.walk("e")
    assert table.refusal("home") == "way_home_barred"


@pytest.mark.parametrize("place", [{"drop": {"rope": True}}, {"terrain": "deep_water"}])
def test_the_fallen_are_carried_out_over_ropes_and_water(place):
    blow = trap(effects=[{"do": "damage", "dice": 10}])
    party = [hero(items={}), hero(name="Bo", items=MAPPING)]
    table = Table("<X@.T", party=party, legend={"X": place, "T": {"trap": "blow"}}, traps={"blow": blow})
    table.walk("e e")
    assert table.party[0].carried_by
    table.do("travel", to=(3, 1))
    if "terrain" in place:
        table.load("move.swim", 2)
        table.do("swim", at=(2, 1))
        assert len(table.rolls("move.swim")) == 1
    table.do("home")
    table.do("stairs")
    table.do("rest")
    assert [who.hp for who in table.party] == [10, 10]


def lever(grid, **more):
    pull = {"name": "lever", "choices": [{"label": "Pull", "effects": [{"do": "open", "place": "G"}]}]}
    return Table(grid, legend={"G": {"door": {"portcullis": True}}, "L": {"feature": pull}}, **more)


def test_a_portcullis_is_named_rises_to_its_lever_and_sticks_when_lowered():
    table = lever("L<G..", party=[mapper()])
    assert "1 portcullis" in refused(table, "explore")
    assert table.refusal("open", at=GATE) == "stuck"
    table.do("choose", at=(1, 1), choice=0)
    assert "door.raised" in table.kinds()
    table.walk("e e")
    assert table.quote("close", at=GATE).detail
    table.do("close", at=GATE)
    assert table.refusal("open", at=GATE) == "stuck"


def test_explore_goes_back_to_a_portcullis_raised_from_out_of_sight():
    table = lever("<.G........\n.##########\n.##########\n..L########", party=[mapper()])
    table.do("travel", to=(1, 3))
    table.walk("se")
    table.do("choose", at=table.at("L"), choice=0)
    table.do("explore")
    assert table.party[0].at[0] > 3


def test_a_suspect_place_before_an_unopened_door_is_named_and_can_be_travelled_to():
    table = Table("<...C+..", party=[mapper()], legend={"C": {"clue": "Scratches."}})
    while "explore" in table.offered():
        table.do("explore")
    table.do("travel", to=(2, 1))
    assert "1 suspect place" in refused(table, "explore")
    assert {"do": "travel", "to": [5, 1]} in [
        option.command | {"to": list(option.command["to"])}
        for option in table.session.options(verbs=["travel"])
    ]


def test_stairs_are_mentioned_until_taken_and_come_before_the_level_below():
    table = Table("<.>", party=[mapper()], below=[{"grid": "<.", "name": "Crypt", "text": "Cold."}])
    assert "Not yet taken: stairs down" in refused(table, "explore")
    table.walk("e e")
    table.do("stairs")
    assert table.kinds()[:2] == ["stairs", "room"]
    table.do("stairs")
    assert "Not yet taken" not in refused(table, "explore")
