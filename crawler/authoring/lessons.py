"""Reading a lesson past every fault, and trying it by playing its own advice."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from crawler.authoring import lesson_names
from crawler.content.adventure import Adventure
from crawler.content.lesson import FORMAT, Lesson, Value
from crawler.core.errors import InputError
from crawler.loading import adventures, assets, lesson_variants, lessons, loader, scenes
from crawler.loading.faults import Fault, FaultError
from crawler.loading.toml_file import TomlFile
from crawler.rules.registry import DEFAULT
from crawler.session import lesson_games
from crawler.text import blanks, coaching
from crawler.text.catalogue import t

LONGEST_CUE = 156
"""What two lines of the coach's panel hold on the smallest screen."""
_USUAL_BLANK_LENGTH = 6


class LoadedLesson(NamedTuple):
    lesson: Lesson
    adventure: Adventure


def load(name: str) -> LoadedLesson:
    """Loads a lesson by name or path, whole or not at all."""
    return load_version(lessons.locate(name), "", {})


def load_version(path: Path, rules_id: str, numbers: Mapping[str, Value]) -> LoadedLesson:
    """Under one of a scene's rule sets, or with a blank its first, and with some of its numbers changed."""
    file, loaded = _read(path, rules_id, numbers)
    if faults := sorted(file.faults, key=lambda fault: fault.line):
        raise FaultError(faults[0], len(faults) - 1)
    assert loaded
    return loaded


def first_for(rules_id: str | None) -> str:
    """The lesson that `crawler demo` starts when none is named."""
    if not rules_id:
        return lessons.DEFAULT
    assets.check_rules_id(rules_id)
    for name in lessons.installed():
        if lesson_games.rules_of(load(name).lesson) == rules_id:
            return name
    raise InputError(t("bad_lesson.none_for_rules", rules=rules_id))


def check(path: Path) -> tuple[list[Fault], list[Fault]]:
    """Errors and warnings. A lesson that reads soundly is then played through, under each rule set it has."""
    errors: list[Fault] = []
    warnings: list[Fault] = []
    scene = scenes.read(path)
    for rules_id in scene.rule_sets if scene else ("",):
        file, loaded = _read(path, rules_id, {})
        if loaded and not file.faults:
            warnings += [*_long_cues(file, loaded.lesson), *_play_through(file, loaded)]
        errors += file.faults
    return sorted(dict.fromkeys(errors), key=lambda fault: fault.line), list(dict.fromkeys(warnings))


def _read(path: Path, rules_id: str, numbers: Mapping[str, Value]) -> tuple[TomlFile, LoadedLesson | None]:
    try:
        file = TomlFile.read_past_faults(path)
    except FaultError as error:
        return TomlFile(path, faults=[error.fault]), None
    lesson = _read_lesson(file, rules_id, numbers)
    adventure = _read_adventure(file, lesson) if lesson else None
    if not lesson or not adventure:
        return file, None
    # With a part left out, the rest would be blamed at the wrong lines.
    if not file.faults:
        lesson_variants.check_numbers(file, lesson.numbers)
        lesson_names.LessonNameChecker(lesson, adventure, file.complain).check()
    return file, LoadedLesson(lesson, adventure)


def _read_lesson(file: TomlFile, rules_id: str, numbers: Mapping[str, Value]) -> Lesson | None:
    if file.faults and not file.data:
        return None
    version = file.data.get("format")
    if {"state", "setup"} <= set(file.data):
        file.complain((), t("bad_lesson.is_save"))
    elif isinstance(version, int) and version > FORMAT:
        file.complain(("format",), t("bad_file.newer_format", format=version, most=FORMAT))
    elif not lessons.is_lesson(file.path):
        file.complain((), t("bad_lesson.not_a_lesson"))
    else:
        return file.decode_past_faults(Lesson, _version_of(file, rules_id, numbers))
    return None


def _version_of(file: TomlFile, rules_id: str, numbers: Mapping[str, Value]) -> dict[str, Any]:
    if scene := scenes.of_file(file):
        rules_id = rules_id or scene.rule_sets[0]
        data = {"rules": rules_id} | lesson_variants.under(file, rules_id)
    else:
        data = lesson_variants.under(file, str(file.data.get("rules") or DEFAULT))
    return lesson_variants.with_numbers(file, data, numbers)


def _read_adventure(file: TomlFile, lesson: Lesson) -> Adventure | None:
    try:
        assets.check_rules_id(lesson_games.rules_of(lesson))
    except InputError as error:
        file.complain(("rules",), str(error))
        return None
    if isinstance(lesson.adventure, dict):
        return _read_embedded(file, {"title": lesson.title} | lesson.adventure)
    try:
        return adventures.load(lessons.adventure_of(file.path, lesson.adventure))
    except InputError as error:
        file.complain(("adventure",), str(error))
        return None


def _read_embedded(file: TomlFile, data: dict[str, Any]) -> Adventure | None:
    """Its faults are at their lines in the lesson's file."""
    result = loader.read_embedded(TomlFile(file.path, data=data))
    if result.faults:
        # Positions are slow to find, so they are looked for only when there is something to point at.
        embedded = TomlFile(file.path, data=data)
        embedded.positions = {key[1:]: at for key, at in file.positions.items() if key[:1] == ("adventure",)}
        result = loader.read_embedded(embedded)
    file.faults += result.faults
    return None if result.faults else result.adventure


def _long_cues(file: TomlFile, lesson: Lesson) -> Iterator[Fault]:
    for key, cue in lesson_names.cues(lesson):
        if len(blanks.BLANK.sub(_filler, cue.text)) > LONGEST_CUE:
            yield file.fault((*key, "text"), t("bad_lesson.long_cue", most=LONGEST_CUE))


def _filler(blank: re.Match[str]) -> str:
    """Something as long as a blank will be once it is filled."""
    if blank[1].startswith(coaching.ON_SCREEN):
        return blank[1].removeprefix(coaching.ON_SCREEN)
    return "." * _USUAL_BLANK_LENGTH


def _play_through(file: TomlFile, loaded: LoadedLesson) -> Iterator[Fault]:
    """Yields warnings. A beat that cannot be finished is an error, and is noted in the file."""
    lesson, adventure = loaded
    try:
        session = lesson_games.start(lesson, adventure, len(lesson.beats))
    except lesson_games.StuckError as error:
        file.complain(("beats", error.beat), str(error))
        return
    except InputError as error:
        file.complain(("start", "commands"), str(error))
        return
    state = session.ctx.state
    assert state.course
    for number, beat in enumerate(lesson.beats):
        if state.course.outcomes.get(beat.id) != "met":
            yield file.fault(("beats", number), t("bad_lesson.missed_beat", beat=beat.id))
    for rule, faces in state.dice.loaded.items():
        if faces:
            yield file.fault(("loaded", rule), t("bad_lesson.unused_die", face=faces[0], rule=rule))
