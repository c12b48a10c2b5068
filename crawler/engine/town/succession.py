"""How the company outlives its members: burial, recruits, and starting again after a wipe."""

from crawler.core.clock import DAY
from crawler.engine.context import Context
from crawler.engine.draft import random_name
from crawler.engine.state import Creature


def fresh_name(ctx: Context) -> str:
    state = ctx.state
    taken = [who.name for who in (*state.party, *state.fallen, *state.town.candidates)]
    taken += [service.name for service in state.town.staff]
    return random_name(ctx.tuning, state.dice, taken)


def newcomer(ctx: Context, calling: str = "") -> Creature:
    callings = ctx.rules.callings()
    calling = calling or callings[ctx.state.dice.die(len(callings), "town") - 1]
    who = ctx.rules.quick_character(ctx.state.dice, fresh_name(ctx), calling)
    who.savings = 0
    return who


def gather_candidates(ctx: Context) -> None:
    town, life = ctx.state.town, ctx.tuning.town
    if town.candidates_until <= ctx.state.clock:
        town.candidates, town.candidates_until = [], ctx.state.clock + life.candidate_days * DAY
    while len(town.candidates) < life.candidates:
        town.candidates.append(newcomer(ctx))


def bury(ctx: Context) -> list[Creature]:
    """Strike the dead from the roll. A henchman takes the place of a dead employer."""
    state = ctx.state
    lost = [who for who in state.party if who.death]
    if len(lost) == len(state.party):
        wipe(ctx)
        return lost
    state.fallen += lost
    state.party = [who for who in state.party if not who.death]
    for who in state.party:
        if (
            who.service
            and not ctx.find(who.service.employer)
            and ctx.tuning.town.roles[who.service.role].classed
        ):
            who.service = None
            ctx.emit("retainer.steps_up", "town.retainers", tone="good", who=who.name)
    return lost


def wipe(ctx: Context) -> None:
    ctx.state.stack.clear()
    ctx.state.wiped = True
    ctx.emit("end.wiped", "town.company", tone="danger", alert=True)
    if ctx.state.options["ironman"] == "on":
        ctx.state.ending = "wiped"
