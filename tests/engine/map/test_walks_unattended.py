"""What travelling, exploring and going home see to by themselves, and what they leave to the player."""

import pytest

from crawler.loading import assets
from crawler.text.catalogue import words
from tests.support.exploring import seconds
from tests.support.table import Table, equip, hero, monster

TORCHES = {"torch": 3, "tinderbox": 1}
MINUTE = 60
LOST = 1
KEPT = 6


def shielded_from(douses, items=TORCHES, rules="lotfp"):
    """The party stands 10 ft short of a hazard that it has shielded against."""
    party = [equip(assets.rule_set(rules).ready_party()[0], rules, items)]
    grid = "<...x" + "." * 20
    options = {"mapping": "relaxed"}
    table = Table(grid, legend={"x": {"douses": douses}}, party=party, rules=rules, options=options)
    table.walk("e e")
    table.do("shield")
    return table


def beyond(douses, rules="lotfp"):
    table = shielded_from(douses, rules=rules)
    table.load("light.hazards", KEPT)
    table.walk("e e e e e")
    return table


@pytest.mark.rule("light.hazards", "light.dark")
@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize("douses", ["draught", "drip"])
def test_going_home_strikes_a_lost_light_again_in_five_minutes(rules, douses):
    taken = {}
    for face in (KEPT, LOST):
        table = beyond(douses, rules)
        table.load("light.hazards", face)
        taken[face] = seconds(table, "home")
        assert table.party[0].at == (1, 1)
        assert table.view.light
    assert "light.struck" in table.kinds()
    assert taken[LOST] - taken[KEPT] == 5 * MINUTE


@pytest.mark.rule("light.hazards")
@pytest.mark.parametrize("douses", ["draught", "waterfall"])
@pytest.mark.parametrize("command", [{"verb": "explore"}, {"verb": "travel", "to": (8, 1)}])
def test_other_walks_do_so_too_and_get_clear_of_falling_water_first(douses, command):
    table = shielded_from(douses, TORCHES | {"oilskin": 1})
    table.load("light.hazards", LOST)
    table.do(**command)
    assert "light.struck" in table.kinds()
    assert table.view.light
    assert table.party[0].at >= (8, 1)


@pytest.mark.rule("light.hazards", "light.wet")
def test_a_walk_stops_if_the_light_cannot_be_struck():
    table = shielded_from("waterfall")
    table.load("light.hazards", LOST)
    table.do("travel", to=(8, 1))
    assert "stop.unlit" in table.kinds()
    assert table.party[0].at == table.at("x")


@pytest.mark.rule("light.hazards")
def test_a_hurried_walk_takes_a_minute_to_shield_the_light():
    table = beyond("draught")
    table.do("pace", hurry=True)
    table.load("light.hazards", KEPT)
    running = table.quote("home").seconds
    assert seconds(table, "home") - running == pytest.approx(MINUTE, abs=1)
    assert {"light.slows_to_shield", "light.kept"} <= set(table.kinds())


def passed_a_bay(effects):
    """The party has walked past a room, and been told of it on the way."""
    legend = {
        "A": {"room": {"name": "The Bay", "text": "The casks tick."}},
        "x": {"triggers": [{"on": "step", "effects": effects}]},
    }
    grid = "<.......\n###:####\n##.x.###\n" + "##...###\n" * 8 + "##.A.###"
    table = Table(grid, legend=legend)
    table.walk("e e e e e e e")
    assert "The casks tick." in table.text()
    return table


def test_exploring_stops_at_a_room_that_was_told_of_earlier_whatever_it_holds():
    texts = []
    for effects in ([{"do": "flag", "flag": "sprung"}], []):
        table = passed_a_bay(effects)
        table.do("explore")
        assert table.kinds()[-1] == "stop.threshold"
        assert not table.ctx.site.room(table.party[0].at)
        assert not table.state.flags
        texts.append(table.text())
        table.do("explore")
        assert table.ctx.site.room(table.party[0].at)
    assert texts[0] == texts[1]
    assert "The casks tick." in texts[0]


def test_exploring_stops_only_once_at_a_room_that_it_goes_straight_into():
    legend = {"A": {"room": {"name": "The Bay", "text": "The casks tick."}}}
    table = Table("<.....:A" + "." * 12, legend={"<": {"room": {"name": "Hall"}}} | legend)
    table.do("explore")
    assert table.kinds()[-1] == "room"
    table.do("explore")
    assert "stop.threshold" not in table.kinds()
    assert table.party[0].at > table.at("A")


def with_a_hatch(top, *, told):
    """The party has come down the long stairs, and stands near a hatch that it has not tried."""
    below = {
        "id": "below",
        "name": "Below",
        "grid": "l" + "." * 12 + "h",
        "legend": {"l": {"stairs": {"to": "top"}}, "h": {"stairs": {"to": "top", "known_when": "bolt"}}},
    }
    down = {"stairs": {"to": "below", "direction": "down"}}
    hatch = {"terrain": "wall", "triggers": [{"on": "flag", "flag": "bolt", "effects": [OPEN_HATCH]}]}
    upper = {"id": "top", "name": "The Top", "grid": top, "legend": {"l": down, "h": down, "1": hatch}}
    table = Table("<", levels=[upper, below], party=[hero(items=TORCHES)], options={"mapping": "relaxed"})
    table.walk("e " * 12)
    table.do("stairs")
    table.walk("e " * 11)
    if told:
        table.state.flags.append("bolt")
    return table


OPEN_HATCH = {"do": "terrain", "place": "1", "terrain": "arch"}
BY_THE_DOOR = "<...........l\n#1###########\n#h###########"
OFF_THE_MAP = "<...........l\n#1###########\n#.###########\n#.###########\n#h###########"


@pytest.mark.parametrize("told", [True, False])
def test_going_home_takes_untried_stairs_only_if_told_where_they_lead(told):
    table = with_a_hatch(BY_THE_DOOR, told=told)
    hatch = table.at("h")
    table.do("home")
    assert (table.state.site, table.party[0].at) == ("top", (1, 1))
    assert table.state.charts["below"].notes[hatch].travelled == told


def test_going_home_offers_once_a_shortcut_that_comes_out_off_the_map():
    table = with_a_hatch(OFF_THE_MAP, told=True)
    assert seconds(table, "home") == 0
    assert table.kinds() == ["stop.shortcut"]
    assert "The Top" in table.text()
    hatch = table.at("h")
    table.do("home")
    assert table.state.site == "top"
    assert not table.state.charts["below"].notes[hatch].travelled


@pytest.mark.parametrize(("meant_for", "warns"), [(0, False), (2, False), (3, True)])
def test_stairs_warn_a_party_that_is_two_levels_short(meant_for, warns):
    table = Table("<..>", below=[{"grid": "<..", "party_level": meant_for}])
    assert ("party of level 3" in table.text()) == warns
    table.walk("e e e")
    assert ("meant for level 3" in words(table.quote("stairs").detail)) == warns


def test_exploring_does_not_fetch_treasure_from_beside_furniture_that_has_given_itself_away():
    disguise = {"name": "cask", "text": "It is full.", "clue": "It breathes."}
    table = Table(
        "<......m\n.......n",
        legend={"m": {"monsters": ["cask"]}, "n": {"items": [{"kind": "sp", "count": 5}]}},
        monsters={"cask": monster(disguise=disguise)},
    )
    table.walk("e e e e e")
    assert "It breathes." in table.text()
    assert table.refusal("explore") == "all_explored"
    table.walk("e")
    assert "nature.unmasked" in table.kinds()
