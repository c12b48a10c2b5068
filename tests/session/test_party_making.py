"""A party that is half made outlasts the program."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from crawler.core.errors import InputError
from crawler.engine.model.command import Refused
from crawler.headless import plain
from crawler.rules.registry import RULE_SETS
from crawler.session import party_making, restoring, slots
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.text.catalogue import words
from tests.support.checking import adventure, level
from tests.support.paths import RELEASED
from tests.support.player import run

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def hole(rules, **choices):
    return Launch(rules=rules, made=adventure(level("<.."), top="title = 'Hole'"), **choices)


def kept_party(rules="lotfp", **choices):
    party = NewParty(hole(rules, **choices))
    party.add_random()
    party.character_to_make().name = "Zed"
    party.keep()
    return party


def kept():
    parties, faults = party_making.find(Launch())
    assert not faults
    return parties


def kept_file():
    ((_, path),) = party_making.files(Launch().save_dir)
    return path


def fiddle(party, chance):
    """One thing that a player might do."""
    draft = party.character_to_make()
    page = chance.choice(draft.pages())
    with suppress(Refused):
        draft.act(page.id, chance.choice(page.rows).id, chance.choice([1, 1, -1]))
    if chance.random() < 0.05:
        party.add_half_made()
    return party.characters, draft.pages(), draft.character()


@every_rule_set
def test_coming_back_after_every_change_gives_the_same_party_and_dice(rules):
    steady, broken = (NewParty(hole(rules, seed=5)) for _ in range(2))
    for party in (steady, broken):
        party.add_random()
    for step in range(80):
        assert fiddle(steady, random.Random(step)) == fiddle(broken, random.Random(step))
        broken.keep()
        (broken,) = kept()
    assert len(broken.members) > 1


def test_the_game_s_choices_come_back_though_its_files_are_gone(tmp_path):
    (cave := tmp_path / "cave.toml").write_text("title = 'Cave'\ngrid = '<..'")
    (pack := tmp_path / "pack.toml").write_text("items.egg = { name = 'egg' }")
    party = NewParty(Launch(str(cave), "d12", 7, {"wandering": "off"}, [pack]))
    party.add_random()
    party.keep()
    cave.unlink()
    pack.unlink()
    session = kept()[0].start_game()
    assert (session.ctx.adventure.title, session.ctx.rules.id, session.setup.seed) == ("Cave", "d12", 7)
    assert session.setup.options["wandering"] == "off" and "egg" in session.ctx.things.items
    assert not slots.list_slots(Launch().save_dir)


def test_it_is_removed_only_once_its_game_is_saved():
    party = kept_party()
    session = party.start_game()
    assert kept()
    Autosaver.for_game(session, party.launch.save_dir).close()
    party.keep()
    assert not kept()


def test_two_games_that_go_on_with_one_party_lose_nothing_of_each_other_s():
    kept_party()
    for name, party in zip(("Ann", "Bo"), [*kept(), *kept()], strict=True):
        party.half_made.name = name
        party.keep()
    assert sorted(party.half_made.name for party in kept()) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"\xff" + data,
        lambda data: b"[]",
        lambda data: b'{"format": 1}',
        lambda data: data.replace(b"Zed", b"Ned"),
    ],
)
def test_a_damaged_file_is_reported_once_and_set_aside(damage):
    kept_party()
    path = kept_file()
    path.write_bytes(data := damage(path.read_bytes()))
    parties, (fault,) = party_making.find(Launch())
    (aside,) = path.parent.iterdir()
    assert not parties and str(aside) in words(fault) and aside.read_bytes() == data
    assert not kept()


def test_a_party_that_no_longer_fits_the_rules_is_set_aside():
    party = kept_party()
    party.half_made.goods["no-such-thing"] = 1
    party.keep()
    assert "set aside" in words(party_making.find(Launch())[1][0])


def test_a_newer_version_s_party_is_left_for_it():
    kept_party()
    kept_file().write_text(json.dumps({"format": party_making.FORMAT + 1, "novelty": 1}))
    assert "newer version" in words(party_making.find(Launch())[1][0]) and kept_file()


@every_rule_set
def test_a_released_party_opens(rules, home):
    (folder := home / "saves" / "parties").mkdir(parents=True)
    shutil.copy(RELEASED / f"party-1-{rules}.json", folder)
    (party,) = kept()
    assert party.names[2:] == ["Zed"] and party.page == 1 and party.half_made.goods
    assert len(party.start_game().ctx.state.party) == 2


def test_a_failing_disk_is_reported_once_and_tried_again(home, tmp_path):
    (home / "saves").mkdir(parents=True)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (link := home / "saves" / "parties").symlink_to(elsewhere)
    party = NewParty(hole("d12"))
    party.add_random()
    with pytest.raises(InputError, match="symbolic link"):
        party.keep()
    party.keep()
    link.unlink()
    party.keep()
    assert kept() and not list(elsewhere.iterdir())


@every_rule_set
def test_on_the_screen_it_outlasts_escape_and_ctrl_c(rules, deliberate_keys):
    async def begin(player):
        await player.press("n", "down", "enter", "r", "m", "n", *"Zed", "enter", "escape")
        assert "Finish Zed" in player.screen
        await player.press("escape")
        assert "Go on making your party" in player.screen
        await player.press("enter", "m", "tab")
        pictures.append(player.screen)
        await player.pilot.press("ctrl+c")

    async def go_on(player):
        await player.press("n")
        assert f"Zed ({rules})" in player.screen
        await player.press("enter")
        assert [player.screen] == pictures
        await player.press("escape", "escape", "e")
        assert "Zed is only half made" in player.screen
        await player.press("down", "enter")
        assert player.session.ctx.adventure.title == "Hole"

    pictures = []
    run(begin, hole(rules))
    run(go_on, Launch())
    assert not kept() and len(slots.list_slots(Launch().save_dir)) == 1


def test_on_the_screen_it_is_discarded_only_when_the_player_says_so(deliberate_keys, home):
    async def script(player):
        await player.press("n")
        assert "cannot be read" in player.screen
        await player.press("enter", "down", "enter")
        assert "Which adventure?" in player.screen
        await player.press("escape", "n", "up", "enter", "enter")
        assert kept()
        await player.press("enter", "down", "enter")
        assert "Which adventure?" in player.screen and not kept()

    kept_party()
    (home / "saves" / "parties" / "party-torn.json").write_text("{")
    run(script, Launch())


def converse(*lines, then=None):
    def typed():
        yield from lines
        if then:
            raise then

    heard = []
    with suppress(KeyboardInterrupt):
        plain.play(Launch(), None, typed(), heard.append)
    return "\n".join(heard)


@pytest.mark.parametrize(("number", "rules"), list(enumerate(RULE_SETS, 1)))
def test_in_plain_play_it_outlasts_back_and_ctrl_c(number, rules):
    opening = ["new game", "1", str(number), "make", "random", "make", "name Zed", "back", "back"]
    converse(*opening, "go on", "go on", "done", then=KeyboardInterrupt)
    (party,) = kept()
    heard = converse("new game", "1", "go on")
    assert f"Zed ({rules})" in heard and "Page 2 of" in heard
    assert "only half made" in converse("new game", "1", "enter", "discard", "quit")
    (slot,) = slots.list_slots(Launch().save_dir)
    assert [who.name for who in restoring.load(slot.path).ctx.state.party] == party.names[:1] and not kept()


def test_in_plain_play_it_is_discarded_only_when_the_player_says_so():
    kept_party()
    assert "Which adventure?" in converse("new game", "discard", "keep", "another") and kept()
    assert "Which adventure?" in converse("new game", "discard", "discard") and not kept()
