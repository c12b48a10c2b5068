"""Food and water in the open."""

import pytest

from tests.support.d12_fights import details
from tests.support.exploring import cited, seconds
from tests.support.table import hero
from tests.support.town import HOUR, company, every_rule_set, kinds_of, takings
from tests.support.wilderness import abroad

BOW = {"short-bow": 1, "arrow": 12}
CITED = {"lotfp": "wild.forage", "d12": "d12.wilds"}


def camped_in(glyph, rules="lotfp", **more):
    """On the morning after a day's walk into this country."""
    table = abroad(rules, "@" + glyph * 3, **more)
    table.do("move", dir="e")
    table.do("camp")
    return table


def hunter(rules, items=BOW):
    """With 3 in 6 under lotfp, and needing a 9 under d12."""
    items = items | {"ration": 1, "waterskin": 1}
    return (
        [hero("specialist", points={"bushcraft": 2}, items=items)]
        if rules == "lotfp"
        else company(rules, items=items)
    )


@every_rule_set
@pytest.mark.rule("wild.forage", "d12.wilds")
@pytest.mark.parametrize(
    ("glyph", "items", "bonus"),
    [
        *((glyph, BOW, bonus) for glyph, bonus in zip("dms.fj", (-1, 0, 0, 1, 2, 2), strict=True)),
        ("f", {"spear": 1}, 1),
        ("f", {"sword": 1}, 0),
        ("f", {"short-bow": 1}, 0),
    ],
)
def test_terrain_and_weapon_set_the_odds(rules, glyph, items, bonus):
    passes, fails = (3 + bonus, 4 + bonus) if rules == "lotfp" else (9 - 2 * bonus, 8 - 2 * bonus)
    for face in (passes, fails):
        table = camped_in(glyph, rules, party=hunter(rules, items))
        assert table.quote("forage").chance == pytest.approx(((3 if rules == "lotfp" else 2) + bonus) / 6)
        table.load(CITED[rules], face)
        table.do("forage")
        assert bool(table.view.trip.food) == (face == passes) and CITED[rules] in cited(table)


@every_rule_set
@pytest.mark.rule("wild.forage", "d12.wilds")
@pytest.mark.parametrize(
    ("found", "dice", "arrows", "food", "hours"),
    [(True, [10, 4, 1], 2, 4, 6), (True, [1, 1, 4], 11, 1, 0), (False, [7], 5, 0, 8)],
)
def test_a_hunt_spends_d10_arrows_for_d4_days_and_saves_d4_quarters(rules, found, dice, arrows, food, hours):
    table = camped_in("f", rules, party=hunter(rules))
    table.load(CITED[rules], {"lotfp": (6, 1), "d12": (1, 12)}[rules][found], *dice)
    assert seconds(table, "forage") == hours * HOUR
    assert table.rolls(CITED[rules])[0].check.sides == 10
    assert (kinds_of(table.party[0].items)["arrow"], table.view.trip.food) == (arrows, food)
    assert table.refusal("forage") == "too_late"


@every_rule_set
@pytest.mark.rule("wild.forage")
@pytest.mark.parametrize(
    ("found", "quarters", "today", "tomorrow"), [(True, 3, 2, 0), (True, 1, 4, 2), (False, 1, 4, 4)]
)
def test_a_hunt_begun_on_the_march_takes_as_long_and_runs_on_into_tomorrow(
    rules, found, quarters, today, tomorrow
):
    """A cell of forest takes 4 of the day's 8 hours."""
    table = abroad(rules, "@ffff", party=hunter(rules))
    table.do("move", dir="e")
    assert "4 hours of tomorrow's march" in details(table.quote("forage"))
    table.load(CITED[rules], {"lotfp": (6, 1), "d12": (1, 12)}[rules][found], 1, 1, quarters)
    assert seconds(table, "forage") == today * HOUR
    table.do("camp")
    assert table.quote("forage").seconds == (8 - tomorrow) * HOUR
    assert ("wild.hunt_goes_on" in table.kinds()) == bool(tomorrow)
    table.do("camp")
    assert table.quote("forage").seconds == 8 * HOUR


@every_rule_set
@pytest.mark.rule("wild.forage")
def test_nobody_hunts_once_the_days_march_is_over(rules):
    table = abroad(rules, "@ff", party=hunter(rules))
    table.walk("e e")
    assert table.refusal("forage") == "too_late"


@every_rule_set
@pytest.mark.rule("wild.water")
def test_outside_a_desert_water_is_there_for_the_finding(rules):
    table = abroad(rules, "@m", party=company(rules, items={"ration": 3}))
    assert ("wild.water" if rules == "lotfp" else "d12.wilds") in cited(table)
    table.do("move", dir="e")
    table.do("camp", day=True)
    assert not table.rolls("wild.water") and not {"needs.suffers", "needs.endures"} & set(table.kinds())


@pytest.mark.rule("wild.water", "d12.wilds")
@pytest.mark.parametrize(
    ("rules", "rule", "face", "skins"),
    [
        ("lotfp", "wild.water", 3, 1),
        ("lotfp", "wild.water", 4, 0),
        ("d12", "d12.explore", 12, 1),
        ("d12", "d12.explore", 11, 0),
    ],
)
def test_in_a_desert_bushcraft_is_rolled_on_a_d12(rules, rule, face, skins):
    table = abroad(rules, "@d", party=hunter(rules))
    table.do("move", dir="e")
    table.load(rule, face)
    table.do("camp")
    assert table.rolls(rule)[0].check.sides == 12 and table.view.trip.water == skins
    assert ("wild.water" if rules == "lotfp" else "d12.wilds") in cited(table)


@pytest.mark.rule("wild.water")
def test_skins_that_were_drunk_are_filled_but_none_is_conjured():
    table = abroad(land="@d", party=company("lotfp", 2, items={"waterskin": 3, "ration": 6}))
    table.do("give", item=table.item("waterskin").id, to=table.party[1].id)
    table.do("move", dir="e")
    table.load("wild.water", 12, 1)
    for left in (1, 3):
        table.do("camp")
        assert sum(kinds_of(who.items).get("waterskin", 0) for who in table.party) == left


@pytest.mark.rule("wild.water", "town.company")
def test_a_party_that_dies_of_thirst_is_wiped_and_its_animals_lost():
    table = abroad(land="@d", party=[hero(hp=50, items={"ration": 5})], animals=["mule"])
    table.do("move", dir="e")
    table.load("wild.water", *[12] * 9)
    table.load("save.roll", *[1] * 9)
    for _ in range(4):
        table.insist("camp")
    assert table.offered() == {"regroup", "retire"}
    assert takings(table, "regroup") == 0 and table.view.mode == "home" and not table.state.journey.animals


@every_rule_set
@pytest.mark.rule("wild.forage")
def test_a_journey_is_quoted_with_the_hours_that_a_hunt_takes_from_tomorrow(rules):
    """With 4 of tomorrow's 8 hours gone to the hunt, two cells of forest need a second night out."""
    table = abroad(rules, "@ffff", party=hunter(rules))
    table.do("move", dir="e")
    table.load(CITED[rules], {"lotfp": 6, "d12": 1}[rules])
    table.do("forage")
    x, y = table.view.trip.at
    assert "2 nights" in details(table.quote("travel", to=(x + 2, y)))
