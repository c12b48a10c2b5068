"""The title menu, and the questions before a game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial

from crawler.core.errors import InputError
from crawler.documents.rulebook import Book
from crawler.frontend import new_game
from crawler.frontend.new_game import InstalledLesson, Unplayable
from crawler.frontend.roster import ready_made_members
from crawler.headless.plain import game_loop, party_source, random_dungeon, records, roster, rules
from crawler.headless.plain.character_creation import keep_party
from crawler.headless.plain.console import Console, ListItem, Quit
from crawler.session import slots
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import Session, table_options
from crawler.text.catalogue import t


def _pair(name: str, text: str) -> str:
    return t("plain.pair", name=name, text=text)


def _saying(*lines: str) -> Callable[[], Iterable[str]]:
    return lambda: lines


def _save_summary(slot: slots.Slot) -> str:
    header = slot.header
    if not header:
        return t("saves.damaged")
    parts = [t("coach.saved", title=header.lesson) if header.lesson else header.title, header.level]
    if header.over:
        parts.append(t("saves.ended"))
    return ", ".join(filter(None, parts))


def _save_details(slot: slots.Slot) -> list[str]:
    party = ", ".join([*slot.header.party, slot.header.rules]) if slot.header else ""
    return [party, t("saves.when", when=f"{datetime.fromtimestamp(slot.modified):%Y-%m-%d %H:%M}")]


class TitleMenu:
    def __init__(self, console: Console, launch: Launch) -> None:
        self.console = console
        self.launch = Launch(
            seed=launch.seed, packs=launch.packs, save_dir=launch.save_dir, referee=launch.referee
        )

    def run(self) -> None:
        """Goes on until `Quit` is raised."""
        while True:
            try:
                self.console.ask_and_act(t("plain.title.name"), self._items())
            except InputError as fault:
                self.console.complain(fault)

    def _items(self) -> list[ListItem]:
        referee = t("referee.on" if self.launch.referee else "referee.off")
        items = [
            ListItem(t("title.new"), self._new_game),
            ListItem(t("title.learn"), self._choose_lesson),
            ListItem(t("title.random"), self._random_dungeon),
            ListItem(t("title.load"), self._choose_save),
            ListItem(t("title.rules"), self._browse_rules),
            ListItem(t("plain.title.referee", state=referee), self._toggle_referee),
            ListItem(t("title.records"), self._read_records),
            ListItem(t("title.quit"), self._quit),
        ]
        if latest := slots.latest(self.launch.save_dir):
            items.insert(0, self._continue_item(latest))
        return items

    def _quit(self) -> None:
        raise Quit

    def _toggle_referee(self) -> None:
        self.launch.referee = not self.launch.referee

    def _read_records(self) -> None:
        if items := records.company_items(self.console):
            self.console.ask_and_act(t("records.title"), items)

    def _browse_rules(self) -> None:
        console = self.console
        book = Book.shipped()
        scenes = game_loop.scene_player(console, self.launch)
        every_page = rules.page_items(console, book, book.pages.values(), scenes)
        items = rules.chapter_items(console, book, scenes)
        items.append(ListItem(t("plain.book.all"), partial(console.offer, "", every_page)))
        picked = console.ask(t("title.rules"), items)
        while picked:
            picked.act()
            picked = console.wait_for_item()

    def _begin(self, launch: Launch) -> None:
        self._play(launch, self.console.load(launch.open))

    def _play(self, launch: Launch, session: Session) -> None:
        session.referee = launch.referee
        game_loop.play(self.console, launch, session)

    def _broken_item(self, broken: Unplayable) -> ListItem:
        return ListItem(_pair(broken.name, t("new.broken")), partial(self.console.complain, broken.fault))

    # Saved games

    def _save_item(self, slot: slots.Slot, text_key: str) -> ListItem:
        name = t("saves.backup_of", name=slot.name) if slot.is_backup else slot.name
        resume = partial(self._begin, replace(self.launch, load=str(slot.path)))
        return ListItem(
            t(text_key, name=name, about=_save_summary(slot)), resume, partial(_save_details, slot)
        )

    def _continue_item(self, slot: slots.Slot) -> ListItem:
        item = self._save_item(slot, "plain.title.continue")
        return item if slot.header else item._replace(act=partial(self._ask_about_damaged_save, slot))

    def _ask_about_damaged_save(self, slot: slots.Slot) -> None:
        items = [
            self._save_item(slot, "saves.what_is_wrong"),
            ListItem(t("saves.another"), self._choose_save),
        ]
        if backup := slots.backup_of(slot):
            items.insert(0, self._save_item(backup, "saves.open_backup"))
        self.console.ask_and_act(t("saves.newest_damaged", name=slot.name), items)

    def _choose_save(self) -> None:
        saves = slots.list_slots(self.launch.save_dir)
        if not saves:
            raise InputError(t("saves.none", folder=str(self.launch.save_dir)))
        self.console.ask_and_act(
            t("saves.title"), [self._save_item(slot, "plain.title.slot") for slot in saves]
        )

    # Lessons

    def _choose_lesson(self) -> None:
        items = []
        for lesson in new_game.installed_lessons():
            if isinstance(lesson, Unplayable):
                items.append(self._broken_item(lesson))
            else:
                begin = partial(self._begin_lesson, lesson)
                items.append(ListItem(_pair(lesson.title, lesson.size), begin, _saying(lesson.summary)))
        self.console.ask_and_act(t("coach.lessons"), items)

    def _begin_lesson(self, lesson: InstalledLesson) -> None:
        self._play(self.launch, lesson.start())

    # A new game

    def _new_game(self) -> None:
        roster.offer_half_made_parties(self.console, self.launch, self._make_party, self._choose_adventure)

    def _random_dungeon(self) -> None:
        random_dungeon.ask(self.console, self.launch, self._choose_rules)

    def _choose_adventure(self) -> None:
        items = []
        for adventure in self.console.load(partial(new_game.installed_adventures, self.launch.packs)):
            if not isinstance(adventure, Unplayable):
                go_on = partial(self._choose_rules, replace(self.launch, adventure=adventure.name))
                about = _saying(f"{adventure.summary} {adventure.byline}".strip())
                items.append(ListItem(_pair(adventure.title, adventure.size), go_on, about))
            elif not adventure.is_pack:
                items.append(self._broken_item(adventure))
        self.console.ask_and_act(f"{t('new.adventure')} {t('plain.title.about')}", items)

    def _choose_rules(self, launch: Launch) -> None:
        def choose(rules_id: str) -> None:
            self._choose_party(
                self.console.load(partial(NewParty, replace(launch, rules=rules_id, options={})))
            )

        items = [
            ListItem(_pair(each.name, each.summary), partial(choose, each.id))
            for each in new_game.rule_sets()
        ]
        self.console.ask_and_act(t("new.rules"), items)

    def _choose_party(self, party: NewParty) -> None:
        ready_made = [
            t("plain.title.member", name=who.name, title=who.title) for who in ready_made_members(party)
        ]
        items = [
            ListItem(t("new.ready"), partial(self._begin, party.launch), _saying(*ready_made)),
            ListItem(t("new.go_on" if party.names else "new.roll"), partial(self._make_party, party)),
            ListItem(t("new.options"), partial(self._choose_table_options, party)),
            ListItem(
                t("party_file.bring"),
                partial(self._bring_company, party),
                _saying(t("party_file.bring_text")),
            ),
            ListItem(_pair(t("party_file.level"), str(party.level)), partial(self._choose_level, party)),
        ]
        self.console.ask_and_act(t("new.party"), items)

    def _bring_company(self, party: NewParty) -> None:
        if path := party_source.choose_file(self.console, party.launch.save_dir):
            try:
                session = self.console.load(replace(party.launch, party_file=path).open)
            except InputError as fault:
                self.console.complain(fault)
            else:
                self._play(party.launch, session)
                return
        self._choose_party(party)

    def _choose_level(self, party: NewParty) -> None:
        party_source.choose_level(self.console, party)
        keep_party(self.console, party)
        self._choose_party(party)

    def _make_party(self, party: NewParty) -> None:
        if roster.RosterMenu(self.console, party).run():
            self._play(party.launch, self.console.load(party.start_game))
        else:
            self._choose_party(party)

    def _choose_table_options(self, party: NewParty) -> None:
        chosen = party.launch.options
        options = table_options(party.launch.rules_id())

        def choose_value(name: str) -> None:
            values = [
                ListItem(_pair(value, text), partial(chosen.update, {name: value}))
                for value, text in options[name].values.items()
            ]
            self.console.ask_and_act(options[name].name, values)

        def items() -> list[ListItem]:
            return [
                ListItem(_pair(option.name, chosen.get(name, option.default)), partial(choose_value, name))
                for name, option in options.items()
            ]

        while self.console.ask_and_act(t("plain.title.options"), items()):
            keep_party(self.console, party)
        self._choose_party(party)
