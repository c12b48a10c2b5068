"""Where the company can go from town, and writing it to a party file.

`LiveGame.move_on` makes the move, and takes any adventure.
"""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from msgspec import Struct

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.documents.exports import Export
from crawler.engine.model.command import Refused
from crawler.engine.town import moving_on
from crawler.files.portable import namesake
from crawler.frontend import party_sources
from crawler.loading import adventures
from crawler.session import moving
from crawler.session.launch import SEEDS
from crawler.session.party_files import writing
from crawler.session.session import Session
from crawler.text.catalogue import clean, sentence, t


class Destination(Struct, frozen=True):
    label: str
    level: str
    """The level that it is meant for, in words."""
    about: list[str]
    adventure: Callable[[], Adventure]


def is_offered(session: Session) -> bool:
    return not session.ctx.state.course


def why_not(session: Session) -> str:
    """Blank if the company could leave now."""
    try:
        moving_on.check_can_leave(session.ctx)
    except Refused as refusal:
        return sentence(refusal.phrase)
    return ""


def company_level(session: Session) -> int:
    return round(mean(who.level for who in session.ctx.adventurers or session.ctx.state.party))


def packs_of(session: Session) -> list[Path]:
    """Those that the game began with, if they are still there."""
    return [path for path in map(Path, session.origin.packs) if path.exists()]


def installed(session: Session, name: str) -> Adventure:
    return adventures.load(name, packs_of(session))


def new_dungeon(session: Session, seed: int | None = None, levels: int = 3, level: int = 0) -> Adventure:
    """By default it is made for the company's level, from a seed that nobody has chosen."""
    # Imported late, because the generator would slow every start.
    from crawler.authoring.generating import generate

    if seed is None:
        seed = random.SystemRandom().randrange(SEEDS)
    extra = adventures.load_packs(packs_of(session))
    return generate(seed, levels=levels, party_level=level or company_level(session), extra=extra)


def left_behind(session: Session) -> dict[str, Adventure]:
    """By name, the most lately left first."""
    elsewhere = session.ctx.state.elsewhere
    return {name: session.editions[elsewhere[name].edition] for name in reversed(elsewhere)}


def _destination(label: str, about: list[str], adventure: Adventure) -> Destination:
    level = t("move_on.for_level", n=adventure.party_level)
    return Destination(label, level, list(filter(None, about)), lambda: adventure)


def destinations(session: Session) -> list[Destination]:
    """The installed adventures that are new to the company, a new dungeon, and every one that it has left."""
    left = list(left_behind(session).values())
    found = []
    for name in adventures.installed():
        try:
            adventure = installed(session, name)
        except InputError:
            continue
        if not any(moving.is_same_adventure(known, adventure) for known in (session.ctx.adventure, *left)):
            about = [clean(adventure.summary), t("move_on.arrival")]
            found.append(_destination(clean(adventure.title), about, adventure))
    level = company_level(session)
    about = [t("move_on.new_dungeon_text", n=level), t("move_on.arrival")]
    label = t("move_on.new_dungeon")
    found.append(Destination(label, t("move_on.for_level", n=level), about, partial(new_dungeon, session)))
    for adventure in left:
        label = t("move_on.go_back", title=adventure.title)
        found.append(_destination(label, [t("move_on.go_back_text")], adventure))
    return found


def party_file(session: Session, autosave: Path) -> Export:
    """The company as a file among the saves, under a name that is free."""
    path = namesake(autosave.parent / party_sources.FOLDER / "company.toml")
    return Export(path, writing.to_toml(session.ctx)).under_spare_name()


def write_party_file(session: Session, autosave: Path) -> str:
    """Returns what to tell the player."""
    export = party_file(session, autosave)
    export.write_among_saves()
    return t("party_file.written", path=str(export.path), names=[who.name for who in session.ctx.adventurers])
