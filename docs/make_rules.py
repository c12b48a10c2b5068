"""Write docs/reference/rules.md from the rulebook and the shipped numbers."""

import re
import textwrap
from itertools import groupby
from pathlib import Path

from crawler.documents.rulebook import Book
from crawler.text.catalogue import capital

PAGE = Path(__file__).parent / "reference" / "rules.md"
WIDTH = 116
OPENING = """# Rules and rulings

Every rule of both rule sets, with the numbers of an unchanged game. `R` in the game and `crawler rules` show
the same pages, with the numbers as your adventure and packs have them. The examples use the ready-made
parties.

Each rule says whether it is from the original rules or a house ruling. "By way of fan tools" marks figures
taken from public fan tools, and not checked against the rules themselves.

`python docs/make_rules.py` writes this page from `assets/rulebook/`; make changes there."""


def escaped(text):
    return re.sub(r"([*_|<\[\]])", r"\\\1", text)


def wrapped(text, indent=""):
    """A line never begins with a sign or a number, which Markdown could take for a list."""
    glued = re.sub(r" (?=[-+=\d])", "\0", text)
    options = {"break_on_hyphens": False, "break_long_words": False}
    return textwrap.fill(glued, WIDTH, initial_indent=indent, subsequent_indent=indent, **options).replace(
        "\0", " "
    )


def table(grid):
    rows = [grid.columns, ["---"] * len(grid.columns), *grid.rows]
    lines = "\n".join(f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return f"{escaped(grid.title)}:\n\n{lines}" if grid.title else lines


def section(page, book):
    def links(label, targets):
        return f"{label}: {', '.join(f'[{book.pages[key].title}](#{key})' for key in targets)}." * bool(
            targets
        )

    rule_sets = " and ".join(f"`{name}`" for name in page.rule_sets)
    return [
        f'### <a id="{page.id}"></a>{page.title}',
        f"`{page.id}`, under {rule_sets}. *{capital(page.provenance)}.*",
        wrapped(escaped(page.text)),
        *map(table, page.tables),
        wrapped(f"**Example.** {escaped(page.example)}", "> "),
        f"{links('See', page.see)}\n{links('Linked from', page.linked_from)}".strip(),
    ]


def markdown():
    book = Book.shipped()
    chapters = [
        (title, list(pages)) for title, pages in groupby(book.pages.values(), lambda page: page.chapter)
    ]
    contents = (
        f"- [{title}](#{re.sub('[,:]', '', title).lower().replace(' ', '-')})" for title, _ in chapters
    )
    blocks = [OPENING, "\n".join(contents)]
    for title, pages in chapters:
        blocks += [f"## {title}", *(block for page in pages for block in section(page, book))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(markdown(), "utf-8")
