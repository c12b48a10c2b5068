"""Hearing what the game can take from the author's corrections, and answering whether to."""

from crawler.frontend import updates
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t


def offer(game: PlainGame, adventure: str) -> None:
    console = game.console
    proposal = console.load(lambda: updates.propose(game.session, adventure), t("long_task.comparing"))

    def take() -> None:
        game.live.take_edition(proposal.adventure)
        game.refresh()
        game.news += game.session.log[-1:]
        game.has_changed = True
        console.back_to_main_list()

    console.say_verbatim(*proposal.lines(done=False))
    if proposal.taken:
        answers = [
            ListItem(t("update.yes"), take, key="yes"),
            ListItem(t("update.no"), console.go_back, key="no"),
        ]
        console.offer(t("update.ask"), answers)
