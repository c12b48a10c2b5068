"""Stocking keeps what a map has, and adds only what is fair."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from crawler.authoring.checking import examine
from crawler.authoring.stocking import stock
from crawler.authoring.stocking.survey import survey
from crawler.authoring.toml_writer import to_toml
from crawler.authoring.vaults.tables import SetPiece, one_cell
from crawler.authoring.vaults.tables import tables as vault_tables
from crawler.content.adventure import Adventure, Level, Place, Room
from crawler.content.effects import lots
from crawler.content.monsters import MonsterAttack, MonsterKind
from crawler.content.pack import Pack
from crawler.core.geometry import distance
from crawler.loading import adventures, assets
from crawler.world import grid
from crawler.world.level_reading import build_sites


def bare(picture, **legend):
    return Adventure(title="Bare", levels=[Level(picture, legend=legend)])


def warren(across, down):
    """Rooms five cells square, each with a door to the next."""
    wall, lintel = "#" * (6 * across + 1), "###+##" * across + "#"
    side, doors = "#....." * across + "#", "#" + "+".join(["....."] * across) + "#"
    rows = [row for n in range(down) for row in (lintel if n else wall, side, side, doors, side, side)]
    return "\n".join([*rows, wall])


MAZE = "\n".join(["." * 40, "#" * 39 + ".", "." * 40, "." + "#" * 39] * 6)
SHAPES = {
    "one cell": ".",
    "one room": "<...\n....\n....",
    "corridor": "<" + "." * 60,
    "maze": MAZE,
    "cavern": "\n".join(["," * 45] * 30),
    "flooded": "<" + warren(4, 2).replace(".", "~")[1:].replace("#\n#", "#\n~", 1),
    "warren": warren(5, 3),
    "more rooms than letters": warren(10, 8),
    "sealed": "\n".join(f"{row}#{row}" for row in warren(3, 2).split("\n")),
}


def only_site(adventure):
    (site,) = build_sites(adventure).values()
    return site


def faults(adventure):
    return {(finding.code, finding.cell) for finding in examine(adventure)}


def monsters_in(adventure):
    places = [place for level in adventure.levels for place in level.legend.values()]
    return [lot for place in places for lot in lots(place.monsters)]


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_keeps_its_terrain_gains_no_fault_and_loads(shape, tmp_path):
    before = bare(SHAPES[shape])
    after = stock(before, 1, 3)
    assert only_site(after).cells == only_site(before).cells
    assert faults(after) <= faults(before)
    (path := tmp_path / "stocked.toml").write_text(to_toml(after), encoding="utf-8")
    assert only_site(adventures.load(str(path))).places == only_site(after).places


@pytest.mark.parametrize("party_level", [1, 2, 5, 9, 20])
def test_it_is_fair_to_a_party_of_any_level(party_level):
    assert examine(stock(bare(warren(6, 5)), party_level, party_level)) == []


@pytest.mark.parametrize("shape", ["maze", "cavern", "warren", "corridor"])
def test_there_is_danger_and_treasure_but_none_of_the_danger_at_the_entrance(shape):
    site = only_site(stock(bare(SHAPES[shape]), 1, 5))
    steps = survey({"1": site}, ["1"])["1"].steps
    assert site.lairs
    assert site.level.wandering.table
    assert any(place.items for place in site.places.values())
    assert all(steps[at] >= 10 for at, place in site.places.items() if place.monsters or place.trap)


def test_a_sealed_part_is_left_bare():
    site = only_site(stock(bare(SHAPES["sealed"]), 1, 1))
    assert site.places
    assert max(x for x, _ in site.places) < 19


def test_every_room_is_described_differently_and_within_the_log():
    site = only_site(stock(bare(warren(5, 3)), 1, 2))
    rooms = [place.room for place in site.places.values() if place.room]
    assert len({room.name for room in rooms}) == len(rooms) == 15
    assert all(0 < len(room.text) <= 230 for room in rooms)


def test_an_authors_rooms_and_refuges_are_kept():
    written = Place(at=[(27, 15)], room=Room("Shrine", "Quiet.", refuge="safe"))
    named = Place(at=[(21, 15)], room=Room("Armoury"))
    site = only_site(stock(bare(warren(5, 3), shrine=written, armoury=named), 1, 2))
    assert site.place((27, 15)) == written
    assert site.room((21, 15)).name == "Armoury"
    assert "25 feet by 25" in site.room((21, 15)).text
    assert all(distance(at, (28, 16)) > 2 for at in site.lairs)


def test_a_room_that_is_said_to_hold_a_locker_has_one():
    note = Place(at=[(21, 15)], room=Room("Room 2", "A reinforced locker with gems."))
    site = only_site(stock(bare(warren(5, 3), note=note), 1, 2))
    here = [place for at, place in site.places.items() if site.rooms.get(at) == (21, 15)]
    assert [place.chest.name for place in here if place.chest and place.items] == ["locker"]


@pytest.mark.parametrize("name", ["starter", "proving-ground"])
def test_a_finished_adventure_loses_nothing(name):
    before = adventures.load(name)
    after = stock(before, before.party_level, 1)
    assert faults(after) <= faults(before)
    for old, new in zip(before.levels, after.levels, strict=True):
        assert old.legend.items() <= new.legend.items()


def test_treasure_is_most_of_the_experience():
    adventure = stock(bare(warren(6, 5)), 1, 4)
    rules = assets.rule_set("lotfp", adventure)
    found = [lot for place in only_site(adventure).places.values() for lot in lots(place.items)]
    items = rules.things.items
    silver = sum(items[lot.kind].price * items[lot.kind].treasure * lot.count for lot in found)
    slain = sum(
        rules.foe_worth(rules.things.monsters[lot.kind]) * lot.count for lot in monsters_in(adventure)
    )
    assert silver > 4 * slain > 0


def test_a_packs_monsters_are_used_and_travel_with_the_adventure():
    imp = MonsterKind(name="imp", glyph="i", attacks=[MonsterAttack("fork")])
    pack = Pack(monsters={"imp": imp, "nick": replace(imp, name="Old Nick", proper=True)})
    adventure = stock(bare(warren(12, 12)), 1, 1, pack)
    kinds = {lot.kind for lot in monsters_in(adventure)}
    assert "imp" in kinds
    assert kinds.isdisjoint({"nick", "outrider", "unravelled"})
    assert adventure.monsters["imp"] == imp


def test_the_seed_decides():
    level = bare(warren(4, 3))
    assert stock(level, 1, 1) == stock(level, 1, 1) != stock(level, 1, 2)


def test_surveyed_rooms_are_what_the_game_takes_for_rooms():
    sites = build_sites(adventures.load("starter"))
    site = next(iter(sites.values()))
    found = survey(sites, [site.id])[site.id]
    roomy = {at for at in found.steps if grid.is_roomy(site.cells, at)}
    assert {at for area in found.areas for at in area.cells} == roomy


def test_every_set_piece_is_a_choice_and_is_fair():
    pieces = [convert(written, SetPiece) for written in one_cell(vault_tables().vaults).values()]
    assert len(pieces) >= 15
    assert all(len(piece.feature.choices) >= 2 for piece in pieces)
    adventure = stock(bare(warren(12, 12)), 1, 1)
    used = {place.feature.name for place in adventure.levels[0].legend.values() if place.feature}
    assert used == {piece.feature.name for piece in pieces if not piece.bait}
    assert examine(adventure) == []
