"""Standing with a faction: what moves it, what the log says, and how members then meet the party."""

import pytest

from crawler.engine.model.command import Drawback
from crawler.frontend import factions
from crawler.text import formatting
from tests.support.encounters import both_rule_sets, kind, member, named
from tests.support.table import Table
from tests.support.warren import reloaded

pytestmark = pytest.mark.rule("meet.factions")

GUILD = {"guild": {"name": "the Guild", "wants": "Dues."}, "crown": {"name": "the Crown"}}
ROOMS = "<L@M.+.N"
"""One member is beside the party, and another behind the door."""


def standing(change, faction="guild", **more):
    return {"do": "standing", "faction": faction, "change": change, **more}


def attitude(word, tag="guild"):
    return {"do": "attitude", "tag": tag, "attitude": word}


def hall(*choices, rules="lotfp", grid=ROOMS, declared=GUILD, **entry):
    """The first band's reaction is indifferent. Each choice is a list of effects on the lever."""
    lever = {"name": "lever", "choices": [{"label": "Pull", "effects": each} for each in choices]}
    porter = {"temper": "wary", "speaks": "local", "hands": True, "tags": ["guild"], "carries": ["pearl"]}
    legend = {"L": {"feature": lever}, "M": {"monsters": ["orc"]}, "N": {"monsters": ["orc"]}}
    return Table(
        grid,
        rules=rules,
        party=[member(rules, pack={"sp": 200, "ration": 5})],
        legend={mark: place for mark, place in legend.items() if mark in grid},
        monsters={"orc": kind(rules, **porter | entry)},
        factions=declared,
        dice={named(rules, "meet.reaction"): [3, 4]},
    )


def points(table):
    return {entry.id: entry.points for entry in factions.entries(table.session)}


def pull(table, number=0):
    if "pass" in table.offered():
        table.do("pass")
    table.do("choose", at=table.at("L"), choice=number)


def win_the_fight(table):
    """Returns all that was logged."""
    table.foes[0].hp = 1
    told = ""
    while table.state.fight:
        table.do("auto" if "auto" in table.session.verbs() else table.session.options()[0].command["do"])
        told += table.text()
    return told


def meet_the_next(table):
    table.do("travel", to=(5, 1))
    table.do("open", at=(6, 1))
    return table.ctx.band(table.foes[-1].band).attitude


@both_rule_sets
def test_after_a_murder_the_next_member_is_unfriendly_with_no_roll(rules):
    table = hall(rules=rules, morale=12)
    table.do("fight")
    told = win_the_fight(table)
    assert "Your standing with the Guild falls by 3, for the murder of an orc: unfriendly (-3)." in told
    assert meet_the_next(table) == "unfriendly"


def test_a_murder_forfeits_all_goodwill():
    table = hall([standing(9)], morale=12)
    pull(table)
    table.do("attack", target=table.foes[0].id)
    win_the_fight(table)
    assert points(table) == {"guild": -3}


def test_killing_one_who_began_it_costs_a_point_which_counts_in_the_next_reaction():
    table = hall([attitude("hostile", "orc")], morale=12)
    pull(table)
    win_the_fight(table)
    assert points(table) == {"guild": -1}
    del table.state.stances["orc"]
    table.load("meet.reaction", 3, 3)
    assert meet_the_next(table) == "unfriendly"


@both_rule_sets
@pytest.mark.parametrize("gift", ["bribe", "feed"])
def test_a_gift_gains_a_point_and_says_so_beforehand(rules, gift):
    table = hall(rules=rules)
    assert "pleases the Guild" in formatting.offer(table.quote(gift))
    table.do(gift)
    assert "Your standing with the Guild rises by 1, for a gift to an orc" in table.text()


def test_gifts_buy_no_more_than_a_hearing():
    table = hall([standing(3)])
    pull(table)
    table.do("approach", target=table.foes[0].id)
    table.do("bribe")
    assert points(table) == {"guild": 3}


@pytest.mark.parametrize(("face", "left"), [(1, -1), (6, -3)])
def test_a_picked_pocket_costs_more_if_the_thief_is_caught(face, left):
    table = hall()
    table.do("pass")
    table.load("skill.sleight", face)
    table.do("steal", target=table.foes[0].id)
    assert points(table) == {"guild": left}


def test_an_attack_says_whom_it_will_anger():
    quote = hall().quote("fight")
    assert "angers the Guild" in formatting.offer(quote)
    assert Drawback.ANGERS_A_FACTION in quote.drawbacks


@pytest.mark.parametrize(
    ("change", "mood"),
    [
        (-10, "hostile"),
        (-9, "unfriendly"),
        (-3, "unfriendly"),
        (3, "talkative"),
        (7, "talkative"),
        (8, "helpful"),
    ],
)
def test_the_number_settles_a_meeting(change, mood):
    table = hall([standing(change)], grid="<L@..+.N")
    pull(table)
    assert meet_the_next(table) == mood


@pytest.mark.parametrize(
    ("start", "word", "end"),
    [
        (0, "helpful", 8),
        (9, "unfriendly", -3),
        (-11, "unfriendly", -11),
        (9, "talkative", 9),
        (5, "indifferent", 0),
    ],
)
def test_an_attitude_effect_moves_the_standing_as_far_as_it_takes(start, word, end):
    table = hall([standing(start), attitude(word)], grid="<L@..+.N")
    pull(table)
    assert points(table) == {"guild": end}


def test_an_offence_does_not_calm_a_member_that_attacks_on_sight():
    table = hall([standing(-3)], grid="<L@..+.N", temper="hostile")
    pull(table)
    assert meet_the_next(table) == "hostile"


def test_a_faction_can_enrol_a_monster_that_lacks_its_tag():
    declared = {"guild": {"name": "the Guild", "members": ["orc"]}}
    table = hall([standing(8)], grid="<L@..+.N", declared=declared, tags=[])
    pull(table)
    assert meet_the_next(table) == "helpful"


def test_with_no_faction_declared_a_murder_is_not_remembered():
    table = hall(declared={}, morale=12)
    table.do("fight")
    assert "standing" not in win_the_fight(table)
    assert factions.entries(table.session) == [] and table.state.stances == {}


def test_a_choice_names_only_the_factions_that_the_party_knows():
    table = hall([standing(2), standing(-2, "crown")], [standing(-1, "crown")])
    table.do("pass")
    offer = formatting.offer(table.quote("choose", at=table.at("L"), choice=0))
    assert "pleases the Guild" in offer and "Crown" not in offer
    assert points(table) == {"guild": 0}
    pull(table, 1)
    assert "angers the Crown" in formatting.offer(table.quote("choose", at=table.at("L"), choice=0))


def test_the_reasons_are_kept_through_a_save_and_stop_at_the_limit():
    table = hall([standing(5, cause="a promise"), standing(5, cause="a promise"), standing(5)])
    pull(table)
    (entry,) = factions.entries(reloaded(table.session))
    assert entry.name == "The Guild"
    assert entry.lines == [
        "Standing: helpful (+12).",
        "Dues.",
        "+10 for a promise, 2 times.",
        "+2 for your dealings with the lever.",
    ]
