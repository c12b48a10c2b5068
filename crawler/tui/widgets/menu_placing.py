"""Where a menu can stand over the map without covering the foes that it names."""

from typing import NamedTuple

from textual.geometry import Region

BORDERS = 2
HINTS = 1
DETAIL = 3
"""The least that a menu's details take: a rule, and two lines."""
FEWEST_ROWS = 3
LEAST_QUESTION = 15
SURROUNDINGS = 4
"""Rows of the map that a long list leaves round the fight, so that the ground can be judged too."""


class MenuPlace(NamedTuple):
    at_top: bool
    height: int
    is_cramped: bool = False
    """There is no room for its hints, or for more than the least of its details."""

    def classes(self) -> dict[str, bool]:
        """The classes of `styles.tcss` that place a menu, and whether each is on."""
        return {"clear-of-foes": True, "at-top": self.at_top, "cramped": self.is_cramped}


def place(
    screen_height: int, map_area: Region, rows_needed: int, wanted: int, *, prefers_top: bool
) -> MenuPlace:
    """The rows of the map that are not needed to show the fight go to the menu, as far as it wants them.

    It stands at the bottom, over the log, unless it prefers the top and there is room there for all of it.
    """
    spare = max(0, map_area.height - rows_needed)
    if prefers_top and wanted <= map_area.y + spare:
        return MenuPlace(at_top=True, height=wanted)
    room = screen_height - map_area.bottom + max(0, spare - SURROUNDINGS)
    if prefers_top:
        # A question's answers matter more than the sight of someone a long way off.
        room = max(room, min(wanted, LEAST_QUESTION, screen_height - SURROUNDINGS))
    is_cramped = room < wanted and room < BORDERS + HINTS + 2 * DETAIL + FEWEST_ROWS
    return MenuPlace(at_top=False, height=min(wanted, room), is_cramped=is_cramped)
