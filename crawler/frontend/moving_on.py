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

_SEEDS_TRIED = 100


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


def titles_met(session: Session) -> list[str]:
    return [adventure.title for adventure in (session.ctx.adventure, *left_behind(session).values())]


def new_dungeon(
    session: Session, seed: int | None = None, levels: int = 3, level: int = 0, size: str = "medium"
) -> Adventure:
    """By default it is made for the company's level, with a story that is new to them while any is."""
    # Imported late, because the generator would slow every start.
    from crawler.authoring.generating import generate
    from crawler.authoring.generating.stories.telling import freshest_seed

    extra = adventures.load_packs(packs_of(session))
    if seed is None:
        seeds = random.SystemRandom().sample(range(SEEDS), _SEEDS_TRIED)
        seed = freshest_seed(seeds, titles_met(session), extra)
    return generate(seed, levels=levels, party_level=level or company_level(session), extra=extra, size=size)


def left_behind(session: Session) -> dict[str, Adventure]:
    """By name, the most lately left first."""
    elsewhere = session.ctx.state.elsewhere
    return {name: session.editions[elsewhere[name].edition] for name in reversed(elsewhere)}


def _destination(label: str, about: list[str], adventure: Adventure) -> Destination:
    level = t("move_on.for_level", n=adventure.party_level)
    return Destination(label, level, list(filter(None, about)), lambda: adventure)


def destinations(session: Session) -> list[Destination]:
    """The installed adventures that are new to the company, new dungeons, and every one that it has left."""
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
    makers = {
        "new_dungeon": partial(new_dungeon, session),
        "short_dungeon": partial(new_dungeon, session, levels=1, size="small"),
    }
    for name, make in makers.items():
        about = [t(f"move_on.{name}_text", n=level), t("move_on.arrival")]
        found.append(Destination(t(f"move_on.{name}"), t("move_on.for_level", n=level), about, make))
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
