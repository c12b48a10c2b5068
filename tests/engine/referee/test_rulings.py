"""Calling for rolls, one-off bonuses, narration, prices, awards, sheets, doors, flags and standings."""

import pytest

from crawler.session import restoring, saving
from tests.support.referee import d12_fight, lotfp_fight, table_under

BOTH = pytest.mark.parametrize("rules", ["lotfp", "d12"])
STORY = {
    "legend": {
        "D": {"door": {}},
        "T": {"triggers": [{"on": "flag", "flag": "bell", "effects": [{"do": "message", "text": "Dong."}]}]},
    },
    "factions": {"rats": {"name": "the rats"}},
}


def latest(table):
    return table.session.events_by_command[-1]


def call(table, roll, face, **more):
    table.do("ref.dice", purpose="ruling", faces=[face])
    table.do("ref.call", roll=roll, who=table.party[0].id, **more)
    return latest(table)[0].rolls[0]


@pytest.mark.parametrize(
    ("rules", "roll", "modifier", "passing", "failing"),
    [
        ("lotfp", "dexterity", -2, 8, 9),  # at or under 10 - 2
        ("lotfp", "climb", 2, 3, 4),  # 1 in 6, and 2 more
        ("lotfp", "force", 1, 2, 3),
        ("lotfp", "poison", 3, 9, 8),  # a first-level fighter saves on 12
        ("d12", "technique", -2, 9, 8),  # 10 - 2 against DC 17
        ("d12", "climb", 2, 6, 5),  # 10 + 2 against DC 18
        ("d12", "poison", 3, 4, 3),
    ],
)
def test_a_modifier_moves_the_roll_by_its_own_points(rules, roll, modifier, passing, failing):
    table = table_under(rules)
    assert call(table, roll, passing, modifier=modifier, reason="the chain").passed
    assert "(the chain)" in table.text()
    assert not call(table, roll, failing, modifier=modifier).passed


@BOTH
@pytest.mark.parametrize("at_home", [False, True])
def test_the_whole_party_can_make_every_roll(rules, at_home):
    table = table_under(rules)
    if at_home:
        table.insist("stairs")
        assert table.state.home
    for roll in table.ctx.rules.rolls_to_call():
        table.do("ref.call", roll=roll)
        assert [len(event.rolls) for event in latest(table)] == [1, 1]
    assert "lost from" not in table.text() and "{" not in table.text()


@pytest.mark.parametrize("fight", [lotfp_fight, d12_fight])
def test_a_monster_saves_but_has_no_skills(fight):
    table = fight()
    table.do("ref.call", roll="poison", who=table.foes[0].id)
    assert latest(table)[0].rolls
    assert table.refusal("ref.call", roll="climb", who=table.foes[0].id) == "monsters_only_save"


@BOTH
def test_what_is_the_referees_alone_is_secret(rules):
    table = table_under(rules, "#<.DT#", **STORY)
    for verb, fields in [
        ("ref.call", {"roll": "search", "secret": True}),
        ("ref.roll", {"dice": "d6", "secret": True}),
        ("ref.door", {"at": table.at("D"), "state": "locked"}),
        ("ref.flag", {"flag": "bell", "off": True}),
    ]:
        table.do(verb, **fields)
        assert {event.secret for event in latest(table)} == {True}


def test_any_dice_are_rolled_and_leave_the_games_own_alone():
    table = table_under("lotfp")
    drawn = dict(table.state.dice.drawn)
    table.do("ref.dice", purpose="ruling", faces=[3, 4])
    table.do("ref.roll", dice="2d6+1", reason="bats")
    assert "The referee rolls 2d6+1 (bats): 8." in table.text()
    table.do("ref.roll", dice="d20")
    assert table.state.dice.drawn == drawn | {"rulings": 1}
    assert table.refusal("ref.roll", dice="lots") == "not_dice"
    assert table.refusal("ref.roll", dice="6") == "only_a_number"


def test_the_table_can_roll_a_called_roll():
    table = table_under("lotfp")
    table.do("ref.mode", table_dice="open")
    table.do("ref.bonus", who=table.party[0].id, amount=2)
    table.do("ref.call", roll="strength", who=table.party[0].id)
    table.do("roll", faces=[12])
    assert table.kinds()[-1] == "referee.passes" and table.view.mode == "explore"


@pytest.mark.parametrize(("fight", "sides"), [(lotfp_fight, 20), (d12_fight, 12)])
def test_a_bonus_is_in_the_odds_and_is_used_once(fight, sides):
    table = fight()
    ann = table.party[0]
    target = table.foes[0].id
    before = table.quote("attack", target=target).chance
    table.do("ref.bonus", who=ann.id, amount=2, on="attack", reason="from the chain")
    table.do("ref.call", roll="poison", who=ann.id)
    assert table.quote("attack", target=target).chance == pytest.approx(before + 2 / sides)
    table.do("attack", target=target)
    assert table.party[0].bonus is None


@BOTH
def test_a_bonus_on_any_roll_counts_for_an_ability(rules):
    table = table_under(rules)
    face = 12 if rules == "lotfp" else 5
    table.do("ref.bonus", who=table.party[0].id, amount=2)
    assert call(table, "strength", face).passed
    assert not call(table, "strength", face).passed


def test_a_deed_costs_its_actions_under_d12():
    table = d12_fight()
    left = table.party[0].sheet.standing.actions
    table.do("ref.price", actions=2, reason="swings from the chain")
    assert table.party[0].sheet.standing.actions == left - 2
    assert table.refusal("ref.price", actions=left) == "too_few_actions"
    assert table_under("d12").refusal("ref.price") == "nobodys_move"


