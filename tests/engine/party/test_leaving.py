"""Rule `load.leaving`: whoever leaves play, what they held has a place and the log says where."""

import pytest

from crawler.engine.combat import morale
from crawler.engine.creatures import conditions
from crawler.engine.model.creature import Service
from crawler.engine.model.item import Item
from crawler.engine.monsters import monsters
from crawler.engine.party import followers
from tests.support.table import Table, hero, monster
from tests.support.town import below, company, every_rule_set, hire, in_town, kinds_of, member, silver, suffer

pytestmark = pytest.mark.rule("load.leaving")

KEY = {"tin-key": {"name": "tin key", "bulk": "none"}}
CELLS = "<F.....D."
SEND_AWAY = {"label": "Ring", "effects": [{"do": "dismiss", "tag": "warden"}]}


def gaol(rules, grid=CELLS, **legend):
    warden = monster("warden", rules=rules, carries=["tin-key", {"kind": "pearl", "count": 2}], temper="mild")
    legend |= {
        "D": {"door": {"locked": True, "key": "tin-key"}},
        "F": {"feature": {"name": "bell", "choices": [SEND_AWAY]}},
    }
    return Table(
        grid, rules=rules, party=company(rules), legend=legend, items=KEY, monsters={"warden": warden}
    )


def warden_at(table, at):
    """He is put there as the adventure would, without the meeting that the referee's tool begins."""
    band = monsters.spawn(table.ctx, ["warden"], at)
    band.met = True
    return band


def floor(table):
    return kinds_of([item for pile in table.ctx.here.piles.values() for item in pile])


def told(table):
    table.events = table.ctx.events
    return table.text()


def ally(table, until=0, **goods):
    service = Service("charmed", employer=table.party[0].id, until=until, spell="charm-person")
    friend = followers.conjure(table.ctx, "warden", 1, service, table.party[0].at)
    friend.items = [Item(table.ctx.new_id(), kind, count, loot=True) for kind, count in goods.items()]
    return friend


@every_rule_set
def test_a_charmed_ally_hands_over_the_haul_and_lent_armour_at_the_way_out(rules):
    table = below(rules, silver=0)
    ally(table, sp=200, leather=1).items[1].slot = "worn"
    assert table.quote("stairs").label.params["xp"] == 200
    table.do("stairs")
    assert table.state.tally.treasure == 200 == silver(table)
    assert table.item("leather").slot == "pack"
    assert "gear.handed_over" in table.kinds()


@every_rule_set
def test_an_ally_whose_spell_ends_below_drops_the_load_and_the_party_stops(rules):
    table = below(rules)
    ally(table, until=table.state.clock + 1, pearl=2)
    table.do("wait")
    assert floor(table) == {"pearl": 2}
    assert [event.alert for event in table.events if event.kind == "gear.left"] == [True]
    assert "2 pearls" in table.text()


@every_rule_set
def test_a_foe_sent_away_for_good_leaves_everything(rules):
    table = gaol(rules)
    band = warden_at(table, (5, 1))
    conditions.afflict(table.ctx, table.ctx.members(band)[0], "gone", "a spell")
    table.do("wait")
    assert floor(table) == {"tin-key": 1, "pearl": 2}
    assert "Left on the ground by the warden: a tin key and 2 pearls." in table.text()


@every_rule_set
def test_a_foe_whom_the_story_dismisses_leaves_everything(rules):
    table = gaol(rules)
    warden_at(table, (5, 1))
    table.do("choose", at=table.at("F"), choice=0)
    assert not table.state.monsters
    assert floor(table) == {"tin-key": 1, "pearl": 2}


@every_rule_set
def test_a_foe_dismissed_before_it_was_met_has_left_the_key_in_its_lair(rules):
    table = gaol(rules, "<F+.W.D.", W={"monsters": ["warden"]})
    table.do("choose", at=table.at("F"), choice=0)
    table.do("ref.teleport", at=(4, 1))
    assert not table.state.monsters
    assert kinds_of(table.ctx.here.piles[table.at("W")]) == {"tin-key": 1}


@every_rule_set
def test_a_routed_foe_keeps_its_purse_but_drops_the_only_key(rules):
    table = gaol(rules)
    morale.rout(table.ctx, warden_at(table, (5, 1)))
    assert floor(table) == {"tin-key": 1}
    assert "Gone with the warden: 2 pearls." in told(table)


