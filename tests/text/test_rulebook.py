"""The rulebook is whole, and its numbers are the engine's."""

import json
import runpy

import msgspec
import pytest

from crawler.content.pack import Pack
from crawler.documents.rulebook import Book
from crawler.loading import assets
from crawler.loading.rulebook import rulebook
from crawler.rules.registry import RULE_SETS
from crawler.text import matching
from crawler.text.catalogue import t
from crawler.text.placeholders import fill
from tests.support.paths import ROOT
from tests.support.table import Table

DOCS = ROOT / "docs"


def pages(rules_id="lotfp", **content):
    return Book.shipped(rules_id, msgspec.convert(content, Pack)).pages


@pytest.mark.parametrize("rules_id", [*RULE_SETS, None])
def test_every_rule_has_an_example_and_links_and_nothing_left_to_fill(rules_id):
    book = Book.shipped(rules_id).pages
    assert book.keys() == rulebook(rules_id).keys()
    for page in book.values():
        assert page.example, page.id
        assert page.see, page.id
        assert not {"{", "}", "|"} & set(page.words), page.id
        assert t("rulebook.usual_figures") not in page.text
        assert all(grid.rows for grid in page.tables), page.id
        for other in page.see:
            assert page.id in [*book[other].see, *book[other].linked_from]


def test_every_link_as_written_names_a_rule():
    assert {link for rule in rulebook().values() for link in rule.see} <= rulebook().keys()


def test_a_shared_rule_links_to_its_own_rule_sets_rules_and_uses_its_party():
    lotfp, d12 = pages()["move.grid"], pages("d12")["move.grid"]
    assert (lotfp.see, d12.see) == (["move.pace", "load.speed"], ["move.pace", "d12.load"])
    assert (lotfp.example.split()[0], d12.example.split()[0]) == ("Aldith", "Maud")


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{a.big_sum} sp, {a.half}", "1,500 sp, 0.5"),
        ("{a.half|%} {-n|+} {n|+} {n|nth} {n + 10|nth} {n + 19|nth}", "50% -2 +2 2nd 12th 21st"),
        ("{n|turns}, {n - 1|turns}", "2 turns, 1 turn"),
        ("{6|time}, {60|time}, {1200|time}", "6 seconds, 1 minute, 2 turns"),
        ("{row}; {row|or}; {row|slashes}; {row[1]}", "1, 2 and 3; 1, 2 or 3; 1/2/3; 2"),
        ("{total := 9 + n}, {total >= 11|a hit/a miss}, {total >= 12|a hit/a miss}", "11, a hit, a miss"),
        ("{'Ld4'|at level 3} {'3d6x10'|dice} {(2, 4)|fraction}", "3d4 3d6 x 10 1/2"),
        ("{name}", "{n} [b]"),
    ],
)
def test_placeholders(text, filled):
    names = {"a": {"big-sum": 1500, "half": 0.5}, "n": 2, "row": [1, 2, 3], "name": "{n}\x1b[b]"}
    assert fill(text, names) == filled


def test_a_packs_numbers_change_the_text_the_example_and_its_outcome():
    usual, changed = (
        pages(rules={"lotfp": {"combat": changes}})["fight.parry"] for changes in ({}, {"warrior_parry": 1})
    )
    assert "adds 4 to AC" in usual.text
    assert "17 + 4 = 21. It rolls 17 +1 = 18 and misses" in usual.example
    assert "adds 1 to AC" in changed.text
    assert "17 + 1 = 18. It rolls 17 +1 = 18 and still hits" in changed.example


def test_tables_gain_a_packs_rows():
    knight = {"like": "fighter", "name": "Knight", "least_hp": 9}
    (grid,) = pages(rules={"lotfp": {"classes": {"knight": knight}}})["make.hit-points"].tables
    assert (grid.rows[0], grid.rows[-1]) == (["Fighter", "d8", "8"], ["Knight", "d8", "9"])


def test_the_tuning_changes_the_text():
    rules = assets.rule_set("lotfp")
    rules.tuning = msgspec.structs.replace(rules.tuning, force_tries=1)
    assert "up to 1 try," in Book(rules).pages["door.stuck"].text


