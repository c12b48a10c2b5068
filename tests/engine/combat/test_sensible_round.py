"""A sensible round acts on what the party knows, and stops when the fight has changed."""

import re

import pytest

from crawler.core.geometry import distance
from crawler.engine.model.command import Drawback
from crawler.text.catalogue import words
from tests.support.encounters import both_rule_sets, kind, let_them_act, member, scene
from tests.support.monsters import LAMP, SWORD, duel, strike
from tests.support.table import LIT

pytestmark = pytest.mark.rule("fight.sensible")
BURSTS = [{"on": "death", "text": "Bang.", "effects": [{"do": "damage", "dice": 2}]}]
HARMLESS = [{"name": "nip", "damage": 0}]
HALL = "..........L\n....@.M...#\n..........#"


def told(*harms):
    return {"tell": "It is plain to see.", "reveals": list(harms)}


def play(table, presses):
    """Presses `f` so many times, and returns the log."""
    lines = []
    for _ in range(presses):
        table.do("auto")
        lines.append(table.text())
    return "\n".join(lines)


def assert_stops_once(table, why):
    before = table.state.fight.round
    assert why in play(table, 1)
    assert table.events[-1].alert
    assert (table.state.fight.round, table.view.mode) == (before, "turn")
    assert why not in play(table, 2)
    assert table.state.fight.round > before


@both_rule_sets
def test_it_draws_the_weapon_that_works(rules):
    table = duel(rules, items={"sword": 1, "mace": 1}, proof=["edge"], **told("edge"))
    table.foes[0].hp = table.foes[0].max_hp = 5000
    log = play(table, 8)
    assert table.item("mace").slot == "hands"
    assert "Ann hits" in log
    assert "no harm" not in log


@both_rule_sets
def test_it_passes_over_a_foe_that_cannot_be_hurt(rules):
    table = scene(
        "..........L\n..M@N.....#\n..........#",
        rules,
        [member(rules, items=SWORD)],
        legend=LAMP | {"N": {"monsters": ["rat"]}},
        others={"rat": kind(rules) | {"name": "rat"}},
        proof=["edge", "blunt"],
        **told("edge", "blunt"),
    )
    log = play(table, 2)
    assert set(re.findall(r"Ann (?:hits|misses) (?:the )?(\w+)", log)) == {"rat"}


@both_rule_sets
@pytest.mark.parametrize("is_told", [True, False])
def test_only_one_closes_with_a_thing_known_to_burst(rules, is_told):
    party = [member(rules, name, items=SWORD) for name in ("Ann", "Bo", "Cy")]
    entry = told("death") if is_told else {}
    table = duel(rules, grid=HALL, party=party, reactions=BURSTS, quirks=["rooted"], **entry)
    foe = table.foes[0]
    foe.hp = foe.max_hp = 5000
    play(table, 4)
    assert sum(distance(who.at, foe.at) == 1 for who in table.party) == (1 if is_told else 3)


@both_rule_sets
@pytest.mark.parametrize(
    "secret",
    [
        {"proof": ["edge"]},
        {"dreads": ["blunt"]},
        {"dreads": ["fire"]},
        {"splits": ["edge"]},
        {"reactions": BURSTS},
    ],
)
def test_two_worlds_that_differ_in_a_secret_are_played_alike_until_a_blow_lands(rules, secret):
    def world(**entry):
        arms = {"sword": 1, "mace": 1} | LIT
        party = [member(rules, name, items=arms) for name in ("Ann", "Bo", "Cy")]
        table = duel(rules, grid=HALL, party=party, tell="It looks odd.", **entry)
        table.load("fight.attack" if rules == "lotfp" else "d12.attack", *[1] * 50)
        seen = [table.text(), table.session.options()]
        return [*seen, play(table, 3), table.session.options(), table.view, table.state.lore]

    plain = world()
    assert "Ann misses" in plain[2]
    assert world(**secret) == plain


@both_rule_sets
def test_it_stops_when_nothing_works_and_wastes_no_more_blows(rules):
    table = duel(rules, proof=["edge", "blunt"], attacks=HARMLESS, **told("blunt"))
    assert Drawback.FUTILE not in table.quote("auto").drawbacks
    strike(table)
    assert Drawback.FUTILE in table.quote("auto").drawbacks
    assert_stops_once(table, "No weapon at hand can hurt the orc. Try a point, fire, cold")
    log = play(table, 5)
    assert "Ann hits" not in log and "Ann misses" not in log


@both_rule_sets
def test_it_names_the_one_who_keeps_back_with_the_only_weapon_that_works(rules):
    party = [member(rules, items=SWORD), member(rules, "Bo", items={"mace": 1})]
    party[1].battle_role = "back"
    table = duel(rules, party=party, proof=["edge"], attacks=HARMLESS, **told("edge"))
    assert "Bo might, with the mace" in play(table, 1)


