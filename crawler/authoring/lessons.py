"""Reading a lesson past every fault, and trying it by playing its own advice."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import msgspec
import tomli

from crawler.content.adventure import Adventure
from crawler.content.lesson import FORMAT, GO, Aside, Beat, Cue, Hint, Lesson, Signs, each
from crawler.core.errors import InputError
from crawler.engine.lessons import advice, lesson_conditions
from crawler.engine.model.command import Command
from crawler.files.locations import ASSETS
from crawler.loading import adventures, assets, lessons, validation
from crawler.loading.documents import Document, Fault, FaultError
from crawler.loading.positions import Key
from crawler.loading.rulebook import rulebook
from crawler.loading.validation import did_you_mean
from crawler.session import schooling
from crawler.session.session import choose_options
from crawler.text import blanks, coaching
from crawler.text.catalogue import templates

LONGEST_CUE = 156
"""What two lines of the coach's panel hold on the smallest screen."""


class LoadedLesson(NamedTuple):
    lesson: Lesson
    adventure: Adventure


def load(name: str) -> LoadedLesson:
    """By name or path, whole or not at all."""
    document, found = _read(lessons.locate(name))
    if faults := sorted(document.faults, key=lambda fault: fault.line):
        raise FaultError(faults[0], len(faults) - 1)
    assert found
    return found


def first_for(rules_id: str | None) -> str:
    """The lesson that `crawler demo` starts when none is named."""
    if not rules_id:
        return lessons.DEFAULT
    assets.tables(rules_id)
    for name in lessons.installed():
        if schooling.rules_of(load(name).lesson) == rules_id:
            return name
    raise InputError(f"there is no lesson for {rules_id}")


def check(path: Path) -> tuple[list[Fault], list[Fault]]:
    """Errors and warnings. A lesson that reads soundly is then played from its start to its end."""
    document, found = _read(path)
    doubts = list(_trial(document, found)) if found and not document.faults else []
    return sorted(document.faults, key=lambda fault: fault.line), doubts


def _read(path: Path) -> tuple[Document, LoadedLesson | None]:
    try:
        document = Document.read_past_faults(path)
    except FaultError as error:
        return Document(path, "", {}, [error.fault]), None
    if document.faults and not document.data:
        return document, None
    if {"state", "setup"} <= set(document.data):
        document.complain((), "this is a saved game, not a lesson; open it with `crawler play --load`")
        return document, None
    if isinstance(version := document.data.get("format"), int) and version > FORMAT:
        document.complain(("format",), f"written for format {version}; this game reads up to {FORMAT}")
        return document, None
    if not lessons.is_lesson(path):
        document.complain((), "this is not a lesson: it has no `adventure` and no [[beats]]")
        return document, None
    if (fitted := validation.sift(document.data, Lesson, (), document.complain)) is validation.MISFIT:
        return document, None
    lesson = msgspec.convert(fitted, Lesson)
    key: Key = ("rules",)
    try:
        assets.tables(schooling.rules_of(lesson))
        key = ("adventure",)
        adventure = adventures.load(lessons.adventure_of(path, lesson.adventure))
    except InputError as fault:
        document.complain(key, str(fault))
        return document, None
    # With a part left out, the rest would be blamed at the wrong lines.
    if not document.faults:
        _Names(document, lesson, adventure).check()
    return document, LoadedLesson(lesson, adventure)


def _typical(blank: re.Match[str]) -> str:
    """Something as long as a blank will be."""
    return blank[1].removeprefix(coaching.ON_SCREEN) if blank[1].startswith(coaching.ON_SCREEN) else "." * 6


def _trial(document: Document, found: LoadedLesson) -> Iterator[Fault]:
    lesson = found.lesson
    for key, cue in _cues(lesson):
        if len(blanks.BLANK.sub(_typical, cue.text)) > LONGEST_CUE:
            yield document.fault((*key, "text"), f"over {LONGEST_CUE} characters: it crowds a small screen")
    try:
        state = schooling.start(*found, len(lesson.beats)).ctx.state
    except schooling.StuckError as fault:
        document.complain(("beats", fault.beat), str(fault))
        return
    assert state.course
    for number, beat in enumerate(lesson.beats):
        if state.course.outcomes.get(beat.id) != "met":
            yield document.fault(("beats", number), f"a player who does as the coach says misses {beat.id!r}")
    for rule, faces in state.dice.loaded.items():
        if faces:
            why = "no such roll is made, or its die is too small"
            yield document.fault(("loaded", rule), f"the {faces[0]} loaded for {rule} never comes up: {why}")


def _cues(lesson: Lesson) -> Iterator[tuple[Key, Cue]]:
    yield from ((("hints", n), hint) for n, hint in enumerate(lesson.hints))
    for number, beat in enumerate(lesson.beats):
        yield ("beats", number), beat
        yield from ((("beats", number, "hints", n), hint) for n, hint in enumerate(beat.hints))


