"""Lights lost to draughts, water, haste and accidents, and getting on without them."""

import pytest

from crawler.engine import scene
from crawler.engine.creatures import death
from crawler.engine.items import inventory
from crawler.loading import assets
from crawler.text.catalogue import words
from tests.support.exploring import hall, seconds
from tests.support.table import Table, equip, hero, monster

TORCHES = {"torch": 3, "tinderbox": 1}
LANTERN = {"lantern": 1, "oil": 2, "tinderbox": 1}
MINUTE = 60


@pytest.fixture(params=["lotfp", "d12"])
def rules(request):
    return request.param


def party_with(rules, items):
    return [equip(assets.rule_set(rules).ready_party()[0], rules, items)]


def passage(douses, items=TORCHES, rules="lotfp"):
    """The hazard is four steps east of the way out."""
    return Table(
        "<...x.......", legend={"x": {"douses": douses}}, party=party_with(rules, items), rules=rules
    )


@pytest.mark.rule("light.hazards")
@pytest.mark.parametrize(
    ("douses", "items", "stays_lit"),
    [
        ("draught", TORCHES, False),
        ("drip", TORCHES, False),
        ("waterfall", TORCHES, False),
        ("waterfall", LANTERN, False),
    ],
)
def test_what_each_hazard_puts_out(rules, douses, items, stays_lit):
    table = passage(douses, items, rules)
    table.walk("e e e")
    assert table.view.light
    table.walk("e")
    assert bool(table.view.light) == stays_lit
    assert ("light.darkness" in table.kinds()) != stays_lit


@pytest.mark.rule("light.hazards")
def test_a_hazard_is_unknown_until_ten_feet_off_and_is_then_told_drawn_and_quoted():
    table = passage({"by": "draught", "clue": "The keyhole whistles."})
    table.walk("e")
    assert "draught" not in words(scene.describe(table.ctx, table.at("x")))
    assert table.refusal("shield") == "nothing_to_shield"
    table.do("travel", to=(7, 1))
    assert "The keyhole whistles." in table.text()
    assert table.party[0].at == (3, 1)
    assert "draught" in words(scene.describe(table.ctx, table.at("x")))
    assert scene.scene(table.ctx).figures[table.at("x")].look == "douses"
    table.walk("e")
    assert "will go out" in words(table.quote("move", dir="e").detail)


@pytest.mark.rule("light.hazards")
def test_a_walk_stops_short_of_a_known_hazard_and_goes_on_if_asked_again():
    table = passage("draught")
    table.walk("e e e e e")
    table.do("light")
    table.walk("e e e e")
    table.do("home")
    assert "stop.hazard" in table.kinds()
    assert table.view.light
    table.do("home")
    assert "light.lost.draught" in table.kinds()


@pytest.mark.rule("light.hazards")
@pytest.mark.parametrize(
    ("douses", "face", "lives"),
    [("draught", 2, False), ("draught", 3, True), ("waterfall", 4, False), ("waterfall", 5, True)],
)
def test_a_shielded_light_has_a_chance(rules, douses, face, lives):
    table = passage(douses, rules=rules)
    table.walk("e e")
    assert seconds(table, "shield") == MINUTE
    table.load("light.hazards", face)
    table.walk("e e")
    assert bool(table.view.light) == lives


@pytest.mark.rule("light.hazards")
def test_the_party_shields_its_light_again_on_the_way_back_unless_it_hurries():
    table = passage("draught")
    table.walk("e e")
    table.do("shield")
    table.load("light.hazards", 6, 6)
    table.walk("e e e w w")
    assert table.kinds().count("light.kept") == 2
    table.do("pace", hurry=True)
    table.walk("e")
    assert not table.view.light


@pytest.mark.rule("light.hazards")
def test_a_draughty_room_strikes_once_and_a_light_can_be_struck_in_it_only_under_a_cloak():
    legend = {"A": {"room": {"name": "Flue", "douses": "draught"}}}
    table = Table("<..:A...\n####....", legend=legend, party=[hero(items=TORCHES)])
    table.walk("e e e e")
    assert table.refusal("light") == "cannot_light_here"
    table.do("shield")
    table.do("light")
    table.walk("e e")
    assert table.view.light


@pytest.mark.rule("light.hazards")
def test_a_flag_ends_a_hazard():
    table = passage({"by": "waterfall", "unless": "sluice-shut"})
    table.state.flags.append("sluice-shut")
    table.walk("e e e e")
    assert table.view.light
    assert "notice.clue" not in table.kinds()


