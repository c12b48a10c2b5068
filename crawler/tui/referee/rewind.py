"""Choosing a moment to go back to."""

from functools import partial

from crawler.core.errors import InputError
from crawler.frontend import referee
from crawler.frontend.live_game import LiveGame
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.widgets import long_task
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

MOST_DECISIONS = 200


class RewindScreen(ListDetailScreen):
    def __init__(self, game: LiveGame) -> None:
        super().__init__(t("referee.go_back_title"))
        self.game = game
        self.first_row = MOST_DECISIONS

    def entries(self) -> list[Entry]:
        entries = [
            Entry(
                styled(sentence(past.headline.phrase), past.headline.tone),
                styled(f"-{past.decisions_back}", "quiet"),
                partial(self._go_back, past.decisions_back),
                detail=[styled(formatting.log_line(event), event.tone) for event in past.events],
            )
            for past in reversed(referee.past_decisions(self.game.session))
            if past.decisions_back <= MOST_DECISIONS
        ]
        return entries or [Entry(styled(t("referee.no_moments"), "quiet"))]

    def takes_two_clicks(self, entry: Entry) -> bool:
        return True

    def _go_back(self, decisions: int) -> None:
        steps = self.game.session.prepare_rewind(decisions)
        long_task.run(self.crawler, t("long_task.rewinding"), steps, lambda _: self._arrive(decisions))

    def _arrive(self, decisions: int) -> None:
        self.close()
        try:
            self.game.rewind(decisions)
        except InputError as fault:
            self.crawler.report(fault)
