"""A level as its referee sees it: everything on the map, and a key to it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import (
    KeyEntry,
    Mark,
    Plan,
    level_heading,
)
from crawler.content import effects as fx
from crawler.content.adventure import DoorOrChest, Dousing, Place
from crawler.content.items import ItemKind
from crawler.content.named import Named
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.text.catalogue import capital, t
from crawler.world import grid, terrain
from crawler.world.level import Site
from crawler.world.room_labels import middle, reading_order, room_cells


def plan(site: Site, sites: Mapping[str, Site], things: Pack) -> Plan:
    drawn = Plan(level_heading(site), masks.without_deep_rock(site.cells))
    for at, place in site.places.items():
        mark = _mark(place, things)
        if mark:
            drawn.marks[at] = mark
    details = _details_by_cell(site, sites, things)
    _key_rooms(drawn, site, details)
    _key_passages(drawn, site, details)
    wandering = site.level.wandering
    if wandering and wandering.table:
        lines = []
        for line in wandering.lines:
            told = line.sign or _listed([line], things.monsters, things)
            lines.append(t("drawing.weighted", line=told, n=line.weight) if line.weight > 1 else told)
        listed = "; ".join(lines)
        drawn.key.append(KeyEntry("", t("drawing.wandering"), capital(listed)))
    # A mark deep in the rock must not be cropped off.
    for at in drawn.marks:
        if grid.cell(drawn.rows, at) == terrain.UNKNOWN:
            grid.put(drawn.rows, at, terrain.WALL)
    return drawn.cropped()


def _details_by_cell(site: Site, sites: Mapping[str, Site], things: Pack) -> dict[Pos, list[str]]:
    """What the key should say of each cell, in reading order."""
    details = {at: list(_details(place, things)) for at, place in site.places.items()}
    for at, landing in site.stairs.items():
        way = t("drawing.stairs_to", level=level_heading(sites[landing[0]])) if landing else t("drawing.exit")
        details.setdefault(at, []).append(way)
    return {at: details[at] for at in sorted(details, key=reading_order)}


def _key_rooms(drawn: Plan, site: Site, details: dict[Pos, list[str]]) -> None:
    """Numbers each room, and lists what is in it."""
    contents: dict[Pos, list[str]] = {}
    for at, lines in details.items():
        if at in site.rooms:
            contents.setdefault(site.rooms[at], []).extend(lines)
    cells = room_cells(site, site.rooms)
    taken = {*drawn.marks, *site.stairs}
    rooms = [(site.marks[name][0], place.room) for name, place in site.level.legend.items() if place.room]
    for number, (key_cell, room) in enumerate(rooms, 1):
        drawn.labels[middle(cells[key_cell], taken)] = str(number)
        drawn.key.append(KeyEntry(str(number), room.name, room.text, tuple(contents[key_cell])))


def _key_passages(drawn: Plan, site: Site, details: dict[Pos, list[str]]) -> None:
    """Letters whatever is outside the rooms. Cells that hold the same share a letter."""
    alike: dict[tuple[str, ...], list[Pos]] = {}
    for at, lines in details.items():
        if lines and at not in site.rooms:
            alike.setdefault(tuple(lines), []).append(at)
    for letter, (shared, cells) in zip(_letters(), alike.items(), strict=False):
        for at in cells:
            if grid.cell(drawn.rows, at) != terrain.UNKNOWN or at in drawn.marks:
                drawn.labels[at] = letter
        drawn.key.append(KeyEntry(letter, "", " ".join(shared)))


def _letters() -> Iterator[str]:
    """The letters a to z, then aa, ab and so on without end."""
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield "".join(letters)


def _mark(place: Place, things: Pack) -> Mark | None:
    """The symbol for the most important thing at a place."""
    if place.monsters:
        kind = things.monsters.get(fx.lots(place.monsters)[0].kind)
        return Mark("foe", kind.glyph if kind else "?")
    if place.trap:
        return Mark("trap")
    if place.douses and not (place.chest or place.feature):
        return Mark("douses")
    if place.chest:
        return Mark("chest_shut")
    if place.feature:
        return Mark(place.feature.look)
    if place.hidden:
        return Mark("cache")
    if place.items:
        kinds = [things.items.get(lot.kind) for lot in fx.lots(place.items)]
        return Mark("treasure" if any(kind and kind.treasure for kind in kinds) else "items")
    door = place.door
    if door and not (door.secret or door.portcullis) and (door.locked or door.stuck):
        return Mark("door_locked" if door.locked else "door_stuck")
    return None


def _listed(
    entries: Iterable[str | fx.Lot], kinds: Mapping[str, Named], things: Pack, separator: str = ", "
) -> str:
    def line_in_words(line: fx.Lot) -> str:
        own, *retinue = (_lot_in_words(lot, kinds, things) for lot in fx.with_retinues([line]))
        return t("drawing.retinue", name=own, retinue=[*retinue]) if retinue else own

    return separator.join(map(line_in_words, fx.lots(entries)))


def _lot_in_words(lot: fx.Lot, kinds: Mapping[str, Named], things: Pack) -> str:
    kind = kinds.get(lot.kind)
    if not kind:
        return t("drawing.table", n=lot.count, table=lot.kind)
    name = kind.name if lot.count == 1 else t("name.several", n=lot.count, names=kind.plural)
    if isinstance(kind, ItemKind) and kind.magic and kind.magic.spells:
        return t(
            "drawing.magic", name=name, spells=[things.spells[spell].name for spell in kind.magic.spells]
        )
    return name


def _door_or_chest(closure: DoorOrChest, symbol: str, things: Pack, *, remote: bool = False) -> str:
    facts = []
    if remote:
        facts.append(t("drawing.fact.remote"))
    if closure.material != "wood":
        facts.append(t(f"drawing.fact.{closure.material}"))
    if closure.stuck:
        facts.append(t("drawing.fact.stuck"))
    if closure.locked and closure.key:
        facts.append(t("drawing.fact.key", key=things.items[closure.key].name))
    elif closure.locked:
        facts.append(t("drawing.fact.locked"))
    if closure.difficulty != "normal":
        facts.append(t(f"drawing.fact.{closure.difficulty}"))
    name = closure.name or t(f"drawing.symbol.{symbol}")
    if not facts:
        return t("drawing.plain", name=name)
    return t("drawing.closure", name=name, facts=", ".join(facts))


def _details(place: Place, things: Pack) -> Iterator[str]:
    """A sentence for each thing at a place."""
    door = place.door
    if door and door.secret:
        yield _door_or_chest(door, "secret_door", things, remote=door.secret.remote)
    elif door:
        yield _door_or_chest(door, "portcullis" if door.portcullis else "door", things)
    if place.monsters:
        yield t("drawing.monsters", monsters=_listed(place.monsters, things.monsters, things))
    if place.feature:
        yield t("drawing.plain", name=place.feature.name)
    if place.chest:
        yield _door_or_chest(place.chest, "chest_shut", things)
    if place.trap:
        yield t("drawing.trap", name=things.traps[place.trap].name)
    for douses in (place.douses, place.room and place.room.douses):
        if douses:
            yield t(f"hazard.look.{douses.by if isinstance(douses, Dousing) else douses}")
    if place.items:
        yield t(
            "drawing.in_chest" if place.chest else "drawing.items",
            items=_listed(place.items, things.items, things),
        )
    if place.hidden:
        yield t("drawing.hidden", items=_listed(place.hidden.items, things.items, things))
    for moment in dict.fromkeys(trigger.on for trigger in place.triggers):
        yield t(f"drawing.trigger.{moment}")
