"""A game in progress takes its author's corrections, and still opens, replays and rewinds."""

import json

import pytest

from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.frontend import updates
from crawler.loading import adventures
from crawler.session import restoring, saving
from crawler.session.launch import Launch
from crawler.session.playback import Playback
from tests.support.plain import Listener
from tests.support.player import run

FIRST = """title = "The Crypt"
version = "1"
[items.bell]
name = "bel"
price = 5
[[levels]]
name = "Porch"
grid = "<a.f>"
[levels.legend.a]
room = { name = "Hall", text = "A dusty hal." }
items = ["bell"]
[levels.legend.f.feature]
name = "lever"
choices = [
  { label = "Pul", effects = [{ do = "flag", flag = "pulled" }] },
  { label = "Push", effects = [{ do = "flag", flag = "pushed" }] },
]
[[levels]]
grid = "<..b"
[levels.legend.b]
room = { name = "Vault", text = "Bare." }
"""
SECOND = FIRST.replace('"1"', '"2"').replace("hal.", "hall.").replace('"<..b"', '"<.....b"')
EAST = {"do": "move", "dir": "e"}


class Game:
    def __init__(self, folder, rules="lotfp", text=FIRST):
        self.file = folder / "crypt.toml"
        self.file.write_text(text)
        self.session = Launch(str(self.file), rules, 1, {"wandering": "off"}).open()
        self.session.send(EAST)

    def update(self, text):
        self.file.write_text(text)
        proposal = updates.propose(self.session)
        self.session.take_edition(proposal.adventure)
        return proposal

    def go_down(self):
        for command in (EAST, EAST, EAST, {"do": "stairs"}):
            self.session.send(command)
        assert self.session.ctx.state.site == "2"

    @property
    def levels(self):
        return self.session.ctx.adventure.levels


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_an_updated_game_opens_replays_and_rewinds(tmp_path, rules):
    game = Game(tmp_path, rules)
    before = copy_of(game.session.ctx.state)
    proposal = game.update(SECOND)
    assert "Porch: 1 passage of text" in proposal.taken
    assert proposal.left == []
    assert game.session.ctx.state == before
    assert game.session.ctx.adventure == adventures.load(str(game.file))
    game.go_down()
    for _ in range(30):
        game.session.send({"do": "wait"})
    saving.save(game.session, tmp_path / "save.toml")
    game.file.unlink()

    loaded = restoring.load(tmp_path / "save.toml")
    end = copy_of(loaded.ctx.state)
    tape = Playback(loaded, loaded.commands)
    for at, version in ((tape.total, "2"), (1, "1"), (28, "2"), (tape.total, "2")):
        tape.seek(at)
        assert tape.session.ctx.adventure.version == version
    assert tape.reaches(loaded)

    taken_back = loaded.rewind(len(loaded.commands) - 1)
    assert (loaded.ctx.state, loaded.ctx.adventure.version) == (before, "1")
    saving.save(loaded, tmp_path / "rewound.toml")
    rewound = restoring.load(tmp_path / "rewound.toml")
    assert rewound.redo(taken_back) == taken_back
    assert (rewound.ctx.state, rewound.ctx.adventure.version) == (end, "2")


def test_a_visited_level_takes_only_words(game):
    game.go_down()
    proposal = game.update(SECOND.replace("Bare.", "Gilded."))
    assert game.levels[1].grid == "<..b"
    assert game.levels[1].legend["b"].room.text == "Gilded."
    assert proposal.left[0].startswith("Level 2: the party has been there")


def test_choices_that_have_changed_places_keep_their_own_labels(game):
    pull, push = (line for line in FIRST.splitlines(keepends=True) if "label" in line)
    game.update(FIRST.replace(pull + push, push + pull.replace('"Pul"', '"Pull"')))
    choices = game.levels[0].legend["f"].feature.choices
    assert [(each.label, each.effects[0].flag) for each in choices] == [
        ("Pull", "pulled"),
        ("Push", "pushed"),
    ]


def test_an_item_in_play_takes_its_name_and_keeps_its_numbers(game):
    proposal = game.update(FIRST.replace('"bel"', '"bell"').replace("price = 5", "price = 9"))
    bell = game.session.ctx.things.items["bell"]
    assert (bell.name, bell.price) == ("bell", 5)
    assert proposal.left == ["Items: 1 already in play keeps its numbers"]