@pytest.mark.rule("light.hazards", "light.wet")
@pytest.mark.parametrize(("face", "lives"), [(3, False), (4, True)])
def test_a_swimmer_may_keep_the_light_but_the_tinder_gets_wet(face, lives):
    table = Table("<==..", party=[hero(items=TORCHES)])
    assert "goes out 3 in 6" in words(table.quote("swim", at=(2, 1)).detail)
    table.load("light.hazards", face)
    table.do("swim", at=(2, 1))
    assert "light.soaked" in table.kinds()
    table.walk("e e")
    assert bool(table.view.light) == lives


@pytest.mark.rule("light.wet")
@pytest.mark.parametrize(("items", "turns"), [(TORCHES, 6), (LANTERN, 3)])
def test_after_a_waterfall_nothing_lights_until_it_has_dried(rules, items, turns):
    table = passage("waterfall", items, rules)
    table.state.options["mapping"] = "relaxed"
    table.walk("e e e e")
    soaked_at = table.state.clock
    table.walk("e")
    assert table.refusal("light") == "too_wet"
    table.do("dry")
    assert table.state.clock == soaked_at + turns * 10 * MINUTE
    table.do("light")
    assert table.view.light


@pytest.mark.rule("light.wet")
@pytest.mark.parametrize(("douses", "items"), [("drip", TORCHES), ("waterfall", TORCHES | {"oilskin": 1})])
def test_a_spare_stays_dry_under_a_drip_or_in_an_oilskin(douses, items):
    table = passage(douses, items)
    table.walk("e e e e e")
    table.do("light")
    assert table.view.light.seconds == 60 * MINUTE
    assert len(inventory.held(table.party[0])) == 1


@pytest.mark.rule("light.wet", "light.accidents")
@pytest.mark.parametrize(("extra", "refusal"), [("soaks", "too_wet"), ("breaks", "nothing_to_light")])
def test_the_douse_effect_can_soak_or_break(extra, refusal):
    trigger = {"on": "step", "effects": [{"do": "douse", extra: True}]}
    table = Table("<..x", legend={"x": {"triggers": [trigger]}}, party=[hero(items=LANTERN)])
    table.walk("e e e")
    assert table.refusal("light") == refusal


@pytest.mark.rule("light.accidents")
@pytest.mark.parametrize(
    ("items", "face", "lives"), [(TORCHES, 1, False), (TORCHES, 2, True), (LANTERN, 1, True)]
)
def test_a_bare_flame_is_rolled_for_after_120_hurried_feet(items, face, lives):
    table = Table(hall(30), party=[hero(items=items)])
    table.do("pace", hurry=True)
    table.load("light.accidents", face)
    table.walk("e " * 23)
    assert table.view.light
    table.walk("e")
    assert bool(table.view.light) == lives


@pytest.mark.rule("light.accidents")
@pytest.mark.parametrize(
    ("items", "face", "kind"),
    [
        (TORCHES, 4, "light.lost.fall"),
        (TORCHES, 5, "light.kept"),
        (LANTERN, 3, "light.broken"),
        (LANTERN, 4, "light.kept"),
    ],
)
def test_a_fall_puts_out_a_torch_or_breaks_a_lantern(items, face, kind):
    trigger = {"on": "step", "effects": [{"do": "fall", "feet": 10}]}
    table = Table("<x", legend={"x": {"triggers": [trigger]}}, party=[hero(items=items, hp=30)])
    table.load("light.accidents", face)
    table.walk("e")
    assert kind in table.kinds()
    assert bool(table.view.light) == (kind == "light.kept")


@pytest.mark.rule("light.accidents")
@pytest.mark.parametrize(("ground", "face", "left"), [(".", 3, []), (".", 4, [True]), ("~", 6, [False])])
def test_the_lantern_of_a_bearer_who_is_struck_down(ground, face, left):
    table = Table(f"<{ground}", party=[hero(items=LANTERN)])
    table.walk("e")
    table.load("light.accidents", face)
    death.kill(table.ctx, table.party[0], "a test")
    assert [bool(item.lit_until) for item in table.ctx.here.piles[2, 1] if item.kind == "lantern"] == left


