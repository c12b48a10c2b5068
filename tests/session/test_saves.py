import errno
import os
import tomllib
from pathlib import Path

import pytest
import tomli_w

from crawler.core.errors import InputError
from crawler.session import restoring, save_header, saving, slots
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from tests.support.table import Table, hero, monster


@pytest.fixture
def table():
    """In the middle of a fight, with an item on the floor."""
    legend = {"M": {"monsters": ["orc"]}, "T": {"items": ["garnet"]}}
    party = [hero(name='Zoë "Red"', hp=500)]
    return Table("<.T..M", party=party, legend=legend, monsters={"orc": monster(hp=500)})


@pytest.fixture
def path(table, tmp_path):
    table.do("auto")
    saving.save(table.session, tmp_path / "saves" / "game.toml")
    return tmp_path / "saves" / "game.toml"


def fault(path):
    with pytest.raises(InputError) as caught:
        restoring.load(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def is_listed_as_damaged(path):
    return next(slot for slot in slots.list_slots(path.parent) if slot.path == path).header is None


def test_round_trip(table, path):
    loaded = restoring.load(path)
    assert (loaded.ctx.state, loaded.commands) == (table.state, table.session.commands)
    assert (loaded.log, loaded.view()) == (table.session.log, table.view)
    assert saving.to_toml(loaded) == path.read_text("utf-8")
    assert slots.latest(path.parent).header.party == ['Zoë "Red"']


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_notepad(table, path, encoding):
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert restoring.load(path).ctx.state == table.state
    assert not is_listed_as_damaged(path)


def autosaved(table, path, commands):
    autosaver = Autosaver(table.session, path)
    autosaver.write_snapshot()
    for _ in range(commands):
        autosaver.send({"do": "auto"})
    return autosaver


def test_saves_with_like_names_leave_each_other_alone(table, path):
    autosaved(table, path, 2)
    for name in ("game.sav", "game.journal"):
        saving.save(table.session, path.with_name(name))
        assert restoring.load(path.with_name(name)).ctx.state == table.state
    assert restoring.load(path).ctx.state == table.state


@pytest.mark.pitfall("lost-save")
def test_a_truncated_save_is_damaged_and_names_its_backup(table, path):
    saving.save(table.session, path)
    whole = path.read_bytes()
    for cut in range(200, whole.rindex(b"[end]"), len(whole) // 25):
        path.write_bytes(whole[:cut])
        assert "damaged" in fault(path)
        assert "game.toml.bak" in fault(path)
        assert is_listed_as_damaged(path)
    assert restoring.load(path.with_name("game.toml.bak")).ctx.state == table.state


def edit(path, key, value):
    data = tomllib.loads(path.read_text("utf-8"))
    *parents, last = [int(part) if part.isdigit() else part for part in key.split(".")]
    inner = data
    for part in parents:
        inner = inner[part]
    if value is None:
        del inner[last]
    else:
        inner[last] = value
    path.write_text(tomli_w.dumps(data), "utf-8")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rules", "chess"),
        ("history", None),
        ("adventure.levels.0.grid", "<?"),
        ("adventure.monsters.orc.carries", ["wand"]),
        ("setup.party.0.items.0.kind", "wand"),
        ("state.clock", "noon"),
        ("state.site", "attic"),
        ("state.pending", None),
        ("state.party", []),
        ("state.bands", []),
        ("state.trail", []),
        ("state.fight", None),
        ("state.options.wandering", "maybe"),
        ("state.party.0.at", [99, 99]),
        ("state.party.0.level", 0),
        ("state.party.0.sheet.calling", "bard"),
        ("state.party.0.sheet.scores.wis", None),
        ("state.party.0.items.0.kind", "wand"),
        ("state.party.0.conditions", [{"kind": "grumpy", "cause": "x"}]),
        ("state.monsters.0.kind", "dragon"),
        ("state.stack.0.is", "dance"),
        ("state.fight.bands", [77]),
    ],
)
def test_an_edit_that_breaks_a_save_is_caught_on_opening(path, key, value):
    edit(path, key, value)
    assert "damaged" in fault(path)
    assert is_listed_as_damaged(path)
    assert slots.latest(path.parent).header is None


def test_a_sound_edit_is_accepted(path):
    edit(path, "state.party.0.hp", 7)
    assert restoring.load(path).ctx.leader.hp == 7
    assert not is_listed_as_damaged(path)


def test_a_newer_format_is_neither_damaged_nor_continued(path):
    edit(path, "format", save_header.FORMAT + 1)
    assert "newer version" in fault(path)
    assert not is_listed_as_damaged(path)
    assert slots.latest(path.parent) is None


@pytest.mark.parametrize("content", [b"", b"dear diary", b"\x89PNG\r\n\x00", b'format = 1\ntitle = "A map"'])
@pytest.mark.pitfall("lost-save")
def test_other_files_do_not_hide_a_good_save(path, content):
    other = path.with_name("other.toml")
    other.write_bytes(content)
    assert "damaged" not in fault(other).removeprefix(str(other))
    assert is_listed_as_damaged(other)
    assert slots.latest(path.parent).path == path


def test_a_save_outlives_its_adventure_file(tmp_path):
    source, path = tmp_path / "map.toml", tmp_path / "game.toml"
    source.write_text('title = "Old"\ngrid = "<..."')
    saving.save(Launch(str(source), seed=1).open(), path)
    source.write_text('title = "New"\ngrid = "<#"')
    assert restoring.load(path).view().title == "Old"
    source.unlink()
    session = restoring.load(path)
    session.send({"do": "move", "dir": "e"})
    assert session.ctx.leader.at == (2, 1)


def disk_full(*args, **kwargs):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
def test_a_failed_write_loses_nothing(table, path, monkeypatch, step):
    autosaved(table, path, 2)
    monkeypatch.setattr(step, disk_full)
    with pytest.raises(InputError, match="No space left"):
        saving.save(table.session, path)
    assert restoring.load(path).ctx.state == table.state
    assert not list(path.parent.glob("*.tmp"))


def test_autosave_makes_up_for_a_failed_append(table, path, monkeypatch):
    autosaver = autosaved(table, path, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", disk_full)
        patch.setattr(os, "fsync", disk_full)
        autosaver.send({"do": "auto"})
        assert "No space left" in str(autosaver.failure)
    autosaver.send({"do": "auto"})
    assert not autosaver.failure
    assert restoring.load(path).ctx.state == table.state
