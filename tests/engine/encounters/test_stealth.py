"""Scouts, and sleight of hand."""

import pytest

from tests.support.d12_fights import reload
from tests.support.encounters import attitude, both_rule_sets, count, is_lit, meeting, member, named, scene
from tests.support.table import Table, hero, monster

stealth, sleight = pytest.mark.rule("skill.stealth"), pytest.mark.rule("skill.sleight")
DEN = "<...........\n##########.#\n##########.#\n##########.#\n##########M#"
GOOD = {"lotfp": 1, "d12": 12}


def thief(**more):
    """Three in six at both skills."""
    return hero("specialist", "Sly", hp=200, points={"stealth": 2, "sleight": 2}, **more)


def creep(face, rules="lotfp", **entry):
    """Sly goes round the corner alone, until the band is felt 10 ft off."""
    sly = thief(items={"dagger": 1}) if rules == "lotfp" else member(rules, "Sly", {"sword": 1})
    table = scene(DEN, rules, party=[member(rules), sly], hands=True, **entry)
    table.do("scout")
    table.load(named(rules, "skill.stealth"), face)
    table.walk("e " * 10 + "s s")
    return table


@stealth
@pytest.mark.parametrize(
    ("rules", "face", "unnoticed"),
    [("lotfp", 3, True), ("lotfp", 4, False), ("d12", 9, True), ("d12", 8, False)],
)
def test_a_scout_in_the_dark_rolls_stealth_to_go_unnoticed(rules, face, unnoticed):
    table = creep(face, rules)
    assert table.rolls(named(rules, "skill.stealth"))[0].passed == unnoticed
    assert bool(table.state.fight) != unnoticed


@stealth
def test_nobody_sneaks_with_a_light():
    table = scene("<...M", party=[thief()], dice={"skill.stealth": [1]})
    assert table.state.fight
    assert not table.rolls("skill.stealth")


@stealth
@pytest.mark.parametrize(("face", "unnoticed"), [(1, True), (2, False)])
def test_a_party_is_as_quiet_as_its_clumsiest(face, unnoticed):
    table = scene("<..M", party=[thief(items={}), hero(items={})], dice={"skill.stealth": [face]})
    table.walk("e")
    assert bool(table.state.fight) != unnoticed


@stealth
def test_lit_open_ground_is_nowhere_to_hide():
    table = scene("<..ML", party=[thief(items={})], legend={"L": {"light": 60}}, dice={"skill.stealth": [1]})
    assert table.state.fight


@stealth
def test_the_scout_leaves_the_light_and_stays_within_90_feet():
    table = Table("<" + "." * 25, party=[thief(), hero(items={})])
    sly, ann = table.party
    table.do("scout")
    assert (is_lit(sly), is_lit(ann)) == (False, True)
    table.walk("e " * 22)
    assert sly.at[0] - ann.at[0] == 18
    assert table.refusal("home") == "scouting"


@stealth
@both_rule_sets
def test_a_scout_is_saved_reloaded_and_rejoined(rules):
    table = creep(GOOD[rules], rules)
    reload(table)
    table.do("rejoin")
    assert "scout.returns" in table.kinds()
    assert len(table.ctx.walkers) == 2
    assert all(who.at[0] <= 3 for who in table.party)


@stealth
def test_a_blow_from_hiding_is_a_sneak_attack_and_brings_the_others():
    table = creep(1)
    table.walk("s")
    table.do("attack", target=table.foes[0].id)
    table.load("fight.attack", 19)
    table.do("attack", target=table.foes[0].id)
    assert "skill.sneak-attack" in {event.rule for event in table.events}
    assert not table.party[0].waiting


@stealth
@both_rule_sets
def test_a_scout_who_runs_does_not_drag_the_others_about(rules):
    table = creep(6, rules)
    table.load(named(rules, "fight.pursuit"), 1, 12)
    post = table.party[0].at
    table.do("flee")
    assert (table.party[0].at, table.party[0].waiting) == (post, True)
    table.do("rejoin")
    assert len(table.ctx.walkers) == 2


