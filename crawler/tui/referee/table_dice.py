"""Asking what the table's real dice show."""

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from crawler.engine.game import Rejected
from crawler.frontend import real_dice
from crawler.frontend.real_dice import WantedRoll
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.input.hints import hint_line
from crawler.tui.input.mouse import Wheel, dial
from crawler.tui.play.command_menus import Send
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Dialog
from crawler.tui.widgets.list_screen import styled
from crawler.tui.widgets.text_boxes import TextBox


class DiceQuestion(Dialog):
    def __init__(self, session: Session, roll: WantedRoll, send: Send) -> None:
        super().__init__(classes="question dice")
        self.session = session
        self.roll = roll
        self.send = send
        self.heading = sentence(roll.prompt)

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame") as box:
            box.border_title = Content(self.heading)
            yield TextBox(max_length=40)
            terms = [(formatting.unrolled(self.roll.check), "magic"), (f"  {self.roll.rule_title}", "quiet")]
            yield Static(spans.rich(self.look, terms), id="terms", classes="caption")
            yield Static(spans.rich(self.look, hint_line("hint.dice")), classes="hints")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        request = real_dice.roll_request(self.session, event.value)
        if isinstance(reply := self.session.consider(request), Rejected):
            self.query_one("#terms", Static).update(
                spans.rich(self.look, styled(sentence(reply.phrase), "warning"))
            )
            event.input.clear()
        elif self.app.screen is self:
            self.close()
            self.send(request)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _count(self, event: Wheel) -> None:
        dial(self.query_one(Input), event)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            event.stop()
            self.close()
