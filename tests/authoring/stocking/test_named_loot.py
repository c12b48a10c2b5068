"""A room holds what its text tells of."""

import pytest

from crawler.authoring.checking import examine
from crawler.authoring.stocking import stock
from crawler.authoring.stocking.named_loot import named_loot
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Adventure, DoorOrChest, Level, Place, Room
from crawler.content.effects import lots
from crawler.loading import assets
from crawler.world.level_reading import build_sites


def counted(items):
    return {each.kind: int(each.count) for each in lots(items)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Some gold and a healing potion.", {"gp": 4, "potion-of-healing": 1}),
        ("A sack of 1,200 sp, 30 gold pieces and 15cp.", {"sp": 1200, "gp": 30, "cp": 15}),
        ("A short sword and 3 daggers.", {"short-sword": 1, "dagger": 3}),
        ("Garnets, and a few coins.", {"garnet": 2, "sp": 100}),
        ("There is no gold here, only a shield.", {"shield": 1}),
        ("A mural of a king with a sword. A gold key. A spear-shaped crack.", {}),
    ],
)
def test_what_a_text_names(text, expected):
    named = named_loot(text, 200, assets.things().items, Rng(1))
    assert counted([*named.valuables, *named.things]) == expected


def test_every_item_that_can_be_named_exists():
    words = tables().loot
    named = [name for kinds in (*words.things.values(), *words.valuables.values()) for name in kinds]
    assert {*named, *words.sums.values()} <= set(assets.things().items)


def far_room(text, seed, side=5, **legend):
    """The places in a room that lies beyond an entrance hall, once it is stocked."""
    rows = ["<......+" + "." * side, *["......." + "#" + "." * side] * (side - 1)]
    legend["A"] = Place(at=[(10, 2)], room=Room("Den", text))
    adventure = stock(Adventure(title="Den", levels=[Level("\n".join(rows), legend=legend)]), 1, seed)
    assert [finding for finding in examine(adventure) if finding.severity == "error"] == []
    [site] = build_sites(adventure).values()
    return [place for (x, _), place in site.places.items() if x > 8]


@pytest.mark.parametrize("side", [5, 30])
@pytest.mark.parametrize("seed", range(8))
def test_it_is_in_the_room_whatever_else_is(seed, side):
    for text, wanted in (
        ("A trough holds a wand and some gold.", {"gp", "wand-of-missiles"}),
        ("A mace.", {"mace"}),
    ):
        assert wanted <= {kind for place in far_room(text, seed, side) for kind in counted(place.items)}


def test_it_is_in_the_chest_that_the_text_tells_of():
    [chest] = [place for place in far_room("A locker with 12 gp and a shield.", 1) if place.chest]
    assert (chest.chest.name, counted(chest.items)) == ("locker", {"gp": 12, "shield": 1})


def test_a_drawn_chest_is_filled():
    places = far_room("", 1, drawn=Place(at=[(12, 4)], chest=DoorOrChest(name="tea chest")))
    assert [(place.chest.name, bool(place.items)) for place in places if place.chest] == [("tea chest", True)]
