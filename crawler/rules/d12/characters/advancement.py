"""What a character may still spend, at creation and on gaining a level."""

from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import wounds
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
