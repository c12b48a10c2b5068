"""Making a party of one's own, and each character a page at a time."""

from collections.abc import Callable
from functools import partial

from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.documents.rulebook import Book
from crawler.documents.sheets import sheet_blocks
from crawler.engine.creatures.creation import Draft, DraftPage, DraftRow
from crawler.engine.model.command import Refused
from crawler.headless.plain import company, language, reading
from crawler.headless.plain.voice import Choice, Listing, Voice
from crawler.session import party_making
from crawler.session.launch import Launch
from crawler.session.party_making import NewParty
from crawler.text.catalogue import sentence, t, words

LONGEST_NAME = 20
MOST_AT_ONCE = 200


def keep(voice: Voice, party: NewParty) -> None:
    try:
        party.keep()
    except InputError as fault:
        voice.complain(fault)


def offer_kept(
    voice: Voice, launch: Launch, go_on: Callable[[NewParty], object], start_another: Callable[[], object]
) -> None:
    """Offers any parties that were left half made, before a new game's first question."""

    def discard(party: NewParty) -> None:
        yes = Choice(t("roster.kept_discard_yes"), party.discard)
        if voice.ask(t("roster.kept_discard_ask"), [Choice(t("roster.kept_discard_no"), tuple), yes]) is yes:
            yes.act()
        offer_kept(voice, launch, go_on, start_another)

    parties, faults = party_making.find(launch)
    voice.verbatim(*map(words, faults))
    if not parties:
        start_another()
        return
    choices = [
        *(Choice(t("roster.kept_go_on", party=each.summary()), partial(go_on, each)) for each in parties),
        Choice(t("roster.kept_other"), start_another),
        *(Choice(t("roster.kept_discard", party=each.summary()), partial(discard, each)) for each in parties),
    ]
    if picked := voice.ask(t("roster.kept"), choices):
        picked.act()


class Creation:
    def __init__(self, voice: Voice, party: NewParty, draft: Draft) -> None:
        self.voice, self.party, self.draft, self._warned = voice, party, draft, False
        self.number = party.page if draft is party.half_made else 0
        self._explained: set[bool] = set()

    @property
    def page(self) -> DraftPage:
        return self.draft.pages()[self.number]

    def _choice(self, row: DraftRow) -> Choice:
        text = ", ".join(filter(None, [sentence(row.label), words(row.value)]))
        chosen = row.chosen and not self.page.counted
        return Choice(
            t("plain.title.chosen", text=text) if chosen else text,
            partial(self._change, row.id, 1),
            lambda: map(sentence, row.detail),
            row.id,
        )

    def _list(self) -> None:
        page = self.page
        self.voice.lists = [Listing(sentence(page.hint), dict(enumerate(map(self._choice, page.rows), 1)))]

    def _turn_to(self, number: int) -> None:
        self.number = number
        page, total = self.page, len(self.draft.pages())
        self.voice.say(t("plain.title.page", n=number + 1, total=total, title=page.title))
        if page.counted not in self._explained:
            self._explained.add(page.counted)
            self.voice.say(t("plain.title.counted" if page.counted else "plain.title.picked"))
        self._list()
        self.voice.read_list()

    def _change(self, row: str, by: int, times: int = 1) -> None:
        """Only the lines that it changes are read again."""
        before, page = self.voice.lists[0], self.page.id
        try:
            for _ in range(min(times, MOST_AT_ONCE)):
                self.draft.act(page, row, by)
        except Refused as refusal:
            self.voice.say(sentence(refusal.phrase))
        self._list()
        now, old = self.voice.listing, {each.text for each in before.choices.values()}
        changed = [n for n, each in now.choices.items() if each.text not in old]
        chosen = {each.id for each in self.page.rows if each.chosen}
        picked = [n for n in changed if now.choices[n].key in chosen]
        self.voice.say(now.title * (now.title != before.title))
        self.voice.recite(
            now.lines(picked or changed) or [t("plain.title.unchanged") * (now.title == before.title)]
        )

    def _count(self, text: str, by: int) -> None:
        name, _, last = text.rpartition(" ")
        times = language.number(last) if name else None
        if picked := self.voice.single(text if times is None else name):
            self._change(str(picked.key), by, 1 if times is None else times)

    def _is_finished(self) -> bool:
        if self.number + 1 < len(self.draft.pages()):
            self._turn_to(self.number + 1)
        elif missing := self.draft.unfinished():
            self.voice.say(f"{sentence(missing)} {t('plain.title.go_back')}")
        elif not self.draft.goods and not self._warned:
            self._warned = True
            self.voice.say(t("plain.title.no_gear"))
        else:
            return True
        return False

    def _obey(self, line: str) -> None:
        voice, draft, (word, _, rest) = self.voice, self.draft, line.partition(" ")
        if language.means(word, "name"):
            if not 0 < len(rest) <= LONGEST_NAME:
                raise InputError(t("plain.title.bad_name", n=LONGEST_NAME))
            draft.name = rest
            voice.say(t("plain.title.named", name=rest))
        elif language.means(line, "sheet"):
            voice.recite(company.sheet_lines(sheet_blocks(draft.rules, draft.character())))
        elif language.means(line, "rules"):
            pages, cites = Book(draft.rules).pages, draft.rules.tables.cites
            voice.recite(
                line for rule in self.page.rules for line in reading.rule_lines(pages[cites.get(rule, rule)])
            )
        elif rest and self.page.counted and (language.means(word, "add") or language.means(word, "less")):
            self._count(rest, 1 if language.means(word, "add") else -1)
        elif not voice.attends(line) and (picked := voice.single(line)):
            picked.act()

    def run(self) -> bool:
        """False if the player backs out of the first page."""
        self.voice.say(t("plain.title.making", name=self.draft.name))
        self._turn_to(self.number)
        while True:
            if self.draft is self.party.half_made:
                self.party.page = self.number
            keep(self.voice, self.party)
            line = self.voice.hear()
            try:
                if self.voice.is_going_back(line):
                    if not self.number:
                        return False
                    self._turn_to(self.number - 1)
                elif not language.means(line, "done"):
                    self._obey(line)
                elif self._is_finished():
                    return True
            except InputError as fault:
                self.voice.complain(fault)


