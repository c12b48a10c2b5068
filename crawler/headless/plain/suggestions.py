"""What goes in the main list: the few things most worth doing in each kind of moment."""

from functools import partial
from itertools import groupby

from crawler.core.geometry import distance
from crawler.engine.game import Option
from crawler.engine.model.command import Drawback
from crawler.frontend import choices, option_rows
from crawler.headless.plain import fighting, landmarks, movement, option_lists, town
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.landmarks import Landmark
from crawler.headless.plain.vocabulary import vocabulary
from crawler.text.catalogue import sentence, t
from crawler.world import terrain

MOST_UNGROUPED = 2
"""A verb with more options than this gets one line for them all."""
_GROUPED_IN_QUESTIONS = ("cast", "invoke", "drink", "decipher", "shed")
"""The other answers to a question are each read out."""


def main_items(game: PlainGame) -> list[ListItem]:
    return [*_possible_items(game), *_too_dear_items(game)]


def _too_dear_items(game: PlainGame) -> list[ListItem]:
    """Choosing one only says again why it cannot be done."""
    items = []
    for option, reason in choices.too_dear(game.session):
        text = t("plain.pair", name=sentence(option.quote.label), text=reason)
        items.append(ListItem(text, partial(game.console.say, reason), key=text, gist=text))
    return items


def _possible_items(game: PlainGame) -> list[ListItem]:
    if game.mode == "explore":
        return _exploring_items(game)
    if game.mode == "turn":
        return fighting.turn_items(game)
    if game.mode == "home":
        return town.everyday_items(game)
    return _items_by_verb(game, game.session.options(["act"]), _GROUPED_IN_QUESTIONS)


def _items_by_verb(game: PlainGame, options: list[Option], only: tuple[str, ...] = ()) -> list[ListItem]:
    """Each verb with many options gets one line: any verb, or `only` some."""
    items = []
    for verb, group in groupby(options, key=lambda option: option.command["do"]):
        of_verb = option_rows.distinct(game.session, list(group))
        if len(of_verb) > MOST_UNGROUPED and (not only or verb in only):
            items.append(option_lists.group_item(game, option_lists.verb_heading(verb), of_verb))
        else:
            items += [option_lists.option_item(game, option) for option in of_verb]
    return items


def _exploring_items(game: PlainGame) -> list[ListItem]:
    view = game.now.view
    explore = game.options("explore")
    searches = game.options("search")
    options = explore + _options_at_hand(game)
    options += [option for option in searches if "at" in option.command]
    if not view.light and not view.outdoors:
        options += game.options("light")
    has_just_come_in = view.turn == 1 and not view.haul
    if has_just_come_in or not explore:
        options += game.options("collect")
    if not explore:
        options += game.options("travel", "home")
    # Leaving is not the first thing to offer a party that has just come in.
    leaving = [option for option in options if has_just_come_in and option.command["do"] == "stairs"]
    places = [each for each in landmarks.exits(game) if _is_worth_going_to(game, each)]
    return [
        *_items_by_verb(game, [option for option in options if option not in leaving]),
        *(movement.landmark_item(game, each) for each in places + landmarks.things_here(game)),
        *(option_lists.option_item(game, option) for option in searches if "at" not in option.command),
        *_items_by_verb(game, leaving),
    ]


def _options_at_hand(game: PlainGame) -> list[Option]:
    verbs = list(vocabulary().at_hand)
    if game.now.view.outdoors:
        verbs.append("home")
    options = [option for verb in verbs for option in game.options(verb) if _is_at_hand(game, option)]
    risky_steps = [step for step in game.options("move") if Drawback.MAY_SPRING_TRAP in step.quote.drawbacks]
    return options + risky_steps[:1]


def _is_at_hand(game: PlainGame, option: Option) -> bool:
    verb = option.command["do"]
    at = option.quote.at
    if option.quote.chance == 0:
        return False
    if not at:
        return True
    level = game.now.level
    if verb == "open" and level.glyph(at) in terrain.HINGED_DOORS and at not in level.fastened:
        # Going through a door opens it.
        return False
    return distance(at, game.now.situation.leader_at) <= 1 or verb in vocabulary().anywhere


def _is_worth_going_to(game: PlainGame, landmark: Landmark) -> bool:
    if landmark.kind == "edge" and game.now.view.outdoors:
        return False
    return landmark.kind == "exit" or landmark.at != game.now.situation.leader_at
