"""Every shipped adventure can be finished and is fair, and the documented examples load."""

import re
from pathlib import Path

import pytest

from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level, Place
from crawler.core.geometry import neighbours
from crawler.loading import adventures, assets
from crawler.loading.locations import MAPS
from crawler.session.session import Session
from crawler.world import grid
from crawler.world.site import build_sites

SHIPPED = [name for name, path in adventures.installed().items() if path.parent == MAPS]
REFERENCE = (Path(__file__).parent.parent / "docs" / "adventures.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)

PASSABLE = grid.WALKABLE + grid.DOOR + grid.SECRET_DOOR
HARMFUL = (fx.Damage, fx.Fall, fx.Die, fx.Weaken, fx.Afflict)
LONGEST_ROOM_TEXT = 230


@pytest.fixture(params=SHIPPED)
def adventure(request):
    return adventures.load(request.param)


@pytest.fixture
def starter():
    return adventures.load("starter")


def passable(site):
    return {(site.id, at) for at in grid.find(site.cells, PASSABLE)}


def reach(sites, barred=lambda site, at: False):
    """Every (level, cell) that can be walked to from the start, taking stairs."""
    first = next(iter(sites.values()))
    reached, landings = set(), [(first.id, first.start)]
    while landings:
        level, start = landings.pop()
        if (level, start) in reached:
            continue
        site = sites[level]

        def enters(at, site=site):
            return grid.cell(site.cells, at) in PASSABLE and not barred(site, at)

        for at in grid.flood(site.cells, [start], enters):
            reached.add((level, at))
            if landing := site.stairs.get(at):
                landings.append(landing)
    return reached


def sure_finds(place, keys):
    """The kinds of item that a place gives up without a search or a picked lock."""
    shut = place.chest and place.chest.locked and place.chest.key not in keys
    entries = [] if shut else list(place.items)
    for choice in place.feature.choices if place.feature else ():
        entries += [item for effect in choice.effects if isinstance(effect, fx.Give) for item in effect.items]
    return {lot.kind for lot in fx.lots(entries)}


def sure_reach(sites):
    """What can be reached with no secret door, and no lock but those whose keys are found on the way."""
    keys = set()

    def barred(site, at):
        door = site.place(at).door
        return grid.cell(site.cells, at) == grid.SECRET_DOOR or (
            door and door.locked and door.key not in keys
        )

    while True:
        reached = reach(sites, barred)
        found = {kind for level, at in reached for kind in sure_finds(sites[level].place(at), keys)}
        if found <= keys:
            return reached
        keys |= found


def has_way_round(sites, trapped, cell):
    without = reach(sites, lambda site, at: site is trapped and at == cell)
    return without == reach(sites) - {(trapped.id, cell)}


def loops(site):
    """How many masses of wall can be walked right round, using no secret door. Pillars do not count."""
    walls = set(grid.find(site.cells, grid.WALL + grid.SECRET_DOOR))
    masses = 0
    while walls:
        masses += 1
        edge = [walls.pop()]
        while edge:
            touching = walls.intersection(neighbours(edge.pop()))
            walls -= touching
            edge += touching
    return masses - 1


def test_every_walkable_cell_can_be_reached(adventure):
    sites = build_sites(adventure)
    assert set().union(*map(passable, sites.values())) == reach(sites)


def test_no_secret_door_or_keyless_lock_bars_every_way_to_a_stair(adventure):
    sites = build_sites(adventure)
    reached = sure_reach(sites)
    assert {level for level, _ in reached} == set(sites)
    assert {(site.id, at) for site in sites.values() for at in site.stairs} <= reached


def test_every_harmful_trap_has_a_clue_and_an_answer_without_dice(adventure):
    sites, traps = build_sites(adventure), assets.rule_set("lotfp", adventure).things.traps
    for site in sites.values():
        for at, place in site.places.items():
            trap = traps.get(place.trap)
            if trap and any(isinstance(effect, HARMFUL) for effect in fx.walk(trap.effects)):
                assert place.clue or trap.clue, (site.id, at)
                avoidable = trap.trigger == "step" and has_way_round(sites, site, at)
                assert trap.answers or avoidable, (site.id, at)


def test_keyed_rooms_do_not_bleed_into_each_other(adventure):
    for site in build_sites(adventure).values():
        for at, key in site.rooms.items():
            for near in neighbours(at):
                if near in site.rooms and not grid.squeezes(site.cells, at, near):
                    assert site.rooms[near] == key, (site.id, site.room(at).name, site.room(near).name)


def test_no_two_spaces_touch_only_at_a_corner(adventure):
    for site in build_sites(adventure).values():
        for _, (x, y) in passable(site):
            for dx in (-1, 1):
                if grid.cell(site.cells, (x + dx, y + 1)) in PASSABLE:
                    between = {grid.cell(site.cells, (x + dx, y)), grid.cell(site.cells, (x, y + 1))}
                    assert between != {grid.WALL}, (site.id, x, y)


def test_starter_has_two_levels_of_rooms_loops_and_stairs(starter):
    upper, lower = sites = build_sites(starter).values()
    assert sum(len(set(site.rooms.values())) for site in sites) >= 20
    assert all(loops(site) >= 3 for site in sites)
    ways_down = {at: landing for at, landing in upper.stairs.items() if landing}
    assert len(ways_down) == 2
    assert all(lower.stairs[foot] == (upper.id, head) for head, (_, foot) in ways_down.items())


def test_starter_ending_and_both_names_need_no_luck(starter):
    sites = build_sites(starter)
    features = [sites[level].place(at).feature for level, at in sure_reach(sites)]
    choices = [choice for feature in features if feature for choice in feature.choices]
    flags = {effect.flag for choice in choices for effect in choice.effects if isinstance(effect, fx.SetFlag)}
    assert {"boy", "abbot", "settled"} <= flags


def test_starter_room_text_fits_a_small_log(starter):
    rooms = [place.room for level in starter.levels for place in level.legend.values() if place.room]
    assert all(0 < len(room.text) <= LONGEST_ROOM_TEXT for room in rooms)


def test_the_checks_notice_a_secret_door_and_a_tree():
    sites = build_sites(Adventure(title="Test", levels=[Level("<.S.>")]))
    assert ("1", (5, 1)) in reach(sites) - sure_reach(sites)
    assert loops(sites["1"]) == 0
    assert not has_way_round(sites, sites["1"], (2, 1))


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_documented_examples_load_and_start(example, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(example, encoding="utf-8")
    is_adventure = example.startswith("title")
    adventure = adventures.load(str(path)) if is_adventure else adventures.load("starter", [path])
    assert Session.start(adventure, "lotfp", 1).options()


def test_the_reference_has_examples_and_names_every_legend_key():
    assert EXAMPLES
    assert [key for key in Place.__struct_fields__ if f"`{key}`" not in REFERENCE] == []
