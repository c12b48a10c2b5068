"""The jobs that the tavern offers. To take one is to move on to its dungeon."""

from zlib import crc32

from crawler.core.clock import DAY
from crawler.core.errors import InputError
from crawler.frontend import moving_on
from crawler.frontend.moving_on import Destination
from crawler.loading import adventures
from crawler.session.session import Session
from crawler.text.catalogue import clean, t


def on_offer(session: Session) -> list[Destination]:
    """They stay the same until the week is out or the company has been somewhere new."""
    # Imported late, because the generator would slow every start.
    from crawler.authoring.generating.stories import jobs
    from crawler.authoring.generating.stories.tables import tables

    met = moving_on.titles_met(session)
    week = session.ctx.state.clock // (tables().job_days * DAY)
    seed = crc32(f"{session.setup.seed} {week} {len(met)}".encode())
    extra = adventures.load_packs(moving_on.packs_of(session))
    found = []
    for job in jobs.on_offer(seed, moving_on.company_level(session), met, extra):
        story = job.telling.story
        terms = t("tavern_jobs.terms", price=f"{job.price:,}", level=job.party_level)
        about = [
            clean(story.summary),
            t("tavern_jobs.offer", patron=story.patron.name, words=story.patron.offer),
            t("tavern_jobs.extent", n=job.terms.levels, size=job.terms.size),
            t("move_on.arrival"),
        ]
        found.append(Destination(clean(job.telling.title), terms, about, job.adventure))
    return found


def numbered(session: Session, number: int) -> Destination:
    """Counted from 1. Raises `InputError` if there is no such job."""
    offered = on_offer(session)
    if number > len(offered):
        raise InputError(t("tavern_jobs.no_such", most=len(offered)))
    return offered[number - 1]
