"""A party that is being made, kept on disk from its first character until its game has been saved.

Each party has a JSON file in `parties/`, among the saves, which also holds the new game's choices and its
adventure. Start at `NewParty` for making one, and at `find` for coming back to it.
"""

import os
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from crawler.content.adventure import Adventure
from crawler.core.dice import Streams
from crawler.core.errors import InputError
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Record, from_plain, to_plain
from crawler.engine.creatures.creation import Draft, random_name
from crawler.engine.model.creature import Creature
from crawler.files import portable
from crawler.loading import assets
from crawler.session import path_checks
from crawler.session.launch import Launch
from crawler.session.session import BAD_STATE_ERRORS, Session, choose_options
from crawler.text.catalogue import system_reason, t

FORMAT = 1
FOLDER = "parties"


class _File(msgspec.Struct):
    """A party's file. Unknown keys are allowed, so that any version can read another's format number."""

    format: int
    crc: int = 0
    work: msgspec.Raw = msgspec.Raw()
    adventure: msgspec.Raw = msgspec.Raw()

    def checksum(self) -> int:
        return zlib.crc32(self.work, zlib.crc32(self.adventure))


class _SavedMember(Record):
    """Has either a draft, or a finished creature if the character was made at random."""

    draft: dict[str, Any] | None = None
    creature: Creature | None = None


class _SavedParty(Record):
    rules: str
    options: dict[str, str]
    dice: Streams
    members: list[_SavedMember]
    seed: int | None = None
    half_made: dict[str, Any] | None = None
    page: int = 0
    level: int | None = None
    typed: dict[str, str] = {}


