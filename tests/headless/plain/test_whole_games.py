"""Whole games through standard input, every verb of random play, and junk."""

import random
import re

import pytest

from crawler.headless.plain import option_lists
from crawler.headless.plain.vocabulary import described_verbs, vocabulary, word_for
from crawler.session import restoring
from crawler.session.launch import Launch
from tests.support.plain import Listener
from tests.support.random_play import random_command

CELLAR = '''
title = "Cellar"
[monsters.rat]
name = "rat"
glyph = "r"
morale = 12
temper = "hostile"
attacks = [{ name = "bite", damage = "1" }]
stats = { lotfp = { hp = 1 }, d12 = { hp = 1 } }
[[levels]]
grid = """
<..#....
...+.DR.
...#...G
"""
[levels.legend]
D.room.name = "Den"
R.monsters = ["rat"]
G.items = [{ kind = "sp", count = 300 }]
'''
UNSPEAKABLE = re.compile(r"[\x00-\x09\x0b-\x1f\u2500-\u259f{}]|\[\w+\.\w+\]|d\d+ \(\d|plain\.\w")


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_an_expedition_a_town_and_a_second_trip(crawler, tmp_path, home, rules):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    first = ["go door", *["auto"] * 8, "go silver", "take all", "home", "leave"]
    second = ["rest", "buy 2 torches", "tavern", "delve", "1", "home", "go den", "where", "save trip two"]
    result = crawler(
        f"play cellar.toml --plain --seed 3 --rules {rules}", *first, *second, "export sheets md"
    )
    assert result.status == 0 and not UNSPEAKABLE.search(result.out)
    assert "The fight is over" in result.out and "Treasure 300 XP" in result.out
    session = restoring.load(home / "saves" / "trip two.toml")
    assert (session.ctx.state.expeditions, session.view().room) == (2, "Den")
    assert (home / "saves" / "takeaways" / "autosave-1-sheets.md").exists()
    assert "Verified" in crawler("replay autosave-1 --verify").out


@pytest.mark.parametrize(
    ("rules", "pages"), [("lotfp", ["done"] * 3), ("d12", [*["done"] * 4, "1", "2", "done"])]
)
def test_the_title_menu_makes_a_party_and_continues_a_game(crawler, home, rules, pages):
    making = ["make", "name Zed", *pages, "1", "done", "done", "random", "enter"]
    start = ["new", "bell", rules, "options", "wandering", "2", "back", "own"]
    out = crawler("--plain", *start, *making, "wait", "title", "continue", "party").out
    session = restoring.load(home / "saves" / "autosave-1.toml")
    assert (session.ctx.rules.id, session.ctx.state.options["wandering"]) == (rules, "off")
    assert session.ctx.state.party[0].name == "Zed" and len(session.ctx.state.party) == 2
    assert out.splitlines()[-3].startswith("Zed: ")


def test_the_title_menu_ends_with_quit(crawler):
    rows = [line for line in crawler("--plain", "quit").out.splitlines() if line[:1].isdigit()]
    assert rows[-2:] == ["7. Hall of records", "8. Quit"]


def leaves(console, choice):
    """The commands at the ends of a choice's lists. None of them is sent."""
    if str(choice.key).startswith("{"):
        return {choice.key}
    choice.act()
    return {key for inner in list(console.current_list.items.values()) for key in leaves(console, inner)}


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_every_option_met_in_random_play_can_be_reached(rules):
    session, rng, met = Launch(rules=rules, seed=2).open(), random.Random(2), set()
    play = Listener(session)
    game, console = play.game, play.game.console
    for _ in range(50):
        if session.over:
            break
        new = [verb for verb in session.verbs() if (game.mode, verb) not in met]
        if options := session.options(verbs=new) if new else []:
            met |= {(game.mode, option.command["do"]) for option in options}
            play("more")
            wanted = {repr(option.command) for option in options}
            verbs = {option.command["do"] for option in options}
            keys = wanted | set(map(option_lists.verb_heading, verbs))
            lines = [each for each in console.current_list.items.values() if each.key in keys]
            assert wanted <= {key for each in lines for key in leaves(console, each)}
            for verb in verbs:
                said = play(f"{word_for(verb)} zzz")
                assert "zzz" in said and "not a command" not in said, verb
        game.send(random_command(session, rng))
        assert not UNSPEAKABLE.search(play("where"))
    assert len({verb for _, verb in met}) > 25


JUNK = [
    "²",
    "-1",
    "9" * 400,
    "{x}",
    "\x1b[2J",
    "%s",
    "at",
    "the",
    "..",
    "0",
    "1",
    "2",
    "3",
    "99",
    "é",
    "'",
    "d6",
]
NAMES = [
    "door",
    "torch",
    "Aldith",
    "Maud",
    "north",
    "20 east",
    "rat",
    "on",
    "off",
    "spawn",
    "give",
    "real",
    "all",
]


def junk(rng):
    words = [*vocabulary().words, *vocabulary().everywhere, *described_verbs()]
    words = [word for word in words if word not in ("quit", "title", "export", "save", "rules")]
    first = rng.choice([rng.choice(words), rng.choice(words), rng.choice(JUNK), rng.choice("1112345")])
    return " ".join([first, *rng.choices([*JUNK, *NAMES], k=rng.choice([0, 0, 1, 2]))])


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_junk_gets_an_answer_and_harms_nothing(crawler, rules):
    rng = random.Random(1)
    result = crawler(f"play --plain --referee --seed 1 --rules {rules}", *(junk(rng) for _ in range(90)))
    assert (result.status, result.err) == (0, "")
    assert "\x1b" not in result.out and "has a fault" not in result.out
    assert "Verified" in crawler("replay autosave-1 --verify").out
