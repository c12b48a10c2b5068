"""Working out which command a typed line means, and calling it."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property, partial

from crawler.core.errors import InputError
from crawler.core.geometry import DIRECTIONS
from crawler.documents.rulebook import Book
from crawler.frontend import real_dice, situation
from crawler.frontend.verb_lists import verb_lists
from crawler.headless.plain import (
    explanations,
    exporting,
    fighting,
    help,
    landmarks,
    level_map,
    looking,
    market,
    movement,
    notebook,
    packs,
    parsing,
    party,
    records,
    referee,
    rules,
    saving,
    spells,
    surroundings,
    town,
    updating,
    verbs,
)
from crawler.headless.plain.coaching import SpokenCoach
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.landmarks import Landmark
from crawler.headless.plain.narrator import Narrator
from crawler.headless.plain.scenes import ScenePlayer
from crawler.headless.plain.vocabulary import described_verbs, names_by_word, vocabulary, word_for
from crawler.text.catalogue import t
from crawler.world import terrain

SHORTEST_ABBREVIATION = 2
MOST_GUESSES = 4
LIKENESS = 0.7
"""How like a command a mistyped word must be, from 0 to 1, for it to be suggested."""

Handler = Callable[[str], object]
"""Takes the rest of the line."""

COMMANDS: dict[str, Callable[[PlainGame, str], object]] = {
    "go": movement.go,
    "away": movement.move_away,
    "up": lambda game, _: movement.go_to_stairs(game, terrain.UP),
    "down": lambda game, _: movement.go_to_stairs(game, terrain.DOWN),
    "map": lambda game, _: level_map.say_map(game),
    "foes": lambda game, _: game.console.say_in_pages(fighting.battlefield(game)),
    "attacks": lambda game, text: verbs.list_options(game, "attack", text),
    "status": lambda game, _: party.say_status(game),
    "party": lambda game, _: party.say_members(game),
    "sheet": party.sheet,
    "order": party.marching_order,
    "pack": packs.pack,
    "spells": spells.spells,
    "plan": spells.plan,
    "unplan": partial(spells.plan, adding=False),
    "town": lambda game, _: town.list_places(game),
    "buy": market.buy,
    "more": lambda game, _: verbs.list_every_verb(game),
    "yes": lambda game, _: verbs.answer_question(game, "yes", vocabulary().yes),
    "no": lambda game, _: verbs.answer_question(game, "no", vocabulary().no),
    "why": lambda game, _: explanations.why(game),
    "log": explanations.log,
    "journal": lambda game, _: exporting.read_journal(game),
    "notebook": notebook.read,
    "clues": partial(notebook.read_section, section="clues"),
    "people": partial(notebook.read_section, section="people"),
    "factions": partial(notebook.read_section, section="factions"),
    "leads": partial(notebook.read_section, section="leads"),
    "bestiary": partial(notebook.read_section, section="bestiary"),
    "notes": partial(notebook.read_section, section="notes"),
    "note": notebook.write,
    "pin": notebook.pin,
    "records": records.offer,
    "export": exporting.export,
    "save": saving.save_as,
    "update": updating.offer,
    "verbosity": help.choose_verbosity,
    "help": help.give_help,
    "ref": referee.command,
    "rewind": referee.rewind,
    "redo": referee.redo,
}
"""By their names under `[words]` in `assets/plain.toml`. The game's own verbs need no entry."""


