"""The company outlives its members, and the dungeon goes on without it."""

import pytest

from crawler.engine.items import inventory
from crawler.engine.monsters import monsters
from tests.support.exploring import cited
from tests.support.table import LIT, monster
from tests.support.town import (
    DAY,
    below,
    company,
    every_rule_set,
    hire,
    in_town,
    kinds_of,
    names,
    silver,
    suffer,
    takings,
)


def candidates(table):
    return [who.name for who in table.state.town.candidates]


@every_rule_set
@pytest.mark.rule("town.company")
def test_a_recruit_joins_for_nothing_at_first_level_with_gear(rules):
    table = in_town(rules)
    waiting = candidates(table)
    assert len(waiting) == 3 and table.refusal("recruit", candidate=3) == "no_such_choice"
    assert takings(table, "recruit", candidate=1) == 0 and "town.company" in cited(table)
    recruit = table.party[1]
    assert (recruit.name, recruit.level, recruit.service) == (waiting[1], 1, None) and recruit.items


@every_rule_set
@pytest.mark.rule("town.company")
def test_new_faces_come_after_a_week(rules):
    table = in_town(rules)
    first = list(table.state.town.candidates)
    table.do("lodge", days=6)
    assert table.state.town.candidates == first
    table.do("lodge", days=1)
    assert not any(who in first for who in table.state.town.candidates)


@every_rule_set
@pytest.mark.rule("town.company")
def test_a_new_party_inherits_the_strongbox_and_finds_the_old_one_s_gear(rules):
    table = in_town(rules, party=company(rules, items=LIT | {"spyglass": 1, "rope": 1}))
    table.do("store", item=table.item("rope").id)
    table.do("delve")
    suffer(table, "die")
    assert table.offered() == {"regroup", "retire"} and "town.company" in cited(table)
    table.do("regroup")
    assert (
        len(table.party) == {"lotfp": 5, "d12": 4}[rules]
        and {who.level for who in table.party} == {1}
        and "Ann" not in names(table)
    )
    assert (table.view.mode, silver(table), kinds_of(table.state.town.strongbox)) == (
        "home",
        1000,
        {"rope": 1},
    )
    assert [who.name for who in table.state.fallen] == ["Ann"]
    table.do("delve")
    table.do("take", at=(1, 1))
    assert any("spyglass" in kinds_of(who.items) for who in table.party)


@every_rule_set
@pytest.mark.rule("town.company")
@pytest.mark.parametrize("ironman", ["on", "off"])
def test_a_wipe_ends_the_game_for_an_ironman_or_one_who_gives_up(rules, ironman):
    table = below(rules, options={"ironman": ironman})
    suffer(table, "die")
    if ironman == "off":
        assert not table.session.over
        table.do("retire")
    assert table.view.ending == "wiped" and table.refusal("regroup") == "game_over"


@every_rule_set
@pytest.mark.rule("town.company")
def test_a_porter_who_comes_back_alone_finds_a_new_master(rules):
    table = in_town(rules)
    porter = hire(table, "porter")
    table.do("delve")
    suffer(table, "die")
    table.do("stairs")
    assert table.view.tally.lost == ["Ann"] and table.party[0] is porter and not table.party[1].service


@every_rule_set
@pytest.mark.rule("town.company")
@pytest.mark.parametrize("attended", [False, True])
def test_the_last_member_may_die_in_bed(rules, attended):
    course = {"effects": [{"do": "die"}], "incubation_hours": 12, "hours": 12, "times": 1}
    table = below(rules, conditions={"flux": {"name": "plague", "text": "Boils.", "course": course}})
    suffer(table, "sicken")
    table.do("stairs")
    if attended:
        hire(table, "porter")
    table.load("save.roll", 1)
    table.load("d12.check", 1)
    table.insist("rest")
    if not attended:
        table.do("regroup")
    assert table.state.fallen[0].death.where == "Ditchfoot" and table.ctx.adventurers
    assert "tinderbox" in kinds_of(table.state.town.strongbox)
    table.do("delve")
    table.do("stairs")
    assert not table.view.tally.lost


def cleared(rules, **more):
    """Home again, having emptied a lair on a level where rats wander."""
    table = below(
        rules,
        party=company(rules, items=LIT | {"sword": 1}),
        grid="<M\n$F",
        legend={"M": {"monsters": ["orc"]}},
        monsters={"orc": monster(hp=1, rules=rules, attacks=[{"name": "slap", "damage": 0}])},
        wandering={"table": ["rat"], "chance": 0},
        **more,
    )
    while table.state.fight:
        table.do("auto")
    if table.party[0].at != (1, 1):
        table.do("home")
    table.do("stairs")
    return table


@every_rule_set
@pytest.mark.rule("town.restock")
@pytest.mark.parametrize(
    ("days", "faces", "settled"),
    [(2, [], False), (3, [2], True), (5, [3], False), (6, [3, 2], True), (9, [1], True)],
)
def test_for_each_three_days_away_an_emptied_lair_is_taken_on_two_in_six(rules, days, faces, settled):
    table = cleared(rules)
    table.do("lodge", days=days)
    table.load("town.restock", *faces)
    table.do("delve")
    assert len(table.rolls("town.restock")) == len(faces)
    assert [foe.kind for foe in table.foes] == ["rat"] * settled
    assert ("town.restock" in cited(table)) == (days >= 3)
    assert all(event.secret for event in table.events if event.phrase.key.endswith("restock_rolled"))


@pytest.mark.rule("town.restock")
def test_nothing_moves_in_when_wanderers_are_off():
    table = cleared("lotfp", options={"wandering": "off"})
    table.do("lodge", days=70)
    table.do("delve")
    assert not table.rolls("town.restock") and not table.foes


@every_rule_set
@pytest.mark.rule("town.restock")
@pytest.mark.parametrize(("away", "hp"), [(DAY - 1, 1), (DAY, 10)])
def test_survivors_mend_in_a_day(rules, away, hp):
    peaceful = monster(rules=rules, temper="mild")
    table = below(
        rules,
        grid="<F..M\n$####",
        legend={"M": {"monsters": ["orc"]}},
        monsters={"orc": peaceful},
        dice={"meet.reaction": [4, 4], "d12.meetings": [4, 4]},
    )
    table.do("pass")
    table.foes[0].hp = 1
    table.do("stairs")
    table.state.clock += away
    table.do("delve")
    assert table.foes[0].hp == hp


@every_rule_set
@pytest.mark.rule("town.company")
@pytest.mark.parametrize(("best", "recruits"), [(2, 1), (3, 2), (6, 4)])
def test_recruits_have_two_thirds_of_the_best_level_that_a_member_has_reached(rules, best, recruits):
    table = in_town(rules)
    table.state.fallen.append(table.ctx.rules.ready_party(best)[0])
    table.do("lodge", days=7)
    assert [who.level for who in table.state.town.candidates] == [recruits] * 3


@every_rule_set
@pytest.mark.rule("town.company")
def test_a_new_party_is_raised_while_a_wanderer_with_loot_is_still_about(rules):
    table = below(rules, monsters={"orc": monster("orc")})
    suffer(table, "die")
    band = monsters.spawn(table.ctx, ["orc"], table.ctx.site.start)
    band.leaves_at = table.state.clock + 3600
    table.state.monsters[0].items = inventory.create_loot(table.ctx, ["rope"])
    table.do("regroup")
    assert table.ctx.adventurers and not table.state.monsters
