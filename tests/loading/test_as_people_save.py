"""However a file was typed or saved, it means what the clean one does."""

import codecs

import pytest

from crawler.loading import adventures
from crawler.session.launch import Launch
from crawler.session.session import Session
from tests.support.adventure_files import CELLAR, changed, faults, written
from tests.support.player import run

INDENTED = CELLAR.replace("\n#", "\n    #")
VARIANTS = {
    "bom": b"\xef\xbb\xbf" + CELLAR.encode(),
    "crlf": CELLAR.replace("\n", "\r\n"),
    "notepad": CELLAR.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": codecs.BOM_UTF16_BE + CELLAR.encode("utf-16-be"),
    "trailing spaces": CELLAR.replace("\n", "  \n"),
    "indented": INDENTED,
    "indented by tabs": CELLAR.replace("\n#", "\n\t#"),
    "ragged": changed("#....#..#", "#....#.."),
    "long table": changed('"Hall", ', '"Hall", # its name\n  ').replace('"Damp."', '"Damp.",\n'),
    "hex escape": changed('kind = "goblin"', 'kind = "g\\x6fblin"'),
    "loose dice": changed("1d6+1", "1D6 + 1"),
    "capital monster": changed('kind = "goblin"', 'kind = "Goblin"'),
    "capital item": changed('"pearl"', '"PEARL "'),
    "capital word": changed('"light"', '"Light"').replace('do = "condition"', 'do = "Condition"'),
    "capital condition": changed('"sickened"', '"Sickened"'),
}


def played(path):
    session = Session.start(adventures.load(str(path)), "lotfp", 1)
    for _ in range(3):
        session.send({"do": "explore"})
    return session.ctx.state


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_game_comes_of_it(tmp_path, variant):
    state = played(written(tmp_path, VARIANTS[variant], "other.toml"))
    assert state.monsters
    assert state == played(written(tmp_path, CELLAR))


def test_any_script_will_do_in_paths_names_ids_and_the_grid(tmp_path):
    text = (
        CELLAR.replace("[monsters.goblin]", '[monsters."\u9b3c"]')
        .replace("goblin", "\u9b3c")
        .replace("Hall", "\u0417\u0430\u043b")
    )
    text = (
        text.replace('glyph = "g"', 'glyph = "\u9b3c"')
        .replace(".A.", ".\u0416.")
        .replace("legend.A", 'legend."\u0416"')
    )
    state = played(written(tmp_path, text, "\u5730\u7262/caf\u00e9 \U0001f525.toml"))
    assert {one.name for one in state.monsters} == {"\u9b3c"}


def test_two_ids_that_differ_only_in_case_are_left_apart(tmp_path):
    extra = '[items.Key]\nname = "a"\n[items.key]\nname = "b"\n'
    assert adventures.load(str(written(tmp_path, changed('"pearl"', '"Key"') + extra))).levels[0].legend[
        "g"
    ].items == ["Key"]
    assert "there is no item 'KEY'" in faults(tmp_path, changed('"pearl"', '"KEY"') + extra)[0][1]


@pytest.mark.pitfall("fatal-data-file")
def test_a_ten_line_file_in_the_users_folder_is_listed_beside_a_broken_one(home):
    written(home / "maps", "title = \"Hut\"\ngrid = '''\n#####\n#...#\n#####'''", "hut.toml")
    written(home / "maps", b"\xff\x00", "broken.toml")
    written(home / "maps", "", "._hut.toml")
    assert {"starter", "hut", "broken"} <= set(
        adventures.installed()
    ) and "._hut" not in adventures.installed()

    async def script(player):
        await player.press("n")
        assert (
            "Hut" in player.screen
            and "cannot be read" in player.screen
            and "The Drowned Tithe" in player.screen
        )

    run(script, Launch())


def test_loading_writes_nothing_in_the_users_folder(home):
    adventures.load("starter")
    assert not list(home.rglob("*"))
