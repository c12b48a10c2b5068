"""Listing packs and baggage, and handling an item."""

from functools import partial

from crawler.core.clock import span
from crawler.core.errors import InputError
from crawler.engine.game import Option
from crawler.frontend import load_sheet, packs
from crawler.frontend.packs import CarriedItem, MemberPack
from crawler.headless.plain import option_lists, parsing, party
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import capital, t


def pack(game: PlainGame, text: str) -> None:
    """The words name a member or an item. With none, it asks whose pack."""
    found = [packs.pack_of(game.session, member_id) for member_id in _owners_meant(game, text)]
    baggage = packs.baggage(game.session)
    if len(found) == 1 and (text or not baggage):
        _offer_pack(game, found[0])
    elif found:
        items = [_pack_item(game, each) for each in found]
        if baggage:
            loads = [_list_item(game, item, t("plain.pack.animals")) for item in baggage.items]
            items.append(ListItem(capital(t("plain.pack.animals")), partial(game.console.offer, "", loads)))
        items += [option_lists.option_item(game, option) for option in game.options("lighten")]
        if slowest := [who.name for who in load_sheet.members(game.session) if who.is_slowest]:
            game.console.say(t("load_sheet.slowest", who=[*slowest]))
        game.console.offer(t("plain.pack.whose"), items)
    elif named := carried_items_named(game, text):
        game.console.offer("", named)
    else:
        raise InputError(t("plain.no_match", words=text))


def _owners_meant(game: PlainGame, text: str) -> list[int]:
    if text:
        return [who.id for who in party.members_named(game, text)]
    if game.mode == "turn":
        return [game.now.actor.id]
    return list(packs.owners_present(game.session))


def carried_items_named(game: PlainGame, text: str) -> list[ListItem]:
    items = []
    for member_id, owner in packs.owners_present(game.session).items():
        items += [
            _list_item(game, item, owner=owner) for item in packs.pack_of(game.session, member_id).items
        ]
    return parsing.matching(text, items, lambda item: item.text)


def _pack_item(game: PlainGame, shown: MemberPack) -> ListItem:
    text = t("plain.pack.member", name=shown.owner, n=len(shown.items), load=shown.encumbrance)
    return ListItem(text, partial(_offer_pack, game, shown))


def _offer_pack(game: PlainGame, shown: MemberPack) -> None:
    title = t("plain.pair", name=shown.owner, text=shown.load)
    for who in load_sheet.members(game.session):
        if who.id == shown.owner_id and who.speed is not None:
            title += t("plain.gear.room", room=who.room)
    game.console.offer(f"{title}.", [_list_item(game, item) for slot in shown.slots for item in slot.items])


def _list_item(game: PlainGame, item: CarriedItem, place: str = "", owner: str = "") -> ListItem:
    place = place or t(f"slot_title.{item.slot}").lower()
    if item.seconds_alight is not None:
        place = t("plain.pack.lit", slot=place, time=span(item.seconds_alight))
    text = t("plain.pack.owned" if owner else "plain.pack.item", who=owner, name=item.name, slot=place)
    return ListItem(capital(text), partial(_handle, game, item), partial(_description, item))


def _description(item: CarriedItem) -> list[str]:
    return [line for line in (item.text, *item.facts, *item.worth) if line]


def _handle(game: PlainGame, item: CarriedItem) -> None:
    """Describes it, and lists what can be done with it."""
    by_verb: dict[str, list[Option]] = {}
    for option in packs.options_for(game.session, item.id):
        by_verb.setdefault(option.command["do"], []).append(option)
    game.console.say(*_description(item))
    if not by_verb:
        raise InputError(t("pack.nothing"))
    items = [
        option_lists.group_item(game, option_lists.verb_heading(verb), options)
        for verb, options in by_verb.items()
    ]
    game.console.offer("", items)