def test_a_level_that_no_longer_meets_the_stairs_is_left(game):
    text = SECOND.replace("<a.f>", "<a.fs").replace("<.....b", "s..b")
    text = text.replace("[levels.legend.a]", '[levels.legend.s]\nstairs = { to = "2" }\n[levels.legend.a]')
    proposal = game.update(text + '[levels.legend.s]\nstairs = { to = "1" }\n')
    assert game.levels[1].grid == "<..b"
    assert any("would not fit" in line for line in proposal.left)
    game.go_down()


def test_a_level_is_left_if_what_it_needs_has_moved_to_a_visited_one(game):
    text = SECOND.replace('"pushed"', '"freed"') + (
        'triggers = [{ on = "enter", flag = "freed", effects = [{ do = "flag", flag = "won" }] }]\n'
    )
    proposal = game.update(text)
    assert game.levels[1].grid == "<..b"
    assert any("would not fit" in line for line in proposal.left)


def test_a_new_level_is_added_below(game):
    proposal = game.update(FIRST.replace("<..b", "<.b>") + '[[levels]]\ngrid = "<..."\n')
    assert "1 new level" in proposal.taken
    assert game.session.ctx.sites["2"].stairs[4, 1][0] == "3"


@pytest.mark.parametrize(
    ("text", "said"), [(FIRST + "oops", "crypt.toml:22"), ('title = "Other"\ngrid = "<."', "is Other")]
)
def test_a_broken_or_different_adventure_is_refused(game, text, said):
    with pytest.raises(InputError, match=said):
        game.update(text)
    assert game.session.editions == []


def test_an_installed_edition_is_found_by_its_title(game, own_file):
    game.file.unlink()
    own_file("maps/from-a-friend.toml", SECOND)
    assert updates.propose(game.session).version == "2"


def test_the_pipe_previews_and_takes(crawler, game, tmp_path):
    saving.save(game.session, tmp_path / "save.toml")
    game.file.write_text(SECOND)
    asks = [{"do": "update", "preview": True}, {"do": "update"}, {"do": "update"}]
    replies = crawler("pipe --load save.toml", *asks, {"do": "save", "path": "save.toml"}).replies
    preview, taken, again = (reply["update"] for reply in replies[1:4])
    assert (preview["done"], taken["done"], again["taken"]) == (False, True, [])
    assert preview["taken"] == taken["taken"]
    assert crawler("replay save.toml --verify").status == 0


def test_the_flag_updates_an_autosave_and_later_moves_are_kept(crawler, game, home):
    crawler("play crypt.toml --plain --quick", "e")
    game.file.write_text(SECOND)
    (save,) = (home / "saves").glob("*.toml")
    assert "this game has taken" in crawler(f"play --load {save.stem} --update --plain", "e").err
    loaded = restoring.load(save)
    assert [json.loads(line)["do"] for line in loaded.commands] == ["move", "update", "move"]
    assert loaded.ctx.adventure.version == "2"


def test_an_adventure_beside_a_save_is_said_to_be_ignored(crawler, game, tmp_path):
    saving.save(game.session, tmp_path / "save.toml")
    result = crawler("play demo --load save.toml --plain")
    assert result.status == 0
    assert "demo is ignored" in result.err


def test_plain_asks_first(game):
    game.file.write_text(SECOND)
    player = Listener(game.session)
    assert "Porch: 1 passage of text" in player("update")
    player("no")
    assert game.session.ctx.adventure.version == "1"
    assert "up to date with version 2" in player("update", "yes")
    assert "A dusty hall." in player("look")


def test_the_pause_menu_offers_it(game):
    game.file.write_text(SECOND)

    async def script(player):
        await player.press("escape", "u")
        assert "Porch: 1 passage of text" in player.screen
        await player.press("enter", "enter")
        assert "up to date with version 2" in player.screen

    run(script, table=game)


def test_the_name_of_an_effect_is_not_taken_for_text(tmp_path):
    text = FIRST.replace('do = "flag", flag = "pushed"', 'do = "zone", name = "fog", traits = []')
    game = Game(tmp_path, text=text)
    proposal = game.update(text.replace('"fog"', '"smoke"'))
    assert game.levels[0].legend["f"].feature.choices[1].effects[0].name == "fog"
    assert proposal.left[0].startswith("Porch: the party has been there")


def test_a_folder_given_by_its_path_is_not_mistaken_for_its_installed_namesake(crawler, game, tmp_path):
    crawler("install crypt.toml")
    (tmp_path / "crypt").mkdir()
    (tmp_path / "crypt" / "adventure.toml").write_text(SECOND.replace("Porch", "Narthex"))
    assert updates.propose(game.session, "./crypt").version == "2"
    assert "Narthex" in crawler("preview ./crypt").out
