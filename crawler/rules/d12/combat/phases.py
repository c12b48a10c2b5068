"""Whose half of the round it is, and the reactions that the other side may take in it."""

from typing import Literal

from crawler.core.phrase import Phrase, say
from crawler.core.records import Record, Tagged
from crawler.engine.combat import fights, reactions
from crawler.engine.creatures import traits
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import Tracker
from crawler.rules.d12.characters import sheets

Side = Literal["party", "foes"]


class Shove(Record):
    """A push that is waiting for the round's end."""

    by: int
    victim: int
    cells: int


class Phases(Tagged, Tracker, tag="d12.phases"):
    """Rule `d12.round`: which side goes first in every round, and whose half it is now."""

    first: Side
    now: Side
    chosen: int = 0
    """The member who is acting."""
    shoves: list[Shove] = []
    taunts: list[int] = []
    """Those whose taunt takes hold at the round's end."""


def phases_of(ctx: Context) -> Phases:
    tracker = fights.current(ctx).tracker
    assert isinstance(tracker, Phases)
    return tracker


def is_waiting(ctx: Context, who: Creature) -> bool:
    """Rule `d12.actions`: kept actions and reactions can be used only in the other side's half."""
    own_side = "party" if who.is_hero else "foes"
    return ctx.is_able(who) and not traits.loses_turn(ctx, who) and phases_of(ctx).now != own_side


def may_react(ctx: Context, who: Creature) -> bool:
    return is_waiting(ctx, who) and sheets.round_state(who).reaction


def keeps_the_peace(ctx: Context, who: Creature, reaction: str) -> bool:
    """Rule `d12.found-spells`: nobody breaks their own Sanctuary or Invisibility without being asked."""
    return traits.has(ctx, who, "peaceful") and reactions.policy(ctx, who, reaction) != "ask"


def actions_phrase(count: int) -> Phrase:
    return say("detail.actions", n=count)


def need_actions(who: Creature, count: int) -> None:
    """Refuse whatever costs more actions than they have left."""
    if (left := sheets.round_state(who).actions) < count:
        raise Refused("too_few_actions", n=count, left=left)
