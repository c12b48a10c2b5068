"""What is said of a new dungeon: mostly true, and all of it about places that are really there."""

from typing import NamedTuple

from crawler.authoring.generating.tables import Story, tables
from crawler.authoring.stocking.rng import Rng
from crawler.text.catalogue import capital


class RumourTopic(NamedTuple):
    sort: str
    """Names a list of templates under `rumours`."""
    level: str
    room: str
    thing: str = ""


def rumours(story: Story, rumour_topics: list[RumourTopic], rng: Rng) -> list[str]:
    """One of each sort, of the shallowest place that it could be about. The story's first is told first."""
    told = list(story.rumours[1:])
    for sort, templates in tables().rumours.items():
        if fitting := [topic for topic in rumour_topics if topic.sort == sort]:
            topic = rng.pick([topic for topic in fitting if topic.level == fitting[0].level])
            blanks = {"level": _in_a_sentence(topic.level), "room": _in_a_sentence(topic.room)}
            told.append(capital(rng.pick(templates).format(thing=topic.thing, **blanks)))
    return [story.rumours[0], *rng.shuffled(told)]


def _in_a_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if name.startswith("The ") else name
