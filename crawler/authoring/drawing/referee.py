"""A level as its referee sees it: everything on the map, and a key to it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Mark, Note, Plan, level_heading, middle, room_cells
from crawler.content import effects as fx
from crawler.content.adventure import Closure, Place
from crawler.content.things import ItemKind, Named, Pack
from crawler.core.geometry import Pos
from crawler.text.catalogue import capital, t
from crawler.world import grid
from crawler.world.site import Site


def plan(site: Site, sites: Mapping[str, Site], things: Pack) -> Plan:
    marks = {at: mark for at, place in site.places.items() if (mark := _mark(place, things))}
    details = {at: tuple(_details(place, things)) for at, place in site.places.items()}
    for at, landing in site.stairs.items():
        way = t("drawing.stairs_to", level=level_heading(sites[landing[0]])) if landing else t("drawing.exit")
        details[at] = (*details.get(at, ()), way)

    inside: dict[Pos, list[str]] = {}
    elsewhere: dict[tuple[str, ...], list[Pos]] = {}
    for at in sorted(details, key=lambda at: at[::-1]):
        if at in site.rooms:
            inside.setdefault(site.rooms[at], []).extend(details[at])
        elif details[at]:
            elsewhere.setdefault(details[at], []).append(at)

    drawn = Plan(level_heading(site), masks.faced(site.cells), marks)
    rooms, taken = room_cells(site, site.rooms), {*marks, *site.stairs}
    keyed = [(site.marks[name][0], place.room) for name, place in site.level.legend.items() if place.room]
    for number, (home, room) in enumerate(keyed, 1):
        drawn.labels[middle(rooms[home], taken)] = str(number)
        drawn.key.append(Note(str(number), room.name, room.text, tuple(inside[home])))
    for letter, (lines, cells) in zip(_letters(), elsewhere.items(), strict=False):
        shown = [at for at in cells if grid.cell(drawn.rows, at) != grid.UNKNOWN or at in marks]
        drawn.labels |= dict.fromkeys(shown, letter)
        drawn.key.append(Note(letter, "", " ".join(lines)))
    if site.level.wandering and (table := site.level.wandering.table):
        drawn.key.append(
            Note("", t("drawing.wandering"), capital(_listed(table, things.monsters, things, "; ")))
        )
    for at in marks:
        if grid.cell(drawn.rows, at) == grid.UNKNOWN:
            grid.put(drawn.rows, at, grid.WALL)
    return drawn.cropped()


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))


def _mark(place: Place, things: Pack) -> Mark | None:
    if place.monsters:
        kind = things.monsters.get(fx.lots(place.monsters)[0].kind)
        return Mark("foe", kind.glyph if kind else "?")
    if place.trap:
        return Mark("trap")
    if place.chest:
        return Mark("chest_shut")
    if place.feature:
        return Mark(place.feature.look)
    if place.hidden:
        return Mark("cache")
    if place.items:
        kinds = [things.items.get(lot.kind) for lot in fx.lots(place.items)]
        return Mark("treasure" if any(kind and kind.treasure for kind in kinds) else "items")
    if (door := place.door) and not (door.secret or door.portcullis) and (door.locked or door.stuck):
        return Mark("door_locked" if door.locked else "door_stuck")
    return None


def _listed(
    entries: Iterable[str | fx.Lot], kinds: Mapping[str, Named], things: Pack, joint: str = ", "
) -> str:
    def one(lot: fx.Lot) -> str:
        if not (kind := kinds.get(lot.kind)):
            return t("drawing.table", n=lot.count, table=lot.kind)
        name = kind.name if lot.count == 1 else t("name.several", n=lot.count, names=kind.names)
        spells = kind.magic.spells if isinstance(kind, ItemKind) and kind.magic else []
        return (
            t("drawing.magic", name=name, spells=[things.spells[s].name for s in spells]) if spells else name
        )

    return joint.join(map(one, fx.lots(entries)))


def _closure(closure: Closure, what: str, things: Pack, *facts: str) -> str:
    key = things.items[closure.key].name if closure.key else ""
    said = [
        *facts,
        closure.material != "wood" and t(f"drawing.fact.{closure.material}"),
        closure.stuck and t("drawing.fact.stuck"),
        closure.locked and (t("drawing.fact.key", key=key) if key else t("drawing.fact.locked")),
        closure.difficulty != "normal" and t(f"drawing.fact.{closure.difficulty}"),
    ]
    name, known = closure.name or t(f"drawing.symbol.{what}"), [fact for fact in said if fact]
    return t("drawing.closure", name=name, facts=", ".join(known)) if known else t("drawing.plain", name=name)


def _details(place: Place, things: Pack) -> Iterator[str]:
    if door := place.door:
        what = "secret_door" if door.secret else "portcullis" if door.portcullis else "door"
        remote = door.secret and door.secret.remote
        yield _closure(door, what, things, *([t("drawing.fact.remote")] if remote else []))
    if place.monsters:
        yield t("drawing.monsters", monsters=_listed(place.monsters, things.monsters, things))
    if place.feature:
        yield t("drawing.plain", name=place.feature.name)
    if place.chest:
        yield _closure(place.chest, "chest_shut", things)
    if place.trap:
        yield t("drawing.trap", name=things.traps[place.trap].name)
    if place.items:
        yield t(
            "drawing.in_chest" if place.chest else "drawing.items",
            items=_listed(place.items, things.items, things),
        )
    if place.hidden:
        yield t("drawing.hidden", items=_listed(place.hidden.items, things.items, things))
    for moment in dict.fromkeys(trigger.on for trigger in place.triggers):
        yield t(f"drawing.trigger.{moment}")
