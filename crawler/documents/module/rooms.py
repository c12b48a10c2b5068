"""The key of a level: an entry for each room, and for whatever is lettered outside them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from crawler.content.adventure import DoorOrChest, Dousing, Feature, FlameHazard, Place, Room, Trigger
from crawler.content.items import COPPER_A_SILVER
from crawler.content.shop import Shop
from crawler.content.town import Town
from crawler.core.geometry import Pos, bearing, sides
from crawler.documents.document import DocumentItem
from crawler.documents.module import effects, requirements, tables
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.stat_lines import stat_lines
from crawler.documents.module.wording import aloud, branch, joined, sentences, told
from crawler.engine.items.money import money
from crawler.text.catalogue import capital, t
from crawler.world import grid, terrain
from crawler.world.room_labels import reading_order, room_cells


def level_key(source: Source, level: str) -> list[KeyEntry]:
    """The rooms by number, and then the letters."""
    site = source.sites[level]
    rooms = room_cells(site, site.rooms)
    lettered: dict[str, list[Pos]] = {}
    for at, letter in source.letters[level].items():
        lettered.setdefault(letter, []).append(at)
    entries = [_room(source, level, key_cell, rooms[key_cell]) for key_cell in source.numbers[level]]
    return entries + [_passage(source, level, cells) for cells in lettered.values()]


def key_at(source: Source, level: str, at: Pos) -> KeyEntry | None:
    """The entry of the room that a cell is in, or else of its letter. None in a bare passage."""
    site = source.sites[level]
    if key_cell := site.rooms.get(at):
        return _room(source, level, key_cell, [cell for cell, key in site.rooms.items() if key == key_cell])
    return _passage(source, level, [at]) if at in source.letters[level] else None


def level_notes(source: Source, level: str) -> KeyEntry:
    """What holds for the whole level, with its wandering table."""
    name = source.level_name(level)
    source = source.under(name, level)
    own = source.sites[level].level
    details = told(own.notes)
    for sort, when in (("wind", own.wind), ("unmappable", own.unmappable)):
        if when:
            terms = "" if when is True else requirements.only_if(source, when)
            details.append(DocumentItem(joined(t(f"module.level.{sort}"), terms)))
    if own.wandering and own.wandering.table:
        details.append(tables.wandering(source, own.wandering))
    return KeyEntry("", "", own.text, details)


def _room(source: Source, level: str, key_cell: Pos, cells: list[Pos]) -> KeyEntry:
    number = source.numbers[level][key_cell]
    source = source.under(number, level)
    room = source.sites[level].room(key_cell)
    assert room
    details = told(room.notes)
    if facts := joined(sentences("chamber", room), _dousing(source, room.douses)):
        details.append(DocumentItem(facts))
    details += _later_texts(source, room)
    details += _contents(source, cells)
    if room.wanderers:
        details.append(tables.wandering(source, room.wanderers))
    if doors := _doors(source, cells):
        details.append(DocumentItem(doors, t("module.lead.doors")))
    return KeyEntry(number, room.name, room.text, details)


def _passage(source: Source, level: str, cells: list[Pos]) -> KeyEntry:
    letter = source.letters[level][cells[0]]
    source = source.under(t("module.on_level", where=letter, level=source.level_name(level)), level)
    details = list(_contents(source, cells[:1])) or [DocumentItem(t("module.named_elsewhere"))]
    return KeyEntry(letter, "", details=details)


def _later_texts(source: Source, thing: Room | Feature) -> Iterator[DocumentItem]:
    for flag, text in thing.after.items():
        yield DocumentItem(t("module.after", flag=source.flag_tested(flag)), children=aloud(text))


def _dousing(source: Source, douses: FlameHazard | Dousing | None) -> str:
    if not douses:
        return ""
    whole = douses if isinstance(douses, Dousing) else Dousing(by=douses)
    return joined(sentences("dousing", whole), requirements.only_if(source, whole))


def _doors(source: Source, cells: list[Pos]) -> str:
    """The doors and openings in a room's walls, by their side, with any letter of their own."""
    site = source.sites[source.level]
    inside = set(cells)
    ways = {near: bearing(at, near) for at in cells for near in sides(at)}
    doors: Counter[str] = Counter()
    for at in sorted(ways, key=reading_order):
        if grid.cell(site.cells, at) not in terrain.WALLS and at not in inside:
            door = t("module.door_at", way=t(f"compass.{ways[at]}"), name=_door_name(source, at))
            letter = source.letters[source.level].get(at)
            doors[t("module.with", name=door, more=letter) if letter else door] += 1
    counted = [t("module.times", n=n, name=door) if n > 1 else door for door, n in doors.items()]
    return t("module.plain", text=[*counted]) if counted else ""


def _door_name(source: Source, at: Pos) -> str:
    site = source.sites[source.level]
    if grid.cell(site.cells, at) in terrain.GROUND:
        return t("module.opening")
    door = site.place(at).door
    look = terrain.NAMES[grid.cell(site.cells, at)]
    if door and look == "door" and (door.locked or door.stuck):
        look = "door_locked" if door.locked else "door_stuck"
    return t(f"drawing.symbol.{look}")


