"""What became of each of a party that is lost or retires."""

from rich.text import Text

from crawler.frontend.party import Fate
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.widgets.list_screen import styled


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
