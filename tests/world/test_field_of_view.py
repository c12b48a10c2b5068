"""One field of view, cell for cell. If tcod changes it, a seed no longer gives the same game."""

from crawler.world import sight

HALL = (
    "........................",
    ".......*................",
    ".....................*..",
    "........................",
)
# The near pillar's shadow lies between slopes 1/14 and 3/14. The far pillar's edge is exactly on the first,
# and versions of tcod round that differently.
SEEN_FROM_THE_TOP_LEFT = (
    "oooooooooooooooooooooooo",
    "oooooooo      oooooooooo",
    "oooooooooo           o  ",
    "ooooooooooooooo         ",
)


def test_a_pillar_on_the_very_edge_of_a_shadow_is_seen():
    field = sight.field_from(HALL, [(0, 0)], reach=30)
    seen = tuple("".join("o" if field.covers((x, y)) else " " for x in range(24)) for y in range(4))
    assert seen == SEEN_FROM_THE_TOP_LEFT
