"""A story for a generated dungeon: its people, its two sides, its clues and its endings.

A story holds words alone. `authoring/generating/stories/` gives them numbers, flags and places.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, to_builtins

from crawler.content.effects import Effect
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

BLANK = re.compile(r"\{(\w+)\}")
FEWEST_CLUES = 6

Words = Annotated[str, Meta(pattern=r"\S")]
Alternatives = Annotated[list[Words], Meta(min_length=1)]


class Description(Record):
    name: Words
    text: Words


class Fighter(Description):
    """Somebody who can be fought. Their numbers come from the party's level."""

    weapon: Words
    plural: str = ""
    tags: list[str] = []


class GreeterTopic(Record):
    label: Words
    reply: Words
    after_clue: Annotated[int, Meta(ge=0)] = 0
    """It is offered once the clue of this number, counted from 1, has been found."""


class Greeter(Description):
    """The person at the entrance."""

    treasure: Words
    """What they say when asked why the treasure is there."""
    topics: list[GreeterTopic] = []


class Errand(Record):
    """What one side wants done to the other."""

    name: Words
    request: Words
    target: Description
    """It stands in the other side's camp."""
    done: Words
    favour: Literal["door", "guards"]
    """In return, the last level's locked and secret rooms are opened, or its guards stand aside."""
    thanks: Words
    warned: Words
    """What the other side's leader says on being told of the plot."""
    epilogue: Words


class Side(Record):
    name: Words
    wants: Words
    camp: Description
    leader: Fighter
    people: Fighter
    gossip: Words
    view: Words
    """What the leader thinks should be done at the bottom."""
    errand: Errand


class StoryClue(Description):
    """Something to examine. Its `name` and `text` are the conclusion that goes in the notebook."""

    thing: Words
    hint: Words
    found: Words
    look: Literal["thing", "altar", "statue", "fountain", "bones", "writing"] = "thing"


class Climax(Record):
    guard: Fighter
    room: Description
    figure: Description
    afterwards: Words


class StoryEnding(Record):
    label: Words
    message: Words
    title: Words
    text: Words
    just: bool = False
    hoard: Literal["none", "small", "great"] = "small"
    effects: list[Effect] = []


class StoryPatron(Record):
    """Who offers the dungeon as a job."""

    name: Words
    offer: Words
    thanks: Words


class Story(Record):
    titles: Alternatives
    summary: Words
    intro: Words
    goal: Words
    rumours: Alternatives
    patron: StoryPatron
    greeter: Greeter
    sides: dict[str, Side]
    clues: list[StoryClue]
    verdict: Description
    """The conclusion that all the clues make together."""
    climax: Climax
    endings: list[StoryEnding]
    blanks: dict[str, Alternatives] = {}
    """For each `{name}` in the texts, the words that the seed picks between."""

    def __post_init__(self) -> None:
        if len(self.sides) != 2:
            raise PhraseError(say("bad_story.sides", n=len(self.sides)))
        if len(self.clues) < FEWEST_CLUES:
            raise PhraseError(say("bad_story.clues", n=len(self.clues), least=FEWEST_CLUES))
        if len(self.endings) < 2 or sum(ending.just for ending in self.endings) != 1:
            raise PhraseError(say("bad_story.endings"))
        for topic in self.greeter.topics:
            if topic.after_clue > len(self.clues):
                raise PhraseError(say("bad_story.no_such_clue", n=topic.after_clue, most=len(self.clues)))
        known = {name.lower() for name in self.blanks}
        for text in _texts(to_builtins(self)):
            for name in BLANK.findall(text):
                if name.lower() not in known:
                    raise PhraseError(say("bad_story.unknown_blank", name=name))
        if any(BLANK.search(text) for text in _texts([self.titles, self.blanks])):
            raise PhraseError(say("bad_story.misplaced_blank"))


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _texts(list(data.values()))
    elif isinstance(data, list):
        for part in data:
            yield from _texts(part)
