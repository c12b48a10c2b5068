"""Making a party: the roster, and one character's pages."""

from collections.abc import Callable
from functools import cached_property, partial

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.core.dice import Streams
from crawler.engine.command import Refused
from crawler.engine.draft import Draft, Page, random_name
from crawler.engine.state import Creature
from crawler.loading import assets
from crawler.session.launch import Launch
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.text.rulebook import Book
from crawler.text.rulebook import Page as RulePage
from crawler.text.sheets import sheet_blocks
from crawler.tui import keymap, spans
from crawler.tui.screens.base import Browser, Entry, plain
from crawler.tui.screens.dialogs import Ask, Notice
from crawler.tui.screens.pointing import Tabs
from crawler.tui.screens.rulebook import page_of
from crawler.tui.screens.sheet import sheet
from crawler.tui.spans import Line

LONGEST_NAME = 20


class RosterScreen(Browser):
    hint = "roster"
    right_click_closes = False
    """Leaving loses the party."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(t("roster.title"))
        adventure = launch.read_adventure()
        self.launch = launch
        self.rules = assets.rule_set(launch.rules_id(), adventure)
        self.level = min(adventure.party_level, self.rules.top_level())
        self.dice = Streams(launch.pick_seed())
        self.members: list[Draft | Creature] = []

    @property
    def party(self) -> list[Creature]:
        return [member.character() if isinstance(member, Draft) else member for member in self.members]

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                plain(f"{n + 1} {clean(who.name)}"),
                plain(words(self.rules.title(who)), "quiet"),
                partial(self._edit, n),
                n,
            )
            for n, who in enumerate(self.party)
        ]
        entries += [Entry([])] * bool(entries)
        if len(self.members) < self.rules.tuning.largest_party:
            entries.append(
                Entry(
                    plain(t("roster.add")),
                    [],
                    self._make,
                    key=keymap.letter("roster", "add"),
                    detail=[plain(t("new.roll_text", n=self.rules.tuning.largest_party))],
                )
            )
            entries.append(
                Entry(
                    plain(t("roster.quick")),
                    [],
                    self._quick,
                    key=keymap.letter("roster", "quick"),
                    detail=[plain(t("roster.quick_text"))],
                )
            )
        if self.members:
            entries.append(
                Entry(
                    plain(t("roster.begin"), "good"),
                    [],
                    self._begin,
                    key=keymap.letter("roster", "begin"),
                    detail=self._readiness(),
                )
            )
        return entries

    def _readiness(self) -> list[Line]:
        party = self.party
        kinds = [self.rules.kind_of(item) for who in party for item in who.items]
        tools, owned = (
            {tool for kind in kinds for tool in kind.tools},
            {i.kind for who in party for i in who.items},
        )
        lights = any(kind.light and (not kind.light.fuel or kind.light.fuel in owned) for kind in kinds)
        worries = [
            t("roster.stuck", who=who.name) for who in party if not self.rules.load(who, who.items).explore
        ]
        worries += [t("roster.no_light")] * (not lights or "fire" not in tools)
        worries += [t("roster.no_map")] * (not {"paper", "ink"} <= tools)
        return [plain(worry, "warning") for worry in worries] or [plain(t("roster.ready"), "good")]

    def detail(self, entry: Entry) -> RenderableType:
        if entry.value is None:
            return super().detail(entry)
        return sheet(self.look, sheet_blocks(self.rules, self.party[entry.value]))

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry.value is not None and entry is not self.current

    def _fresh_name(self) -> str:
        return random_name(assets.tuning(), self.dice, [who.name for who in self.party])

    def _make(self) -> None:
        draft = self.rules.draft(self.dice, self._fresh_name(), self.level)
        self.app.push_screen(CreationScreen(draft, partial(self._add, draft)))

    def _quick(self) -> None:
        callings = self.rules.callings()
        calling = callings[self.dice.die(len(callings), "generation") - 1]
        self._add(self.rules.quick_character(self.dice, self._fresh_name(), calling, self.level))

    def _add(self, member: Draft | Creature) -> None:
        self.members.append(member)
        self.reload(len(self.members) - 1)

    def _edit(self, index: int) -> None:
        if isinstance(member := self.members[index], Draft):
            self.app.push_screen(CreationScreen(member, self.reload))
        else:
            self.complain(keymap.told("roster.fixed"))

    def _begin(self) -> None:
        drafts = [member for member in self.members if isinstance(member, Draft)]
        if open_draft := next((draft for draft in drafts if draft.unfinished()), None):
            self.app.push_screen(CreationScreen(open_draft, self.reload))
        else:
            self.crawler.begin(self.launch, self.party)

    def on_screen_resume(self) -> None:
        self.reload()

    def pressed(self, key: str) -> bool:
        index = self.current.value if self.current else None
        by = keymap.more_or_less(key)
        if index is None or not (by or keymap.action_in("browsing", key) == "remove"):
            return super().pressed(key)
        member = self.members.pop(index)
        if by:
            index = max(0, min(len(self.members), index - by))
            self.members.insert(index, member)
        self.reload(index)
        return True


class CreationScreen(Browser):
    """Shows whatever pages the rule set's draft has, with the sheet changing beside them."""

    hint = "creation"
    right_click_closes = False

    def __init__(self, draft: Draft, done: Callable[[], object]) -> None:
        super().__init__()
        self.draft, self.done = draft, done
        self.page_number = 0
        self.problem = ""
        self.warned = False

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    @property
    def page(self) -> Page:
        return self.draft.pages()[self.page_number]

    def entries(self) -> list[Entry]:
        pages, page = self.draft.pages(), self.page
        self.heading = words(page.title)
        self._show_tabs(pages)
        entries = [
            Entry(
                [
                    (self.look.marks["pointer"] if row.chosen else " ", "good"),
                    (sentence(row.label), "good" if row.chosen else "plain"),
                ],
                plain(words(row.value), "quiet"),
                partial(self._act, row.id, 1),
                row.id,
                row.key,
                [
                    plain(
                        capital("; ".join(words(fact).removesuffix(".") for fact in row.detail))
                        + "." * bool(row.detail),
                        "prose",
                    )
                ],
            )
            for row in page.rows
        ]
        last = self.page_number == len(pages) - 1
        onward = t("roster.done") if last else t("roster.next", page=pages[self.page_number + 1].title)
        step = Entry(
            plain(f" {onward}", "title"),
            plain(keymap.label(keymap.tables()["browsing"]["next"]), "key"),
            partial(self._turn, 1),
        )
        return [step, *entries] if last else [*entries, step]

    def _show_tabs(self, pages: list[Page]) -> None:
        advice = plain(self.problem, "bold warning") if self.problem else plain(sentence(self.page.hint))
        self.query_one(Tabs).show([words(page.title) for page in pages], self.page_number, advice)
        keys = keymap.hint("hint.creation_counted" if self.page.counted else "hint.creation")
        self.query_one("#hints", Static).update(spans.rich(self.look, spans.hints(keys)))
        self.problem = ""

    def detail(self, entry: Entry) -> RenderableType:
        about = [super().detail(entry)] if any(text for line in entry.detail for text, _ in line) else []
        return Group(*about, sheet(self.look, sheet_blocks(self.draft.rules, self.draft.character())))

    def _act(self, row: str, by: int) -> None:
        try:
            self.draft.act(self.page.id, row, by)
        except Refused as refusal:
            self.problem = sentence(refusal.phrase)
        self.reload()

    def takes_two_clicks(self, entry: Entry) -> bool:
        """The rows with keys of their own throw work away, by rolling again or buying a kit."""
        return bool(entry.key)

    def _turn_to(self, page: int) -> None:
        self._turn(page - self.page_number)

    def _turn(self, by: int) -> None:
        if self.page_number + by < len(self.draft.pages()):
            self.page_number = max(0, self.page_number + by)
            self.reload(0)
        elif missing := self.draft.unfinished():
            self.problem = sentence(missing)
            self.reload()
        elif not self.draft.goods and not self.warned:
            self.problem, self.warned = keymap.told("roster.no_gear"), True
            self.reload()
        else:
            self.close()
            self.done()

    @cached_property
    def book(self) -> Book:
        return Book(self.draft.rules)

    def _rules(self) -> list[RulePage]:
        book, cites = self.book.pages, self.draft.rules.tables.cites
        return [book[cites.get(rule, rule)] for rule in self.page.rules]

    def _rename(self, name: str) -> None:
        self.draft.name = clean(name)
        self.reload()

    def pressed(self, key: str) -> bool:
        row = self.current.value if self.current else None
        action = keymap.action_in("creation", key) or keymap.action_in("browsing", key)
        # The digits are the numbers of the kits.
        by = {"more": 1, "right": 1, "less": -1, "left": -1}.get(action, 0) * (not key.isdigit())
        if action in ("next", "previous") or (action == "back" and self.page_number):
            self._turn(1 if action == "next" else -1)
        elif action == "rules":
            pages = (Group(page_of(self.look, rule), "") for rule in self._rules())
            self.app.push_screen(Notice(words(self.page.title), Group(*pages)))
        elif action == "name":
            self.app.push_screen(Ask(t("roster.name"), self.draft.name, LONGEST_NAME, self._rename))
        elif by and row and self.page.counted:
            self._act(row, by)
        else:
            return super().pressed(key)
        return True
