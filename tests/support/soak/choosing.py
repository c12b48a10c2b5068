"""Random requests: legal ones of every verb, a referee's, and ones that are probably wrong."""

import random
from typing import Any

from crawler.core.geometry import DIRECTIONS, Pos
from crawler.core.records import to_plain
from crawler.engine.game import verbs
from crawler.engine.model.command import Command
from crawler.engine.model.context import Context
from crawler.world import grid, terrain
from tests.support.soak.invariants import Broken
from tests.support.soak.ledger import Request, holdings

# A verb that is not named weighs 1. Those that are seldom on offer weigh more, and slow ones less.
WEIGHTS: dict[str, float] = {"move": 6, "explore": 1.5, "travel": 1, "home": 0.2, "auto": 0.6, "attack": 8}
WEIGHTS |= {
    "take": 4,
    "choose": 4,
    "cast": 3,
    "stairs": 2,
    "shed": 6,
    "reload": 6,
    "rejoin": 3,
    "regroup": 50,
    "retire": 0.002,
}
WEIGHTS |= dict.fromkeys(("force", "pick", "disarm", "wedge", "swap", "probe", "climb", "swim", "dig"), 3)
WEIGHTS |= dict.fromkeys(("stow", "give", "drop", "douse", "order", "policy", "mapper", "pace", "wait"), 0.3)
WEIGHTS |= dict.fromkeys(("camp", "search", "scout", "send", "pour", "flee", "plan", "set_down"), 0.4)
TEMPERS: dict[str, dict[str, float]] = {
    "delver": {"explore": 2.5, "stairs": 3, "delve": 12, "rest": 4, "home": 0.02},
    "brawler": {"explore": 2.5, "auto": 0.2, "fight": 6, "delve": 12, "rest": 4, "home": 0.02},
    "caster": {"cast": 8, "invoke": 3, "skill": 6, "prepare": 3, "camp": 1, "delve": 4, "rest": 3},
    "townsman": {"home": 8, "stairs": 12, "delve": 0.6, "roam": 0.3, "hire": 2, "work": 3},
    "traveller": {"home": 3, "stairs": 6, "delve": 0.5, "roam": 10, "rest": 3, "travel": 4, "buy_animal": 2},
}
MANY = 12
RELISTING = 0.1
BARREN_TURNS = 6
JUNK = [None, True, -1, 0, 10**9, 2**70, 1.5, "", "x", "[red]{0", [], [1], [-5, 10**6], [[]], {}, {"do": 1}]


class Chooser:
    """Finding out what is legal costs more than doing it, so it remembers what it found for a while."""

    def __init__(self, rng: random.Random, weights: dict[str, float]) -> None:
        self.rng, self.weights = rng, weights
        self.turn = 0
        self.barren: dict[type[Command], int] = {}
        """The turn until which a verb with no legal form is tried only as a last resort."""
        self.remembered: dict[type[Command], list[Command]] = {}

    def forms(self, ctx: Context, kind: type[Command], fresh: bool = False) -> list[Command]:
        """A few, in any order. A long list is kept, and grows stale."""
        forms = self.remembered.get(kind)
        if not forms or fresh or self.rng.random() < RELISTING:
            forms = list(kind.offers(ctx))
            self.remembered[kind] = forms if len(forms) > MANY else []
        return self.rng.sample(forms, len(forms) if fresh else min(len(forms), MANY))

    def legal(self, ctx: Context) -> Request:
        kinds, self.turn = verbs(ctx), self.turn + 1
        order = sorted(kinds, key=lambda verb: self.rng.expovariate(self.weights.get(verb, 1)))
        likely = [kinds[verb] for verb in order if self.barren.get(kinds[verb], 0) < self.turn]
        for fresh, some in ((False, likely if len(kinds) > MANY else []), (True, map(kinds.get, order))):
            for kind in some:
                if form := next((form for form in self.forms(ctx, kind, fresh) if form.allowed(ctx)), None):
                    return to_plain(form)
                self.barren[kind] = self.turn + BARREN_TURNS
        raise Broken("dead end", f"none of {', '.join(kinds)} can be done")


