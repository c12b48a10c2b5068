"""A monster's numbers on one line, wherever the key brings it in."""

from collections.abc import Iterable

from crawler.content import effects as fx
from crawler.content.monsters import MonsterKind
from crawler.documents.document import DocumentItem
from crawler.documents.module.source import Source
from crawler.documents.module.wording import joined
from crawler.text.catalogue import t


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
        text = joined(stat_line(source, kind), retinue, t("module.see_monsters") if has_more else "")
        lines.append(DocumentItem(text, t("module.named", name=source.monster(name)), tone="stats"))
    return lines


def stat_line(source: Source, kind: MonsterKind) -> str:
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
