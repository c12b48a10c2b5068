"""Relics: learning what they are, what they give, and what they take."""

import pytest

from crawler.core.clock import DAY, HOUR
from crawler.engine.items import contents, inventory
from crawler.engine.map import lighting
from crawler.text.catalogue import words
from tests.support.magic import covers
from tests.support.monsters import bearer, both_rule_sets, count, duel, member, states, strike
from tests.support.table import Table

pytestmark = both_rule_sets


def carrying(rules, *relics, grid="<....", known=False, legend=None, wandering=None, **more):
    party = [bearer(rules, *relics, known=known, **more), member(rules, "Bea", items={})]
    return Table(grid, rules=rules, party=party, legend=legend, wandering=wandering)


def name(table, kind):
    return words(inventory.name_of(table.ctx, table.item(kind)))


def invoke(table):
    table.do(
        "invoke", **{k: v for k, v in table.session.options(verbs=["invoke"])[0].command.items() if k != "do"}
    )


@pytest.mark.rule("relic.knowing")
def test_trying_one_names_it_at_the_cost_of_a_use(rules):
    table = carrying(rules, "thimble-of-hours")
    item = table.item("thimble-of-hours")
    assert name(table, item.kind) == "thimble of sand"
    assert "year" not in words(contents.facts(table.ctx.things, item))
    assert "try" in table.offered()
    table.do("try", item=item.id)
    assert (name(table, item.kind), table.party[0].years, item.slot) == ("thimble of hours", 1, "belt")
    assert table.refusal("try", item=item.id) == "nothing_unknown"


@pytest.mark.rule("relic.knowing")
def test_the_sage_names_a_curse_safely_and_then_it_sells_for_half_its_worth(rules):
    table = carrying(rules, "borrowed-face")
    table.do("stairs")
    table.state.bank, item = 1500, table.item("borrowed-face").id
    assert "10 sp" in words(table.quote("sell", item=item).cost)
    table.do("consult", item=item)
    assert states(table.party[0]) == []
    table.do("sell", item=item)
    assert table.state.bank == 2500


@pytest.mark.rule("relic.powers")
def test_a_trinket_is_worn_beside_armour_and_works_only_then(rules):
    table = carrying(rules, "cork-collar", items={"chain": 1})
    ann, item = table.party[0], table.item("cork-collar").id
    table.do("try", item=item)
    assert (states(ann), len(inventory.in_slot(ann, "worn"))) == (["bloated"], 2)
    assert table.ctx.rules.ability(ann, "charisma") == 8
    table.do("give", item=item, to=table.party[1].id)
    assert (states(ann), states(table.party[1]), table.ctx.rules.ability(ann, "charisma")) == ([], [], 10)


@pytest.mark.rule("relic.curses")
def test_a_curse_clings_through_rest_until_the_temple_lifts_it(rules):
    table = carrying(rules, "borrowed-face")
    ann, item = table.party[0], table.item("borrowed-face").id
    table.do("try", item=item)
    partings = [("stow", {"slot": "pack"}), ("drop", {}), ("give", {"to": table.party[1].id})]
    assert {table.refusal(verb, item=item, **how) for verb, how in partings} == {"relic_clings"}
    table.do("stairs")
    table.state.bank = 100_000
    assert {table.refusal(verb, item=item) for verb in ("sell", "store")} == {"relic_clings"}
    table.do("lodge")
    assert states(ann) == ["masked"]
    table.load("d12.check", 12)
    table.load("save.roll", 20)
    table.do("cure", who=ann.id, spell="remove-curse")
    assert (states(ann), table.item("borrowed-face").slot) == ([], "pack")
    table.do("sell", item=item)


@pytest.mark.rule("relic.curses")
def test_a_cursed_weapon_can_be_sheathed_but_not_lost(rules):
    table = carrying(rules, "widows-needle", items={})
    ann, item = table.party[0], table.item("widows-needle")
    table.do("try", item=item.id)
    table.do("stow", item=item.id, slot="belt")
    inventory.drop(table.ctx, ann, item)
    table.do("wait")
    assert (states(ann), count(ann, item.kind), table.ctx.here.piles) == (["wedded"], 1, {})


@pytest.mark.rule("relic.prices")
def test_a_toll_is_taken_at_once_and_then_by_the_hour_while_it_is_in_hand(rules):
    table = carrying(rules, "tomorrow-sword", items={})
    ann, item = table.party[0], table.item("tomorrow-sword").id
    years = []
    for slot, wait in (("hands", 0), ("belt", 0), ("hands", 0), ("belt", HOUR), ("hands", 0)):
        table.do("stow", item=item, slot=slot)
        table.state.clock += wait
        table.do("wait")
        years.append(ann.years)
    assert years == [1, 1, 1, 1, 2]


