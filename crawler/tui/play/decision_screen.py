"""Putting the game's decisions to the player in menus, and sending the commands that answer them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from crawler.core.errors import InputError
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.events import Event
from crawler.frontend import (
    choices,
    creatures,
    first_aid,
    market,
    option_rows,
    party,
    real_dice,
    round_frames,
    town,
)
from crawler.frontend.situation import game_info, reading, situation
from crawler.session.autosave import Autosaver
from crawler.text import story
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.play import (
    command_menus,
    endings,
    map_input,
    prompt_line,
    story_pages,
)
from crawler.tui.play.live_map_screen import LiveMapScreen
from crawler.tui.play.round_animation import RoundAnimation
from crawler.tui.widgets import reading_panel
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled


class DecisionScreen(LiveMapScreen):
    """Most other screens are imported late, so that the map is up sooner: see `spare_time.py`."""

    style_files: ClassVar[tuple[str, ...]] = ("map.tcss",)

    def __init__(self, autosaver: Autosaver, *, introduce: bool = False) -> None:
        super().__init__(autosaver)
        self.introduce = introduce
        self._moment_asked: object = None

    def on_mount(self) -> None:
        info = game_info(self.session)
        if self.introduce and info.intro:
            intro = reading_panel.page(self.look, [story.Passage("", story.paragraphs(info.intro))])
            self.app.push_screen(Notice(clean(info.title), intro))

    def open_what_is_due(self) -> None:
        """A question is put only once. If it is closed unanswered, Enter repeats it."""
        mode = self.view.mode
        if page := self._page_for(self.game.take_unread()):
            self.crawler.gate.sound_alarm()
            self.app.push_screen(page)
        elif mode == "home":
            from crawler.tui.town.home import HomeScreen

            self.message = []
            self.app.push_screen(HomeScreen(self.game, clean(town.affairs(self.session).name)))
        elif mode in ("question", "over", "dice") and self._moment_asked != self._moment_read:
            self._moment_asked = self._moment_read
            self.open("menu")

    def _page_for(self, news: list[Event]) -> story_pages.ReadingPage | None:
        """An ending has a page, and so has speech too long for the panel. A room never costs a key."""
        if ending := story.ending(news):
            return story_pages.ending_page(self.crawler, ending)
        passages = story.passages(news)
        if all(passage.title for passage in passages):
            return None
        if self._question_hides_the_log():
            return story_pages.reading(self.crawler, passages, story.consequences(news))
        return story_pages.reading(self.crawler, passages) if self.story_room(news).is_cut_short else None

    def _question_hides_the_log(self) -> bool:
        """A long menu of a meeting stands over the log, where the answer to the last topic would be."""
        if self.view.mode != "question" or not self.view.foes:
            return False
        menu = self._menu_of("", self.session.options(), is_question=True)
        place = self.menu_place(menu.height_wanted(), prefers_top=True)
        return place is not None and not place.at_top

    def on_log_view_panel_clicked(self) -> None:
        news = self.session.shown(self.session.log)[-self.game.news_count :]
        if self.app.screen is self:
            page = self._page_for(news) or story_pages.reading(self.crawler, story.passages(news))
            self.app.push_screen(page)

    # Commands

    def send(self, request: Request) -> None:
        if option := choices.needing_care(self.session, request):
            from crawler.tui.play import choice_menus

            self.crawler.gate.sound_alarm()
            choice_menus.ask(self.app, self.session, option, self._carry_out, self._repeat_question)
        else:
            self._carry_out(request)

    def _repeat_question(self) -> None:
        if self.view.mode == "question":
            self.open("menu")

    def _carry_out(self, request: Request) -> None:
        self.end_animation()
        self.cursor = self.hover = None
        self.aiming = []
        before = self.view
        self._just_stepped = request.get("do") == "move" and before.mode == "explore"
        with round_frames.recording(self.session, before, wanted=self._animates) as frames:
            reply = self.game.send(request)
        if isinstance(reply, Rejected):
            self._explain_refusal(reply)
            if request.get("do") == "explore" and reply.code == "too_dark":
                self.message = styled(t("hud.too_dark_to_explore"), "warning")
            self.draw()
            return
        self.message = []
        # A password box that the player asked for is no surprise, and must not lose its first letter.
        is_surprise = self.game.mode not in (before.mode, "turn") and not choices.wants_a_word(self.session)
        is_alarming = is_surprise or any(event.alert for event in reply.events)
        if is_alarming:
            self.crawler.gate.sound_alarm()
        if (
            round_frames.is_worth_showing(frames)
            and situation(self.session).level_id == self.situation.level_id
        ):
            passes = creatures.actor(self.session).id != before.actor
            self.start_animation(RoundAnimation(frames, ends_in_alarm=is_alarming, passes_the_move=passes))
        self.draw()
        if market.opens_a_shop(reply.events) and self.app.screen is self and market.shop_here(self.session):
            from crawler.tui.town.dungeon_shop import DungeonShopScreen

            self.app.push_screen(DungeonShopScreen(self.game))

    @property
    def _animates(self) -> bool:
        return self.crawler.animates and self.app.screen is self and not self.game.shows_secrets

    def _explain_refusal(self, refusal: Rejected) -> None:
        """If something is in the way, such as a stuck door, it offers the ways past."""
        reason = sentence(refusal.phrase)
        self.message = styled(reason, "warning")
        if refusal.code == "engine_fault":
            return  # The live game has reported it.
        if self.app.screen is not self:
            self.crawler.report(InputError(reason))
        elif refusal.about:
            ways_past = [option for option in self.session.options() if option.quote.at == refusal.about]
            if ways_past:
                self.crawler.gate.sound_alarm()
                self.app.push_screen(self._menu_of(reason, ways_past, is_question=False, lists_all=False))

    def _offer(self, title: str, options: list[Option], *, is_question: bool = False) -> None:
        self.app.push_screen(self._menu_of(title, options, is_question=is_question))

    def _menu_of(
        self, title: str, options: list[Option], *, is_question: bool, lists_all: bool = True
    ) -> Menu:
        from crawler.tui.play import orders_menu
        from crawler.tui.play.actions_menu import ActionsMenu

        options = option_rows.distinct_by_verb(self.session, options)
        entries = command_menus.by_verb(
            self.app, options, self.send, inline=is_question, aim=self.start_aiming
        )
        orders_menu.link_from(self, entries)
        self._link_to_spells(entries)
        self._letter_the_stairs(entries)
        too_dear = choices.too_dear(self.session) if lists_all else []
        entries += command_menus.too_dear_rows(too_dear)
        suggested = prompt_line.suggested_option(self.session, self.view)
        if lists_all and self.view.mode == "explore" and not is_question:
            return ActionsMenu(title, entries, suggested)
        menu = Menu(title, entries, names_foes=True)
        if is_question:
            is_authors = all(option.command["do"] == "answer" for option in options)
            if is_authors:
                command_menus.letter_answers(entries, too_dear)
            title, overflow = command_menus.fit_question(title, is_speech=is_authors)
            entries = overflow + entries
            menu = command_menus.QuestionMenu(title, entries, self.open)
        if suggested and not self.view.fight:
            rows = (row for row, entry in enumerate(entries) if entry.value == suggested)
            menu.first_row = next(rows, menu.first_row)
        return menu

    def _letter_the_stairs(self, actions: list[Entry]) -> None:
        """Stairs have the key of their own direction, as they do on the map."""
        for entry in actions:
            if entry.key and isinstance(entry.value, Option) and entry.value.command["do"] == "stairs":
                key = map_input.key_for(self.session, entry.value)
                entry.key = key if len(key) == 1 else entry.key

    def _link_to_spells(self, actions: list[Entry]) -> None:
        """Makes the rows of spells and skills lead to their own menus, so that they have the same letters."""
        for entry in actions:
            for verb in ("cast", "skill") if self.view.fight else ("cast",):
                if entry.label == styled(t("hud.submenu", title=t(f"group.{verb}"))):
                    entry.action = partial(self.press_command, verb)

    def start_aiming(self, options: list[Option]) -> None:
        self.aiming = options
        self.cursor = options[0].quote.at
        self.draw()

    def press_command(self, verb: str, key: str = "") -> None:
        """Does what a command's key does: sends it, offers its forms, or says why not."""
        from crawler.tui.play import orders_menu

        if verb == "cast" and "chant" in self.session.verbs():
            # It is the move of a monster that the referee is running.
            verb = "chant"
        if menu := self._menu_of_deeds(verb):
            self.app.push_screen(menu)
            return
        if orders_menu.takes_key(self, verb):
            return
        if verb == "search" and (spot := prompt_line.suggested_search(self.session, self.view)):
            self.send(spot.command)
            return
        if verb == prompt_line.SHORTCUT and (pointed_out := self.option_for_the_shortcut()):
            self.send(pointed_out.command)
            return
        meaning = map_input.meaning_of_key(self.session, self.view, self.scene, verb, key)
        if isinstance(meaning, str):
            self.message = styled(meaning, "warning")
            self.draw()
        elif isinstance(meaning, map_input.MenuOfOptions):
            options = option_rows.distinct(self.session, meaning.options)
            entries = command_menus.lettered(options, self.send, inline=meaning.inline)
            self.app.push_screen(Menu(meaning.title, entries, names_foes=True))
        else:
            self.send(meaning)

    def option_for_the_shortcut(self) -> Option | None:
        return prompt_line.for_the_shortcut(self.session, self.view)

    def _menu_of_deeds(self, verb: str) -> Menu | None:
        is_skill = verb == "skill" and self.view.mode == "turn"
        if verb != "cast" and not is_skill:
            return None
        from crawler.tui.party.spells import casting_menu

        return casting_menu(
            self.app, self.game, self.send, self.start_aiming, skills=is_skill, settle=self.end_animation
        )

    # Other screens

    def open(self, name: str) -> None:
        """Does an action in [screens] of `keys.toml`. A few act on the map, and the rest open a screen."""
        game = self.game
        if name == "look":
            self._start_looking()
        elif name == "menu":
            self._open_menu()
        elif name in ("rewind", "redo") and not game.has_referee_keys:
            self.open("referee")
        elif name == "rewind":
            from crawler.tui.widgets import long_task

            go_back = partial(self._travel_in_time, game.rewind, "referee.rewound", "referee.no_past")
            stages = self.session.prepare_rewind(1)
            long_task.run(self.crawler, t("long_task.rewinding"), stages, lambda _: go_back())
        elif name == "redo":
            self._travel_in_time(game.redo, "referee.redone", "referee.no_future")
        else:
            self.crawler.open_screen(name)

    def _start_looking(self) -> None:
        if self.view.foes:
            self.cursor = map_input.cells_of_interest(self.view, self.scene)[0]
        else:
            self.cursor = self.scene.focus
        self.draw()

    def _travel_in_time(self, travel: Callable[[int], int], if_done: str, if_not: str) -> None:
        try:
            outcome = if_done if travel(1) else if_not
        except InputError as fault:
            self.crawler.report(fault)
            return
        redo_key = keymap.label(keymap.keys_for("redo"))
        self.message = styled(t(outcome, n=len(self.session.undone), key=redo_key), "warning")
        # A question that opened by itself would swallow the next press of the same key.
        self._moment_asked = self.game.moment
        self.draw()

    def palette_entries(self) -> Iterator[Entry]:
        from crawler.tui.play import palette_rows
        from crawler.tui.referee.menu import RefereeMenu

        yield from palette_rows.entries(self)
        if not self.session.ironman:
            yield from RefereeMenu(self.game, self.send, self.start_aiming).palette_rows()

    def _open_menu(self) -> None:
        """Puts the pending decision, whatever kind it is."""
        from crawler.tui.play.word_prompt import WordPrompt
        from crawler.tui.referee.table_dice import DiceQuestion

        app = self.crawler
        session = self.session
        mode = self.view.mode
        prompt = sentence(self.view.prompt)
        if roll := real_dice.wanted_roll(session):
            app.push_screen(DiceQuestion(session, roll, self.send))
        elif choices.wants_a_word(session):
            app.push_screen(WordPrompt(prompt, self.send))
        elif mode == "step":
            self.send({"do": "wait"})
        elif mode == "over":
            story_pages.open_career(app)
        elif situation(session).wiped_out:
            epitaphs = endings.epitaphs(self.look, party.fates_of_party(session))
            ask = partial(self._offer, prompt, session.options())
            app.push_screen(Notice(t("ending.wiped"), epitaphs, ask))
        else:
            # A step is listed only if it is a choice of its own, such as onto a suspect place.
            with reading(session):
                options = command_menus.without_repeated_steps(session.options())
                options = [option for option in options if option.group != "step" or option.quote.at]
                if mode == "explore" and (remedy := first_aid.remedy(session)):
                    options.insert(0, remedy)
            self._offer(prompt, options, is_question=mode == "question")
