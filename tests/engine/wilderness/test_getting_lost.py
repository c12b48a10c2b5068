import pytest

from crawler.engine import scene
from tests.support.exploring import cited
from tests.support.town import DAY, HOUR, company, every_rule_set
from tests.support.wilderness import abroad, where

pytestmark = pytest.mark.rule("wild.lost")

PLAIN = "\n".join(["~........"] * 3 + ["@........"] + ["~........"] * 3)
STORES = {"ration": 5, "spear": 1}
FAILS = {"lotfp": 6, "d12": 1}


def strayed(rules, land=PLAIN, side=1):
    """Side 1 is to the left of the course."""
    table = abroad(rules, land, course=[1, FAILS[rules], *[6] * 9], party=company(rules, items=STORES))
    table.load("wild.lost.side", side)
    return table


def known(table):
    return table.view, table.session.options(), table.session.shown(table.session.log), scene.scene(table.ctx)


@every_rule_set
def test_nobody_is_lost_on_a_road(rules):
    table = strayed(rules, "......\n@====A\n......")
    table.do("travel", to=(6, 2))
    assert not table.rolls("wild.lost") and table.state.journey.at == (6, 2)


@pytest.mark.parametrize(
    ("rules", "staff", "course", "lost"),
    [
        ("lotfp", [], [2], False),
        ("lotfp", [], [1, 1], False),
        ("lotfp", [], [1, 2], True),
        ("lotfp", ["guide"], [1, 3], False),
        ("lotfp", ["guide"], [1, 4], True),
        ("d12", [], [2], False),
        ("d12", [], [1, 9], False),
        ("d12", [], [1, 8], True),
        ("d12", ["guide"], [1, 5], False),
        ("d12", ["guide"], [1, 4], True),
    ],
)
@pytest.mark.rule("town.retainers")
def test_on_a_one_bushcraft_is_rolled_in_secret_and_a_guide_helps(rules, staff, course, lost):
    table = abroad(rules, PLAIN, course=course, staff=staff)
    table.do("move", dir="e")
    assert len(table.rolls("wild.lost")) == len(course) and "wild.lost" not in cited(table)
    assert (table.state.journey.at != (2, 4), where(table)) == (lost, (2, 4))


@every_rule_set
def test_it_is_rolled_once_a_day(rules):
    table = abroad(rules, PLAIN, party=company(rules, items=STORES))
    table.do("travel", to=(7, 4))
    assert len(table.rolls("wild.lost")) == 3 and table.state.clock // DAY == 2


@every_rule_set
@pytest.mark.parametrize(("side", "truth"), [(1, (4, 1)), (2, (4, 7))])
def test_a_lost_party_sees_just_what_one_on_course_does(rules, side, truth):
    lost, sure = strayed(rules, side=side), abroad(rules, PLAIN, party=company(rules, items=STORES))
    for verb, params in [("move", {"dir": "e"})] * 2 + [
        ("camp", {}),
        ("forage", {}),
        ("camp", {}),
        ("move", {"dir": "e"}),
    ]:
        lost.do(verb, **params)
        sure.do(verb, **params)
        assert known(lost) == known(sure)
    assert lost.state.journey.at == truth


@every_rule_set
def test_striking_a_road_tells_the_party_at_once(rules):
    table = strayed(rules, "~=\n@.")
    table.do("move", dir="e")
    assert "wild.astray_found" in table.kinds() and "wild.lost" in cited(table)
    assert (where(table), table.state.journey.at, table.state.clock) == ((2, 1), (2, 1), 12 * HOUR)


@every_rule_set
def test_the_lost_blame_their_map_for_two_days_and_then_know(rules):
    table = strayed(rules, "~fff\n~fff\n~fff\n@...")
    for believed, truth in [((2, 4), (2, 3)), ((3, 4), (3, 2))]:
        table.do("move", dir="e")
        assert (where(table), table.state.journey.at) == (believed, truth)
        assert "wild.lost" not in cited(table)
        table.do("camp")
    table.do("move", dir="e")
    assert "wild.astray_missing" in table.kinds()
    assert (where(table), table.state.clock) == ((4, 1), 2 * DAY + 16 * HOUR)


@every_rule_set
def test_the_lost_follow_a_shore_until_water_leaves_no_way_on(rules):
    table = strayed(rules, "~~~~\n~..~\n@...")
    table.walk("e e")
    assert (where(table), table.state.journey.at) == ((3, 3), (3, 2))
    assert "wild.lost" not in cited(table)
    table.do("move", dir="e")
    assert "wild.astray_water" in table.kinds() and where(table) == (3, 2)


@every_rule_set
def test_a_wrong_course_is_not_carried_on_to_a_road(rules):
    table = strayed(rules, "~~..\n@.==")
    table.walk("e e e")
    assert table.state.journey.at == (4, 2) and "wild.lost" not in cited(table)


@every_rule_set
def test_a_site_that_is_not_where_it_should_be_cannot_be_entered(rules):
    table = strayed(rules, "~...\n~...\n@.A.")
    table.do("travel", to=(3, 3))
    assert "wild.astray_missing" in table.kinds() and table.refusal("stairs") == "no_site"
    assert where(table) == (3, 1)
    table.do("travel", to=(3, 3))
    table.do("stairs")
    assert table.view.level == "The Cave"
