"""The rules by chapter: searchable, with links to follow and a way back."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.documents.rulebook import Book, Page, drawn
from crawler.loading import scenes
from crawler.loading.scenes import SceneFile
from crawler.text.catalogue import capital, t
from crawler.tui.help import show_me
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.tui.widgets.text_boxes import Searchable

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp
    from crawler.tui.theme.look import Look

LINK = "rule"
"""The key under which a clickable piece of text holds the id of the rule that it leads to."""
BACK = "<"
SHOW = "!"
LINE_UP = "+"
GIVE_TALK = ">"
"""These stand where a rule's id would. The last two are also the keys, since no search needs them."""


def link(look: Look, text: str, target: str, style: str) -> Text:
    return Text.assemble((text, look.style(style) + Style(underline=True, meta={LINK: target})))


def page_of(look: Look, page: Page, *, linked: bool = False) -> RenderableType:
    """A rule with its origin, example and tables. With `linked`, its title leads to the rulebook."""
    if linked:
        title = link(look, page.title, page.id, "bold title")
    else:
        title = spans.rich(look, styled(page.title, "bold title"))
    example = [(f"{t('rulebook.example')}: ", "bold magic"), (page.example, "prose")]
    origin = styled(capital(page.provenance), "warning" if page.origin == "house" else "good")
    return Group(
        Text.assemble(title, (f" [{page.id}]", look.style("quiet"))),
        spans.rich(look, origin, styled(page.text), [], example),
        *(Group("", drawn(grid, look.style("bold quiet"))) for grid in page.tables),
    )


class Bookmark(NamedTuple):
    """A place in the rulebook: what was in the search box, and the rule that was open."""

    search_text: str
    rule: str


