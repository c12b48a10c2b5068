"""A gaming table for tests: a tiny map, a hand-made party, loaded dice and commands.

    table = Table("#<.+.#", party=[hero(str=13)], legend={"D": {"door": {"stuck": True}}})
    table.load("door.stuck", 2)
    table.do("force", at=table.at("D"))

Cell (1, 1) is the first character of the map. The party starts at `@`, or else at `<`.
"""

import msgspec

from crawler.content.adventure import Adventure
from crawler.engine.game import Accepted, Rejected
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.loading import assets
from crawler.rules.lotfp.characters.sheets import Character
from crawler.session.session import Session
from crawler.text import formatting

LIT = {"torch": 1, "tinderbox": 1}
MAPPING = LIT | {"paper": 1, "ink": 1}


def equip(who, rules, items, pack=None):
    """`items` are worn and wielded as a new character's would be; `pack` goes in the pack as it is."""
    inventory.outfit(assets.rule_set(rules), who, dict(LIT if items is None else items))
    who.items += [Item(0, kind, count) for kind, count in (pack or {}).items()]
    return who


def hero(
    calling="fighter",
    name="Ann",
    *,
    level=1,
    hp=10,
    xp=0,
    items=None,
    pack=None,
    points=None,
    parry="never",
    **scores,
):
    """A lotfp character with 10 in every ability not given, and by default a torch and tinderbox."""
    abilities = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10) | scores
    sheet = Character(calling, abilities, "Neutral", dict(points or {}))
    who = Creature(0, name, sheet, hp, hp, level=level, xp=xp, policies={"parry": parry})
    return equip(who, "lotfp", items, pack)


def monster(name="orc", *, hp=10, rules="lotfp", stats=None, **entry):
    """A monster entry: by default hostile and fearless, with one d6 attack."""
    usual = {
        "name": name,
        "glyph": name[0],
        "morale": 12,
        "temper": "hostile",
        "attacks": [{"name": "club", "damage": "d6"}],
    }
    return usual | {"stats": {rules: {"hp": hp} | (stats or {})}} | entry


class Table:
    def __init__(
        self,
        grid,
        *,
        party=None,
        legend=None,
        rules="lotfp",
        options=None,
        seed=1,
        dice=None,
        wandering=None,
        below=(),
        **content,
    ):
        """`content` is any of items, monsters, traps and conditions; `below` holds further levels;
        `dice` are loaded before the first decision, for fights that begin at once."""
        level = {"grid": grid, "legend": legend or {}} | ({"wandering": wandering} if wandering else {})
        adventure = msgspec.convert({"title": "Test", "levels": [level, *below], **content}, Adventure)
        self.session = Session.start(adventure, rules, seed, options, party or [hero()], loaded=dice)
        self.events = list(self.session.log)

    @property
    def ctx(self):
        return self.session.ctx

    @property
    def state(self):
        return self.ctx.state

    @property
    def view(self):
        return self.session.view()

    @property
    def party(self):
        return self.state.party

    @property
    def foes(self):
        return self.ctx.monsters

    def at(self, mark):
        return self.ctx.site.marks[mark][0]

    def item(self, kind, who=None):
        return inventory.find_kind([who] if who else self.party, kind)[1]

    def load(self, rule, *faces):
        """The next dice rolled under this rule id show these faces."""
        self.state.dice.loaded.setdefault(rule, []).extend(faces)

    def do(self, verb, **params):
        """Send a command that must be accepted. Its events, secret ones too, are kept in `events`."""
        reply = self.session.send({"do": verb, **params})
        assert isinstance(reply, Accepted), reply
        self.events = list(self.ctx.events)
        return self.events

    def insist(self, verb, **params):
        """Like `do`, but gives the order again if the party warns that someone would not outlive it."""
        self.do(verb, **params)
        return self.do(verb, **params) if self.kinds() == ["stop.deadly"] else self.events

    def refusal(self, verb, **params):
        reply = self.session.send({"do": verb, **params})
        assert isinstance(reply, Rejected), reply
        return reply.code

    def quote(self, verb, **params):
        option = self.session.consider({"do": verb, **params})
        assert not isinstance(option, Rejected), option
        return option.quote

    def walk(self, directions):
        """Such as walk("e e se"). `events` holds those of the whole walk."""
        self.events = [event for way in directions.split() for event in self.do("move", dir=way)]

    def offered(self):
        return {option.command["do"] for option in self.session.options()}

    def kinds(self):
        """The keys of the last command's events, such as `door.forced`."""
        return [event.phrase.key.removeprefix("event.") for event in self.events]

    def rolls(self, rule):
        return [roll for event in self.events for roll in event.rolls if roll.check.rule == rule]

    def text(self):
        return "\n".join(map(formatting.log_line, self.events))
