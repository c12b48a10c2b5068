"""Three expeditions, with the town between them."""

from crawler.documents import journal
from tests.support import d12_fights as d12
from tests.support.table import LIT, hero
from tests.support.town import IDOL, below, every_rule_set, kinds_of, names, silver, suffer, takings
from tests.support.wilderness import FAIR

STORES = LIT | {"torch": 3, "ration": 6}
HOARDS = {
    "F": {"feature": IDOL},
    "a": {"items": [{"kind": "pearl", "count": 4}]},
    "b": {"items": [{"kind": "pearl", "count": 63}]},
    "c": {"items": ["garnet"]},
}


def founders(rules):
    if rules == "d12":
        return [d12.mage(items=STORES), d12.hero(name="Bo"), d12.hero(name="Cy")]
    wizard = hero("magic-user", items=STORES)
    wizard.sheet.book = ["read-magic", "sleep"]
    return [wizard, hero(name="Bo", items={}), hero(name="Cy", items={})]


def fetch(table, hoard):
    """From inside the cave, home with a hoard. Gives what it sold for."""
    table.do("take", at=table.at(hoard))
    table.do("stairs")
    return takings(table, "home")


@every_rule_set
def test_a_company_buries_recruits_rises_and_goes_on(rules):
    table = below(
        rules,
        0,
        party=founders(rules),
        grid="a$F\nb<c",
        legend=HOARDS,
        region={"grid": "@==A", "sites": {"A": {"level": "1"}}},
    )
    table.load("wild.travel", *FAIR)
    ann = table.party[0]

    suffer(table, "die", 2)
    suffer(table, "hurt", 1)
    assert fetch(table, "a") == 400
    assert (table.view.tally.lost, ann.xp, ann.level) == (["Cy"], 200, 1)
    table.do("rest")
    table.do("recruit")
    table.do("restock")
    assert kinds_of(ann.items)["ration"] == 6 and all(who.hp == who.max_hp for who in table.party)

    table.do("delve")
    assert fetch(table, "b") == 6300
    assert [who.xp for who in table.party] == [200 + 2100, 200 + 2100, 2100]
    table.do("restock")
    if rules == "lotfp":
        table.load("work.scroll", 3, 4)
        assert takings(table, "work", who=ann.id, job="scroll", spell="sleep", days=7) == -350
        assert table.refusal("delve") == "work_in_hand"
        table.do("lodge")
        assert table.item("written-scroll", ann).charm.spells == ["sleep"]
    else:
        table.do("train", who=ann.id, attribute="spirit")
        table.load("d12.advance", 6, 6, 6)
        table.do("labour")
        assert "d12.earns" in table.kinds()
    assert ann.level == 2

    table.do("delve")
    assert fetch(table, "c") == 50
    text = journal.markdown(table.ctx)
    assert "expedition 3" in text and "Cy" not in text and names(table)[2] in text
    assert [who.name for who in table.state.fallen] == ["Cy"] and silver(table) > 6000
