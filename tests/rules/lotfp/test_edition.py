"""The table option that chooses between the notes and the printed book."""

import pytest

from crawler.core.dice import Streams
from crawler.session import restoring, saving
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import Session
from tests.support.lotfp_fights import ARMED, altar, fight, swing, touch
from tests.support.paths import RELEASED
from tests.support.table import hero, monster

NOTES = {}
BOOK = {"edition": "book"}


@pytest.mark.rule("fight.attack")
@pytest.mark.parametrize(
    ("options", "ac", "face", "hits", "why"),
    [
        (NOTES, 23, 20, False, ""),
        (NOTES, 22, 20, True, ""),
        (NOTES, 3, 1, True, ""),
        (NOTES, 4, 1, False, ""),
        (BOOK, 23, 20, True, "a natural 20 always succeeds"),
        (BOOK, 22, 20, True, ""),
        (BOOK, 23, 19, False, ""),
        (BOOK, 3, 1, False, "a natural 1 always fails"),
        (BOOK, 4, 1, False, ""),
        (BOOK, 3, 2, True, ""),
    ],
)
def test_only_the_book_lets_a_20_or_a_1_decide_an_attack_and_the_log_says_so(options, ac, face, hits, why):
    table = fight(foe=monster(hp=30, stats={"ac": ac}), options=options)
    table.load("fight.attack", face, 5)
    table.do("attack", target=table.foes[0].id)
    assert (table.foes[0].hp < 30) == hits
    assert why in table.text() if why else "natural" not in table.text()


@pytest.mark.rule("fight.attack")
@pytest.mark.parametrize(("options", "chance"), [(NOTES, 0), (BOOK, 1 / 20)])
def test_the_quote_follows_the_option(options, chance):
    table = fight(foe=monster(stats={"ac": 30}), options=options)
    assert table.quote("attack", target=table.foes[0].id).chance == chance


@pytest.mark.rule("save.roll")
def test_the_log_says_when_a_1_fails_a_save():
    table = altar([{"do": "save", "against": "magic", "bonus": 30}])
    table.load("save.roll", 1)
    touch(table)
    assert "a natural 1 always fails" in table.text()


@pytest.mark.rule("make.attack-bonus")
@pytest.mark.parametrize(
    ("options", "level", "bonus"),
    [(NOTES, 10, 11), (NOTES, 20, 21), (BOOK, 8, 9), (BOOK, 9, 10), (BOOK, 10, 10)],
)
def test_only_the_book_stops_a_fighter_at_10(options, level, bonus):
    table = fight(party=[hero(level=level, items=ARMED)], options=options)
    assert swing(table, 2).total == 2 + bonus


@pytest.mark.rule("make.attack-bonus")
@pytest.mark.parametrize("options", [NOTES, BOOK])
@pytest.mark.parametrize("limit", [5, 15])
def test_a_packs_own_limit_holds_either_way(options, limit):
    table = fight(party=[hero(level=20, items=ARMED)])
    adventure = table.ctx.adventure
    adventure.rules = {"lotfp": {"making": {"best_attack_bonus": limit}}}
    session = Session.start(adventure, "lotfp", 1, options, [hero(level=20)])
    assert session.ctx.rules.export(session.ctx.state.party[0])["attack_bonus"] == limit


@pytest.mark.rule("make.abilities")
@pytest.mark.parametrize(
    ("options", "scores"), [(NOTES, [6, 9, 3, 12, 15, 18]), (BOOK, [3, 6, 9, 12, 18, 15])]
)
def test_scores_are_swapped_freely_but_only_once_by_the_book(options, scores):
    party = NewParty(Launch(rules="lotfp", options=options))
    party.dice = Streams(1, loaded={"make.abilities": sorted([1, 2, 3, 4, 5, 6] * 3)})
    draft = party.character_to_make()
    picks = ["str", "dex", "wis", "cha"] if options else ["str", "dex", "dex", "con"]
    for ability in picks:
        draft.act("abilities", ability)
    assert list(party.rules.export(draft.character())["abilities"].values()) == scores


@pytest.mark.rule("fight.attack")
def test_the_referee_can_change_it_in_play():
    table = fight(foe=monster(stats={"ac": 30}))
    table.do("ref.option", name="edition", value="book")
    assert swing(table, 20).passed


@pytest.mark.parametrize(
    "name", ["format-1-lotfp", "format-2-lotfp", "format-2-fight-lotfp", "format-2-town"]
)
def test_a_game_saved_before_the_option_existed_keeps_the_books_way(name, tmp_path):
    saving.save(restoring.load(RELEASED / f"{name}.toml"), tmp_path / "again.toml")
    session = restoring.load(tmp_path / "again.toml")
    assert session.ctx.state.options["edition"] == "book"
    assert session.setup.options["edition"] == "book"
    assert session.ctx.rules.export(hero(level=20))["attack_bonus"] == 10


def test_a_released_fight_still_misses_on_a_1_whatever_the_total():
    session = restoring.load(RELEASED / "format-2-fight-lotfp.toml")
    for foe in session.ctx.monsters:
        foe.sheet.ac = -20
    [attack, *_] = session.options(verbs=["attack"])
    assert attack.quote.chance == 19 / 20


def test_a_new_game_is_still_by_the_notes_when_it_is_opened_again(tmp_path):
    saving.save(fight().session, tmp_path / "new.toml")
    assert restoring.load(tmp_path / "new.toml").ctx.state.options["edition"] == "notes"