@pytest.mark.rule("relic.prices")
def test_a_hungry_relic_eats_a_ration_in_two_hours(rules):
    table = carrying(rules, "lent-knife", items={}, pack={"ration": 2})
    table.do("try", item=table.item("lent-knife").id)
    assert count(table.party[0], "ration") == 2
    table.state.clock += HOUR
    table.do("wait")
    assert count(table.party[0], "ration") == 1


@pytest.mark.rule("relic.prices")
def test_the_corpse_candle_cannot_be_doused_and_draws_wanderers(rules):
    table = carrying(rules, "corpse-candle-hat", grid="<......", wandering={"table": ["rat"], "turns": 1})
    table.do("try", item=table.item("corpse-candle-hat").id)
    table.do("douse")
    assert (max(lighting.vision(table.ctx).lit)[0], lighting.shows_a_light(table.ctx)) == (5, True)
    table.do("wait")
    assert table.rolls("meet.wandering")[0].check.needed == 2


@pytest.mark.rule("relic.powers")
def test_a_magic_weapon_adds_its_bonus_and_cuts_what_steel_cannot(rules):
    table = duel(rules, {"tomorrow-sword": 1}, proof=["edge"])
    # Under d12 the bonus also makes the wound a lethal one, of 44.
    assert strike(table) == {"lotfp": 4 + 3, "d12": 44 + 30}[rules]
    bonus = next(
        roll for event in table.events for roll in event.rolls if "attack" in roll.check.rule
    ).check.bonus
    assert ("tomorrow sword", 3) in [(term.label, term.value) for term in bonus]


@pytest.mark.rule("relic.powers")
def test_a_weapon_has_its_effect_on_a_hit(rules):
    table = duel(rules, {"eel-spear": 1})
    strike(table)
    assert "nature.push" in table.kinds()


@covers("leeching")
def test_uses_a_day_run_out_and_return(rules):
    table = carrying(rules, "leech-jar", known=True, pack={"ration": 4, "waterskin": 4})
    ann = table.party[0]
    before, ann.hp = table.ctx.rules.ability(ann, "constitution"), 50
    invoke(table)
    invoke(table)
    assert (ann.hp > 50, table.ctx.rules.ability(ann, "constitution")) == (True, before - 2)
    assert (
        table.refusal("invoke", name="leeching", who=ann.id, item=table.item("leech-jar").id) == "relic_spent"
    )
    table.state.clock += DAY
    table.do("wait")
    assert table.item("leech-jar").charm.charges == 2


@pytest.mark.rule("relic.powers")
def test_anyone_can_use_a_listed_spell_and_the_last_charge_ends_the_relic(rules):
    table = carrying(rules, "homing-slipper", known=True)
    table.item("homing-slipper").charm.charges = 1
    invoke(table)
    assert (table.state.home, count(table.party[0], "homing-slipper")) == (True, 0)
    assert 2 <= table.party[0].years <= 8


def used_in_a_fight(rules, relic, **entry):
    table = duel(rules, party=[bearer(rules, relic, known=True)], **entry)
    table.load("fight.morale", 6, 6)
    invoke(table)
    if rules == "d12" and table.state.fight:
        events = table.events
        table.events = events + table.do("end")
    return table


@covers("borrowed-time")
def test_the_watch_stops_foes_for_years(rules):
    table = used_in_a_fight(rules, "stopped-watch")
    assert (states(table.foes[0]), 1 <= table.party[0].years <= 4) == (["stunned"], True)


@covers("uncorking")
def test_the_gale_throws_foes_and_puts_out_the_torch(rules):
    table = used_in_a_fight(rules, "bottled-gale")
    assert {"nature.push", "light.out"} <= set(table.kinds())
    assert table.foes[0].hp < table.foes[0].max_hp


@covers("knell")
def test_the_bell_routs_a_band_and_is_heard(rules):
    table = used_in_a_fight(rules, "passing-bell", morale=2)
    assert {"nature.alarm", "fight.run"} <= set(table.kinds())


@covers("a-stitch-in-time")
def test_the_thimble_hastens(rules):
    ann = used_in_a_fight(rules, "thimble-of-hours").party[0]
    assert (states(ann), ann.years) == (["hasted"], 1)


@covers("dowsing")
def test_the_jaw_finds_a_trap_and_tells_everyone(rules):
    table = carrying(rules, "dowsing-jaw", grid="<...t", legend={"t": {"trap": "pit"}}, known=True)
    invoke(table)
    assert (table.ctx.chart.notes[table.at("t")].trap, "nature.alarm" in table.kinds()) == ("armed", True)


@covers("coveting")
def test_the_lodestone_points_to_treasure_for_a_few_coins(rules):
    legend = {"p": {"items": ["pearl"]}}
    table = carrying(rules, "misers-lodestone", grid="<.+.p", legend=legend, known=True, pack={"sp": 20})
    invoke(table)
    assert ("magic.treasure" in table.kinds(), 8 <= count(table.party[0], "sp") <= 18) == (True, True)
