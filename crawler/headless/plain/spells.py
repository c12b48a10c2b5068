"""Reading spellbooks, and choosing the spells to prepare."""

from functools import partial

from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.frontend import spellbooks
from crawler.frontend.spellbooks import KnownSpell, Spellbook
from crawler.headless.plain import parsing, verbs
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t, words


def spells(game: PlainGame, text: str) -> None:
    """The words may name a caster. Under rules with no preparing, it lists what can be cast."""
    books = spellbooks.spellbooks(game.session)
    books = parsing.matching(text, books, lambda book: book.caster) or books
    if not books:
        game.console.say(t("spellbook.nobody"))
        verbs.perform(game, "cast")
    elif len(books) == 1:
        _open_book(game, books[0])
    else:
        items = [
            ListItem(
                t("plain.pair", name=book.caster, text=_names(book.prepared)), partial(_open_book, game, book)
            )
            for book in books
        ]
        game.console.offer(t("plain.pack.casters"), items)


def plan(game: PlainGame, text: str, *, adding: bool = True) -> None:
    """Adds the named spell to its caster's plan, or takes it out."""
    if not text:
        spells(game, "")
        return
    items = []
    for book in spellbooks.spellbooks(game.session):
        for item in _spell_items(game, book, adding=adding):
            items.append(item._replace(text=t("plain.pair", name=book.caster, text=item.text)))
    found = parsing.matching(text, items, lambda item: item.text)
    if not found:
        raise InputError(t("plain.no_match" if adding else "plain.pack.not_planned", words=text))
    if len(found) == 1:
        found[0].act()
    else:
        game.console.offer(t("plain.which"), found)


def _names(some: list[KnownSpell]) -> str:
    return words(listed(spell.name for spell in some)) or t("sheet.none")


def _plan_sentence(book: Spellbook) -> str:
    return t("plain.pack.plan", who=book.caster, spells=_names(book.planned))


def _open_book(game: PlainGame, book: Spellbook) -> None:
    slots = [
        t("spellbook.slots", level=level, n=len(book.planned_at(level)), of=count) + "."
        for level, count in enumerate(book.slots, 1)
    ]
    prepared = t("spellbook.now", spells=_names(book.prepared))
    game.console.say(f"{prepared} {_plan_sentence(book)}", " ".join(slots))
    game.console.offer(t("plain.pack.choose"), _spell_items(game, book, adding=True), stays_open=True)


def _spell_items(game: PlainGame, book: Spellbook, *, adding: bool) -> list[ListItem]:
    distinct = {spell.id: spell for spell in (book.known if adding else book.planned)}
    return [
        ListItem(
            t("plain.pack.spell", name=spell.name, level=spell.level),
            partial(_change_plan, game, book.caster_id, spell, adding=adding),
            partial(list, [spell.text, *spell.facts]),
        )
        for spell in distinct.values()
        if spell.level <= len(book.slots)
    ]


def _change_plan(game: PlainGame, caster_id: int, spell: KnownSpell, *, adding: bool) -> None:
    # The list stays open while the plan changes, so the book is read afresh.
    book = _book_of(game, caster_id)
    game.send(book.plan_with(spell) if adding else book.plan_without(spell))
    game.confirmation = _plan_sentence(_book_of(game, caster_id))


def _book_of(game: PlainGame, caster_id: int) -> Spellbook:
    for book in spellbooks.spellbooks(game.session):
        if book.caster_id == caster_id:
            return book
    raise InputError(t("spellbook.nobody"))
