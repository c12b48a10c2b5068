import pytest

from tests.support.d12_fights import reload
from tests.support.encounters import (
    attitude,
    both_rule_sets,
    count,
    in_meeting,
    is_lit,
    meeting,
    member,
    named,
)
from tests.support.table import hero

pytestmark = pytest.mark.rule("meet.reaction")


def rich(rules="lotfp", **pack):
    return [member(rules, pack=pack)]


@pytest.mark.rule("d12.meetings")
@both_rule_sets
@pytest.mark.parametrize(
    ("faces", "mood"),
    [
        ((1, 1), "hostile"),
        ((1, 2), "unfriendly"),
        ((2, 3), "unfriendly"),
        ((3, 3), "indifferent"),
        ((4, 4), "indifferent"),
        ((4, 5), "talkative"),
        ((5, 6), "talkative"),
        ((6, 6), "helpful"),
    ],
)
def test_two_dice_decide_how_they_take_the_party(rules, faces, mood):
    table = meeting(faces, rules=rules)
    assert attitude(table) == mood
    assert bool(table.state.fight) == (mood == "hostile")
    assert table.rolls(named(rules, "meet.reaction"))[0].faces == list(faces)


@pytest.mark.parametrize(
    ("temper", "faces", "mood"),
    [
        ("surly", (3, 4), "unfriendly"),
        ("surly", (4, 4), "indifferent"),
        ("mild", (3, 3), "indifferent"),
        ("mild", (3, 4), "talkative"),
    ],
)
def test_temper_shifts_the_roll_by_two(temper, faces, mood):
    assert attitude(meeting(faces, temper=temper)) == mood


def test_the_hostile_attack_with_no_roll():
    table = meeting("helpful", temper="hostile")
    assert table.state.fight
    assert not table.rolls("meet.reaction")


def test_the_log_says_how_far_off_they_are_and_what_they_are_doing():
    text = meeting(doing=["playing dice"]).text()
    assert "25 ft" in text
    assert "playing dice" in text


@pytest.mark.parametrize(
    ("cha", "speaks", "faces", "mood"),
    [
        (10, "local", (3, 4), "talkative"),
        (10, "local", (3, 3), "unfriendly"),
        (13, "local", (3, 3), "talkative"),
        (13, "local", (2, 3), "unfriendly"),
        (10, "elvish", (4, 5), "talkative"),
        (10, "elvish", (4, 4), "unfriendly"),
    ],
)
def test_talk_needs_seven_with_charisma_and_signs_need_nine(cha, speaks, faces, mood):
    table = meeting(party=[hero(cha=cha)], speaks=speaks, dice={"skill.languages": [6]})
    table.load("meet.reaction", *faces)
    table.do("talk")
    assert attitude(table) == mood
    assert table.refusal("talk") == "tried_already"


@both_rule_sets
def test_a_bad_word_to_the_unfriendly_starts_a_fight(rules):
    table = meeting("unfriendly", rules=rules)
    table.load("d12.explore" if rules == "d12" else "meet.reaction", 1, 1)
    table.do("talk")
    assert table.state.fight


def test_beasts_take_food_but_neither_words_nor_coin():
    table = meeting(speaks="", party=rich(sp=50, ration=1))
    assert table.offered() == {"feed", "pass", "back_away", "hide", "fight"}


@pytest.mark.rule("d12.meetings")
@both_rule_sets
def test_a_bribe_is_ten_silver_a_point_of_threat(rules):
    assert meeting(rules=rules, count=2, party=rich(rules, sp=19)).refusal("bribe") == "needs"
    table = meeting("unfriendly", rules=rules, count=2, party=rich(rules, sp=45))
    table.do("bribe")
    assert (attitude(table), count(table.party[0], "sp")) == ("indifferent", 25)
    assert table.refusal("bribe") == "tried_already"


@both_rule_sets
@pytest.mark.parametrize(("mouths", "left"), [(3, 4), (4, 3)])
def test_a_ration_feeds_three(rules, mouths, left):
    table = meeting(rules=rules, count=mouths, party=rich(rules, ration=5))
    table.do("feed")
    assert (attitude(table), count(table.party[0], "ration")) == ("talkative", left)
    assert table.refusal("feed") == "tried_already"


@pytest.mark.parametrize("tag", ["undead", "construct"])
def test_the_lifeless_do_not_eat(tag):
    assert meeting(tags=[tag], party=rich(ration=1)).refusal("feed") == "not_wanted"


@pytest.mark.parametrize(
    ("mood", "told", "silver"),
    [("unfriendly", 0, 30), ("indifferent", 1, 20), ("talkative", 1, 30), ("helpful", 2, 30)],
)
def test_rumours_are_withheld_sold_given_or_poured_out(mood, told, silver):
    rumours = ["The well is deep.", "The king is dead."]
    table = meeting(mood, rumours=rumours, party=rich(sp=30))
    for _ in range(told):
        table.do("ask")
    assert "ask" not in table.offered()
    assert (table.state.rumours, count(table.party[0], "sp")) == (rumours[:told], silver)


