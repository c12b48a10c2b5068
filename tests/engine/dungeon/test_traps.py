import pytest

from crawler.content import effects
from crawler.engine.creatures import conditions
from crawler.engine.dungeon import traps
from crawler.engine.map import mapping
from crawler.engine.model.events import EventType
from crawler.loading import assets
from tests.support.exploring import (
    TURN,
    cited,
    described,
    figure,
    file_of,
    find,
    hand_torch_to,
    rigged,
    seconds,
    wait,
)
from tests.support.table import Table, hero

SPOT = (2, 1)
COVERS = [{}, {"items": ["rope"]}, {"terrain": "water"}, {"chest": {}}, {"feature": {"name": "idol"}}]


def harm(table):
    return sum(who.max_hp - who.hp for who in table.party)


@pytest.mark.rule("trap.trigger")
def test_a_floor_trap_fires_once_on_the_leader():
    table = rigged("<..T....", file_of(3))
    table.walk("e e")
    assert harm(table) == 0
    table.walk("e")
    assert "trap.trigger" in cited(table)
    table.walk("e e e e w w w w")
    assert [who.hp for who in table.party] == [9, 10, 10]


@pytest.mark.rule("trap.trigger")
@pytest.mark.parametrize(("trigger", "place"), [("open", {"chest": {}}), ("take", {"items": ["pearl"]})])
def test_a_trap_fires_only_on_its_own_trigger(trigger, place):
    table = rigged(place=place, trigger=trigger)
    table.walk("e e")
    assert harm(table) == 0
    table.do(trigger, at=SPOT)
    assert harm(table) == 1


@pytest.mark.rule("trap.trigger")
@pytest.mark.parametrize(("turns", "hurt"), [(0, 1), (1, 2)])
def test_a_trap_that_resets_does_so_after_a_turn(turns, hurt):
    table = rigged(resets=True)
    table.walk("e e")
    wait(table, turns)
    assert table.refusal("move", dir="w") == "known_trap"
    table.do("move", dir="w", risk=True)
    assert harm(table) == hurt


@pytest.mark.rule("trap.disarm")
@pytest.mark.parametrize(("face", "safe"), [(3, True), (4, False)])
def test_tinker_disarms_a_trap_whose_works_can_be_reached(face, safe):
    table = find(rigged(party=[hero("specialist", points={"tinker": 2}, pack={"tools": 1})], reachable=True))
    table.load("trap.disarm", face)
    assert seconds(table, "disarm", at=SPOT) == TURN
    assert "trap.disarm" in cited(table)
    assert table.refusal("disarm", at=SPOT) == ("no_known_trap" if safe else "all_have_tried")
    table.do("move", dir="e", risk=True)
    assert harm(table) == (not safe)


@pytest.mark.rule("trap.disarm")
@pytest.mark.parametrize("tools", [0, 1])
def test_disarming_needs_tools_which_a_companion_can_lend(tools):
    party = [hero("specialist", points={"tinker": 2}), hero(name="Bob", items={"tools": 1} if tools else {})]
    table = find(rigged(party=party, reachable=True))
    if tools:
        assert table.quote("disarm", at=SPOT).chance == pytest.approx(3 / 6)
    else:
        assert table.refusal("disarm", at=SPOT) == "no_tools_to_disarm"


@pytest.mark.rule("trap.disarm")
def test_a_floor_plate_cannot_be_disarmed():
    table = Table("<T.", legend={"T": {"trap": "blade"}})
    assert find(table).refusal("disarm", at=SPOT) == "works_out_of_reach"


@pytest.mark.rule("trap.clue")
def test_every_shipped_trap_that_can_kill_has_a_clue_and_an_answer():
    deadly = (effects.Damage, effects.Die, effects.Fall)
    traps = assets.rule_set("lotfp").things.traps.values()
    killers = [kind for kind in traps if any(isinstance(e, deadly) for e in effects.walk(kind.effects))]
    assert killers
    assert all(kind.clue and kind.answers for kind in killers)


@pytest.mark.rule("trap.clue")
def test_a_clue_shows_at_ten_feet_and_a_pole_answers_it_without_dice():
    table = rigged("<...T.", [hero(pack={"pole": 1})], clue="Soot.", answers=["pole"])
    table.walk("e")
    assert "trap.clue" not in cited(table)
    assert table.refusal("probe", at=(5, 1)) == "out_of_reach"
    table.walk("e")
    assert "trap.clue" in cited(table)
    table.do("probe", at=(5, 1))
    table.walk("e e e")
    assert harm(table) == 0
    assert not table.state.dice.drawn


@pytest.mark.rule("trap.clue")
def test_a_spike_wedges_a_known_trap_for_good():
    table = find(rigged(party=[hero(pack={"spike": 1})], answers=["wedge"], resets=True))
    table.do("wedge", at=SPOT)
    wait(table, 2)
    table.walk("e e")
    assert harm(table) == 0


@pytest.mark.rule("trap.clue")
@pytest.mark.parametrize("torch", range(6))
def test_a_clue_round_a_corner_shows_whoever_holds_the_torch(torch):
    table = rigged("<.......\n#######.\n#######.\n#######T", file_of(6), clue="Soot.")
    hand_torch_to(table, torch)
    table.walk("e e e e e e e s s")
    assert "trap.clue" in cited(table)


