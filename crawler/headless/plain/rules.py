"""Reading the rulebook, by chapter or by name."""

from collections.abc import Iterable, Iterator
from functools import partial

from crawler.core.errors import InputError
from crawler.documents.rulebook import Book, Page
from crawler.headless.plain import parsing
from crawler.headless.plain.console import Console, ListItem
from crawler.text.catalogue import t
from crawler.text.matching import best_first


def look_up(console: Console, book: Book, text: str) -> None:
    """With no words, it lists the chapters."""
    if not text:
        console.offer(t("plain.book.chapters"), chapter_items(console, book))
        return
    pages = book.pages.values()
    titled = [page for page in pages if parsing.keywords(page.title) == parsing.keywords(text)]
    found = titled or book.look_up(text) or best_first(text, ((page, page.title, "") for page in pages))
    if not found:
        raise InputError(t("plain.no_match", words=text))
    if len(found) == 1:
        _read_page(console, book, found[0])
    else:
        console.offer(t("plain.which"), page_items(console, book, found))


def chapter_items(console: Console, book: Book) -> list[ListItem]:
    chapters: dict[str, list[Page]] = {}
    for page in book.pages.values():
        chapters.setdefault(page.chapter, []).append(page)
    items = []
    for name, pages in chapters.items():
        open_chapter = partial(console.offer, "", page_items(console, book, pages))
        items.append(ListItem(t("plain.book.chapter", name=name, n=len(pages)), open_chapter))
    return items


def page_items(console: Console, book: Book, pages: Iterable[Page]) -> list[ListItem]:
    return [
        ListItem(page.title, partial(_read_page, console, book, page), partial(page_lines, page))
        for page in pages
    ]


def page_lines(page: Page) -> Iterator[str]:
    yield t("plain.book.title", title=page.title, origin=page.provenance)
    yield page.text
    yield t("plain.pair", name=t("rulebook.example"), text=page.example)
    for table in page.tables:
        yield table.title
        for row in table.rows:
            cells = zip(table.columns, row, strict=True)
            yield "; ".join(f"{column} {cell}".strip() for column, cell in cells if cell)


def _read_page(console: Console, book: Book, page: Page) -> None:
    """Its related pages become the open list."""
    related = [book.pages[rule_id] for rule_id in (*page.see, *page.linked_from)]
    console.open_list("", page_items(console, book, related))
    lines = list(page_lines(page))
    if related:
        lines += [t("plain.book.see"), *console.current_list.lines()]
    console.say_in_pages(lines)