@every_rule_set
def test_a_passer_by_keeps_its_own_and_only_the_referee_hears_of_it(rules):
    table = gaol(rules)
    warden_at(table, (5, 1)).leaves_at = table.state.clock + 1
    table.do("wait")
    assert not table.state.monsters and not floor(table)
    assert [event.secret for event in table.events if event.kind == "gear.gone"] == [True]


@every_rule_set
def test_the_gear_of_a_dead_member_is_pointed_out(rules):
    table = below(rules, party=[member(rules), member(rules, "Bo", {"rope": 1})])
    suffer(table, "die", who=1)
    assert floor(table) == {"rope": 1}
    assert "Bo's gear lies with the body." in table.text()


@every_rule_set
def test_a_retainer_who_is_paid_off_takes_their_kit_and_returns_the_rest(rules):
    table = in_town(rules)
    linkboy = hire(table, "linkboy")
    linkboy.items.append(Item(table.ctx.new_id(), "rope"))
    table.events = table.session.send(table.session.options(verbs=["dismiss"])[0].command).events
    assert kinds_of(table.state.town.strongbox) == {"rope": 1}
    assert {"gear.gone", "gear.stored"} <= set(table.kinds())


@pytest.fixture
def stripped():
    """Bo is down, and with plate and three ladders is more than Ann can lift."""
    bo = hero(name="Bo", items={"plate": 1, "sword": 1}, pack={"ladder": 3})
    table = Table("<.........", party=[hero(), bo])
    table.load("light.accidents", 6)
    table.do("ref.wound", who=table.party[1].id, points=10)
    assert table.party[1].carried_by and not table.party[1].items
    return table


def slots(who):
    return {item.kind: item.slot for item in who.items}


def test_the_party_stops_at_the_gear_of_someone_who_is_stripped(stripped):
    assert [event.alert for event in stripped.events if event.kind == "carry.stripped"] == [True]
    assert "Left on the ground by Bo: a sword, plate armour" in stripped.text()


def test_stripped_gear_goes_back_on_at_recovery(stripped):
    stripped.do("ref.heal", who=stripped.party[1].id, points=5)
    assert slots(stripped.party[1]) == {"plate": "worn", "sword": "hands", "ladder": "pack"}
    assert not stripped.ctx.here.piles


def test_stripped_gear_that_a_friend_has_carried_home_goes_back_on_there(stripped):
    (sword,) = [item for pile in stripped.ctx.here.piles.values() for item in pile if item.kind == "sword"]
    stripped.do("take", item=sword.id)
    stripped.do("stairs")
    stripped.do("rest")
    assert slots(stripped.party[1]) == {"sword": "hands"}


def test_stripped_gear_that_is_far_off_waits_until_its_owner_comes_back(stripped):
    stripped.walk("e e e e e e")
    stripped.do("ref.heal", who=stripped.party[1].id, points=5)
    assert not stripped.party[1].items
    stripped.do("home")
    assert slots(stripped.party[1])["plate"] == "worn"


@every_rule_set
@pytest.mark.parametrize(("at", "is_told"), [((5, 1), True), ((9, 1), False)])
def test_the_party_hears_only_of_what_it_sees_left_behind(rules, at, is_told):
    """The second warden is behind the locked door."""
    table = gaol(rules)
    warden_at(table, at)
    table.do("choose", at=table.at("F"), choice=0)
    assert floor(table) == {"tin-key": 1, "pearl": 2}
    assert any(event.kind == "gear.left" and not event.secret for event in table.events) == is_told


def test_a_salve_can_be_used_on_someone_who_lies_on_the_floor_but_only_from_beside_them():
    table = Table("<.........", party=[hero(pack={"salve": 1}), hero(name="Bo")])
    bo = table.party[1]
    table.do("ref.wound", who=bo.id, points=10)
    table.do("set_down", body=bo.id)
    table.walk("e e e e")
    assert table.refusal("use", item=table.item("salve").id, on=bo.id) == "no_such_member"
    table.walk("w w w w")
    table.do("use", item=table.item("salve").id, on=bo.id)
    assert bo in table.ctx.walkers and not bo.abandoned
