"""The inn asks 3 sp a head for a night."""

import pytest

from crawler.engine.model.condition import Condition
from crawler.engine.model.creature import Project
from tests.support import d12_fights as d12
from tests.support.exploring import cited, seconds
from tests.support.town import DAY, HOUR, below, every_rule_set, in_town, offer, silver, suffer, takings


@every_rule_set
def test_an_adventure_with_no_town_or_region_has_a_town_at_its_door(rules):
    table = below(rules)
    assert seconds(table, "stairs") == 0 and table.view.mode == "home"
    assert table.refusal("roam") == "no_region" and table.refusal("buy_animal", kind="horse") == "not_sold"
    assert takings(table, "buy", kind="rope") == -3
    assert seconds(table, "delve") == 0 and table.view.mode == "explore"


@every_rule_set
@pytest.mark.rule("town.days")
@pytest.mark.parametrize(
    ("town", "price"), [(None, 3), ({"inn": {"price": 5}}, 5), ({"inn": {"price": 0}}, 0)]
)
def test_each_night_costs_a_bed_for_every_member(rules, town, price):
    table = in_town(rules, size=2, town=town)
    assert table.quote("lodge", days=4).seconds == 4 * DAY
    assert takings(table, "lodge", days=4) == -8 * price and "town.days" in cited(table)
    assert table.state.clock == 4 * DAY + 10 * HOUR


@pytest.mark.rule("town.days", "heal.rest")
@pytest.mark.parametrize(
    ("purse", "left", "hp", "told"), [(3, 0, 8, "home.board"), (2.9, 2.9, 7, "home.rough")]
)
def test_without_the_price_of_a_bed_they_sleep_rough_and_lose_its_comfort(purse, left, hp, told):
    table = below(silver=purse)
    suffer(table, "hurt")
    table.do("stairs")
    assert ("rough" in offer(table, "lodge", days=1)) == (purse < 3)
    table.load("heal.rest", 1)
    table.do("lodge", days=1)
    assert (silver(table), table.party[0].hp) == (left, hp) and told in table.kinds()


@pytest.mark.rule("town.days", "heal.rest")
def test_a_night_at_the_inn_heals_as_a_night_does():
    table = below()
    suffer(table, "hurt")
    table.do("wait")
    table.do("stairs")
    assert takings(table, "lodge") == -3 and table.party[0].hp == 7


@pytest.mark.rule("town.days")
@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_rest_until_healed_quotes_its_days_and_cost(rules):
    """4 points at 2 a day and 1 for the bed; or 40 at 20 a day."""
    table = below(rules, size=2)
    suffer(table, "hurt")
    table.do("stairs")
    assert "about 2 days, 12 sp; for Ann" in offer(table, "rest")
    table.load("heal.rest", 2, 2)
    assert takings(table, "rest") == -12 and table.party[0].hp == table.party[0].max_hp
    assert table.refusal("rest") == "all_well"


@pytest.mark.rule("town.days")
def test_rest_is_not_quoted_to_the_end_of_the_work_of_someone_who_needs_only_sleep():
    table = in_town()
    who = table.party[0]
    who.conditions.append(Condition("shielded", "Shield", until=table.state.clock + HOUR))
    when_idle = offer(table, "rest")
    who.project = Project("research", table.state.clock + 10 * DAY)
    assert offer(table, "rest") == when_idle
    assert seconds(table, "rest") <= DAY and not who.conditions


def test_nobody_sets_out_with_no_hit_points():
    table = below(size=2)
    for _ in range(3):
        suffer(table, "hurt")
    table.do("stairs")
    table.do("lodge")
    assert table.party[0].hp <= 0 and table.refusal("delve") == "must_rest"
    table.do("rest")
    table.do("delve")


@pytest.mark.rule("d12.advance")
@pytest.mark.parametrize(
    ("technique", "face", "earned"), [(10, 5, 0), (10, 6, 30), (10, 7, 35), (13, 2, 0), (13, 12, 75)]
)
def test_a_week_of_odd_jobs_pays_by_technique(technique, face, earned):
    table = in_town("d12", party=[d12.hero(technique=technique)])
    table.load("d12.advance", face)
    assert takings(table, "labour") == earned - 21 and "d12.advance" in cited(table)
    assert table.state.clock // DAY == 7 and not table.party[0].project


@pytest.mark.rule("d12.advance")
def test_the_hurt_rest_while_the_others_work():
    table = below("d12", size=2)
    suffer(table, "hurt")
    table.do("stairs")
    assert "Bo (58%)" in offer(table, "labour") and "Ann" not in offer(table, "labour")
    table.do("labour")
    assert len(table.rolls("d12.advance")) == 1 and table.party[0].hp == 110


def test_odd_jobs_need_someone_well_and_rules_that_have_them():
    table = below("d12")
    suffer(table, "hurt")
    table.do("stairs")
    assert table.refusal("labour") == "must_rest" and in_town("lotfp").refusal("labour") == "not_now"
