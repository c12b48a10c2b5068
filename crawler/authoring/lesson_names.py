"""Checking that everything a lesson names exists: its rules, events, places, commands and blanks."""

from collections.abc import Collection, Iterator
from functools import cache
from string import Formatter
from typing import Any

from crawler.content.adventure import Adventure
from crawler.content.lesson import GO, Aside, Beat, Cue, Hint, Lesson, LessonConditions, each
from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.engine.lessons import advice, lesson_conditions
from crawler.engine.model.command import Command
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.loading import assets
from crawler.loading.faults import Complain, Key
from crawler.loading.rulebook import rulebook
from crawler.loading.validation import did_you_mean
from crawler.session import lesson_games
from crawler.session.session import choose_options
from crawler.text import blanks, coaching
from crawler.text.catalogue import t, templates


def cues(lesson: Lesson) -> Iterator[tuple[Key, Cue]]:
    """Every beat and hint, with its key."""
    for n, hint in enumerate(lesson.hints):
        yield ("hints", n), hint
    for number, beat in enumerate(lesson.beats):
        yield ("beats", number), beat
        for n, hint in enumerate(beat.hints):
            yield ("beats", number, "hints", n), hint


@cache
def _key_blanks() -> list[str]:
    """The blanks that stand for the player's key for an action."""
    tables = shipped.read(ASSETS / "keys.toml")
    return [coaching.KEY + action for table in ("commands", "screens", "lesson") for action in tables[table]]


def _keys_by_verb() -> dict[str, set[str]]:
    keys = {GO: {"do"}}
    classes = [Command]
    while classes:
        command = classes.pop()
        keys.setdefault(str(command.__struct_config__.tag), {"do"}).update(command.__struct_fields__)
        classes += command.__subclasses__()
    return keys


