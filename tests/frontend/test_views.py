"""The views give what the party knows, change nothing, and can be written as JSON."""

import json

import pytest

from crawler.core.records import to_plain
from crawler.frontend import (
    career,
    creatures,
    known_level,
    maps,
    market,
    notebook,
    packs,
    party,
    places,
    real_dice,
    referee,
    roster,
    situation,
    spellbooks,
    town,
)
from crawler.headless.pipe.replies import as_json
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from tests.support.secrets import PLAIN, SECRET, SECRETS, SHARED, world
from tests.support.table import Table, hero


def sheet_like_views(session):
    ids = [member.id for member in party.members(session)]
    return [
        situation.situation(session),
        creatures.foes_in_sight(session),
        party.members(session),
        party.fates_of_everyone(session),
        [party.character_sheet(session, each) for each in ids],
        [packs.pack_of(session, each) for each in ids],
        spellbooks.spellbooks(session),
        town.affairs(session),
        town.homecoming(session),
        market.wares(session),
        known_level.known_things(session),
        maps.text_map(session),
        list(notebook.sections(session).values()),
        [places.places(session, level) for level in maps.visited_levels(session)],
        places.here(session),
        career.career(session),
    ]


def test_two_worlds_that_differ_in_secrets_have_the_same_views():
    plain, secret = world(PLAIN, SHARED, 1), world(SECRET, SHARED | SECRETS, 1)
    for table in (plain, secret):
        table.walk("e e e e s")
    assert sheet_like_views(plain.session) == sheet_like_views(secret.session)
    assert known_level.known_level(plain.session) == known_level.known_level(secret.session)
    assert referee.secrets_of_level(plain.session) != referee.secrets_of_level(secret.session)


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_views_change_nothing_and_can_be_sent_as_json(rules):
    session = Launch(rules=rules, seed=1).open()
    session.send({"do": "stairs"})
    before = to_plain(session.ctx.state)
    written = json.dumps(as_json(sheet_like_views(session)))
    assert to_plain(session.ctx.state) == before
    assert '"bundle_name": "torch"' in written


def test_a_full_level_of_a_spell_plan_gives_up_its_oldest_choice():
    first, second, third = (spellbooks.KnownSpell(name, name, 1, "", []) for name in "abc")
    book = spellbooks.Spellbook(7, "Ann", [2], [first, second, third], prepared=[], planned=[first, second])
    assert book.plan_with(third)["spells"] == ["b", "c"]
    assert book.plan_with(first)["spells"] == ["a", "a"]
    assert book.plan_without(first) == {"do": "plan", "who": 7, "spells": ["b"]}
    assert book.plan_without(third)["spells"] == ["a", "b"]


def test_a_pack_counts_the_hands_in_use_and_the_time_left_in_a_light():
    table = Table("<..", party=[hero(items={"torch": 1, "tinderbox": 1})])
    hands = packs.pack_of(table.session, table.party[0].id).slots[0]
    assert (hands.id, hands.used, hands.capacity) == ("hands", 1, 2)
    assert hands.items[0].seconds_alight == 60 * 60
    assert "douse" in {option.command["do"] for option in packs.options_for(table.session, hands.items[0].id)}


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [("", []), ("3", [3]), (" 3, 4+5 ", [3, 4, 5]), (",", None), ("-1", None), ("²", None)],
)
def test_dice_are_read_as_people_type_them(typed, numbers):
    assert real_dice.read_numbers(typed) == numbers


def test_a_party_with_no_gear_is_warned_of_the_dark_and_of_getting_lost(tmp_path):
    new_party = NewParty(Launch(seed=1, save_dir=tmp_path))
    new_party.members.append(hero(items={}))
    assert len(roster.warnings(new_party)) == 2
    new_party.members.append(hero(name="Bo", items={"torch": 1, "tinderbox": 1, "paper": 1, "ink": 1}))
    assert roster.warnings(new_party) == []
    assert roster.move_member(new_party, 1, -5) == 0
    assert [member.name for member in roster.members(new_party)] == ["Bo", "Ann"]