@both_rule_sets
@pytest.mark.parametrize(
    ("pack", "why"),
    [
        (LIT, "Ann could light a torch"),
        ({"torch": 1}, "nothing to strike a light from"),
        ({}, "nobody on their feet has a light"),
    ],
)
def test_it_stops_in_the_dark_and_lights_nothing(rules, pack, why):
    table = scene("..@M..", rules, [member(rules, items=SWORD, pack=pack)], attacks=HARMLESS)
    for item in table.party[0].items:
        item.lit_until = 0
    assert_stops_once(table, why)
    assert not any(item.lit_until for item in table.party[0].items)


@both_rule_sets
def test_it_stops_for_a_new_band(rules):
    table = duel(rules, attacks=HARMLESS)
    table.session.referee = True
    table.do("ref.spawn", kind="orc", at=[9, 2])
    let_them_act(table)
    assert_stops_once(table, "An orc has joined the fight")


@both_rule_sets
def test_it_stops_between_a_foes_warning_and_its_blow(rules):
    flail = {"on": "round", "every": 3, "warning": "A flail goes up.", "text": "It comes down."}
    flail["effects"] = [{"do": "damage", "dice": 1}]
    table = duel(rules, attacks=HARMLESS, reactions=[flail])
    table.foes[0].hp = table.foes[0].max_hp = 5000
    log = ""
    while "in reach" not in log and table.state.fight.round < 6:
        log += play(table, 1)
    assert "will strike as this round ends, with Ann in reach" in log
    assert "A flail goes up." in log
    assert "It comes down." not in log
    assert "It comes down." in play(table, 1)


@both_rule_sets
def test_it_stops_for_someone_who_is_about_to_fall(rules):
    table = duel(rules, attacks=HARMLESS)
    table.foes[0].hp = table.foes[0].max_hp = 5000
    assert "stop to think" not in play(table, 1)
    table.party[0].hp = 45
    assert_stops_once(table, "Ann is down to 45 hit points")


def a_match_for_one_orc(rules, items=LIT):
    """Under d12 a threat of 1 has 105 hit points, which count for 1.4 times a hero's."""
    who = member(rules, items=items)
    if rules == "d12":
        who.hp = 147
    return [who]


@pytest.mark.rule("meet.measure")
@pytest.mark.parametrize(
    ("rules", "threat", "verdict"),
    [
        ("lotfp", 0.25, "no match for"),
        ("lotfp", 0.5, "weaker than"),
        ("lotfp", 1, "a match for"),
        ("lotfp", 1.5, "stronger than"),
        ("lotfp", 2, "far too strong for"),
        ("d12", 0.25, "weaker than"),
        ("d12", 0.75, "a match for"),
        ("d12", 1.5, "stronger than"),
        ("d12", 3, "far too strong for"),
    ],
)
def test_a_meeting_measures_the_band_against_the_party(rules, threat, verdict):
    fight = scene("..@...M", rules, a_match_for_one_orc(rules), threat=threat)
    assert f"It looks {verdict} you." in fight.text()
    talk = scene("..@...M", rules, a_match_for_one_orc(rules), threat=threat, temper="mild", speaks="local")
    assert words(talk.view.prompt).endswith(f"It looks {verdict} you.")


@both_rule_sets
@pytest.mark.rule("meet.measure")
def test_the_measure_counts_an_immunity_only_if_it_is_known(rules):
    party = a_match_for_one_orc(rules, SWORD | LIT)
    assert "It looks a match" in scene("..@...M", rules, party, proof=["edge"]).text()
    table = scene("..@...M", rules, party, proof=["edge"], **told("edge"))
    assert "No weapon at hand can hurt it." in table.text()


@both_rule_sets
@pytest.mark.rule("meet.measure")
def test_bands_that_attack_together_are_measured_together(rules):
    table = scene("N...@...M", rules, a_match_for_one_orc(rules), legend={"N": {"monsters": ["orc"]}})
    assert "They look far too strong for you." in table.text()


@pytest.mark.rule("meet.measure")
def test_a_foe_at_the_edge_of_the_light_is_never_called_no_match():
    assert "It looks weaker than you, but the dark may hide more." in scene("@.....M...", threat=0.25).text()


@both_rule_sets
def test_it_asks_before_it_crosses_a_clue_to_get_at_a_foe_who_will_not_come(rules):
    legend = {"c": {"clue": "Stains."}, "L": {"light": 100}}
    table = scene("@.c..LM", rules, legend=legend, attacks=HARMLESS, quirks=["rooted"], temper="hostile")
    hero = table.party[0]
    if not table.state.fight:
        table.do("attack", target=table.foes[0].id)
    while "may be trapped. Stains." not in play(table, 1):
        assert table.state.fight.round <= 3
    assert hero.at[0] < 3
    play(table, 2)
    assert hero.at[0] > 3
