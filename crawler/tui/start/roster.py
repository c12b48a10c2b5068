"""Making a party: who is in it, and in what order."""

from collections.abc import Callable
from functools import partial

from rich.console import RenderableType

from crawler.frontend import roster
from crawler.session.party_making import NewParty
from crawler.text.catalogue import clean, t, words
from crawler.tui.input import keymap
from crawler.tui.party.sheet import sheet
from crawler.tui.start.character_creation import CreationScreen, keep_party
from crawler.tui.start.sheet_entry import SheetEntryScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import long_task
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled


def _action_entry(name: str, action: Callable[[], object], about: list[Line], style: str = "plain") -> Entry:
    return Entry(
        styled(t(f"roster.{name}"), style), [], action, key=keymap.letter("roster", name), detail=about
    )


class RosterScreen(ListDetailScreen):
    """A row's value is a member's rank. The half-made character comes after the last of them."""

    hint = "roster"
    right_click_closes = False

    def __init__(self, party: NewParty) -> None:
        super().__init__(t("roster.title"))
        self.party = party

    def reload(self, at: int | None = None) -> None:
        """Every change is drawn, so this is where the party is kept."""
        super().reload(at)
        keep_party(self, self.party)

    def entries(self) -> list[Entry]:
        entries = self._member_entries()
        if entries:
            entries.append(Entry([]))
        party = self.party
        if party.has_room and not party.half_made:
            about = [styled(t("new.roll_text", n=party.rules.tuning.largest_party))]
            entries.append(_action_entry("add", self.make_character, about))
        if party.has_room:
            entries.append(_action_entry("quick", self._add_random, [styled(t("roster.quick_text"))]))
        if party.has_room or party.typed:
            entries.append(_action_entry("sheet", self._type_one_in, [styled(t("paper.form.add_text"))]))
        if party.members:
            warnings = [styled(warning, "warning") for warning in roster.warnings(party)]
            about = warnings or [styled(t("roster.ready"), "good")]
            entries.append(_action_entry("begin", self._begin, about, style="good"))
        return entries

    def _member_entries(self) -> list[Entry]:
        entries = []
        for rank, who in enumerate(roster.members(self.party)):
            name = styled(f"{rank + 1} {clean(who.name)}")
            entries.append(
                Entry(name, styled(words(who.title), "quiet"), partial(self._edit, rank), value=rank)
            )
        if half_made := self.party.half_made:
            entries.append(
                Entry(
                    styled(t("roster.finish", name=half_made.name)),
                    styled(t("roster.half_made"), "warning"),
                    self.make_character,
                    value=len(entries),
                    key=keymap.letter("roster", "add"),
                )
            )
        return entries

    def detail(self, entry: Entry) -> RenderableType:
        if entry.value is None:
            return super().detail(entry)
        return sheet(self.look, roster.character_sheet(self.party, entry.value))

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry.value is not None and entry is not self.current

    def make_character(self) -> None:
        self.app.push_screen(CreationScreen(roster.make_character(self.party), self._add_half_made))

    def _type_one_in(self) -> None:
        self.app.push_screen(SheetEntryScreen(self.party, lambda: self.reload(len(self.party.members) - 1)))

    def _add_half_made(self) -> None:
        self.party.add_half_made()
        self.reload(len(self.party.members) - 1)

    def _add_random(self) -> None:
        self.party.add_random()
        self.reload(len(self.party.members) - 1)

    def _edit(self, rank: int) -> None:
        if maker := roster.edit_member(self.party, rank):
            self.app.push_screen(CreationScreen(maker, self.reload))
        else:
            self.show_warning(keymap.text_with_keys("roster.fixed"))

    def _begin(self) -> None:
        if unfinished := roster.first_unfinished(self.party):
            self.app.push_screen(CreationScreen(unfinished, self.reload))
        elif draft := self.party.half_made:
            answers = [
                Entry(styled(t("roster.go_on", name=draft.name)), [], self.make_character),
                Entry(styled(t("roster.leave_behind", name=draft.name)), [], self._start_game),
            ]
            self.app.push_screen(Menu(t("roster.not_finished", name=draft.name), answers))
        else:
            self._start_game()

    def _start_game(self) -> None:
        play = partial(self.crawler.play, self.party.launch)
        long_task.run_in_background(self.crawler, t("long_task.loading"), self.party.start_game, play)

    def on_screen_resume(self) -> None:
        self.reload()

    def pressed(self, key: str) -> bool:
        rank = self.current.value if self.current else None
        if rank is None:
            return super().pressed(key)
        is_half_made = rank == len(self.party.members)
        if places_forward := keymap.more_or_less(key):
            if not is_half_made:
                rank = roster.move_member(self.party, rank, -places_forward)
        elif keymap.action_in("browsing", key) != "remove":
            return super().pressed(key)
        elif is_half_made:
            self.party.half_made = None
        else:
            del self.party.members[rank]
        self.reload(rank)
        return True
