"""Finding the `{blanks}` in a text. All text is filled through here.

What a blank may hold depends on the text: `catalogue.py` fills in a phrase's parameters, `coaching.py` a
lesson's figures and keys, and `placeholders.py` the rulebook's numbers.
"""

import re
from collections.abc import Callable, Iterator

BLANK = re.compile(r"\{([^{}]*)\}")


def replace(text: str, words_for: Callable[[str], str]) -> str:
    """Replaces each blank by `words_for(what is between its braces)`. The result is not searched again."""
    return BLANK.sub(lambda blank: words_for(blank[1]), text)


def split(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the parts of a text in order, each with whether it is the inside of a blank."""
    for index, part in enumerate(BLANK.split(text)):
        yield part, index % 2 == 1
