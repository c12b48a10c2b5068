"""Dungeons that a patron will pay to have dealt with."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from crawler.authoring.generating import generate
from crawler.authoring.generating.stories import plot
from crawler.authoring.generating.stories.tables import JobTerms, phrase, tables
from crawler.authoring.generating.stories.telling import Telling, tell
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content.adventure import Adventure, Patron
from crawler.content.notebook import Task
from crawler.content.pack import Pack

_SEEDS_TRIED = 40
_HIGHEST_SEED = 999_999_999
_HIGHEST_LEVEL = 20


class Job(NamedTuple):
    seed: int
    telling: Telling
    terms: JobTerms
    party_level: int
    extra: Pack | None

    @property
    def price(self) -> int:
        """In silver."""
        return round(stocking_tables().danger(self.party_level, 0).silver * self.terms.pay)

    def adventure(self) -> Adventure:
        made = generate(self.seed, self.terms.levels, self.party_level, self.extra, size=self.terms.size)
        patron = self.telling.story.patron
        task = Task(
            name=phrase("job", patron=patron.name),
            text=phrase("job_text", offer=patron.offer, price=f"{self.price:,}"),
            flag=plot.BEGUN,
            done=[plot.ENDED],
        )
        return replace(
            made, patron=Patron(patron.name, self.price, patron.thanks), tasks=made.tasks | {"job": task}
        )


def on_offer(
    seed: int, party_level: int, titles_met: Collection[str], extra: Pack | None = None
) -> list[Job]:
    """Each has another story, and one that the company has not met while there are any such."""
    rng = Rng(seed)
    jobs: list[Job] = []

    def staleness(telling: Telling) -> int:
        if any(job.telling.id == telling.id for job in jobs):
            return 2
        return int(telling.is_among(titles_met))

    for terms in tables().jobs:
        level = min(party_level + terms.above, _HIGHEST_LEVEL)
        tried = []
        for _ in range(_SEEDS_TRIED):
            dungeon_seed = rng.between(0, _HIGHEST_SEED)
            tried.append(Job(dungeon_seed, tell(Rng(dungeon_seed), extra), terms, level, extra))
            if not staleness(tried[-1].telling):
                break
        jobs.append(min(tried, key=lambda job: staleness(job.telling)))
    return jobs