class Interpreter:
    """Its own methods are the commands that need the narrator."""

    def __init__(self, game: PlainGame, scenes: ScenePlayer) -> None:
        self.game = game
        self.scenes = scenes
        self.console = game.console
        self.narrator = Narrator(game)
        self.wants_title = False
        self._verbs_met = {*vocabulary().verbs, *described_verbs()}
        handlers: dict[str, Handler] = {name: partial(command, game) for name, command in COMMANDS.items()}
        handlers |= {place: partial(town.visit, game, place=place) for place in verb_lists().places}
        handlers |= {
            "look": self._look,
            "exits": self._exits,
            "things": self._things,
            "rooms": self._rooms,
            "where": self._where,
            "region": self._region,
            "run": self._run,
            "rules": lambda text: rules.look_up(self.console, self._book, text, scenes),
            "numbers": lambda _: scenes.offer_numbers(),
            "done": lambda _: scenes.leave(),
            "show": self._follow_the_coach,
            "beats": lambda _: self.console.say_in_pages(self._coach().step_lines()),
            "beat": self._begin_lesson_again,
            "coach": lambda _: self.console.say(*self._coach().repeat()),
            "title": self._leave_for_title,
        }
        self._commands = {word: handlers[name] for word, name in names_by_word(vocabulary().words).items()}

    def obey(self, line: str) -> None:
        """Raises `InputError` with whatever is wrong."""
        game = self.game
        console = self.console
        if game.mode == "dice" and console.is_at_main_list and real_dice.read_numbers(line) is not None:
            self._roll(line)
        elif not line:
            self.narrator.look()
        elif parsing.number(line) is not None:
            console.item_numbered(line).act()
        elif way := parsing.direction(line):
            movement.take_step(game, way)
        elif " " in line and (item := console.current_list.item_worded(line)):
            # An author's label may begin with any word, even a command.
            item.act()
        elif not console.handle_list_word(line):
            self._obey_words(line)

    def _obey_words(self, line: str) -> None:
        """A command of two words is tried first, then one word, and then the start of a word."""
        handlers = self._verb_handlers() | self._commands
        words = line.split()
        for length in (2, 1):
            handler = handlers.get(" ".join(words[:length]).lower())
            if handler and len(words) >= length:
                handler(" ".join(words[length:]))
                return
        first = words[0].lower()
        rest = " ".join(words[1:])
        usable = [*map(word_for, self.game.session.verbs()), *vocabulary().words, *vocabulary().everywhere]
        completions = _completions(first, usable)
        if len(completions) != 1:
            self._guess(
                line, completions or get_close_matches(first, {*usable, *handlers}, MOST_GUESSES, LIKENESS)
            )
        elif not self.console.handle_list_word(f"{completions[0]} {rest}".strip()):
            if completions[0] in handlers:
                handlers[completions[0]](rest)
            else:
                self._guess(first, [])

    def _verb_handlers(self) -> dict[str, Handler]:
        """A verb that has once been possible stays known, so that it gets a reason and not a shrug."""
        self._verbs_met.update(self.game.session.verbs())
        handlers: dict[str, Handler] = {}
        for verb in sorted(self._verbs_met):
            for word in (verb.replace("_", " "), verb, *vocabulary().verbs.get(verb, ())):
                handlers[word] = partial(self._verb, verb)
        return handlers

    def _guess(self, line: str, commands_like_it: list[str]) -> None:
        """The line is no command, but it may name an item of the list."""
        console = self.console
        current = console.current_list
        named = current.numbers_named(line)
        is_exact = any(current.items[number].text.lower() == line.lower() for number in named)
        if len(named) == 1 and not console.is_at_main_list and (is_exact or not commands_like_it):
            current.items[named[0]].act()
        elif named:
            console.say(t("plain.perhaps"))
            console.say_in_pages(current.lines(named))
        elif commands_like_it:
            console.say(t("plain.did_you_mean", words=t("plain.or").join(commands_like_it[:MOST_GUESSES])))
        else:
            console.say(t("plain.unknown", word=line.split()[0]))

    def _verb(self, verb: str, text: str) -> None:
        game = self.game
        if verb == "attack" and "fight" in game.session.verbs():
            verbs.perform(game, "fight")
        elif verb == "attack":
            fighting.attack(game, text)
        elif verb == "say":
            game.send({"do": "say", "word": text})
        elif verb == "roll":
            self._roll(text)
        elif verb == "move" and (way := parsing.direction(text)):
            movement.take_step(game, way)
        else:
            verbs.perform(game, verb, text)

    def _roll(self, text: str) -> None:
        self.game.send(real_dice.roll_request(self.game.session, text))
        self.game.confirmation = ""

    def _run(self, text: str) -> None:
        if way := parsing.direction(text):
            movement.run(self.game, way)
        elif self.game.now.situation.in_fight:
            verbs.perform(self.game, "flee")
        else:
            raise InputError(t("plain.go.which_way"))

    def _leave_for_title(self, _: str) -> None:
        self.wants_title = True

    @cached_property
    def _book(self) -> Book:
        return situation.rulebook_of(self.game.session)

    # Looking about

    def _look(self, text: str) -> None:
        """A name that is nowhere on the map may be that of something carried."""
        if not parsing.keywords(text):
            self.narrator.look()
            return
        try:
            looking.look_at(self.game, text)
        except InputError:
            items = packs.carried_items_named(self.game, text)
            if not items:
                raise
            self.console.say(f"{items[0].text}.", *items[0].about())

    def _require_map(self) -> None:
        if not self.game.now.situation.on_a_map:
            raise InputError(t("plain.area.no_map"))

    def _read_in_main_list(self, found: list[Landmark], if_none: str) -> None:
        self.narrator.main_list.read_some(
            [movement.landmark_item(self.game, each) for each in found], if_none
        )

    def _exits(self, _: str) -> None:
        if self.game.now.situation.travelling:
            self._region("")
            return
        self._require_map()
        self._read_in_main_list(landmarks.exits(self.game), t("plain.area.no_exits"))

    def _things(self, _: str) -> None:
        self._require_map()
        found = landmarks.things_here(self.game) + landmarks.rough_ground(self.game)
        self._read_in_main_list(found, t("plain.area.no_things"))

    def _rooms(self, _: str) -> None:
        if not self.game.now.situation.on_a_map:
            self._region("")
        elif found := landmarks.elsewhere(self.game):
            movement.offer_landmarks(self.game, "", found)
        else:
            self.console.say(t("plain.area.no_rooms"))

    def _where(self, _: str) -> None:
        game = self.game
        if game.now.situation.on_a_map:
            self.console.say(
                t("plain.pair", name=game.now.view.level, text=surroundings.room_or_passage(game))
            )
        else:
            self.console.say(surroundings.whereabouts(game))

    def _region(self, _: str) -> None:
        game = self.game
        if not game.now.situation.has_region:
            raise InputError(t("plain.region.none"))
        self.console.say(" ".join(surroundings.country_toward(game, way, 1) for way in DIRECTIONS))
        movement.offer_landmarks(game, "", landmarks.sites(game))

    # Lessons

    def _coach(self) -> SpokenCoach:
        if not self.narrator.coach:
            raise InputError(t("plain.book.no_lesson"))
        return self.narrator.coach

    def _follow_the_coach(self, _: str) -> None:
        suggestion = self._coach().coach.suggestion()
        if not suggestion or not suggestion.option:
            raise InputError(t("coach.plain.finished"))
        self.game.send(suggestion.option.command)

    def _begin_lesson_again(self, text: str) -> None:
        if self.scenes.talk:
            self.scenes.offer_numbers()
            return
        self.game.live.switch_to(self._coach().begin_again_at(text))
        self.game.refresh()
        self.console.set_main_list()
        self.narrator = Narrator(self.game)
        self.narrator.begin()


def _completions(start: str, words: list[str]) -> list[str]:
    """The words that begin so. Of `plan` and `plant`, only the shorter counts."""
    if len(start) < SHORTEST_ABBREVIATION:
        return []
    begun = [word for word in dict.fromkeys(words) if word.startswith(start)]
    return [word for word in begun if not any(word != other and word.startswith(other) for other in begun)]
