"""The saved games that latency is measured in.

Steps are taken in the same hall, in worlds of different sizes. Screens are opened in `starter`.
"""

from pathlib import Path

import msgspec

from crawler.content.adventure import Adventure
from crawler.engine.game import Accepted
from crawler.engine.map import mapping
from crawler.engine.monsters import monsters
from crawler.session import saving
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.world import grid, terrain

STRIDE = 16
"""The party can walk this far east, and back."""
KEYS = "l" * STRIDE + "h" * STRIDE
HALL = (
    "##############+###############",
    "#............................#",
    "#...*....*....*....*....*....#",
    "#......p.......L.........$...#",
    "#............................#",
    "+....<.......................+",
    "#............................#",
    "#..~~~.......p...............#",
    "#..~~~...*....*....*....*....#",
    "#............................#",
)
PILGRIM = {"name": "pilgrim", "glyph": "p", "temper": "mild", "attacks": [{"name": "staff"}]}


def _world(across: int, down: int) -> Adventure:
    """Halls in rows. Only the first has a stair, a lamp, treasure and people in it."""
    others = [row.translate(str.maketrans("pL$<", "....")) for row in HALL]
    rows = [
        (first if not y else other) + other * (across - 1)
        for y in range(down)
        for first, other in zip(HALL, others, strict=True)
    ]
    legend = {
        "p": {"monsters": [{"kind": "pilgrim", "count": 2}]},
        "L": {"light": 20, "room": {"name": "Hall"}},
        "$": {"items": ["pearl"]},
    }
    data = {
        "title": "Halls",
        "levels": [{"grid": "\n".join(rows), "legend": legend}],
        "monsters": {"pilgrim": PILGRIM},
    }
    return msgspec.convert(data, Adventure)


def _send(session: Session, **request: object) -> None:
    reply = session.send(request)
    assert isinstance(reply, Accepted), reply


def _begin(across: int, down: int, rats: int) -> Session:
    """The pilgrims in view have been met and passed. The rats are awake, in other halls."""
    session = Session.start(_world(across, down), "lotfp", 1, loaded={"meet.reaction": [6] * 8})
    ctx = session.ctx
    for number in range(rats):
        hall = 1 + number % (across * down - 1)
        monsters.spawn(ctx, ["rat"], (hall % across * len(HALL[0]) + 15, hall // across * len(HALL) + 4))
    for key in KEYS:
        while session.view().mode == "question":
            _send(session, do="pass")
        _send(session, do="move", dir="e" if key == "l" else "w")
    return session


def small(path: Path) -> None:
    saving.save(_begin(2, 2, rats=6), path)


def large(path: Path) -> None:
    """300 cells a side, with 300 monsters, and all of it mapped but none of it walked."""
    session = _begin(10, 30, rats=300)
    ctx = session.ctx
    mapping.record(ctx, grid.find(ctx.here.cells, "".join(terrain.NAMES)), [])
    ctx.chart.walked = grid.blank_like(ctx.here.cells)
    saving.save(session, path)


def long(path: Path, commands: int = 50_000) -> None:
    """The small world, really played for so long. Most commands change the pace, which takes no time."""
    session = _begin(2, 2, rats=6)
    while len(session.commands) < commands:
        for _ in range(500):
            _send(session, do="pace")
        for way in "ew":
            _send(session, do="move", dir=way)
    saving.save(session, path)


def _starter() -> Session:
    return Launch(adventure="starter", seed=1).open()


def on_the_stairs(path: Path) -> None:
    saving.save(_starter(), path)


def explored(path: Path) -> None:
    """Some way in, so that the log, the notebook and the level's map have something to show."""
    session = _starter()
    for _ in range(12):
        _send(session, do="explore")
    assert session.view().mode == "explore"
    saving.save(session, path)


def in_town(path: Path) -> None:
    session = _starter()
    _send(session, do="stairs")
    saving.save(session, path)


def in_a_fight(path: Path) -> None:
    """Against the pilgrims, at a member's move."""
    session = Session.start(_world(2, 2), "lotfp", 1, loaded={"meet.reaction": [6] * 8})
    while (mode := session.view().mode) != "turn":
        if mode == "explore":
            _send(session, do="move", dir="e")
        elif "fight" in session.verbs():
            _send(session, do="fight")
        else:
            _send(session, **session.options()[0].command)
    saving.save(session, path)
