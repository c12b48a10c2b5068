"""What the coach suggests now. The same advice is shown, done on request, and played to reach a beat."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from crawler.content.lesson import GO, REFEREES, Cue, Pattern, each
from crawler.core.geometry import Pos, bearing, distance, nearest_first
from crawler.engine import game
from crawler.engine.game import Option
from crawler.engine.items import inventory
from crawler.engine.lessons import lesson_conditions, progress
from crawler.engine.map import mapping, routes
from crawler.engine.model.context import Context
from crawler.world import grid, paths, terrain

AWKWARD_STEPS = 100
"""How far round the coach's route will go, to keep off a suspect place or a stuck door."""
NEW_GROUND = 2
"""What a step costs it where the party has not walked before."""
CREATURES = ("who", "target", "on", "by", "patient", "body", "until")
PLACES = ("at", "to")
"""The keys of a command for which a lesson may give a name."""


class Advice(NamedTuple):
    beat: int
    cue: Cue
    option: Option | None
    """What to do, if the cue names anything that can be done."""
    walking: bool
    """The option only takes the party along the trail."""
    mark: Pos | None
    trail: list[Pos]


def advise(ctx: Context) -> Advice | None:
    """The first hint that applies and can be followed, or else the beat's own cue. None once it is over."""
    course = lesson_conditions.course_of(ctx)
    if course.finished:
        return None
    number = progress.current(ctx)
    beat = course.lesson.beats[number]
    for hint in (*beat.hints, *course.lesson.hints):
        if lesson_conditions.hold(ctx, hint.when):
            advice = _follow(ctx, number, hint)
            if advice.option or not hint.do:
                return advice
    return _follow(ctx, number, beat)


def _follow(ctx: Context, number: int, cue: Cue) -> Advice:
    """The advice that a cue gives: the first of its commands that can be done now."""
    mark = _mark(ctx, cue.at)
    trail = _trail(ctx, mark) if mark and lesson_conditions.FACTS["exploring"](ctx) else []
    for pattern in each(cue.do):
        verb = pattern["do"]
        if verb == GO:
            option = _go(ctx, trail)
        elif verb == "explore" and mark and not _exploring_leads_along(ctx, trail):
            continue
        else:
            option = next(_matching(ctx, pattern), None)
        if option:
            walking = verb == GO and option.command["do"] != "wait"
            shown_trail = trail if verb in (GO, "explore") else []
            return Advice(number, cue, option, walking=walking, mark=mark, trail=shown_trail)
    return Advice(number, cue, None, walking=False, mark=mark, trail=trail)


def _mark(ctx: Context, place: str) -> Pos | None:
    """The cell to point at for a legend entry: its nearest monster, or else its nearest cell."""
    cells = lesson_conditions.cells_of(ctx, place)
    spots = [monster.at for monster in lesson_conditions.keyed_at(ctx, cells)] or cells
    return nearest_first(ctx.actor.at, spots)[0] if spots else None


def _trail(ctx: Context, mark: Pos) -> list[Pos]:
    """The way from the leader to the mark. It follows the true map, but through no secret door."""
    rows = ctx.here.cells
    start = ctx.leader.at
    awkward = {
        at: AWKWARD_STEPS
        for at, note in ctx.chart.notes.items()
        if at != mark and mapping.blocks_walking(ctx, at, note) and grid.cell(rows, at) not in terrain.WALL
    }
    awkward |= {at: 0 for at, held in ctx.here.fastenings.items() if held.locked}
    passable = terrain.PASSABLE + terrain.LIFTED_DOORS
    route = paths.routes(
        rows, {start: 0}, {passable: NEW_GROUND}, awkward | {mark: 1}, familiar=ctx.chart.walked
    ).path(mark)
    trail: list[Pos] = []
    for here, there in pairwise(route):
        # Arrow keys have no diagonals, so a corner is turned in two steps wherever that is safe.
        if here[0] != there[0] and here[1] != there[1]:
            corners = [(there[0], here[1]), (here[0], there[1])]
            safe = [at for at in corners if grid.cell(rows, at) in terrain.WALKABLE and at not in awkward]
            trail += safe[:1]
        trail.append(there)
    return trail


def _go(ctx: Context, trail: list[Pos]) -> Option | None:
    """As far along the trail as the party knows the way, or else one step. Burning oil is waited out."""
    known = []
    for at in trail:
        if mapping.known(ctx, at) == terrain.UNKNOWN or routes.is_barred(ctx, at) or at in ctx.here.fires:
            break
        known.append(at)
    requests: list[game.Request] = []
    if len(known) > 1:
        requests.append({"do": "travel", "to": known[-1]})
    if trail and trail[0] in ctx.here.fires:
        requests.append({"do": "wait"})
    elif trail:
        step: dict[str, object] = {"do": "move", "dir": bearing(ctx.leader.at, trail[0])}
        requests += [step, step | {"risk": True}]
    replies = (game.consider(ctx, request) for request in requests)
    return next((reply for reply in replies if isinstance(reply, Option)), None)


def _exploring_leads_along(ctx: Context, trail: list[Pos]) -> bool:
    path = routes.next_unexplored(ctx) if trail else []
    return bool(path) and any(distance(path[-1], at) <= 1 for at in trail[1:])


def _meanings(ctx: Context, key: str, value: object) -> list[object]:
    """What a value in a lesson's command may stand for, since it gives names in place of ids and cells."""
    found: list[object] = [value]
    if isinstance(value, str) and key in CREATURES:
        found += [who.id for who in (*ctx.state.party, *ctx.monsters) if value in (who.name, who.kind)]
    elif isinstance(value, str) and key in PLACES:
        found += [list(at) for at in lesson_conditions.cells_of(ctx, value)]
    elif isinstance(value, str) and key in ("item", "weapon"):
        found += [item.id for _, item in inventory.carried(ctx.company) if item.kind == value]
    return found


def request_for(ctx: Context, pattern: Pattern) -> game.Request | None:
    """The command that a lesson means. The referee's are never among the options, and are taken as given."""
    if str(pattern["do"]).startswith(REFEREES):
        return {key: _meanings(ctx, key, value)[-1] for key, value in pattern.items()}
    return next((option.command for option in _matching(ctx, pattern)), None)


def _matching(ctx: Context, pattern: Pattern) -> Iterator[Option]:
    """The options that fit a lesson's command. A key that an option leaves out counts as 0 or false."""
    wanted = {key: _meanings(ctx, key, value) for key, value in pattern.items()}
    for option in game.options(ctx, only=[str(pattern["do"])]):
        if all(option.command.get(key, 0) in values for key, values in wanted.items()):
            yield option
