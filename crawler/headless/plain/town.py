"""The town: its everyday business, its buildings and its market."""

from functools import partial

from crawler.core.clock import span
from crawler.core.dice import Streams
from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.documents import journal
from crawler.engine.game import Option
from crawler.engine.items import contents, inventory
from crawler.engine.items.money import money
from crawler.engine.model.item import Item
from crawler.engine.model.town_state import Tally
from crawler.engine.town import facilities
from crawler.headless.plain import deeds, language
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Choice
from crawler.text.catalogue import capital, sentence, t, templates, words
from crawler.text.matching import best_first

BUILDINGS = ("inn", "tavern", "temple", "library", "laboratory")
PLACES = ("market", *BUILDINGS, "strongbox", "stable", "graveyard")


def _need_town(seat: Seat) -> None:
    if seat.mode != "home":
        raise InputError(t("plain.town.only"))


def tally(seen: Tally) -> list[str]:
    """Members with the same score are told together."""
    scores: dict[str, list[str]] = {}
    for row in seen.rows:
        score = t("home.gained" if row.gained else "home.row", xp=row.xp, level=row.level)
        scores.setdefault(score, []).append(row.name)
    return [
        t("home.tally", time=span(seen.seconds)) + ".",
        *(t("plain.pair", name=listed(names), text=score) for score, names in scores.items()),
        t("home.lost", who=listed(seen.lost)) * bool(seen.lost),
    ]


def everyday(seat: Seat) -> list[Choice]:
    ctx, choices = seat.ctx, []
    for verb in [*vocabulary().in_town, *["lodge"] * any(who.project for who in ctx.state.party)]:
        if options := seat.session.options(verbs=[verb]):
            choices.append(deeds.bundle(seat, deeds.heading(verb), options))
    if len(ctx.adventurers) < len(seat.session.setup.party) and (
        free := seat.session.options(verbs=["recruit"])
    ):
        choices.append(deeds.bundle(seat, deeds.heading("recruit"), free))
    return [*choices, Choice(t("plain.town.buildings"), partial(buildings, seat), key="buildings")]


def buildings(seat: Seat, _: str = "") -> None:
    _need_town(seat)
    doors = [
        Choice(t(f"town.{place}"), partial(visit, place, seat), partial(_about, seat, place))
        for place in PLACES
        if place != "stable" or seat.ctx.land
    ]
    seat.voice.offer("", doors)


def _about(seat: Seat, place: str) -> list[str]:
    use = t(f"town.{place}_text")
    if place not in BUILDINGS:
        return [use]
    building = facilities.building(seat.ctx, place)
    if building.level == 0:
        return [t("town.lacking"), use]
    serves = t("town.serves", n=building.level or 0) * bool(building.level)
    return [t("plain.town.here", name=capital(building.name), text=building.text), f"{use} {serves}"]


def _business(seat: Seat, place: str, verb: str) -> list[Choice]:
    def here(options: list[Option]) -> list[Option]:
        return [option for option in options if option.quote.venue in ("", place)]

    options, dear = here(seat.session.options(verbs=[verb])), here(seat.session.beyond_our_means([verb]))
    name = templates().get(f"group.{verb}") or deeds.heading(verb)
    choices = [deeds.bundle(seat, name, options)] if options else []
    if dear:
        window = deeds.bundle(seat, name, dear)
        choices.append(window._replace(text=t("plain.dear", text=window.text)))
    return choices


