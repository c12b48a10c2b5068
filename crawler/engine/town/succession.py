"""How the company outlives its members: burial, recruits, and starting again after a wipe."""

from crawler.core.clock import DAY
from crawler.engine.creatures.creation import random_name
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.party import followers


def fresh_name(ctx: Context) -> str:
    """A name that nobody in the company has or has had."""
    state = ctx.state
    taken = [who.name for who in (*state.party, *state.fallen, *state.town.candidates)]
    taken += [service.name for service in state.town.staff]
    return random_name(ctx.tuning, state.dice, taken)


def level_of_newcomers(ctx: Context) -> int:
    """A company with a name draws better people, so that one which has gone deep can go on after a loss."""
    served = [who.level for who in (*ctx.state.party, *ctx.state.fallen) if not who.service]
    return max(1, int(max(served, default=1) * ctx.tuning.town.newcomer_share))


def newcomer(ctx: Context, calling: str = "", level: int = 0) -> Creature:
    """A new character, of a random calling and of the level of newcomers unless they are given."""
    callings = ctx.rules.callings()
    calling = calling or callings[ctx.state.dice.die(len(callings), "town") - 1]
    who = ctx.rules.quick_character(
        ctx.state.dice, fresh_name(ctx), calling, level or level_of_newcomers(ctx)
    )
    who.savings = 0
    return who


def gather_candidates(ctx: Context) -> None:
    """Fill the tavern with people to recruit. Every so many days they are all replaced."""
    town = ctx.state.town
    if town.candidates_until <= ctx.state.clock:
        town.candidates = []
        town.candidates_until = ctx.state.clock + ctx.tuning.town.candidate_days * DAY
    while len(town.candidates) < ctx.tuning.town.candidates:
        town.candidates.append(newcomer(ctx))


def bury(ctx: Context) -> None:
    """Strike the dead from the roll. A henchman takes the place of a dead employer."""
    state = ctx.state
    lost = [who for who in state.party if who.death]
    if len(lost) == len(state.party):
        wipe(ctx)
        return
    state.fallen += lost
    state.party = [who for who in state.party if not who.death]
    if any(who.service for who in lost):
        followers.inherit_kit(ctx)
    for who in state.party:
        role = ctx.role_of(who)
        if who.service and role and role.classed and not ctx.find(who.service.employer):
            who.service = None
            followers.inherit_kit(ctx)
            ctx.emit("retainer.steps_up", rule="town.retainers", tone="good", who=who.name)


def latest_dead(ctx: Context) -> list[Creature]:
    """Those who have died since the latest expedition set out."""
    state = ctx.state
    lately = (*state.fallen[state.mourned :], *state.party)
    return [who for who in lately if who.death and who.death.clock >= state.set_out]


def find_an_heir(ctx: Context) -> None:
    """Bring in a new adventurer if only followers are left, since somebody must pay them."""
    if not ctx.adventurers and not ctx.state.wiped:
        heir = newcomer(ctx)
        followers.join(ctx, heir)
        followers.release_spellbound(ctx, everyone=True)
        ctx.emit("home.regrouped", rule="town.company", tone="good", who=[heir.name])


def wipe(ctx: Context) -> None:
    """Rule `town.company`: everyone is dead. Under ironman, that ends the game."""
    ctx.state.stack.clear()
    ctx.state.wiped = True
    ctx.emit("end.wiped", rule="town.company", event_type=EventType.PARTY_WIPED, tone="danger", alert=True)
    if ctx.state.options["ironman"] == "on":
        ctx.state.ending = "wiped"
