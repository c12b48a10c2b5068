"""The questions before a game: adventure, rules, party and table options."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.engine import inventory
from crawler.loading import adventures, assets
from crawler.rules.registry import RULE_SETS
from crawler.session.launch import Launch
from crawler.session.session import table_options
from crawler.text.catalogue import clean, t
from crawler.tui.screens.base import Entry, Listing, plain
from crawler.tui.screens.dialogs import Menu
from crawler.tui.screens.roster import RosterScreen
from crawler.tui.spans import wrap

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class Question(Menu):
    """Stays open under the next question, so that Escape goes back a step."""

    def choose(self, entry: Entry) -> None:
        Listing.choose(self, entry)


@dataclass
class NewGame:
    app: CrawlerApp
    launch: Launch

    def ask(self, **answers: str) -> None:
        """Puts the first question that is still open."""
        launch = replace(self.launch, **answers)  # type: ignore[arg-type]
        step = NewGame(self.app, launch)
        if not (launch.adventure or launch.made):
            self.app.push_screen(Question(t("new.adventure"), step._adventures(), "opaque"))
        elif not launch.rules and len(RULE_SETS) > 1:
            self.app.push_screen(Question(t("new.rules"), step._rule_sets(), "opaque"))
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
                    plain(t("new.pack"), "quiet")
                    if isinstance(fault, adventures.PackError)
                    else plain(t("new.broken"), "danger"),
                    [plain(self.app.explain(fault), "warning")],
                )
                entries.append(Entry(plain(clean(name)), broken, partial(self.app.report, fault), detail=why))
            else:
                size, about = (
                    plain(t("new.levels", n=len(adventure.levels)), "quiet"),
                    plain(clean(adventure.summary), "prose"),
                )
                entries.append(
                    Entry(
                        plain(clean(adventure.title)), size, partial(self.ask, adventure=name), detail=[about]
                    )
                )
        return entries

    def _rule_sets(self) -> list[Entry]:
        entries = []
        for rules_id in RULE_SETS:
            tables = assets.tables(rules_id)
            entries.append(Entry(plain(tables.name, "bold plain"), [], partial(self.ask, rules=rules_id)))
            entries += [Entry([("  ", "plain"), *line]) for line in wrap(plain(tables.summary, "prose"), 66)]
        return entries


class PartyQuestion(Question):
    def __init__(self, launch: Launch) -> None:
        super().__init__(t("new.party"), classes="opaque")
        self.launch = replace(launch, options=dict(launch.options))
        self.adventure = launch.read_adventure()

    def entries(self) -> list[Entry]:
        launch = self.launch
        rules = assets.rule_set(launch.rules_id(), self.adventure)
        roll_call = [
            plain(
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
        own = [plain(t("new.roll_text", n=rules.tuning.largest_party), "prose")]
        entries = [
            Entry(plain(t("new.ready")), [], partial(self.crawler.begin, launch), detail=roll_call),
            Entry(plain(t("new.roll")), [], self._roll, detail=own),
            Entry([]),
            Entry(plain(t("new.options"), "title")),
        ]
        for name, option in table_options(rules.id).items():
            value = launch.options.get(name, option.default)
            values = list(option.values)
            following = values[(values.index(value) + 1) % len(values)] if value in values else option.default
            about = [plain(option.values.get(value, ""), "prose")]
            entries.append(
                Entry(
                    plain(option.name),
                    plain(value, "magic"),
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

    def _roll(self) -> None:
        try:
            self.app.push_screen(RosterScreen(self.launch))
        except InputError as fault:
            self.crawler.report(fault)
