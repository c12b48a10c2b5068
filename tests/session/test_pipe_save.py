"""The pipe's `save` replaces only an unedited save of the same game."""

import pytest

from crawler.session import restoring

EAST = {"do": "move", "dir": "e"}
HALL = "title = 'Hall'\ngrid = '<....'"


@pytest.fixture(autouse=True)
def hall(tmp_path):
    (tmp_path / "hall.toml").write_text(HALL)


def save(path, **more):
    return {"do": "save", "path": path, **more}


def test_it_does_not_replace_the_adventure(crawler, tmp_path):
    reply = crawler("pipe hall.toml", save("hall.toml")).replies[-1]
    assert reply["error"]["code"] == "save_failed"
    assert '"force": true' in reply["error"]["message"]
    assert (tmp_path / "hall.toml").read_text() == HALL


def test_it_replaces_its_own_save_also_when_the_script_is_run_again(crawler, tmp_path):
    for _ in range(2):
        replies = crawler("pipe hall.toml --seed 1", save("game.toml"), EAST, save("game.toml")).replies
        assert all(reply["ok"] for reply in replies)
    assert crawler("pipe --load game.toml", EAST, save("game.toml"), save("game.toml")).replies[-1]["ok"]
    assert restoring.load(tmp_path / "game.toml").ctx.leader.at == (3, 1)


def test_another_games_save_needs_force(crawler, tmp_path):
    crawler("pipe hall.toml --seed 1", save("game.toml"))
    replies = crawler("pipe hall.toml --seed 2", save("game.toml"), save("game.toml", force=True)).replies
    assert [reply["ok"] for reply in replies] == [True, False, True]
    assert restoring.load(tmp_path / "game.toml").setup.seed == 2


def test_an_edited_save_needs_force(crawler, tmp_path):
    crawler("pipe hall.toml --seed 1", save("game.toml"))
    path = tmp_path / "game.toml"
    path.write_text("# The best party yet\n" + path.read_text("utf-8"), "utf-8")
    assert not crawler("pipe hall.toml --seed 1", save("game.toml")).replies[-1]["ok"]


def test_an_ironman_game_is_not_copied(crawler, tmp_path):
    reply = crawler("pipe hall.toml --option ironman=on", save("copy.toml", force=True)).replies[-1]
    assert "ironman" in reply["error"]["message"]
    assert not (tmp_path / "copy.toml").exists()


def test_the_help_says_when_it_saves(crawler):
    assert "saves only when asked, or with --autosave" in " ".join(crawler("pipe --help").out.split())
