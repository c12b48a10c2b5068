"""The commented example is bundled, installed and walked to its endings, with no help from a referee."""

import pytest

from crawler.authoring import report
from crawler.files.locations import MAPS
from crawler.loading import adventures, assets
from crawler.session.session import Session
from crawler.text.catalogue import words
from tests.support.monsters import both_rule_sets
from tests.support.table import Table

EXAMPLE = MAPS / "dead-letters"
WAYS = {(1, 0): "e", (-1, 0): "w", (0, 1): "s", (0, -1): "n"}
LONGEST_WALK = 40
"""In commands, from one corner of a route to the next."""


class Visitors(Table):
    """The ready-made party, on a day when nothing wanders and nobody wants a fight."""

    def __init__(self, rules, name="dead-letters"):
        self.session = Session.start(adventures.load(name), rules, 1, {"wandering": "off"})
        self.state.stances = {"all": "talkative"}

    def labels(self):
        return [words(option.quote.label) for option in self.session.options()]

    def take(self, label):
        (command,) = [o.command for o in self.session.options() if label in words(o.quote.label)]
        self.do(command["do"], **{key: value for key, value in command.items() if key != "do"})

    def go(self, *corners):
        """Walks in straight lines, and passes whoever is met."""
        for corner in corners:
            for _ in range(LONGEST_WALK):
                x, y = self.party[0].at
                if "pass" in self.session.verbs():
                    self.do("pass")
                elif (x, y) == corner:
                    break
                else:
                    self.do("move", dir=WAYS[sign(corner[0] - x), sign(corner[1] - y)])
            assert self.party[0].at == corner

    def turn(self, *statues):
        for statue in statues:
            self.go(({"reader": 22, "writer": 24, "rider": 26}[statue], 4))
            self.take(f"Turn the {statue}")

    def buy_a_stamp(self):
        self.go((15, 3), (15, 4))
        self.do("buy", kind="stamp", count=1, who=self.party[0].id)
        self.go((15, 3))

    def go_down(self):
        self.go((21, 3), (21, 4))
        self.turn("writer", "rider", "reader")
        self.go((34, 4))
        self.do("stairs")

    def read_the_rule(self):
        self.go((15, 3))
        self.take("Read it through the lenses")

    def meet_the_postmaster(self):
        self.go((23, 3))
        self.take("Give a name")
        self.do("say", word="thirza TARRANT!")
        self.go((31, 3))
        self.take("Approach")

    def take_the_letter(self):
        self.go((32, 3))
        self.do("take")
        assert self.item("letter")


def sign(number):
    return (number > 0) - (number < 0)


def test_check_finds_nothing():
    found = report.check(EXAMPLE)
    assert (found.errors, found.warnings) == ([], [])


def test_new_says_where_it_is(crawler):
    assert str(EXAMPLE / "adventure.toml") in crawler("new mine").out


@both_rule_sets
def test_a_friend_installs_the_bundle_and_delivers_the_letter(rules, crawler):
    assert crawler("bundle dead-letters -o post.zip").status == 0
    assert crawler("install post.zip").status == 0
    party = Visitors(rules, "post")
    party.go_down()
    party.read_the_rule()
    party.meet_the_postmaster()
    party.take("you know what he did")
    party.take_the_letter()
    party.go((32, 4))
    party.take("Send the letter on")
    assert party.view.won == ["Delivered"]


@both_rule_sets
def test_with_the_furnace_damped_a_stamp_buys_the_letter_and_it_can_be_burnt(rules):
    party = Visitors(rules)
    party.buy_a_stamp()
    party.go_down()
    party.go((4, 3), (4, 10), (3, 10))
    while "damped" not in party.state.flags:
        party.take("Heave it shut")
    party.go((4, 10), (4, 3))
    party.meet_the_postmaster()
    party.take("Pay the postage due")
    party.take_the_letter()
    party.go((4, 3), (4, 10), (6, 10))
    party.take("burn the letter")
    assert party.view.won == ["Nothing today"]


@both_rule_sets
def test_the_furnace_lit_upstairs_gets_up_steam_below_and_stops_the_sale(rules):
    party = Visitors(rules)
    party.buy_a_stamp()
    party.go_down()
    assert "steam" not in party.state.flags
    for _ in range(3):
        party.do("wait")
    assert "steam" in party.state.flags
    party.meet_the_postmaster()
    assert not [label for label in party.labels() if "postage" in label or "you know" in label]


@pytest.mark.parametrize("order", [("reader", "writer", "rider"), ("writer", "reader", "rider", "reader")])
def test_the_wall_stays_shut_for_statues_out_of_order(order):
    party = Visitors("lotfp")
    party.go((21, 3), (21, 4))
    party.turn(*order)
    assert "statues-turned" not in party.state.flags


def test_its_pack_adds_a_class_and_a_build():
    example = adventures.load("dead-letters")
    assert assets.rule_set("lotfp", example).tables.classes["postboy"].name == "Postboy"
    assert "postboy" in [build.name for build in assets.rule_set("d12", example).tables.builds]
