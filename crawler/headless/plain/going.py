"""Going to and looking at things by name, and running along passages."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET, Direction, Pos, bearing, distance, feet, nearest_first, step
from crawler.core.phrase import say
from crawler.engine.game import Option, Rejected
from crawler.engine.map import mapping
from crawler.engine.model.events import Event
from crawler.engine.wilderness import geography
from crawler.headless.plain import language, layout, sights, surroundings
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.sights import Sight
from crawler.headless.plain.voice import Choice
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.text.matching import best_first
from crawler.world import grid, paths

MOST_LEGS = 8
"""How often one `go` carries on after stopping for something harmless."""
_FAR = 10**6


def _circles(seat: Seat) -> Iterator[list[Sight]]:
    """What can be named, the nearer circles first."""
    ctx = seat.ctx
    if not ctx.on_a_map:
        yield sights.sites(ctx) if ctx.land else []
        return
    yield [*sights.creatures(seat), *sights.exits(ctx), *sights.things(ctx), *sights.footing(ctx)]
    yield [*sights.elsewhere(ctx), *sights.far_things(ctx)]


def find(seat: Seat, text: str) -> list[Sight]:
    """A thing's own name counts for more than where it lies or leads."""
    circles = list(_circles(seat))
    for name in (lambda sight: sight.name, lambda sight: sight.text):
        for circle in circles:
            if found := language.matching(text, circle, name):
                return found
    room = seat.ctx.site.room(seat.ctx.actor.at) if seat.ctx.on_a_map else None
    if room and language.matching(text, [room.name], str):
        raise InputError(t("plain.go.in_it", name=room.name))
    names = dict.fromkeys(sight.name for circle in circles for sight in circle)
    near = best_first(text, ((name, name, "") for name in names))[:2]
    hint = t("plain.did_you_mean", words=t("plain.or").join(near))
    raise InputError(hint if near else t("plain.go.unknown", words=text))


def _by_offset(seat: Seat, text: str) -> Pos | None:
    ctx = seat.ctx
    if not ctx.on_a_map and not ctx.land:
        return None
    unit = CELL_FEET if ctx.on_a_map else geography.land_of(ctx).region.miles
    x, y = ctx.actor.at if ctx.on_a_map else geography.reckoning(ctx)
    return (x + by[0], y + by[1]) if (by := language.offset(text, unit)) else None


def cell_named(seat: Seat, text: str) -> Pos:
    return _by_offset(seat, text) or find(seat, text)[0].at


def about(seat: Seat, sight: Sight) -> list[str]:
    """The room that it lies in is not described again."""
    ctx = seat.ctx
    if sight.kind == "site" and not ctx.state.abroad:
        site = geography.known_sites(ctx).get(sight.at)
        return [f"{sight.text}.", site.text if site else ""]
    lines = surroundings.cell(ctx, sight.at)
    if sight.kind != "site" and (room := ctx.site.room(sight.at)):
        lines = [line for line in lines if line.startswith(room.name) == (sight.kind == "room")]
    lines = [line for line in lines if line != sentence(say("look.ground", what=say("terrain.floor")))]
    trip = seat.session.consider({"do": "travel", "to": sight.at}) if seat.mode != "turn" else None
    price = formatting.terms_of(trip.quote) if isinstance(trip, Option) else ""
    return [f"{t('plain.priced', label=sight.text, terms=price) if price else sight.text}.", *lines]


def choice(seat: Seat, sight: Sight) -> Choice:
    key = (sight.kind, sight.name * (sight.kind == "thing"), sight.anchor)
    return Choice(sight.text, partial(go_to, seat, sight), partial(about, seat, sight), key, sight.name)


def look_at(seat: Seat, text: str) -> None:
    ctx, voice = seat.ctx, seat.voice
    if language.number(text) is not None:
        voice.obeys(f"about {text}")
    elif (way := language.direction(text)) and ctx.on_a_map:
        there = [*sights.creatures(seat), *sights.exits(ctx), *sights.things(ctx)]
        ahead = [s.text for s in there if s.at != ctx.actor.at and bearing(ctx.actor.at, s.at) == way]
        voice.recite([surroundings.toward(ctx, way), *(f"{text}." for text in ahead)])
    elif way and ctx.land:
        voice.say(surroundings.country_toward(ctx, way, vocabulary().page))
    elif not ctx.state.home and (at := _by_offset(seat, text)):
        voice.recite(surroundings.cell(ctx, at))
    elif len(found := find(seat, text)) == 1:
        voice.recite(about(seat, found[0]))
    else:
        looks = [each._replace(act=partial(_tell, seat, s)) for s in found for each in [choice(seat, s)]]
        voice.offer(t("plain.which"), looks)


