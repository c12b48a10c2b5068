"""The box in which a password, or the answer to a riddle, is typed."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from crawler.content import passwords
from crawler.engine.game import Request
from crawler.text.catalogue import t
from crawler.tui.widgets.dialogs import TextPrompt
from crawler.tui.widgets.text_boxes import TextBox


class WordPrompt(TextPrompt):
    """Leaving it is saying nothing, which never has a price."""

    def __init__(self, question: str, send: Callable[[Request], object]) -> None:
        super().__init__(
            t("prompt.word"), "", passwords.LONGEST, lambda word: send({"do": "say", "word": word})
        )
        self.question = question

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame") as box:
            box.border_title = Content(self.heading)
            if self.question != self.heading:
                question = Static(Content(self.question))
                question.styles.padding = (0, 1)
                yield question
            yield TextBox(self.value, max_length=self.longest)
            yield self.hint_bar("word")

    def action_close(self) -> None:
        self.close()
        self.then("")
