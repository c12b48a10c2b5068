"""What commands aimed at a nearby cell, or given to one member, have in common."""

from collections.abc import Iterable
from typing import Self

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.map import lighting, mapping
from crawler.engine.model.command import Command, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


class AtCell(Command):
    """A command about a cell within reach."""

    at: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(at) for at in mapping.points_of_interest(ctx)]

    def check(self, ctx: Context) -> None:
        if not mapping.within_reach(ctx, self.at):
            raise Refused("out_of_reach")

    def subject(self, ctx: Context) -> Phrase:
        """The door or chest, and where it is."""
        return say(
            "name.placed", what=mapping.closure_name(ctx, self.at), where=mapping.whither(ctx, self.at)
        )


def member(ctx: Context, member_id: int, among: list[Creature] | None = None) -> Creature:
    """The member with this id, who must be one of `among`, or by default of those on their feet."""
    if among is None:
        among = ctx.walkers
    for who in among:
        if who.id == member_id:
            return who
    raise Refused("no_such_member")


def need_light(ctx: Context) -> None:
    if not lighting.can_see(ctx):
        raise Refused("too_dark")
