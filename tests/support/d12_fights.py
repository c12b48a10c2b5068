"""Heroes, foes and fights with round numbers.

A plain hero has 110 hit points and dodge 18. Against the plain orc, a sword hits on a 5 for 18, pierces
on a 7 for 30, and is lethal on a 12 for 44. The orc hits an unarmoured hero on an 8, for 10.
"""

import tomli

from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters.sheets import Character
from crawler.session import restoring, saving
from crawler.text.catalogue import words
from tests.support.table import Table, equip, monster

ATTRIBUTES = (
    "strength", "constitution", "agility", "perception", "spirit", "intellect", "knowledge", "technique",
)  # fmt: skip
REACTIONS = ("defence", "counter", "opportunity", "disengage", "intercept", "deflect")
SWORD = {"sword": 1}
ROOM = ".......\n.@M....\n......."


def hero(*learned, name="Ann", path="weapon", items=SWORD, pack=None, trained=("sword",), hp=None, **more):
    """`more` holds scores, which are otherwise 10, and policies, which are otherwise `never`."""
    policies = {reaction: more.pop(reaction, "never") for reaction in REACTIONS}
    scores = dict.fromkeys(ATTRIBUTES, 10) | more
    full = (scores["constitution"] + 1) * 10
    sheet = Character(path, scores, list(learned), list(trained))
    return equip(Creature(0, name, sheet, hp or full, full, policies=policies), "d12", items, pack)


def mage(*learned, items=None, **more):
    return hero(*learned, path="spell", items=items or {}, trained=(), **more)


def orc(hp=200, entry=None, **stats):
    """With its three actions, it has none to keep after attacking."""
    usual = {"skill": 10, "dodge": 15, "ac": 2, "actions": 3, "light": 5, "heavy": 10, "lethal": 20}
    return monster(hp=hp, rules="d12", stats=usual | stats, **entry or {})


def fight(grid="@M", *party, foe=None, places=(), legend=None, **more):
    """Under a lamp, with the party to act. `places` are where the members stand."""
    first, *rest = grid.split("\n")
    table = Table(
        "\n".join([first + "L", *(row + "#" for row in rest)]),
        party=list(party) or [hero()],
        rules="d12",
        legend={"M": {"monsters": ["orc"]}, "L": {"light": 100}} | (legend or {}),
        monsters={"orc": foe or orc()},
        **more,
    )
    for who, at in zip(table.party, places, strict=False):
        who.at = at
    return table


def delve(grid, *party, **more):
    return Table(grid, party=list(party), rules="d12", **more)


def swing(table, *faces, foe=0, **how):
    table.load("d12.attack", *faces)
    table.do("attack", target=table.foes[foe].id, **how)


def finish(table, *faces):
    """End the party's half. The attacks that follow show these faces, and any others a 1."""
    table.load("d12.attack", *faces, *[1] * 8)
    table.do("end")
    if table.view.mode != "question":
        table.state.dice.loaded["d12.attack"].clear()


def use(table, name, face=12, **aim):
    table.load("d12.skill", face)
    table.do("skill", name=name, **aim)


def cast(table, name, face=12, saves=(), **aim):
    table.load("d12.spell", face)
    table.load("d12.spell-dc", *saves)
    table.do("cast", name=name, **aim)


def left(who):
    return who.sheet.standing.actions


def has_reaction(who):
    return who.sheet.standing.reaction


def lost(who):
    return who.max_hp - who.hp


def conditions(who):
    return [condition.kind for condition in who.conditions]


def waiting(table, who):
    """The wounds that will land on them at the round's end."""
    return [entry.amount for entry in table.state.ledger if entry.target == who.id and entry.kind == "wound"]


def details(quote):
    return " ".join(map(words, quote.detail))


def cited(table):
    return [event.rule for event in table.events]


def reload(table):
    text = saving.to_toml(table.session)
    before = table.state
    table.session = restoring.from_snapshot(tomli.loads(text))
    assert table.state == before
