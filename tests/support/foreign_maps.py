"""Small maps in each foreign format, and ways to look at what they become."""

import json

from crawler.authoring import checking, importing
from crawler.world.level_reading import build_sites, picture

ROOM, CORRIDOR = 2, 4
BITS = {"room": ROOM, "corridor": CORRIDOR, "room_id": 0xFFC0}
BITS |= {
    name: 0x10000 << shift
    for shift, name in enumerate(
        ["arch", "door", "locked", "trapped", "secret", "portcullis", "stair_down", "stair_up"]
    )
}
_MASKS = {"#": 0, ",": CORRIDOR} | {str(number): ROOM | number << 6 for number in range(1, 10)}
_MASKS |= {glyph: CORRIDOR | BITS[name] for glyph, name in zip(":+LTS|><", list(BITS)[3:], strict=True)}

TSV = "\n".join(
    "\t".join(row.split(","))
    for row in [
        ",,,,,,,,",
        ",,,F,F,F,DSL,F,",
        "SUU,SU,DR,F,F,F,,F,",
        ",,,F,F,F,DPL,F,",
        ",,,,,,,SD,",
        ",,,,,,,SDD,",
    ]
)
ASCII = "#########\n#@..#...#\n#...+.^>#\n#~~.S.g.#\n#########\n"


def watabou(**changes):
    """West to east: the entrance, a 3x3 room, a door, a 5x5 rotunda. A secret room lies north."""
    doors = [(0, 0, 3), (4, 0, 1), (2, -2, 6), (10, 0, 8)]
    export = {
        "title": "Crypt of Tests",
        "story": "Nobody came back.",
        "rects": [
            {"x": 1, "y": -1, "w": 3, "h": 3},
            {"x": 5, "y": -2, "w": 5, "h": 5, "rotunda": True},
            {"x": -1, "y": -5, "w": 4, "h": 3},
            *({"x": x, "y": y, "w": 1, "h": 1} for x, y, _ in doors),
        ],
        "doors": [{"x": x, "y": y, "type": kind} for x, y, kind in doors],
        "notes": [
            {"text": "Gold [red]here[/].", "ref": "2", "pos": {"x": -0.5, "y": -2.5}},
            {"text": "A brass key.", "ref": "1", "pos": {"x": 2.5, "y": 0.5}},
        ],
        "columns": [{"x": 6.6, "y": 0.5}, {"x": 8.4, "y": 0.5}],
        "water": [{"x": 1, "y": 1}, {"x": 0, "y": 1}, {"x": 4, "y": 0}],
    }
    return export | changes


def donjon(*rows, **more):
    """A digit is floor of that room, a comma a corridor, L a locked door and T a trapped one."""
    return {"cell_bit": BITS, "cells": [[_MASKS[glyph] for glyph in row] for row in rows]} | more


def donjon_with_prose():
    doors = [
        {"row": 0, "col": 3, "desc": "Trapped and Stuck Iron Door (DC 25 to break)", "trap": "Gas: DC 10"},
        {"row": 2, "col": 3, "desc": "Secret (DC 20 to find) Locked Good Wooden Door", "secret": "A niche"},
    ]
    detail = {"room_features": "A well", "monster": ["Two ogres (cr 2)", "--", "Treasure: 9 gp"]}
    return donjon(
        "#########",
        "#111T,,,#",
        "#111###,#",
        "#111S22,#",
        "#,###22,#",
        "#,#######",
        settings={"name": "The Pit", "bleed": "1"},
        details={"history": "Dug by gnomes.", "special": None},
        rooms=[None, {"id": 1, "doors": {"east": doors}, "contents": {"detail": detail}}, {"id": 2}],
        egress=[{"row": 2, "col": 0, "dir": "south"}],
        corridor_features={
            "a": {"detail": "Cobwebs hang here", "marks": [{"row": 1, "col": 5}]},
            "c": {"detail": "Arrow Trap: DC 10 to find;\n  1d10 damage", "marks": [{"row": 1, "col": 7}]},
        },
        wandering_monsters={"1": "A lost owlbear"},
    )


def saved(folder, source, name="map.txt"):
    path = folder / name
    path.write_text(source if isinstance(source, str) else json.dumps(source), "utf-8")
    return path


def imported(folder, source, scale=1, legend=None):
    result = importing.convert(saved(folder, source), scale, legend)
    assert errors(result.adventure) == []
    return result


def errors(adventure):
    return [finding for finding in checking.examine(adventure) if finding.severity == "error"]


def site_of(result):
    [site] = build_sites(result.adventure).values()
    return site


def terrain(result):
    """The level as the game has it, without its rim."""
    return [row[1:-1] for row in site_of(result).cells[1:-1]]


def drawing(result):
    return picture(result.adventure.levels[0].grid, ())[0]


def rooms(result):
    places = result.adventure.levels[0].legend.values()
    return {place.room.name: place.room.text for place in places if place.room}


def noted(result, words):
    return any(words in note for note in result.notes)
