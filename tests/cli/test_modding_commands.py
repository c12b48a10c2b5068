"""`new`, `check` and `schema`, and playing another tool's map."""

import json
from pathlib import Path

import jsonschema
import pytest
import tomli

from crawler.files.locations import MAPS
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from tests.support.adventure_files import CELLAR, changed
from tests.support.doc_examples import EXAMPLES


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_adventure_is_faultless_and_plays(crawler, rules):
    assert crawler("new wet-crypt").status == 0
    report = json.loads(crawler("check wet-crypt.toml --json").out)
    assert (report["errors"], report["warnings"]) == ([], [])
    assert adventures.load("wet-crypt.toml").title == "Wet crypt"
    assert crawler(f"pipe wet-crypt.toml --rules {rules}").replies[0]["options"]


def test_a_new_adventure_links_to_a_schema_beside_it(crawler):
    crawler("new maps/crypt")
    link = Path("maps/crypt.toml").read_text().splitlines()[0].removeprefix("#:schema ")
    written = json.loads((Path("maps") / link).read_text())
    del written["$comment"]
    assert written == json.loads(crawler("schema").out)


def test_a_new_adventure_overwrites_nothing(crawler):
    Path("crypt.toml").write_text("mine")
    result = crawler("new crypt")
    assert result.status == 1 and "exists already" in result.err and Path("crypt.toml").read_text() == "mine"


def test_ones_own_adventure_is_known_by_name(crawler):
    crawler("new crypt --mine")
    assert crawler("check crypt").status == 0


def test_the_schema_accepts_what_we_ship_and_no_misspelt_key(crawler):
    validator = jsonschema.Draft7Validator(json.loads(crawler("schema").out))
    for text in [*(path.read_text("utf-8") for path in MAPS.rglob("*.toml")), *EXAMPLES.values()]:
        validator.validate(tomli.loads(text))
    assert not validator.is_valid(tomli.loads(changed("items =", "itms =")))


def test_check_lists_every_fault_with_its_line(crawler):
    Path("bad.toml").write_text(changed('"pearl"', '"perl"').replace("room =", "rom ="))
    result = crawler("check bad.toml --json")
    errors = json.loads(result.out)["errors"]
    assert result.status == 1 and [(each["file"], each["line"]) for each in errors] == [
        ("bad.toml", 9),
        ("bad.toml", 13),
    ]
    assert "did you mean 'room'" in result.err and "did you mean 'pearl'" in result.err


def test_check_counts_each_level(crawler):
    Path("cellar.toml").write_text(CELLAR)
    levels = json.loads(crawler("check cellar.toml --json").out)["levels"]
    assert levels[0].items() >= {"floor_cells": 13, "doors": 1, "secret_doors": 0, "keyed_rooms": 1}.items()


def test_another_tools_map_is_stocked_and_played_in_one_command(crawler):
    rows = ["#" * 21, *["#" + "." * 9 + "#" + "." * 9 + "#"] * 5, "#" * 21]
    rows[3] = "#<" + "." * 8 + "+" + "." * 9 + "#"
    Path("theirs.txt").write_text("\n".join(rows))
    replies = crawler("pipe theirs.txt --seed 1", {"do": "save", "path": "game.toml"}).replies
    assert all(reply["ok"] for reply in replies)
    legend = tomli.loads(Path("game.toml").read_text())["adventure"]["levels"][0]["legend"]
    assert any(place.get("monsters") or place.get("items") for place in legend.values())