class RulebookScreen(ListDetailScreen, Searchable):
    hint = "rulebook"
    wraps_rows = True

    def __init__(self, book: Book, rule: str = "") -> None:
        super().__init__(t("rulebook.title"))
        self.book = book
        self.rules_id = next(iter(book.rule_sets)) if len(book.rule_sets) == 1 else ""
        self.scenes = scenes.installed(self.rules_id)
        self.history: list[Bookmark] = []
        """Where each followed link was followed from."""
        self.chosen_link = 0
        self._shown_rule = ""
        self.first_row = self._row_of(rule) if rule else 0

    def below(self) -> ComposeResult:
        yield Static(id="scenes", classes="caption")
        yield Static(id="links", classes="caption")

    def above(self) -> ComposeResult:
        yield Static(id="sought", classes="caption")

    def entries(self) -> list[Entry]:
        found = self.book.look_up(self.search_text)
        if self.search_text.strip():
            return [self._entry(page) for page in found] or [Entry(styled(t("rulebook.none"), "quiet"))]
        entries = []
        for chapter, pages in groupby(found, key=lambda page: page.chapter):
            entries.append(Entry(styled(chapter, "bold title")))
            entries += map(self._entry, pages)
        return entries

    def _entry(self, page: Page) -> Entry:
        marks = "mark" if self.has_class("-wide") else "short_mark"
        notes = [t(f"rulebook.{marks}.{page.origin}")]
        # With both rule sets in the book, a search can find two rules of one title.
        if self.search_text.strip() and len(page.rule_sets) < len(self.book.rule_sets):
            notes = [*page.rule_sets, *notes]
        return Entry(styled(f" {page.title}"), styled(" ".join(notes).strip(), "quiet"), value=page)

    def _row_of(self, rule: str) -> int:
        for number, entry in enumerate(self.entries()):
            if entry.value and entry.value.id == rule:
                return number
        return 0

    @property
    def page(self) -> Page | None:
        return self.described.value if self.described else None

    @property
    def links(self) -> list[str]:
        """Enter follows the first, which is the rule's scene if it has one."""
        if not self.page:
            return []
        related = [*self.page.see, *self.page.linked_from]
        return [SHOW, *related] if self._scenes_here else related

    @property
    def _scenes_here(self) -> list[SceneFile]:
        rule = self.page.id if self.page else ""
        return [scene for scene in self.scenes if scene.rule == rule]

    def detail(self, entry: Entry) -> RenderableType:
        return page_of(self.look, entry.value) if entry.value else ""

    def show_detail(self) -> None:
        page = self.page
        rule = page.id if page else ""
        if rule != self._shown_rule:
            self._shown_rule = rule
            self.chosen_link = 0
            self.query_one("#details").scroll_home(animate=False)
        super().show_detail()
        self.query_one("#details").border_title = Text(page.chapter if page else "")
        top = spans.rich(self.look, self.search_box(t("rulebook.search")))
        if self.history:
            back = t("rulebook.back", title=self.book.pages[self.history[-1].rule].title)
            top = Text.assemble(top, "    ", link(self.look, back, BACK, "key"))
        self.query_one("#sought", Static).update(top)
        self.query_one("#scenes", Static).update(self._scene_line())
        self.query_one("#links", Static).update(self._links_of(page) if page else "")

    def _scene_line(self) -> Text:
        talk = self.crawler.talk
        buttons = []
        if here := self._scenes_here:
            is_chosen = self.links[self.chosen_link] == SHOW
            key = keymap.shown("enter") if is_chosen else ""
            buttons.append(self._button(key, t("scene.show"), SHOW, is_chosen=is_chosen))
            is_lined_up = len(here) == 1 and here[0] in talk
            label = t("scene.talk.remove" if is_lined_up else "scene.talk.add")
            buttons.append(self._button(LINE_UP, label, LINE_UP))
        if talk:
            buttons.append(self._button(GIVE_TALK, t("scene.talk.give", n=len(talk)), GIVE_TALK))
        return Text("   ").join(buttons)

    def _button(self, key: str, label: str, target: str, *, is_chosen: bool = False) -> Text:
        words = link(self.look, label, target, "bold title on chosen" if is_chosen else "magic")
        return Text.assemble((f"{key} ".lstrip(), self.look.style("bold key")), words)

    def _line_up(self, scene: SceneFile) -> None:
        talk = self.crawler.talk
        if scene in talk:
            talk.remove(scene)
        else:
            talk.append(scene)
        self.show_detail()

    def _use_scenes(self, target: str) -> None:
        app = self.crawler
        if target == GIVE_TALK and app.talk:
            show_me.offer_talk(app, self.rules_id, self.show_detail)
        elif target == LINE_UP and self._scenes_here:
            show_me.pick(app, self._scenes_here, self._line_up)
        elif target == SHOW and self._scenes_here:
            show_me.pick(app, self._scenes_here, lambda scene: show_me.play(app, [scene], self.rules_id))

    def _links_of(self, page: Page) -> Text:
        line = Text()
        for label, targets in (("see", page.see), ("linked_from", page.linked_from)):
            if targets:
                line.append(t(f"rulebook.{label}") + ": ", self.look.style("quiet"))
            for target in targets:
                style = "bold title on chosen" if target == self.links[self.chosen_link] else "magic"
                line.append_text(link(self.look, self.book.pages[target].title, target, style))
                line.append(". " if target == targets[-1] else "; ", self.look.style("quiet"))
        return line

    def _go_to(self, place: Bookmark) -> None:
        self.search_text = place.search_text
        self.reload(self._row_of(place.rule))
        self.call_after_refresh(self.options.scroll_to_highlight)

    def follow(self, target: str) -> None:
        if target == BACK:
            self._go_to(self.history.pop())
        elif target in (SHOW, LINE_UP, GIVE_TALK):
            self._use_scenes(target)
        elif self.page:
            self.history.append(Bookmark(self.search_text, self.page.id))
            self._go_to(Bookmark("", target))

    def _turn_chapter(self, by: int) -> None:
        first_rules: dict[str, str] = {}
        for page in self.book.pages.values():
            first_rules.setdefault(page.chapter, page.id)
        chapters = list(first_rules)
        now = chapters.index(self.page.chapter) if self.page else 0
        wanted = chapters[(now + by) % len(chapters)]
        self._go_to(Bookmark("", first_rules[wanted]))
        # The chapter's heading, just above its first rule, goes to the top.
        self.call_after_refresh(self._scroll_to_heading)

    def _scroll_to_heading(self) -> None:
        self.options.scroll_to_highlight(top=True)
        self.options.scroll_relative(y=-1, animate=False)

    def pressed(self, key: str) -> bool:
        if key in (LINE_UP, GIVE_TALK):
            self.follow(key)
        elif self.edit_search(key):
            return True
        elif key in ("left", "right"):
            self._turn_chapter(1 if key == "right" else -1)
        elif key in ("tab", "shift+tab"):
            self.chosen_link = (self.chosen_link + (1 if key == "tab" else -1)) % max(1, len(self.links))
            self.show_detail()
        elif key == "enter" and self.links:
            self.follow(self.links[self.chosen_link])
        elif keymap.action_in("browsing", key) == "back" and self.history:
            self.follow(BACK)
        else:
            # On a page too short to scroll, these keys would otherwise jump to another rule.
            return super().pressed(key) or key in ("pageup", "pagedown")
        return True

    def clicked(self, event: events.Click) -> None:
        target = event.style.meta.get(LINK)
        if target and (target != BACK or self.history):
            self.follow(target)


def open_rulebook(app: CrawlerApp, book: Book | None = None, rule: str = "") -> None:
    """At one rule, or else at the start. With no book, it shows the rules of the game being played."""
    app.push_screen(RulebookScreen(book or app.book(), rule))
