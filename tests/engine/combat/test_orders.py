"""Orders and roles, under both rule sets."""

import pytest

from crawler.core.geometry import distance
from crawler.core.records import copy_of
from crawler.engine.model.command import Drawback
from crawler.loading import assets
from crawler.session import restoring, saving
from crawler.text.catalogue import t, words
from tests.support.orders import DOORWAY, HALL, battle, play_rounds, soldier
from tests.support.table import Table

pytestmark = pytest.mark.rule("fight.orders")
both = pytest.mark.parametrize("rules", ["lotfp", "d12"])


def plans(table):
    return {option.command["plan"] for option in table.session.options(verbs=["orders"])}


def standing(table):
    return [order.kind for order in table.state.fight.orders]


def beside_the_party(table):
    return [foe for foe in table.foes if any(distance(foe.at, who.at) <= 1 for who in table.party)]


@both
def test_an_order_takes_no_time_and_replaces_only_its_rivals(rules):
    table = battle(rules, DOORWAY)
    before = table.state.clock, table.view.actor, copy_of(table.state.dice)
    for plan in ("press", "hold_door", "defend"):
        table.do("orders", plan=plan)
    assert standing(table) == ["hold_door", "defend"]
    assert (table.state.clock, table.view.actor, copy_of(table.state.dice)) == before
    assert table.refusal("orders", plan="defend") == "order_stands"
    table.do("orders", plan="none")
    assert table.view.fight.orders == []


@both
def test_orders_are_offered_only_where_they_make_sense(rules):
    alone = battle(rules, HALL, [soldier(rules)], foes=1)
    assert plans(alone) == {"press", "defend"}
    assert alone.refusal("orders", plan="hold_door") == "cannot_hold_door"
    assert alone.refusal("orders", plan="all_on", target=999) == "no_such_target"
    company = battle(rules, HALL, [soldier(rules), soldier(rules), soldier(rules, "sling")])
    assert plans(company) == {"all_on", "hold_line", "shoot", "spread", "keep_clear", "press", "defend"}


@both
def test_a_gap_between_pillars_is_no_doorway(rules):
    table = battle(rules, "...........\n....*......\n...@....L.M\n....*......\n...........")
    assert not plans(table) & {"hold_door", "fall_back"}


@both
def test_a_held_doorway_lets_one_foe_strike_and_the_spear_strike_back_from_behind(rules):
    party = [soldier(rules), soldier(rules), soldier(rules), soldier(rules, "spear")]
    table = battle(rules, DOORWAY, party, foes=4)
    door = table.quote("orders", plan="hold_door").at
    table.do("orders", plan="hold_door")
    play_rounds(table, 3)
    assert [foe.at for foe in beside_the_party(table)] == [door]
    assert [distance(who.at, door) for who in table.party] == [1, 1, 1, 2]
    assert table.party[3].name in table.text()


@both
def test_without_the_order_more_foes_get_at_the_party(rules):
    table = battle(rules, HALL, foes=4)
    play_rounds(table, 3)
    assert len(beside_the_party(table)) > 1


@both
def test_the_party_ends_where_the_order_was_drawn(rules):
    table = battle(rules, DOORWAY, speed="slow")
    posts = table.quote("orders", plan="hold_door").posts
    table.do("orders", plan="hold_door")
    play_rounds(table, 2)
    assert {who.at for who in table.party} == set(posts.values())


@both
def test_the_badly_hurt_are_relieved_in_a_passage(rules):
    table = battle(rules, "...@......L.M", [soldier(rules), soldier(rules)], foes=1)
    first, second = table.party
    table.do("orders", plan="hold_door")
    play_rounds(table, 2)
    assert first.at[0] > second.at[0]
    first.hp = 1
    play_rounds(table, 1)
    assert second.at[0] > first.at[0]


@both
def test_falling_back_takes_everyone_behind_the_last_door(rules):
    grid = "....#..............\n<...'.....@..L....M\n....#.............."
    table = battle(rules, grid, speed="slow")
    assert "hold_door" not in plans(table)
    table.do("orders", plan="fall_back")
    play_rounds(table, 2)
    assert all(who.at[0] < 5 for who in table.party)


@both
def test_all_go_for_the_named_foe_though_another_is_hurt(rules):
    table = battle(rules, HALL, foes=2)
    play_rounds(table, 2)
    hurt, named = table.foes
    hurt.hp -= 1
    table.do("orders", plan="all_on", target=named.id)
    hp = hurt.hp, named.hp
    play_rounds(table, 1, hits=True)
    assert hurt.hp == hp[0]
    assert named.hp < hp[1]


@both
def test_an_order_about_a_foe_lapses_with_it(rules):
    table = battle(rules, HALL, foes=2)
    table.do("orders", plan="all_on", target=table.foes[0].id)
    table.foes[0].away = True
    assert table.view.fight.orders == []