def _tell(seat: Seat, sight: Sight) -> None:
    seat.voice.recite(about(seat, sight))


def go(seat: Seat, text: str) -> None:
    heading = seat.heading
    if not text and heading and heading[0] == seat.ctx.state.site and seat.mode == "explore":
        _travel(seat, *heading[1:])
    elif not text:
        known = [sight for circle in _circles(seat) for sight in circle if sight.kind != "creature"]
        seat.voice.offer(t("plain.go.where"), [choice(seat, sight) for sight in known])
    elif language.number(text) is not None:
        seat.voice.choice(text).act()
    elif way := language.direction(text):
        _go_toward(seat, way)
    elif at := _by_offset(seat, text):
        go_to(seat, Sight("cell", "", at, "", at))
    elif len(found := find(seat, text)) == 1:
        go_to(seat, found[0])
    else:
        seat.voice.offer(t("plain.which"), [choice(seat, sight) for sight in found])


def _go_toward(seat: Seat, way: Direction) -> None:
    """To the exit that lies that way, if just one does."""
    ctx = seat.ctx
    exits = sights.exits(ctx) if seat.mode == "explore" else []
    exits = [sight for sight in exits if sight.at != ctx.actor.at]
    found = [s for s in exits if s.wall == way] or [s for s in exits if bearing(ctx.actor.at, s.at) == way]
    if len(found) == 1:
        go_to(seat, found[0])
    else:
        run(seat, way)


def go_to(seat: Seat, sight: Sight) -> None:
    ctx = seat.ctx
    if seat.mode == "turn":
        _close_on(seat, sight.at)
    elif seat.mode == "home":
        site = geography.known_sites(ctx).get(sight.at)
        seat.send({"do": "delve", "site": site.level} if site else {"do": "roam"})
    elif seat.mode == "region":
        seat.send({"do": "travel", "to": sight.at})
    elif sight.at == ctx.actor.at and sight.kind == "stairs":
        _take_stairs(seat)
    elif sight.at == ctx.actor.at and sight.kind == "exit":
        _go_back_through(seat)
    else:
        start = ctx.actor.at
        _travel(seat, sight.at, sight.name)
        # Someone alone leaves no trail to tell which side of a doorway they came from.
        arrived = sight.kind == "exit" and ctx.actor.at == sight.at and _is_calm(seat, seat.news)
        if arrived and start in layout.here(ctx, layout.layout(ctx)).cells:
            with suppress(InputError):
                _go_back_through(seat)


def _go_back_through(seat: Seat) -> None:
    ctx, chart = seat.ctx, layout.layout(seat.ctx)
    area, at = layout.here(ctx, chart), ctx.actor.at
    other = [near for near in chart.steps_from(at) if chart.area_at.get(near) not in (None, area)]
    seat.send({"do": "travel", "to": next(iter(nearest_first(at, other)), at)})


def _is_calm(seat: Seat, events: list[Event]) -> bool:
    worrying = any(event.alert or event.tone in ("warning", "danger") for event in events)
    return seat.mode == "explore" and not worrying and not seat.foes()


def _travel(seat: Seat, to: Pos, name: str) -> None:
    """A room's description stops a walk so that it can be read. Here it is heard on arriving."""
    request, level = {"do": "travel", "to": to}, seat.ctx.state.site
    for _ in range(MOST_LEGS):
        start = seat.ctx.actor.at
        events = seat.send(request)
        left = seat.ctx.state.site == level and not isinstance(seat.session.consider(request), Rejected)
        there = distance(seat.ctx.leader.at, to) <= 1
        seat.heading = None if there else (level, to, name)
        seat.receipt = t("plain.go.arrived", name=name) if there and name else _moved(seat, start)
        if not left or seat.ctx.actor.at == start or not _is_calm(seat, events):
            return


def _moved(seat: Seat, start: Pos) -> str:
    at = seat.ctx.actor.at
    return t("plain.go.ran", feet=feet(start, at), way=say(f"compass.{bearing(start, at)}")) * (at != start)


