"""The log, where any line opens the working of its rolls and the rules behind them."""

from rich.console import RenderableType

from crawler.engine.events import Event
from crawler.loading.rulebook import rulebook
from crawler.session.session import Session
from crawler.text import workings
from crawler.text.catalogue import sentence, t
from crawler.tui import spans
from crawler.tui.screens.base import Browser, Entry, plain
from crawler.tui.screens.rulebook import rule_lines
from crawler.tui.spans import Line

SHOWN_EVENTS = 300


class LogScreen(Browser):
    hint = "log"

    def __init__(self, session: Session, opened: Event | None = None) -> None:
        super().__init__(t("log.title"))
        self.events = session.shown(session.log)[-SHOWN_EVENTS:]
        self.first_row = next((n for n, event in enumerate(self.events) if event is opened), len(self.events))

    def entries(self) -> list[Entry]:
        def die(event: Event) -> Line:
            return (
                plain(workings.notation(event.rolls[0].check), "magic")
                if event.rolls and event.rolls[0].faces
                else []
            )

        return [
            Entry(plain(sentence(event.phrase), event.tone), die(event), value=event) for event in self.events
        ]

    def detail(self, entry: Entry) -> RenderableType:
        event: Event = entry.value
        lines = [plain(workings.time_of_day(event.clock), "faint"), plain(sentence(event.phrase), "prose")]
        for roll in event.rolls:
            title, *rest = workings.working(roll)
            lines += [plain(title, "bold magic"), *map(plain, rest)]
        cited = dict.fromkeys([event.rule, *(roll.check.rule for roll in event.rolls)])
        for rule in filter(None, map(rulebook().get, cited)):
            lines += [[], *rule_lines(rule)]
        return spans.rich(self.look, *lines)
