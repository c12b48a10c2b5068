"""Choosing a moment to go back to."""

from functools import partial

from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.play.table import Table
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

MOST_DECISIONS = 200


class RewindScreen(ListDetailScreen):
    def __init__(self, table: Table) -> None:
        super().__init__(t("referee.go_back_title"))
        self.table = table
        self.first_row = MOST_DECISIONS

    def entries(self) -> list[Entry]:
        session = self.table.session
        entries = []
        for back, moment in reversed(list(enumerate(reversed(session.moments[-MOST_DECISIONS:]), 1))):
            if events := session.shown(moment):
                told = next((event for event in events if event.rolls or event.alert), events[0])
                entries.append(
                    Entry(
                        styled(sentence(told.phrase), told.tone),
                        styled(f"-{back}", "quiet"),
                        partial(self._go, back),
                        detail=[styled(formatting.log_line(event), event.tone) for event in events],
                    )
                )
        return entries or [Entry(styled(t("referee.no_moments"), "quiet"))]

    def takes_two_clicks(self, entry: Entry) -> bool:
        return True

    def _go(self, back: int) -> None:
        self.close()
        self.table.travel_in_time(back)
