"""What is said of a new dungeon: mostly true, and all of it about places that are really there."""

from typing import NamedTuple

from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.content.story import Story
from crawler.text.catalogue import capital


class RumourTopic(NamedTuple):
    sort: str
    """Names a list of templates under `rumours`."""
    level: str
    room: str
    thing: str = ""


def rumours(story: Story, topics: list[RumourTopic], rng: Rng) -> list[str]:
    """The story's rumours, and one of each sort about the shallowest level that it could be about.

    They are shuffled, except that the story's first is heard first.
    """
    first, *others = story.rumours
    for sort, templates in tables().rumours.items():
        fitting = [topic for topic in topics if topic.sort == sort]
        if fitting:
            topic = rng.pick([topic for topic in fitting if topic.level == fitting[0].level])
            blanks = {"level": in_a_sentence(topic.level), "room": in_a_sentence(topic.room)}
            others.append(capital(rng.pick(templates).format(thing=topic.thing, **blanks)))
    return [first, *rng.shuffled(others)]


def in_a_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if name.startswith(tables().article) else name
