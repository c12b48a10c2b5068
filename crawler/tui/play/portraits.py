"""Who is shown on a line of the panel."""

from textual.widget import Widget

from crawler.engine.view import Foe, Member, View

MARK_COLUMN = 2


def shown_at(panel: Widget, view: View, y: int) -> Member | Foe | None:
    """The panel's layout depends on its room, so it is read as drawn: each begins with their mark."""
    marks = [panel.render_line(row).crop(MARK_COLUMN).text.partition(" ")[0] for row in range(y + 1)]
    members = {who.mark: who for who in view.party}
    if marks[-1] in members:
        return members[marks[-1]]
    indented = not marks[-1] and panel.render_line(y).crop(MARK_COLUMN).text.strip()
    if indented and y and marks[-2] in members:
        return members[marks[-2]]
    alike = [foe for foe in view.foes if foe.mark == marks[-1]]
    return alike[min(len(alike), marks.count(marks[-1])) - 1] if alike else None
