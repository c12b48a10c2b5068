"""Picking a story, and the names and particulars with which it is told this time."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from crawler.authoring.generating.stories.tables import shipped_stories
from crawler.authoring.stocking.rng import Rng
from crawler.content.pack import Pack
from crawler.content.story import BLANK, Story
from crawler.core.records import from_plain, to_plain
from crawler.text.catalogue import capital


class Telling(NamedTuple):
    id: str
    title: str
    story: Story
    """With its blanks filled."""

    def is_among(self, titles: Collection[str]) -> bool:
        """Whether the story has been told under any of these titles."""
        return any(title in titles for title in self.story.titles)


def tell(rng: Rng, extra: Pack | None = None) -> Telling:
    """A dungeon's first use of its dice, so that its story can be known without digging it."""
    stories = shipped_stories() | (extra.stories if extra else {})
    story_id = rng.pick(list(stories))
    story = stories[story_id]
    chosen = {name.lower(): rng.pick(words) for name, words in story.blanks.items()}
    return Telling(story_id, rng.pick(story.titles), with_blanks_filled(story, chosen))


def freshest_seed(seeds: Sequence[int], titles_met: Collection[str], extra: Pack | None = None) -> int:
    """The first seed whose story has not been met, or the first of all if there is none."""
    return next((seed for seed in seeds if not tell(Rng(seed), extra).is_among(titles_met)), seeds[0])


def with_blanks_filled(story: Story, chosen: dict[str, str]) -> Story:
    """`{name}` is filled as written, `{Name}` with a capital, and `{NAME}` all in capitals."""

    def word_for(blank: re.Match[str]) -> str:
        word = chosen[blank[1].lower()]
        if blank[1].isupper():
            return word.upper()
        return capital(word) if blank[1][0].isupper() else word

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [filled(inner) for inner in value]
        return BLANK.sub(word_for, value) if isinstance(value, str) else value

    return from_plain(filled(to_plain(story)), Story)
