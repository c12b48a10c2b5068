"""Rules that work in the background, named in the log the first time that they matter."""

from collections.abc import Iterable

from crawler.core.phrase import listed
from crawler.core.rolls import Check
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import About, GameHappening, entry


def has_happened(ctx: Context, what: GameHappening, about: About = None) -> bool:
    return entry(what, about) in ctx.state.told


def is_news(ctx: Context, what: GameHappening, about: About = None) -> bool:
    """Record that something has happened in this game, and say whether it had not before."""
    if has_happened(ctx, what, about):
        return False
    ctx.state.told.append(entry(what, about))
    return True


def of_skill(ctx: Context, who: Creature, check: Check, others: Iterable[Creature] = ()) -> None:
    """Explains a skill's odds and encumbrance before it is tried. `others` are trying it too."""
    if is_news(ctx, "skill"):
        chance = round(check.chance() * 100)
        ctx.emit(
            "skill.odds", rule="skill.roll", tone="quiet", who=who.name, skill=check.label, chance=chance
        )
    laden = [member for member in (who, *others) if encumbrance.load_of(ctx, member).encumbered]
    if names := [member.name for member in laden if is_news(ctx, "encumbered", member.id)]:
        ctx.emit("skill.encumbered", rule="skill.encumbered", tone="quiet", who=listed(names), n=len(names))
