"""Which commands each list offers, from `assets/verb_lists.toml`."""

from functools import cache

from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading import assets


class VerbLists(Record):
    item: list[str]
    magic: list[str]
    everyday: list[str]
    folded: list[str]
    suggested: list[str]
    suggested_outdoors: list[str]
    places: dict[str, list[str]]


@cache
def verb_lists() -> VerbLists:
    return assets.read_together([ASSETS / "verb_lists.toml"], VerbLists)
