"""What is said of a new dungeon: mostly true, and all of it about places that are really there."""

from typing import NamedTuple

from crawler.authoring.generating.tables import Story, tables
from crawler.authoring.stocking.rng import Chance
from crawler.text.catalogue import capital


class Lead(NamedTuple):
    sort: str
    """Names a list of templates under `rumours`."""
    level: str
    room: str
    thing: str = ""


def rumours(story: Story, leads: list[Lead], chance: Chance) -> list[str]:
    """One of each sort, of the shallowest place that it could be about. The story's first is told first."""
    told = list(story.rumours[1:])
    for sort, templates in tables().rumours.items():
        if fitting := [lead for lead in leads if lead.sort == sort]:
            lead = chance.pick([lead for lead in fitting if lead.level == fitting[0].level])
            blanks = {"level": _in_a_sentence(lead.level), "room": _in_a_sentence(lead.room)}
            told.append(capital(chance.pick(templates).format(thing=lead.thing, **blanks)))
    return [story.rumours[0], *chance.shuffled(told)]


def _in_a_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if name.startswith("The ") else name
