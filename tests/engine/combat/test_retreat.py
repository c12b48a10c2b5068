import pytest

from crawler.engine.creatures import damage
from tests.support.d12_fights import details
from tests.support.encounters import HALL, both_rule_sets, count, member, named, scene
from tests.support.table import hero

pytestmark = pytest.mark.rule("fight.pursuit")
LAMP = {"L": {"light": 100}}


def flee(table, theirs=1, ours=12, rules="lotfp", **how):
    table.load(named(rules, "fight.pursuit"), theirs, ours)
    table.do("flee", **how)
    return "fight.fled" in table.kinds()


@pytest.mark.parametrize(
    ("speed", "ours", "escapes"),
    [
        ("normal", 11, True),
        ("normal", 10, False),
        ("fast", 17, True),
        ("fast", 16, False),
        ("slow", 5, True),
        ("slow", 4, False),
    ],
)
def test_each_side_adds_a_tenth_of_its_speed_to_a_d20(speed, ours, escapes):
    assert flee(scene(HALL, speed=speed), 10, ours) == escapes


@pytest.mark.parametrize(("ours", "escapes"), [(14, True), (13, False)])
def test_the_slowest_runner_sets_the_pace(ours, escapes):
    laden = hero(name="Bob", items={}, pack={"sp": 1100})
    assert flee(scene(HALL, party=[member(), laden]), 10, ours) == escapes


@pytest.mark.rule("d12.meetings")
@pytest.mark.parametrize(("ours", "escapes"), [(7, True), (6, False)])
def test_under_d12_agility_runs_against_dodge(ours, escapes):
    table = scene(HALL, "d12")
    table.foes[0].sheet.dodge = 18
    assert flee(table, 6, ours, "d12") == escapes


@pytest.mark.rule("d12.meetings")
@pytest.mark.parametrize(("coins", "needed"), [(2000, 7), (2500, 9), (3500, 11)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_under_d12_each_step_of_load_takes_two_from_the_chase(coins, needed, short_by):
    """Strength 10 bears 4,500 coins, and slows past a half and three quarters of that."""
    table = scene(HALL, "d12", party=[member("d12", pack={"sp": coins})])
    table.foes[0].sheet.dodge = 18
    assert flee(table, 6, needed - short_by, "d12") == (short_by == 0)


@both_rule_sets
def test_being_caught_costs_the_round(rules):
    table = scene(HALL, rules)
    assert not flee(table, 12, 1, rules)
    assert (table.state.fight.round, table.party[0].at, table.foes[0].at) == (2, (12, 1), (13, 1))


@both_rule_sets
def test_those_outrun_give_the_party_time_to_get_home(rules):
    table = scene("<.@.ML", rules, legend=LAMP)
    assert flee(table, rules=rules)
    assert (table.view.mode, table.party[0].at) == ("explore", (1, 1))
    table.do("stairs")
    assert table.view.mode == "home"


@both_rule_sets
@pytest.mark.parametrize("folly", [lambda table: table.walk("e e"), lambda table: table.do("wait")])
def test_the_respite_ends_on_going_back_or_lingering(rules, folly):
    table = scene("<.@.ML", rules, legend=LAMP)
    flee(table, rules=rules)
    folly(table)
    assert table.state.fight


@both_rule_sets
def test_a_party_with_its_back_to_the_stairs_takes_them(rules):
    table = scene("<M", rules)
    assert "stairs" in details(table.quote("flee"))
    assert flee(table, rules=rules)
    assert table.view.mode == "home"


def test_there_is_no_running_from_a_dead_end():
    assert scene("@M.<").refusal("flee") == "cornered"


def test_flight_goes_toward_home_rather_than_up_a_longer_blind_alley():
    table = scene("....L.....@M\n######.#####\n######<#####", legend=LAMP)
    table.ctx.chart.seen[:] = table.ctx.here.cells
    flee(table)
    assert table.party[0].at[0] == 7


def test_flight_covers_120_feet():
    table = scene("<" + "." * 36 + "M", behaviour=["ambusher"])
    while not table.state.fight:
        table.walk("e")
    start = table.party[0].at[0]
    flee(table)
    assert table.party[0].at[0] == start - 24


@pytest.mark.parametrize(
    ("drop", "item", "speaks", "left"), [("food", "ration", "", 1), ("coin", "sp", "local", 5)]
)
@pytest.mark.parametrize(("faces", "stopped"), [((4, 5), True), ((4, 4), False)])
def test_a_decoy_stops_those_who_fail_their_morale(drop, item, speaks, left, faces, stopped):
    table = scene(HALL, party=[member(pack={"ration": 2, "sp": 35})], speaks=speaks, morale=8)
    table.load("fight.morale", *faces)
    assert flee(table, 20, 1, drop=drop) == stopped
    assert count(table.party[0], item) == left


@pytest.mark.parametrize(
    ("drop", "entry"),
    [
        ("coin", {}),
        ("food", {"speaks": "local"}),
        ("food", {"tags": ["undead"]}),
        ("food", {"tags": ["construct"]}),
        ("food", {"behaviour": ["mindless"]}),
        ("food", {"morale": 12}),
    ],
)
def test_a_decoy_must_be_something_that_they_want(drop, entry):
    table = scene(HALL, party=[member(pack={"ration": 2, "sp": 35})], **{"morale": 8} | entry)
    assert table.refusal("flee", drop=drop) == "not_wanted"


@both_rule_sets
@pytest.mark.parametrize(("face", "stopped"), [(5, True), (6, False)])
def test_burning_oil_stops_them_five_times_in_six(rules, face, stopped):
    table = scene(HALL, rules, party=[member(rules, pack={"oil": 1})])
    table.load(named(rules, "fight.pursuit"), face)
    assert flee(table, 12, 1, rules, drop="oil") == stopped
    assert ((12, 1) in table.ctx.here.fires) == stopped
    assert not count(table.party[0], "oil")


@pytest.mark.parametrize(("at", "carried"), [((13, 1), True), ((14, 1), False)])
def test_the_fallen_are_snatched_up_only_from_beside_a_runner(at, carried):
    table = scene(HALL, party=[member(), hero(name="Bob", items={})])
    ann, bob = table.party
    bob.at = at
    damage.wound(table.ctx, bob, 10, "a test")
    assert ("carried" if carried else "left behind") in details(table.quote("flee"))
    assert flee(table, 1, 20)
    assert (bob.carried_by == ann.id, bob.abandoned) == (carried, not carried)


@both_rule_sets
def test_guards_give_chase_only_once_they_are_hurt(rules):
    table = scene(HALL, rules, behaviour=["guard"])
    assert table.quote("flee").chance == 1
    table.foes[0].hp -= 1
    assert not flee(table, 12, 1, rules)


def test_flight_does_not_end_beside_another_of_them():
    table = scene("......@M\n........", count=2)
    table.foes[1].at = (1, 2)
    table.party[0].at, table.foes[0].at = (7, 1), (8, 1)
    assert flee(table)
    assert not table.state.fight


def test_a_flight_passes_the_nearest_nook_and_says_how_far_it_went():
    table = scene("L" + "." * 20 + "@...M\n" + "#" * 19 + ".######\n" + "#" * 19 + ".######", legend=LAMP)
    table.ctx.chart.seen = list(table.ctx.here.cells)
    assert flee(table, 1, 20)
    assert "You pull up 105 ft on, to the west." in table.text()
