"""What the game says of a load before it changes: the room left, the working, and who would be silenced."""

import pytest

from crawler.engine.model.command import Drawback
from crawler.loading import assets
from crawler.text import formatting
from tests.support import d12_fights as d12
from tests.support import magic
from tests.support.exploring import hall
from tests.support.table import Table, hero


def sheet_of(table):
    who = table.party[0]
    return table.ctx.rules.load_sheet(who, who.items, [])


@pytest.mark.rule("load.points")
@pytest.mark.parametrize(
    ("pack", "room"),
    [
        ({}, 10),
        ({"ration": 6}, 4),
        ({"ration": 10}, 0),
        ({"ration": 11}, 4),
        ({"ration": 2, "pole": 1}, 3),
    ],
)
def test_spare_room_is_the_items_that_fit_before_the_next_loss_of_speed(pack, room):
    assert Table(hall(2), party=[hero(items={}, pack=pack)]).view.spare_room == room


@pytest.mark.rule("d12.load")
@pytest.mark.parametrize(("rations", "room"), [(0, 22), (10, 15), (40, 5)])
def test_spare_room_under_d12_is_the_kilograms_left_below_the_next_step(rations, room):
    """Strength 10 carries 45 kg, and slows past 22.5 and 33.75. A ration is 700 g."""
    who = d12.hero(items={}, pack={"ration": rations} if rations else {})
    assert d12.delve(hall(2), who).view.spare_room == room


@pytest.mark.rule("load.points")
@pytest.mark.parametrize(("kind", "room"), [("candle", 0), ("sp", 0.01), ("arrow", 0.05), ("pole", 5)])
def test_the_room_that_a_thing_takes_in_ordinary_items(kind, room):
    rules = assets.rule_set("lotfp")
    assert rules.room_taken(rules.things.items[kind]) == room


@pytest.mark.rule("d12.load")
@pytest.mark.parametrize(("kind", "kilograms"), [("torch", 0.5), ("pole", 2.5)])
def test_the_room_that_a_thing_takes_under_d12_is_its_weight(kind, kilograms):
    rules = assets.rule_set("d12")
    assert rules.room_taken(rules.things.items[kind]) == kilograms


@pytest.mark.rule("load.points")
def test_the_working_counts_bundles_and_purses_across_stacks():
    who = hero(items={"chain": 1}, pack={"arrow": 30, "sp": 150, "cp": 160, "pole": 1, "ration": 2})
    who.items += hero(items={}, pack={"arrow": 11}).items
    table = Table(hall(2), party=[who])
    sheet = sheet_of(table)
    kinds = {item.id: item.kind for item in table.party[0].items}
    boxes = [(kinds[item], count) for item, count in sheet.boxes.items()]
    assert boxes == [("arrow", 2), ("sp", 1), ("cp", 2), ("ration", 2), ("arrow", 1)]
    assert {kinds[item]: points for item, points in sheet.costs.items()} == {"chain": 1, "pole": 1}
    assert (sheet.amount, sheet.in_sacks) == (3, 0)


@pytest.mark.rule("d12.load", "load.sacks")
def test_the_working_under_d12_leaves_out_what_is_in_a_sack():
    assert sheet_of(d12.delve(hall(2), d12.hero(items={}))).amount == 0
    table = d12.delve(hall(2), d12.hero(items={"sack": 1}, pack={"sp": 700}))
    table.item("sack").slot = "hands"
    sheet = sheet_of(table)
    assert (sheet.amount, sheet.in_sacks) == ((200 + 200 * 10) / 50, 5)


@pytest.mark.rule("magic.load")
@pytest.mark.parametrize(("kind", "is_silenced"), [("ration", False), ("pole", True)])
def test_a_gift_is_quoted_as_silencing_a_caster_only_if_it_would(kind, is_silenced):
    mage = magic.caster("sleep", name="Bo", pack={"pole": 1})
    table = Table(hall(2), party=[hero(pack={kind: 1}), mage])
    quote = table.quote("give", item=table.item(kind, table.party[0]).id, to=table.party[1].id)
    assert (Drawback.STOPS_MAGIC in quote.drawbacks) == is_silenced
    assert ("too laden for magic" in formatting.offer(quote)) == is_silenced