def test_a_deed_costs_the_round_or_nothing_under_lotfp():
    table = lotfp_fight()
    table.do("ref.price", actions=0)
    assert table.ctx.actor.name == "Ann"
    table.do("ref.price")
    assert table.ctx.actor.name == "Bo"


def test_narration_is_the_referees_own_words():
    table = table_under("lotfp")
    table.do("ref.say", text="The [/b] chain {who} creaks.")
    assert "The [/b] chain {who} creaks." in table.text()
    assert table.refusal("ref.say", text=" ") == "no_words"


@BOTH
def test_experience_and_levels_are_awarded(rules):
    table = table_under(rules)
    table.do("ref.award", xp=25)
    assert [who.xp for who in table.party] == [25, 25]
    hp = table.party[1].max_hp
    table.do("ref.award", who=table.party[1].id, level=True)
    assert [who.level for who in table.party] == [1, 2] and table.party[1].max_hp > hp
    assert table.refusal("ref.award") == "xp_or_level"


def test_a_sheet_keeps_its_wounds_and_gear_and_asks_before_the_impossible():
    table = table_under("lotfp")
    ann = table.party[0]
    items = list(ann.items)
    table.do("ref.wound", who=ann.id, points=3)
    table.do("ref.sheet", who=ann.id, name="Anne", hp=8, abilities={"str": 16})
    assert (ann.name, ann.hp, ann.max_hp, ann.sheet.scores["str"], ann.items) == ("Anne", 5, 8, 16, items)
    assert table.refusal("ref.sheet", who=ann.id, abilities={"str": 19}) == "exceptional_sheet"
    table.do("ref.sheet", who=ann.id, abilities={"str": 19}, exceptional=True)
    table.do("ref.sheet", who=ann.id, xp=2000)
    assert ann.level == 2
    assert table.refusal("ref.sheet", who=ann.id, name="bo") == "name_in_use"
    assert table.refusal("ref.sheet", who=ann.id, abilities={"luck": 9}) == "not_for_entry"
    assert table.refusal("ref.sheet", who=ann.id, learned=[]) == "no_such_entry"


def test_hit_points_follow_constitution_under_d12():
    table = table_under("d12")
    table.do("ref.sheet", who=table.party[0].id, abilities={"constitution": 12}, exceptional=True)
    assert table.party[0].max_hp == (12 + 1) * 10


@BOTH
def test_a_door_is_locked_stuck_freed_and_opened(rules):
    table = table_under(rules, "#<D.#", legend={"D": {"door": {}}})
    door = table.at("D")
    for state in ("locked", "stuck"):
        table.do("ref.door", at=door, state=state)
        table.do("open", at=door)
        assert table.ctx.chart.notes[door].fastening == state
    table.do("ref.door", at=door, state="shut")
    table.do("open", at=door)
    assert table.ctx.here.cells[door[1]][door[0]] == "'"
    table.do("ref.door", at=door, state="locked")
    assert table.ctx.here.cells[door[1]][door[0]] == "+"
    table.do("ref.door", at=door, state="open")
    table.walk("e")
    assert table.refusal("ref.door", at=door, state="shut") == "doorway_blocked"
    assert table.refusal("ref.door", at=(99, 99), state="shut") == "no_door_there"


def test_a_flag_sets_off_what_waited_for_it():
    table = table_under("lotfp", "#<.DT#", **STORY)
    table.do("ref.flag", flag="bell")
    assert "Dong." in table.text()
    assert table.refusal("ref.flag", flag="bel") == "no_such_flag"


def test_a_standing_is_set_within_its_limits():
    table = table_under("lotfp", "#<.DT#", **STORY)
    table.do("ref.standing", faction="rats", points=2)
    table.do("ref.standing", faction="rats", points=-1)
    assert table.state.standings["rats"].points == -1
    assert table.refusal("ref.standing", faction="rats", points=999) == "standing_range"


@BOTH
def test_rulings_are_saved_rewound_and_redone(rules, tmp_path):
    table = table_under(rules, "#<.DT#", **STORY)
    ann = table.party[0].id
    session = table.session
    start = repr(table.state)
    rulings = [
        {"do": "ref.call", "roll": "climb", "modifier": 1},
        {"do": "ref.roll", "dice": "3d6", "secret": True},
        {"do": "ref.bonus", "who": ann, "amount": -1, "reason": "dizzy"},
        {"do": "ref.say", "text": "Drip."},
        {"do": "ref.award", "level": True},
        {"do": "ref.sheet", "who": ann, "name": "Anne"},
        {"do": "ref.door", "at": table.at("D"), "state": "stuck"},
        {"do": "ref.flag", "flag": "bell"},
        {"do": "ref.standing", "faction": "rats", "points": 1},
        {"do": "ref.dice", "purpose": "lost", "faces": [1]},
    ]
    for ruling in rulings:
        table.do(ruling.pop("do"), **ruling)
    end = repr(table.state)
    saving.save(session, tmp_path / "game.toml")
    loaded = restoring.load(tmp_path / "game.toml")
    assert loaded.ctx.state == table.state
    assert loaded.rewind(len(rulings)) == len(rulings) and repr(loaded.ctx.state) == start
    assert loaded.redo(len(rulings)) == len(rulings) and repr(loaded.ctx.state) == end
