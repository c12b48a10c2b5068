"""The shipped lessons come from real play, and survive whatever the player does first."""

import random
from functools import cache

import pytest

from crawler.authoring import lessons
from crawler.engine.game import Accepted
from crawler.engine.lessons.advice import advise
from crawler.session import lesson_games, restoring, saving, slots
from crawler.session.launch import Launch
from crawler.text.coaching import odds_of
from crawler.tui.input import keymap
from tests.support.random_play import random_command

load = cache(lessons.load)
BEATS = [beat.id for beat in load("quarter-hour").lesson.beats]
LONGEST_RECOVERY = 400


def at(beat):
    return lesson_games.start(*load("quarter-hour"), BEATS.index(beat))


def course(session):
    return session.ctx.state.course


def do(session, verb, **keys):
    reply = session.send({"do": verb, **keys})
    assert isinstance(reply, Accepted), reply


def walk(session, ways):
    for way in ways.split():
        if "move" in session.verbs():
            do(session, "move", dir=way)


def finish(session):
    """Follows the coach until it has nothing to suggest."""
    for _ in range(LONGEST_RECOVERY):
        if not (advice := advise(session.ctx)) or not advice.option:
            break
        assert isinstance(session.send(advice.option.command), Accepted)
    return course(session).outcomes


def said(session):
    return " ".join(remark.text for remark in course(session).remarks)


def all_met_but(*missed):
    return {beat: "missed" if beat in missed else "met" for beat in BEATS}


@pytest.mark.parametrize("name", ["quarter-hour", "six-actions"])
def test_every_jump_reaches_its_beat_and_can_be_finished(name):
    found = load(name)
    for number in range(len(found.lesson.beats)):
        session = lesson_games.start(*found, number)
        assert advise(session.ctx).beat == number
        assert finish(session) == {beat.id: "met" for beat in found.lesson.beats}
    again = session.from_the_start()
    list(again.follow(session.commands))
    assert again.matches(session)


def test_the_demo_shows_what_it_promises():
    session = at("light")
    view = session.view()
    assert (view.light, view.mapper, view.spare_lights) == (None, "", 3)
    finish(session)
    remarks = dict(zip(BEATS, course(session).remarks, strict=True))
    assert all(event in session.log for remark in remarks.values() for event in remark.events)
    assert [beat for beat, remark in remarks.items() if remark.loaded] == ["door", "reaction", "morale"]
    assert odds_of(remarks["door"].events) == (
        "Odds: 1 in 6 is 17%; +1 STR makes 33%; +1 crowbar makes 50%; +1 helper makes 67%."
    )
    assert remarks["hoard"].figures["light"].params["n"] < 20
    assert any(item.kind == "cp" for pile in session.ctx.here.piles.values() for item in pile)
    tally = session.ctx.state.tally
    assert (remarks["tally"].figures["treasure"], remarks["tally"].figures["foes"]) == (tally.treasure, 40)
    assert tally.treasure > 10 * tally.foes


def test_the_order_is_to_go_for_the_thief_who_is_hurt_and_no_drill_is_advised_against_guards():
    session = at("orders")
    target = session.ctx.creature(advise(session.ctx).option.command["target"])
    assert target.hp < target.max_hp
    assert "orders.drill_advice" not in [event.kind for event in session.log]


def test_fighting_without_orders_and_going_home_without_the_notebook_are_explained():
    session = at("orders")
    while session.ctx.state.fight:
        do(session, "auto")
    lesson_games.play_beat(session, BEATS.index("hoard"))
    while session.view().exit_seconds:
        do(session, "home")
    assert finish(session) == all_met_but("orders", "notebook")
    assert "without orders" in said(session) and "your own way back" in said(session)


def test_a_bout_in_which_nobody_falls_passes_first_aid_by():
    session = lesson_games.start(*load("six-actions"), 5)
    do(session, "ref.wound", who=session.ctx.monsters[0].id, points=999)
    assert finish(session)["aid"] == "missed"
    assert "nobody to bring round" in said(session)


