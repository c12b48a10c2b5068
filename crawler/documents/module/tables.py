"""Random tables, as lines with the faces of a die."""

from collections.abc import Sequence

from crawler.content import effects as fx
from crawler.content.adventure import Wandering
from crawler.documents.document import DocumentItem
from crawler.documents.module import effects
from crawler.documents.module.dice import faces, roll
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.stat_lines import stat_lines
from crawler.documents.module.wording import aloud, branch, joined
from crawler.text.catalogue import capital, t


def wandering(source: Source, own: Wandering) -> DocumentItem:
    """A level's table, or a room's, which takes from the level's whatever it leaves out."""
    tuning = source.rules.tuning
    of_level = source.sites[source.level].level.wandering or Wandering()
    chance = (of_level.chance or tuning.wandering_chance) if own.chance is None else own.chance
    often = t("module.wandering", chance=chance, n=own.turns or of_level.turns or tuning.wandering_turns)
    lead = t("module.lead.wandering")
    if not own.table and of_level.table and chance and (own.chance or own.turns):
        return DocumentItem(joined(often, t("module.level_table")), lead)
    if not own.table or not chance:
        return DocumentItem(t("module.no_wanderers"))
    weights = [line.weight for line in own.lines]
    lines = []
    for face, line in zip(faces(weights), own.lines, strict=True):
        if line.kind:
            lines.append(DocumentItem(capital(source.monsters([line])), face))
        else:
            lines += aloud(line.sign, face)
            if line.effects:
                lines.append(branch(face, "", effects.described(source, line.effects)))
    stats = stat_lines(source, own.bands)
    return DocumentItem(joined(often, roll(sum(weights))), lead, children=[*lines, *stats])


def entry(source: Source, name: str) -> KeyEntry:
    return KeyEntry("", t("module.table", name=name), details=[of_lots(source, source.things.tables[name])])


def of_lots(source: Source, entries: Sequence[str | fx.Lot], lead: str = "") -> DocumentItem:
    things = source.things
    is_of_monsters = all(lot.kind in things.monsters for lot in things.possible(entries))
    in_words = source.monsters if is_of_monsters else source.items
    lines = [
        DocumentItem(capital(in_words([lot])), t("module.face", n=n)) for n, lot in enumerate(entries, 1)
    ]
    return DocumentItem(roll(len(lines)), lead, children=lines)
