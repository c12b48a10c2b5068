"""A game in progress as its players know it, for a second screen.

A watcher is given a copy of the session with the referee taken out of it, so no view that is drawn from the
copy can show more than the party knows.
"""

import dataclasses
from pathlib import Path

import msgspec

from crawler.core.phrase import say
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.referee import setting_commands
from crawler.engine.referee.stepping import Halted
from crawler.frontend import maps
from crawler.session.following import Follower
from crawler.session.log import Log, LogEntry
from crawler.session.session import Session

POLL_SECONDS = 0.1
RECAP_EVENTS = 4
"""How many events count as news when a game is first seen."""

_TABLE_TALK = tuple(
    f'{{"do":"{kind.__struct_config__.tag}"'
    for kind in (setting_commands.SetMode, setting_commands.SetDice, setting_commands.SetOption)
)
"""How the recorded commands begin that say how the referee runs the game."""


def _is_for_players(session: Session, entry: LogEntry) -> bool:
    command = session.commands[entry.command - 1] if 0 < entry.command <= len(session.commands) else ""
    # Turning real dice off lets a waiting roll go on, and what follows from it is the party's to know.
    is_table_talk = command.startswith(_TABLE_TALK) and entry.event.is_listed(["referee"])
    return not (entry.event.secret or is_table_talk)


def _without_the_referees_question(ctx: Context) -> Context:
    """A secret roll, a pause in a fight and a monster's move are all just a wait to the players."""
    decision = ctx.state.pending
    if not decision:
        return ctx
    may_be_secret = decision.mode() == "dice" and ctx.state.referee.table_dice == "all"
    if not (may_be_secret or decision.mode() == "step" or not ctx.actor.is_hero):
        return ctx
    state = msgspec.structs.replace(ctx.state, pending=Halted(say("watch.referees_move")))
    return dataclasses.replace(ctx, state=state, query_cache=None)


class Watcher:
    def __init__(self, folder: Path, save: Path | None = None) -> None:
        self.session: Session | None = None
        """The players' copy. None until there is a game."""
        self.news: list[Event] = []
        """What the latest change brought."""
        self.is_new_game = False
        """The latest change was to a game that had not been shown."""
        self.went_back = False
        """The latest change took back something that had been shown."""
        self._follower = Follower(folder, save)
        self._sifted: list[str] = []
        """The lines of the whole log that have been sorted already."""
        self._open_lines: list[str] = []
        self._events: list[Event] = []
        self._shown: object = None

    @property
    def is_stuck(self) -> bool:
        """The game's file does not open, so what is shown may be old."""
        return bool(self._follower.fault)

    def catch_up(self) -> bool:
        """Returns whether there is anything new for the players to see."""
        has_changed = self._follower.catch_up()
        game = self._follower.session
        if not game or (self.session and not has_changed):
            return False
        told = list(self._events)
        is_new_game = not self.session or self.session.id != game.id
        self._sift_log(game)
        self.session = dataclasses.replace(
            game,
            ctx=_without_the_referees_question(game.ctx),
            full_log=Log(self._open_lines, whole=game.full_log.whole),
            events_by_command=[],
            referee=False,
            assisted=False,
        )
        # The game is changed in place, so what was shown has to be remembered as text.
        shown = repr((self.session.view(), maps.current_scene(self.session), game.ctx.state.notebook))
        if not is_new_game and shown == self._shown and told == self._events:
            return False
        self._shown = shown
        self._note_news(told, is_new_game=is_new_game)
        return True

    def _sift_log(self, game: Session) -> None:
        lines = game.full_log.lines
        if lines[: len(self._sifted)] != self._sifted:
            self._sifted = []
            self._open_lines = []
            self._events = []
        start = len(self._sifted)
        for line, entry in zip(lines[start:], game.full_log.entries(start), strict=True):
            if _is_for_players(game, entry):
                self._open_lines.append(line)
                self._events.append(entry.event)
        self._sifted = list(lines)

    def _note_news(self, told: list[Event], *, is_new_game: bool) -> None:
        pairs = enumerate(zip(told, self._events, strict=False))
        alike = next((n for n, (was, now) in pairs if was != now), min(len(told), len(self._events)))
        self.is_new_game = is_new_game
        self.went_back = not is_new_game and alike < len(told)
        self.news = self._events[-RECAP_EVENTS:] if is_new_game else self._events[alike:]
