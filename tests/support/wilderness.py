"""A party at the gate of a town, on a map whose cells are 6 miles across.

The game begins at 10:00, a day's march is 8 hours, and the unladen make 24 miles of road in it.
"""

from tests.support.table import monster
from tests.support.town import IDOL, company, hire, in_town

CAVE = {"id": "cave", "name": "The Cave", "grid": "<F", "legend": {"F": {"feature": IDOL}}}
FAIR, ON_COURSE = [3, 3] * 30, [6] * 30


def at_the_gate(rules="lotfp", land="@====A", region=None, animals=(), staff=(), weather=(), **more):
    """The first level is at the town's door, and `A` is a cave. The weather is fair after what is given."""
    sites = {"A": {"level": "cave"}} if "A" in land else {}
    region = {"grid": land, "sites": sites} | (region or {})
    table = in_town(rules, 10_000, region=region, **{"below": [CAVE] * bool(sites)} | more)
    table.load("wild.travel", *weather, *FAIR)
    for kind in animals:
        table.do("buy_animal", kind=kind)
    for role in staff:
        hire(table, role)
    return table


def abroad(*args, course=ON_COURSE, **more):
    table = at_the_gate(*args, **more)
    table.load("wild.lost", *course)
    table.do("roam")
    return table


def waylaid(rules="lotfp", party=None, foe=None, dice=None, **more):
    """A step along the road, with an orc 30 feet off. Unless `dice` differ, it has seen the party."""
    table = abroad(
        rules,
        party=party or company(rules, items={"sword": 1}),
        region={"encounters": {"road": ["orc"]}},
        monsters={"orc": foe or monster(hp=30, rules=rules)},
        **more,
    )
    usual = {
        "meet.wandering": [1, 1, 1, 1, *[6] * 9],
        "skill.stealth": [6],
        "d12.explore": [1],
        "fight.surprise": [6, 6],
        "fight.initiative-each": [6, 1],
    }
    for rule, faces in (usual | (dice or {})).items():
        table.load(rule, *faces)
    table.do("travel", to=(6, 1))
    return table


def where(table):
    return table.view.trip.at
