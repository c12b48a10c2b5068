"""Random keys, clicks, wheel and resizes through the real app, in rounds that each start somewhere else."""

import gc
import random
import traceback
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from unittest import mock

from rich.cells import cell_len
from textual import events
from textual._compositor import Compositor

from crawler.authoring import lessons
from crawler.loading import assets
from crawler.session import crash_recovery, lesson_games
from crawler.session.launch import Launch
from crawler.text.catalogue import t
from crawler.tui.app import CrawlerApp
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import QuestionMenu
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.play.replay import ReplayScreen
from crawler.tui.referee.table_dice import DiceQuestion
from crawler.tui.start.character_creation import CreationScreen
from crawler.tui.start.new_game import NewGame
from crawler.tui.start.roster import RosterScreen
from crawler.tui.start.title import TitleScreen
from crawler.tui.town.home import HomeScreen
from crawler.tui.town.town_screen import TownScreen
from tests.support import screen_hints
from tests.support.random_play import random_command
from tests.support.virtual_terminal import opened

NAMES = ("[/]", "[@click=x]{0}", "莫才的长名字战士", "👨‍👩‍👧❤️👍🏽Zoe\u0308")
SIZES = ((80, 24), (80, 24), (81, 25), (103, 33), (104, 34), (120, 40), (80, 50), (200, 24), (220, 64))
SMALL_SIZES = ((79, 24), (80, 23), (40, 12), (20, 5), (3, 2), (1, 1), (200, 4), (10, 60))
LIST_KEYS = ("enter",) * 6 + ("down",) * 5 + ("escape",) * 3 + ("up", "tab", "right", "left", "pagedown")
ODD_KEYS = ("delete", "backspace", "shift+tab", "ctrl+u", "f5", "+", "-", "[", "{", "0", "莫", "😀")
ONWARD = ("explore",) * 5 + ("auto",) * 4 + ("menu",) * 3 + ("take", "search", "cast", "stairs")
STARTS = ("fight", "town", "title", "lesson", "region", "explore", "referee", "replay", "fight", "party")
HINTS = 0.5
"""The chance that a hint on the screen is followed, after an event or after another hint."""
LINGERING = 8
"""After so many events away from play, Escape grows likely: a search box would swallow keys for ever."""
WAYS_OUT = ("escape",) * 40 + ("enter", "escape") * 8


@dataclass
class Findings:
    events: Counter = field(default_factory=Counter)
    screens: Counter = field(default_factory=Counter)
    modes: Counter = field(default_factory=Counter)
    hints: Counter = field(default_factory=Counter)
    commands: int = 0
    escapes: int = 0
    failures: list[str] = field(default_factory=list)


def _session(start, launch, rng):
    if start == "lesson":
        lesson, adventure = lessons.load(lessons.first_for(launch.rules))
        return lesson_games.start(lesson, adventure, rng.randrange(len(lesson.beats)))
    party = assets.rule_set(launch.rules).ready_party()
    for who, name in zip(party, NAMES if rng.random() < 0.5 else (), strict=False):
        who.name = name
    session = launch.open(party)
    if start in ("town", "region"):
        session.send({"do": "stairs"})
        for verb in ("provision", "roam") * (start == "region"):
            for option in session.options(verbs=[verb])[:1]:
                session.send(option.command)
    elif start == "referee":
        session.send(
            {"do": "ref.mode", **rng.choice([{"stepping": True}, {"puppets": True}, {"table_dice": "all"}])}
        )
    if start in ("fight", "referee", "replay"):
        for _ in range(150):
            if session.over or session.ctx.state.fight:
                break
            session.send(random_command(session, rng))
    return session


def _opening(start, launch, rng, app):
    if start == "party":
        app.launch.adventure = "starter"
        app.to_title()
        NewGame(app, app.launch).ask()
        app.call_later(app.screen._roll)
    elif start == "replay":
        saved = _session(start, launch, rng)
        app.push_screen(ReplayScreen(saved.from_the_start(), saved.commands, saved))
    elif start != "title":
        app.play(launch, _session(start, launch, rng))