@pytest.mark.rule("light.accidents", "load.fragile")
@pytest.mark.parametrize(("face", "is_lit", "vases"), [(2, False, 1), (3, True, 3)])
def test_flight_risks_the_torch_and_half_of_a_fragile_stack(face, is_lit, vases):
    table = Table(
        "<..........@..o",
        legend={"o": {"monsters": ["orc"]}},
        monsters={"orc": monster(attacks=[{"name": "pat", "damage": 0}])},
        items={"vase": {"name": "vase", "price": 100, "treasure": True, "fragile": True}},
        party=[hero(items=TORCHES, hp=50)],
        dice={"fight.surprise": [6, 6]},
    )
    table.party[0].items += inventory.create_loot(table.ctx, ["vase"] * 3)[:1]
    table.item("vase").count = 3
    assert "3 vases may break (2 in 6)" in words(table.quote("flee").detail)
    table.load("fight.pursuit", 1, 20)
    table.load("light.accidents", face)
    table.load("load.fragile", face)
    table.do("flee")
    assert bool(table.view.light) == is_lit
    assert table.item("vase").count == vases


@pytest.mark.rule("light.dark")
def test_striking_a_light_takes_five_minutes_by_feel_and_none_by_daylight(rules):
    table = Table(hall(9), party=party_with(rules, TORCHES), rules=rules)
    table.do("douse")
    assert seconds(table, "light") == 0
    table.walk("e e e")
    table.do("douse")
    assert "light.darkness" not in table.kinds()
    assert table.quote("light").seconds == 5 * MINUTE
    assert seconds(table, "light") == 5 * MINUTE


@pytest.mark.rule("light.dark")
@pytest.mark.parametrize("hurry", [False, True])
def test_the_way_home_can_be_felt_at_half_speed(hurry):
    table = Table(hall(14), party=[hero(items=TORCHES)])
    table.walk("e " * 12)
    table.do("douse")
    table.do("pace", hurry=hurry)
    # Sixty feet is half a turn at 120 ft.
    assert table.quote("home").seconds == 10 * MINUTE
    assert seconds(table, "home") == 10 * MINUTE
    assert table.party[0].at == (1, 1)


@pytest.mark.rule("light.dark")
def test_going_dark_is_offered_after_hearing_a_band_and_gets_the_party_past_it():
    table = Table(
        "<.+.....\n###.....\n###.....\n###.....\n###..o..",
        legend={"o": {"monsters": ["orc"]}},
        monsters={"orc": monster(sound="snoring")},
        party=[hero(items=TORCHES)],
    )
    table.walk("e")
    assert "creep" not in table.offered()
    table.load("door.handling", 1)
    table.do("listen", at=(3, 1))
    table.do("creep")
    table.load("move.stumble", 6)
    table.walk("e e e e e e e")
    assert table.party[0].at == (8, 1)
    assert not table.state.fight


@pytest.mark.rule("light.hazards")
@pytest.mark.parametrize("douses", ["draught", "drip"])
@pytest.mark.parametrize(
    ("shielded", "face", "lost"), [(False, 3, True), (False, 4, False), (True, 1, True), (True, 2, False)]
)
def test_a_draught_may_blow_a_lantern_out_and_a_drip_may_crack_it(rules, douses, shielded, face, lost):
    table = passage(douses, LANTERN, rules)
    table.walk("e e e")
    if shielded:
        table.do("shield")
    table.load("light.hazards", face)
    table.walk("e")
    assert bool(table.view.light) != lost
    assert inventory.count_kind(table.party, "lantern") == (0 if lost and douses == "drip" else 1)


def test_a_light_that_burns_on_the_floor_is_in_the_view():
    table = Table("<...")
    table.do("drop", item=table.item("torch").id)
    assert (table.view.light, table.view.dropped_light.name) == (None, "torch")


def lightless_by_a_lamp(rules):
    """A draught has taken the party's flame, and it stands in the light of a lamp, far from the way out."""
    legend = {"x": {"douses": "draught"}, "L": {"light": 15}}
    table = Table("<..............x.L", legend=legend, party=party_with(rules, TORCHES), rules=rules)
    table.walk("e " * 16)
    assert not table.view.light
    return table


@pytest.mark.rule("light.dark")
def test_the_walk_home_stops_once_at_the_edge_of_the_dark_if_a_light_could_be_struck(rules):
    table = lightless_by_a_lamp(rules)
    table.do("home")
    assert "stop.dark_ahead" in table.kinds()
    assert table.party[0].at == (15, 1)  # The lamp is at 18, and lights three cells.
    assert table.quote("light").seconds == 0
    table.load("move.stumble", *[6] * 5)
    table.do("home")
    assert table.party[0].at == (1, 1)


@pytest.mark.rule("light.dark")
def test_it_does_not_stop_a_party_that_put_its_own_light_out(rules):
    table = Table(
        "<..............L", legend={"L": {"light": 15}}, party=party_with(rules, TORCHES), rules=rules
    )
    table.walk("e " * 14)
    table.do("douse")
    table.load("move.stumble", *[6] * 5)
    table.do("home")
    assert table.party[0].at == (1, 1)
