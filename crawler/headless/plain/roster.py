"""Making a party of one's own, and each character a page at a time."""

from functools import partial

from crawler.core.dice import Streams
from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.engine.command import Refused
from crawler.engine.draft import Draft, Page, Row, random_name
from crawler.engine.state import Creature
from crawler.headless.plain import company, language, reading
from crawler.headless.plain.voice import Choice, Listing, Voice
from crawler.loading import assets
from crawler.session.launch import Launch
from crawler.text.catalogue import sentence, t, words
from crawler.text.rulebook import Book
from crawler.text.sheets import sheet_blocks

LONGEST_NAME = 20
MOST_AT_ONCE = 200


class Creation:
    def __init__(self, voice: Voice, draft: Draft) -> None:
        self.voice, self.draft, self.number, self._warned = voice, draft, 0, False
        self._explained: set[bool] = set()

    @property
    def page(self) -> Page:
        return self.draft.pages()[self.number]

    def _choice(self, row: Row) -> Choice:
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
        self._turn_to(0)
        while True:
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
    def __init__(self, voice: Voice, launch: Launch) -> None:
        adventure = launch.read_adventure()
        self.voice, self.rules = voice, assets.rule_set(launch.rules_id(), adventure)
        self.level, self.dice = (
            min(adventure.party_level, self.rules.top_level()),
            Streams(launch.pick_seed()),
        )
        self.members: list[Draft | Creature] = []

    @property
    def party(self) -> list[Creature]:
        return [member.character() if isinstance(member, Draft) else member for member in self.members]

    def make(self) -> list[Creature] | None:
        while True:
            names = listed(who.name for who in self.party) or t("plain.title.nobody")
            room = len(self.members) < self.rules.tuning.largest_party
            begin = Choice(" ".join([t("roster.begin") + ".", *self._worries()]), tuple)
            choices = [Choice(t("roster.add"), self._make), Choice(t("roster.quick"), self._quick)] * room
            choices += [begin, Choice(t("plain.title.change"), self._pick)] * bool(self.members)
            if not (picked := self.voice.ask(t("plain.title.roster", names=names), choices)):
                return None
            if picked is not begin:
                picked.act()
            elif draft := next((m for m in self.members if isinstance(m, Draft) and m.unfinished()), None):
                Creation(self.voice, draft).run()
            else:
                return self.party

    def _worries(self) -> list[str]:
        party, rules = self.party, self.rules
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

    def _fresh_name(self) -> str:
        return random_name(assets.tuning(), self.dice, [who.name for who in self.party])

    def _make(self) -> None:
        draft = self.rules.draft(self.dice, self._fresh_name(), self.level)
        if Creation(self.voice, draft).run():
            self._add(draft)

    def _quick(self) -> None:
        callings = self.rules.callings()
        calling = callings[self.dice.die(len(callings), "generation") - 1]
        self._add(self.rules.quick_character(self.dice, self._fresh_name(), calling, self.level))

    def _add(self, member: Draft | Creature) -> None:
        self.members.append(member)
        who = self.party[-1]
        self.voice.say(t("plain.title.added", name=who.name, title=self.rules.title(who)))

    def _pick(self) -> None:
        members = [
            Choice(
                t("plain.title.member", name=who.name, title=self.rules.title(who)), partial(self._change, n)
            )
            for n, who in enumerate(self.party)
        ]
        if picked := self.voice.ask(t("plain.which"), members):
            picked.act()

    def _change(self, index: int) -> None:
        member, who = self.members[index], self.party[index]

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
                [Choice(t("plain.title.edit"), Creation(self.voice, member).run)]
                if isinstance(member, Draft)
                else []
            ),
        ]
        if picked := self.voice.ask(who.name, choices):
            picked.act()
