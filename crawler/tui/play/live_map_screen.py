"""Drawing a game that is being played, with its cursor and prompt, and saving it when the player pauses."""

from collections.abc import Sequence
from time import monotonic

from msgspec.structs import replace

from crawler.core.geometry import Pos, distance, feet
from crawler.engine.game import Option, Rejected, Request
from crawler.frontend import maps, orders
from crawler.frontend.round_frames import Frame
from crawler.frontend.situation import reading
from crawler.session.autosave import Autosaver
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, words
from crawler.tui.input.hints import hint_line
from crawler.tui.play import footer, map_input, prompt_line
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.play.map_screen import MapScreen
from crawler.tui.play.round_animation import TICK_SECONDS, RoundAnimation
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import styled

FIRST_SAVE_SECONDS = 0.05
"""After the map is up, and before anyone could have pressed a key."""
SUGGESTION_SECONDS = 0.12
PAUSE_SECONDS = 1.5
"""How long the player must have been still before anything slow is done."""
SNAPSHOT_SECONDS = 5
"""Writing a snapshot can hold up a key, so for a few moves it waits until the player has looked away."""
MANY_MOVES = 200


class LiveMapScreen(MapScreen):
    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__(autosaver.session)
        self.game = GameOnScreen(autosaver, lambda fault: self.crawler.report(fault), self.open)
        self.cursor: Pos | None = None
        self.hover: Pos | None = None
        self.aiming: list[Option] = []
        """The listed targets of the spell that the cursor is aiming."""
        self.message: Line = []
        self._previewing: tuple[Option | None, Sequence[Line]] | None = None
        """The highlighted row of the orders menu: its order if it is one, and its words if not."""
        self._moment_read: object = self.game.moment
        self._just_stepped = False
        """The last command was one step, so the view may be a little rough and the footer is unchanged."""
        self._footer: Line = []
        self._quiet_suggestion: Line = []
        """The prompt as it last was on bare floor, for as long as the party keeps walking."""
        self.animation: RoundAnimation | None = None
        """The round that is being played out. The game itself is already at the end of it."""

    def on_mount(self) -> None:
        self.game.wants_referee_keys = self.crawler.launch.referee
        self.game.on_saving = self.crawler.show_save_failure
        if self.game.autosaver.is_kept:
            self.crawler.autosaver = self.game.autosaver
        self.call_when_painted(lambda: self.set_timer(FIRST_SAVE_SECONDS, self.game.save_if_behind))
        self.set_interval(PAUSE_SECONDS / 2, self._catch_up_if_idle)
        self._suggestion_timer = self.set_interval(SUGGESTION_SECONDS, self._refresh_suggestion, pause=True)
        self._animation_timer = self.set_interval(TICK_SECONDS, self._advance_animation, pause=True)

    @property
    def is_referees(self) -> bool:
        return self.game.has_referee_keys or self.session.referee

    def on_resize(self) -> None:
        self._just_stepped = False

    def on_unmount(self) -> None:
        self.crawler.close_game(self.game.autosaver)

    def _catch_up_if_idle(self) -> None:
        autosaver = self.game.autosaver
        still_for = monotonic() - self.crawler.last_input
        if still_for < PAUSE_SECONDS or self.animation:
            return
        if still_for >= SNAPSHOT_SECONDS or autosaver.failure or autosaver.pending >= MANY_MOVES:
            self.game.write_snapshot()
        if self._just_stepped and self.app.screen is self:
            self._end_walk()
            self.draw()

    def on_screen_resume(self) -> None:
        """Another screen may have sent commands of its own."""
        if self._just_stepped:
            self._end_walk()

    def _end_walk(self) -> None:
        """The next drawing takes exact views."""
        self._just_stepped = False
        self._moment_read = None

    def draw(self) -> None:
        try:
            with self.patches.together(), reading(self.session):
                self._draw()
        except Exception as fault:
            self.game.take_back(fault)
            self._draw()

    # A round, played out

    def start_animation(self, animation: RoundAnimation) -> None:
        self.animation = animation
        self._animation_timer.resume()

    def _advance_animation(self) -> None:
        if not self.animation:
            return
        drawn = self.animation.frame
        if self.app.screen is not self or not self.animation.advance():
            self.end_animation()
        elif self.animation.frame is not drawn:
            self.draw()

    def end_animation(self) -> None:
        """Shows how the round ended. Only now can a danger be seen, so only now does its alarm count."""
        if not self.animation:
            return
        if self.animation.ends_in_alarm:
            self.crawler.gate.sound_alarm()
        self.animation = None
        self._animation_timer.pause()
        self._moment_read = None
        self.draw()

    def _draw_frame(self, frame: Frame) -> None:
        """The map stays where it was, and scrolls only to keep the foes in view."""
        self.view = frame.view
        self.draw_map(frame.scene._replace(focus=self.scene.focus))
        self.draw_log(self.game.news_count, untold=self.game.news_count - frame.events)
        self.draw_line("prompt", [])
        self.draw_line("footer", styled(t("animation.skip"), "faint"))

    # The game as it stands

    def _draw(self) -> None:
        if self.animation:
            self._draw_frame(self.animation.frame)
            return
        if self._moment_read != self.game.moment:
            self._moment_read = self.game.moment
            # Whatever changes a load or a weapon is told in the log.
            same_gear = self._just_stepped and not self.game.news_count
            self.read_game(hasty=self._just_stepped, same_gear=same_gear, secrets=self.game.shows_secrets)
        if self._previewing:
            self._draw_order(*self._previewing)
        elif self.cursor:
            self._draw_with_cursor(self.cursor)
        else:
            self._draw_without_cursor()
        self._draw_behind_screen()
        if self.app.screen is self:
            self.open_what_is_due()

    def _draw_behind_screen(self) -> None:
        """While the true map is shown, it gives up some rows to the key and to what is coming."""
        pane = self.panes["behind"]
        if pane.has_class("shown") != self.game.shows_secrets:
            pane.toggle_class("shown")
            self.draw_after_refresh()
        if self.game.shows_secrets and pane.size.height:
            from crawler.tui.referee.behind_screen import band

            pane.show(self.look, band(self.look, self.game, self.cursor, *pane.size))

    def preview_order(self, order: Option | None, about: Sequence[Line]) -> None:
        self._previewing = (order, about)
        self.draw()

    def end_preview(self) -> None:
        self._previewing = None

    def _draw_order(self, order: Option | None, about: Sequence[Line] = ()) -> None:
        """Draws the party where an order would put it, and tells of the order in the log's place."""
        prompt: Line = []
        if order:
            quote = order.quote
            scene = orders.as_ordered(self.session, self.scene, order)
            self.draw_map(scene, self.cursor, quote.path, "area")
            about = [styled(f"{capital('; '.join(map(words, quote.detail)))}.", "prose")]
            prompt = [footer.key_span("menu"), (sentence(quote.label), "magic")]
        else:
            self.draw_map(self.scene)
        self.draw_instead_of_log(list(about))
        self.draw_line("prompt", prompt)
        self.draw_line("footer", hint_line("hint.aim_order" if self.cursor else "hint.orders"))

    def _describe(self, at: Pos) -> list[str]:
        return maps.describe_cell(self.session, at, secrets=self.game.shows_secrets)

    def _draw_with_cursor(self, cursor: Pos) -> None:
        about = self._describe(cursor)
        reply = self.session.consider(self.command_for_cell(cursor))
        option = reply if isinstance(reply, Option) else None
        if option and option.command["do"] == "orders":
            self._draw_order(option)
            return
        aim = self.aiming[0].quote.aim if self.aiming else None
        if aim:
            in_range = frozenset(at for at in self.scene.lit if feet(at, aim.origin) <= aim.feet)
            area = option.quote.aim.area if option and option.quote.aim else []
            self.draw_map(self.scene._replace(reach=in_range), cursor, area, "area")
            if option:
                # Whom the spell would catch is told in the log's place, and not again in the prompt.
                about = [sentence(fact) for fact in option.quote.detail]
                reply = option._replace(quote=replace(option.quote, detail=[]))
        else:
            self.draw_map(self.scene, cursor, option.quote.path if option else [])
        self.draw_instead_of_log([styled(line, "prose") for line in about])
        self.draw_line("prompt", self._cursor_prompt(reply))
        self.draw_line("footer", hint_line(self._cursor_hint()))

    def _cursor_prompt(self, reply: Option | Rejected) -> Line:
        if isinstance(reply, Option):
            return [footer.key_span("menu"), (formatting.offer(reply.quote), "magic")]
        if self.cursor == self.scene.focus and not self.aiming:
            return []
        return styled(sentence(reply.phrase), "quiet")

    def _cursor_hint(self) -> str:
        if not self.aiming:
            return "hint.cursor"
        if self.aiming[0].command["do"] == "orders":
            return "hint.aim_order"
        if self.aiming[0].command["do"] in ("attack", "pour"):
            return "hint.aim_flask"
        return "hint.placing" if self.aiming[0].group == "referee" else "hint.aim"

    def _draw_without_cursor(self) -> None:
        width = self.size.width
        path: list[Pos] = []
        prompt = self.message
        if self.hover:
            path, prompt = self._preview(self.hover)
        self.draw_map(self.scene, None, path)
        if spans.width_of(self.message) > width - 2:
            # A refusal too long for its line takes the place of the log until the next key.
            self.draw_instead_of_log([self.message])
            prompt = []
        else:
            self.draw_log(self.game.news_count)
        self.draw_line("prompt", prompt or self.suggested_line(width))
        if not (self._just_stepped and self._footer and self.view.mode == "explore"):
            self._footer = footer.key_hints(self.game, self.view, width)
        self.draw_line("footer", self._footer)

    def suggested_line(self, width: int) -> Line:
        """Finding what to suggest is slow, so after a step over bare floor it is put off for a moment."""
        view = self.view
        is_quiet = self._just_stepped and view.mode == "explore" and not self.game.news_count
        is_beside_a_foe = any(distance(foe.at, self.scene.focus) <= 1 for foe in view.foes)
        if not is_quiet:
            self._quiet_suggestion = []
        if self._quiet_suggestion:
            self._suggestion_timer.reset()
        if not is_quiet or is_beside_a_foe or maps.is_leader_beside_something(self.session):
            return prompt_line.prompt(self.session, view, width)
        if not self._quiet_suggestion:
            self._quiet_suggestion = prompt_line.prompt(self.session, view, width)
        return self._quiet_suggestion

    def _refresh_suggestion(self) -> None:
        self._suggestion_timer.pause()
        if self._quiet_suggestion and self.app.screen is self:
            self._quiet_suggestion = []
            self.draw()

    def _preview(self, at: Pos) -> tuple[list[Pos], Line]:
        """The path that a click on a cell would take, and a line on what is there and what it would cost."""
        about = styled(" ".join(self._describe(at)), "prose")
        reply = self.session.consider(self.command_for_cell(at))
        path: list[Pos] = []
        cost = ""
        if isinstance(reply, Option):
            path = reply.quote.path
            cost = formatting.price(reply.quote)
        return path, spans.spread(self.look, about, styled(cost, "magic"), self.size.width - 2)

    def command_for_cell(self, at: Pos) -> Request:
        if self.aiming:
            return map_input.command_for_aim(self.aiming, at)
        return map_input.command_for_cell(self.session, self.view, self.scene, at)

    def open(self, name: str) -> None:
        """Opens a screen by the name of its key's action."""
        raise NotImplementedError

    def open_what_is_due(self) -> None:
        """Opens the screen that the pending decision calls for, if it is not the map."""
        raise NotImplementedError
