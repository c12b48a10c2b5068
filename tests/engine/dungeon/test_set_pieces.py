"""Triggers, flags and questions: a story told with no Python."""

import pytest

from crawler.content import limits
from crawler.session import restoring, saving
from tests.support.set_pieces import TOLL, flag, says, trigger
from tests.support.table import Table, hero, monster


@pytest.mark.parametrize(("once", "times"), [(True, 1), (False, 2)])
def test_a_step_trigger_fires_on_arrival_and_not_while_standing(once, times):
    table = Table("#<T.#", legend={"T": trigger("step", says("Creak."), once=once)})
    table.walk("e")
    told = table.text()
    table.do("wait")
    told += table.text()
    table.walk("e w")
    assert (told + table.text()).count("Creak.") == times


def test_a_room_trigger_fires_at_any_cell_of_the_room():
    hall = {"room": {"name": "Hall"}} | trigger("enter", says("A bell."))
    table = Table("#<.:...#\n####..H#", legend={"H": hall})
    table.walk("e e")
    assert "A bell." not in table.text()
    table.walk("e")
    assert "A bell." in table.text()


def test_a_trigger_stops_a_long_walk():
    table = Table("#<.T..#", legend={"T": trigger("step", says("Creak."))})
    table.do("travel", to=(6, 1))
    assert table.ctx.leader.at == table.at("T")


def test_flags_gate_triggers_and_set_others_off():
    legend = {
        "A": trigger("step", flag("rung")),
        "B": trigger("flag", says("Far off, a gate."), {"do": "unflag", "flag": "rung"}, flag="rung"),
        "C": trigger("step", says("Never."), flag="rung"),
        "D": trigger("step", says("Always."), unless="rung"),
    }
    table = Table("#<ACD#B#", legend=legend)
    table.walk("e e e")
    assert [line for line in ("Far off, a gate.", "Never.", "Always.") if line in table.text()] == [
        "Far off, a gate.",
        "Always.",
    ]
    assert table.state.flags == []


def test_triggers_that_set_each_other_off_are_cut_short():
    def flip(old, new):
        return trigger("flag", {"do": "unflag", "flag": old}, flag(new), says("Tick."), flag=old, once=False)

    table = Table(
        "#<S#AB#", legend={"S": trigger("step", flag("a")), "A": flip("a", "b"), "B": flip("b", "a")}
    )
    table.walk("e")
    assert 1 < table.text().count("Tick.") <= limits.TRIGGER_CHAIN
    assert "move" in table.offered()


def test_beating_a_band_can_end_the_adventure_and_play_goes_on():
    lair = {"monsters": ["orc"]} | trigger("cleared", {"do": "ending", "title": "Peace"})
    table = Table("#<o#", legend={"o": lair}, monsters={"orc": monster(hp=1)}, party=[hero(hp=500)])
    assert table.view.won == []
    while table.state.fight:
        table.do("auto")
    assert table.view.won == ["Peace"] and not table.session.over


def at_the_toll(silver):
    table = Table("#<T.#", legend={"T": trigger("step", TOLL)}, party=[hero(pack={"sp": silver})])
    table.walk("e")
    return table


def test_a_question_offers_only_the_answers_that_the_party_can_give():
    table = at_the_toll(4)
    assert [option.command for option in table.session.options()] == [{"do": "answer", "answer": 2}]
    assert table.refusal("answer", answer=0) == "needs"
    table.do("answer", answer=2)
    assert table.party[0].hp == 8


def test_a_question_survives_a_save_and_its_answer_has_its_price(tmp_path):
    table = at_the_toll(7)
    saving.save(table.session, tmp_path / "game.toml")
    table.session = restoring.load(tmp_path / "game.toml")
    table.do("answer", answer=0)
    assert (table.item("sp").count, table.state.flags) == (2, ["paid"])


def test_the_party_can_be_carried_to_another_level():
    chute = trigger("step", {"do": "move", "level": "deep", "place": "L"})
    below = [{"id": "deep", "grid": "#<..L#", "legend": {"L": {}}}]
    table = Table("#<C>#", legend={"C": chute}, below=below, party=[hero(), hero(name="Bo")])
    table.walk("e")
    assert {who.site for who in table.party} == {"deep"} and table.ctx.leader.at == table.at("L")


def test_ground_changes_but_walls_nobody_in():
    fall = trigger("step", {"do": "terrain", "place": "R", "terrain": "wall"})
    table = Table("#<R.R#", legend={"R": fall})
    table.walk("e e")
    assert table.refusal("move", dir="e") == "blocked"
    table.walk("w")


def test_a_faction_can_be_won_over():
    truce = trigger("step", {"do": "attitude", "tag": "guild", "attitude": "helpful"})
    legend = {"T": truce, "o": {"monsters": ["orc"]}}
    table = Table("#<T+.o#", legend=legend, monsters={"orc": monster(tags=["guild"], temper="surly")})
    table.walk("e")
    table.do("open", at=(4, 1))
    assert not table.state.fight and table.ctx.band(table.foes[0].band).attitude == "helpful"


def test_a_dismissed_faction_never_appears():
    legend = {"T": trigger("step", {"do": "dismiss", "tag": "orc"}), "o": {"monsters": ["orc"]}}
    table = Table("#<T+.o#", legend=legend, monsters={"orc": monster()})
    table.walk("e")
    table.do("open", at=(4, 1))
    assert table.foes == [] and not table.state.fight


def test_a_rooms_text_follows_the_flags():
    room = {"room": {"name": "Hall", "text": "Dry.", "after": {"flood": "Awash."}}}
    table = Table("#<T:...#\n####..H#", legend={"H": room, "T": trigger("step", flag("flood"))})
    table.walk("e e e")
    assert table.text().endswith("Hall. Awash.")


def test_a_room_is_cleared_when_its_lairs_are():
    legend = {
        "H": {"room": {"name": "Hall"}} | trigger("cleared", says("Quiet.")),
        "o": {"monsters": ["orc"]},
    }
    table = Table("#<o#\n#.H#", legend=legend, monsters={"orc": monster(hp=1)}, party=[hero(hp=500)])
    assert "Quiet." not in table.text()
    while table.state.fight:
        table.do("auto")
    assert "Quiet." in table.text()
