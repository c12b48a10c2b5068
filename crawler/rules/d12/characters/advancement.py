"""What a character may still spend, at creation and on gaining a level."""

from typing import NamedTuple

from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import wounds
from crawler.rules.d12.tables import Feat, Power, Tables, tables_of


class Learnable(NamedTuple):
    sort: str
    """One of "feat", "skill" and "spell"."""
    entry: Feat | Power


def learnable(tables: Tables, path: str) -> dict[str, Learnable]:
    """Rules `d12.weapon-path` and `d12.spell-path`: both may learn feats, one skills and the other spells."""
    feats = {name: Learnable("feat", feat) for name, feat in tables.feats.items()}
    if tables.paths[path].magic:
        return feats | {name: Learnable("spell", spell) for name, spell in tables.spells.items()}
    return feats | {name: Learnable("skill", skill) for name, skill in tables.skills.items()}


def knowledge_left(tables: Tables, who: Creature, adding: str = "") -> int:
    """The Knowledge that they have not spent, supposing that they also learned `adding`."""
    sheet = sheets.character(who)
    costs = tables.making.costs
    choices = learnable(tables, sheet.path)
    sorts = [choices[name].sort for name in (*sheet.learned, adding) if name]
    free_feats = min(sorts.count("feat"), tables.paths[sheet.path].free_feats)
    spent = sum(costs[sort] for sort in sorts) - free_feats * costs["feat"]
    return sheet.scores["knowledge"] - spent


def points_left(tables: Tables, who: Creature) -> int:
    """Rule `d12.scale`: the attribute points that are unspent. Each level after the first brings one."""
    return tables.making.points + who.level - 1 - sum(sheets.character(who).scores.values())


def weapons_left(tables: Tables, who: Creature) -> int:
    sheet = sheets.character(who)
    return tables.paths[sheet.path].weapons + sheets.perk(tables, who, "weapons") - len(sheet.weapons)


def check_can_raise(tables: Tables, who: Creature, attribute: str) -> None:
    """Rule `d12.scale`: only the points that levels bring can lift a score past the first-level ceiling."""
    scores = sheets.character(who).scores
    most = tables.making.most
    points_over_ceiling = sum(max(0, score - most) for score in scores.values())
    if attribute not in scores or points_left(tables, who) <= 0:
        raise Refused("cannot_raise")
    if scores[attribute] >= most and points_over_ceiling >= who.level - 1:
        raise Refused("at_the_limit", least=tables.making.least, most=most)


def check_can_learn(tables: Tables, who: Creature, name: str) -> None:
    sheet = sheets.character(who)
    if name in tables.weapons:
        if name in sheet.weapons or weapons_left(tables, who) <= 0:
            raise Refused("no_proficiency_left")
    elif name in sheet.learned or name not in learnable(tables, sheet.path):
        raise Refused("no_such_choice")
    elif knowledge_left(tables, who, name) < 0:
        raise Refused("too_little_knowledge")


def learn(tables: Tables, who: Creature, name: str) -> None:
    sheet = sheets.character(who)
    if name in tables.weapons:
        sheet.weapons.append(name)
    else:
        sheet.learned.append(name)


def award(ctx: Context, who: Creature, xp: int) -> None:
    """Rule `d12.advance`: add experience, and any levels that it brings."""
    who.xp += xp
    level = 1 + sum(1 for needed in tables_of(ctx).making.xp if who.xp >= needed)
    if level > who.level:
        before = who.max_hp
        who.level = level
        wounds.update_max_hp(ctx, who)
        ctx.emit(
            "xp.level",
            event_type=EventType.LEVEL_GAINED,
            rule="d12.advance",
            tone="good",
            who=who.name,
            level=level,
            n=who.max_hp - before,
        )
