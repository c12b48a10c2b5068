"""Making a party of one's own, and going on with one that was left half made."""

from collections.abc import Callable
from functools import partial

from crawler.core.phrase import listed
from crawler.frontend import roster
from crawler.headless.plain.character_creation import CharacterPages, keep_party
from crawler.headless.plain.console import Console, ListItem
from crawler.headless.plain.party import sheet_lines
from crawler.headless.plain.sheet_entry import SheetEntry
from crawler.session import party_making
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t, words


def offer_half_made_parties(
    console: Console, launch: Launch, go_on: Callable[[NewParty], object], start_another: Callable[[], object]
) -> None:
    """Comes before a new game's first question. With no such party, it goes straight on."""

    def discard(party: NewParty) -> None:
        answers = [
            ListItem(t("roster.kept_discard_no")),
            ListItem(t("roster.kept_discard_yes"), party.discard),
        ]
        console.ask_and_act(t("roster.kept_discard_ask"), answers)
        offer_half_made_parties(console, launch, go_on, start_another)

    parties, faults = party_making.find(launch)
    console.say_verbatim(*map(words, faults))
    if not parties:
        start_another()
        return
    items = [ListItem(t("roster.kept_go_on", party=each.summary()), partial(go_on, each)) for each in parties]
    items.append(ListItem(t("roster.kept_other"), start_another))
    items += [
        ListItem(t("roster.kept_discard", party=each.summary()), partial(discard, each)) for each in parties
    ]
    console.ask_and_act(t("roster.kept"), items)


class RosterMenu:
    def __init__(self, console: Console, party: NewParty) -> None:
        self.console = console
        self.party = party

    def run(self) -> bool:
        """True once the party is to enter the dungeon, and False if the player goes back."""
        party = self.party
        while True:
            keep_party(self.console, party)
            names = listed(member.name for member in party.members) or t("plain.title.nobody")
            begin = ListItem(" ".join([t("roster.begin") + ".", *roster.warnings(party)]))
            picked = self.console.ask_and_act(t("plain.title.roster", names=names), self._items(begin))
            if picked is None:
                if party.names:
                    self.console.say(t("roster.kept_text"))
                return False
            if picked is begin and self._may_begin():
                return True

    def _items(self, begin: ListItem) -> list[ListItem]:
        party = self.party
        items = []
        if party.half_made:
            items.append(ListItem(t("roster.go_on", name=party.half_made.name), self._make_character))
        elif party.has_room:
            items.append(ListItem(t("roster.add"), self._make_character))
        if party.has_room:
            items.append(ListItem(t("roster.quick"), self._add_random))
        if party.members:
            items += [begin, ListItem(t("plain.title.change"), self._choose_member)]
        if party.half_made:
            items.append(ListItem(t("roster.drop", name=party.half_made.name), self._drop_half_made))
        if party.has_room or party.typed:
            items.append(ListItem(t("roster.sheet"), self._type_one_in, lambda: [t("paper.form.add_text")]))
        return items

    def _may_begin(self) -> bool:
        """If someone is unfinished, it turns to them instead."""
        if maker := roster.first_unfinished(self.party):
            CharacterPages(self.console, maker).run()
            return False
        if not self.party.half_made:
            return True
        name = self.party.half_made.name
        go_on = ListItem(t("roster.go_on", name=name), self._make_character)
        leave_behind = ListItem(t("roster.leave_behind", name=name))
        return (
            self.console.ask_and_act(t("roster.not_finished", name=name), [go_on, leave_behind])
            is leave_behind
        )

    def _make_character(self) -> None:
        if CharacterPages(self.console, roster.make_character(self.party)).run():
            self.party.add_half_made()
            self._announce_newest()

    def _type_one_in(self) -> None:
        if SheetEntry(self.console, self.party).run():
            self._announce_newest()

    def _drop_half_made(self) -> None:
        self.party.half_made = None

    def _add_random(self) -> None:
        self.party.add_random()
        self._announce_newest()

    def _announce_newest(self) -> None:
        who = roster.members(self.party)[-1]
        self.console.say(t("plain.title.added", name=who.name, title=who.title))

    def _choose_member(self) -> None:
        items = [
            ListItem(
                t("plain.title.member", name=who.name, title=who.title), partial(self._member_menu, rank)
            )
            for rank, who in enumerate(roster.members(self.party))
        ]
        self.console.ask_and_act(t("plain.which"), items)

    def _member_menu(self, rank: int) -> None:
        party = self.party
        sheet = sheet_lines(roster.character_sheet(party, rank))
        items = [
            ListItem(t("plain.title.sheet"), partial(self.console.say, *sheet)),
            ListItem(t("plain.title.forward"), partial(roster.move_member, party, rank, -1)),
            ListItem(t("plain.title.back"), partial(roster.move_member, party, rank, 1)),
            ListItem(t("plain.title.remove"), partial(party.members.pop, rank)),
        ]
        if maker := roster.edit_member(party, rank):
            items.append(ListItem(t("plain.title.edit"), CharacterPages(self.console, maker).run))
        self.console.ask_and_act(party.members[rank].name, items)
