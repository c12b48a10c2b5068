"""What can be walked to, and whether stairs meet."""

import random

import pytest

from crawler.authoring import checking
from crawler.authoring.checking.zones import LevelZones
from crawler.files.locations import MAPS
from crawler.loading import adventures
from crawler.world import grid
from tests.support.checking import adventure, findings, level, lever, verdict

SHIPPED = [name for name, path in adventures.installed().items() if path.parent == MAPS]


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_adventures_have_no_findings(name):
    assert checking.examine(adventures.load(name)) == []


@pytest.mark.parametrize("drawing", ["...", "<.+.>", "@..\n.#.\n..>", "<.S..", "<.~%\"':.>"])
def test_a_bare_grid_has_no_findings(drawing):
    assert verdict(level(drawing)) == []


def test_figures_count_doors_and_stairs_as_floor():
    counted = checking.measure_levels(adventure(level("<A*+'|S:;=#>", "A.room.name = 'Hall'")))
    assert counted[0].items() >= {"floor_cells": 9, "doors": 3, "secret_doors": 1, "keyed_rooms": 1}.items()


def test_figures_count_each_cell_that_is_stuck_locked_trapped_or_hides_something():
    legend = "s.door.stuck = true\nl.door.locked = true\nt.trap = 'needle'\nh.hidden.items = ['pearl']"
    [counted] = checking.measure_levels(adventure(level("<s.s.l.ttt.h", legend)))
    assert [counted[key] for key in ("stuck_doors", "locked_doors", "traps", "caches")] == [2, 1, 3, 1]


def test_a_sealed_room_is_an_error_that_points_at_it():
    (found,) = findings(level("<.#.A", "A.room.name = 'Vault'"))
    assert (found.severity, found.code) == ("error", "unreachable-room")
    assert (found.key, found.cell) == (("levels", 0, "legend", "A"), (5, 1))
    assert "Vault" in found.message


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("<x#..", ["warning sealed-floor"]),
        ("<.#.x", ["error unreachable-thing"]),
        ("<x#.x", ["error unreachable-thing"]),
        ("<x#.>", ["error unreachable-stairs"]),
        ("<.#\n##x", ["error unreachable-thing"]),
        ("<.=\n##x", []),
        ("<.;.x", ["error unreachable-thing"]),
        ("<._.x", []),
        ("<.__.x", ["error unreachable-thing"]),
        ("<x___", []),
    ],
)
def test_what_cannot_be_reached(drawing, expected):
    assert verdict(level(drawing, "x.items = ['rope']")) == expected


def test_a_feature_in_a_wall_is_reached_from_beside_it():
    assert verdict(level("<.x", "x = { terrain = 'wall', feature.name = 'niche' }")) == []


def test_a_level_with_no_stairs_to_it_is_reported_once():
    assert verdict(level("<.."), level(".x.", "x.items = ['rope']")) == ["error unreachable-level"]


def test_a_region_site_needs_its_flag():
    region = "region = { grid = '@AB', sites = { A.level = '1', B = { level = '2', flag = 'told' } } }"
    told = lever("l", "{ do = 'flag', flag = 'told' }")
    assert verdict(level("<l", told), level("<."), top=region) == []
    assert verdict(level("<."), level("<."), top=region) == [
        "error unreachable-level",
        "warning flag-never-set",
    ]
    assert verdict(level("<."), level("<l", told), top=region)[0] == "error unreachable-level"


def test_stairs_that_meet_pass():
    assert verdict(level("<.>.>"), level("<.<")) == []
    assert verdict(level("<.>>"), level("<..")) == []


def test_a_spare_flight_comes_back_somewhere_else():
    (found,) = findings(level("<.>.>"), level("<.."))
    assert (found.severity, found.code, found.cell) == ("warning", "stairs-mismatch", (5, 1))


def test_one_way_stairs_are_an_error_only_with_no_way_home():
    chute = "c.stairs = { to = '2', direction = 'down' }"
    assert verdict(level("<.c", chute), level("c..", "c = {}")) == ["error no-way-back"]
    assert verdict(level("<>c", chute), level("c.<", "c = {}")) == ["warning stairs-mismatch"]
    assert verdict(level("<.c", chute), level("c..", "c.stairs.to = '1'")) == []


def test_partners_must_go_opposite_ways():
    levels = level("<.c", "c.stairs.to = '2'"), level("c..", "c.stairs.to = '1'")
    assert verdict(*levels) == ["warning stairs-mismatch"] * 2


def test_stairs_into_rock_are_an_error():
    assert verdict(level("<c", "c.stairs.to = '2'"), level(".c", "c.terrain = 'wall'")) == ["error layout"]


@pytest.mark.parametrize("seed", range(20))
def test_zones_join_up_as_the_game_walks(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("#.+=S_", [8, 7, 1, 1, 1, 1], k=12)) for _ in range(12)]
    zoning, start = LevelZones(rows), grid.find(rows, ".")[0]
    joined = [zoning.at(start)]
    for zone in joined:
        joined += [other for other in zone.beside if other not in joined]
    walked = set(grid.flood(rows, [start], lambda at: grid.cell(rows, at) != "#"))
    assert {at for at in grid.find(rows, ".+=S_") if zoning.at(at) in joined} == walked