@both
def test_a_shooter_gives_ground_and_shoots(rules):
    table = battle(rules, "........@..M.L", [soldier(rules, "sling")], foes=1, still=True)
    table.do("orders", plan="shoot")
    play_rounds(table, 2)
    assert distance(table.party[0].at, table.foes[0].at) == 6
    assert table.item("bullet").count < 20


@both
def test_spread_out_leaves_nobody_beside_a_friend(rules):
    table = battle(rules, HALL, still=True)
    table.do("orders", plan="spread")
    play_rounds(table, 3)
    assert all(distance(a.at, b.at) >= 2 for a in table.party for b in table.party if a is not b)


@both
def test_nobody_goes_within_fifteen_feet_of_a_foe_to_keep_clear_of(rules):
    party = [soldier(rules), soldier(rules, "sling")]
    table = battle(rules, "......@.M.L", party, foes=1, still=True)
    table.do("orders", plan="keep_clear", target=table.foes[0].id)
    play_rounds(table, 3)
    assert all(distance(who.at, table.foes[0].at) >= 3 for who in table.party)


def terms_of_first_attack(table, rule):
    play_rounds(table, 1)
    return {words(term.label): term.value for term in table.rolls(rule)[0].check.bonus}


def test_pressing_under_lotfp_is_the_ordinary_press():
    table = battle("lotfp", "@M.L", [soldier("lotfp")], foes=1)
    table.do("orders", plan="press")
    assert terms_of_first_attack(table, "fight.attack")[t("term.press")] == 2


@pytest.mark.parametrize(("plan", "focus"), [("press", 3), ("defend", None)])
def test_under_d12_the_spare_actions_go_into_the_blow_or_are_kept(plan, focus):
    table = battle("d12", "@M.L", [soldier("d12")], foes=1)
    table.do("orders", plan=plan)
    assert terms_of_first_attack(table, "d12.attack").get("focus") == focus


@both
def test_the_order_to_hold_warns_that_guards_will_not_come(rules):
    table = battle(rules, DOORWAY, behaviour=["guard"])
    assert table.quote("orders", plan="hold_door").drawbacks == {Drawback.FOES_STAY_AWAY}
    table.foes[0].hp -= 1
    assert not table.quote("orders", plan="hold_door").drawbacks


@pytest.mark.parametrize(
    ("rules", "roles"),
    [
        ("lotfp", ["front", "front", "second", "second", "missiles"]),
        ("d12", ["front", "front", "front", "back"]),
    ],
)
def test_the_usual_roles_follow_class_and_gear(rules, roles):
    table = Table("<....", rules=rules, party=assets.rule_set(rules).ready_party())
    assert [who.role for who in table.view.party] == roles


@both
def test_one_who_keeps_back_never_leads(rules):
    table = battle(rules, HALL, [soldier(rules, "spear"), soldier(rules)], foes=1, still=True)
    shy, bold = table.party
    table.do("role", who=shy.id, role="back")
    bold.hp = 1
    for _ in range(4):
        play_rounds(table, 1)
        is_met = distance(bold.at, table.foes[0].at) == 1
        assert distance(shy.at, table.foes[0].at) > (1 if is_met else 2)
    assert is_met


@both
def test_orders_and_roles_are_saved(rules, tmp_path):
    table = battle(rules, DOORWAY)
    table.do("role", who=table.party[0].id, role="back")
    table.do("orders", plan="hold_door")
    saving.save(table.session, tmp_path / "game.toml")
    again = restoring.load(tmp_path / "game.toml")
    assert again.ctx.state.fight.orders == table.state.fight.orders
    assert again.view().party[0].role == "back"


def test_a_round_can_be_played_as_far_as_one_members_move():
    table = battle("lotfp", HALL)
    first, _, last = table.party
    assert table.refusal("until", who=first.id) == "not_still_to_act"
    table.do("until", who=last.id)
    assert (table.view.actor, table.view.fight.round) == (last.id, 1)
    table.do("auto")
    assert table.view.fight.round == 2


@both
def test_a_line_held_against_nobody_in_sight_stops_the_round_once(rules):
    darts = [{"name": "dart", "damage": "d3", "feet": 300}]
    floor = "." * 30
    at_the_edge_of_the_light = "\n".join([floor, "L.............@....M".ljust(30, "."), floor])
    table = battle(rules, at_the_edge_of_the_light, foes=1, behaviour=["archer"], attacks=darts)
    table.do("orders", plan="hold_line")
    table.foes[0].at = (26, 2)
    told = []
    for _ in range(5):
        play_rounds(table, 1)
        told += [words(event.phrase) for event in table.events]
    assert sum(t("stop.nobody_comes") in line for line in told) == 1
