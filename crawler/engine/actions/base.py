"""What commands aimed at a nearby cell, or given to one member, have in common."""

from collections.abc import Iterable
from typing import Self

from crawler.content.effects import Difficulty
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.core.rolls import Check
from crawler.engine import knowledge, lighting
from crawler.engine.command import Command, Refused
from crawler.engine.context import Context
from crawler.engine.ruleset import Challenge
from crawler.engine.state import Creature


class AtCell(Command):
    """A command about a cell within reach."""

    at: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(at) for at in knowledge.points_of_interest(ctx)]

    def check(self, ctx: Context) -> None:
        if not knowledge.within_reach(ctx, self.at):
            raise Refused("out_of_reach")

    def subject(self, ctx: Context) -> Phrase:
        """The door or chest, and where it is."""
        return say(
            "name.placed", what=knowledge.closure_name(ctx, self.at), where=knowledge.whither(ctx, self.at)
        )


def member(ctx: Context, member_id: int, among: list[Creature] | None = None) -> Creature:
    for who in ctx.walkers if among is None else among:
        if who.id == member_id:
            return who
    raise Refused("no_such_member")


def need_light(ctx: Context) -> None:
    if not lighting.can_see(ctx):
        raise Refused("too_dark")


def best_at(ctx: Context, challenges: Iterable[Challenge]) -> tuple[Creature, Check] | None:
    """Whoever has the best odds; of equals, the one nearest the front."""
    tries = [(c.who, check) for c in challenges if (check := ctx.rules.challenge(ctx, c))]
    return max(tries, key=lambda entry: entry[1].chance(), default=None)


def tinkerer(ctx: Context, at: Pos, challenge: str, difficulty: Difficulty) -> tuple[Creature, Check]:
    """The best member who has not tried this object at their present level."""
    fresh = [who for who in ctx.walkers if not ctx.was_done(at, try_token(challenge, who))]
    best = best_at(ctx, (Challenge(challenge, who, difficulty) for who in fresh))
    if not best or not best[1].chance():
        raise Refused("all_have_tried" if len(fresh) < len(ctx.walkers) else "no_chance", at)
    return best


def try_token(challenge: str, who: Creature) -> str:
    return f"{challenge}:{who.id}:{who.level}"


def deftest(ctx: Context) -> tuple[Creature, Check]:
    best = best_at(ctx, (Challenge("sleight", who) for who in ctx.walkers))
    if not best or not best[1].chance():
        raise Refused("no_chance")
    return best
