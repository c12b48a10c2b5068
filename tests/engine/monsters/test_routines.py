"""A monster may make several attacks a round."""

import msgspec
import pytest

from crawler.authoring import report
from crawler.content.monsters import MonsterKind
from crawler.core.dice import Streams
from crawler.engine import scene as scenes
from crawler.engine.referee import true_map
from crawler.loading import assets
from crawler.text.catalogue import words
from tests.support import d12_fights as d12
from tests.support.monsters import ATTACK, HIT, both_rule_sets, duel, let_them_act, member
from tests.support.table import hero

pytestmark = pytest.mark.rule("monster.routines")


def attack(name, **more):
    return {"name": name, "damage": 1, "effects": [{"do": "message", "text": name.upper()}]} | more


CLAW_CLAW_BITE = [attack("claw", times=2), attack("bite", follows=True)]
SPIT = attack("spit", feet=40)


def attacks_in_a_round(table):
    """Every attack hits, and says its name."""
    rules = table.ctx.rules.id
    table.state.dice.loaded[ATTACK[rules]] = [HIT[rules]] * 9
    let_them_act(table)
    return [line.lower() for line in table.text().splitlines() if line.isupper()]


@both_rule_sets
def test_a_routine_is_made_whole_with_a_roll_for_each_attack(rules):
    table = duel(rules, attacks=[*CLAW_CLAW_BITE, SPIT])
    assert attacks_in_a_round(table) == ["claw", "claw", "bite"]
    assert len(table.rolls(ATTACK[rules])) == 3
    assert "attacks 3 times a round: claw, claw, bite" in table.text()
    assert attacks_in_a_round(table) == ["claw", "claw", "bite"]
    assert "fight.routine" not in table.kinds()


@both_rule_sets
def test_attacks_that_do_not_follow_are_alternatives(rules):
    assert attacks_in_a_round(duel(rules, attacks=[attack("claw"), attack("bite")])) == ["claw"]


@both_rule_sets
def test_a_die_picks_among_the_alternatives_that_suit_the_range(rules):
    attacks = [*CLAW_CLAW_BITE, SPIT | {"at_random": True}, attack("tail", at_random=True)]
    made = set()
    for seed in range(8):
        table = duel(rules, attacks=attacks)
        table.state.dice.seed = seed
        made.add(tuple(attacks_in_a_round(table)))
    assert made == {("claw", "claw", "bite"), ("tail",)}


@both_rule_sets
def test_an_alternative_may_be_a_routine_too(rules):
    attacks = [*CLAW_CLAW_BITE, SPIT | {"times": 2}]
    table = duel(rules, grid="L.@....M", attacks=attacks, behaviour=["archer"])
    assert attacks_in_a_round(table) == ["spit", "spit"]


@both_rule_sets
def test_an_attack_that_falls_short_is_lost(rules):
    attacks = [attack("lash", feet=10), attack("bite", follows=True), attack("tail", feet=10, follows=True)]
    assert attacks_in_a_round(duel(rules, grid="L.@.M", attacks=attacks)) == ["lash", "tail"]


def test_under_lotfp_the_rest_of_a_routine_goes_to_someone_still_standing():
    party = [hero(hp=1), member(name="Bob")]
    table = duel("lotfp", party=party, attacks=CLAW_CLAW_BITE, prey="weakest")
    ann, bob = table.party
    x, y = table.foes[0].at
    ann.at, bob.at = (x - 1, y), (x, y - 1)
    attacks_in_a_round(table)
    assert (ann.hp, bob.max_hp - bob.hp) == (0, 2)


def test_under_d12_one_defence_counts_against_every_roll():
    table = duel("d12", party=[d12.hero(constitution=40, defence="always")], attacks=CLAW_CLAW_BITE)
    attacks_in_a_round(table)
    bonuses = [roll.total - roll.faces[0] for roll in table.rolls("d12.attack")]
    assert (len(bonuses), len(set(bonuses)), table.kinds().count("d12.defends")) == (3, 1, 1)


def test_under_d12_a_routine_shares_the_limit_on_derived_wounds():
    rules = assets.rule_set("d12")
    kind = msgspec.convert(
        {"name": "bear", "glyph": "B", "attacks": [attack("maul", damage="4d6", times=3)]}, MonsterKind
    )
    bear = rules.monster(Streams(1), kind)
    [(_, _, lethal)] = bear.sheet.wounds
    assert 3 * lethal == pytest.approx(bear.max_hp * rules.tables.monsters.hardest_blow, abs=2)


@pytest.mark.parametrize(("rules", "damage"), [("lotfp", "1"), ("d12", "5/10/20")])
def test_look_and_the_referee_show_the_routine(rules, damage):
    table = duel(rules, attacks=[*CLAW_CLAW_BITE, SPIT])
    at = table.foes[0].at
    assert "Each round it attacks with claw, claw and bite; or spit." in map(
        words, scenes.describe(table.ctx, at)
    )
    line = "Each round: claw (*), claw (*) and bite (*); or spit (*).".replace("*", damage)
    assert line in map(words, true_map.insights(table.ctx, at))


def checked(tmp_path, attacks):
    path = tmp_path / "bear.toml"
    monster = f'monsters.bear = {{ name = "bear", glyph = "B", attacks = [{attacks}] }}'
    path.write_text(f'title = "Bear"\ngrid = "<..b"\nlegend.b.monsters = ["bear"]\n{monster}\n')
    return report.check(path)


@pytest.mark.parametrize(
    ("second", "warnings", "routines"),
    [
        ('{ name = "bite" }', 1, {}),
        ('{ name = "tail", feet = 10 }', 0, {}),
        ('{ name = "spit", feet = 30 }', 0, {}),
        ('{ name = "bite", follows = true }', 0, {"bear": "claw (d6) and bite (d6)"}),
    ],
)
def test_check_shows_routines_and_warns_of_a_list_that_looks_like_one(tmp_path, second, warnings, routines):
    found = checked(tmp_path, f'{{ name = "claw" }}, {second}')
    assert ["follows = true" in fault.message for fault in found.warnings] == [True] * warnings
    assert found.routines == routines


def test_the_first_attack_cannot_follow(tmp_path):
    assert "none before it" in checked(tmp_path, '{ name = "claw", follows = true }').errors[0].message


def test_a_routine_of_over_twenty_attacks_is_refused(tmp_path):
    attacks = '{ name = "a", times = 10 }, { name = "b", times = 10, follows = true }'
    assert not checked(tmp_path, attacks).errors
    assert "at most 20" in checked(tmp_path, attacks + ', { name = "c", follows = true }').errors[0].message
