"""Keeping the referee's commands out of the players' log, where they touch what the party cannot know."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from crawler.engine.model.command import Command
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters


def _unseen_monsters(ctx: Context) -> set[int]:
    if not ctx.on_a_map:
        return set()
    return {who.id for who in ctx.monsters} - {who.id for who in monsters.perceived(ctx)}


@contextmanager
def kept_from_players(ctx: Context, command: Command) -> Iterator[None]:
    """Goes round a command. Its events become secret if it says `secret`, or concerns an unseen monster."""
    if command.group != "referee":
        yield
        return
    told = len(ctx.events)
    unseen = _unseen_monsters(ctx)
    present = {who.id for who in ctx.state.monsters}
    state = ctx.state
    credit = (state.foe_xp, dict(state.slain), copy.deepcopy(state.lore))
    yield
    has_brought_unseen = bool(_unseen_monsters(ctx) - present)
    if getattr(command, "secret", False) or getattr(command, "who", 0) in unseen or has_brought_unseen:
        for event in ctx.events[told:]:
            event.secret = True
        # A monster that is struck down out of sight must not turn up in the haul or the bestiary.
        state.foe_xp, state.slain, state.lore = credit
