"""What each member has gained with a level, and what they have still to choose."""

from msgspec import Struct
from msgspec.structs import replace

from crawler.core.phrase import say
from crawler.engine.game import Option
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.town_state import TallyRow
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t

VERBS = ("train", "learn")


class LevelUp(Struct, frozen=True):
    who: int
    name: str
    heading: str
    is_new: bool
    """The level came with the last expedition."""
    gains: list[str]
    to_choose: list[str]


def level_ups(session: Session) -> list[LevelUp]:
    """For each member who has just gained a level, or has something left to spend."""
    ctx = session.ctx
    rows = {row.name: row for row in ctx.state.tally.rows if row.gained} if ctx.state.tally else {}
    found = []
    for who in ctx.state.party:
        role = ctx.role_of(who)
        if role and not role.classed:
            continue
        row = rows.get(who.name)
        to_choose = [sentence(each) for each in ctx.rules.still_to_choose(who)]
        if row or to_choose:
            heading = t("level_up.reaches" if row else "level_up.stands", name=who.name, level=who.level)
            gains = _gains(session, who, row) if row else []
            found.append(LevelUp(who.id, who.name, heading, bool(row), gains, to_choose))
    return found


def _gains(session: Session, who: Creature, row: TallyRow) -> list[str]:
    before = replace(who, level=row.level - row.levels)
    gains = [sentence(gain) for gain in session.ctx.rules.level_gains(before, who)]
    for event in reversed(session.log):
        if event.type is EventType.LEVEL_GAINED and event.phrase.params["who"] == who.name:
            line = sentence(say("level_up.hit_points", n=event.phrase.params["n"]))
            working = [
                t("level_up.rolled", working=formatting.brief(roll)) for roll in event.rolls if roll.faces
            ]
            return [line, *working, *gains]
    return gains


def choices(session: Session, who: int) -> list[Option]:
    """The commands that spend what this member's levels have brought."""
    studies = session.options(verbs=["work"]) if session.ctx.rules.schools(session.ctx.creature(who)) else []
    options = [*session.options(verbs=VERBS), *(each for each in studies if each.command["job"] == "level")]
    return [option for option in options if option.command["who"] == who]


def label_of(option: Option) -> str:
    """Without the member's name, which heads the page."""
    label = option.quote.label
    if option.command["do"] in VERBS:
        return sentence(say(f"level_up.{option.command['do']}", **label.params))
    return t("level_up.research", level=option.command["level"], n=option.command["days"])
