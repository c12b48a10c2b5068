"""A shipped adventure is checked once, and kept until it or what it depends on changes."""

import os
import sys

import pytest

from crawler.core.errors import InputError
from crawler.files import locations, shipped
from crawler.loading import adventures, assets, loader
from crawler.rules.registry import RULE_SETS

CAVE = """
title = "Cave"
grid = '''
######
#<.1>#
######
'''
legend.1.monsters = ["skeleton"]
"""


@pytest.fixture(autouse=True)
def _fresh_copies(tmp_path, monkeypatch):
    (tmp_path / "parsed").mkdir()
    monkeypatch.setattr(shipped, "PARSED_FOLDER", tmp_path / "parsed")
    monkeypatch.setattr(sys, "dont_write_bytecode", False)


@pytest.fixture
def cave(tmp_path, monkeypatch):
    (tmp_path / "shipped").mkdir()
    monkeypatch.setattr(adventures, "MAPS", tmp_path / "shipped")
    path = tmp_path / "shipped" / "cave.toml"
    path.write_text(CAVE)
    assert adventures.load(path).title == "Cave"
    return path


@pytest.mark.parametrize("name", adventures.shipped())
def test_the_kept_adventure_is_the_checked_one(name, monkeypatch):
    checked = adventures.load(name)
    monkeypatch.setattr(loader, "read", lambda *_: pytest.fail("checked again"))
    kept = adventures.load(name)
    assert kept is not checked
    assert repr(kept) == repr(checked)


def test_the_kept_assets_are_those_that_were_read(monkeypatch):
    def everything():
        tables = [assets.tables.__wrapped__(rules_id) for rules_id in RULE_SETS]
        return repr([assets.things.__wrapped__(), assets.tuning.__wrapped__(), tables])

    read = everything()
    monkeypatch.setattr(assets, "TomlFile", lambda *_, **__: pytest.fail("read again"))
    assert everything() == read


def test_a_fault_that_is_edited_in_is_reported_every_time(cave):
    cave.write_text(CAVE.replace("skeleton", "skellington"))
    for _ in range(2):
        with pytest.raises(InputError, match="skellington"):
            adventures.load(cave)


def test_it_is_checked_again_once_an_asset_has_changed(cave, monkeypatch):
    monkeypatch.setattr(assets, "stamp", lambda: b"other assets")
    monkeypatch.setattr(loader, "read", lambda *_: sys.exit("checked again"))
    with pytest.raises(SystemExit, match="checked again"):
        adventures.load(cave)


def test_an_edit_to_a_users_pack_that_it_needs_shows(cave):
    pack = locations.adventure_folders()[-1] / "trinkets.toml"
    pack.parent.mkdir(parents=True, exist_ok=True)
    cave.write_text('packs = ["trinkets"]' + CAVE)
    for name in ("bead", "button"):
        pack.write_text(f'items.trinket.name = "{name}"')
        assert adventures.load(cave).items["trinket"].name == name


def test_a_stamp_changes_with_any_file_in_its_folders_but_not_with_compiled_ones(tmp_path):
    folder = tmp_path / "assets"
    for inner in ("things", "__pycache__"):
        (folder / inner).mkdir(parents=True)
    file = folder / "things" / "beasts.toml"
    stamps = [shipped.stamp([folder])]
    for change in (lambda: file.write_text("n = 1"), lambda: os.utime(file, (1, 1)), file.unlink):
        change()
        stamps.append(shipped.stamp([folder]))
        assert stamps[-1] != stamps[-2]
    (folder / "__pycache__" / "beasts.pyc").touch()
    assert shipped.stamp([folder]) == stamps[-1]