def _contents(source: Source, cells: Iterable[Pos]) -> Iterator[DocumentItem]:
    """Monsters come first, since they are what the party meets first. An entry on many cells is told once."""
    site = source.sites[source.level]
    in_order = sorted(cells, key=reading_order)
    entries: dict[int, list[Pos]] = {}
    for at in in_order:
        if at in site.places:
            entries.setdefault(id(site.places[at]), []).append(at)
    for alike in sorted(entries.values(), key=lambda alike: not site.place(alike[0]).monsters):
        place = site.place(alike[0])
        items = list(_place(source, place, alike[0]))
        if len(alike) > 1 and (place.monsters or place.items or place.hidden or place.trap or place.feature):
            yield DocumentItem(t("module.in_each", n=len(alike)), children=items)
        else:
            yield from items
    for landing in dict.fromkeys(site.stairs[at] for at in in_order if at in site.stairs):
        if landing:
            yield DocumentItem(
                t("module.stairs", where=source.cells(landing[0], [landing[1]])), t("module.lead.stairs")
            )
        else:
            yield DocumentItem(t("module.exit"))


def _place(source: Source, place: Place, at: Pos) -> Iterator[DocumentItem]:
    if place.monsters:
        doing = t("module.doing", doing=place.doing) if place.doing else ""
        text = joined(t("module.plain", text=source.monsters(place.monsters)), doing)
        yield DocumentItem(text, t("module.lead.monsters"), children=stat_lines(source, place.monsters))
    if place.door:
        yield _door(source, place, at)
    if place.feature:
        yield _feature(source, place.feature)
    if place.shop:
        yield _shop(source, place.shop)
    loot = source.items(place.items)
    if place.chest:
        contents = t("module.holds", items=loot) if loot else t("module.empty")
        name = place.chest.name or t("drawing.symbol.chest_shut")
        yield DocumentItem(joined(_fastening(source, place.chest), contents), t("module.plain", text=name))
    elif loot:
        yield DocumentItem(t("module.plain", text=loot), t("module.lead.items"))
    if place.trap:
        yield _trap(source, place)
    elif place.clue:
        yield from aloud(place.clue, t("module.lead.clue"))
    if cache := place.hidden:
        lead = t("module.lead.hidden", difficulty=effects.difficulty(cache.difficulty))
        yield DocumentItem(
            t("module.plain", text=source.items(cache.items)), lead, children=aloud(cache.text)
        )
    if place.drop:
        yield DocumentItem(
            sentences("drop", place.drop), t("module.plain", text=place.drop.name or t("name.drop"))
        )
    yield from aloud(place.masonry, t("module.lead.masonry"))
    if facts := joined(sentences("place", place), _dousing(source, place.douses)):
        yield DocumentItem(facts)
    yield from map(partial(_trigger, source), place.triggers)


def _fastening(source: Source, closure: DoorOrChest) -> str:
    return sentences("closure", closure, key=source.item(closure.key) if closure.key else "")


def _door(source: Source, place: Place, at: Pos) -> DocumentItem:
    door = place.door
    assert door
    name = door.name or t("drawing.symbol.portcullis" if door.portcullis else "drawing.symbol.door")
    text = _fastening(source, source.sites[source.level].closure(at) if not place.chest else door)
    if not door.secret:
        return DocumentItem(text, t("module.plain", text=name))
    found = aloud(door.secret.text, t("module.lead.found")) + aloud(door.secret.catch, t("module.lead.catch"))
    lead = t("module.lead.secret", name=name)
    return DocumentItem(joined(sentences("secret", door.secret), text), lead, children=found)


def _feature(source: Source, feature: Feature) -> DocumentItem:
    inner = [*aloud(feature.text), *_later_texts(source, feature)]
    if writing := feature.writing:
        language = source.things.languages[writing.language].name
        inner += aloud(writing.text, t("module.lead.writing", language=language))
        if writing.effects:
            inner.append(branch(t("module.lead.reader"), "", effects.described(source, writing.effects)))
    inner += [effects.choice(source, choice) for choice in feature.choices]
    return DocumentItem("", t("module.plain", text=feature.name), children=inner)


def _shop(source: Source, shop: Shop) -> DocumentItem:
    wares = []
    for kind in shop.wares:
        price = shop.prices.get(kind, _town_price(source, kind) * shop.markup) * COPPER_A_SILVER
        wares.append(t("module.with", name=source.item(kind), more=money(round(price))))
    sells = t("module.sells", wares=[*wares]) if wares else ""
    buys = t("module.buys" if shop.buys else "module.buys_nothing")
    return DocumentItem(joined(requirements.only_if(source, shop), sells, buys), t("module.lead.shop"))


def _town_price(source: Source, kind: str) -> float:
    """In silver."""
    town = source.adventure.town or Town()
    item = source.things.items[kind]
    rural = item.price if item.rural is None else item.rural
    usual = {"city": item.price, "rural": rural, "cheapest": min(item.price, rural)}
    return town.prices.get(kind, usual[town.market])


def _trap(source: Source, place: Place) -> DocumentItem:
    trap = source.things.traps[place.trap]
    inner = [
        *aloud(place.clue or trap.clue, t("module.lead.clue")),
        *aloud(trap.mechanism, t("module.lead.found")),
        *aloud(trap.text, t("module.lead.sprung")),
        *effects.described(source, trap.effects),
    ]
    return DocumentItem(sentences("trap", trap), t("module.lead.trap", name=trap.name), children=inner)


def _trigger(source: Source, trigger: Trigger) -> DocumentItem:
    test = requirements.in_words(source, trigger)
    is_the_cause = trigger.on == "flag" and test
    lead = t(f"module.trigger.on_{trigger.on}", turns=trigger.turns, test=test or t("module.test.always"))
    terms = joined(
        "" if is_the_cause else requirements.only_if(source, trigger), sentences("trigger", trigger)
    )
    return branch(capital(lead), terms, effects.described(source, trigger.effects))
