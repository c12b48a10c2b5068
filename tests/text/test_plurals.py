"""The grammar that is supplied for an author's items and monsters."""

import pytest

from crawler.content.items import ItemKind
from crawler.content.pack import Pack
from crawler.engine.items import inventory
from crawler.loading import assets
from crawler.text.catalogue import words


@pytest.mark.parametrize(
    ("written", "one", "two"),
    [
        (ItemKind(name="egg"), "an egg", "2 eggs"),
        (ItemKind(name="Mr Groat's key"), "Mr Groat's key", "2 Mr Groat's keys"),
        (ItemKind(name="miner's pick"), "a miner's pick", "2 miner's picks"),
        (ItemKind(name="ruby"), "a ruby", "2 rubies"),
        (ItemKind(name="hourglass"), "an hourglass", "2 hourglasses"),
        (ItemKind(name="unicorn horn"), "a unicorn horn", "2 unicorn horns"),
        (ItemKind(name="uncut gem"), "an uncut gem", "2 uncut gems"),
        (ItemKind(name="flask of ink"), "a flask of ink", "2 flasks of ink"),
        (ItemKind(name="Knife +1"), "a Knife +1", "2 Knives +1"),
        (ItemKind(name="talisman"), "a talisman", "2 talismans"),
        (ItemKind(name="tin man-at-arms"), "a tin man-at-arms", "2 tin men-at-arms"),
        (ItemKind(name="Bet\u2019s locket"), "Bet\u2019s locket", "2 Bet\u2019s lockets"),
        (ItemKind(name="Annis' ring"), "Annis' ring", "2 Annis' rings"),
        (ItemKind(name="loaf", plural="loaves"), "a loaf", "2 loaves"),
        (ItemKind(name="treacle", plural="doses of treacle"), "treacle", "2 doses of treacle"),
        (ItemKind(name="moss", plural="mosses", uncounted=True), "moss", "2 mosses"),
    ],
)
def test_an_item_is_counted_in_english(written, one, two):
    kind = assets.rule_set("lotfp", Pack(items={"new": written})).things.items["new"]
    assert [words(inventory.label_with_article(kind, count)) for count in (1, 2)] == [one, two]
