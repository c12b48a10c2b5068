"""Both lessons, played by pressing what the coach's panel says."""

import re
from types import SimpleNamespace

import pytest

from crawler.authoring import lessons
from crawler.session import lesson_games
from crawler.session.launch import Launch
from crawler.tui.lessons.lesson_screen import LessonScreen
from tests.support.player import run

pytestmark = pytest.mark.usefixtures("deliberate_keys")

KEYS = [
    (r"(Up|Down|Left|Right) arrow", str.lower),
    (r"Press Shift\+(\w)", str),
    (r"Press (Enter|Tab)", str.lower),
    (r"the full stop \((.)\)", str),
    (r"Press (?:the letter )?(\w)\b", str),
]
MOST_KEYS = 120


def lesson(name, beat=0):
    return SimpleNamespace(session=lesson_games.start(*lessons.load(name), beat))


async def tap(player, *keys):
    """A step on the map needs no waiting for."""
    for key in keys:
        await player.pilot.press(key)
    if "▸" not in player.lines[3] or key == "enter":
        await player.press()


def assert_that_the_hint_line_agrees(player, how, key):
    """On the map, the line above the footer names the coach's key, or none while there is walking to do."""
    if not isinstance(player.app.screen, LessonScreen) or player.app.screen.cursor:
        return
    hint = re.sub(r"^.*?: \d+ (ft left|actions?)\.", "", player.lines[-2]).split()
    if "arrow" in how:
        assert not hint, player.screen
    elif hint:
        assert hint[0] == {"enter": "Enter"}.get(key, key), player.screen


async def obey(player, until, cards, led=False):
    """Reads nothing but the screen. With `led`, it lets the coach do the walking."""
    for _ in range(MOST_KEYS):
        top = player.lines[0]
        if until in top:
            return
        if top.startswith("╭"):
            cards.append(" ".join(player.screen.replace("│", " ").split()))
            await tap(player, "enter")
            continue
        how = player.lines[3]
        if word := re.search(r'type "(\w+)" to search', how):
            await player.press("J", *word[1])
            assert player.lines[3] == how
            await player.press("enter")
            continue
        key = next((named(found[1]) for words, named in KEYS if (found := re.search(words, how))), None)
        assert key, player.screen
        assert_that_the_hint_line_agrees(player, how, key)
        await tap(player, "N" if led and "trail" in how else key)
    raise AssertionError(player.screen)


def titles(cards):
    return [re.match(r"╭─ (.*?) ─", card)[1] for card in cards]


def test_the_demo_straight_from_the_title_screen():
    async def script(player):
        cards = []
        await player.press("t", "enter")
        assert "are loaded" in player.screen
        await obey(player, "Step 4 of", cards)
        await obey(player, "finished", cards, led=True)
        assert [title.split(":")[0] for title in titles(cards)[1:]] == [
            f"Step {n} done" for n in range(1, 12)
        ]
        assert "d6 (4) vs 4 or less" in cards[3] and "[door.stuck]" in cards[3]
        assert re.search(r"Treasure (\d+) XP and foes 40 XP.* earned you \1\.", cards[11])
        await player.press("enter")
        assert "finished" in player.lines[0] and "Nether Peal" in player.screen and "Foes" in player.screen

    run(script, Launch())


def test_the_demo_with_detours_and_mistakes():
    async def script(player):
        cards = []
        await player.press("i")
        assert "Step 3 of 11" in player.lines[0] and "Press Esc" in player.lines[3]
        await player.press("escape", "r")
        assert "You are hurrying" in player.screen
        await player.press("r", "H", "enter")
        assert "before the work is done" in player.screen and "Nether Peal" in player.screen
        await obey(player, "Step 3 done", cards, led=True)
        await player.press("r")
        assert "Each heave" in player.screen
        await player.press("escape", "enter")
        while "??" not in player.lines[1] + player.lines[2]:
            await tap(player, "N")
        await player.press("right", "right")
        assert "Step 4 passed by" in player.lines[0] and "start of step 4" in player.screen
        await obey(player, "Step 6 of", cards, led=True)
        await player.press("m", "g")
        assert "without a blow" in player.screen
        await player.press("down", "down", "enter")
        assert "Step 6 of 11" in player.lines[0] and "4 thieves" in player.screen
        await player.press("K", "9")
        await obey(player, "finished", cards, led=True)
        assert "Step 11 done: The tally" in titles(cards)

    run(script, table=lesson("quarter-hour", 2))


def test_the_d12_lesson():
    async def script(player):
        cards = []
        await obey(player, "finished", cards)
        steps = [f"Step {n} done" for n in range(1, 8)]
        assert [title.split(":")[0] for title in titles(cards)] == [*steps[:6], "Dying", steps[6]]
        assert "+2 focus" in cards[2] and "with a counter" in cards[3]
        assert all(words in cards[3] for words in ("spends 2 actions", "-2 defence", "takes 1 off"))
        assert "jack is slain" in cards[5] and "Maud is dying" in cards[5]
        assert re.search(r"Knowledge = \d+ vs 20.*Technique = \d+ vs 20", cards[7])

    run(script, table=lesson("six-actions"))


def test_a_large_screen_lists_the_steps_and_takes_the_mouse():
    async def click(player, words):
        y, line = [(y, line) for y, line in enumerate(player.lines) if words in line][-1]
        await player.pilot.click(offset=(line.index(words), y))
        await player.press()

    async def script(player):
        await click(player, "do it for me")
        assert "Step 1 done" in player.lines[0]
        await click(player, "Go on")
        await player.press("N", "N")
        assert "Step 3 of 11" in player.lines[0]
        assert "✓ 1 Light a torch" in player.screen and "9 Too much to carry" in player.screen
        await click(player, "3 A stuck door")
        await click(player, "3 A stuck door")
        await click(player, "◆")
        assert player.session.ctx.leader.at != player.session.ctx.site.start
        await player.press("escape", "t")
        assert "Lesson: The quarter hour" in player.screen
        await player.press("c")
        assert "Step 3 of 11" in player.lines[0]

    run(script, table=lesson("quarter-hour"), size=(120, 40))
