"""The title menu, and the questions before a game."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.documents.rulebook import Book
from crawler.headless.plain import playing, reading, roster
from crawler.headless.plain.voice import Choice, Quit, Voice
from crawler.loading import adventures, assets, lessons
from crawler.rules.registry import RULE_SETS
from crawler.session import schooling, slots
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.session.session import Session, table_options
from crawler.text.catalogue import t


def _summary(slot: slots.Slot) -> str:
    if not (header := slot.header):
        return t("saves.damaged")
    title = t("coach.saved", title=header.lesson) if header.lesson else header.title
    return ", ".join(filter(None, [title, header.level, t("saves.ended") * header.over]))


def _details(slot: slots.Slot) -> list[str]:
    party = ", ".join([*slot.header.party, slot.header.rules]) if slot.header else ""
    return [party, t("saves.when", when=f"{datetime.fromtimestamp(slot.modified):%Y-%m-%d %H:%M}")]


def _telling(*lines: str) -> Callable[[], tuple[str, ...]]:
    return lambda: lines


class Title:
    def __init__(self, voice: Voice, launch: Launch) -> None:
        self.voice = voice
        self.launch = Launch(
            seed=launch.seed, packs=launch.packs, save_dir=launch.save_dir, referee=launch.referee
        )

    def run(self) -> None:
        while True:
            try:
                self._ask(t("plain.title.name"), self._menu())
            except InputError as fault:
                self.voice.complain(fault)

    def _ask(self, title: str, choices: list[Choice]) -> None:
        if picked := self.voice.ask(title, choices):
            picked.act()

    def _menu(self) -> list[Choice]:
        latest, state = (
            slots.latest(self.launch.save_dir),
            t("referee.on" if self.launch.referee else "referee.off"),
        )
        return [
            *([self._continue(latest)] if latest else []),
            Choice(t("title.new"), self._new_game),
            Choice(t("title.learn"), self._lessons),
            Choice(t("title.random"), self._random),
            Choice(t("title.load"), self._saves),
            Choice(t("title.rules"), self._rules),
            Choice(t("plain.title.referee", state=state), self._toggle_referee),
            Choice(t("title.quit"), self._quit),
        ]

    def _quit(self) -> None:
        raise Quit

    def _toggle_referee(self) -> None:
        self.launch.referee = not self.launch.referee

    def _rules(self) -> None:
        book = Book.shipped()
        everything = reading.rule_choices(self.voice, book, book.pages.values())
        choices = [
            *reading.chapters(self.voice, book),
            Choice(t("plain.book.all"), partial(self.voice.offer, "", everything)),
        ]
        picked = self.voice.ask(t("title.rules"), choices)
        while picked:
            picked.act()
            picked = self.voice.wait()

    def _slot(self, slot: slots.Slot, key: str) -> Choice:
        resume = partial(self._begin, replace(self.launch, load=str(slot.path)))
        name = t("saves.backup_of", name=slot.name) if slot.is_backup else slot.name
        return Choice(t(key, name=name, about=_summary(slot)), resume, partial(_details, slot))

    def _continue(self, slot: slots.Slot) -> Choice:
        choice = self._slot(slot, "plain.title.continue")
        return choice if slot.header else choice._replace(act=partial(self._damaged, slot))

    def _damaged(self, slot: slots.Slot) -> None:
        choices = [
            self._slot(slot, "saves.what_is_wrong"),
            Choice(t("saves.another"), self._saves),
        ]
        if backup := slots.backup_of(slot):
            choices.insert(0, self._slot(backup, "saves.open_backup"))
        self._ask(t("saves.newest_damaged", name=slot.name), choices)

    def _saves(self) -> None:
        if not (saved := slots.list_slots(self.launch.save_dir)):
            raise InputError(t("saves.none", folder=str(self.launch.save_dir)))
        self._ask(t("saves.title"), [self._slot(slot, "plain.title.slot") for slot in saved])

    def _begin(self, launch: Launch) -> None:
        self._play(launch, launch.open())

    def _play(self, launch: Launch, session: Session) -> None:
        session.referee = launch.referee
        playing.play(self.voice, launch, session)

    def _lessons(self) -> None:
        from crawler.authoring.lessons import load

        def begin(name: str) -> None:
            self._play(self.launch, schooling.start(*load(name)))

        choices = []
        for name in lessons.installed():
            try:
                lesson = load(name).lesson
            except InputError:
                choices.append(Choice(t("plain.pair", name=name, text=t("new.broken")), partial(begin, name)))
            else:
                size = t("coach.size", rules=schooling.rules_of(lesson), n=len(lesson.beats))
                choices.append(
                    Choice(
                        t("plain.pair", name=lesson.title, text=size),
                        partial(begin, name),
                        _telling(lesson.summary),
                    )
                )
        self._ask(t("coach.lessons"), choices)

    def _random(self) -> None:
        from crawler.authoring.generating import generate

        seed = self.launch.pick_seed()
        self._rule_set(replace(self.launch, seed=seed, made=generate(seed)))

    def _new_game(self) -> None:
        roster.offer_kept(self.voice, self.launch, self._own_party, self._adventure)

    def _adventure(self) -> None:
        choices = []
        for name in sorted(adventures.installed(), key=lambda name: name != adventures.DEFAULT):
            go_on = partial(self._rule_set, replace(self.launch, adventure=name))
            try:
                adventure = adventures.load(name, self.launch.packs)
            except adventures.PackError:
                continue
            except InputError as fault:
                choices.append(
                    Choice(
                        t("plain.pair", name=name, text=t("new.broken")), partial(self.voice.complain, fault)
                    )
                )
            else:
                text = t("plain.pair", name=adventure.title, text=t("new.levels", n=len(adventure.levels)))
                choices.append(Choice(text, go_on, _telling(adventure.summary)))
        self._ask(f"{t('new.adventure')} {t('plain.title.about')}", choices)

    def _rule_set(self, launch: Launch) -> None:
        choices = [
            Choice(
                t("plain.pair", name=assets.tables(rules).name, text=assets.tables(rules).summary),
                partial(self._party, replace(launch, rules=rules, options={})),
            )
            for rules in RULE_SETS
        ]
        self._ask(t("new.rules"), choices)

    def _party(self, launch: Launch, party: NewParty | None = None) -> None:
        party = party or NewParty(launch)
        rules = party.rules
        ready = listed(
            t("plain.title.member", name=who.name, title=rules.title(who)) for who in rules.ready_party()
        )
        choices = [
            Choice(t("new.ready"), partial(self._begin, launch), _telling(*map(str, ready))),
            Choice(t("new.go_on" if party.names else "new.roll"), partial(self._own_party, party)),
            Choice(t("new.options"), partial(self._options, party)),
        ]
        self._ask(t("new.party"), choices)

    def _own_party(self, party: NewParty) -> None:
        if roster.Roster(self.voice, party).make():
            self._play(party.launch, party.start_game())
        else:
            self._party(party.launch, party)

    def _options(self, party: NewParty) -> None:
        launch = party.launch

        def change(name: str) -> None:
            option = table_options(launch.rules_id())[name]
            values = [
                Choice(
                    t("plain.pair", name=value, text=text), partial(launch.options.__setitem__, name, value)
                )
                for value, text in option.values.items()
            ]
            self._ask(option.name, values)

        while picked := self.voice.ask(
            t("plain.title.options"),
            [
                Choice(
                    t("plain.pair", name=option.name, text=launch.options.get(name, option.default)),
                    partial(change, name),
                )
                for name, option in table_options(launch.rules_id()).items()
            ],
        ):
            picked.act()
            roster.keep(self.voice, party)
        self._party(launch, party)