def test_going_round_the_door_meets_the_thieves_first_and_the_trap_afterwards():
    session = at("door")
    walk(session, "e e e e s s s s s s " + "e " * 18)
    assert course(session).outcomes.keys() == {"light", "mapper", "door", "reaction"}
    assert finish(session) == all_met_but("door")
    assert "went round" in said(session)
    order = list(course(session).outcomes)
    assert order.index("morale") < order.index("trap")


def test_breaking_the_door_and_treading_on_the_trap_are_explained():
    session = at("door")
    walk(session, "e " * 9)
    do(session, "break", at=session.ctx.site.marks["D"][0])
    walk(session, "e " * 18)
    assert finish(session) == all_met_but("door", "trap")
    assert "Breaking one" in said(session) and "saving throw" in said(session)


def test_paying_the_thieves_passes_the_fight_by():
    session = at("segments")
    do(session, "bribe")
    do(session, "pass")
    assert finish(session) == all_met_but("segments", "orders", "morale")
    assert said(session).count("without a blow") == 1
    assert session.ctx.state.tally.foes == 0


def test_going_home_early_is_not_the_tally():
    session = at("hoard")
    while not session.ctx.state.home:
        do(session, "stairs" if session.view().exit_seconds == 0 else "home")
    assert "tally" not in course(session).outcomes
    assert "before the work is done" in advise(session.ctx).cue.text
    assert finish(session) == all_met_but()


def test_burning_every_torch_leads_to_town_for_more():
    session = at("trap")
    for _ in range(18):
        do(session, "wait")
    assert "nothing left to light" in advise(session.ctx).cue.text
    assert finish(session) == all_met_but()


@pytest.mark.parametrize(("dead", "title"), [(1, "A death"), (5, "Nobody is left")])
def test_deaths_are_remarked_on_and_the_lesson_goes_on(dead, title):
    session = at("hoard")
    for who in session.ctx.state.party[:dead]:
        do(session, "ref.wound", who=who.id, points=99)
    assert course(session).remarks[-1].title == title
    assert finish(session) == all_met_but()


def test_rewinding_takes_the_coach_back_too():
    session = at("mapper")
    session.rewind()
    assert (course(session).remarks, advise(session.ctx).beat) == ([], 0)


@pytest.mark.parametrize(("name", "seeds"), [("quarter-hour", 12), ("six-actions", 10)])
def test_after_random_detours_the_coach_still_leads_to_the_end(name, seeds):
    found = load(name)
    for seed in range(seeds):
        rng = random.Random(seed)
        session = lesson_games.start(*found, seed % len(found.lesson.beats))
        for _ in range(rng.randint(3, 25)):
            if not session.over:
                session.send(random_command(session, rng))
        finish(session)
        # Only the end of the company needs a fresh start, or in the bout, leaving the loft or the dying.
        state = session.ctx.state
        is_left_lying = any(who.hp == 0 and not who.death for who in state.party)
        is_spoilt = state.wiped or state.home or (is_left_lying and "set_down" in "".join(session.commands))
        lost = session.over or (name == "six-actions" and is_spoilt)
        assert course(session).finished or lost, (seed, advise(session.ctx).cue.text)


def test_a_saved_lesson_keeps_its_coach_and_does_not_displace_a_real_game(tmp_path):
    lesson, launch = at("morale"), Launch(save_dir=tmp_path)
    saving.save(lesson, tmp_path / "first.toml")
    assert slots.latest(tmp_path).name == "first"
    saving.save(launch.open(), tmp_path / "game.toml")
    saving.save(lesson, tmp_path / "lesson.toml")
    (tmp_path / "first.toml").unlink()
    assert (slots.latest(tmp_path).name, slots.latest_lesson(tmp_path).name) == ("game", "lesson")
    loaded = restoring.load(tmp_path / "lesson.toml")
    assert loaded.matches(lesson)
    assert finish(loaded) == all_met_but()


def test_the_coachs_keys_are_nobody_elses():
    tables = keymap.tables()
    others = [name for name in tables if name not in ("lesson", "lists")]
    taken = {key for name in others for keys in tables[name].values() for key in keys}
    assert not taken & {key for keys in tables["lesson"].values() for key in keys}