def test_a_game_shows_its_own_adventures_items_and_town():
    torch = {"name": "torch", "light": {"feet": 15, "turns": 2}}
    table = Table("<.", items={"torch": torch}, town={"inn": {"price": 7}})
    book = Book.of_game(table.ctx).pages
    assert "15 ft round a torch, 30 ft round a lantern" in book["light.radius"].text
    assert "4 x 2 = 8 turns" in book["light.burn"].example
    assert "which is 7 sp" in book["town.days"].text


def test_data_that_does_not_fit_a_rule_is_owned_up_to_in_that_rule_alone():
    book = pages(items={"candle": {"name": "a candle with no wick"}})
    assert book["light.radius"].text.endswith(t("rulebook.usual_figures"))
    assert t("rulebook.usual_figures") not in book["door.stuck"].text


def test_examples_keep_their_characters_when_a_pack_replaces_the_party():
    solo = {"name": "Items", "calling": "fighter", "scores": [10] * 6, "hp": 8, "items": {}}
    book = pages(rules={"lotfp": {"party": [solo]}})
    assert not any(t("rulebook.usual_figures") in page.text for page in book.values())
    assert book["fight.attack"].example.startswith("Aldith")


def ready_table(grid, rules="lotfp", who=0, **more):
    return Table(grid, rules=rules, party=assets.rule_set(rules).ready_party()[who:], **more)


@pytest.mark.rule("door.stuck")
@pytest.mark.parametrize(("rules", "rule", "face"), [("lotfp", "door.stuck", 3), ("d12", "d12.explore", 5)])
def test_the_door_of_the_example_gives_in_play_with_the_same_sum(rules, rule, face):
    table = ready_table(".....<D.", rules, legend={"D": {"door": {"stuck": True}}})
    table.walk("e")
    table.load(rule, face)
    table.do("force", at=table.at("D"))
    (roll,), example = table.rolls(rule), Book.of_game(table.ctx).pages[rule].example
    sums = {"lotfp": f"= {roll.check.needed} in 6", "d12": f"= {roll.total} against {roll.check.needed}"}
    assert roll.passed
    assert sums[rules] in example
    assert "gives" in example


def test_the_command_prints_all_of_a_rule(crawler):
    out = " ".join(crawler("rules load.speed").out.split())
    assert "[load.speed], from the original rules" in out
    assert "lightly encumbered 2 90 30" in out
    assert "Example: With 2 points Aldith" in out
    assert "See: load.points," in out
    assert "Linked from: " in out
    assert "[move.pace], a house ruling" in crawler("rules move.pace").out


def test_the_command_takes_packs_and_adventures(crawler, tmp_path):
    (tmp_path / "pack.toml").write_text("[rules.lotfp.combat]\naim = 7\n")
    (tmp_path / "map.toml").write_text('title = "T"\ngrid = "<."\n[rules.lotfp.combat]\naim = 9\n')
    for flags, aim in (("", "+4"), ("--pack pack.toml", "+7"), ("--adventure map.toml", "+9")):
        (rule,) = json.loads(crawler(f"rules fight.aim --json {flags}").out)
        assert f"gives {aim} to" in rule["text"]
        assert f"{aim} aim" in rule["example"]
        assert (rule["title"], rule["origin"], rule["see"][0]) == ("Aiming", "notes", "fight.into-melee")


def test_the_manuals_page_is_up_to_date():
    written = runpy.run_path(str(DOCS / "make_rules.py"))["markdown"]()
    assert (DOCS / "reference" / "rules.md").read_text("utf-8") == written, "run: python docs/make_rules.py"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", ["Research a spell", "Search the room", "Cure Light Wounds"]),
        ("SEARCH", ["Search the room", "Research a spell"]),
        ("srch", ["Search the room"]),
        ("serach", ["Search the room"]),
        ("room sea", ["Search the room"]),
        ("clw", ["Cure Light Wounds"]),
        ("heals", ["Cure Light Wounds"]),
        ("[/]", []),
    ],
)
def test_fuzzy_matching(query, found):
    things = {"Research a spell": "", "Search the room": "", "Cure Light Wounds": "Heals d6"}
    assert matching.best_first(query, [(name, name, more) for name, more in things.items()]) == found


def test_a_search_puts_the_start_of_a_word_before_its_middle():
    assert Book.shipped().look_up("tie")[0].id == "fight.ties"
