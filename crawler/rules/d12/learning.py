"""What a character may still spend, at creation and on gaining a level."""

from collections.abc import Iterable
from typing import Self

from crawler.core.phrase import say
from crawler.engine.actions.base import member
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.state import Creature
from crawler.rules.d12 import sheets, wounds
from crawler.rules.d12.tables import Feat, Power, Tables, tables_of


def catalogue(tables: Tables, path: str) -> dict[str, tuple[str, Feat | Power]]:
    """Everything that this path may learn, each with its sort: feat, skill or spell."""
    sort, powers = ("spell", tables.spells) if tables.paths[path].magic else ("skill", tables.skills)
    known: dict[str, tuple[str, Feat | Power]] = {name: ("feat", feat) for name, feat in tables.feats.items()}
    return known | {name: (sort, power) for name, power in powers.items()}


def knowledge_left(tables: Tables, who: Creature, adding: str = "") -> int:
    sheet, costs = sheets.character(who), tables.making.costs
    sorts = [catalogue(tables, sheet.path)[name][0] for name in (*sheet.learned, adding) if name]
    free = min(sorts.count("feat"), tables.paths[sheet.path].free_feats)
    return sheet.scores["knowledge"] - sum(costs[sort] for sort in sorts) + free * costs["feat"]


def points_left(tables: Tables, who: Creature) -> int:
    return tables.making.points + who.level - 1 - sum(sheets.character(who).scores.values())


def weapons_left(tables: Tables, who: Creature) -> int:
    sheet = sheets.character(who)
    return tables.paths[sheet.path].weapons + sheets.perk(tables, who, "weapons") - len(sheet.weapons)


def check_can_raise(tables: Tables, who: Creature, attribute: str) -> None:
    """Only the points that levels bring can lift a score past the first-level ceiling."""
    scores, most = sheets.character(who).scores, tables.making.most
    above = sum(max(0, score - most) for score in scores.values())
    if attribute not in scores or points_left(tables, who) <= 0:
        raise Refused("cannot_raise")
    if scores[attribute] >= most and above >= who.level - 1:
        raise Refused("at_the_limit", least=tables.making.least, most=most)


def check_can_learn(tables: Tables, who: Creature, name: str) -> None:
    sheet = sheets.character(who)
    if name in tables.weapons:
        if name in sheet.weapons or weapons_left(tables, who) <= 0:
            raise Refused("no_proficiency_left")
    elif name in sheet.learned or name not in catalogue(tables, sheet.path):
        raise Refused("no_such_choice")
    elif knowledge_left(tables, who, name) < 0:
        raise Refused("too_little_knowledge")


def learn(tables: Tables, who: Creature, name: str) -> None:
    sheet = sheets.character(who)
    (sheet.weapons if name in tables.weapons else sheet.learned).append(name)


def award(ctx: Context, who: Creature, xp: int) -> None:
    who.xp += xp
    level = 1 + sum(who.xp >= needed for needed in tables_of(ctx).making.xp)
    if level > who.level:
        before, who.level = who.max_hp, level
        wounds.resize(ctx, who)
        ctx.emit("xp.level", "d12.advance", tone="good", who=who.name, level=level, n=who.max_hp - before)


class Train(Command, tag="train"):
    """Spends the point that a level brings."""

    who: int
    attribute: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, attribute) for who in ctx.state.party for attribute in tables_of(ctx).attributes]

    def check(self, ctx: Context) -> None:
        check_can_raise(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.attribute)

    def quote(self, ctx: Context) -> Quote:
        who, attribute = ctx.creature(self.who), tables_of(ctx).attributes[self.attribute]
        label = say(
            "option.train",
            who=who.name,
            what=attribute.name,
            n=sheets.character(who).scores[self.attribute] + 1,
        )
        return Quote(label, detail=[attribute.text], rule="d12.scale")

    def run(self, ctx: Context) -> None:
        who, name = ctx.creature(self.who), tables_of(ctx).attributes[self.attribute].name
        scores = sheets.character(who).scores
        scores[self.attribute] += 1
        wounds.resize(ctx, who)
        ctx.emit("xp.trained", "d12.scale", who=who.name, what=name, n=scores[self.attribute])


class Learn(Command, tag="learn"):
    """Spends unspent Knowledge on a feat, skill or spell, or an unspent proficiency on a weapon."""

    who: int
    name: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        tables = tables_of(ctx)
        return [
            cls(who.id, name)
            for who in ctx.state.party
            for name in (*catalogue(tables, sheets.character(who).path), *tables.weapons)
        ]

    def check(self, ctx: Context) -> None:
        check_can_learn(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.name)

    def _entry(self, ctx: Context) -> tuple[str, str]:
        tables = tables_of(ctx)
        entry = (
            ctx.things.items[self.name]
            if self.name in tables.weapons
            else tables.feats.get(self.name) or tables.power(self.name)
        )
        return entry.name, entry.text

    def quote(self, ctx: Context) -> Quote:
        name, text = self._entry(ctx)
        return Quote(
            say("option.learn", who=ctx.creature(self.who).name, what=name), detail=[text], rule="d12.advance"
        )

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        learn(tables_of(ctx), who, self.name)
        wounds.resize(ctx, who)
        ctx.emit("d12.learns", "d12.advance", who=who.name, what=self._entry(ctx)[0])
