"""Making a character from their entry in a party file, and saying what is wrong with it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar, get_args

from msgspec.structs import replace

from crawler.content.items import COPPER_A_SILVER
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.items import contents, inventory
from crawler.engine.model.condition import Condition
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Slot
from crawler.engine.model.paper_sheet import LONGEST_NAME
from crawler.engine.model.ruleset import RuleSet
from crawler.loading.faults import LONGEST_QUOTE, Key
from crawler.loading.validation import did_you_mean
from crawler.session.party_files.format import MOST_OF_A_KIND, WORKED_OUT, Gear, GearList, Member
from crawler.text.catalogue import clean, sentence, t, words

T = TypeVar("T")

MOST_CHOICES_NAMED = 10
MOST_SINGLY = 100
"""Magic items are kept one by one, so a count of them is limited."""
SLOTS: tuple[Slot, ...] = get_args(Slot)

_LISTS = ("spellbook", "prepared", "plan", "usual", "learned", "weapons")
_TABLES = ("abilities", "skills", "lost")
_COUNT_BEFORE = re.compile(r"(\d[\d,]{0,12})\s*[x\u00d7]?\s+(.+)")
_COUNT_AFTER = re.compile(r"(.+?)\s*(?:\s[x\u00d7]\s*(\d{1,9})|\((\d{1,9})\))")


class Problem(NamedTuple):
    key: Key
    message: str
    can_be_waived: bool = False


def _spelling(word: str) -> str:
    """Capitals, spaces and punctuation make no difference."""
    return "".join(filter(str.isalnum, word.casefold()))


class Vocabulary:
    """The ids of one sort, to be found by id or by name."""

    def __init__(self, names: Mapping[str, Word], other_names: Mapping[str, str] | None = None) -> None:
        self.ids = list(names)
        self._by_spelling: dict[str, str] = {}
        for known in ({each: each for each in names}, names, other_names or {}):
            for each, name in known.items():
                self._by_spelling.setdefault(_spelling(words(name)), each)

    def find(self, word: str) -> str | None:
        if word in self.ids:
            return word
        spelling = _spelling(word)
        # An id is often the everyday word, and a sheet has its plural: "7 rations".
        return self._by_spelling.get(spelling) or self._by_spelling.get(spelling.removesuffix("s"))

    def hint(self, word: str) -> str:
        if len(self.ids) <= MOST_CHOICES_NAMED:
            return t("paper.one_of", known=list(self.ids))
        return did_you_mean(word, self.ids)


class SheetReader:
    """Reads characters and gear under one rule set, and gathers every problem that it finds."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.problems: list[Problem] = []
        self._entries = {entry: Vocabulary(names) for entry, names in rules.sheet_words().items()}

    @cached_property
    def items(self) -> Vocabulary:
        kinds = self.rules.things.items
        names = {name: kind.relic.name if kind.relic else kind.name for name, kind in kinds.items()}
        return Vocabulary(names, {name: kind.plural for name, kind in kinds.items()})

    def named(self, table: str) -> Vocabulary:
        """The ids in one table of the content, such as `spells`."""
        return Vocabulary({name: thing.name for name, thing in getattr(self.rules.things, table).items()})

    def complain(self, key: Key, why: Word) -> None:
        self.problems.append(Problem(key, sentence(why)))

    def id_of(self, word: str, known: Vocabulary, key: Key, entry: str) -> str:
        """Blank, with a complaint, if it names nothing."""
        found = known.find(word)
        if found is None:
            name = say(f"paper.entry.{entry}")
            self.complain(
                key, say("paper.unknown", entry=name, word=word[:LONGEST_QUOTE], hint=known.hint(word))
            )
        return found or ""

    def ids_of(self, names: list[str], known: Vocabulary, key: Key, entry: str) -> list[str]:
        return [self.id_of(name, known, (*key, n), entry) for n, name in enumerate(names)]

    def by_ids(self, table: dict[str, T], known: Vocabulary, key: Key, entry: str) -> dict[str, T]:
        found: dict[str, T] = {}
        for word, value in table.items():
            name = self.id_of(word, known, (*key, word), entry)
            if name and name in found:
                self.complain((*key, word), say("paper.twice", entry=say(f"paper.entry.{entry}"), word=word))
            found[name] = value
        return found

    # A character

    def member(self, member: Member, key: Key) -> Creature | None:
        """None if the entry cannot be made into a character at all."""
        problems_before = len(self.problems)
        member = self._with_ids(member, key)
        self._check_outline(member, key)
        things = {slot: self.gear(getattr(member, slot), (*key, slot)) for slot in (*SLOTS, "gear")}
        conditions = [
            self._condition(each, (*key, "conditions", n)) for n, each in enumerate(member.conditions)
        ]
        if len(self.problems) > problems_before:
            return None
        who = self.rules.read_sheet(member)
        who.conditions = conditions
        self._add_the_rest(who, member, key)
        for fault in self.rules.sheet_faults(who):
            if not (fault.can_be_waived and (member.exceptional or member.retainer)):
                self.problems.append(Problem((*key, fault.entry), sentence(fault.why), fault.can_be_waived))
            if not fault.can_be_waived:
                return None
        if member.gear or member.xp is None:
            things["gear"] += self._book_for(who, things)
        self._equip(who, things, key)
        self._check_worked_out(who, member, key)
        return who

    def _with_ids(self, member: Member, key: Key) -> Member:
        member = replace(member, name=clean(member.name).strip())
        member.calling = self.id_of(member.calling, self._entries["class"], (*key, "class"), "class")
        for entry in ("alignment", *_LISTS, *_TABLES):
            value = getattr(member, entry)
            where = (*key, entry)
            if not value:
                continue
            if entry not in self._entries:
                self.complain(
                    where, say("paper.other_rules", entry=say(f"paper.entry.{entry}"), rules=self.rules.id)
                )
            elif entry in _LISTS:
                setattr(member, entry, self.ids_of(value, self._entries[entry], where, entry))
            elif entry in _TABLES:
                setattr(member, entry, self.by_ids(value, self._entries[entry], where, entry))
            else:
                setattr(member, entry, self.id_of(value, self._entries[entry], where, entry))
        return member

    def _check_outline(self, member: Member, key: Key) -> None:
        if not 0 < len(member.name) <= LONGEST_NAME:
            self.complain((*key, "name"), say("paper.no_name", most=LONGEST_NAME))
        if (member.level or 1) > self.rules.top_level():
            self.complain((*key, "level"), say("paper.top_level", most=self.rules.top_level()))
        missing: list[str | Phrase] = [
            name for name in self._entries["abilities"].ids if name not in member.abilities
        ]
        if missing and "" not in member.abilities:
            self.complain((*key, "abilities"), say("paper.lacks_abilities", names=missing))

    def _condition(self, entry: str | Condition, key: Key) -> Condition:
        """One that is only named is an old scar, which rest does not end."""
        kind = self.id_of(
            entry if isinstance(entry, str) else entry.kind, self.named("conditions"), key, "conditions"
        )
        if isinstance(entry, str):
            return Condition(kind, say("paper.old_trouble"), lasting=True)
        spell = entry.spell and self.id_of(entry.spell, self.named("spells"), key, "spells")
        return replace(entry, kind=kind, spell=spell)

    def _add_the_rest(self, who: Creature, member: Member, key: Key) -> None:
        who.id = member.id
        who.hp = who.max_hp - member.wounds
        if who.hp <= 0 and not who.conditions:
            self.complain((*key, "wounds"), say("paper.too_hurt", n=member.wounds, hp=who.max_hp))
        who.years = member.aged
        who.savings = round(member.silver * COPPER_A_SILVER)
        who.tongues = self.by_ids(member.languages, self.named("languages"), (*key, "languages"), "languages")
        who.supplies = self.by_ids(member.supplies, self.items, (*key, "supplies"), "supplies")
        reactions = Vocabulary({name: each.name for name, each in self.rules.tables.reactions.items()})
        who.policies = self.by_ids(member.policies, reactions, (*key, "policies"), "policies")
        who.battle_role = member.battle_role
        who.needs = member.needs
        if member.retainer:
            role = self.role(member.retainer.role, (*key, "retainer"))
            who.service = replace(member.retainer, role=role, name=who.name)

    def role(self, word: str, key: Key) -> str:
        roles = Vocabulary({name: role.name for name, role in self.rules.tuning.town.roles.items()})
        return self.id_of(word, roles, key, "retainer")

    def _check_worked_out(self, who: Creature, member: Member, key: Key) -> None:
        if all(getattr(member, entry) is None for entry in WORKED_OUT):
            return
        figures = self.rules.export(who)
        for entry in WORKED_OUT:
            written = getattr(member, entry)
            what = say(f"paper.entry.{entry}")
            if written is None or written == figures.get(entry):
                continue
            if entry not in figures:
                self.complain((*key, entry), say("paper.other_rules", entry=what, rules=self.rules.id))
            else:
                why = say("paper.worked_out", what=what, n=_figure(written), must=_figure(figures[entry]))
                self.complain((*key, entry), why)

    # Gear

    def gear(self, entries: GearList, key: Key) -> list[Item]:
        return [item for n, entry in enumerate(entries) for item in self._items(entry, (*key, n))]

    def _counted(self, text: str, key: Key) -> Gear:
        """Reads `sword`, `20 arrows`, `torch x3` or `rations (4)`."""
        text = text.strip()
        if self.items.find(text):
            return Gear(text)
        if before := _COUNT_BEFORE.fullmatch(text):
            gear = Gear(before[2], int(before[1].replace(",", "")))
        elif after := _COUNT_AFTER.fullmatch(text):
            gear = Gear(after[1], int(after[2] or after[3]))
        else:
            gear = Gear(text)
        if not 1 <= gear.count <= MOST_OF_A_KIND:
            self.complain(key, say("paper.bad_count", text=text[:LONGEST_QUOTE], most=MOST_OF_A_KIND))
        return gear

    def _items(self, entry: str | Gear, key: Key) -> list[Item]:
        gear = self._counted(entry, key) if isinstance(entry, str) else entry
        name = self.id_of(gear.item, self.items, key, "gear")
        if not name:
            return []
        kind = self.rules.things.items[name]
        item = Item(gear.id, name, gear.count, loot=gear.loot, burnt=gear.burnt, own=gear.own)
        item.came_free = gear.came_free
        item.wet_until = gear.wet_until
        if gear.magic:
            if not (kind.magic or kind.relic):
                self.complain(key, say("paper.not_magic", what=kind.name))
            spells = self.ids_of(gear.magic.spells, self.named("spells"), key, "spells")
            about = gear.magic.about and self.id_of(gear.magic.about, self.named("monsters"), key, "bestiary")
            item.charm = replace(gear.magic, spells=spells, about=about)
        elif kind.relic or (kind.magic and kind.magic.spells):
            if item.count > MOST_SINGLY:
                self.complain(key, say("paper.bad_count", text=kind.plural, most=MOST_SINGLY))
                return []
            singles = [replace(item, count=1) for _ in range(item.count)]
            return [contents.charge(Streams(0), kind, one, known=True) for one in singles]
        elif kind.magic and kind.magic.form != "book":
            self.complain(key, say("paper.no_magic", what=kind.name))
        return [item]

    def _book_for(self, who: Creature, things: dict[str, list[Item]]) -> list[Item]:
        """A paper sheet lists a magic-user's spells, and seldom the book that they are in."""
        kinds = self.rules.things.items
        books = [name for name, kind in kinds.items() if kind.magic and kind.magic.form == "book"]
        has_one = any(item.kind in books for items in things.values() for item in items)
        if has_one or "magic-user" not in self.rules.schools(who):
            return []
        return [Item(0, name) for name in books if (magic := kinds[name].magic) and not magic.spells][:1]

    def _equip(self, who: Creature, things: dict[str, list[Item]], key: Key) -> None:
        rules = self.rules
        loose = things["gear"]
        if not (things["hands"] or things["worn"]):
            plain = [item for item in loose if item == Item(0, item.kind, item.count)]
            goods: Counter[str] = Counter()
            for item in plain:
                goods[item.kind] += item.count
            inventory.outfit(rules, who, goods)
            loose = [item for item in loose if item not in plain]
        for slot in SLOTS:
            for item in things[slot]:
                item.slot = slot
                who.items.append(item)
        for item in loose:
            inventory.give(rules, who, item)
        if inventory.free_hands(rules, who) < 0:
            self.complain((*key, "hands"), say("paper.hands"))
        for item in things["worn"]:
            if not rules.kind_of(item).wearable:
                self.complain((*key, "worn"), say("paper.not_wearable", what=rules.kind_of(item).name))


def _figure(value: int | dict[str, int]) -> Word:
    return [f"{name} {number}" for name, number in value.items()] if isinstance(value, dict) else value
