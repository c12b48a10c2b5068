"""Finding a landmark or a cell by what the player calls it, and describing it."""

from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET, Direction, Pos, bearing
from crawler.core.phrase import say
from crawler.frontend import maps
from crawler.headless.plain import landmarks, parsing, surroundings
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.landmarks import Landmark
from crawler.headless.plain.vocabulary import vocabulary
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.text.matching import best_first

MOST_GUESSES = 2


def nameable(game: PlainGame) -> list[list[Landmark]]:
    """What can be named: first a list of what is here, and then one of what is farther off."""
    if not game.now.situation.on_a_map:
        return [landmarks.sites(game)]
    here = [*_in_view(game), *landmarks.rough_ground(game)]
    return [here, [*landmarks.elsewhere(game), *landmarks.things_anywhere(game)]]


def _in_view(game: PlainGame) -> list[Landmark]:
    return [*landmarks.creatures(game), *landmarks.exits(game), *landmarks.things_here(game)]


def find(game: PlainGame, text: str) -> list[Landmark]:
    """Raises `InputError` if nothing matches. A thing's own name counts for more than where it leads."""
    groups = nameable(game)
    for name_of in (lambda landmark: landmark.name, lambda landmark: landmark.text):
        for group in groups:
            if found := parsing.matching(text, group, name_of):
                return found
    room = game.now.level.room_at(game.now.actor.at) if game.now.situation.on_a_map else None
    if room and parsing.matching(text, [room.name], str):
        raise InputError(t("plain.go.in_it", name=room.name))
    names = dict.fromkeys(landmark.name for group in groups for landmark in group)
    if guesses := best_first(text, ((name, name, "") for name in names)):
        raise InputError(t("plain.did_you_mean", words=t("plain.or").join(guesses[:MOST_GUESSES])))
    raise InputError(t("plain.go.unknown", words=text))


def cell_at_offset(game: PlainGame, text: str) -> Pos | None:
    """The cell that such words as `20 east 10 north` point to."""
    now = game.now
    if now.situation.on_a_map:
        x, y = now.actor.at
        offset = parsing.offset(text, CELL_FEET)
    elif now.region:
        x, y = now.region.at
        offset = parsing.offset(text, now.region.miles_per_cell)
    else:
        return None
    return (x + offset[0], y + offset[1]) if offset else None


def cell_named(game: PlainGame, text: str) -> Pos:
    return cell_at_offset(game, text) or find(game, text)[0].at


def describe(game: PlainGame, landmark: Landmark) -> list[str]:
    now = game.now
    if landmark.kind == "site" and now.region and not now.situation.travelling:
        return [f"{landmark.text}.", now.region.destinations[landmark.at].text]
    bare_floor = sentence(say("look.ground", what=say("terrain.floor")))
    lines = [line for line in maps.describe_cell(game.session, landmark.at) if line != bare_floor]
    room = None if landmark.kind == "site" else now.level.room_at(landmark.at)
    if room:
        # Of a room only the room is described, and of anything in it, only that thing.
        wants_room = landmark.kind == "room"
        lines = [line for line in lines if line.startswith(room.name) == wants_room]
    walk = None if game.mode == "turn" else game.allowed({"do": "travel", "to": landmark.at})
    price = formatting.terms_of(walk.quote) if walk else ""
    heading = t("plain.priced", label=landmark.text, terms=price) if price else landmark.text
    return [f"{heading}.", *lines]


def _say_description(game: PlainGame, landmark: Landmark) -> None:
    game.console.say_in_pages(describe(game, landmark))


def look_at(game: PlainGame, text: str) -> None:
    """The words are a number in the list, a direction, an offset or a name."""
    console = game.console
    situation = game.now.situation
    way = parsing.direction(text)
    if parsing.number(text) is not None:
        console.tell_about(text)
    elif way and situation.on_a_map:
        _look_toward(game, way)
    elif way and situation.has_region:
        console.say(surroundings.country_toward(game, way, vocabulary().page))
    elif not situation.in_town and (at := cell_at_offset(game, text)):
        console.say_in_pages(maps.describe_cell(game.session, at))
    else:
        _look_at_name(game, text)


def _look_toward(game: PlainGame, way: Direction) -> None:
    origin = game.now.actor.at
    ahead = [each for each in _in_view(game) if each.at != origin and bearing(origin, each.at) == way]
    game.console.say_in_pages([surroundings.toward(game, way), *(f"{each.text}." for each in ahead)])


def _look_at_name(game: PlainGame, text: str) -> None:
    found = find(game, text)
    if len(found) == 1:
        _say_description(game, found[0])
        return
    items = [
        ListItem(each.text, partial(_say_description, game, each), partial(describe, game, each))
        for each in found
    ]
    game.console.offer(t("plain.which"), items)
