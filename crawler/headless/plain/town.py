"""The town: its everyday business, its buildings and its graveyard."""

from functools import partial

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.frontend import exports, party, town
from crawler.frontend.town import Homecoming
from crawler.headless.plain import company, market, option_lists
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import vocabulary
from crawler.text.catalogue import capital, t


def homecoming_lines(homecoming: Homecoming) -> list[str]:
    """Members with the same score are told together."""
    names_by_score: dict[str, list[str]] = {}
    for score in homecoming.scores:
        names_by_score.setdefault(score.text, []).append(score.name)
    lines = [t("home.tally", time=span(homecoming.seconds)) + "."]
    lines += [t("plain.pair", name=listed(names), text=score) for score, names in names_by_score.items()]
    if homecoming.lost:
        lines.append(t("home.lost", who=listed(homecoming.lost)))
    return lines


def everyday_items(game: PlainGame) -> list[ListItem]:
    """The main list in town."""
    affairs = town.affairs(game.session)
    verbs = list(vocabulary().in_town)
    if affairs.anyone_at_work:
        verbs.append("lodge")
    if affairs.needs_recruits:
        verbs.append("recruit")
    items = [item for verb in verbs if (item := option_lists.verb_item(game, verb))]
    items.append(ListItem(t("plain.town.buildings"), partial(list_places, game), key="buildings"))
    return [*items, *company.town_items(game)]


def list_places(game: PlainGame) -> None:
    market.require_town(game)
    items = [
        ListItem(t(f"town.{place}"), partial(visit, game, place=place), partial(_description, game, place))
        for place in town.place_ids()
    ]
    game.console.offer("", items)


def _description(game: PlainGame, place_id: str) -> list[str]:
    place = town.place(game.session, place_id)
    if place.is_lacking:
        return [t("town.lacking"), place.purpose]
    if not place.name:
        return [place.purpose]
    return [
        t("plain.town.here", name=capital(place.name), text=place.text),
        f"{place.purpose} {place.serves}",
    ]


def visit(game: PlainGame, text: str = "", *, place: str) -> None:
    if place == "graveyard":
        _read_graves(game)
    elif place == "market":
        market.buy(game, text)
    else:
        _visit_building(game, place)


def _visit_building(game: PlainGame, place: str) -> None:
    market.require_town(game)
    console = game.console
    items = market.business_items(game, place)
    rumours = town.affairs(game.session).rumours
    if place == "tavern" and rumours:
        items.append(ListItem(t("plain.town.heard"), partial(console.say_in_pages, rumours)))
    if place == "tavern":
        items += company.job_items(game)
    description = _description(game, place)
    if items:
        console.say(description[0])
        console.offer("", items)
    else:
        console.say(*description)
        console.offer(t("town.nothing"), [])


def _read_graves(game: PlainGame) -> None:
    epitaphs = [" ".join(fate.lines) for fate in reversed(party.graves(game.session))]
    game.console.say_in_pages(epitaphs or [t("town.nobody_dead")])
    if path := exports.journal_file(game.live):
        game.console.say_verbatim(t("town.journal", path=str(path.absolute())))
