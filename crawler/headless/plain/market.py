"""Buying by name or from the shelves, and listing what a place in town has for sale."""

from collections import Counter
from functools import partial

from crawler.core.errors import InputError
from crawler.engine.game import Option, Request
from crawler.frontend import market, town
from crawler.frontend.market import Ware
from crawler.headless.plain import option_lists, parsing
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import sentence, t, templates
from crawler.text.matching import best_first


def require_town(game: PlainGame) -> None:
    if game.mode != "home":
        raise InputError(t("plain.town.only"))


def business_items(game: PlainGame, place: str) -> list[ListItem]:
    """A line for each kind of business in a place, and another for the part that costs too much."""
    items = []
    for business in town.business(game.session, place):
        name = templates().get(f"group.{business.verb}") or option_lists.verb_heading(business.verb)
        if business.affordable:
            items.append(option_lists.group_item(game, name, business.affordable))
        if business.too_dear:
            item = option_lists.group_item(game, name, business.too_dear)
            items.append(item._replace(text=t("plain.dear", text=item.text)))
    return items


def buy(game: PlainGame, text: str) -> None:
    """Such as `5 torches for Brom`. With no words, it lists the shelves."""
    if not market.shop_here(game.session):
        require_town(game)
    count, text = parsing.split_amount(text)
    if text:
        _buy_by_name(game, text, {} if count is None else {"count": count})
    elif count is None:
        _offer_shelves(game)
    else:
        game.console.item_numbered(str(count)).act()


def _buy_by_name(game: PlainGame, text: str, order: dict[str, int]) -> None:
    """`order` is the fields of the command other than the kind."""
    wares = market.wares(game.session)
    rest, _, last = text.rpartition(" ")
    buyers = parsing.matching(last, game.now.walkers, lambda who: who.name)
    if rest and buyers and not parsing.matching(text, wares, lambda ware: ware.bundle_name):
        order = order | {"who": buyers[0].id}
        text = rest
    found = parsing.matching(text, wares, lambda ware: ware.name)
    found = found or parsing.matching(text, wares, lambda ware: ware.bundle_name)
    if len(found) == 1:
        _purchase(game, found[0], {"do": "buy", "kind": found[0].kind, **order})
    elif found:
        _offer_wares(game, t("plain.which"), found, order)
    elif guesses := best_first(text, ((ware, ware.bundle_name, ware.text) for ware in wares)):
        _offer_wares(game, t("plain.perhaps"), guesses, order)
    else:
        raise InputError(t("plain.no_match", words=text))


def _purchase(game: PlainGame, ware: Ware, request: Request) -> None:
    """After buying arms, it offers to put them to use and to trade in the old."""
    game.send(request)
    if not ware.is_arms:
        return
    users = [request["who"]] if "who" in request else [who.id for who in game.now.walkers]
    uses = [{"do": "rearm", "kind": ware.kind, "who": who, "spare": True} for who in users]
    if options := [option for option in map(game.allowed, uses) if option]:
        game.follow_up = partial(option_lists.offer, game, t("plain.gear.use_it"), options)


def _offer_shelves(game: PlainGame) -> None:
    def open_shelf(shelf: str) -> None:
        _offer_wares(game, "", [ware for ware in market.wares(game.session) if ware.shelf == shelf], {})

    counts = Counter(ware.shelf for ware in market.wares(game.session))
    shelves = [
        ListItem(t("plain.town.shelf", name=shelf, n=count), partial(open_shelf, shelf))
        for shelf, count in counts.items()
    ]
    game.console.offer(t("plain.town.shelves"), shelves + business_items(game, "market"))


def _offer_wares(game: PlainGame, title: str, wares: list[Ware], order: dict[str, int]) -> None:
    items = []
    for ware in wares:
        request = {"do": "buy", "kind": ware.kind, **order}
        text = t("plain.town.ware", name=ware.bundle_name, price=ware.price)
        if ware.owned:
            text = t("plain.town.have", text=text, n=ware.owned)
        items.append(
            ListItem(
                text, partial(_purchase, game, ware, request), partial(_description, game, ware, request)
            )
        )
    game.console.offer(title, items, stays_open=True)


def _description(game: PlainGame, ware: Ware, request: Request) -> list[str]:
    reply = game.session.consider(request)
    outcome = (
        option_lists.option_item(game, reply).text if isinstance(reply, Option) else sentence(reply.phrase)
    )
    return [ware.text, *ware.facts, outcome]
