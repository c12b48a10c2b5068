"""Games that are played into an autosave, for a second screen to follow."""

from crawler.engine.game import Accepted
from crawler.frontend.live_game import LiveGame
from crawler.loading import assets
from crawler.session.autosave import Autosaver
from tests.support.table import Table, monster

HALLS = """\
#<.......#......#
#........#......#
#........#......#"""
FAR = [14, 2]
"""Behind the wall."""


class Host(LiveGame):
    def __init__(self, session, folder):
        self.warnings = []
        super().__init__(Autosaver.for_game(session, folder), self.warnings.append)
        self.folder = folder
        self.save_if_behind()

    def do(self, verb, **params):
        reply = self.send({"do": verb, **params})
        assert isinstance(reply, Accepted), reply
        return reply


def cellar(rules="lotfp", grid=HALLS, legend=None, **more):
    party = assets.rule_set(rules).ready_party(1)
    orc = monster(rules=rules, hp=3)
    return Table(grid, rules=rules, party=party, legend=legend, monsters={"orc": orc}, **more).session


def twins(folder, rules):
    """Two games that the party cannot tell apart. One has notes, a lair and treasure behind its wall."""
    room = {"name": "Hall", "text": "Bare."}
    bare = {"r": {"at": [[4, 2]], "room": room}}
    stocked = {
        "r": {"at": [[4, 2]], "room": room | {"notes": "The abbot did it."}},
        "o": {"at": [[16, 1]], "monsters": ["orc"], "items": ["torch"]},
    }
    return (
        Host(cellar(rules, HALLS, bare), folder / "bare"),
        Host(cellar(rules, HALLS, stocked), folder / "stocked"),
    )


def meddling(host):
    """Everything that a referee can do without the party's knowing, one thing at each turn of the loop."""
    yield host.show_secrets(on=True)
    yield host.show_secret_rolls(on=True)
    yield host.do("ref.dice", faces=[97], sides=100, secret=True)
    yield host.do("ref.dice", faces=[98], sides=100)
    yield host.do("ref.roll", dice="2d6", reason="the abbot stirs", secret=True)
    yield host.do("ref.option", name="wandering", value="off")
    yield host.do("ref.mode", puppets=True)
    yield host.do("ref.spawn", kind="orc", count=2, at=FAR)
    orc = host.session.ctx.monsters[-1].id
    yield host.do("ref.wound", who=orc, points=1)
    yield host.do("ref.heal", who=orc, points=1)
    yield host.do("ref.condition", who=orc, condition="asleep")
    yield host.do("ref.teleport", who=orc, at=[12, 3])
    yield host.rewind(1)
    yield host.write_snapshot()
    yield host.do("ref.wound", who=orc, points=500)