class Round:
    def __init__(self, terminal, rng, found):
        self.terminal, self.app, self.rng, self.found = terminal, terminal.app, rng, found
        self.sent = []
        self.lingered = 0
        self.bound = sorted(
            {key for table in keymap.tables().values() for keys in table.values() for key in keys}
        )

    @property
    def game(self):
        return next((screen for screen in self.app.screen_stack if isinstance(screen, GameScreen)), None)

    def _key(self):
        screen, rng, roll = self.app.screen, self.rng, self.rng.random()
        own = [entry.key for entry in getattr(screen, "rows", ()) if entry.key]
        if self.lingered > LINGERING and rng.random() < 0.5:
            key = "escape"
        elif roll < 0.25:
            key = rng.choice(self.bound if roll < 0.2 else ODD_KEYS)
        elif screen.has_class("coached") and roll < 0.45:
            key = keymap.tables()["lesson"]["show"][0]
        elif isinstance(screen, GameScreen) and not screen.cursor:
            names = ONWARD if roll < 0.8 else list(keymap.tables()["screens"])
            key = keymap.keys_for(rng.choice(names))[0]
        else:
            key = rng.choice(own if own and roll < 0.55 else LIST_KEYS)
        return key

    def _place(self):
        """Mostly on a widget, so that a line of hints is as likely as the map."""
        rng, (width, height) = self.rng, self.app.size
        regions = [w.region for w in self.app.screen.walk_children() if w.region.area and not w.children]
        if not regions or rng.random() < 0.1:
            return rng.randrange(width), rng.randrange(height)
        x, y, across, down = rng.choice(regions)
        return min(width - 1, max(0, x + rng.randrange(across))), min(
            height - 1, max(0, y + rng.randrange(down))
        )

    def _send_one(self):
        terminal, rng = self.terminal, self.rng
        resizing = 40 if self.app.too_small else 3
        kind = rng.choices(("key", "click", "hover", "wheel", "resize"), (60, 22, 8, 6, resizing))[0]
        if kind == "key":
            terminal.send_key(what := self._key())
        elif kind == "resize":
            terminal.send_size(*(what := rng.choice(SMALL_SIZES if rng.random() < 0.3 else SIZES)))
        elif kind == "click":
            what = (*self._place(), rng.choice((1,) * 10 + (2, 3)))
            for _ in range(rng.choice((1, 1, 2))):
                terminal.send_click(*what)
        else:
            wheel = rng.choice((events.MouseScrollUp, events.MouseScrollDown))
            terminal.send_mouse(events.MouseMove if kind == "hover" else wheel, *(what := self._place()))
        self.sent.append(f"{type(self.app.screen).__name__}: {kind} {what}")
        self.found.events[kind] += 1
        staying = isinstance(
            self.app.screen, GameScreen | TownScreen | RosterScreen | CreationScreen | ReplayScreen
        )
        self.lingered = 0 if staying else self.lingered + 1
        self.found.screens[type(self.app.screen).__name__] += 1
        if game := self.game:
            self.found.modes[f"{game.session.ctx.rules.id} {game.game.mode}"] += 1
        return kind

    def _check_the_picture(self):
        lines, (width, height) = self.terminal.lines, self.app.size
        assert [cell_len(line) for line in lines] == [width] * height, "the lines are ragged"
        if width >= 20 and height >= 5:
            noticed = t("window.now", width=width, height=height) in "".join(lines)
            assert noticed == self.app.too_small, "the notice of size is wrong"

    def _can_play(self):
        screen = self.app.screen
        if isinstance(screen, GameScreen | HomeScreen | QuestionMenu | DiceQuestion):
            game = self.game
            return not game.cursor and any(
                game.session.options(verbs=[verb]) for verb in game.session.verbs()
            )
        return isinstance(screen, TitleScreen | ReplayScreen)

    async def _find_the_way_back(self):
        if self.app.too_small:
            await self.terminal.resize(*SIZES[0])
        self.found.escapes += 1
        for key in WAYS_OUT:
            if self.terminal.closed or self._can_play():
                return
            await self.terminal.press(key)
        raise AssertionError(f"a dead end:\n{self.terminal.screen}")

    async def play(self, length):
        while len(self.sent) < length and not self.terminal.closed:
            game, screen = self.game, self.app.screen
            played = len(game.session.commands) if game else 0
            # Some come in a burst, before the app has dealt with the first.
            burst = min(length - len(self.sent), self.rng.choice((1,) * 9 + (2, 4)))
            kinds = [self._send_one() for _ in range(burst)]
            await self.terminal.settle()
            if self.terminal.closed:
                return
            self.found.commands += max(0, len(game.session.commands) - played) if game else 0
            if self.rng.random() < 0.2 or "resize" in kinds or self.app.screen is not screen:
                self._check_the_picture()
            if self.rng.random() < 0.02 or len(self.sent) == length:
                await self._find_the_way_back()
            else:
                await self._follow_hints()

    async def _follow_hints(self):
        while not self.terminal.closed and self.rng.random() < HINTS:
            if kind := await screen_hints.follow_any(self.terminal, self.rng):
                self.found.hints[kind] += 1


async def play_round(seed, number, length, folder, found):
    """One app, from its start until it is quit or has had `length` events."""
    rng, start = random.Random(f"{seed}/{number}"), STARTS[number % len(STARTS)]
    rules = ("lotfp", "d12")[(number + number // len(STARTS)) % 2]
    launch = Launch(seed=rng.randrange(10**6), save_dir=folder)
    if start != "title":
        launch.rules, launch.quick = rules, True
    if start in ("fight", "explore", "referee"):
        launch.adventure = rng.choice(("starter", "proving-ground"))
    playing = None
    try:
        async with opened(
            CrawlerApp(launch, partial(_opening, start, launch, rng)), rng.choice(SIZES)
        ) as terminal:
            playing = Round(terminal, rng, found)
            await playing.play(length)
        reports = [
            path.read_text("utf-8").partition("[fault]")[2][:4000]
            for path in folder.glob(f"{crash_recovery.FOLDER}/*.toml")
        ]
        assert not reports, f"the engine failed, and the game recovered:{reports[0]}"
    except Exception:
        last = "\n".join(playing.sent[-8:]) if playing else ""
        found.failures.append(f"round {number} ({start}, {rules}), after\n{last}\n{traceback.format_exc(-6)}")
    return len(playing.sent) if playing else 1


async def soak(seed, total, folder, length=200, first=0, after_round=lambda found: None):
    found, number = Findings(), first
    # Nobody sees the frames between, so a screen is drawn only when it is checked.
    with mock.patch.object(Compositor, "render_update", lambda self, **_: self._dirty_regions.clear()):
        while total > 0:
            total -= await play_round(seed, number, min(length, total), folder / str(number), found)
            number += 1
            gc.unfreeze()
            after_round(found)
    return found
