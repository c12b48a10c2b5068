"""Making a game's entry in the hall of records, and keeping it up to date."""

import json
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path

import tomli

from crawler import __version__
from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.engine.referee.setting_commands import SetDice
from crawler.files.locations import MAPS
from crawler.frontend.career import career
from crawler.loading.fingerprint import fingerprint
from crawler.session import hall_of_records
from crawler.session.hall_of_records import CompanyRecord, Venture
from crawler.session.moving import is_same_adventure
from crawler.session.session import Session, table_options
from crawler.text.catalogue import t


def _changed_options(session: Session, options: dict[str, str]) -> dict[str, str]:
    known = table_options(session.ctx.rules.id)
    return {name: value for name, value in options.items() if value != known[name].default}


def _sets_dice(command: str) -> bool:
    return f'"{SetDice.__struct_config__.tag}"' in command and bool(json.loads(command).get("faces"))


def _assistance(session: Session, *, rewound: bool) -> list[str]:
    chosen = _changed_options(session, session.setup.options) | _changed_options(
        session, session.ctx.state.options
    )
    marks = {
        "referee": session.assisted,
        "rewind": rewound or session.undone,
        "set_dice": session.setup.loaded or any(map(_sets_dice, session.commands)),
        "house_rules": set(chosen) - {"ironman"} or session.origin.packs,
    }
    return [mark for mark, applies in marks.items() if applies]


def _argument(name: str) -> str:
    """A file's name as every shell takes it. Quotes would not tame the signs that are left out."""
    name = re.sub(r'["$`\\!%]', "_", name)
    return name if re.fullmatch(r"\w[\w.-]*", name) else f'"./{name}"'


@cache
def _shipped_names() -> dict[str, str]:
    """By title. Only the head of each file is read, since loading them all would hold up a key."""
    names = {}
    for path in (*MAPS.glob("*.toml"), *MAPS.glob("*/adventure.toml")):
        head = tomli.loads(path.read_text("utf-8").partition("\n[")[0])
        names[head["title"]] = path.stem if path.parent == MAPS else path.parent.name
    return names


def _venture(session: Session, adventure: Adventure, endings: list[str], *, is_first: bool) -> Venture:
    """Only names are given, since the folders on this machine are no use to a friend."""
    venture = Venture(adventure.title, list(endings))
    packs = [_argument(Path(pack).name) for pack in session.origin.packs]
    with_packs = "".join(f" --pack {pack}" for pack in packs)
    source = Path(session.origin.adventure)
    recipe = adventure.generated
    if recipe and recipe.fingerprint == fingerprint(adventure):
        name = f"dungeon-{recipe.seed}.toml"
        shape = f"--levels {len(adventure.levels)} --level {adventure.party_level} --size {recipe.size}"
        made_with = with_packs if recipe.with_packs else ""
        venture.commands = [f"crawler generate --seed {recipe.seed} {shape}{made_with} -o {name}"]
        venture.needs = [] if packs or not recipe.with_packs else [t("records.share.its_packs")]
    elif is_first and session.origin.adventure:
        is_shipped = source.parent in (Path(), MAPS) and source.stem == _shipped_names().get(adventure.title)
        name = source.stem if is_shipped else _argument(source.name)
        venture.needs = [] if is_shipped else [name]
    elif adventure.title in _shipped_names():
        name = _shipped_names()[adventure.title]
    else:
        return venture
    play = f"crawler play {name} --rules {session.ctx.rules.id}{with_packs}"
    if is_first:
        play += f" --seed {session.setup.seed}"
    for option, value in _changed_options(session, session.setup.options).items():
        play += f" --option {option}={value}"
    venture.commands = [*venture.commands, play]
    venture.needs = [*venture.needs, *packs]
    return venture


def _ventures(session: Session) -> list[Venture]:
    """The present one comes last."""
    state = session.ctx.state
    visited = [(session.editions[left.edition], left.state.endings) for left in state.elsewhere.values()]
    visited.append((session.ctx.adventure, state.endings))
    first = session.editions[0] if session.editions else session.ctx.adventure
    return [
        _venture(session, adventure, endings, is_first=is_same_adventure(adventure, first))
        for adventure, endings in visited
    ]


def record_of(session: Session, *, rewound: bool = False) -> CompanyRecord:
    state = session.ctx.state
    summary = career(session)
    return CompanyRecord(
        id=session.id,
        name=t("records.name", leader=session.setup.party[0].name),
        rules=session.ctx.rules.id,
        began=date.today(),
        played=date.today(),
        outcome=state.ending or ("wiped" if state.wiped else ""),
        version=__version__,
        moves=len(session.commands),
        ironman=session.ironman,
        assisted=_assistance(session, rewound=rewound),
        deeds=summary.deeds,
        living=[fate.lines[0] for fate in summary.fates if not fate.is_dead],
        deaths=[" ".join(fate.lines[:-1]) for fate in summary.fates if fate.is_dead],
        adventures=_ventures(session),
    )


def _milestones(session: Session) -> object:
    """Changes with whatever must be in the hall at once. It is cheap enough to ask after every command."""
    state = session.ctx.state
    dead = len(state.fallen) + sum(1 for who in state.party if who.death)
    return dead, len(state.endings), state.ending, state.home, state.adventure, session.assisted


class RecordKeeper:
    """Writes one game's entry: at once for a death, an ending or a homecoming, and else when asked."""

    def __init__(self, session: Session, warn: Callable[[InputError], object]) -> None:
        self.session = session
        self.rewound = False
        self._warn = warn
        self._has_warned = False
        self._opened_at = self._version()
        self._entered_at: tuple[int, int] | None = None
        self._milestones = _milestones(session)

    def _version(self) -> tuple[int, int]:
        return len(self.session.commands), self.session.revision

    def after_change(self) -> None:
        if self._milestones != _milestones(self.session):
            self.bring_up_to_date()

    def close(self) -> None:
        """There is no screen left to warn on. The save has it all, and is entered when it is next opened."""
        self._has_warned = True
        self.bring_up_to_date()

    def bring_up_to_date(self) -> None:
        """A lesson has no entry, nor has a game with no move. Only looking at an older save changes none."""
        session = self.session
        self._milestones = _milestones(session)
        has_moved = session.commands or self.rewound
        if session.ctx.state.course or not has_moved or self._entered_at == self._version():
            return
        try:
            record = record_of(session, rewound=self.rewound)
            since, _ = self._entered_at or self._opened_at
            hall_of_records.enter(record, since, only_if_further=self._version() == self._opened_at)
        except InputError as fault:
            if not self._has_warned:
                self._has_warned = True
                self._warn(fault)
        else:
            self._entered_at = self._version()