def test_no_rumour_can_be_told_by_signs():
    table = meeting("helpful", speaks="elvish", rumours=["Hush."], dice={"skill.languages": [6]})
    assert table.refusal("ask") == "nothing_to_say"


@both_rule_sets
def test_the_indifferent_stand_aside(rules):
    table = meeting(rules=rules)
    table.do("pass")
    table.walk("e e e e e e e")
    assert (table.view.mode, table.party[0].at) == ("explore", (19, 1))


@both_rule_sets
@pytest.mark.parametrize(("faces", "let_by"), [((3, 4), True), ((3, 3), False)])
def test_pushing_past_the_unfriendly_needs_seven(rules, faces, let_by):
    table = meeting("unfriendly", rules=rules)
    table.load(named(rules, "meet.reaction"), *faces)
    table.do("pass")
    assert bool(table.state.fight) != let_by
    if let_by:
        table.walk("e e e e e e e")
        assert table.view.mode == "explore"


@both_rule_sets
def test_those_backed_away_from_do_not_follow_and_the_party_can_go_home(rules):
    table = meeting("unfriendly", rules=rules)
    table.ctx.chart.seen[:] = table.ctx.here.cells
    table.do("back_away")
    assert table.party[0].at == (4, 1)
    table.do("wait")
    assert table.foes[0].at == table.at("M")
    table.do("home")
    assert table.party[0].at == (1, 1)


def test_backing_away_in_plain_sight_is_no_leave_to_pass():
    table = meeting("unfriendly", "<.@..M.L", legend={"L": {"light": 60}})
    table.do("back_away")
    table.walk("e e")
    assert not in_meeting(table)
    table.walk("e")
    assert in_meeting(table)


def test_backing_away_never_leads_past_them():
    assert meeting("unfriendly", "#........\n<.M......\n#........").refusal("back_away") == "cornered"


@pytest.mark.pitfall("silent-stop")
def test_exploring_back_to_them_meets_them_in_the_same_mood():
    table = meeting("unfriendly", "<..........@....M..........")
    table.do("back_away")
    table.do("explore")
    assert table.kinds()[-1] == "stop.danger"
    table.do("explore")
    assert in_meeting(table)
    assert attitude(table) == "unfriendly"
    assert not table.rolls("meet.reaction")


def test_wanderers_about_to_move_on_stay_for_the_parley():
    table = meeting()
    table.state.bands[0].leaves_at = table.state.clock + 5
    table.do("pass")
    table.do("approach", target=table.foes[0].id)
    table.load("meet.reaction", 6, 6)
    table.do("talk")
    assert attitude(table) == "talkative"


@both_rule_sets
def test_attacking_ends_the_talk(rules):
    table = meeting("helpful", rules=rules)
    table.do("fight")
    assert (attitude(table), table.view.mode) == ("hostile", "turn")


@pytest.mark.rule("skill.stealth")
@pytest.mark.parametrize(("face", "hidden"), [(2, True), (3, False)])
def test_hiding_is_stealth_plus_one_and_failure_sours_them(face, hidden):
    table = meeting()
    table.load("skill.stealth", face)
    table.do("hide")
    assert table.state.bands[0].unaware == hidden
    assert is_lit(table.party[0]) != hidden
    assert attitude(table) == ("indifferent" if hidden else "unfriendly")


@pytest.mark.rule("skill.stealth")
def test_hiding_needs_twenty_feet_and_darkness_or_cover():
    lamp = {"L": {"light": 60}}
    assert "hide" in meeting(grid="<...M").offered()
    assert "hide" not in meeting(grid="<..M").offered()
    assert "hide" not in meeting(grid="<...ML", legend=lamp).offered()


@pytest.mark.rule("skill.stealth")
def test_failing_to_hide_in_the_dark_strikes_no_light():
    table = meeting(grid="<.....ML", legend={"L": {"light": 10}})
    table.load("skill.stealth", 6)
    table.item("torch").lit_until = 0
    table.do("hide")
    assert not is_lit(table.party[0])


@both_rule_sets
def test_a_meeting_reloads_the_same(rules):
    straight, broken = (meeting(rules=rules, party=rich(rules, sp=50)) for _ in range(2))
    for verb in ("bribe", "talk", "pass"):
        reload(broken)
        assert broken.do(verb) == straight.do(verb)
    assert broken.state == straight.state


@pytest.mark.rule("meet.reaction")
def test_talk_is_quoted_at_the_odds_of_seven_on_two_dice():
    assert meeting(speaks="local").quote("talk").chance == pytest.approx(21 / 36)
