"""Moving on to another adventure. `Session.move_on` is the way in, and records the move."""

from crawler.content.adventure import Adventure
from crawler.core.records import copy_of
from crawler.engine import game
from crawler.engine.model.command import Refused
from crawler.engine.model.company import Luggage
from crawler.engine.model.context import Context
from crawler.engine.town import moving_on
from crawler.session import luggage


def name_in_force(ctx: Context) -> str:
    return ctx.state.adventure or luggage.name_of(ctx.adventure)


def is_same_adventure(one: Adventure, other: Adventure) -> bool:
    """An edition that its author has corrected is still the same one, if it keeps its title and a map."""
    grids = {level.grid for level in one.levels}
    return one.title == other.title and any(level.grid in grids for level in other.levels)


def moved(old: Context, edition: int, adventure: Adventure, name: str) -> Context:
    """The game after going from this `edition` to the adventure of this `name`. `old` is not changed."""
    moving_on.check_can_leave(old)
    left_as = name_in_force(old)
    if name == left_as:
        raise Refused("move_on.already_here")
    leaving = copy_of(old.state)
    company = moving_on.company_of(leaving)
    luggage.pack(company, old.rules, old.adventure, left_as)
    luggage.unpack(company, old.rules.id, adventure, name)
    state = moving_on.next_state(leaving, left_as, edition, name)
    # What was dropped in an adventure keeps its definition there.
    definitions = leaving.luggage
    leaving.luggage = Luggage()
    leaving.luggage = luggage.used_by(leaving, definitions)
    company.luggage = luggage.joined(state.luggage, company.luggage)
    moving_on.settle(state, company)
    rules = luggage.rule_set(old.rules.id, adventure, state.luggage)
    if any(who.level > rules.top_level() for who in state.party):
        raise Refused("move_on.misfit", title=adventure.title)
    return game.arrive(state, rules, adventure)
