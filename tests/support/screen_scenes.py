"""Games to open on the screen: a wizard's duel, and a party back in town."""

from tests.support.table import Table, hero, monster

HALL = """
###########
#<........#
#......o.o#
#.........#
###########"""


def duel(*spells):
    mage = hero("magic-user", level=4, items={"spellbook": 1})
    mage.spells, mage.sheet.book = list(spells), ["read-magic", "sleep", "web"]
    legend = {"o": {"monsters": ["orc"]}, "lamp": {"at": [[5, 3]], "light": 40}}
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": [6, 1, 1]}
    return Table(HALL, party=[mage], legend=legend, monsters={"orc": monster()}, dice=dice)


HOARD = {"$": {"items": [{"kind": "gp", "count": 20}, "mace"]}}
REGION = {"grid": "@==A\n..f.", "sites": {"A": {"level": "2", "name": "The Barrow"}}}


def cleric():
    return hero("cleric", "Osric", items={"holy-symbol": 1, "torch": 3, "tinderbox": 1, "ration": 2})


def back_in_town(**content):
    table = Table("#<$.#", party=[hero(), cleric()], legend=HOARD, **content)
    table.do("take")
    table.do("stairs")
    return table
