"""Who is present, by name and place, and whom and what an option is about."""

from msgspec import Struct

from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.engine.game import Option
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.session.session import Session
from crawler.text.catalogue import t


class Someone(Struct, frozen=True):
    id: int
    name: str
    in_a_sentence: Word
    """Such as "the orc"."""
    at: Pos
    is_hero: bool
    letter: str
    """What tells it apart from like foes in a fight, or a blank."""


class OptionItem(Struct, frozen=True):
    """The carried item that an option uses."""

    name: Word
    owner: str
    slot: str
    """In words, such as "belt"."""


def someone(session: Session, who: Creature) -> Someone:
    return Someone(who.id, who.name, session.ctx.name(who), who.at, who.is_hero, session.ctx.letter_of(who))


def actor(session: Session) -> Someone:
    """Whoever's decision it is. It is a monster when the referee plays them by hand."""
    return someone(session, session.ctx.actor)


def walkers(session: Session) -> list[Someone]:
    """The members who are on their feet, in marching order."""
    return [someone(session, who) for who in session.ctx.walkers]


def foes_in_sight(session: Session) -> list[Someone]:
    ctx = session.ctx
    if not ctx.on_a_map or not ctx.walkers or ctx.state.ending:
        return []
    return [someone(session, who) for who in monsters.perceived(ctx)]


def find(session: Session, creature_id: int) -> Someone | None:
    """For an id that the game itself has given out, in a view or an option."""
    who = session.ctx.find(creature_id)
    return someone(session, who) if who else None


def named_by(session: Session, option: Option, field: str) -> Someone | None:
    """The creature in one field of an option's command, such as `who` or `target`."""
    return find(session, option.command.get(field, 0))


def item_of(session: Session, option: Option) -> OptionItem | None:
    ctx = session.ctx
    found = inventory.find_item(ctx.state.party, option.command.get("item", 0))
    if not found:
        return None
    owner, item = found
    return OptionItem(inventory.name_of(ctx, item), owner.name, t(f"slot_title.{item.slot}").lower())
