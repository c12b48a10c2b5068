"""One monster with one power, and heroes whose blows land when told to, under either rule set."""

from crawler.engine.items import contents
from crawler.engine.model.item import Item
from crawler.loading import assets
from tests.support.encounters import both_rule_sets, count, let_them_act, member, scene

__all__ = ["both_rule_sets", "count", "let_them_act", "member", "scene"]

ROOM = "..........L\n..@M......#\n..........#"
LAMP = {"L": {"light": 100}}
SWORD = {"sword": 1}
ATTACK = {"lotfp": "fight.attack", "d12": "d12.attack"}
HIT = {"lotfp": 19, "d12": 11}
BLOW = {"lotfp": 4, "d12": 30}
"""What `strike` does with a sword."""


def duel(rules, items=SWORD, grid=ROOM, party=None, pack=None, legend=None, **entry):
    """Under a lamp, with the party to act."""
    party = party or [member(rules, items=items, pack=pack)]
    table = scene(grid, rules, party, legend=LAMP | (legend or {}), **entry)
    table.load("fight.initiative-each", *([6] * len(party) + [1] * len(table.foes)) * 6)
    return table


def _load_attacks(table, *faces):
    table.state.dice.loaded[ATTACK[table.ctx.rules.id]] = [*faces, *[1] * 20]


def strike(table, foe=None):
    """The hero hits, the foes miss, and the round ends. Returns the hit points that the foe is down by."""
    foe, rules, began = foe or table.foes[0], table.ctx.rules.id, table.state.fight.round
    before = foe.hp
    _load_attacks(table, HIT[rules])
    table.state.dice.loaded["harm.damage"] = [4] * (rules == "lotfp")
    events = table.do("attack", target=foe.id)
    if table.state.fight and table.state.fight.round == began:
        let_them_act(table)
        table.events = events + table.events
    return before - foe.hp


def stand(table, hit=False):
    """The party does nothing for a round, and the first blow at it hits or misses."""
    _load_attacks(table, *[HIT[table.ctx.rules.id]] * hit)
    let_them_act(table)


def biting(*effects, feet=5):
    return [{"name": "bite", "damage": 1, "feet": feet, "effects": list(effects)}]


def bearer(rules, *relics, known=False, **more):
    who, kinds = member(rules, **more), assets.rule_set(rules).things.items
    for name in relics:
        who.items.append(
            contents.charge_relic(kinds[name], Item(0, name, slot="belt" if known else "pack"), known=known)
        )
    return who


def states(who):
    return [condition.kind for condition in who.conditions]
