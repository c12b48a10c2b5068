"""What the tests of obstacles and hardship share."""

from crawler.documents.sheets import sheet_blocks
from tests.support.table import MAPPING, Table, hero

HOUR, DAY = 3600, 86400
STORES = {"ration": 4, "waterskin": 4}


def mapper(*args, **more):
    return hero(*args, items=MAPPING | more.pop("items", {}), **more)


def shrine(*deeds, party=None, refuge="", **more):
    """A room with a feature that has one choice, taking no time, for each list of effects."""
    choices = [{"label": "Touch", "effects": effects, "once": False, "minutes": 0} for effects in deeds]
    legend = {
        "F": {"feature": {"name": "idol", "choices": choices}},
        "R": {"room": {"name": "cell", "refuge": refuge}},
    }
    return Table("<F.\n.R.", party=party, legend=legend, options={"mapping": "relaxed"}, **more)


def touch(table, choice=0, who=0):
    table.do("choose", at=table.at("F"), choice=choice, who=table.party[who].id)


def idle(table, seconds):
    """So much time goes by on the party's feet, the last turn of it by command."""
    table.state.clock += seconds - 600
    table.insist("wait")


def weaken(ability, points, **more):
    return {"do": "weaken", "ability": ability, "dice": points} | more


def afflict(condition, **more):
    return {"do": "condition", "condition": condition} | more


def score(table, ability="constitution", who=0):
    return table.ctx.rules.ability(table.party[who], ability)


def count(table, kind):
    return sum(item.count for who in table.party for item in who.items if item.kind == kind)


def conditions(table, who=0):
    return [condition.kind for condition in table.party[who].conditions]


def sheet(table, who=0):
    blocks = sheet_blocks(table.ctx.rules, table.party[who], table.state.clock)
    return {label: value for _, rows in blocks for label, value in rows}
