"""Where the party is and what the game is waiting for. These views are cheap enough to read at every key."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from msgspec import Struct

from crawler.core.geometry import Pos
from crawler.session.session import Session

if TYPE_CHECKING:
    from crawler.documents.rulebook import Book


class Situation(Struct, frozen=True):
    mode: str
    on_a_map: bool
    """In a dungeon or an outdoor encounter: neither in town nor travelling."""
    in_town: bool
    travelling: bool
    """On the region map."""
    has_region: bool
    in_fight: bool
    adventure: str
    """Changes when the company moves on. Two adventures may have levels with one id."""
    level_id: str
    actor_at: Pos
    """Where the one whose decision it is stands."""
    leader_at: Pos
    anyone_standing: bool
    wiped_out: bool


class GameInfo(Struct, frozen=True):
    """What does not change until the company moves on."""

    title: str
    intro: str
    rules_id: str
    is_lesson: bool


def mode(session: Session) -> str:
    """The kind of decision that is pending: explore, turn, home, region, question, dice, step or over."""
    decision = session.ctx.state.pending
    return decision.mode() if decision else "over"


def situation(session: Session) -> Situation:
    ctx = session.ctx
    return Situation(
        mode=mode(session),
        on_a_map=ctx.on_a_map,
        in_town=ctx.state.home,
        travelling=ctx.state.abroad,
        has_region=bool(ctx.land),
        in_fight=bool(ctx.state.fight),
        adventure=ctx.state.adventure,
        level_id=ctx.state.site,
        actor_at=ctx.actor.at,
        leader_at=ctx.leader.at,
        anyone_standing=bool(ctx.walkers),
        wiped_out=ctx.state.wiped,
    )


def game_info(session: Session) -> GameInfo:
    ctx = session.ctx
    return GameInfo(ctx.adventure.title, ctx.adventure.intro, ctx.rules.id, is_lesson=bool(ctx.state.course))


def rulebook_of(session: Session) -> "Book":
    """The rules of this game, with its adventure's house rules."""
    from crawler.documents.rulebook import Book

    return Book.of_game(session.ctx)


def reading(session: Session) -> AbstractContextManager[None]:
    """Views read inside this block share their work. Send no command inside it."""
    return session.ctx.unchanging()
