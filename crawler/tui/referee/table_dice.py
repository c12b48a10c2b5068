"""Asking what the table's real dice show."""

import re

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from crawler.core.rolls import Check
from crawler.engine.game import Rejected
from crawler.engine.pump import Rolling
from crawler.loading.rulebook import rulebook
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.input.mouse import Wheel, dial
from crawler.tui.play.command_menus import Send
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Dialog
from crawler.tui.widgets.list_screen import styled
from crawler.tui.widgets.text_boxes import TextBox


def numbers_in(text: str) -> list[int] | None:
    parts = re.split(r"[\s,+]+", text.strip()) if text.strip() else []
    return [int(part) for part in parts] if all(part.isdecimal() for part in parts) else None


def _faces(check: Check, numbers: list[int]) -> list[int]:
    """Several dice may be given as their sum."""
    if len(numbers) != 1 or check.number == 1 or check.keep_lowest:
        return numbers
    each, extra = divmod(numbers[0], check.number)
    return [each + (n < extra) for n in range(check.number)]


class DiceQuestion(Dialog):
    def __init__(self, session: Session, rolling: Rolling, send: Send) -> None:
        super().__init__(classes="question dice")
        self.session, self.check, self.send = session, rolling.check, send
        self.heading = sentence(rolling.prompt(session.ctx))

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame") as box:
            box.border_title = Content(self.heading)
            yield TextBox(max_length=40)
            rule = rulebook().get(self.check.rule)
            terms = [(formatting.unrolled(self.check), "magic"), (f"  {rule.title}" if rule else "", "quiet")]
            yield Static(spans.rich(self.look, terms), id="terms", classes="caption")
            yield Static(spans.rich(self.look, spans.hints(t("hint.dice"))), classes="hints")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        numbers = numbers_in(event.value)
        request = {"do": "roll", "faces": [0] if numbers is None else _faces(self.check, numbers)}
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
