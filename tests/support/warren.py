"""A map with something in nearly every cell, and ways to examine the games played on it."""

import msgspec
import tomli

from crawler.content.adventure import Adventure
from crawler.core.phrase import Phrase
from crawler.session import restoring, saving
from crawler.session.session import Session

WARREN = """
title = "The Warren"

[[levels]]
grid = '''
<.g.+.r.#c.
..b.#.p.L.k
#D###S###..
t.g.B..s+.>
'''
wandering = { table = ["rat", "robber"], chance = 2 }

[levels.legend]
g = { items = [{ kind = "sp", count = "3d6x10" }, "salve", "dart"] }
b = { trap = "bell" }
p = { trap = "pit" }
B = { trap = "blade" }
D = { door = { stuck = true } }
L = { door = { locked = true } }
c = { chest = { locked = true }, trap = "needle", items = ["pearl"] }
r = { monsters = [{ kind = "rat", count = 3 }] }
t = { monsters = [{ kind = "robber", count = 2 }] }
k = { monsters = ["skeleton"] }
s = { monsters = ["spider"] }

[[levels]]
grid = "<.z.G"
legend = { z = { trap = "sleep-rune" }, G = { monsters = ["ghoul"], items = ["garnet"] } }
"""


def start(rules, seed):
    return Session.start(msgspec.convert(tomli.loads(WARREN), Adventure), rules, seed)


def reloaded(session):
    text = saving.to_toml(session)
    return restoring.from_snapshot(tomli.loads(text))


def phrases(value):
    if isinstance(value, Phrase):
        yield value
        value = list(value.params.values())
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    for inner in value if isinstance(value, list | tuple) else ():
        yield from phrases(inner)
