"""Monsters in words: a stat line for the room, and a whole entry for the appendix."""

from collections.abc import Iterable, Iterator

from crawler.content import effects as fx
from crawler.content.monsters import MonsterKind, MonsterReaction
from crawler.documents.document import DocumentItem
from crawler.documents.module import effects
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.wording import aloud, branch, joined, sentences
from crawler.text.catalogue import capital, t


def stat_lines(source: Source, entries: Iterable[str | fx.Lot]) -> list[DocumentItem]:
    """One for each kind that is named, and each in its retinue. A table's are left to the appendix."""
    kinds = source.things.monsters
    named = [lot.kind for lot in fx.with_retinues(entries) if lot.kind in kinds]
    named += [lot.kind for kind in named for lot in fx.lots(kinds[kind].retinue) if lot.kind in kinds]
    lines = []
    for name in dict.fromkeys(named):
        kind = kinds[name]
        retinue = t("module.monster.retinue", retinue=source.monsters(kind.retinue)) if kind.retinue else ""
        has_more = kind.special or kind.topics or kind.spells or kind.disguise or kind.resists or kind.dreads
        text = joined(_stat_line(source, kind), retinue, t("module.see_monsters") if has_more else "")
        lines.append(DocumentItem(text, t("module.named", name=source.monster(name)), tone="stats"))
    return lines


def _stat_line(source: Source, kind: MonsterKind) -> str:
    damages = source.rules.printed_attacks(kind)
    routines = []
    for routine in kind.routines.values():
        attacks = []
        for number in dict.fromkeys(routine):
            attack = kind.attacks[number]
            terms = [damages[number]]
            if attack.feet > 5:
                terms.append(t("module.feet", n=attack.feet))
            if attack.effects:
                terms.append(t("module.special"))
            name = t("module.times", n=attack.times, name=attack.name) if attack.times > 1 else attack.name
            attacks.append(t("module.with", name=name, more=[*terms]))
        routines.append(t("module.all", parts=[*attacks]))
    return t(
        "module.stat_line",
        figures=source.rules.printed_figures(kind),
        attacks=t("module.or").join(routines),
        morale=kind.morale,
        xp=source.rules.foe_worth(kind),
    )


def entry(source: Source, name: str) -> KeyEntry:
    kind = source.things.monsters[name]
    source = source.under(kind.name)
    language = source.things.languages.get(kind.speaks)
    factions = [
        faction.name
        for tag, faction in source.things.factions.items()
        if tag in kind.tags or name in faction.members
    ]
    facts = sentences(
        "monster",
        kind,
        speaks=language.name if language else "",
        carries=source.items(kind.carries),
        retinue=source.monsters(kind.retinue),
        spells=[*map(source.spell, kind.spells)],
        tags=[*kind.tags],
        doing=t("module.any", parts=[*kind.doing]),
    )
    belongs = t("module.belongs", factions=[*factions]) if factions else ""
    details = [DocumentItem(_stat_line(source, kind), tone="stats"), DocumentItem(joined(facts, belongs))]
    details += [*aloud(kind.tell, t("module.lead.tell")), *_powers(source, kind)]
    if kind.rumours:
        rumours = [item for rumour in kind.rumours for item in aloud(rumour)]
        details.append(DocumentItem("", t("module.lead.knows"), children=rumours))
    if kind.topics:
        topics = [effects.choice(source, topic) for topic in kind.topics]
        details.append(DocumentItem("", t("module.lead.topics"), children=topics))
    return KeyEntry("", capital(kind.name), kind.text, details)


def _powers(source: Source, kind: MonsterKind) -> Iterator[DocumentItem]:
    for attack in kind.attacks:
        if attack.effects:
            yield branch(
                t("module.lead.hit", name=attack.name), "", effects.described(source, attack.effects)
            )
    if kind.regrows:
        dice = source.rules.printed_hit_points(kind.regrows.dice)
        yield DocumentItem(sentences("regrows", kind.regrows, dice=dice))
    if kind.rises:
        yield DocumentItem(sentences("rises", kind.rises))
    if guise := kind.disguise:
        texts = [*aloud(guise.text), *aloud(guise.clue, t("module.lead.clue"))]
        yield DocumentItem(t("module.plain", text=guise.name), t("module.lead.disguise"), children=texts)
    for reaction in kind.reactions:
        yield _reaction(source, reaction)


def _reaction(source: Source, reaction: MonsterReaction) -> DocumentItem:
    inner = [*aloud(reaction.warning, t("module.lead.warning")), *aloud(reaction.text)]
    if reaction.effects:
        whom = t(f"module.whom.{reaction.whom}", feet=reaction.feet)
        if reaction.whom == "foes" and reaction.on == "struck":
            whom = t("module.whom.striker", feet=reaction.feet)
        inner.append(branch("", whom, effects.described(source, reaction.effects)))
    inner += effects.described(source, reaction.once)
    lead = t(f"module.reaction.on_{reaction.on}", n=reaction.every)
    return DocumentItem(sentences("reaction", reaction), lead, children=inner)
