"""The numbers of an adventure's rooms."""

import re
from collections.abc import Mapping

from crawler.content.adventure import Room
from crawler.core.geometry import Pos
from crawler.world.level import Site


def room_numbers(sites: Mapping[str, Site]) -> dict[str, dict[Pos, str]]:
    """For each level, its rooms' numbers in order, by the cell that holds each room's key.

    An author's own numbers are kept. The other rooms run on through the levels, past any that are taken.
    """
    taken = {str(room.number) for site in sites.values() for _, room in _rooms(site)}
    numbers = {}
    last = 0
    for level, site in sites.items():
        rooms = _rooms(site)
        # A map that is drawn with digits has been numbered by its author already.
        is_drawn_with_digits = all(name.isdecimal() and name not in taken for name, _ in rooms)
        found = {}
        for name, room in rooms:
            number = str(room.number)
            if not number and is_drawn_with_digits:
                number = name
            while not number:
                last += 1
                number = "" if str(last) in taken else str(last)
            found[site.marks[name][0]] = number
            taken.add(number)
        last = max([last, *(int(number) for number in found.values() if number.isdecimal())])
        numbers[level] = dict(sorted(found.items(), key=lambda entry: _natural_order(entry[1])))
    return numbers


def _rooms(site: Site) -> list[tuple[str, Room]]:
    return [(name, place.room) for name, place in site.level.legend.items() if place.room]


def _natural_order(number: str) -> list[str]:
    """So that 2 comes before 10, and 10a before 11."""
    return [part.zfill(9) if part.isdecimal() else part for part in re.split(r"(\d+)", number)]
