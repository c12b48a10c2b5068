"""Watching a saved game's commands played again."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.timer import Timer

from crawler.frontend.situation import situation
from crawler.session.playback import COMMANDS_A_MARK, Playback
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.hints import hint_line
from crawler.tui.play.log_screen import LogScreen
from crawler.tui.play.map_screen import MapScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.log_view import LogView

PAUSES = (2.0, 1.0, 0.5, 0.2, 0.05)
"""Seconds between commands, slowest first."""
USUAL_PAUSE = 0.5
SKIP_PAUSE = 0.01
PAGE = 10
CONTROLS = 27
"""Columns left of the progress bar."""
WIDE = 116


class ReplayScreen(MapScreen):
    """A long jump is made a stretch at a time, so that its progress shows and a key can stop it."""

    def __init__(self, session: Session, commands: list[str], saved: Session | None = None) -> None:
        """With `saved`, a replay that ends anywhere else says so."""
        self.playback = Playback(session, commands)
        self.saved = saved
        super().__init__(self.playback.session)
        self.speed = PAUSES.index(USUAL_PAUSE)
        self.paused = False
        self._skip: Callable[[], bool] | None = None
        """Plays one stretch of a jump. True when it has arrived."""
        self._timer: Timer | None = None

    def on_mount(self) -> None:
        self._wait()

    # Moving through the game

    def _wait(self) -> None:
        if self._timer:
            self._timer.stop()
        if self._skip or not (self.paused or self.playback.ended):
            self._timer = self.set_timer(SKIP_PAUSE if self._skip else PAUSES[self.speed], self._tick)

    def _tick(self) -> None:
        self._timer = None
        if self.app.screen is not self or self.crawler.too_small:
            self._wait()
            return
        if not self._skip:
            if not self.paused:
                self.playback.step()
        elif self._skip() or self.playback.ended:
            self._skip = None
        self._show()

    def _show(self) -> None:
        self.session = self.playback.session
        self.read_game()
        self.draw()
        self._wait()

    def _jump(self, skip: Callable[[], bool]) -> None:
        self.paused = True
        self._skip = None if skip() or self.playback.ended else skip
        self._show()

    def _go_to(self, at: int) -> None:
        def stretch() -> bool:
            self.playback.seek(at, COMMANDS_A_MARK)
            return self.playback.at >= at

        self._jump(stretch)

    def _play_until_trouble(self, *, alerts: bool) -> bool:
        """Plays a stretch. True if it stopped because a fight began, or with `alerts` at any alarm."""
        playback = self.playback
        for _ in range(COMMANDS_A_MARK):
            was_fighting = situation(playback.session).in_fight
            playback.step()
            if situation(playback.session).in_fight and not was_fighting:
                return True
            if alerts and any(event.alert for event in playback.news):
                return True
        return False

    def _toggle(self) -> None:
        self.paused = not (self.paused or self.playback.ended)
        if self.playback.ended:
            self.playback.seek(0)
        self._show()

    def _change_speed(self, by: int) -> None:
        self.speed = max(0, min(len(PAUSES) - 1, self.speed + by))
        self._show()

    # Drawing

    def draw(self) -> None:
        self.draw_map(self.scene)
        self.draw_log(len(self.playback.news))
        if self.situation.in_town:
            self.draw_town()
        if self.playback.ended:
            self._announce_the_end()
        self.draw_line("prompt", self._controls())
        is_still = self.paused or self.playback.ended
        hints = ["replay.hint_paused" if is_still else "replay.hint_playing"]
        if self.size.width >= WIDE:
            hints.append("replay.hint_wide")
        self.draw_line("footer", hint_line(*hints))

    def _announce_the_end(self) -> None:
        playback = self.playback
        style = "bold danger"
        if playback.at < playback.total:
            text = t("replay.broken", n=playback.at + 1, total=playback.total)
        elif self.saved and not playback.reaches(self.saved):
            text = t("replay.astray")
        else:
            text = t(f"replay.end_{self.view.ending}" if self.view.ending else "replay.end")
            style = "bold title"
        rule = (self.look.marks["rule"], "frame")
        line = spans.spread(self.look, [rule, (f" {text} ", style)], [], self.size.width, rule)
        self.panes["track"].show(self.look, [line])

    @property
    def _bar_width(self) -> int:
        widest = t("replay.progress", n=self.playback.total, total=self.playback.total)
        return max(1, self.size.width - CONTROLS - len(widest) - 3)

    def _state(self) -> str:
        if self._skip:
            return "seeking"
        if self.playback.ended:
            return "ended"
        return "paused" if self.paused else "playing"

    def _controls(self) -> Line:
        playback = self.playback
        state = self._state()
        line = [
            (t(f"replay.{state}").ljust(10), "bold good" if state == "playing" else "bold warning"),
            ("+ - ", "bold key"),
            (t("replay.speed", n=self.speed + 1, most=len(PAUSES)), "quiet"),
        ]
        return [
            *spans.spread(self.look, line, [], CONTROLS),
            *spans.bar(self.look, playback.at, playback.total, self._bar_width, "title"),
            (f" {t('replay.progress', n=playback.at, total=playback.total)}", "prose"),
        ]

    # Input

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is not self:
            return
        event.stop()
        key = keymap.name_of(event)
        at = self.playback.at
        actions: dict[str, Callable[[], object]] = {
            "play": self._toggle,
            "forward": partial(self._go_to, at + 1),
            "back": partial(self._go_to, at - 1),
            "page_forward": partial(self._go_to, at + PAGE),
            "page_back": partial(self._go_to, at - PAGE),
            "start": partial(self._go_to, 0),
            "end": partial(self._go_to, self.playback.total),
            "alert": partial(self._jump, partial(self._play_until_trouble, alerts=True)),
            "fight": partial(self._jump, partial(self._play_until_trouble, alerts=False)),
            "faster": partial(self._change_speed, 1),
            "slower": partial(self._change_speed, -1),
            "log": lambda: self.app.push_screen(LogScreen(self.session)),
            "quit": self.app.exit,
        }
        name = keymap.action_in("replay", key)
        if self._skip and name not in ("start", "end"):
            self._skip = None
            self._show()
        elif name:
            actions[name]()

    def clicked(self, event: events.Click) -> None:
        if event.widget is not self.panes["prompt"]:
            return
        if (along := event.x - 1 - CONTROLS) < 0:
            self._skip = None
            self._toggle()
        else:
            self._go_to(round(self.playback.total * min(1, along / max(1, self._bar_width - 1))))

    def on_log_view_opened(self, event: LogView.Opened) -> None:
        """`MapScreen` opens the line. The game then waits, so that it is still there afterwards."""
        self.paused = True
        self._skip = None

    def on_mouse_scroll_up(self) -> None:
        self._go_to(self.playback.at - 1)

    def on_mouse_scroll_down(self) -> None:
        self._go_to(self.playback.at + 1)
