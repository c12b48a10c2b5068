"""Walking up to someone in a fight before doing something for them, as an attacker walks up to a foe."""

import msgspec
from msgspec.structs import replace

from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.ruleset import ActionKind
from crawler.engine.model.steps import Decision, Step

WALK = "travel"


def _command(ctx: Context, decision: Decision, request: dict[str, object]) -> Command:
    kind = next(kind for kind in decision.commands(ctx) if kind.__struct_config__.tag == request["do"])
    return msgspec.convert(request, kind)


def walk_onto(ctx: Context, cell: Pos) -> Command:
    assert ctx.decision
    return _command(ctx, ctx.decision, {"do": WALK, "to": cell})


def walk_to(ctx: Context, at: Pos, action: ActionKind) -> Command | None:
    """The shortest walk to a cell's side that leaves enough for the action. None if they are there already.

    Raises `Refused` if they cannot get there in this round.
    """
    who = ctx.actor
    if distance(who.at, at) <= 1:
        return None
    cells = [cell for cell in ctx.rules.reach(ctx, who, keeping=action) if distance(cell, at) == 1]
    walks = [walk_onto(ctx, cell) for cell in cells]
    if not walks:
        raise Refused("out_of_reach")
    return min(walks, key=lambda walk: len(walk.quote(ctx).path))


def with_walk(ctx: Context, quote: Quote, walk: Command | None) -> Quote:
    """The action's quote, with the walk and whatever it risks."""
    if not walk:
        return quote
    steps = walk.quote(ctx)
    how_far = say("detail.walk", feet=len(steps.path) * CELL_FEET)
    detail = [how_far, *steps.detail, *quote.detail]
    return replace(quote, detail=detail, path=steps.path, drawbacks={*quote.drawbacks, *steps.drawbacks})


def walk_and_then(ctx: Context, walk: Command, command: Command, at: Pos, *, within: int = 1) -> None:
    """The command is carried out only if the walk ends `within` so many cells of `at`."""
    assert ctx.decision
    ctx.push(ActOnArrival(ctx.decision, msgspec.json.encode(command).decode(), at, within))
    walk.run(ctx)


class ActOnArrival(Tagged, Step, tag="act_on_arrival"):
    """Carries out a command once the walk is over, unless something on the way has put a stop to it."""

    decision: Decision
    request: str
    beside: Pos
    within: int = 1

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.decision.actor())
        if not (ctx.state.fight and who and ctx.is_able(who)) or distance(who.at, self.beside) > self.within:
            return
        ctx.answering = self.decision
        command = _command(ctx, self.decision, msgspec.json.decode(self.request))
        if command.allowed(ctx):
            command.run(ctx)
        ctx.answering = None