class LessonNameChecker:
    def __init__(self, lesson: Lesson, adventure: Adventure, complain: Complain) -> None:
        self.lesson = lesson
        self.complain = complain
        self.rules = assets.rule_set(lesson_games.rules_of(lesson), adventure)
        self.rulebook = rulebook(self.rules.id)
        self.places = [name for level in adventure.levels for name in level.legend]
        self.events = [key.removeprefix("event.") for key in templates() if key.startswith("event.")]
        self.keys_by_verb = _keys_by_verb()

    def check(self) -> None:
        lesson = self.lesson
        for name, value in lesson.options.items():
            try:
                choose_options(self.rules.id, {name: value})
            except InputError as error:
                self.complain(("options", name), str(error))
        for rule in lesson.loaded:
            self._require(("loaded", rule), "rule", rule, self.rulebook)
        for item in lesson.start.most:
            self._require(("start", "most", item), "item", item, self.rules.things.items)
        for reaction in lesson.start.policies:
            self._require(("start", "policies", reaction), "reaction", reaction, self.rules.tables.reactions)
        self._require(("scene",), "rule", lesson.scene, self.rulebook)
        self._check_start()
        self._check_blanks(("intro",), lesson.intro)
        self._check_blanks(("outro",), lesson.outro)
        self._check_asides(("asides",), lesson.asides)
        for number, beat in enumerate(lesson.beats):
            self._check_beat(number, beat)
        for key, cue in cues(lesson):
            self._check_cue(key, cue)

    def _check_start(self) -> None:
        start = self.lesson.start
        if start.party or start.scores or start.carries:
            members = {who.name: who for who in self.rules.ready_party()}
            self._require(("start", "party"), "member", start.party, members)
            self._require(("start", "scores"), "member", list(start.scores), members)
            self._require(("start", "carries"), "member", list(start.carries), members)
            score_names = self.rules.scores(next(iter(members.values())))
            for name, scores in start.scores.items():
                self._require(("start", "scores", name), "score", list(scores), score_names)
        for name, items in start.carries.items():
            self._require(("start", "carries", name), "item", list(items), self.rules.things.items)
        self._require(("start", "animals"), "animal", start.animals, self.rules.tuning.wilds.animals)
        for command in start.commands:
            self._check_command(("start", "commands"), command, Cue(text=""))

    def _require(
        self, key: Key, sort: str, names: str | list[str], known: Collection[str], verb: str = ""
    ) -> None:
        """Complains of each name that is not known. `sort` is a key under `bad_lesson.sort`."""
        noun = say(f"bad_lesson.sort.{sort}", verb=verb)
        for name in each(names):
            if name and name not in known:
                self.complain(key, t("bad_id.unknown", sort=noun, name=name, hint=did_you_mean(name, known)))

    def _check_blanks(self, key: Key, text: str, also_known: Collection[str] = ()) -> None:
        used = [blank for blank in blanks.BLANK.findall(text) if not blank.startswith(coaching.ON_SCREEN)]
        self._require(key, "blank", used, [*lesson_conditions.FIGURES, *also_known, *_key_blanks()])

    def _check_asides(self, key: Key, asides: list[Aside]) -> None:
        for n, aside in enumerate(asides):
            self._check_signs((*key, n, "when"), aside.when)
            self._check_blanks((*key, n, "text"), aside.text)

    def _check_beat(self, number: int, beat: Beat) -> None:
        key = ("beats", number)
        if any(earlier.id == beat.id for earlier in self.lesson.beats[:number]):
            self.complain((*key, "id"), t("bad_lesson.repeated_beat", beat=beat.id))
        shown = [name for group in beat.shows for name in each(group)]
        self._require(
            (*key, "shows"), "event_or_rule", shown, [*self.events, *self.rulebook, *self.rules.tables.cites]
        )
        self._require((*key, "rule"), "rule", beat.rule, self.rulebook)
        # An explanation may use the blanks of the events that it shows.
        event_text = "".join(templates().get(f"event.{name}", "") for name in shown)
        event_blanks = [blank for _, blank, _, _ in Formatter().parse(event_text) if blank]
        self._check_blanks((*key, "explain"), beat.explain, event_blanks)
        self._check_signs((*key, "done"), beat.done)
        self._check_signs((*key, "urgent"), beat.urgent)
        self._check_asides((*key, "otherwise"), beat.otherwise)

    def _check_cue(self, key: Key, cue: Cue) -> None:
        self._check_blanks((*key, "text"), cue.text)
        self._check_blanks((*key, "how"), cue.how)
        self._require((*key, "at"), "legend_entry", cue.at, self.places)
        if isinstance(cue, Hint):
            self._check_signs((*key, "when"), cue.when)
        for command in each(cue.do):
            self._check_command((*key, "do"), command, cue)

    def _check_command(self, key: Key, command: dict[str, Any], cue: Cue) -> None:
        verb = str(command.get("do", ""))
        if not verb:
            self.complain(key, t("bad_lesson.no_verb"))
        elif verb == GO and not cue.at:
            self.complain(key, t("bad_lesson.nowhere_to_go", verb=GO))
        self._require(key, "command", verb, self.keys_by_verb)
        if verb in self.keys_by_verb:
            self._require(key, "command_key", list(command), self.keys_by_verb[verb], verb)
        # The `to` of a `give` is a member, and not a place.
        if verb != "give":
            places = [command[name] for name in advice.PLACES if isinstance(command.get(name), str)]
            self._require(key, "legend_entry", places, self.places)

    def _check_signs(self, key: Key, signs: LessonConditions) -> None:
        for sign in each(signs):
            self._require(key, "command", sign.did, self.keys_by_verb)
            self._require(key, "event", [*each(sign.event), *each(sign.happened)], self.events)
            self._require(key, "rule", sign.rule, self.rulebook)
            self._require(key, "legend_entry", [sign.room, sign.open, sign.gone], self.places)
            self._require(key, "beat", sign.after, [beat.id for beat in self.lesson.beats])
            if sign.actor:
                self._require(key, "member", sign.actor, [who.name for who in self.rules.ready_party()])
