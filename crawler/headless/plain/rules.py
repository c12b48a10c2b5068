"""Reading the rulebook, by chapter or by name."""

from collections.abc import Iterable, Iterator
from functools import partial

from crawler.core.errors import InputError
from crawler.documents.rulebook import Book, Page
from crawler.headless.plain import parsing
from crawler.headless.plain.console import Console, ListItem
from crawler.headless.plain.scenes import ScenePlayer
from crawler.text.catalogue import t
from crawler.text.matching import best_first


def look_up(console: Console, book: Book, text: str, scenes: ScenePlayer) -> None:
    """With no words, it lists the chapters."""
    if not text:
        console.offer(t("plain.book.chapters"), chapter_items(console, book, scenes))
        return
    pages = book.pages.values()
    titled = [page for page in pages if parsing.keywords(page.title) == parsing.keywords(text)]
    found = titled or book.look_up(text) or best_first(text, ((page, page.title, "") for page in pages))
    if not found:
        raise InputError(t("plain.no_match", words=text))
    if len(found) == 1:
        _read_page(console, book, found[0], scenes)
    else:
        console.offer(t("plain.which"), page_items(console, book, found, scenes))


def chapter_items(console: Console, book: Book, scenes: ScenePlayer) -> list[ListItem]:
    chapters: dict[str, list[Page]] = {}
    for page in book.pages.values():
        chapters.setdefault(page.chapter, []).append(page)
    items = []
    for name, pages in chapters.items():
        open_chapter = partial(console.offer, "", page_items(console, book, pages, scenes))
        items.append(ListItem(t("plain.book.chapter", name=name, n=len(pages)), open_chapter))
    return items


def page_items(console: Console, book: Book, pages: Iterable[Page], scenes: ScenePlayer) -> list[ListItem]:
    return [
        ListItem(page.title, partial(_read_page, console, book, page, scenes), partial(page_lines, page))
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


def _read_page(console: Console, book: Book, page: Page, scenes: ScenePlayer) -> None:
    """Its scenes and its related pages become the open list."""
    related = [book.pages[rule_id] for rule_id in (*page.see, *page.linked_from)]
    items = [*page_items(console, book, related, scenes), *scenes.items_for(page.id)]
    console.open_list("", items)
    lines = list(page_lines(page))
    if items:
        lines += [t("plain.book.see"), *console.current_list.lines()]
    console.say_in_pages(lines)
