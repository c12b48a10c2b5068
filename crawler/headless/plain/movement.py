"""Stepping, running along passages, going to things by name, and moving in a fight."""

from contextlib import suppress
from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import Direction, Pos, bearing, distance, feet, nearest_first, step
from crawler.core.phrase import say
from crawler.engine.model.events import Event
from crawler.frontend import creatures
from crawler.headless.plain import landmarks, looking, parsing, surroundings
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.floor_plan import FOOTING, MapArea
from crawler.headless.plain.game import PlainGame, UnfinishedWalk
from crawler.headless.plain.landmarks import Landmark
from crawler.headless.plain.vocabulary import vocabulary
from crawler.text import formatting
from crawler.text.catalogue import t
from crawler.world import grid, paths, terrain

MOST_RESTARTS = 8
"""How often one `go` carries on after stopping for something harmless."""
_UNREACHABLE = 10**6
"""Added to the distance of a cell that no known way leads to."""


def landmark_item(game: PlainGame, landmark: Landmark) -> ListItem:
    """A line of a list, which goes to the landmark when picked."""
    # Several things can lie on one cell, so their names tell them apart.
    key = (landmark.kind, landmark.name if landmark.kind == "thing" else "", landmark.anchor)
    about = partial(looking.describe, game, landmark)
    return ListItem(landmark.text, partial(go_to, game, landmark), about, key, gist=landmark.name)


def offer_landmarks(game: PlainGame, title: str, found: list[Landmark]) -> None:
    game.console.offer(title, [landmark_item(game, landmark) for landmark in found])


def go(game: PlainGame, text: str) -> None:
    """The words are a number in the list, a direction, an offset or a name."""
    if not text:
        _go_on_or_ask(game)
    elif parsing.number(text) is not None:
        game.console.item_numbered(text).act()
    elif way := parsing.direction(text):
        _go_toward(game, way)
    elif at := looking.cell_at_offset(game, text):
        go_to(game, Landmark("cell", "", at))
    else:
        found = looking.find(game, text)
        if len(found) == 1:
            go_to(game, found[0])
        else:
            offer_landmarks(game, t("plain.which"), found)


def _go_on_or_ask(game: PlainGame) -> None:
    walk = game.unfinished_walk
    if walk and walk.level_id == game.now.situation.level_id and game.mode == "explore":
        _travel(game, walk.to, walk.name)
    else:
        places = [each for group in looking.nameable(game) for each in group if each.kind != "creature"]
        offer_landmarks(game, t("plain.go.where"), places)


def _go_toward(game: PlainGame, way: Direction) -> None:
    """Goes to the exit that lies that way if just one does, and otherwise runs."""
    origin = game.now.actor.at
    exits = [each for each in landmarks.exits(game) if each.at != origin] if game.mode == "explore" else []
    in_that_wall = [each for each in exits if each.wall == way]
    found = in_that_wall or [each for each in exits if bearing(origin, each.at) == way]
    if len(found) == 1:
        go_to(game, found[0])
    else:
        run(game, way)


def go_to(game: PlainGame, landmark: Landmark) -> None:
    start = game.now.actor.at
    if game.mode == "turn":
        _close_on(game, landmark.at)
    elif game.mode == "home":
        _set_out_for(game, landmark.at)
    elif game.mode == "region":
        game.send({"do": "travel", "to": landmark.at})
    elif landmark.at == start and landmark.kind == "stairs":
        _take_stairs(game)
    elif landmark.at == start and landmark.kind == "exit":
        _step_out_of_doorway(game)
    else:
        _travel(game, landmark.at, landmark.name)
        # Someone alone leaves no trail to tell which side of a doorway they came from.
        arrived = landmark.kind == "exit" and game.now.actor.at == landmark.at and _is_calm(game, game.news)
        if arrived and start in game.now.area.cells:
            with suppress(InputError):
                _step_out_of_doorway(game)


def _set_out_for(game: PlainGame, at: Pos) -> None:
    destination = game.now.region.destinations.get(at) if game.now.region else None
    if destination and destination.level_id:
        game.send({"do": "delve", "site": destination.level_id})
    else:
        game.send({"do": "roam"})


def _step_out_of_doorway(game: PlainGame) -> None:
    """To the side that the party is not counted as being on."""
    now = game.now
    at = now.actor.at
    other_side = [
        near for near in now.plan.steps_from(at) if now.plan.area_at.get(near) not in (None, now.area)
    ]
    game.send({"do": "travel", "to": nearest_first(at, other_side)[0] if other_side else at})


def _is_calm(game: PlainGame, events: list[Event]) -> bool:
    worrying = any(event.alert or event.tone in ("warning", "danger") for event in events)
    return game.mode == "explore" and not worrying and not game.now.foes


def _travel(game: PlainGame, to: Pos, name: str) -> None:
    """On the screen a room's description stops a walk. Here the walk goes on, and it is heard after."""
    request = {"do": "travel", "to": to}
    level_id = game.now.situation.level_id
    for _ in range(MOST_RESTARTS):
        start = game.now.actor.at
        events = game.send(request)
        situation = game.now.situation
        arrived = distance(situation.leader_at, to) <= 1
        game.unfinished_walk = None if arrived else UnfinishedWalk(level_id, to, name)
        game.confirmation = t("plain.go.arrived", name=name) if arrived and name else _how_far(game, start)
        can_go_on = situation.level_id == level_id and game.allowed(request)
        if not can_go_on or situation.actor_at == start or not _is_calm(game, events):
            return


