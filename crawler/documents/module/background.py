"""What a referee reads before the levels: the premise, rumours, factions, the town and the country."""

from collections.abc import Iterator

from crawler.content.items import COPPER_A_SILVER
from crawler.content.region import Region, RegionSite
from crawler.documents.document import DocumentItem
from crawler.documents.module import requirements, tables
from crawler.documents.module.dice import roll
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.wording import aloud, joined, sentences, told
from crawler.engine.items.money import money
from crawler.text.catalogue import capital, t, words


def entries(source: Source) -> Iterator[KeyEntry]:
    adventure = source.adventure
    if adventure.intro or adventure.notes:
        yield KeyEntry("", t("module.title.intro"), adventure.intro, told(adventure.notes))
    guide = [t("module.guide.aloud"), t("module.guide.victim"), t("module.guide.flags")]
    guide += map(words, source.rules.printed_guide())
    yield KeyEntry("", t("module.title.guide"), details=[DocumentItem(line) for line in guide])
    if adventure.rumours:
        yield KeyEntry("", t("module.title.rumours"), details=[_rumours(adventure.rumours)])
    if adventure.factions:
        yield KeyEntry("", t("module.title.factions"), details=list(_factions(source)))
    if adventure.clues or adventure.tasks:
        yield KeyEntry("", t("module.title.threads"), details=list(_threads(source)))
    if adventure.town:
        yield _town(source)


def _rumours(rumours: list[str], lead: str = "") -> DocumentItem:
    lines = [item for n, rumour in enumerate(rumours, 1) for item in aloud(rumour, t("module.face", n=n))]
    return DocumentItem(roll(len(rumours)), lead, children=lines)


def _factions(source: Source) -> Iterator[DocumentItem]:
    for faction in source.adventure.factions.values():
        yield DocumentItem(faction.wants, t("module.plain", text=faction.name))
    yield DocumentItem(sentences("standings", source.rules.tuning.factions))


def _threads(source: Source) -> Iterator[DocumentItem]:
    source = source.under(t("module.title.threads"))
    for clue in source.adventure.clues.values():
        known = t("module.clue", test=requirements.in_words(source, clue))
        yield DocumentItem(joined(clue.text, known), t("module.plain", text=clue.name))
    for task in source.adventure.tasks.values():
        terms = t("module.task", test=requirements.in_words(source, task))
        done = t("module.task_done", flags=[*map(source.flag_tested, task.done)]) if task.done else ""
        yield DocumentItem(joined(task.text, terms, done), t("module.plain", text=task.name))


def _town(source: Source) -> KeyEntry:
    town = source.adventure.town
    assert town
    details = []
    for sort in ("inn", "tavern", "temple", "library", "laboratory"):
        building = getattr(town, sort)
        if building.level == 0:
            details.append(DocumentItem(t("module.no_building", sort=t(f"module.building.{sort}"))))
        elif building.name or building.text:
            kind = t(f"module.building.{sort}")
            lead = t(
                "module.plain",
                text=t("module.with", name=building.name, more=kind) if building.name else kind,
            )
            details.append(DocumentItem("", lead, children=aloud(building.text)))
    prices = [
        t("module.with", name=source.item(kind), more=money(round(price * COPPER_A_SILVER)))
        for kind, price in town.prices.items()
    ]
    if prices:
        details.append(DocumentItem(t("module.plain", text=[*prices]), t("module.lead.prices")))
    if town.lacks:
        lacks = [source.things.items[kind].name for kind in town.lacks]
        details.append(DocumentItem(t("module.plain", text=[*lacks]), t("module.lead.lacks")))
    if town.rumours:
        details.append(_rumours(town.rumours, t("module.lead.gossip")))
    return KeyEntry("", town.name or t("module.title.town"), town.text, details)


def region_site(source: Source, site: RegionSite, label: str) -> KeyEntry:
    name = site.name or source.level_name(site.level)
    test = requirements.in_words(source.under(name), site)
    known = t("module.site_hidden", test=test) if test else ""
    leads = t("module.site_leads", level=source.level_name(site.level))
    return KeyEntry(label, name, site.text, [DocumentItem(joined(leads, known))])


def region_encounters(source: Source, region: Region) -> KeyEntry:
    lines = [DocumentItem(t("module.each_day", chance=region.chance))]
    for country, table in region.encounters.items():
        lines.append(tables.of_lots(source, table, t("module.plain", text=t(f"drawing.symbol.{country}"))))
    return KeyEntry("", capital(t("module.title.encounters")), details=lines)