@cache
def _actions() -> list[str]:
    tables = tomli.loads((ASSETS / "keys.toml").read_text("utf-8"))
    return [name for table in ("commands", "screens", "lesson") for name in tables[table]]


def _verbs() -> dict[str, set[str]]:
    """Each kind of command, with the keys that it takes."""
    verbs = {GO: {"do"}}
    waiting = [Command]
    while waiting:
        kind = waiting.pop()
        verbs.setdefault(str(kind.__struct_config__.tag), {"do"}).update(kind.__struct_fields__)
        waiting += kind.__subclasses__()
    return verbs


@dataclass
class _Names:
    """Everything that a lesson names must exist."""

    document: Document
    lesson: Lesson
    adventure: Adventure

    def __post_init__(self) -> None:
        self.rules = assets.rule_set(schooling.rules_of(self.lesson), self.adventure)
        self.rulebook = rulebook(self.rules.id)
        self.places = [name for level in self.adventure.levels for name in level.legend]
        self.events = [key.removeprefix("event.") for key in templates() if key.startswith("event.")]
        self.verbs = _verbs()

    def need(self, key: Key, what: str, names: str | list[str], known: Collection[str]) -> None:
        for name in each(names):
            if name and name not in known:
                self.document.complain(key, f"there is no {what} {name!r}{did_you_mean(name, known)}")

    def check(self) -> None:
        lesson = self.lesson
        for name, value in lesson.options.items():
            try:
                choose_options(self.rules.id, {name: value})
            except InputError as fault:
                self.document.complain(("options", name), str(fault))
        for rule in lesson.loaded:
            self.need(("loaded", rule), "rule", rule, self.rulebook)
        for item in lesson.start.most:
            self.need(("start", "most", item), "item", item, self.rules.things.items)
        for reaction in lesson.start.policies:
            self.need(("start", "policies", reaction), "reaction", reaction, self.rules.tables.reactions)
        self.text(("intro",), lesson.intro)
        self.text(("outro",), lesson.outro)
        self.asides(("asides",), lesson.asides)
        for number, beat in enumerate(lesson.beats):
            self.beat(number, beat)
        for key, cue in _cues(lesson):
            self.cue(key, cue)

    def text(self, key: Key, text: str, more: Collection[str] = ()) -> None:
        known = [*lesson_conditions.FIGURES, *more, *(coaching.KEY + name for name in _actions())]
        self.need(
            key,
            "blank",
            [blank for blank in blanks.BLANK.findall(text) if not blank.startswith(coaching.ON_SCREEN)],
            known,
        )

    def asides(self, key: Key, asides: list[Aside]) -> None:
        for n, aside in enumerate(asides):
            self.signs((*key, n, "when"), aside.when)
            self.text((*key, n, "text"), aside.text)

    def beat(self, number: int, beat: Beat) -> None:
        key = ("beats", number)
        if any(other.id == beat.id for other in self.lesson.beats[:number]):
            self.document.complain((*key, "id"), f"an earlier beat is also called {beat.id!r}")
        shown = [name for group in beat.shows for name in each(group)]
        self.need((*key, "shows"), "event or rule", shown, [*self.events, *self.rulebook])
        self.need((*key, "rule"), "rule", beat.rule, self.rulebook)
        told = "".join(templates().get(f"event.{name}", "") for name in shown)
        self.text((*key, "explain"), beat.explain, [part[1] for part in Formatter().parse(told) if part[1]])
        self.signs((*key, "done"), beat.done)
        self.signs((*key, "urgent"), beat.urgent)
        self.asides((*key, "otherwise"), beat.otherwise)

    def cue(self, key: Key, cue: Cue) -> None:
        self.text((*key, "text"), cue.text)
        self.text((*key, "how"), cue.how)
        self.need((*key, "at"), "legend entry", cue.at, self.places)
        if isinstance(cue, Hint):
            self.signs((*key, "when"), cue.when)
        key = (*key, "do")
        for pattern in each(cue.do):
            if not (verb := str(pattern.get("do", ""))):
                self.document.complain(key, "a command needs the key 'do', as in { do = \"search\" }")
            elif verb == GO and not cue.at:
                self.document.complain(key, f"{GO!r} needs an `at` to go to")
            self.need(key, "command", verb, self.verbs)
            self.need(key, f"key of {verb} called", list(pattern), self.verbs.get(verb, pattern))
            places = [place for name in advice.PLACES if isinstance(place := pattern.get(name), str)]
            self.need(key, "legend entry", places * (verb != "give"), self.places)

    def signs(self, key: Key, given: Signs) -> None:
        for sign in each(given):
            self.need(key, "command", sign.did, self.verbs)
            self.need(key, "event", [*each(sign.event), *each(sign.happened)], self.events)
            self.need(key, "rule", sign.rule, self.rulebook)
            self.need(key, "legend entry", [sign.room, sign.open, sign.gone], self.places)
            self.need(key, "beat", sign.after, [beat.id for beat in self.lesson.beats])
            self.need(key, "member", sign.actor, [who.name for who in self.rules.ready_party()])