class NewParty:
    """A party that is being made. Front ends call `keep` after every change to it."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.adventure = launch.read_adventure()
        self.rules = assets.rule_set(launch.rules_id(), self.adventure)
        self.rules.options = choose_options(self.rules.id, launch.options)
        self.level = min(launch.level or self.adventure.party_level, self.rules.top_level())
        self.dice = Streams(launch.pick_seed())
        self.members: list[Draft | Creature] = []
        self.half_made: Draft | None = None
        """A character who has been begun, and has not yet joined the members."""
        self.page = 0
        """The page of creation that the half-made character has reached."""
        self.typed: dict[str, str] = {}
        """The entries of a paper sheet that is being typed in."""
        self._path: Path | None = None
        self._written = b""
        self._failing = False
        self._has_begun = False
        self._adventure_json = msgspec.Raw(msgspec.json.encode(self.adventure))

    @property
    def characters(self) -> list[Creature]:
        return [member.character() if isinstance(member, Draft) else member for member in self.members]

    @property
    def names(self) -> list[str]:
        names = [each.name for each in (*self.members, self.half_made) if each]
        return [*names, self.typed.get("name", "?")] if self.typed else names

    @property
    def has_room(self) -> bool:
        return len(self.names) < self.rules.tuning.largest_party

    def summary(self) -> Phrase:
        names = listed(self.names)
        return say("roster.kept_summary", title=self.adventure.title, names=names, rules=self.rules.id)

    def _fresh_name(self) -> str:
        return random_name(assets.tuning(), self.dice, self.names)

    def character_to_make(self) -> Draft:
        """The one who is half made, or else a new one."""
        if not self.half_made:
            self.half_made = self.rules.draft(self.dice, self._fresh_name(), self.level)
            self.page = 0
        return self.half_made

    def add_half_made(self) -> None:
        assert self.half_made
        self.members.append(self.half_made)
        self.half_made = None

    def add_random(self) -> None:
        callings = self.rules.callings()
        calling = callings[self.dice.die(len(callings), "generation") - 1]
        self.members.append(self.rules.quick_character(self.dice, self._fresh_name(), calling, self.level))

    def start_game(self) -> Session:
        """Starts the game. The party's file stays until the game has been saved."""
        session = self.launch.open(self.characters)
        session.when_saved = self._forget
        return session

    def keep(self) -> None:
        """Write the party down if it has changed. A disk that goes on failing raises `InputError` once."""
        if self._has_begun:
            return
        try:
            if self.names:
                self._write()
            else:
                self.discard()
        except InputError:
            was_failing = self._failing
            self._failing = True
            if not was_failing:
                raise
        else:
            self._failing = False

    def discard(self) -> None:
        if path := self._own_file():
            try:
                path.unlink()
            except OSError as fault:
                raise InputError(
                    t("session.cannot_remove", path=str(path), why=system_reason(fault))
                ) from None
        self._path = None
        self._written = b""

    def _forget(self) -> None:
        """Removes the party's file once its game is saved. If that fails, it is merely offered again."""
        self._has_begun = True
        with suppress(InputError):
            self.discard()

    def _own_file(self) -> Path | None:
        """The party's file, or None if another game has changed it since and so taken it over."""
        with suppress(OSError):
            if self._path and self._path.read_bytes() == self._written:
                return self._path
        return None

    def _write(self) -> None:
        data = self._encoded()
        if data == self._written:
            return
        folder = self.launch.save_dir / FOLDER
        path = self._own_file() or folder / f"party-{os.urandom(4).hex()}.json"
        path_checks.check_not_link(folder)
        try:
            portable.write_atomically(path, data)
        except OSError as fault:
            why = system_reason(fault)
            raise InputError(t("session.cannot_keep_party", folder=str(folder), why=why)) from None
        self._path = path
        self._written = data

    def _encoded(self) -> bytes:
        members = [
            _SavedMember(draft=member.choices())
            if isinstance(member, Draft)
            else _SavedMember(creature=member)
            for member in self.members
        ]
        work = _SavedParty(self.rules.id, self.launch.options, self.dice, members, self.launch.seed)
        work.level = self.launch.level
        work.typed = self.typed
        if self.half_made:
            work.half_made = self.half_made.choices()
            work.page = self.page
        work_json = msgspec.Raw(msgspec.json.encode(to_plain(work)))
        file = _File(FORMAT, work=work_json, adventure=self._adventure_json)
        file.crc = file.checksum()
        return msgspec.json.encode(file)

    @classmethod
    def read(cls, launch: Launch, path: Path) -> "NewParty | None":
        """Reads and checks a party's file. Returns None if a newer version wrote it."""
        data = path.read_bytes()
        file = msgspec.json.decode(data, type=_File)
        if file.format > FORMAT:
            return None
        if file.crc != file.checksum():
            raise ValueError("its checksum is wrong")
        work = from_plain(msgspec.json.decode(file.work), _SavedParty)
        adventure = msgspec.json.decode(file.adventure, type=Adventure)
        choose_options(work.rules, work.options)
        # The adventure has its packs in it already.
        launch = replace(launch, adventure=None, made=adventure, packs=[], load=None)
        party = cls(replace(launch, rules=work.rules, options=work.options, seed=work.seed, level=work.level))
        party._restore(work)
        party._path = path
        party._written = data
        return party

    def _restore(self, work: _SavedParty) -> None:
        def draft_from(choices: dict[str, Any]) -> Draft:
            draft = self.rules.draft(self.dice, "", self.level)
            draft.restore(choices)
            draft.pages()
            self.rules.describe(draft.character())
            return draft

        self.typed = work.typed
        self.members = [member.creature or draft_from(member.draft or {}) for member in work.members]
        for who in self.characters:
            self.rules.describe(who)
        if work.half_made:
            self.half_made = draft_from(work.half_made)
            self.page = min(work.page, len(self.half_made.pages()) - 1)
        # Last, because making the drafts again has rolled dice.
        self.dice.seed = work.dice.seed
        self.dice.drawn = work.dice.drawn


def files(save_dir: Path) -> list[tuple[float, Path]]:
    """The parties' files with when each was last changed, newest first. Links are not followed."""
    found = []
    for path in (save_dir / FOLDER).glob("party-*.json"):
        with suppress(OSError):
            if path.is_file() and not (path.is_symlink() or path.parent.is_symlink()):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def find(launch: Launch) -> tuple[list[NewParty], list[Phrase]]:
    """The parties to go on with, newest first, and what to say of files that could not be read."""
    parties = []
    faults = []
    for _, path in files(launch.save_dir):
        try:
            party = NewParty.read(launch, path)
        except OSError as fault:
            faults.append(say("roster.kept_unreadable", path=str(path), why=fault.strerror or ""))
        except (InputError, msgspec.MsgspecError, *BAD_STATE_ERRORS):
            faults.append(say("roster.kept_damaged", path=str(_set_aside(path))))
        else:
            if party:
                parties.append(party)
            else:
                faults.append(say("roster.kept_newer", path=str(path)))
    return parties, faults


def _set_aside(path: Path) -> Path:
    """Renames a damaged file so that it is not offered again. Returns where it is afterwards."""
    try:
        return path.rename(path.with_name(f"{path.stem}-{os.urandom(4).hex()}.damaged"))
    except OSError:
        return path
