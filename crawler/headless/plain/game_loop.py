"""Playing one game: read a line, obey it, say what came of it, and save."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend import choices
from crawler.frontend.market import opens_a_shop
from crawler.frontend.situation import game_info
from crawler.headless.plain import market, saving
from crawler.headless.plain.commands import Interpreter
from crawler.headless.plain.console import Console, Quit
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.scenes import ScenePlayer
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from crawler.session.session import BAD_STATE_ERRORS, Session
from crawler.text import story
from crawler.text.catalogue import clean, t

if TYPE_CHECKING:
    from crawler.frontend.talk import Talk


class GameLoop:
    def __init__(
        self, console: Console, launch: Launch, autosaver: Autosaver, talk: Talk | None = None
    ) -> None:
        """With a `talk`, the game is one of its scenes."""
        self.console = console
        self.game = PlainGame(console, launch, autosaver)
        self.scenes = scene_player(console, launch, game_info(autosaver.session).rules_id, talk)
        self.interpreter = Interpreter(self.game, self.scenes)

    def begin(self) -> None:
        narrator = self.interpreter.narrator
        self.console.set_main_list()
        self.console.say(t("plain.welcome"))
        if narrator.coach:
            self.console.say(t("coach.plain.help"))
        self._say_opening_rumour()
        narrator.begin()
        if source := self.game.session.source:
            self.console.say(source.warning)
        self._say_how_to_answer()
        self.game.live.save_if_behind()
        saving.warn_if_unsaved(self.game)

    def _say_opening_rumour(self) -> None:
        """A lesson has an opening of its own."""
        info = game_info(self.game.session)
        if info.intro and not (info.is_lesson or self.game.session.commands):
            self.console.say(f"{clean(info.title)}.", *story.paragraphs(info.intro))

    def answer(self, line: str) -> None:
        game = self.game
        was_unsaved = bool(game.live.autosaver.failure)
        game.refresh()
        try:
            self.interpreter.obey(line)
        except InputError as fault:
            self.console.complain(fault)
        if opens_a_shop(game.news):
            game.follow_up = partial(market.buy, game, "")
        if game.has_changed:
            try:
                self.interpreter.narrator.report()
            except BAD_STATE_ERRORS as fault:
                game.live.take_back(fault)
        if follow_up := game.follow_up:
            game.follow_up = None
            follow_up()
        self._say_how_to_answer()
        # Someone who types has the answer to read now, and will not notice the wait.
        if self.console.typed or was_unsaved:
            game.live.write_snapshot()
        if was_unsaved and not game.live.autosaver.failure:
            self.console.say(t("saves.working_again"))
        saving.warn_if_unsaved(game)

    def _say_how_to_answer(self) -> None:
        if choices.wants_a_word(self.game.session):
            self.console.say(t("plain.word.how"))

    def play_scene(self) -> None:
        """Its numbers are offered as soon as it is over. To quit in a scene is to quit the game under it."""
        narrator = self.interpreter.narrator
        assert narrator.coach and self.scenes.talk
        coach = narrator.coach.coach
        coach.heading = self.scenes.talk.heading
        self.console.set_main_list()
        narrator.begin()
        while not self.interpreter.wants_title:
            self.answer(self.console.read_line())
            if coach.has_just_finished():
                self.scenes.offer_numbers()

    def play_until_left(self) -> bool:
        """True if the player has quit. A game that has ended stays open, for its take-aways."""
        self.interpreter.wants_title = False
        try:
            while not self.interpreter.wants_title:
                self.answer(self.console.read_line())
        except Quit:
            return True
        return False


def scene_player(
    console: Console, launch: Launch, rules_id: str = "", talk: Talk | None = None
) -> ScenePlayer:
    return ScenePlayer(console, launch, partial(GameLoop, console, launch), rules_id, talk)


def play(console: Console, launch: Launch, session: Session) -> bool:
    """True if the player has asked for the title menu."""
    loop = GameLoop(console, launch, Autosaver.for_game(session, launch.save_dir))
    live = loop.game.live
    try:
        loop.begin()
        has_quit = loop.play_until_left()
        while not saving.may_leave(loop.game):
            console.set_main_list()
            loop.interpreter.narrator.look()
            has_quit = loop.play_until_left()
    finally:
        live.autosaver.close()
    if has_quit:
        console.say(t("plain.saved", name=live.autosaver.path.stem))
        raise Quit
    return loop.interpreter.wants_title
