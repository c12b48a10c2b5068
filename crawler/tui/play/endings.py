"""What is shown when an adventure is won, or a party is lost or retires."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from crawler.engine.model.events import Event, EventType
from crawler.frontend.party import Fate
from crawler.text.catalogue import clean, t
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.widgets.dialogs import Notice
from crawler.tui.widgets.list_screen import styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


def victory_notices(app: CrawlerApp, events: list[Event]) -> list[Notice]:
    notices = []
    for event in events:
        if event.type is EventType.ADVENTURE_WON:
            text = styled(clean(str(event.phrase.params["text"])), "prose")
            body = spans.rich(app.look, text, [], styled(t("ending.play_on"), "quiet"))
            notices.append(Notice(clean(str(event.phrase.params["title"])), body))
    return notices


def epitaphs(look: Look, fates: list[Fate]) -> Text:
    lines = []
    for fate in fates:
        first, *rest = fate.lines
        if fate.is_dead:
            lines += [
                styled(first),
                styled(f"  {' '.join(rest)}", "warning" if fate.had_warning else "quiet"),
            ]
        else:
            lines.append(styled(first, "good"))
    return spans.rich(look, *lines)
