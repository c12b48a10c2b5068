"""The board of a game that is being played: its prompt, its cursor, and the use of its pauses."""

from time import monotonic

from msgspec.structs import replace

from crawler.core.geometry import Pos, feet
from crawler.engine import scene
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.referee import true_map
from crawler.session.autosave import Autosaver
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.input import keymap
from crawler.tui.play import intents, prompts
from crawler.tui.play.board import Board
from crawler.tui.play.table import Table
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import styled

FIRST_SAVE_SECONDS = 0.05
"""After the map is up, and before anyone could have pressed a key."""
PAUSE_SECONDS = 1.5
"""How long the player must have been still before anything slow is done."""
FOLD_SECONDS = 5
"""Writing a snapshot can hold up a key, so for a few moves it waits until the player has looked away."""
MANY_MOVES = 200


class LiveBoard(Board):
    def __init__(self, autosaver: Autosaver) -> None:
        super().__init__(autosaver.session)
        self.table = Table(autosaver, lambda fault: self.crawler.report(fault), self.open)
        self.cursor: Pos | None = None
        self.hover: Pos | None = None
        self.aiming: list[Option] = []
        """The listed targets of the spell that the cursor is aiming."""
        self.message: Line = []
        self._seen: object = self.table.moment
        self._stepped = False
        """The last command was one step, after which the view is a little rough."""
        self._hints: list[tuple[str, Line]] = []

    def on_mount(self) -> None:
        self.table.refereed |= self.crawler.launch.referee
        self.table.on_saving = self.crawler.show_save_failure
        self.crawler.autosaver = self.table.autosaver
        self.call_after_refresh(self.set_timer, FIRST_SAVE_SECONDS, self._save_new_game)
        self.set_interval(PAUSE_SECONDS / 2, self._use_the_pause)

    def on_resize(self) -> None:
        self._stepped = False

    def _save_new_game(self) -> None:
        self.table.autosaver.catch_up()
        self.table.on_saving()

    def _use_the_pause(self) -> None:
        autosaver = self.table.autosaver
        still_for = monotonic() - self.crawler.last_input
        if still_for < PAUSE_SECONDS:
            return
        if still_for >= FOLD_SECONDS or autosaver.failure or autosaver.pending >= MANY_MOVES:
            self.table.fold()
        if self._stepped and self.app.screen is self:
            self._stepped, self._seen = False, None
            self.draw()

    def on_unmount(self) -> None:
        self.crawler.close_game(self.table.autosaver)

    def draw(self) -> None:
        try:
            with self.session.ctx.unchanging():
                self._draw()
        except Exception as fault:
            self.table.take_back(fault)
            self._draw()

    def _draw(self) -> None:
        if self._seen != self.table.moment:
            self._seen = self.table.moment
            self.take_in(hasty=self._stepped)
            if self.table.shows_secrets:
                self.scene = true_map.revealed(self.session.ctx)
        if self.cursor:
            self._draw_cursor(self.cursor)
        else:
            self._draw_play()
        if self.app.screen is self:
            self._follow_the_game()

    def _survey(self, at: Pos) -> tuple[list[str], Option | Rejected]:
        """What is at a cell, and what pointing there would do."""
        describe = true_map.describe if self.table.shows_secrets else scene.describe
        about = [sentence(line) for line in describe(self.session.ctx, at)]
        return about, self.session.consider(self._intent(at))

    def _draw_cursor(self, cursor: Pos) -> None:
        about, intent = self._survey(cursor)
        path = intent.quote.path if isinstance(intent, Option) else []
        in_range = None
        if self.aiming and (aim := self.aiming[0].quote.aim):
            in_range = frozenset(at for at in self.scene.lit if feet(at, aim.origin) <= aim.feet)
            path = intent.quote.aim.area if isinstance(intent, Option) and intent.quote.aim else []
            about = list(map(sentence, intent.quote.detail)) if isinstance(intent, Option) else about
            intent = (
                intent._replace(quote=replace(intent.quote, detail=[]))
                if isinstance(intent, Option)
                else intent
            )
        self.draw_board(self.table.fresh, cursor, path, [styled(line, "prose") for line in about], in_range)
        if isinstance(intent, Option):
            self.draw_line(
                "prompt",
                [
                    (keymap.label(keymap.keys_for("menu")) + " ", "bold key"),
                    (formatting.offer(intent.quote), "magic"),
                ],
            )
        else:
            self.draw_line(
                "prompt",
                styled(sentence(intent.phrase), "quiet") if cursor != self.scene.focus or self.aiming else [],
            )
        placing = self.aiming and self.aiming[0].group == "referee"
        self.draw_line(
            "footer",
            spans.hints(
                keymap.hint("hint.placing" if placing else "hint.aim" if self.aiming else "hint.cursor")
            ),
        )

    def _draw_play(self) -> None:
        path: list[Pos] = []
        line = self.message
        if self.hover:
            about, intent = self._survey(self.hover)
            path, cost = (
                (intent.quote.path, formatting.price(intent.quote))
                if isinstance(intent, Option)
                else ([], "")
            )
            line = spans.spread(
                self.look, styled(" ".join(about), "prose"), styled(cost, "magic"), self.size.width - 2
            )
        # A refusal too long for its line takes the place of the log until the next key.
        overlong = spans.width_of(self.message) > self.size.width - 2
        self.draw_board(self.table.fresh, path=path, instead=[self.message] if overlong else None)
        line = [] if overlong else line
        self.draw_line("prompt", line or prompts.prompt(self.session, self.view, self.size.width))
        if not (self._stepped and self._hints and self.view.mode == "explore"):
            self._hints = prompts.footer(self.session, self.view, self.size.width, self.table.refereed)
        self.draw_line("footer", [span for _, hint in self._hints for span in hint])

    def _intent(self, at: Pos) -> Request:
        if self.aiming:
            return intents.of_aim(self.aiming, at)
        return intents.of_cell(self.session, self.view, self.scene, at)

    def open(self, name: str) -> None:
        """Opens a screen by the name of its key's action."""
        raise NotImplementedError

    def _follow_the_game(self) -> None:
        raise NotImplementedError
