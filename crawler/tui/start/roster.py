"""Making a party: the roster, and one character's pages."""

from collections.abc import Callable
from functools import cached_property, partial

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.core.errors import InputError
from crawler.documents.rulebook import Book
from crawler.documents.rulebook import Page as RulePage
from crawler.documents.sheets import sheet_blocks
from crawler.engine.creatures.creation import Draft, DraftPage
from crawler.engine.model.command import Refused
from crawler.session.party_making import NewParty
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui.help.rulebook import page_of
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Tabs
from crawler.tui.party.sheet import sheet
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu, Notice, TextPrompt
from crawler.tui.widgets.list_screen import BaseScreen, Entry, ListDetailScreen, styled

LONGEST_NAME = 20


def keep(screen: BaseScreen, party: NewParty) -> None:
    try:
        party.keep()
    except InputError as fault:
        screen.crawler.report(fault)


class RosterScreen(ListDetailScreen):
    """A row's value is a member's rank. The half-made character comes after the last of them."""

    hint = "roster"
    right_click_closes = False

    def __init__(self, party: NewParty) -> None:
        super().__init__(t("roster.title"))
        self.party, self.rules, self.members = party, party.rules, party.members

    def reload(self, at: int | None = None) -> None:
        """Every change is drawn, so this is where the party is kept."""
        super().reload(at)
        keep(self, self.party)

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                styled(f"{n + 1} {clean(who.name)}"),
                styled(words(self.rules.title(who)), "quiet"),
                partial(self._edit, n),
                n,
            )
            for n, who in enumerate(self.party.characters)
        ]
        if draft := self.party.half_made:
            label, state = (
                styled(t("roster.go_on", name=draft.name)),
                styled(t("roster.half_made"), "warning"),
            )
            entries.append(Entry(label, state, self.make, len(self.members), keymap.letter("roster", "add")))
        entries += [Entry([])] * bool(entries)
        if self.party.has_room and not self.party.half_made:
            entries.append(
                Entry(
                    styled(t("roster.add")),
                    [],
                    self.make,
                    key=keymap.letter("roster", "add"),
                    detail=[styled(t("new.roll_text", n=self.rules.tuning.largest_party))],
                )
            )
        if self.party.has_room:
            entries.append(
                Entry(
                    styled(t("roster.quick")),
                    [],
                    self._quick,
                    key=keymap.letter("roster", "quick"),
                    detail=[styled(t("roster.quick_text"))],
                )
            )
        if self.members:
            entries.append(
                Entry(
                    styled(t("roster.begin"), "good"),
                    [],
                    self._begin,
                    key=keymap.letter("roster", "begin"),
                    detail=self._readiness(),
                )
            )
        return entries

    def _readiness(self) -> list[Line]:
        party = self.party.characters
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
        return [styled(worry, "warning") for worry in worries] or [styled(t("roster.ready"), "good")]

    def detail(self, entry: Entry) -> RenderableType:
        if entry.value is None:
            return super().detail(entry)
        shown = self.party.characters
        if draft := self.party.half_made:
            shown.append(draft.character())
        return sheet(self.look, sheet_blocks(self.rules, shown[entry.value]))

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry.value is not None and entry is not self.current

    def make(self) -> None:
        self.app.push_screen(CreationScreen(self.party, self.party.character_to_make(), self._add))

    def _add(self) -> None:
        self.party.add_half_made()
        self.reload(len(self.members) - 1)

    def _quick(self) -> None:
        self.party.add_random()
        self.reload(len(self.members) - 1)

    def _edit(self, index: int) -> None:
        if isinstance(member := self.members[index], Draft):
            self.app.push_screen(CreationScreen(self.party, member, self.reload))
        else:
            self.complain(keymap.text_with_keys("roster.fixed"))

    def _begin(self) -> None:
        drafts = [member for member in self.members if isinstance(member, Draft)]
        if open_draft := next((draft for draft in drafts if draft.unfinished()), None):
            self.app.push_screen(CreationScreen(self.party, open_draft, self.reload))
        elif draft := self.party.half_made:
            answers = [
                Entry(styled(t("roster.go_on", name=draft.name)), [], self.make),
                Entry(styled(t("roster.leave_behind", name=draft.name)), [], self._start_game),
            ]
            self.app.push_screen(Menu(t("roster.not_finished", name=draft.name), answers))
        else:
            self._start_game()

    def _start_game(self) -> None:
        try:
            session = self.party.start_game()
        except InputError as fault:
            self.crawler.report(fault)
        else:
            self.crawler.play(self.party.launch, session)

    def on_screen_resume(self) -> None:
        self.reload()

    def pressed(self, key: str) -> bool:
        index = self.current.value if self.current else None
        by = keymap.more_or_less(key)
        if index is None or not (by or keymap.action_in("browsing", key) == "remove"):
            return super().pressed(key)
        if index == len(self.members):
            if not by:
                self.party.half_made = None
                self.reload(index)
            return True
        member = self.members.pop(index)
        if by:
            index = max(0, min(len(self.members), index - by))
            self.members.insert(index, member)
        self.reload(index)
        return True


class CreationScreen(ListDetailScreen):
    """Shows whatever pages the rule set's draft has, with the sheet changing beside them."""

    hint = "creation"
    right_click_closes = False

    def __init__(self, party: NewParty, draft: Draft, done: Callable[[], object]) -> None:
        super().__init__()
        self.party, self.draft, self.done = party, draft, done
        self.page_number = party.page if draft is party.half_made else 0
        self.problem = ""
        self.warned = False

    def reload(self, at: int | None = None) -> None:
        super().reload(at)
        if self.draft is self.party.half_made:
            self.party.page = self.page_number
        keep(self, self.party)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    @property
    def page(self) -> DraftPage:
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
                styled(words(row.value), "quiet"),
                partial(self._act, row.id, 1),
                row.id,
                row.key,
                [
                    styled(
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
            styled(f" {onward}", "title"),
            styled(keymap.label(keymap.tables()["browsing"]["next"]), "key"),
            partial(self._turn, 1),
        )
        return [step, *entries] if last else [*entries, step]

    def _show_tabs(self, pages: list[DraftPage]) -> None:
        advice = styled(self.problem, "bold warning") if self.problem else styled(sentence(self.page.hint))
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
            self.problem, self.warned = keymap.text_with_keys("roster.no_gear"), True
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
            self.app.push_screen(TextPrompt(t("roster.name"), self.draft.name, LONGEST_NAME, self._rename))
        elif by and row and self.page.counted:
            self._act(row, by)
        else:
            return super().pressed(key)
        return True