def _how_far(game: PlainGame, start: Pos) -> str:
    at = game.now.actor.at
    if at == start:
        return ""
    return t("plain.go.ran", feet=feet(start, at), way=say(f"compass.{bearing(start, at)}"))


def take_step(game: PlainGame, way: Direction) -> None:
    before = game.now.actor
    game.send({"do": "move", "dir": way})
    after = creatures.find(game.session, before.id)
    if not after or after.at == before.at:
        return
    if game.mode == "explore":
        game.confirmation = surroundings.toward(game, way, after_a_step=True)
    elif game.now.situation.on_a_map:
        game.confirmation = t("plain.area.stepped", way=say(f"compass.{way}"))


def run(game: PlainGame, way: Direction) -> None:
    """Straight across a room, or round a passage's bends, until there is something to decide."""
    if game.mode != "explore":
        take_step(game, way)
        return
    passed = [game.now.actor.at]
    for _ in range(vocabulary().longest_run):
        area_before = game.now.plan.area_at.get(game.now.actor.at)
        events = game.send({"do": "move", "dir": way})
        if not _is_calm(game, events) or game.now.actor.at in passed:
            return
        game.confirmation = _how_far(game, passed[0])
        if any(event.tone != "quiet" for event in events):
            return
        onward = _way_to_run_on(game, way, passed, area_before)
        if not onward:
            return
        way = onward
        passed.append(game.now.actor.at)


def _way_to_run_on(
    game: PlainGame, way: Direction, passed: list[Pos], before: MapArea | None
) -> Direction | None:
    """None at a doorway, a junction, a change between room and passage, or anything unsafe."""
    plan = game.now.plan
    at = game.now.actor.at
    area = plan.area_at.get(at)
    if not area or (before and before.is_room != area.is_room and len(passed) > 1):
        return None
    ways = [way] if area.is_room else plan.ways_onward(at, passed)
    if len(ways) != 1:
        return None
    ahead = step(at, ways[0])
    is_safe = plan.glyph(ahead) in FOOTING and ahead not in game.now.level.suspect
    return ways[0] if is_safe and game.allowed({"do": "move", "dir": ways[0]}) else None


def go_to_stairs(game: PlainGame, glyph: str) -> None:
    """To the nearest that lead up, or down. Stairs underfoot are taken."""
    flights = list(grid.find(game.now.level.rows, glyph)) if game.now.situation.on_a_map else []
    if not flights:
        raise InputError(t("plain.go.no_stairs", way=terrain.NAMES[glyph]))
    nearest = nearest_first(game.now.actor.at, flights)[0]
    go_to(game, Landmark("stairs", landmarks.terrain_name(glyph), nearest))


def _take_stairs(game: PlainGame) -> None:
    """If taking them has a cost, it is told first."""
    option = game.require({"do": "stairs"})
    if option.quote.detail:
        go_ahead = ListItem(formatting.offer(option.quote), partial(game.send, option.command))
        game.console.offer(t("plain.confirm"), [go_ahead])
    else:
        game.send(option.command)


# In a fight


def _walking_distances(game: PlainGame, cells: list[Pos]) -> dict[Pos, int]:
    """For each cell that the actor can reach, nearest first, how far it is from the nearest of some cells."""
    now = game.now
    routes = paths.routes(now.level.rows, dict.fromkeys(cells, 0), {terrain.WALKABLE + terrain.DOORS: 1}, {})
    distances = {}
    for at in nearest_first(now.actor.at, {now.actor.at, *now.scene.reach}):
        cost = routes.cost(at)
        distances[at] = _UNREACHABLE + min(distance(at, cell) for cell in cells) if cost is None else cost
    return distances


def _close_on(game: PlainGame, goal: Pos) -> None:
    if game.now.level.glyph(goal) == terrain.UNKNOWN:
        raise InputError(t("refusal.uncharted"))
    distances = _walking_distances(game, [goal])
    _move_in_fight(game, min(distances, key=lambda at: distances[at]), "plain.go.no_nearer")


def move_away(game: PlainGame, text: str) -> None:
    """From whatever is named, or else from all the enemies."""
    if game.mode != "turn":
        raise InputError(t("plain.go.only_in_fights"))
    cells = (
        [looking.find(game, text)[0].at] if parsing.keywords(text) else [who.at for who in game.now.enemies]
    )
    if not cells:
        raise InputError(t("plain.fight.none"))
    distances = _walking_distances(game, cells)
    _move_in_fight(game, max(distances, key=lambda at: distances[at]), "plain.go.no_farther")


def _move_in_fight(game: PlainGame, to: Pos, already_there: str) -> None:
    """A move that would draw a blow says so first. `already_there` is the key of a message."""
    who = game.now.actor
    if to == who.at:
        raise InputError(t(already_there, who=who.name))
    option = game.require({"do": "travel", "to": to})

    def move() -> None:
        game.send(option.command)
        way = say(f"compass.{bearing(who.at, to)}")
        game.confirmation = t("plain.go.moved", who=who.name, feet=feet(who.at, to), way=way)

    if option.quote.detail:
        game.console.offer(t("plain.confirm"), [ListItem(formatting.offer(option.quote), move)])
    else:
        move()
