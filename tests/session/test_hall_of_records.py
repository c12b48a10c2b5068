"""The hall's file loses nothing."""

import subprocess
import sys
from datetime import date

import pytest
import tomli

from crawler.files import portable
from crawler.session import hall_of_records
from crawler.session.hall_of_records import CompanyRecord, Venture
from tests.support.paths import ROOT


def record(id, **more):
    day = date(2026, 1, 2)
    deaths = ["Ann fell.\n[[company]]\n'''"]
    return CompanyRecord(
        id, f"Company {id}", "lotfp", day, day, deaths=deaths, adventures=[Venture("T")], **more
    )


def ids():
    return sorted(company.id for company in hall_of_records.read().companies)


@pytest.fixture
def three():
    for id in "abc":
        hall_of_records.enter(record(id))
    return hall_of_records.path().read_bytes()


def test_it_is_toml_with_the_latest_played_read_first(three):
    hall_of_records.enter(record("a", moves=3))
    assert [table["id"] for table in tomli.loads(hall_of_records.path().read_text("utf-8"))["company"]] == [
        "b",
        "c",
        "a",
    ]
    assert hall_of_records.read() == ([record("a", moves=3), record("c"), record("b")], "")


def test_a_file_cut_short_anywhere_loses_nothing(three):
    whole = {each.id: each for each in hall_of_records.read().companies}
    for length in range(0, len(three), 7):
        hall_of_records.path().write_bytes(three[:length])
        assert {each.id: each for each in hall_of_records.read().companies} == whole


@pytest.mark.parametrize("damage", [b"\xff\x00 = [", b"moves = 'many'\n#"])
def test_damage_to_both_copies_is_pieced_together_and_kept(three, home, damage):
    spoilt = three.replace(b"moves = 0", damage, 1)
    hall_of_records.path().write_bytes(spoilt)
    (home / "records.toml.bak").write_bytes(three[: three.index(b'id = "c"')])
    assert "damaged" in hall_of_records.read().warning
    hall_of_records.enter(record("d"))
    assert ids() == ["a", "b", "c", "d"]
    assert hall_of_records.read().warning == ""
    assert (home / "records.toml.kept-1").read_bytes() == spoilt


@pytest.mark.parametrize("survived", [0, 1])
def test_a_kill_in_the_middle_of_writing_loses_nothing(three, monkeypatch, survived):
    renamings = iter([portable.replace] * survived)
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(portable, "replace", lambda *paths: next(renamings)(*paths))
        hall_of_records.enter(record("d"))
    assert ids() == ["a", "b", "c", "d"][: 3 + survived]


def test_an_editors_changes_and_a_later_versions_keys_are_respected(three):
    text = three.decode().replace('name = "Company a"', 'name = "The Wet Boots"\nmotto = "Dig"')
    text = text[: text.rindex("[[company]]\nid")] + "[end]\n"
    hall_of_records.path().write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    hall_of_records.enter(record("a", moves=1))
    assert [each.name for each in hall_of_records.read().companies] == ["The Wet Boots", "Company b"]
    assert 'motto = "Dig"' in hall_of_records.path().read_text("utf-8")


def test_two_games_writing_at_once_lose_nothing():
    script = (
        "import sys, datetime; from crawler.session import hall_of_records as hall\n"
        "day = datetime.date.today()\n"
        "for n in range(20): hall.enter(hall.CompanyRecord(sys.argv[1] + str(n), 'x', 'd12', day, day))"
    )
    games = [subprocess.Popen([sys.executable, "-c", script, name], cwd=ROOT) for name in "ab"]
    assert [game.wait() for game in games] == [0, 0]
    assert len(ids()) == 40
