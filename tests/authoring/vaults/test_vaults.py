"""Vaults are sound however they are turned, are placed in every dungeon, and can come from a pack."""

import re
from functools import cache

import pytest
import tomli
from msgspec import convert

from crawler.authoring import report
from crawler.authoring.checking import examine
from crawler.authoring.generating import generate
from crawler.authoring.vaults import faults, trial
from crawler.authoring.vaults.picture import ORIENTATIONS, Orientation, Picture
from crawler.authoring.vaults.tables import drawn, tables
from crawler.cli import main
from crawler.content.pack import Pack
from crawler.core.errors import InputError
from crawler.loading import adventures, assets, mentions
from tests.support.paths import ROOT

VAULTS = drawn(tables().vaults)
GATE, PURSE = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/modding/vaults.md").read_text(), re.DOTALL)


@cache
def dungeon(seed, levels=3):
    return generate(seed, levels)


def vaults_on(level, known=VAULTS):
    return [name for name in known if f"{name}-c" in level.legend]


@pytest.fixture
def pack_file(tmp_path):
    def write(text):
        (path := tmp_path / "gate.toml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("name", VAULTS)
def test_a_vault_has_no_finding_in_any_orientation(name):
    """The orientations take turns at its variants, and at party levels from 1 to 10."""
    for number, (way, level) in enumerate(zip(ORIENTATIONS, (1, 2, 3, 4, 5, 7, 9, 10), strict=True)):
        vault = trial.as_dealt(name, VAULTS[name], number, way)
        assert examine(trial.trial([vault], Pack(), level, seed=number)) == []


@pytest.mark.parametrize("name", VAULTS)
def test_a_vault_has_a_clue_and_no_danger_of_the_shipped_adventures(name):
    shared = assets.things()
    (level,) = trial.trial([trial.as_dealt(name, VAULTS[name])], Pack()).levels
    (clue,) = level.legend[f"{name}-c"].triggers
    assert clue.on == "enter"
    assert clue.effects[0].text
    written = set(re.findall(r"'([\w-]+)'", str(VAULTS[name]["legend"])))
    named = {each.id for each in mentions.in_level((), level) if each.sort in ("trap", "monster lot")}
    assert not named & written & {*shared.monsters, *shared.traps}


def test_the_eight_orientations_differ_and_words_turn_with_the_picture():
    drawing = "ab#\n###"
    assert len({tuple(sorted(Picture(drawing, way).glyphs.items())) for way in ORIENTATIONS}) == 8
    clockwise = Orientation(mirrors_down=True, swaps_axes=True)
    assert Picture(drawing, clockwise).glyphs[1, 0] == "a"
    assert clockwise.directions()["north"] == "east"
    assert clockwise.directions()["north-east"] == "south-east"


def test_a_guardian_and_a_prize_grow_with_the_party():
    low, high = (trial.by_name("staff-only", 1, level, None) for level in (1, 10))
    assert low.monsters["staff-only-porter"].threat < high.monsters["staff-only-porter"].threat
    low, high = (trial.by_name("weak-bridge", 1, level, None) for level in (1, 10))
    assert low.items["weak-bridge-bell"].price < high.items["weak-bridge-bell"].price


@pytest.mark.parametrize("size", [(1, 3), (2, 3), (3, 12)])
def test_every_level_has_one_or_two_and_none_comes_twice(size):
    placed = [vaults_on(level) for level in dungeon(*size).levels]
    assert all(1 <= len(names) <= 2 for names in placed)
    names = [name for on_level in placed for name in on_level]
    assert len(set(names)) == len(names)


def test_a_packs_vault_is_placed_first_and_the_dungeon_needs_the_pack_no_more():
    made = generate(1, 1, extra=convert(tomli.loads(GATE.replace('"sp"', '"SP"')), Pack))
    assert made.levels[0].legend["wishing-gate-p"].feature.choices[0].needs == "sp"
    assert vaults_on(made.levels[0], ["wishing-gate"])
    assert not made.vaults
    assert examine(made) == []


@pytest.mark.parametrize("text", [GATE, PURSE])
def test_the_manuals_vaults_can_be_checked_previewed_and_tried(text, pack_file, capsys):
    path = pack_file(text)
    checked = report.check(path)
    assert (checked.errors, checked.warnings) == ([], [])
    (name,) = tomli.loads(text)["vaults"]
    out = path.with_name("try.toml")
    main(["generate", "--vault", name, "--pack", str(path), "-o", str(out)])
    (level,) = adventures.load(out).levels
    capsys.readouterr()
    main(["preview", str(path)])
    room = next(place.room for place in level.legend.values() if place.room)
    assert room.name in capsys.readouterr().out


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ("+..cpD", "#..cpD", 4, "gaps in its outer wall"),
        ("#A...#B...#", "#A...#B.<.#", 4, "stairs"),
        ("#A...#B...#", "#A.?.#B...#", 4, "'?'"),
        ("#....#....#", "#....#....#" + "#" * 11, 4, "22 by 5"),
        ('["$hoard"]', '["$hord"]', 17, "hord"),
        ('place = "D"', 'place = "Z"', 19, "Z"),
        ("portcullis = true", "portculis = true", 16, "portcullis"),
        ("${beast}'s", "${best}'s", 1, "${best}"),
        ('{ beast = "hare" }', '"hare"', 10, "variants"),
    ],
)
def test_a_fault_is_named_at_its_line_and_stops_the_generator(right, wrong, line, said, pack_file):
    path = pack_file(GATE.replace(right, wrong))
    (error,) = report.check(path).errors
    assert said in error.message
    assert error.line == line
    with pytest.raises(InputError):
        faults.load_packs([path])
    with pytest.raises(InputError):
        generate(1, 1, extra=adventures.load_packs([path]))


def test_a_vault_that_shuts_the_party_in_is_warned_of(pack_file):
    path = pack_file(
        GATE.replace("portcullis = true", 'one_way = "east"').replace('"open", place = "D"', '"noise"')
    )
    (warning,) = report.check(path).warnings
    assert (warning.row, warning.column) == (3, 6)