def move(seat: Seat, way: Direction) -> None:
    who, start = seat.ctx.actor, seat.ctx.actor.at
    seat.send({"do": "move", "dir": way})
    if seat.mode == "explore" and who.at != start:
        seat.receipt = surroundings.toward(seat.ctx, way, stepped=True)
    elif who.at != start and seat.ctx.on_a_map:
        seat.receipt = t("plain.area.stepped", way=say(f"compass.{way}"))


def run(seat: Seat, way: Direction) -> None:
    """Straight across a room, or round a passage's bends, until there is something to decide."""
    if seat.mode != "explore":
        move(seat, way)
        return
    ctx = seat.ctx
    start, passed = ctx.actor.at, [ctx.actor.at]
    for _ in range(vocabulary().longest_run):
        area = layout.layout(ctx).area_at.get(ctx.actor.at)
        events = seat.send({"do": "move", "dir": way})
        if not _is_calm(seat, events) or ctx.actor.at in passed:
            return
        seat.receipt, at, chart = _moved(seat, start), ctx.actor.at, layout.layout(ctx)
        now = chart.area_at.get(at)
        ways = [way] if now and now.roomy else chart.onward(at, passed)
        entered = not now or (area and area.roomy != now.roomy and len(passed) > 1)
        if entered or len(ways) != 1 or any(event.tone != "quiet" for event in events):
            return
        way, ahead = ways[0], step(at, ways[0])
        if chart.glyph(ahead) not in layout.TRODDEN or mapping.is_suspect(mapping.note(ctx, ahead)):
            return
        if isinstance(seat.session.consider({"do": "move", "dir": way}), Rejected):
            return
        passed.append(at)


def _take_stairs(seat: Seat) -> None:
    option = seat.option({"do": "stairs"})
    if option.quote.detail:
        going_on = Choice(formatting.offer(option.quote), partial(seat.send, option.command))
        seat.voice.offer(t("plain.confirm"), [going_on])
    else:
        seat.send(option.command)


def stairs(seat: Seat, glyph: str) -> None:
    ctx = seat.ctx
    flights = nearest_first(ctx.actor.at, grid.find(mapping.known_rows(ctx), glyph)) * ctx.on_a_map
    if not flights:
        raise InputError(t("plain.go.no_stairs", way=grid.TERRAIN[glyph]))
    go_to(seat, Sight("stairs", t(f"terrain.{grid.TERRAIN[glyph]}"), flights[0], "", flights[0]))


def _steps_from(seat: Seat, cells: list[Pos]) -> dict[Pos, int]:
    """For each cell that the actor can reach, how far it is to walk from the nearest of some cells."""
    ctx = seat.ctx
    ways = paths.routes(mapping.known_rows(ctx), dict.fromkeys(cells, 0), {grid.WALKABLE + grid.DOORS: 1}, {})
    reach = nearest_first(ctx.actor.at, {ctx.actor.at, *ctx.rules.reach(ctx, ctx.actor)})
    return {
        at: _FAR + min(distance(at, cell) for cell in cells) if (cost := ways.cost(at)) is None else cost
        for at in reach
    }


def _close_on(seat: Seat, goal: Pos) -> None:
    if mapping.known(seat.ctx, goal) == grid.UNKNOWN:
        raise InputError(t("refusal.uncharted"))
    steps = _steps_from(seat, [goal])
    _walk(seat, min(steps, key=steps.__getitem__), "plain.go.no_nearer")


def away(seat: Seat, text: str) -> None:
    if seat.mode != "turn":
        raise InputError(t("plain.go.only_in_fights"))
    enemies = seat.foes() if seat.ctx.actor.is_hero else seat.ctx.walkers
    if not (cells := [find(seat, text)[0].at] if language.tokens(text) else [foe.at for foe in enemies]):
        raise InputError(t("plain.fight.none"))
    steps = _steps_from(seat, cells)
    _walk(seat, max(steps, key=steps.__getitem__), "plain.go.no_farther")


def _walk(seat: Seat, to: Pos, otherwise: str) -> None:
    """A walk that would draw a blow says so first."""
    who = seat.ctx.actor
    if to == who.at:
        raise InputError(t(otherwise, who=who.name))
    option = seat.option({"do": "travel", "to": to})

    def walk() -> None:
        told = t(
            "plain.go.moved", who=who.name, feet=feet(who.at, to), way=say(f"compass.{bearing(who.at, to)}")
        )
        seat.send(option.command)
        seat.receipt = told

    if option.quote.detail:
        seat.voice.offer(t("plain.confirm"), [Choice(formatting.offer(option.quote), walk)])
    else:
        walk()
