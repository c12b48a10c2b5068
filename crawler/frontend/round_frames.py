"""Recording a round as it is played, as frames that show only what the party could see at each moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from crawler.core.geometry import Pos, distance
from crawler.engine import scene, view
from crawler.engine.model.context import Context
from crawler.engine.model.cues import Cue, Swung, Wounded
from crawler.engine.model.events import EventType
from crawler.engine.scene import Figure, Scene
from crawler.engine.view import View
from crawler.session.session import Session

FrameKind = Literal["move", "missile", "blow", "wound"]
_STANDING = ("hero", "foe", "stranger")


class Frame(NamedTuple):
    kind: FrameKind
    scene: Scene
    view: View
    events: int
    """How many of the command's events the player has been told by now."""


@contextmanager
def recording(session: Session, before: View, *, wanted: bool = True) -> Iterator[list[Frame]]:
    """Fills a list with the frames of any fighting that the commands sent inside this block bring."""
    ctx = session.ctx
    recorder = RoundRecorder(session, before)
    # With real dice a step may be run twice, and the table sets the pace in any case.
    if wanted and ctx.state.referee.table_dice == "off":
        ctx.onlooker = recorder.take
    try:
        yield recorder.frames
    finally:
        ctx.onlooker = None


def is_worth_showing(frames: list[Frame]) -> bool:
    """Whether the frames show more than a single step."""
    return len(frames) > 2 or any(frame.kind != "move" for frame in frames)


class RoundRecorder:
    def __init__(self, session: Session, before: View) -> None:
        self.frames: list[Frame] = []
        self._session = session
        self._view = before
        self._places_seen: object = None
        self._last_figures: dict[Pos, Figure] | None = None
        self._swing: Swung | None = None
        """The attack whose outcome is awaited."""
        self._events_before_swing = 0

    @property
    def _ctx(self) -> Context:
        return self._session.ctx

    def take(self, cue: Cue) -> None:
        ctx = self._ctx
        if not ctx.state.fight or not ctx.state.fight.tracker:
            return
        with ctx.unchanging():
            if isinstance(cue, Swung):
                self._record_swing(cue)
            elif isinstance(cue, Wounded):
                self._record_wound(cue)
            else:
                self._record_miss()
                self._record_moves()

    def _scene(self) -> Scene:
        """With nobody picked out to act, and no reach, since it is nobody's move."""
        now = scene.scene(self._ctx)
        figures = {
            at: figure._replace(look="hero") if figure.look == "actor" else figure
            for at, figure in now.figures.items()
        }
        return now._replace(figures=figures, reach=frozenset())

    def _add(self, kind: FrameKind, now: Scene, over: dict[Pos, Figure]) -> None:
        shown = now._replace(figures=now.figures | over)
        self.frames.append(Frame(kind, shown, self._view, len(self._session.shown(self._ctx.events))))

    def _look_again(self) -> Scene:
        self._view = view.in_mid_round(self._ctx, self._view)
        return self._scene()

    def _seen_at(self, creature_id: int) -> Pos | None:
        """Where the party sees a creature to be, if it does."""
        everyone: list[view.Member | view.Foe] = [*self._view.party, *self._view.foes]
        return next((who.at for who in everyone if who.id == creature_id), None)

    def _record_moves(self) -> None:
        """A move that the party cannot see adds no frame, so not even a pause tells of it."""
        ctx = self._ctx
        places = [(who.at, ctx.is_able(who)) for who in (*ctx.state.party, *ctx.monsters)]
        if places == self._places_seen:
            return
        self._places_seen = places
        now = self._scene()
        if now.figures != self._last_figures:
            self._last_figures = now.figures
            self._view = view.in_mid_round(ctx, self._view)
            self._add("move", now, {})

    def _record_swing(self, swing: Swung) -> None:
        self._record_miss()
        now = self._look_again()
        self._swing = swing
        self._events_before_swing = len(self._ctx.events)
        start = self._seen_at(swing.attacker)
        end = self._seen_at(swing.victim)
        if not start or not end or not swing.missile:
            return
        for at in _cells_between(start, end):
            if at in now.lit and not _is_someone(now, at):
                self._add("missile", now, self._attacker(now) | {at: Figure("missile")})

    def _attacker(self, now: Scene) -> dict[Pos, Figure]:
        at = self._seen_at(self._swing.attacker) if self._swing else None
        return {at: now.figures[at]._replace(look="striking")} if at and at in now.figures else {}

    def _record_miss(self) -> None:
        since = self._ctx.events[self._events_before_swing :]
        if not self._swing or all(event.type is not EventType.ATTACK_MISSED for event in since):
            return
        now = self._scene()
        over = self._attacker(now)
        if (at := self._seen_at(self._swing.victim)) and at in now.figures:
            over[at] = now.figures[at]._replace(look="missed")
        if over:
            self._add("blow", now, over)
        self._swing = None

    def _record_wound(self, wound: Wounded) -> None:
        now = self._look_again()
        at = self._seen_at(wound.who)
        if at and at in now.figures:
            is_struck = self._swing and self._swing.victim == wound.who
            over = self._attacker(now) if is_struck else {}
            over[at] = now.figures[at]._replace(look="struck")
            self._add("wound", now, _damage_beside(now, at, wound.points) | over)
        self._swing = None


def _is_someone(now: Scene, at: Pos) -> bool:
    return at in now.figures and now.figures[at].look in _STANDING


def _cells_between(start: Pos, end: Pos) -> list[Pos]:
    x, y = start
    to_x, to_y = end
    steps = distance(start, end)
    return [(round(x + (to_x - x) * n / steps), round(y + (to_y - y) * n / steps)) for n in range(1, steps)]


def _damage_beside(now: Scene, at: Pos, points: int) -> dict[Pos, Figure]:
    """The damage, two characters to a cell, above or below the victim: wherever it hides fewer."""
    x, y = at
    text = f"-{points}"
    pairs = [text[n : n + 2].ljust(2) for n in range(0, len(text), 2)]
    rows = [[(x + n, y + dy) for n in range(len(pairs))] for dy in (-1, 1)]
    cells = min(rows, key=lambda row: sum(_is_someone(now, cell) for cell in row))
    return {cell: Figure("damage", pair) for cell, pair in zip(cells, pairs, strict=True)}
