"""Nothing that is needed is sold unasked, and neither money nor experience comes free."""

import pytest

from crawler.engine.model.command import Drawback
from tests.support.magic import cast, caster, scene
from tests.support.table import Table, monster
from tests.support.town import (
    below,
    company,
    every_rule_set,
    in_town,
    kinds_of,
    member,
    offer,
    plunder,
    silver,
)

NEEDS = {
    "a choice": {"feature": {"name": "niche", "choices": [{"label": "Set", "needs": "idol", "effects": []}]}},
    "a lock": {"door": {"locked": True, "key": "idol"}},
    "a test": {"triggers": [{"on": "step", "effects": [{"do": "if", "carrying": "idol"}]}]},
}


def home_with_the_idol(rules, need="a choice", **idol):
    items = {"idol": {"name": "jade idol", "price": 200, **idol}}
    table = below(
        rules, silver=0, hoard=["idol"], grid="<F.N.\n$....", legend={"N": NEEDS[need]}, items=items
    )
    plunder(table)
    table.do("stairs")
    return table


@every_rule_set
@pytest.mark.parametrize("need", NEEDS)
def test_needed_treasure_earns_its_experience_once_and_is_kept(rules, need):
    table = home_with_the_idol(rules, need, treasure=True)
    assert (table.state.tally.treasure, silver(table)) == (200, 0)
    assert "You keep a jade idol" in table.text()
    table.do("delve")
    table.do("stairs")
    assert table.state.tally.treasure == 0
    idol = table.item("idol").id
    assert Drawback.SELLS_SOMETHING_NEEDED in table.quote("sell", item=idol).drawbacks
    table.do("sell", item=idol)
    assert silver(table) == 200


@every_rule_set
def test_a_needed_item_is_not_among_the_spoils(rules):
    assert home_with_the_idol(rules).refusal("sell_spoils") == "nothing_to_sell"


@every_rule_set
def test_selling_the_spoils_names_what_goes_and_keeps_tools_and_lights(rules):
    table = below(rules, hoard=["lantern", "crowbar", "dagger"])
    plunder(table)
    table.do("stairs")
    assert offer(table, "sell_spoils").endswith("; a dagger)")
    table.do("sell_spoils")
    kept = kinds_of(table.party[0].items)
    assert {"lantern", "crowbar"} <= set(kept) and "dagger" not in kept


def test_selling_a_spellbook_warns():
    table = in_town(party=[member("lotfp", calling="magic-user", items={"spellbook": 1})])
    assert "cannot prepare spells" in offer(table, "sell", item=table.item("spellbook").id)


@every_rule_set
def test_the_kit_of_a_new_party_cannot_be_sold(rules):
    table = below(rules)
    table.do("ref.wound", who=table.party[0].id, points=5000)
    if not table.state.wiped:
        table.do("ref.wound", who=table.party[0].id, points=5000)
    table.do("regroup")
    assert all(who.items for who in table.party)
    assert not table.session.options(verbs=["sell"])


@every_rule_set
def test_the_kit_of_a_recruit_cannot_be_sold_but_what_is_bought_for_them_can(rules):
    table = in_town(rules, party=[member(rules, items={})])
    table.do("recruit")
    recruit = table.party[1]
    weapon = next(item for item in recruit.items if table.ctx.kind_of(item).weapon)
    assert table.refusal("sell", item=weapon.id) == "came_free"
    table.do("buy", kind="crowbar", who=recruit.id)
    assert len(table.session.options(verbs=["sell"])) == 1


def nest(rules, **more):
    spawn = [{"do": "spawn", "monsters": ["grub"]}]
    harmless = [{"name": "nip", "damage": "0"}]
    reactions = [{"on": "round", "every": 1, "text": "A grub falls out.", "once": spawn}]
    kinds = {
        "grub": monster("grub", rules=rules, hp=1, attacks=harmless, carries=["pearl"]),
        "hive": monster("hive", rules=rules, hp=900, attacks=harmless, reactions=reactions),
    }
    lever = {"feature": {"name": "lever", "choices": [{"label": "Pull", "effects": spawn, "once": False}]}}
    grid = "<L....\nM.....\n......"
    return Table(
        grid, rules=rules, party=company(rules), legend={"L": lever, "M": lever}, monsters=kinds, **more
    )


def fight(table, rounds=60):
    while rounds and table.state.fight:
        table.do("auto")
        rounds -= 1


def pearls(table):
    held = (item for who in table.state.monsters for item in who.items)
    lying = (item for pile in table.ctx.here.piles.values() for item in pile)
    return kinds_of([*held, *lying])["pearl"]


@pytest.mark.rule("xp.broods")
@every_rule_set
def test_a_lever_pays_for_its_first_brood_only(rules):
    table = nest(rules)
    worth = table.ctx.rules.foe_worth(table.ctx.things.monsters["grub"])
    for lever, broods_paid in (("L", 1), ("L", 1), ("M", 2)):
        if table.party[0].at != (1, 1):
            table.do("ref.teleport", at=(1, 1))
        table.do("choose", at=table.at(lever), choice=0)
        fight(table)
        assert not table.foes
        assert (table.state.foe_xp, pearls(table)) == (worth * broods_paid, broods_paid)


@every_rule_set
def test_a_spawner_pays_for_its_first_brood_only(rules):
    table = nest(rules)
    table.do("ref.spawn", kind="hive", at=(4, 2))
    fight(table, 8)
    grubs = [one for one in table.state.monsters if one.kind == "grub"]
    assert len(grubs) > 2 and pearls(table) == 1
    assert all(one.beaten for one in grubs[1:])


@pytest.mark.rule("xp.broods")
def test_a_summoning_that_breaks_loose_is_worth_nothing():
    table = scene("<....", caster("summon"))
    cast(table, "summon", at=(3, 1), faces=[20, 1, 9])
    (horror,) = table.foes
    table.do("ref.wound", who=horror.id, points=500)
    assert horror.death and table.state.foe_xp == 0
