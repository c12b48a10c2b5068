"""Monsters in words: the whole entry of each, for the appendix."""

from collections.abc import Iterator

from crawler.content.monsters import MonsterKind, MonsterReaction
from crawler.documents.document import DocumentItem
from crawler.documents.module import effects
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.stat_lines import stat_line
from crawler.documents.module.wording import aloud, branch, joined, sentences
from crawler.text.catalogue import capital, t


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
    details = [DocumentItem(stat_line(source, kind), tone="stats"), DocumentItem(joined(facts, belongs))]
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
    lead = t(f"module.reaction.on_{reaction.on}")
    return DocumentItem(sentences("reaction", reaction), lead, children=inner)