def visit(place: str, seat: Seat, text: str = "") -> None:
    ctx, voice = seat.ctx, seat.voice
    if place == "graveyard":
        graves = [" ".join(journal.obituary(ctx, who)) for who in reversed(ctx.state.fallen)]
        voice.recite(graves or [t("town.nobody_dead")])
        if path := journal.find(ctx, seat.keeper.path):
            voice.verbatim(t("town.journal", path=str(path.absolute())))
        return
    _need_town(seat)
    if place == "market":
        buy(seat, text)
        return
    choices = [each for verb in language.business()[place] for each in _business(seat, place, verb)]
    if place == "tavern" and (heard := ctx.state.town.heard):
        choices.append(
            Choice(t("plain.town.heard"), partial(voice.recite, [sentence(each) for each in heard[::-1]]))
        )
    voice.say(*_about(seat, place)[: 1 if choices else 2])
    voice.offer("" if choices else t("town.nothing"), choices)


def _goods(seat: Seat) -> dict[str, str]:
    """The name of each thing for sale, as it is bundled."""
    ctx = seat.ctx
    return {
        kind: words(inventory.name_of(ctx, _sample(seat, kind)))
        for kind in ctx.things.items
        if facilities.sells(ctx, kind)
    }


def _sample(seat: Seat, kind: str) -> Item:
    thing = seat.ctx.things.items[kind]
    return contents.charge(Streams(0), thing, Item(0, kind, thing.bundle), known=True)


def _ware(seat: Seat, kind: str, name: str, order: dict[str, int]) -> Choice:
    ctx, thing = seat.ctx, seat.ctx.things.items[kind]
    text = t("plain.town.ware", name=name, price=money(facilities.price(ctx, kind) * thing.bundle))
    have, request = inventory.count_kind(ctx.state.party, kind), {"do": "buy", "kind": kind, **order}

    def about() -> list[str]:
        facts = [thing.text, *contents.facts(ctx.things, _sample(seat, kind)), *ctx.rules.item_facts(thing)]
        reply = seat.session.consider(request)
        return [
            *map(sentence, facts),
            deeds.choice(seat, reply).text if isinstance(reply, Option) else sentence(reply.phrase),
        ]

    return Choice(
        t("plain.town.have", text=text, n=have) if have else text, partial(seat.send, request), about
    )


def _shelf(seat: Seat, title: str, goods: dict[str, str], order: dict[str, int]) -> None:
    seat.voice.offer(title, [_ware(seat, kind, name, order) for kind, name in goods.items()], stays=True)


def _shelves(seat: Seat, goods: dict[str, str]) -> None:
    shelves: dict[str, dict[str, str]] = {}
    for kind, name in goods.items():
        shelves.setdefault(seat.ctx.things.items[kind].shop or t("plain.town.sundries"), {})[kind] = name
    choices = [
        Choice(t("plain.town.shelf", name=shelf, n=len(wares)), partial(_shelf, seat, "", wares, {}))
        for shelf, wares in shelves.items()
    ]
    selling = [each for verb in ("sell_spoils", "sell") for each in _business(seat, "market", verb)]
    seat.voice.offer(t("plain.town.shelves"), [*choices, *selling])


def buy(seat: Seat, text: str) -> None:
    """Such as `5 torches for Brom`."""
    _need_town(seat)
    goods, (count, text) = _goods(seat), language.amount(text)
    if not text:
        if count is None:
            _shelves(seat, goods)
        else:
            seat.voice.choice(str(count)).act()
        return
    order, (rest, _, last) = {} if count is None else {"count": count}, text.rpartition(" ")
    buyers = language.matching(last, seat.ctx.walkers, lambda who: who.name)
    if rest and buyers and not language.matching(text, goods, goods.__getitem__):
        order["who"], text = buyers[0].id, rest
    items = seat.ctx.things.items
    found = language.matching(text, goods, lambda kind: items[kind].name) or language.matching(
        text, goods, goods.__getitem__
    )
    if len(found) == 1:
        seat.send({"do": "buy", "kind": found[0], **order})
    elif near := found or best_first(text, ((kind, name, items[kind].text) for kind, name in goods.items())):
        _shelf(
            seat, t("plain.which" if found else "plain.perhaps"), {kind: goods[kind] for kind in near}, order
        )
    else:
        raise InputError(t("plain.no_match", words=text))
