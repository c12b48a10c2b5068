"""Making sure that no two rows of a list of options read the same."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from msgspec.structs import replace

from crawler.core.phrase import say
from crawler.core.records import to_plain
from crawler.engine.game import Option
from crawler.engine.items import inventory
from crawler.frontend import creatures, maps
from crawler.frontend.choices import AUTHORS_VERBS
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, words


def distinct(session: Session, options: Sequence[Option], *, keep_all: bool = False) -> list[Option]:
    """The options, with whose or where added to those that would read alike, or failing that a number.

    Of those that come to the same thing, such as dropping either of two like torches, only the first is
    kept, unless a program needs to find them all.
    """
    rows = dict(enumerate(options))
    for tell_apart in (_owner, _slot, _place):
        for twins in _twins(rows):
            notes = [tell_apart(session, rows[number]) for number in twins]
            if len(set(notes)) > 1:
                rows |= {n: _noted(rows[n], note) for n, note in zip(twins, notes, strict=True) if note}
    for twins in _twins(rows):
        kept: list[Option] = []
        for number in twins:
            option = rows[number]
            if not keep_all and any(_come_to_the_same(session, option, other) for other in kept):
                del rows[number]
                continue
            kept.append(option)
            if len(kept) > 1:
                rows[number] = _noted(option, str(len(kept)))
    return list(rows.values())


def distinct_by_verb(session: Session, options: Sequence[Option]) -> list[Option]:
    """For a list in which each verb may get a list of its own."""
    verbs = groupby(options, key=lambda option: option.command["do"])
    return [option for _, forms in verbs for option in distinct(session, list(forms))]


def _twins(rows: dict[int, Option]) -> list[list[int]]:
    """The numbers of each set of rows that read alike."""
    by_text: dict[Hashable, list[int]] = {}
    for number, option in rows.items():
        by_text.setdefault((sentence(option.quote.label), formatting.price(option.quote)), []).append(number)
    return [numbers for numbers in by_text.values() if len(numbers) > 1]


def _noted(option: Option, note: str) -> Option:
    label = say("row.noted", label=option.quote.label, note=note)
    return option._replace(quote=replace(option.quote, label=label))


def _owner(session: Session, option: Option) -> str:
    item = creatures.item_of(session, option)
    return t("row.owned", who=item.owner) if item else ""


def _slot(session: Session, option: Option) -> str:
    item = creatures.item_of(session, option)
    return item.slot if item else ""


def _place(session: Session, option: Option) -> str:
    at = option.quote.at
    return words(maps.direction_to(session, at)) if at and session.ctx.on_a_map else ""


def _come_to_the_same(session: Session, one: Option, other: Option) -> bool:
    """Whether they are two verbs for one deed, or one deed done with either of two like things."""
    if formatting.terms_of(one.quote) != formatting.terms_of(other.quote):
        return False
    if one.command["do"] != other.command["do"]:
        return not {one.command["do"], other.command["do"]} & set(AUTHORS_VERBS)
    if "item" not in one.command or one.command | {"item": 0} != other.command | {"item": 0}:
        return False
    carried = _carried(session, one)
    return carried is not None and carried == _carried(session, other)


def _carried(session: Session, option: Option) -> object:
    """Everything about the carried item that an option uses, but for its id.

    None for a magical one, since whether two of those are alike may be a secret.
    """
    found = inventory.find_item(session.ctx.state.party, option.command["item"])
    return to_plain(replace(found[1], id=0)) if found and not found[1].charm else None
