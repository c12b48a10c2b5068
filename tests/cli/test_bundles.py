"""`bundle` and `install`, and a zip wherever an adventure is wanted."""

import json
import zipfile

import pytest

from crawler.content import limits
from crawler.frontend import new_game
from crawler.loading import adventures

CRYPT = """title = "The Crypt"
author = "A. Sexton"
version = "1.0"
licence = "CC BY 4.0"
packs = ["beasts"]
grid = '''
#######
#<...a#
#######
'''
[legend.a]
items = ["bell"]
[items.clapper]
name = "the author's clapper"
"""
BEASTS = """[items.bell]
name = "bell"
[items.clapper]
name = "the pack's clapper"
"""
WHOLE = {"adventure.toml": CRYPT, "packs/beasts.toml": BEASTS}


def zip_of(path, members, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.fixture
def loose(tmp_path):
    (tmp_path / "crypt.toml").write_text(CRYPT)
    (tmp_path / "beasts.toml").write_text(BEASTS)
    return tmp_path / "crypt.toml"


def test_a_needed_pack_lies_under_the_adventure(loose):
    items = adventures.load(str(loose)).items
    assert items["bell"].name == "bell"
    assert items["clapper"].name == "the author's clapper"


def test_a_missing_pack_is_the_only_fault(crawler, loose):
    loose.with_name("beasts.toml").unlink()
    (fault,) = json.loads(crawler("check crypt.toml --json").out)["errors"]
    assert fault["line"] == 5
    assert "needs the pack 'beasts'" in fault["message"]


@pytest.mark.parametrize("name", ["../beasts", "/beasts", "C:/beasts"])
def test_a_pack_is_named_and_not_given_a_path(crawler, loose, name):
    loose.write_text(CRYPT.replace('"beasts"', f'"{name}"'))
    assert 'packs = ["beasts"]' in crawler("check crypt.toml").err


def test_a_bundle_carries_its_packs_to_a_clean_home(crawler, loose, home):
    before = adventures.load(str(loose))
    assert crawler("bundle crypt.toml -o crypt.zip").status == 0
    loose.unlink()
    loose.with_name("beasts.toml").unlink()
    assert "By A. Sexton. Version 1.0. Licence: CC BY 4.0." in crawler("install crypt.zip").out
    assert [path.name for path in home.rglob("*")] == ["maps", "crypt.zip"]
    assert adventures.load("crypt") == before


@pytest.mark.parametrize(
    "command",
    ["check", "preview", "pipe", "play --plain --quick", "sim --bot careful --runs 1 --jobs 1", "install"],
)
def test_every_command_takes_a_zip(crawler, tmp_path, command):
    zip_of(tmp_path / "crypt.zip", WHOLE)
    result = crawler(f"{command} crypt.zip")
    assert result.status == 0
    assert result.out


def test_a_folder_of_levels_comes_through_whole(crawler):
    assert "the game ships" in crawler("bundle campaign").err
    assert adventures.load("campaign.zip") == adventures.load("campaign")


@pytest.mark.parametrize(
    "members",
    [
        {f"The Crypt/{name}": text for name, text in WHOLE.items()},
        {f"a\\b\\{name}".replace("/", "\\"): text for name, text in WHOLE.items()},
        {f"./{name}": text.replace("\n", "\r\n").encode("utf-16") for name, text in WHOLE.items()},
        WHOLE | {"__MACOSX/._adventure.toml": b"\0\5\x16\7", ".DS_Store": b"\0", "map.png": b"\x89PNG"},
        {"Crypt/Adventure.TOML": CRYPT, "beasts/items.toml": BEASTS},
        {"mine/crypt.toml": CRYPT, "mine/beasts.toml": BEASTS},
    ],
)
def test_zips_as_people_make_them(loose, members):
    made = zip_of(loose.with_name("Crypt.ZIP"), members)
    assert adventures.load(str(made)) == adventures.load(str(loose))


def test_a_fault_names_the_member_and_the_line(crawler, tmp_path, home):
    zip_of(tmp_path / "crypt.zip", WHOLE | {"packs/beasts.toml": BEASTS + "wieght = 3\n"})
    for command in ("check", "install"):
        result = crawler(f"{command} crypt.zip")
        assert result.status == 1
        assert "crypt.zip/packs/beasts.toml:5:" in result.err.replace("\\", "/")
    assert not home.exists()


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ({"../other.toml": ""}, "leads out of the zip"),
        ({"C:\\other.toml": ""}, "leads out of the zip"),
        ({"./adventure.toml": ""}, "two files of this name"),
        ({f"{n}.txt": "" for n in range(limits.BUNDLE_MEMBERS - 1)}, "at most 2,000 files"),
        ({"notes.txt": bytes(limits.FILE_BYTES)}, "at most 64 MB"),
    ],
)
def test_what_a_bundle_may_not_hold(crawler, tmp_path, home, extra, said):
    zip_of(tmp_path / "crypt.zip", WHOLE | extra)
    assert said in crawler("install crypt.zip").err
    assert not home.exists()


