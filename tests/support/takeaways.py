"""Short recorded games, and reading a take-away as its reader would."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt

from tests.support.table import Table


def as_html(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        if text.strip() and self.lasttag != "style":
            self.texts.append(text.strip())


def pace(table, steps):
    for step in range(steps):
        table.walk("ew"[step % 2])


def long_walk(steps=60):
    table = Table("<...", options={"wandering": "off"})
    pace(table, steps)
    return table
