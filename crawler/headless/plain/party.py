"""The party's health and progress, its character sheets and its marching order."""

from collections.abc import Iterable, Iterator
from functools import partial

from crawler.core.clock import span
from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.documents.sheets import Block
from crawler.engine.view import Member, View
from crawler.frontend import party, town
from crawler.frontend.party import PartyMember
from crawler.headless.plain import fighting, parsing, surroundings, verbs
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text import formatting
from crawler.text.catalogue import t, words


def health(who: Member) -> str:
    if who.dead:
        return t("plain.status.dead", name=who.name)
    return words([t("plain.status.member", name=who.name, hp=who.hp, max_hp=who.max_hp), *who.conditions])


def pace(view: View) -> str:
    if view.hurrying:
        return t("plain.status.hurrying", feet=view.hurry_speed)
    return t("plain.status.speed", feet=view.speed)


def say_members(game: PlainGame) -> None:
    busy_seconds = {who.id: who.busy_seconds for who in party.members(game.session)}
    game.console.say_in_pages(_member_line(who, busy_seconds[who.id]) for who in game.now.view.party)


def _member_line(who: Member, busy_seconds: int | None) -> str:
    parts = [health(who)]
    if not who.dead:
        parts.append(words(who.reserve))
        if busy_seconds is not None:
            parts.append(t("town.busy", time=span(busy_seconds)))
        parts.append(words(fighting.round_status(who)))
        if who.hands:
            parts.append(t("plain.status.holding", what=who.hands))
    return ", ".join(filter(None, parts)) + "."


def say_status(game: PlainGame) -> None:
    game.console.say(*_status_lines(game))
    if game.session.assisted:
        game.console.say(t("plain.status.assisted"))


def _status_lines(game: PlainGame) -> Iterator[str]:
    view = game.now.view
    time = formatting.time_of_day(view.clock)
    if game.now.situation.in_town:
        affairs = town.affairs(game.session)
        yield f"{time}."
        yield t("town.funds", money=affairs.bank, daily=affairs.daily_cost) + "."
        return
    if trip := view.trip:
        yield f"{time}."
        yield t("plain.status.weather", name=trip.weather, miles=trip.miles)
        yield t("plain.status.trip", food=trip.food, water=trip.water)
        if trip.animals:
            yield t("plain.status.animals", names=listed(trip.animals))
    elif game.now.situation.anyone_standing:
        yield surroundings.light(game)
        if not view.outdoors:
            yield _way_out(view)
            yield t("plain.status.mapper" if view.mapper else "plain.status.no_mapper", who=view.mapper)
        yield f"{t('plain.status.time', time=time, n=view.turn)} {pace(view)}"
    yield f"{t('plain.status.haul', xp=view.haul)} {t('plain.status.room', n=view.spare_room)}"


def _way_out(view: View) -> str:
    if view.exit_seconds is None:
        return t("plain.status.lost")
    if view.exit_seconds == 0:
        return t("plain.status.at_exit")
    way_out = t("plain.status.exit", time=span(view.exit_seconds))
    if not view.unrest:
        return way_out
    return f"{way_out} {t('plain.status.risk', mood=view.unrest, percent=view.exit_risk)}"


def members_named(game: PlainGame, text: str) -> list[PartyMember]:
    """By name, or by rank in the marching order."""
    members = party.members(game.session)
    rank = parsing.number(text)
    if rank is not None:
        return members[rank - 1 : rank]
    return parsing.matching(text, members, lambda who: who.name)


def sheet_lines(blocks: Iterable[Block]) -> list[str]:
    """One line for each block of a character sheet."""
    lines = []
    for title, rows in blocks:
        entries = [f"{label} {value}".strip().removesuffix(".") for label, value in rows]
        if entries:
            lines.append(t("plain.pair", name=title, text="; ".join(entries)) + ".")
    return lines


def sheet(game: PlainGame, text: str) -> None:
    def read_out(who: PartyMember) -> None:
        game.console.say_in_pages(sheet_lines(party.character_sheet(game.session, who.id)))

    found = members_named(game, text) if text else party.members(game.session)
    if not found:
        raise InputError(t("plain.pack.nobody", words=text))
    if len(found) == 1:
        read_out(found[0])
    else:
        game.console.offer(
            t("plain.pack.sheet"), [ListItem(who.name, partial(read_out, who)) for who in found]
        )


def marching_order(game: PlainGame, text: str) -> None:
    """Such as `Cecily 1`. With no words, it reads the order out."""
    name, _, last = text.rpartition(" ")
    rank = parsing.number(last)
    if name and rank is not None:
        found = members_named(game, " ".join(word for word in parsing.keywords(name) if word != "rank"))
        if len(found) != 1:
            raise InputError(t("plain.pack.nobody", words=name))
        game.send({"do": "order", "who": found[0].id, "rank": rank})
    elif text:
        verbs.perform(game, "order", text)
    else:
        game.console.say(t("plain.pack.order", names=listed(who.name for who in party.members(game.session))))
