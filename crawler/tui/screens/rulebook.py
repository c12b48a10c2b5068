"""The rules, searchable."""

from textual.app import ComposeResult
from textual.widgets import Static

from crawler.loading import rulebook
from crawler.loading.rulebook import Rule
from crawler.text.catalogue import t
from crawler.tui import spans
from crawler.tui.screens.base import Browser, Entry, plain
from crawler.tui.spans import Line


def rule_lines(rule: Rule) -> list[Line]:
    return [
        plain(rule.title, "bold title"),
        plain(f"{rule.id}, {t(f'origin.{rule.origin}')}", "quiet"),
        plain(rule.text),
    ]


class RulebookScreen(Browser):
    hint = "rulebook"

    def __init__(self, rules_id: str | None) -> None:
        super().__init__(t("rulebook.title"))
        self.rules_id = rules_id
        self.sought = ""

    def above(self) -> ComposeResult:
        yield Static(id="sought", classes="caption")

    def entries(self) -> list[Entry]:
        box = [(f"{t('rulebook.search')}: ", "quiet"), (f"{self.sought}_", "bold plain")]
        self.query_one("#sought", Static).update(spans.rich(self.look, box))
        found = rulebook.look_up(self.sought, self.rules_id)
        entries = [Entry(plain(rule.title), value=rule, detail=rule_lines(rule)) for rule in found]
        return entries or [Entry(plain(t("rulebook.none"), "quiet"))]

    def pressed(self, key: str) -> bool:
        if key == "backspace":
            self.sought = self.sought[:-1]
        elif key == "space" or len(key) == 1:
            self.sought += " " if key == "space" else key
        else:
            return super().pressed(key)
        self.reload(0)
        return True
