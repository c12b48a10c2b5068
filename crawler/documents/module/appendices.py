"""What the key has named and not explained: monsters, tables, items, spells, conditions and flags."""

from collections.abc import Callable, Iterator

from crawler.content.conditions import ConditionKind
from crawler.content.spells import SpellUse
from crawler.core.phrase import Word
from crawler.documents.document import DocumentItem
from crawler.documents.module import effects, monsters, tables
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.wording import aloud, branch, joined, sentences, told
from crawler.engine.items.money import money
from crawler.text.catalogue import capital, t, words


def appendices(source: Source) -> dict[str, list[KeyEntry]]:
    """By title. Describe the levels first, since these hold only what has been mentioned."""
    found: dict[str, dict[str, KeyEntry | None]] = {sort: {} for sort in _ENTRY_FOR}
    # One entry may name another, as a monster does what it carries.
    while waiting := [
        (sort, name) for sort in found for name in source.mentions.ids[sort] if name not in found[sort]
    ]:
        for sort, name in waiting:
            found[sort][name] = _ENTRY_FOR[sort](source, name)
    parts = {
        t(f"module.appendix.{sort}"): sorted(
            filter(None, entries.values()), key=lambda entry: entry.name.casefold()
        )
        for sort, entries in found.items()
    }
    parts[t("module.appendix.flag")] = list(_flags(source))
    return {title: entries for title, entries in parts.items() if entries}


def _item(source: Source, name: str) -> KeyEntry | None:
    """Ordinary gear and coins need no entry."""
    item = source.things.items[name]
    if not (item.use or item.relic or item.magic or (name in source.adventure.items and item.text)):
        return None
    source = source.under(item.name)
    details = []
    if facts := sentences("item", item, price=money(item.worth)):
        details.append(DocumentItem(facts))
    if item.use:
        details.append(branch(t("module.lead.used"), "", effects.described(source, item.use)))
    if item.magic:
        spells = [*map(source.spell, item.magic.spells)]
        details.append(DocumentItem(sentences("container", item.magic, spells=[*spells])))
    if relic := item.relic:
        powers = sentences(
            "relic",
            relic,
            condition=source.condition(relic.condition) if relic.condition else "",
            spell=source.spell(relic.spell) if relic.spell else "",
            bonus=f"{relic.bonus:+d}",
        )
        inner = aloud(relic.text)
        moments = [(t("module.lead.wounds"), relic.hits), (t("module.lead.cost"), relic.cost)]
        if relic.toll:
            moments.append((t("module.lead.toll", n=relic.toll.turns), relic.toll.effects))
        inner += [branch(lead, "", effects.described(source, each)) for lead, each in moments if each]
        details.append(DocumentItem(powers, t("module.lead.relic", name=relic.name), children=inner))
    return KeyEntry("", capital(item.name), item.text, details)


def _spell(source: Source, name: str) -> KeyEntry | None:
    """The rule set's own spells are in its rulebook."""
    spell = source.adventure.spells.get(name)
    if not spell:
        return None
    source = source.under(spell.name)
    ways = [_way_to_cast(source, way) for way in spell.ways]
    return KeyEntry("", capital(spell.name), details=[*told(spell.text), *ways])


def _way_to_cast(source: Source, way: SpellUse) -> DocumentItem:
    lead = t("module.label", label=way.label) if way.label else ""
    return branch(lead, sentences("spell", way), effects.described(source, [*way.effects, *way.once]))


def _condition(source: Source, name: str) -> KeyEntry:
    kind = source.things.conditions[name]
    source = source.under(kind.name)
    details = told(kind.text)
    if facts := sentences("condition", kind, then=source.condition(kind.then) if kind.then else ""):
        details.append(DocumentItem(facts))
    if name in source.adventure.conditions and (modifiers := _modifiers(source, kind)):
        details.append(DocumentItem(modifiers))
    if kind.course:
        details.append(
            branch("", sentences("disease", kind.course), effects.described(source, kind.course.effects))
        )
    return KeyEntry("", capital(kind.name), details=details)


def _modifiers(source: Source, kind: ConditionKind) -> str:
    """A shipped condition's text gives its numbers, but an author's may be all atmosphere."""
    signed: dict[str, Word] = {name: f"{getattr(kind, name):+d}" for name in _SIGNED}
    abilities = [f"{words(source.rules.ability_name(name))} {n:+d}" for name, n in kind.abilities.items()]
    resists = [f"{element} {n:+d}" for element, n in kind.resists.items()]
    powers = [t(f"module.power.{trait}") for trait in kind.traits]
    return sentences("modifier", kind, abilities=[*abilities], resists=[*resists], traits=[*powers], **signed)


_SIGNED = ("rolls", "attack", "defence", "save", "skill", "armour", "actions", "levels", "reaction", "lure")


def _flags(source: Source) -> Iterator[KeyEntry]:
    """A checklist, with where each is set and where it matters."""
    mentions = source.mentions
    lines = []
    for flag in sorted({*mentions.flags_set, *mentions.flags_tested}):
        places = {"set": mentions.flags_set.get(flag), "tested": mentions.flags_tested.get(flag)}
        text = joined(
            *(t(f"module.index.{how}", places="; ".join(where)) for how, where in places.items() if where)
        )
        lines.append(DocumentItem(text, t("module.flag", flag=flag), tone="tick"))
    if lines:
        yield KeyEntry("", "", details=lines)


_ENTRY_FOR: dict[str, Callable[[Source, str], KeyEntry | None]] = {
    "monster": monsters.entry,
    "table": tables.entry,
    "item": _item,
    "spell": _spell,
    "condition": _condition,
}
