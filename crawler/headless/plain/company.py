"""The company's career in town: gaining levels, and moving on to another adventure."""

from collections.abc import Callable
from functools import partial

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.engine.game import Option, Rejected
from crawler.frontend import jobs, level_up, moving_on
from crawler.headless.plain import market
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import sentence, t


def town_items(game: PlainGame) -> list[ListItem]:
    items = []
    if level_up.level_ups(game.session):
        items.append(ListItem(t("level_up.row"), partial(list_level_ups, game), key="levels"))
    if moving_on.is_offered(game.session):
        items.append(
            ListItem(t("move_on.title"), partial(ask_where, game), lambda: [t("move_on.text")], key="move_on")
        )
    return items


def _destination_item(game: PlainGame, place: moving_on.Destination) -> ListItem:
    label = t("plain.pair", name=place.label, text=place.level)
    return ListItem(label, partial(go, game, place.adventure), place.about.copy)


def job_items(game: PlainGame) -> list[ListItem]:
    """The tavern's row for its jobs, which a lesson does not have."""
    if not moving_on.is_offered(game.session):
        return []
    return [ListItem(t("tavern_jobs.row"), partial(_list_jobs, game), lambda: [t("tavern_jobs.text")])]


def _list_jobs(game: PlainGame) -> None:
    items = [_destination_item(game, job) for job in jobs.on_offer(game.session)]
    game.console.offer(t("tavern_jobs.title"), items)


def ask_where(game: PlainGame) -> None:
    market.require_town(game)
    places = game.console.load(partial(moving_on.destinations, game.session))
    items = [_destination_item(game, place) for place in places]
    items.append(ListItem(t("move_on.write"), partial(_write, game), lambda: [t("move_on.write_text")]))
    game.console.offer(t("move_on.where"), items)


def go(game: PlainGame, adventure: Callable[[], Adventure]) -> None:
    reply = game.live.move_on(game.console.load(adventure, t("long_task.generating")))
    if isinstance(reply, Rejected):
        raise InputError(sentence(reply.phrase))
    game.refresh()
    game.news += reply.events
    game.unfinished_walk = None
    game.has_changed = True
    game.console.back_to_main_list()


def _write(game: PlainGame) -> None:
    game.console.say_verbatim(moving_on.write_party_file(game.session, game.live.autosaver.path))


def _lines(member: level_up.LevelUp) -> list[str]:
    return [f"{line.rstrip('.')}." for line in (member.heading, *member.gains, *member.to_choose)]


def new_level_lines(game: PlainGame) -> list[str]:
    """What is said at a homecoming."""
    return [" ".join(_lines(member)) for member in level_up.level_ups(game.session) if member.is_new]


def list_level_ups(game: PlainGame) -> None:
    members = level_up.level_ups(game.session)
    items = [
        ListItem(each.heading, partial(_offer_choices, game, each.who), partial(_lines, each))
        for each in members
    ]
    game.console.offer(t("level_up.row"), items)


def _offer_choices(game: PlainGame, who: int) -> None:
    def choose(option: Option) -> None:
        game.send(option.command)
        game.console.back_to_main_list()
        if level_up.choices(game.session, who):
            game.follow_up = partial(_offer_choices, game, who)

    for member in level_up.level_ups(game.session):
        if member.who == who:
            game.console.say(*_lines(member))
    items = [
        ListItem(
            level_up.label_of(option), partial(choose, option), partial(map, sentence, option.quote.detail)
        )
        for option in level_up.choices(game.session, who)
    ]
    if items:
        game.console.offer("", items)
    else:
        game.console.say(t("level_up.nothing"))