@stealth
@both_rule_sets
def test_the_fall_of_a_scout_is_not_the_end_of_the_party(rules):
    blade = {
        "name": "blade",
        "mechanism": "a wire",
        "text": "Snick.",
        "effects": [{"do": "damage", "dice": 900}],
    }
    party = [member(rules), member(rules, "Sly", {})]
    table = Table("<...T.", rules=rules, party=party, legend={"T": {"trap": "snick"}}, traps={"snick": blade})
    table.load("trap.trigger", 1)
    table.do("scout")
    table.walk("e e e e")
    assert not table.ctx.is_able(table.party[1])
    assert (table.view.mode, table.ctx.walkers) == ("explore", table.party[:1])


@stealth
@pytest.mark.parametrize(("face", "gone"), [(4, True), (5, False)])
def test_lying_low_lets_wanderers_go_by(face, gone):
    wandering = {"table": ["orc"], "chance": 6, "turns": 1}
    table = Table("<" + "." * 20, party=[thief()], monsters={"orc": monster()}, wandering=wandering)
    assert table.refusal("hide") == "nothing_coming"
    table.load("meet.wandering", 1, 1)
    table.do("wait")
    table.load("skill.stealth", face)
    table.do("hide")
    assert bool(table.foes) != gone
    # A light that has had time to cool must be struck again.
    assert is_lit(table.party[0]) != gone


@stealth
@pytest.mark.parametrize(("face", "hidden"), [(3, True), (4, False)])
def test_hiding_in_a_fight_needs_the_dark(face, hidden):
    assert scene("<..M", party=[thief()]).refusal("hide") == "nowhere_to_hide"
    table = scene("<.M", party=[thief(items={})], dice={"skill.stealth": [6, face]})
    table.load("fight.initiative-each", 6, 1)
    table.do("hide")
    assert bool(table.rolls("fight.attack")) != hidden


@sleight
@pytest.mark.parametrize(("face", "deft"), [(3, True), (4, False)])
class TestSleightOfHand:
    def test_picking_a_pocket(self, face, deft):
        table = creep(1, carries=["garnet"])
        table.walk("s")
        table.load("skill.sleight", face)
        table.do("steal", target=table.foes[0].id)
        assert (count(table.party[1], "garnet"), bool(table.state.fight)) == (deft, not deft)
        assert "steal" not in table.offered()

    def test_palming_half_of_a_bribe(self, face, deft):
        table = meeting(party=[thief(pack={"sp": 10})])
        table.load("skill.sleight", face)
        table.do("bribe", palm=True)
        assert (attitude(table), count(table.party[0], "sp")) == (
            ("talkative", 5) if deft else ("hostile", 10)
        )

    def test_readying_a_blade_unseen(self, face, deft):
        table = meeting(party=[thief()])
        table.load("skill.sleight", face)
        table.do("betray")
        assert table.state.fight
        assert table.foes[0].sheet.standing.surprised == deft

    def test_swapping_a_weight_on_a_plinth(self, face, deft):
        table = Table("<.P", party=[thief()], legend={"P": {"trap": "plinth", "items": ["garnet"]}})
        table.walk("e")
        table.load("skill.sleight", face)
        table.load("trap.trigger", 1, 1)
        table.load("save.roll", 1)
        table.do("swap", at=table.at("P"))
        table.do("take", at=table.at("P"))
        sly = table.party[0]
        assert (count(sly, "garnet"), sly.hp == sly.max_hp) == (1, deft)


@sleight
def test_the_unfriendly_watch_the_partys_hands():
    assert meeting("unfriendly", party=[thief()]).refusal("betray") == "on_their_guard"


def test_palming_is_not_offered_when_it_would_save_nothing():
    table = meeting(party=[thief(pack={"gp": 1})])
    assert table.refusal("bribe", palm=True) == "not_wanted"
    table.do("bribe")
    assert count(table.party[0], "gp") == 0
