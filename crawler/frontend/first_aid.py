"""Finding the remedy that would put a fallen member back on their feet."""

from crawler.content import effects as fx
from crawler.engine.game import Option
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.session.session import Session


def _can_be_raised(ctx: Context, who: Creature) -> bool:
    is_doomed = any(ctx.things.conditions[each.kind].fatal for each in who.conditions)
    return who.hp <= 0 and not who.death and not is_doomed


def remedy(session: Session) -> Option | None:
    """The use of a healing item, such as a salve, on someone who is down and within reach."""
    ctx = session.ctx
    fallen = [who for who in ctx.state.party if _can_be_raised(ctx, who)]
    for who in fallen:
        for item in (item for owner in ctx.company for item in owner.items):
            if not any(isinstance(effect, fx.Heal) for effect in ctx.kind_of(item).use):
                continue
            option = session.consider({"do": "use", "item": item.id, "on": who.id})
            if isinstance(option, Option):
                return option
    return None
