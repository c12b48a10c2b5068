"""Rules that work in the background, named in the log the first time that they matter."""

from collections.abc import Iterable

from crawler.core.phrase import listed
from crawler.core.rolls import Check
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def is_news(ctx: Context, what: str) -> bool:
    """Returns True the first time that it is asked about `what` in a game, and False after."""
    if what in ctx.state.told:
        return False
    ctx.state.told.append(what)
    return True


def of_skill(ctx: Context, who: Creature, check: Check, others: Iterable[Creature] = ()) -> None:
    """Explains a skill's odds and encumbrance before it is tried. `others` are trying it too."""
    if is_news(ctx, "skill"):
        chance = round(check.chance() * 100)
        ctx.emit("skill.odds", "skill.roll", tone="quiet", who=who.name, skill=check.label, chance=chance)
    laden = [member for member in (who, *others) if encumbrance.load_of(ctx, member).encumbered]
    if names := [member.name for member in laden if is_news(ctx, f"encumbered:{member.id}")]:
        ctx.emit("skill.encumbered", "skill.encumbered", tone="quiet", who=listed(names), n=len(names))
