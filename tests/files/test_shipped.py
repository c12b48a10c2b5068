import os
import sys

import pytest

from crawler.files import shipped


@pytest.fixture
def file(tmp_path, monkeypatch):
    (tmp_path / "parsed").mkdir()
    monkeypatch.setattr(shipped, "PARSED_FOLDER", tmp_path / "parsed")
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    path = tmp_path / "words.toml"
    path.write_text("n = 1")
    assert shipped.read(path) == {"n": 1}
    return path


def test_a_file_is_parsed_only_once(file):
    assert shipped.read(file, lambda _: pytest.fail("parsed again")) == {"n": 1}


def test_an_edit_shows_even_if_it_keeps_the_size_and_the_time(file):
    was = file.stat()
    file.write_text("n = 2")
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert shipped.read(file) == {"n": 2}


@pytest.mark.parametrize("kept", [0, 5, -1])
def test_a_copy_that_was_cut_short_is_ignored(file, kept):
    (copy,) = shipped.PARSED_FOLDER.iterdir()
    copy.write_bytes(copy.read_bytes()[:kept])
    assert shipped.read(file) == {"n": 1}


def test_a_copy_with_any_one_byte_damaged_is_ignored(file):
    (copy,) = shipped.PARSED_FOLDER.iterdir()
    whole = copy.read_bytes()
    for at, byte in enumerate(whole):
        copy.write_bytes(whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :])
        assert shipped.read(file) == {"n": 1}


def test_it_is_read_where_no_copy_can_be_kept(file, monkeypatch):
    monkeypatch.setattr(shipped, "PARSED_FOLDER", file / "no folder")
    assert shipped.read(file) == {"n": 1}
