"""What a referee chooses from in making a ruling, and how the typed parts of one are read."""

import re
from typing import Any, get_args

from msgspec import Struct

from crawler.core.errors import InputError
from crawler.core.geometry import Pos, nearest_first
from crawler.engine.encounters import factions
from crawler.engine.map import mapping
from crawler.engine.model.events import Event
from crawler.engine.model.referee_state import BonusKind
from crawler.engine.referee import base_commands, ruling_commands, sheet_commands, story_commands
from crawler.frontend import sheet_form
from crawler.session.party_files.members import SheetReader, Vocabulary
from crawler.session.session import Session
from crawler.text.catalogue import capital, sentence, t, words
from crawler.world import grid, terrain

LONGEST_REASON = base_commands.LONGEST_REASON
LONGEST_NARRATION = ruling_commands.LONGEST_NARRATION
BONUS_KINDS: tuple[str, ...] = get_args(BonusKind)
DOOR_STATES: tuple[str, ...] = get_args(story_commands.DoorState)
NEEDS_WAIVING = "exceptional_sheet"
"""The refusal of a sheet that the referee may allow all the same."""

_NUMBER_FIRST = re.compile(r"([+-]?)\s*(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:[\s,:;]+(.*))?", re.ASCII)


class Choice(Struct, frozen=True):
    id: str
    name: str
    note: str = ""


class ListedDoor(Struct, frozen=True):
    at: Pos
    name: str
    state: str


class SheetEntry(Struct, frozen=True):
    """A line of a sheet. Each ability and skill has its own."""

    field: str
    name: str
    text: str
    part: str = ""
    """The ability or skill."""


def die_purposes(session: Session) -> list[Choice]:
    purposes = session.ctx.rules.tables.die_purposes
    return [Choice(key, purpose.name, purpose.dice) for key, purpose in purposes.items()]


def rolls_to_call(session: Session, who: int) -> list[Choice]:
    """Those that a creature can make, or with 0 those that the party can."""
    is_hero = not who or session.ctx.creature(who).is_hero
    return [
        Choice(key, sentence(roll.name), t(f"ruling.sort.{roll.sort}"))
        for key, roll in session.ctx.rules.rolls_to_call().items()
        if is_hero or roll.sort == "saves"
    ]


def flags(session: Session) -> dict[str, bool]:
    """The adventure's flags, and whether each is set."""
    return {flag: flag in session.ctx.state.flags for flag in story_commands.flags_of(session.ctx)}


def standings(session: Session) -> list[Choice]:
    ctx = session.ctx
    return [
        Choice(tag, capital(faction.name), f"{factions.points(ctx, tag):+d}")
        for tag, faction in ctx.things.factions.items()
        if tag not in ctx.state.departed
    ]


def standing_limit(session: Session) -> int:
    return session.ctx.tuning.factions.limit


def doors(session: Session, *, secrets: bool) -> list[ListedDoor]:
    """The doors that the party knows on this level, nearest first. With `secrets`, all of them."""
    ctx = session.ctx
    if not ctx.on_a_map:
        return []
    found = []
    for at in nearest_first(ctx.actor.at, grid.find(ctx.here.cells, story_commands.ANY_DOOR)):
        if secrets or mapping.known(ctx, at) in terrain.DOORS:
            name = f"{capital(words(mapping.closure_name(ctx, at)))}, {words(mapping.whither(ctx, at))}"
            found.append(ListedDoor(at, name, t(f"deed.door_state.{story_commands.door_state(ctx, at)}")))
    return found


def number_and_reason(text: str) -> tuple[int | None, str]:
    """Reads `-2 the chain is greasy`. Either part may be left out."""
    text = text.strip().replace("\u2212", "-")
    found = _NUMBER_FIRST.fullmatch(text)
    if not found:
        return None, text
    return int(found[1] + found[2].replace(",", "")), found[3] or ""


def dice_and_reason(text: str) -> tuple[str, str]:
    """Reads `2d6 + 1 bats`."""
    found = re.fullmatch(r"(\S+(?:\s*[-+x*]\s*\d+\b)*)\s*(.*)", text.strip())
    return ("".join(found[1].split()).rstrip(",:"), found[2]) if found else ("", "")


def hidden_news(session: Session) -> list[Event]:
    """What the last command told the referee alone, if the log is not showing such things."""
    if session.referee or not session.events_by_command:
        return []
    return [
        event for event in session.events_by_command[-1] if event.secret and event.is_listed(["referee."])
    ]


# Sheets


def sheet_entries(session: Session, who: int) -> list[SheetEntry]:
    ctx = session.ctx
    character = ctx.creature(who)
    paper = ctx.rules.write_sheet(character)
    known = ctx.rules.sheet_words()
    entries = []
    for field in sheet_commands.EditSheet.entries:
        value = getattr(paper, field)
        label = capital(t(f"paper.entry.{field}"))
        if field in sheet_commands.TABLES:
            for part, name in known.get(field, {}).items():
                entries.append(SheetEntry(field, capital(words(name)), str(value.get(part, "")), part))
        elif field in sheet_commands.LISTS:
            if field in known and value is not None:
                entries.append(
                    SheetEntry(field, label, ", ".join(words(known[field][each]) for each in value))
                )
        elif value != "":
            entries.append(SheetEntry(field, label, str(value)))
    return entries


def sheet_request(session: Session, who: int, entry: SheetEntry, text: str) -> dict[str, Any]:
    """The command that puts what was typed into an entry. Raises `InputError` if it cannot be read."""
    value: Any
    if entry.part:
        number, rest = number_and_reason(text)
        if number is None or rest or not 0 <= number <= 100:
            raise InputError(t("paper.form.number", entry=entry.name, text=text, least=0, most=100))
        value = {entry.part: number}
    elif entry.field in sheet_commands.LISTS and text == sheet_form.CLEAR:
        value = []
    else:
        value = sheet_form.read_entry(entry.field, text)
    if entry.field == "alignment":
        value = _ids(session, entry.field, [value])[0]
    elif entry.field in sheet_commands.LISTS:
        value = _ids(session, entry.field, value)
    return {"do": "ref.sheet", "who": who, entry.field: value}


def _ids(session: Session, field: str, names: list[str]) -> list[str]:
    rules = session.ctx.rules
    reader = SheetReader(rules)
    ids = reader.ids_of(names, Vocabulary(rules.sheet_words()[field]), (), field)
    if reader.problems:
        raise InputError(reader.problems[0].message)
    return ids
