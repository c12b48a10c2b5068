"""Story, endings and the map, as they are read out."""

import pytest

from crawler.headless.pipe.conversation import Conversation
from tests.support.encounters import meeting
from tests.support.plain import Listener
from tests.support.screen_scenes import back_in_town
from tests.support.set_pieces import says, trigger
from tests.support.table import Table, hero


def treading_on(*effects):
    return Listener(Table("#<T..#", legend={"T": trigger("step", *effects)}).session)


def test_each_paragraph_is_a_line():
    assert "One\nTwo, typed on two lines." in treading_on(says("One\n\nTwo, typed\non two lines."))("e")


@pytest.mark.parametrize("label", ["Turn the owl", "Give a name", "Open the sluice"])
def test_a_choice_is_taken_by_typing_its_label(label):
    owl = {"feature": {"name": "stone owl", "choices": [{"label": label, "effects": [says("It hoots.")]}]}}
    assert "It hoots." in Listener(Table("#<o..#", legend={"o": owl}).session)(label.lower())


def test_an_ending_is_told_whole_and_then_the_career():
    ending = {"do": "ending", "title": "Dawn", "text": "It is over."}
    said = treading_on(says("The mill falls."), {"do": "damage", "dice": 1}, ending)("e")
    assert "The ending: Dawn.\nThe mill falls.\nIt is over.\nWhat it came to:" in said
    assert said.count("The mill falls.") == 1
    assert "Ending reached: Dawn." in said and "Type export" in said


def test_a_finished_game_offers_its_takeaways():
    play = Listener(back_in_town().session)
    play("retire")
    assert "2 on the roll, of whom 0 died." in play.pick("Retire")
    assert "Transcript" in play.pick("Take the story away")


def test_the_map_is_read_in_town_with_its_places():
    assert "The way out" in Listener(back_in_town().session)("map")


def test_a_new_game_opens_with_the_adventures_rumour_and_a_loaded_one_does_not():
    table = Table("<..", intro="The well is dry.\n\nGo and see why.")
    assert "Test.\nThe well is dry.\nGo and see why." in Listener(table.session).opening
    assert Conversation(table.session, None).opening()["intro"] == "The well is dry.\n\nGo and see why."
    table.walk("e")
    assert "The well is dry" not in Listener(table.session).opening
    assert "intro" not in Conversation(table.session, None).opening()


def test_foes_are_not_reported_again_for_gaining_letters():
    listener = Listener(meeting(count=2).session)
    assert "Orc 2, unhurt" in listener.opening
    heard = listener.pick("Attack")
    assert "Round 1" in heard and ": unhurt" not in heard


def test_a_pole_is_ten_foot():
    assert "10 foot pole" in Listener(Table("<..", party=[hero(items={"pole": 1})]).session)("pack Ann")
