"""Taking a job in the tavern."""

from functools import partial

from crawler.core.errors import InputError
from crawler.frontend import jobs
from crawler.frontend.moving_on import is_offered, why_not
from crawler.text.catalogue import t
from crawler.tui.play.command_menus import with_letters
from crawler.tui.town import moving_on
from crawler.tui.town.town_screen import TownScreen
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled


def entries(screen: TownScreen) -> list[Entry]:
    """The tavern's row for it, which a lesson does not have."""
    if not is_offered(screen.session):
        return []
    about = [styled(t("tavern_jobs.text"), "prose")]
    heading = Entry(styled(t("tavern_jobs.title"), "title"))
    return [heading, Entry(styled(t("tavern_jobs.row")), [], partial(_ask_which, screen), detail=about)]


def _ask_which(screen: TownScreen) -> None:
    if reason := why_not(screen.session):
        screen.show_warning(reason)
        return
    try:
        offered = jobs.on_offer(screen.session)
    except InputError as fault:
        screen.crawler.report(fault)
        return
    rows = []
    for job in offered:
        about = [styled(line, "prose") for line in job.about]
        take = partial(moving_on.go, screen, job.adventure)
        rows.append(Entry(styled(job.label), styled(job.level, "quiet"), take, detail=about, is_final=True))
    screen.app.push_screen(Menu(t("tavern_jobs.title"), with_letters(rows)))