def test_the_dead_remember_the_clue_that_they_missed():
    table = rigged("<..T.", file_of(2), clue="Soot.", effects=[{"do": "die"}])
    table.walk("e e e")
    assert table.party[0].death.clue == "Soot."


@pytest.mark.parametrize("cover", COVERS)
@pytest.mark.pitfall("buried-trap")
def test_a_known_trap_is_drawn_described_and_kept_off_whatever_covers_it(cover):
    table = find(rigged("<T..", place=cover))
    assert figure(table, SPOT) == "trap"
    assert "a wire" in described(table, SPOT)
    assert table.refusal("move", dir="e") == "known_trap"
    assert table.refusal("travel", to=(4, 1)) == "no_known_way"


@pytest.mark.parametrize("cover", COVERS)
def test_travel_keeps_off_a_clue_whatever_covers_it(cover):
    table = rigged("<T..", place=cover, clue="Soot.")
    assert table.refusal("travel", to=(4, 1)) == "no_known_way"


def test_lifting_loot_off_a_suspect_flagstone_does_not_clear_it():
    table = rigged("<T..", place={"items": ["pearl"]}, clue="Soot.")
    assert table.refusal("take") == "nothing_to_take"
    table.do("take", at=SPOT)
    assert table.refusal("travel", to=(4, 1)) == "no_known_way"


@pytest.mark.parametrize("searched", [True, False])
def test_a_trapped_chest_known_to_be_safe_underfoot_does_not_bar_the_way(searched):
    table = rigged("<T..", place={"chest": {}}, clue="Soot.", trigger="open")
    if searched:
        find(table)
    table.walk("e e e")
    table.do("home")
    assert (table.party[0].at, harm(table)) == ((1, 1), 0)


@pytest.mark.pitfall("careless-followers")
def test_every_member_goes_round_a_known_trap():
    table = rigged("<.......T.......\n#######...######", file_of(6), clue="Soot.")
    table.walk("e " * 7)
    find(table)
    for way in ["se", "ne", *["e"] * 6, *["w"] * 6, "sw", "nw"]:
        table.walk(way)
        assert table.at("T") not in [who.at for who in table.party]
    assert table.at("T") not in table.quote("travel", to=(16, 1)).path


@pytest.mark.rule("trap.trigger")
@pytest.mark.parametrize(("since", "is_armed"), [(TURN - 1, False), (TURN, True)])
def test_a_trap_resets_after_a_turn_to_the_second(since, is_armed):
    table = rigged(place={"chest": {}}, trigger="open", resets=True)
    began = table.state.clock
    table.do("open", at=SPOT)
    assert [event.alert for event in table.events if event.phrase.key == "event.trap.springs"] == [True]
    table.state.clock = began + since
    assert traps.is_armed(table.ctx, SPOT) == is_armed


@pytest.mark.rule("trap.disarm")
@pytest.mark.parametrize(("face", "told"), [(1, "trap.disarmed"), (2, "trap.not_disarmed")])
def test_the_log_says_whether_a_trap_was_disarmed(face, told):
    table = find(rigged(party=[hero(pack={"tools": 1})], reachable=True))
    table.load("trap.disarm", face)
    table.do("disarm", at=SPOT)
    assert told in table.kinds()


@pytest.mark.rule("trap.clue")
def test_a_pole_does_nothing_to_a_trap_that_it_does_not_answer():
    table = rigged(party=[hero(pack={"pole": 1})], clue="Soot.", answers=["wedge"])
    table.do("probe", at=SPOT)
    assert table.kinds() == ["trap.probed_nothing"]
    table.do("move", dir="e", risk=True)
    assert harm(table) == 1


@pytest.mark.rule("trap.clue")
@pytest.mark.parametrize("resets", [True, False])
def test_probing_tells_whether_the_trap_is_resetting(resets):
    table = rigged(party=[hero(pack={"pole": 1})], clue="Soot.", answers=["pole"], resets=resets)
    (event, *_) = table.do("probe", at=SPOT)
    assert (event.type == EventType.TRAP_RESETTING) == resets


@pytest.mark.rule("trap.clue")
@pytest.mark.parametrize("place", [{"chest": {}}, {"door": {}}])
def test_a_false_clue_on_a_chest_or_door_is_laid_to_rest_by_opening_it(place):
    table = Table("<D.", legend={"D": place | {"clue": "Soot."}})
    assert mapping.is_suspect(mapping.note(table.ctx, SPOT))
    table.do("open", at=SPOT)
    assert not mapping.is_suspect(mapping.note(table.ctx, SPOT))


@pytest.mark.rule("trap.trigger")
@pytest.mark.parametrize(("fliers", "springs"), [(1, True), (2, False)])
def test_a_floor_trap_is_spared_only_if_the_whole_file_flies(fliers, springs):
    table = rigged("<..T.", party=file_of(2))
    for who in table.party[:fliers]:
        conditions.afflict(table.ctx, who, "flying", "a test", TURN, "magic.spells")
    table.walk("e e e")
    assert ("trap.springs" in table.kinds()) == springs
