"""Whose half of the round it is, and the reactions that the other side may take in it."""

from typing import Literal

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.combat import fights
from crawler.engine.creatures import traits
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import Tracker
from crawler.rules.d12.characters import sheets

Side = Literal["party", "foes"]


class Phases(Tagged, Tracker, tag="d12.phases"):
    """Rule `d12.round`: which side goes first in every round, and whose half it is now."""

    first: Side
    now: Side
    chosen: int = 0
    """The member who is acting."""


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


def actions_phrase(count: int) -> Phrase:
    return say("detail.actions", n=count)


def need_actions(who: Creature, count: int) -> None:
    """Refuse whatever costs more actions than they have left."""
    if (left := sheets.round_state(who).actions) < count:
        raise Refused("too_few_actions", n=count, left=left)