def _near(ctx: Context, rng: random.Random, reach: int = 3) -> Pos:
    x, y = ctx.actor.at
    return x + rng.randint(-reach, reach), y + rng.randint(-reach, reach)


def _someone(ctx: Context, rng: random.Random) -> int:
    return rng.choice([*ctx.state.party * 2, *ctx.state.monsters, *ctx.state.fallen]).id


def _plausible(ctx: Context, rng: random.Random, name: str, value: Any) -> Any:
    """Of the right type, but never offered: another's item, a corpse, a cell in the rock."""
    if isinstance(value, bool):
        return not value
    if name in ("at", "to") and not isinstance(value, int):
        return _near(ctx, rng)
    if name == "item":
        return rng.choice([0, *(item.id for items in holdings(ctx.state) for item in items)])
    if name in ("who", "to", "on", "target", "helper"):
        return _someone(ctx, rng)
    if name == "dir":
        return rng.choice(list(DIRECTIONS))
    if isinstance(value, str):
        return rng.choice(list(ctx.things.items if name == "kind" else ctx.things.spells))
    return rng.randint(-1, 12)


def doubtful(ctx: Context, chooser: Chooser) -> Request:
    """Most are refused. One that happens to be legal is played like any other."""
    rng = chooser.rng
    verb, kind = rng.choice(list(verbs(ctx).items()))
    form = next(iter(chooser.forms(ctx, kind)), None)
    request = to_plain(form) if form else {"do": verb}
    how, fields = rng.random(), kind.__struct_fields__
    if how < 0.05:
        return rng.choice(
            [{}, {"do": rng.choice(JUNK)}, request | {"x": 1}, {"do": rng.choice(list(WEIGHTS))}]
        )
    if how < 0.2 or not fields:
        return {"do": "wait", "at": 1} if verb == "retire" else request
    name = rng.choice(fields)
    return request | {
        name: rng.choice(JUNK) if how < 0.4 else _plausible(ctx, rng, name, getattr(form, name, None))
    }


def somewhere_deep(ctx: Context, rng: random.Random) -> Request:
    """A random party would seldom walk as far as the last level."""
    level = rng.choice([name for name, site in ctx.sites.items() if not site.outdoors])
    site = ctx.sites[level]
    sights = [
        *site.marks.values(),
        *(grid.find(site.cells, glyph) for glyph in terrain.OBSTACLES + terrain.SHUT_DOORS),
    ]
    sight = rng.choice(rng.choice([cells for cells in sights if cells] or [[site.start]]))
    ground = grid.find_near(site.cells, terrain.CLEAR_GROUND, sight, 1) or [site.start]
    return {"do": "ref.teleport", "level": level, "at": rng.choice(ground)}


def meddling(ctx: Context, rng: random.Random) -> Request:
    who, at, things = _someone(ctx, rng), _near(ctx, rng), ctx.things
    forms = {
        "mode": {
            "stepping": rng.random() < 0.2,
            "puppets": rng.random() < 0.3,
            "table_dice": rng.choice(["off"] * 8 + ["open", "all"]),
        },
        "dice": {"faces": [rng.randint(1, 20)], "secret": rng.random() < 0.3},
        "option": {"name": "wandering", "value": rng.choice(["on", "off"])},
        "teleport": rng.choice([{"at": at}, {"at": at, "who": who}]),
        "give": {"kind": rng.choice(list(things.items)), "who": who},
        "wound": {"who": who, "points": rng.choice([1, 3, 300])},
        "heal": {"who": who, "points": 50},
        "condition": {
            "who": who,
            "condition": rng.choice(list(things.conditions)),
            "rounds": rng.randint(0, 5),
        },
        "clock": {"minutes": rng.choice([1, 60, 2000])},
    }
    verb = rng.choice(list(forms))
    return {"do": f"ref.{verb}", **forms[verb]}


def visitors(ctx: Context, rng: random.Random) -> Request:
    kind = rng.choice(list(ctx.things.monsters))
    return {"do": "ref.spawn", "kind": kind, "at": _near(ctx, rng), "count": rng.randint(1, 3)}
