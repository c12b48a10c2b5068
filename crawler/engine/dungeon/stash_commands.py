"""Hiding treasure that cannot be carried yet."""

from collections.abc import Iterable
from typing import Self

from crawler.core.clock import TURN
from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.engine.base_commands import need_light
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import rivals
from crawler.engine.items import inventory, loot_commands
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item


class Stash(Command, tag="stash"):
    """Hides the treasure within reach where it lies, so that rivals miss it."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls()] if loot_commands.piles_in_reach(ctx) else []

    def _piles(self, ctx: Context) -> dict[Pos, list[Item]]:
        """The piles in reach that lie in plain sight, less any that the party suspects of a trap."""
        exposed = rivals.in_plain_sight(ctx, ctx.state.site)
        near = [at for at in loot_commands.piles_in_reach(ctx) if at in exposed]
        return {at: exposed[at] for at in near if not mapping.is_suspect(mapping.note(ctx, at))}

    def _seconds(self, ctx: Context) -> int:
        return ctx.tuning.stash_turns * TURN

    def check(self, ctx: Context) -> None:
        if not self._piles(ctx):
            raise Refused("nothing_to_stash")
        need_light(ctx)

    def quote(self, ctx: Context) -> Quote:
        piles = self._piles(ctx)
        what = listed(inventory.names_of(ctx, [item for pile in piles.values() for item in pile]))
        detail = listed([say("detail.rivals", chance=ctx.tuning.town.rival_chance)])
        label = say("option.stash", what=what)
        return Quote(label, self._seconds(ctx), detail=detail, at=next(iter(piles)), rule="town.rivals")

    def run(self, ctx: Context) -> None:
        piles = self._piles(ctx)
        for at in piles:
            ctx.here.stashes.append(at)
            mapping.annotate(ctx, at).passed_over = True
        what = listed(inventory.names_of(ctx, [item for pile in piles.values() for item in pile]))
        ctx.emit("rivals.stashed", rule="town.rivals", tone="good", items=what)
        timekeeping.spend(ctx, self._seconds(ctx))