def test_two_adventures_in_one_zip_are_both_named(crawler, tmp_path):
    zip_of(tmp_path / "both.zip", {"one.toml": CRYPT, "two.toml": CRYPT})
    assert "one.toml, two.toml" in crawler("check both.zip").err


def test_a_damaged_zip_is_right_or_refused(loose):
    path = zip_of(loose.with_name("crypt.zip"), WHOLE)
    whole = path.read_bytes()
    right = adventures.load(str(loose))
    refused = 0
    for at in range(0, len(whole), 3):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        try:
            assert adventures.load(str(path)) == right
        except adventures.InputError:
            refused += 1
    assert refused > len(whole) // 6


def test_a_newer_edition_replaces_the_older_which_is_kept(crawler, tmp_path, home):
    first = zip_of(tmp_path / "crypt.zip", WHOLE).read_bytes()
    crawler("install crypt.zip")
    assert "there already" in crawler("install crypt.zip").out
    zip_of(tmp_path / "crypt.zip", WHOLE | {"adventure.toml": CRYPT.replace('"1.0"', '"1.1"')})
    crawler("install crypt.zip")
    assert adventures.load("crypt").version == "1.1"
    assert (home / "maps" / "replaced" / "crypt-1.zip").read_bytes() == first


def test_installing_leaves_the_players_own_file_and_its_name(crawler, tmp_path, own_file):
    mine = own_file("maps/Crypt.toml", 'title = "Mine"\ngrid = "<.."')
    zip_of(tmp_path / "crypt.zip", WHOLE)
    assert "'crypt-2'" in crawler("install crypt.zip").out
    assert adventures.locate("Crypt") == mine
    assert adventures.load("crypt-2").title == "The Crypt"


def test_a_shipped_name_is_reported_however_it_arrives(crawler, tmp_path, home):
    zip_of(home / "maps" / "demo.zip", WHOLE)
    assert "is called 'demo-2'" in crawler("check demo").err
    listed = {each.name: each for each in new_game.installed_adventures([])}
    assert listed["demo-2"].byline.startswith("By A. Sexton.")
    assert "this one is 'demo-2'" in listed["demo-2"].byline
    zip_of(tmp_path / "starter.zip", WHOLE)
    assert "ships an adventure called 'starter'" in crawler("install starter.zip").out
    assert adventures.load("starter-2").title == "The Crypt"


def test_bundling_replaces_a_file_only_when_forced(crawler, loose):
    (out := loose.with_name("crypt.zip")).write_text("something else")
    assert crawler("bundle crypt.toml").status == 1
    assert out.read_text() == "something else"
    assert crawler("bundle crypt.toml --force").status == 0
    assert zipfile.is_zipfile(out)


def test_an_author_bundles_the_working_copy_and_not_the_installed_one(crawler, loose):
    crawler("install crypt.toml")
    loose.write_text(CRYPT.replace('"1.0"', '"1.1"'))
    crawler("bundle crypt")
    assert adventures.load("crypt.zip").version == "1.1"
    assert "write ./crypt.toml" in crawler("check crypt").err


def test_a_new_adventure_with_a_shipped_name_is_reported(crawler):
    assert "is called 'demo-2'" in crawler("new demo --mine").err
