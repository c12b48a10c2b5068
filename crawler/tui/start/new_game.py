"""The questions before a game: adventure, rules, party and table options."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.engine.items import inventory
from crawler.loading import adventures, assets
from crawler.rules.registry import RULE_SETS
from crawler.session import party_making
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import table_options
from crawler.text.catalogue import clean, t, words
from crawler.tui.start.roster import RosterScreen, keep
from crawler.tui.theme.spans import rich, wrap
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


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

    def ask(self, **answers: str) -> None:
        """Puts the first question that is still open."""
        launch = replace(self.launch, **answers)  # type: ignore[arg-type]
        step = NewGame(self.app, launch)
        if not (launch.adventure or launch.made):
            self.app.push_screen(SetupQuestion(t("new.adventure"), step._adventures(), "opaque"))
        elif not launch.rules and len(RULE_SETS) > 1:
            self.app.push_screen(SetupQuestion(t("new.rules"), step._rule_sets(), "opaque"))
        else:
            try:
                self.app.push_screen(PartyQuestion(launch))
            except InputError as fault:
                self.app.report(fault)

    def _adventures(self) -> list[Entry]:
        entries = []
        for name in adventures.installed():
            try:
                adventure = adventures.load(name, self.launch.packs)
            except InputError as fault:
                broken, why = (
                    styled(t("new.pack"), "quiet")
                    if isinstance(fault, adventures.PackError)
                    else styled(t("new.broken"), "danger"),
                    [styled(self.app.explain(fault), "warning")],
                )
                entries.append(
                    Entry(styled(clean(name)), broken, partial(self.app.report, fault), detail=why)
                )
            else:
                size, about = (
                    styled(t("new.levels", n=len(adventure.levels)), "quiet"),
                    styled(clean(adventure.summary), "prose"),
                )
                entries.append(
                    Entry(
                        styled(clean(adventure.title)),
                        size,
                        partial(self.ask, adventure=name),
                        detail=[about],
                    )
                )
        return entries

    def _rule_sets(self) -> list[Entry]:
        entries = []
        for rules_id in RULE_SETS:
            tables = assets.tables(rules_id)
            entries.append(Entry(styled(tables.name, "bold plain"), [], partial(self.ask, rules=rules_id)))
            entries += [Entry([("  ", "plain"), *line]) for line in wrap(styled(tables.summary, "prose"), 66)]
        return entries


class KeptParties(SetupQuestion):
    def __init__(self, new_game: NewGame, parties: list[NewParty]) -> None:
        super().__init__(t("roster.kept"), classes="opaque")
        self.new_game, self.parties = new_game, parties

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
        self.new_game.ask()

    def _go_on(self, party: NewParty) -> None:
        self.close()
        roster = RosterScreen(party)
        self.crawler.push_screen(PartyQuestion(party.launch, party))
        self.crawler.push_screen(roster)
        if party.half_made:
            roster.make()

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
    def __init__(self, launch: Launch, party: NewParty | None = None) -> None:
        super().__init__(t("new.party"), classes="opaque")
        self.party = party or NewParty(replace(launch, options=dict(launch.options)))
        self.launch = self.party.launch

    def on_screen_resume(self) -> None:
        self.reload()

    def entries(self) -> list[Entry]:
        launch, rules = self.launch, self.party.rules
        roll_call = [
            styled(
                t(
                    "new.member",
                    name=who.name,
                    title=rules.title(who),
                    hp=who.hp,
                    hands=[
                        inventory.label(rules.kind_of(item))
                        for item in who.items
                        if item.slot in ("hands", "worn")
                    ],
                ),
                "prose",
            )
            for who in rules.ready_party()
        ]
        if self.party.names:
            roll = t("new.go_on")
            own = [styled(words(self.party.summary()), "prose"), styled(t("roster.kept_text"), "quiet")]
        else:
            roll = t("new.roll")
            own = [styled(t("new.roll_text", n=rules.tuning.largest_party), "prose")]
        entries = [
            Entry(styled(t("new.ready")), [], partial(self.crawler.begin, launch), detail=roll_call),
            Entry(styled(roll), [], self._roll, detail=own),
            Entry([]),
            Entry(styled(t("new.options"), "title")),
        ]
        for name, option in table_options(rules.id).items():
            value = launch.options.get(name, option.default)
            values = list(option.values)
            following = values[(values.index(value) + 1) % len(values)] if value in values else option.default
            about = [styled(option.values.get(value, ""), "prose")]
            entries.append(
                Entry(
                    styled(option.name),
                    styled(value, "magic"),
                    partial(self._set, name, following),
                    detail=about,
                )
            )
        tallest = max(len(entry.detail) for entry in entries)
        return [
            replace(entry, detail=[*entry.detail, *[[]] * (tallest - len(entry.detail))]) for entry in entries
        ]

    def _set(self, name: str, value: str) -> None:
        self.launch.options[name] = value
        self.reload()
        keep(self, self.party)

    def _roll(self) -> None:
        self.app.push_screen(RosterScreen(self.party))
