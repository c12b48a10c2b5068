"""The questions before a game: adventure, rules, party and table options."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend import new_game, roster
from crawler.frontend.new_game import InstalledAdventure, Unplayable
from crawler.session import party_making
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import table_options
from crawler.text.catalogue import clean, t, words
from crawler.tui.start import party_source
from crawler.tui.start.character_creation import keep_party
from crawler.tui.start.roster import RosterScreen
from crawler.tui.theme.spans import rich, wrap
from crawler.tui.widgets import long_task
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled
from crawler.tui.widgets.row_list import LONG_LABEL

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


SUMMARY_WIDTH = 66


def unplayable_entry(app: CrawlerApp, file: Unplayable) -> Entry:
    state = styled(t("new.pack"), "quiet") if file.is_pack else styled(t("new.broken"), "danger")
    why = [styled(app.explain(file.fault), "warning")]
    return Entry(styled(clean(file.name)), state, partial(app.report, file.fault), detail=why)


class SetupQuestion(Menu):
    """Stays open under the next question, so that Escape goes back a step."""

    def choose(self, entry: Entry) -> None:
        ListScreen.choose(self, entry)


@dataclass
class NewGame:
    app: CrawlerApp
    launch: Launch

    def start(self) -> None:
        """Offers any parties that were left half made, before the first question."""
        parties, faults = party_making.find(self.launch)
        if parties:
            self.app.push_screen(KeptParties(self, parties))
        else:
            self.ask()
        if faults:
            lines = [styled(self.app.explain(InputError(words(fault))), "warning") for fault in faults]
            self.app.push_screen(Notice(t("error.title"), rich(self.app.look, *lines)))

    def ask(self) -> None:
        """Puts the first question that is still open."""
        launch = self.launch
        if not (launch.adventure or launch.made):
            load_all = partial(new_game.installed_adventures, launch.packs)
            long_task.run_in_background(self.app, t("long_task.loading"), load_all, self._ask_for_adventure)
        elif not launch.rules:
            self.app.push_screen(SetupQuestion(t("new.rules"), self._rule_sets(), "opaque"))
        else:
            load = partial(NewParty, replace(launch, options=dict(launch.options)))
            long_task.run_in_background(self.app, t("long_task.loading"), load, self._ask_for_party)

    def _ask_for_party(self, party: NewParty) -> None:
        self.app.push_screen(PartyQuestion(party))

    def _ask_for_adventure(self, installed: list[InstalledAdventure | Unplayable]) -> None:
        entries = []
        for adventure in installed:
            if isinstance(adventure, Unplayable):
                entries.append(unplayable_entry(self.app, adventure))
                continue
            chosen = NewGame(self.app, replace(self.launch, adventure=adventure.name))
            size = styled(adventure.size, "quiet")
            about = [styled(clean(adventure.summary), "prose")]
            if len(adventure.title) > LONG_LABEL:
                about.insert(0, styled(clean(adventure.title), "bold plain"))
            if adventure.byline:
                about.append(styled(adventure.byline, "quiet"))
            entries.append(Entry(styled(clean(adventure.title)), size, chosen.ask, detail=about))
        self.app.push_screen(SetupQuestion(t("new.adventure"), entries, "opaque"))

    def _rule_sets(self) -> list[Entry]:
        entries = []
        for rules in new_game.rule_sets():
            chosen = NewGame(self.app, replace(self.launch, rules=rules.id))
            entries.append(Entry(styled(rules.name, "bold plain"), [], chosen.ask))
            for line in wrap(styled(rules.summary, "prose"), SUMMARY_WIDTH):
                entries.append(Entry([("  ", "plain"), *line]))
        return entries


class KeptParties(SetupQuestion):
    def __init__(self, questions: NewGame, parties: list[NewParty]) -> None:
        super().__init__(t("roster.kept"), classes="opaque")
        self.questions = questions
        self.parties = parties

    def entries(self) -> list[Entry]:
        def row(key: str, party: NewParty, then: Callable[[NewParty], None]) -> Entry:
            about = [styled(words(party.summary()), "prose")]
            return Entry(styled(t(key, party=party.summary())), [], partial(then, party), detail=about)

        other = [styled(t("roster.kept_other_text"), "prose")]
        return [
            *(row("roster.kept_go_on", party, self._go_on) for party in self.parties),
            Entry(styled(t("roster.kept_other")), [], self._start_another, detail=other),
            Entry([]),
            *(row("roster.kept_discard", party, self._ask_to_discard) for party in self.parties),
        ]

    def _start_another(self) -> None:
        self.close()
        self.questions.ask()

    def _go_on(self, party: NewParty) -> None:
        self.close()
        roster_screen = RosterScreen(party)
        self.crawler.push_screen(PartyQuestion(party))
        self.crawler.push_screen(roster_screen)
        if party.half_made:
            roster_screen.make_character()

    def _ask_to_discard(self, party: NewParty) -> None:
        about = [styled(words(party.summary()), "prose")]
        answers = [
            Entry(styled(t("roster.kept_discard_no")), [], lambda: None, detail=about),
            Entry(styled(t("roster.kept_discard_yes")), [], partial(self._discard, party), detail=about),
        ]
        self.app.push_screen(Menu(t("roster.kept_discard_ask"), answers, "opaque"))

    def _discard(self, party: NewParty) -> None:
        try:
            party.discard()
        except InputError as fault:
            self.crawler.report(fault)
            return
        self.parties.remove(party)
        if self.parties:
            self.reload(0)
        else:
            self._start_another()


class PartyQuestion(SetupQuestion):
    def __init__(self, party: NewParty) -> None:
        super().__init__(t("new.party"), classes="opaque")
        self.party = party
        self.launch = self.party.launch

    def on_screen_resume(self) -> None:
        self.reload()

    def entries(self) -> list[Entry]:
        entries = [self._ready_made_entry(), self._own_party_entry()]
        # A visitor in a browser must not be able to name the host's files.
        if not self.app.is_web:
            entries.append(party_source.file_entry(self.crawler, self.launch))
        entries += [party_source.level_entry(self.crawler, self.party, self._level_changed), Entry([])]
        entries.append(Entry(styled(t("new.options"), "title")))
        entries += self._option_entries()
        # The box keeps one height, whichever row is described.
        tallest = max(len(entry.detail) for entry in entries)
        for entry in entries:
            entry.detail = [*entry.detail, *[[]] * (tallest - len(entry.detail))]
        return entries

    def _level_changed(self) -> None:
        self.reload()
        keep_party(self, self.party)

    def _ready_made_entry(self) -> Entry:
        members = [
            styled(t("new.member", name=who.name, title=who.title, hp=who.hp, hands=who.gear), "prose")
            for who in roster.ready_made_members(self.party)
        ]
        return Entry(styled(t("new.ready")), [], partial(self.crawler.begin, self.launch), detail=members)

    def _own_party_entry(self) -> Entry:
        if self.party.names:
            label = t("new.go_on")
            about = [styled(words(self.party.summary()), "prose"), styled(t("roster.kept_text"), "quiet")]
        else:
            label = t("new.roll")
            about = [styled(t("new.roll_text", n=self.party.rules.tuning.largest_party), "prose")]
        return Entry(styled(label), [], self._roll, detail=about)

    def _option_entries(self) -> list[Entry]:
        """Choosing a row moves its table option on to the next value."""
        entries = []
        for name, option in table_options(self.party.rules.id).items():
            value = self.launch.options.get(name, option.default)
            values = list(option.values)
            following = values[(values.index(value) + 1) % len(values)] if value in values else option.default
            change = partial(self._set, name, following)
            about = [styled(option.values.get(value, ""), "prose")]
            entries.append(Entry(styled(option.name), styled(value, "magic"), change, detail=about))
        return entries

    def _set(self, name: str, value: str) -> None:
        self.launch.options[name] = value
        self.reload()
        keep_party(self, self.party)

    def _roll(self) -> None:
        self.app.push_screen(RosterScreen(self.party))
