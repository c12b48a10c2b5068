"""No export replaces a file that it did not write, or one that has been edited since."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from crawler.cli import preview
from crawler.core.errors import InputError
from crawler.documents import journal
from crawler.documents.exports import Export
from crawler.session import saving
from tests.support.plain import Listener
from tests.support.player import run
from tests.support.table import Table
from tests.support.town import below, every_rule_set


def edit(path):
    """In the middle, so that the checksum stays where it was."""
    path.write_bytes(path.read_bytes().replace(b"\n", b"\nby hand\n", 1))
    return path.read_bytes()


def only_file(folder):
    (path,) = folder.iterdir()
    return path


@pytest.fixture
def victim(tmp_path):
    (path := tmp_path / "victim.txt").write_text("precious")
    yield path
    assert path.read_text() == "precious"


@pytest.mark.parametrize(
    ("change", "blocked"),
    [
        (lambda data: data, False),
        (lambda data: data.replace(b"\n", b"\r\n"), False),
        (lambda data: b"", False),
        (lambda data: data.replace(b"old", b"odd"), True),
        (lambda data: data + b"a note\n", True),
        (lambda data: data.replace(b" -->", b" --> a note"), True),
        (lambda data: b"old\n", True),
        (lambda data: b"new\n", True),
        (lambda data: b"\xff\xfe", True),
    ],
)
def test_only_an_unedited_export_gives_way(tmp_path, change, blocked):
    Export(path := tmp_path / "a.md", "old\n", "sheets").write_as_told()
    path.write_bytes(change(path.read_bytes()))
    assert Export(path, "new\n", "sheets").is_blocked() == blocked


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "a.md").write_text("mine")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space"):
        Export(path, "new\n", "sheets").write_as_told(force=True)
    assert only_file(tmp_path).read_text() == "mine"


def test_a_private_file_stays_private_and_a_device_stays_a_device(tmp_path):
    (path := tmp_path / "a.md").touch(0o600)
    mode = path.stat().st_mode
    Export(path, "new\n", "sheets").write_as_told()
    assert path.stat().st_mode == mode and path.read_text().startswith("new\n")
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    Export(pipe, "new\n").write_as_told()
    assert os.read(reader, 99) == b"new\n" and pipe.is_fifo()
    os.close(reader)


@pytest.mark.parametrize(
    ("command", "name"), [("preview demo --svg", "a.svg"), ("export --what handout -o", "a.html")]
)
def test_a_command_repeats_smoothly_but_wants_force_for_an_edited_file(crawler, command, name):
    assert crawler(f"{command} {name}").status == crawler(f"{command} {name}").status == 0
    edited = edit(Path(name))
    assert "--force" in crawler(f"{command} {name}").err and Path(name).read_bytes() == edited
    assert crawler(f"{command} {name} --force").status == 0 and b"by hand" not in Path(name).read_bytes()


def test_a_game_is_exported_again_as_it_goes_on_but_not_over_another_s(crawler):
    table = Table("<....")
    saving.save(table.session, Path("one.toml"))
    saving.save(table.session, Path("two.toml"))
    crawler("export one.toml -o a.md")
    assert "--force" in crawler("export two.toml -o a.md").err
    first = Path("a.md").read_bytes()
    table.do("search")
    saving.save(table.session, Path("one.toml"))
    assert crawler("export one.toml -o a.md").status == 0 and Path("a.md").read_bytes() != first


def test_a_command_writes_through_no_link(crawler, victim):
    Path("a.svg").symlink_to(victim)
    assert "symbolic link" in crawler("preview demo --svg a.svg --force").err


def test_watching_redraws_its_own_file_until_that_is_edited(crawler, monkeypatch):
    def save(title):
        Path("hole.toml").write_text(f"title = '{title}'\ngrid = '<..'")

    def author():
        save("Second title")
        yield
        assert ElementTree.parse(out).findtext("{*}title") == "Second title"
        edit(out)
        save("The third title")
        yield
        raise KeyboardInterrupt

    save("First")
    (out := Path("a.svg")).write_text("something else")
    steps = author()
    monkeypatch.setattr(preview.time, "sleep", lambda _: next(steps))
    assert "--force" in crawler("preview hole.toml --svg a.svg --watch --force").out
    assert b"by hand" in out.read_bytes()


def test_new_brings_its_own_schema_up_to_date_and_leaves_an_edited_one(crawler):
    Export(path := Path("crawler.schema.json"), '{\n "title": "older"\n}\n', "schema").write_as_told()
    assert "left as it is" not in crawler("new one").out and "definitions" in json.loads(path.read_bytes())
    edited = edit(path)
    assert "left as it is" in crawler("new two").out
    assert path.read_bytes() == edited and Path("two.toml").exists()


@pytest.mark.parametrize(("keys", "folder"), [("escape a s m", "takeaways"), ("m e", "maps")])
def test_the_screen_asks(home, deliberate_keys, keys, folder):
    async def script(player):
        async def export(*answer):
            await player.press(*keys.split())
            await player.press()
            asked = "Keep both" in player.screen
            await player.press(*answer)
            while len(player.app.screen_stack) > depth:
                await player.press("escape")
            return asked

        depth = len(player.app.screen_stack)
        assert not await export() and not await export()
        edited = edit(path := only_file(home / "saves" / folder))
        assert await export("up", "enter") and only_file(path.parent).read_bytes() == edited
        assert await export("enter") and path.read_bytes() == edited
        fresh = path.with_stem(f"{path.stem}-2").read_bytes()
        assert await export("down", "enter") and path.read_bytes() == fresh

    run(script, table=Table("<.."))


@pytest.mark.parametrize(("line", "folder"), [("export sheets md", "takeaways"), ("export map", "maps")])
def test_plain_play_asks(home, line, folder):
    say = Listener(Table("<..").session)
    assert "Wrote" in say(line, line)
    edited = edit(path := only_file(home / "saves" / folder))
    assert path.name in say(line) and "Nothing is written" in say.pick("Cancel")
    assert only_file(path.parent).read_bytes() == edited
    spare = path.with_stem(f"{path.stem}-2")
    assert str(spare) in say(line, "keep both") and path.read_bytes() == edited
    assert str(path) in say(line, "replace") and path.read_bytes() == spare.read_bytes()


def test_replacing_a_link_among_the_saves_spares_what_it_led_to(home, victim):
    say = Listener(Table("<..").session)
    say("export sheets md")
    (path := only_file(home / "saves" / "takeaways")).unlink()
    path.symlink_to(victim)
    assert "Wrote" in say("export sheets md", "replace") and not path.is_symlink()


def test_a_folder_among_the_saves_that_is_a_link_is_refused(home, tmp_path):
    say = Listener(Table("<..").session)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (home / "saves" / "takeaways").symlink_to(elsewhere)
    assert "symbolic link" in say("export sheets md") and not list(elsewhere.iterdir())


@every_rule_set
def test_a_journal_takes_a_spare_name_and_is_found_there(rules, tmp_path, victim):
    table, save = below(rules), tmp_path / "game.toml"
    events = table.do("stairs")
    assert journal.find(table.ctx, save) is None
    journal.keep(table.ctx, events, save)
    edited = edit(first := only_file(tmp_path / "journals"))
    assert journal.find(table.ctx, save) == first
    first.with_stem(f"{first.stem}-2").symlink_to(victim)
    for _ in range(2):
        journal.keep(table.ctx, events, save)
    third = first.with_stem(f"{first.stem}-3")
    assert first.read_bytes() == edited and len(list(first.parent.iterdir())) == 3
    assert journal.find(table.ctx, save) == third and "The tally" in third.read_text("utf-8")
    edit(third)
    assert journal.find(table.ctx, save) == third


def test_the_graveyard_names_the_journal_in_plain_play(home):
    say = Listener(below("lotfp").session)
    say("leave", "yes")
    assert str(only_file(home / "saves" / "journals")) in say("graveyard")
