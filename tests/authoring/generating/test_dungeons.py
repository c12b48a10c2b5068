"""Generated dungeons are fair, have the shape that is promised, and can be played to an end."""

import os
import random
import subprocess
import sys
from functools import cache
from hashlib import sha256

import pytest

from crawler.authoring.checking import examine
from crawler.authoring.generating import generate, shapes
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.survey import survey
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.authoring.stocking.theme_content import theme_things
from crawler.authoring.toml_writer import to_toml
from crawler.authoring.vaults.tables import tables as vault_tables
from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level
from crawler.core.geometry import neighbours
from crawler.engine.game import Accepted
from crawler.loading import adventures, assets
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.world import grid, terrain
from crawler.world.level_reading import build_sites
from tests.support.random_play import random_command

SEEDS = range(12)
dungeon = cache(generate)


@pytest.fixture(params=SEEDS)
def made(request):
    return dungeon(request.param)


def is_open(site, at):
    """Whether anyone can pass, with no key, search or luck."""
    door = site.place(at).door
    return grid.cell(site.cells, at) in terrain.WALKABLE + terrain.HINGED_DOORS and not (door and door.locked)


def open_ground(site):
    return set(grid.flood(site.cells, grid.find(site.cells, terrain.UP)[:1], lambda at: is_open(site, at)))


def vault_cells(site):
    """Those that hold an entry of a vault."""
    prefixes = tuple(f"{name}-" for name in vault_tables().vaults)
    return {at for name, cells in site.marks.items() if name.startswith(prefixes) for at in cells}


def loops(site):
    """Masses of rock that can be walked right round, and do not stand inside one room."""
    ground = open_ground(site)
    rest = set(grid.find(site.cells, "".join(terrain.NAMES))) - ground
    masses = 0
    while rest:
        mass = [rest.pop()]
        for at in mass:
            mass += (touching := rest.intersection(neighbours(at)))
            rest -= touching
        around = {near for at in mass for near in neighbours(at)} & ground
        rooms_around = {site.rooms[near] for near in around if near in site.rooms}
        # A short wall counts too, if three rooms make a ring round it.
        is_big = len(mass) > 4 or len(rooms_around) >= 3
        masses += is_big and any(near not in site.rooms for near in around)
    return masses - 1


def test_it_comes_back_from_toml_the_same_and_has_no_finding(made, tmp_path):
    (path := tmp_path / "made.toml").write_text(to_toml(made), encoding="utf-8")
    assert adventures.load(str(path)) == made
    assert examine(made) == []


def test_every_level_has_loops_and_two_open_ways_down(made):
    sites = list(build_sites(made).values())
    for site in sites:
        assert loops(site) >= 2
        assert set(site.stairs) <= open_ground(site)
        downs = [site.stairs[at] for at in grid.find(site.cells, terrain.DOWN)]
        assert len(set(downs)) == (0 if site is sites[-1] else 2)


def test_outside_the_vaults_only_two_rooms_are_shut_away_and_the_key_to_one_is_not(made):
    for site in build_sites(made).values():
        ground = open_ground(site)
        in_vaults = vault_cells(site)
        rooms = {room for at, room in site.rooms.items() if at not in in_vaults}
        assert len(rooms - ground - in_vaults) == 2
        doors = [place.door for at, place in site.places.items() if place.door and at not in in_vaults]
        (key,) = [door.key for door in doors if door.key]
        assert any(key in site.place(at).items for at in ground)
        secret_doors = set(grid.find(site.cells, terrain.SECRET_DOOR)) - in_vaults
        assert all(site.place(at).clue for at in secret_doors)


def test_every_room_has_words_of_its_own_and_one_is_a_refuge(made):
    rooms = [place.room for level in made.levels for place in level.legend.values() if place.room]
    assert len({room.name for room in rooms}) == len(rooms) >= 36
    assert all(0 < len(room.text) <= 230 for room in rooms)
    assert any(room.refuge for room in rooms)
    for site in build_sites(made).values():
        assert set(site.rooms) >= {at for at in open_ground(site) if grid.is_roomy(site.cells, at)}


def test_the_last_level_has_a_guarded_choice_of_endings(made):
    site = list(build_sites(made).values())[-1]
    ((at, climax),) = [
        (at, place.feature)
        for at, place in site.places.items()
        if place.feature
        and any(isinstance(e, fx.Ending) for c in place.feature.choices for e in fx.walk(c.effects))
    ]
    assert len(climax.choices) == 3
    assert at in open_ground(site)
    assert any(site.rooms[lair] == site.rooms[at] for lair in site.lairs)


def test_deeper_is_harder_and_richer():
    things = assets.things().plus(theme_things())

    def totals(depth):
        places = [place for seed in SEEDS for place in dungeon(seed).levels[depth].legend.values()]
        bands = [lot for place in places for lot in fx.lots(place.monsters) if lot.kind in things.monsters]
        loot = [lot for place in places for lot in fx.lots(place.items) if lot.kind in things.items]
        threat = sum(things.monsters[lot.kind].threat * lot.count for lot in bands) / len(bands)
        return threat, sum(things.items[lot.kind].price * lot.count for lot in loot)

    for measure in zip(*map(totals, range(3)), strict=True):
        assert measure[0] < measure[1] < measure[2]


def test_the_seeds_between_them_use_every_kind_of_ground():
    sites = [site for seed in SEEDS for site in build_sites(dungeon(seed)).values()]
    assert {glyph for site in sites for row in site.cells for glyph in row} >= set("*,~%=|:+'S")


def test_every_written_room_is_drawn_as_its_text_says():
    chance = Rng(1)
    for room in (room for theme in stocking_tables().themes.values() for room in theme.rooms):
        shape = shapes.draw(room.shape, chance)
        picture = "\n".join("".join(shape.get((x, y), "#") for x in range(-12, 15)) for y in range(-12, 15))
        (area,) = survey(build_sites(Adventure(title="", levels=[Level(picture)])), ["1"])["1"].areas
        # A cave grows a little as its corners are made passable.
        assert area.traits >= set(room.shape) - {"small" * ("cave" in room.shape)}, room.name


@pytest.mark.parametrize(("levels", "party_level"), [(1, 1), (2, 6), (7, 20)])
def test_other_depths_and_parties(levels, party_level):
    made = generate(5, levels, party_level)
    assert len(made.levels) == levels
    assert examine(made) == []


def test_another_process_with_other_hashes_makes_the_same_dungeon():
    script = (
        "from hashlib import sha256; from crawler.authoring import generating, toml_writer;"
        "print(sha256(toml_writer.to_toml(generating.generate(3)).encode()).hexdigest())"
    )
    env = os.environ | {"PYTHONHASHSEED": "77"}
    there = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True
    )
    assert there.stdout.strip() == sha256(to_toml(dungeon(3)).encode()).hexdigest()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_play_is_always_accepted(rules):
    session, rng = Session.start(dungeon(1), rules, 1), random.Random(1)
    for _ in range(80):
        if not session.over:
            assert isinstance(session.send(random_command(session, rng)), Accepted)
