"""Scenes that show rules, played one after another, each with the numbers that have been chosen for it."""

from collections.abc import Sequence
from pathlib import Path

from crawler.authoring import lessons
from crawler.content.lesson import Lesson, Number, Value
from crawler.core.errors import InputError
from crawler.documents.rulebook import Book
from crawler.loading import scenes
from crawler.loading.scenes import SceneFile
from crawler.session import lesson_games
from crawler.session.session import Session
from crawler.text.catalogue import t

RULES = ""
"""The name under which the rule set is listed among a scene's numbers. No number can have it."""
MOST_SUGGESTIONS = 6


class Talk:
    """One scene alone is a talk too. Nothing here touches any other game."""

    def __init__(self, files: Sequence[SceneFile], rules_id: str = "", first: int = 0) -> None:
        self.files = list(files)
        self.position = first
        self._rules_id = rules_id
        """The rule set to use wherever a scene has a choice."""
        self._chosen: dict[str, Value] = {}
        self._loaded = self._load()

    @property
    def file(self) -> SceneFile:
        return self.files[self.position]

    @property
    def lesson(self) -> Lesson:
        return self._loaded.lesson

    @property
    def upcoming(self) -> SceneFile | None:
        return next(iter(self.files[self.position + 1 :]), None)

    @property
    def heading(self) -> str:
        key = "scene.heading_in_talk" if len(self.files) > 1 else "scene.heading"
        return t(key, title=self.lesson.title, n=self.position + 1, total=len(self.files))

    def _load(self) -> lessons.LoadedLesson:
        rules_id = self._rules_id if self._rules_id in self.file.rule_sets else self.file.rule_sets[0]
        return lessons.load_version(self.file.path, rules_id, self._chosen)

    def numbers(self) -> dict[str, Number]:
        """What can be changed, each with its present value."""
        numbers = dict(self.lesson.numbers)
        if len(self.file.rule_sets) > 1:
            numbers[RULES] = Number(t("scene.rule_set"), self.lesson.rules, values=list(self.file.rule_sets))
        return numbers

    def change(self, name: str, value: Value) -> None:
        """Raises `InputError`, and changes nothing, if the scene cannot be played so."""
        if name == RULES:
            # The other rule set has other dice and other scores.
            self._switch(self.position, str(value), {})
        else:
            self._switch(self.position, self._rules_id, self._chosen | {name: value})

    def go_to(self, position: int) -> None:
        self._switch(position, self._rules_id, {})

    def _switch(self, position: int, rules_id: str, chosen: dict[str, Value]) -> None:
        before = (self.position, self._rules_id, self._chosen)
        self.position = position
        self._rules_id = rules_id
        self._chosen = chosen
        try:
            self._loaded = self._load()
        except InputError:
            self.position, self._rules_id, self._chosen = before
            raise

    def start(self) -> Session:
        """A new game of the scene in hand. It has no secrets, since they are what is being shown."""
        session = lesson_games.start(*self._loaded)
        session.referee = True
        return session


def find(words: str, rules_id: str | None) -> SceneFile:
    """The scene in a file, or that of the rule with this id or these words. Raises `InputError`."""
    known = {file.name: file for file in reversed(scenes.installed(rules_id))}
    if words in known:
        return known[words]
    if words.lower().endswith(".toml"):
        return _in_file(Path(words), rules_id)
    pages = Book.shipped(rules_id).look_up(words) if words.strip() else []
    shown = [page for page in pages if page.id in known]
    titled = [page for page in shown if words.lower() in f"{page.id} {page.title}".lower()]
    found = [page for page in titled if page.title.lower() == words.lower()] or titled or shown
    if len(found) == 1:
        return known[found[0].id]
    if found:
        raise InputError(t("scene.which", words=words, known=[page.id for page in found[:MOST_SUGGESTIONS]]))
    raise InputError(t("scene.none_under" if rules_id else "scene.none", words=words, rules=str(rules_id)))


def _in_file(path: Path, rules_id: str | None) -> SceneFile:
    lessons.load(str(path))
    file = scenes.read(path)
    if not file:
        raise InputError(t("scene.not_a_scene", path=str(path)))
    if rules_id and rules_id not in file.rule_sets:
        raise InputError(t("coach.other_rules", title=file.title, own=file.rule_sets[0], rules=str(rules_id)))
    return file