class Roster:
    def __init__(self, voice: Voice, party: NewParty) -> None:
        self.voice, self.party = voice, party
        self.rules, self.members = party.rules, party.members

    def make(self) -> bool:
        """True once the party is to enter the dungeon, and False if the player goes back."""
        while True:
            keep(self.voice, self.party)
            names = listed(member.name for member in self.members) or t("plain.title.nobody")
            begin = Choice(" ".join([t("roster.begin") + ".", *self._worries()]), tuple)
            if not (picked := self.voice.ask(t("plain.title.roster", names=names), self._choices(begin))):
                if self.party.names:
                    self.voice.say(t("roster.kept_text"))
                return False
            if picked is not begin:
                picked.act()
            elif self._is_ready():
                return True

    def _choices(self, begin: Choice) -> list[Choice]:
        choices, draft = [], self.party.half_made
        if draft:
            choices.append(Choice(t("roster.go_on", name=draft.name), self._make))
        elif self.party.has_room:
            choices.append(Choice(t("roster.add"), self._make))
        if self.party.has_room:
            choices.append(Choice(t("roster.quick"), self._quick))
        if self.members:
            choices += [begin, Choice(t("plain.title.change"), self._pick)]
        if draft:
            choices.append(Choice(t("roster.drop", name=draft.name), self._drop))
        return choices

    def _is_ready(self) -> bool:
        """If someone is unfinished, it turns to them instead."""
        if draft := next((m for m in self.members if isinstance(m, Draft) and m.unfinished()), None):
            Creation(self.voice, self.party, draft).run()
            return False
        if not (draft := self.party.half_made):
            return True
        go_on = Choice(t("roster.go_on", name=draft.name), self._make)
        leave = Choice(t("roster.leave_behind", name=draft.name), tuple)
        if picked := self.voice.ask(t("roster.not_finished", name=draft.name), [go_on, leave]):
            picked.act()
        return picked is leave

    def _worries(self) -> list[str]:
        party, rules = self.party.characters, self.rules
        kinds, owned = (
            [rules.kind_of(i) for who in party for i in who.items],
            {i.kind for who in party for i in who.items},
        )
        tools = {tool for kind in kinds for tool in kind.tools}
        lights = any(kind.light and (not kind.light.fuel or kind.light.fuel in owned) for kind in kinds)
        return [
            *(t("roster.stuck", who=who.name) for who in party if not rules.load(who, who.items).explore),
            *[t("roster.no_light")] * (not lights or "fire" not in tools),
            *[t("roster.no_map")] * (not {"paper", "ink"} <= tools),
        ]

    def _make(self) -> None:
        if Creation(self.voice, self.party, self.party.character_to_make()).run():
            self.party.add_half_made()
            self._tell_added()

    def _drop(self) -> None:
        self.party.half_made = None

    def _quick(self) -> None:
        self.party.add_random()
        self._tell_added()

    def _tell_added(self) -> None:
        who = self.party.characters[-1]
        self.voice.say(t("plain.title.added", name=who.name, title=self.rules.title(who)))

    def _pick(self) -> None:
        members = [
            Choice(
                t("plain.title.member", name=who.name, title=self.rules.title(who)), partial(self._change, n)
            )
            for n, who in enumerate(self.party.characters)
        ]
        if picked := self.voice.ask(t("plain.which"), members):
            picked.act()

    def _change(self, index: int) -> None:
        member, who = self.members[index], self.party.characters[index]

        def move(to: int) -> None:
            self.members.insert(max(0, to), self.members.pop(index))

        choices = [
            Choice(
                t("plain.title.sheet"),
                partial(self.voice.say, *company.sheet_lines(sheet_blocks(self.rules, who))),
            ),
            Choice(t("plain.title.forward"), partial(move, index - 1)),
            Choice(t("plain.title.back"), partial(move, index + 1)),
            Choice(t("plain.title.remove"), partial(self.members.pop, index)),
            *(
                [Choice(t("plain.title.edit"), Creation(self.voice, self.party, member).run)]
                if isinstance(member, Draft)
                else []
            ),
        ]
        if picked := self.voice.ask(who.name, choices):
            picked.act()
