"""What members are called where there is no room for a whole name."""

import re
from functools import lru_cache

from crawler.text.catalogue import clean, t

SHORTEST = 3
"""A word of fewer letters, such as an initial, does not stand for a name."""


@lru_cache(maxsize=8)
def short_names(*names: str) -> dict[str, str]:
    """For each name as it is shown, its first word that is no title and is in none of the others."""
    skipped = t("short_name.skipped").split()
    words_of = {clean(name): clean(name).replace(",", " ").split() for name in names}
    shortened = {}
    for name, words in words_of.items():
        taken = {word.lower() for other, theirs in words_of.items() if other != name for word in theirs}
        own = (word for word in words if len(word) >= SHORTEST and word.lower() not in (*skipped, *taken))
        shortened[name] = next(own, name)
    return shortened


def with_short_names(text: str, names: dict[str, str]) -> str:
    """`names` is what `short_names` gave."""
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    if not longest_first:
        return text
    any_name = "|".join(map(re.escape, longest_first))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", lambda found: names[found[0]], text)
