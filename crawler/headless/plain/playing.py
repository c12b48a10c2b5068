"""A game in progress: working out which command a line means, and doing it."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cached_property, partial

from crawler.core.errors import InputError
from crawler.documents.rulebook import Book
from crawler.engine import scene
from crawler.headless.coach import Coach
from crawler.headless.plain import (
    company,
    deeds,
    fighting,
    going,
    language,
    reading,
    refereeing,
    sights,
    surroundings,
    town,
    unsaved,
)
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.narrator import Narrator
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Listing, Quit, Voice
from crawler.session.launch import Launch
from crawler.session.session import MISFITS, Session
from crawler.text.catalogue import t
from crawler.world import grid

SHORTEST_ABBREVIATION = 2
MOST_GUESSES = 4
LIKENESS = 0.7

Handler = Callable[[str], object]

_OF_THE_SEAT: dict[str, Callable[[Seat, str], object]] = {
    "go": going.go,
    "away": going.away,
    "up": lambda seat, _: going.stairs(seat, grid.UP),
    "down": lambda seat, _: going.stairs(seat, grid.DOWN),
    "foes": lambda seat, _: seat.voice.recite(fighting.field(seat)),
    "attacks": lambda seat, text: deeds.listing(seat, "attack", text),
    "status": company.status,
    "party": company.party,
    "sheet": company.sheet,
    "pack": company.pack,
    "order": company.order,
    "spells": company.spells,
    "plan": company.plan,
    "unplan": partial(company.plan, adding=False),
    "town": town.buildings,
    "buy": town.buy,
    **{place: partial(town.visit, place) for place in town.PLACES},
    "more": deeds.everything,
    "yes": lambda seat, _: deeds.answer(seat, vocabulary().yes),
    "no": lambda seat, _: deeds.answer(seat, vocabulary().no),
    "why": reading.why,
    "log": reading.log,
    "journal": reading.tell_journal,
    "export": reading.export,
    "save": reading.save_as,
    "verbosity": reading.verbosity,
    "help": reading.give_help,
    "ref": refereeing.command,
    "rewind": partial(refereeing.travel_in_time, 1),
    "redo": partial(refereeing.travel_in_time, -1),
}


class Game:
    def __init__(self, voice: Voice, launch: Launch, session: Session) -> None:
        self.voice, self.seat = voice, Seat(voice, launch, session)
        self.narrator = Narrator(self.seat)
        self.wants_title = False
        self._met: set[str] = set(vocabulary().verbs)
        self._handlers: dict[str, Handler] = {
            name: partial(act, self.seat) for name, act in _OF_THE_SEAT.items()
        }
        self._handlers |= {
            "look": self._look,
            "exits": self._exits,
            "things": self._things,
            "rooms": self._rooms,
            "where": self._where,
            "region": self._region,
            "run": self._run,
            "map": lambda _: voice.verbatim(*scene.picture(self.seat.ctx)[1]),
            "rules": lambda text: reading.rules(voice, self._book, text),
            "show": self._show,
            "beats": lambda _: voice.recite(self._coach().beats()),
            "beat": self._beat,
            "coach": lambda _: voice.say(*self._coach().speak(lambda _: None, again=True)),
            "title": self._title,
        }

    @cached_property
    def _book(self) -> Book:
        return Book.of_game(self.seat.ctx)

    def begin(self) -> None:
        self.voice.lists = [Listing()]
        self.voice.say(t("plain.welcome"), t("coach.plain.help") * bool(self.narrator.coach))
        self.narrator.begin()
        source = self.seat.session.source
        if source and source.warning:
            self.voice.say(source.warning)
        self.seat.keeper.autosaver.catch_up()
        unsaved.report(self.voice, self.seat.keeper.autosaver)

    def answer(self, line: str) -> None:
        was_failing = bool(self.seat.keeper.autosaver.failure)
        try:
            self._obey(line)
        except InputError as fault:
            self.voice.complain(fault)
        if self.seat.acted:
            try:
                self.narrator.report()
            except MISFITS as fault:
                self.seat.keeper.take_back(fault)
        autosaver = self.seat.keeper.autosaver
        # Someone who types has the answer to read now, and will not notice the wait.
        if self.voice.typed or was_failing:
            autosaver.fold()
        if was_failing and not autosaver.failure:
            self.voice.say(t("saves.working_again"))
        unsaved.report(self.voice, autosaver)

    def _obey(self, line: str) -> None:
        seat, voice = self.seat, self.voice
        if seat.mode == "dice" and len(voice.lists) == 1 and refereeing.is_roll(line):
            refereeing.roll(seat, line)
        elif not line:
            self.narrator.look()
        elif language.number(line) is not None:
            voice.choice(line).act()
        elif way := language.direction(line):
            going.move(seat, way)
        elif not voice.obeys(line):
            self._command(line)

    def _verbs(self, verbs: list[str] | set[str]) -> dict[str, Handler]:
        return {
            word: partial(self._verb, verb)
            for verb in sorted(verbs)
            for word in (verb.replace("_", " "), verb, *vocabulary().verbs.get(verb, ()))
        }

    def _command(self, line: str) -> None:
        """Whole words first, then the start of any that is possible now."""
        self._met |= {*self.seat.session.verbs(), *deeds.described()}
        own = {word: self._handlers[name] for word, name in language.by_word(vocabulary().words).items()}
        known, parts = self._verbs(self._met) | own, line.split()
        for length in (2, 1):
            if len(parts) >= length and (handler := known.get(" ".join(parts[:length]).lower())):
                handler(" ".join(parts[length:]))
                return
        word, rest = parts[0].lower(), " ".join(parts[1:])
        live = [
            *map(deeds.word_for, self.seat.session.verbs()),
            *vocabulary().words,
            *vocabulary().everywhere,
        ]
        begun = [
            each
            for each in dict.fromkeys(live)
            if each.startswith(word) and len(word) >= SHORTEST_ABBREVIATION
        ]
        begun = [
            each for each in begun if not any(each != other and each.startswith(other) for other in begun)
        ]
        if len(begun) == 1:
            if not self.voice.obeys(f"{begun[0]} {rest}".strip()):
                known.get(begun[0], partial(self._unknown, word, []))(rest)
        else:
            self._unknown(
                line, begun or get_close_matches(word, {*live, *known}, MOST_GUESSES, LIKENESS), rest
            )

    def _unknown(self, line: str, guesses: list[str], _: str) -> None:
        voice = self.voice
        named = voice.listing.named(line)
        is_exact = any(voice.listing.choices[n].text.lower() == line.lower() for n in named)
        if len(named) == 1 and len(voice.lists) > 1 and (is_exact or not guesses):
            voice.listing.choices[named[0]].act()
        elif named:
            voice.say(t("plain.perhaps"))
            voice.recite(voice.listing.lines(named))
        elif guesses:
            voice.say(
                t("plain.did_you_mean", words=t("plain.or").join(dict.fromkeys(guesses[:MOST_GUESSES])))
            )
        else:
            voice.say(t("plain.unknown", word=line.split()[0]))

    def _verb(self, verb: str, text: str) -> None:
        seat = self.seat
        if verb == "attack" and "fight" in seat.session.verbs():
            deeds.perform(seat, "fight", "")
        elif verb == "attack":
            fighting.attack(seat, text)
        elif verb == "roll":
            refereeing.roll(seat, text)
        elif verb == "move" and (way := language.direction(text)):
            going.move(seat, way)
        else:
            deeds.perform(seat, verb, text)

    def _look(self, text: str) -> None:
        try:
            if language.tokens(text):
                going.look_at(self.seat, text)
            else:
                self.narrator.look()
        except InputError:
            if not (items := company.carried(self.seat, text)):
                raise
            self.voice.say(f"{items[0].text}.", *items[0].about())

    def _need_map(self) -> None:
        if not self.seat.ctx.on_a_map:
            raise InputError(t("plain.area.no_map"))

    def _some(self, found: list[sights.Sight], otherwise: str) -> None:
        self.narrator.read_some([going.choice(self.seat, sight) for sight in found], t(otherwise))

    def _exits(self, _: str) -> None:
        if self.seat.ctx.state.abroad:
            self._region("")
            return
        self._need_map()
        self._some(sights.exits(self.seat.ctx), "plain.area.no_exits")

    def _things(self, _: str) -> None:
        self._need_map()
        self._some([*sights.things(self.seat.ctx), *sights.footing(self.seat.ctx)], "plain.area.no_things")

    def _rooms(self, _: str) -> None:
        if not self.seat.ctx.on_a_map:
            self._region("")
        elif found := sights.elsewhere(self.seat.ctx):
            self.voice.offer("", [going.choice(self.seat, sight) for sight in found])
        else:
            self.voice.say(t("plain.area.no_rooms"))

    def _where(self, _: str) -> None:
        ctx = self.seat.ctx
        if ctx.on_a_map:
            self.voice.say(t("plain.pair", name=self.seat.session.view().level, text=surroundings.place(ctx)))
        else:
            self.voice.say(self.narrator.place())

    def _region(self, _: str) -> None:
        ctx = self.seat.ctx
        if not ctx.land:
            raise InputError(t("plain.region.none"))
        self.voice.say(" ".join(surroundings.country_around(ctx)))
        self.voice.offer("", [going.choice(self.seat, sight) for sight in sights.sites(ctx)])

    def _run(self, text: str) -> None:
        if way := language.direction(text):
            going.run(self.seat, way)
        elif self.seat.ctx.state.fight:
            deeds.perform(self.seat, "flee", "")
        else:
            raise InputError(t("plain.go.which_way"))

    def _coach(self) -> Coach:
        if not self.narrator.coach:
            raise InputError(t("plain.book.no_lesson"))
        return self.narrator.coach

    def _show(self, _: str) -> None:
        coach = self._coach()
        if not (request := coach.suggestion()):
            raise InputError(t("coach.plain.finished"))
        self.seat.send(request)

    def _beat(self, text: str) -> None:
        self.seat.keeper.replace(self._coach().jump(text))
        self.narrator, self.voice.lists = Narrator(self.seat), [Listing()]
        self.narrator.begin()

    def _title(self, _: str) -> None:
        self.wants_title = True


def _play_until_left(game: Game, launch: Launch) -> bool:
    """True if the player has quit. A referee may rewind a game that has ended."""
    game.wants_title = False
    try:
        while not game.wants_title and (launch.referee or not game.seat.session.over):
            game.answer(game.voice.hear())
    except Quit:
        return True
    return False


def play(voice: Voice, launch: Launch, session: Session) -> bool:
    """True if the player has asked for the title menu."""
    game = Game(voice, launch, session)
    keeper = game.seat.keeper
    try:
        game.begin()
        has_quit = _play_until_left(game, launch)
        while not unsaved.may_leave(voice, keeper.autosaver):
            voice.lists = [Listing()]
            game.narrator.look()
            has_quit = _play_until_left(game, launch)
    finally:
        keeper.autosaver.close()
    if has_quit:
        voice.say(t("plain.saved", name=keeper.path.stem))
        raise Quit
    return game.wants_title
