"""Typing in a paper sheet, and what a new level shows."""

import pytest

from crawler.frontend import level_up
from crawler.frontend.sheet_form import SheetForm
from crawler.loading import adventures
from crawler.session import party_making
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import Session
from tests.support.companies import do, go_home


def form_with(tmp_path, **entries):
    form = SheetForm(NewParty(Launch("demo", save_dir=tmp_path)))
    for entry, text in (
        {"name": "Hob", "class": "specialist", "abilities": "9 10 11 12 13 14"} | entries
    ).items():
        form.set(entry, text)
    return form


@pytest.mark.parametrize(
    "scores", ["9, 10, 11, 12, 13, 14", "CHA 14 wis 13, Int: 12, con 11, dex=10, Strength 9"]
)
def test_a_sheet_is_read_as_people_write_it(tmp_path, scores):
    form = form_with(
        tmp_path,
        abilities=scores,
        xp="3,000",
        skills="Search 3 in 6, Sleight of Hand 2",
        gear="dagger,1,000 sp",
    )
    assert form.add_to_party(), form.problems
    (hob,) = form.party.characters
    assert list(hob.sheet.scores.values()) == [9, 10, 11, 12, 13, 14]
    assert (hob.level, hob.sheet.points) == (3, {"search": 2, "sleight": 1})
    assert {item.kind: item.count for item in hob.items} == {"dagger": 1, "sp": 1000}


def test_an_impossible_sheet_joins_only_if_the_referee_allows(tmp_path):
    form = form_with(tmp_path, hp="50")
    assert not form.add_to_party()
    assert [row.id for row in form.rows if row.has_problem] == ["hp"]
    form.toggle_waived()
    assert form.add_to_party()


def test_a_half_typed_sheet_is_kept(tmp_path):
    form = form_with(tmp_path)
    form.party.keep()
    (party,), _ = party_making.find(Launch(save_dir=tmp_path))
    assert party.typed == form.party.typed


@pytest.mark.parametrize(
    ("rules", "xp", "name", "gain", "to_choose"),
    [
        ("lotfp", 2000, "Aldith", "Attack bonus: +2 to +3", []),
        ("lotfp", 1500, "Cecily", "Hit points: +", ["2 skill points to spend"]),
        # Two levels at once, at 5 mana each, on a Spirit of 13.
        ("d12", 3500, "Ambrose", "Mana: 70 to 80", ["2 attribute points to spend"]),
    ],
)
def test_a_level_shows_its_gains_and_its_choices(rules, xp, name, gain, to_choose):
    session = Session.start(adventures.load("demo"), rules, 1, {"wandering": "off"})
    session.ctx.state.deed_xp = xp * len(session.ctx.state.party)
    go_home(session)
    member = next(each for each in level_up.level_ups(session) if each.name == name)
    assert any(line.startswith(gain) for line in member.gains)
    assert member.to_choose == to_choose
    for _ in range(2 if to_choose else 0):
        command = level_up.choices(session, member.who)[0].command
        do(session, command.pop("do"), **command)
    assert level_up.choices(session, member.who) == []
