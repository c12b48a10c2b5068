"""`watch --plain`: the players' log, printed as it grows."""

from collections.abc import Iterator

from crawler.frontend import town
from crawler.frontend.situation import situation
from crawler.frontend.watching import Watcher
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, t, words


def _whereabouts(session: Session) -> str:
    if situation(session).in_town:
        return capital(clean(town.affairs(session).name))
    view = session.view()
    return ", ".join(filter(None, [capital(words(view.level)), clean(view.room)]))


class LogReader:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self._place = ""
        self._trouble = ""

    def new_lines(self) -> Iterator[str]:
        """What there is to say since it was last asked."""
        watcher = self.watcher
        has_news = watcher.catch_up()
        trouble = "" if watcher.session else t("watch.waiting")
        if watcher.is_stuck:
            trouble = t("watch.stuck")
        if trouble and trouble != self._trouble:
            yield trouble
        self._trouble = trouble
        if has_news and watcher.session:
            yield from self._news(watcher.session)

    def _news(self, session: Session) -> Iterator[str]:
        if self.watcher.is_new_game:
            view = session.view()
            party = [t("watch.member", name=who.name, hp=who.hp, max_hp=who.max_hp) for who in view.party]
            yield t("watch.begins", title=view.title, party="; ".join(party))
            self._place = ""
        if self.watcher.went_back:
            yield t("watch.went_back")
        place = _whereabouts(session)
        if place != self._place:
            self._place = place
            yield t("watch.place", place=place)
        yield from map(formatting.log_line, self.watcher.news)
