import pytest

from tests.support import d12_fights as d12
from tests.support.exploring import cited
from tests.support.table import LIT, hero, monster
from tests.support.town import (
    below,
    coins,
    company,
    every_rule_set,
    hire,
    in_town,
    kinds_of,
    names,
    plunder,
    silver,
    suffer,
    takings,
)

pytestmark = pytest.mark.rule("town.retainers")

NERVE = {"lotfp": ("fight.morale", [3, 4], [4, 4]), "d12": ("d12.morale", [7], [6])}
"""The dice on which morale 7 just holds, and just breaks."""


def load_nerve(table, holds):
    rule, steady, broken = NERVE[table.ctx.rules.id]
    table.load(rule, *(steady if holds else broken))


def faces(total):
    return [total // 3, (total + 1) // 3, (total + 2) // 3]


def veteran(rules, level=3):
    party = company(rules, 2)
    party[0].level = level
    return party


@every_rule_set
@pytest.mark.parametrize(("pay", "needed"), [(100, 11), (149, 11), (150, 10), (200, 9), (90, 12), (70, 14)])
def test_an_offer_is_taken_on_eleven_with_the_pay_counted(rules, pay, needed):
    table = in_town(rules)
    for total, size in ((needed - 1, 1), (needed, 2)):
        table.load("town.retainers", *faces(total))
        assert takings(table, "hire", role="porter", pay=pay) == -2
        assert len(table.party) == size and "town.retainers" in cited(table)
        assert not any(event.rolls for event in table.session.shown(table.events))


@pytest.mark.parametrize(("rules", "talker"), [("lotfp", hero(cha=13)), ("d12", d12.hero(spirit=12))])
def test_the_most_charming_member_makes_the_offer(rules, talker):
    table = in_town(rules, party=[company(rules, 2)[1], talker])
    assert table.quote("hire", role="porter").chance == 135 / 216
    porter = hire(table, "porter", faces(12))
    assert (porter.service.morale, porter.service.employer) == (8, table.party[1].id)


@every_rule_set
def test_the_second_roll_sets_morale(rules):
    table, morale = in_town(rules), []
    for total in range(3, 19):
        morale.append(hire(table, "porter", faces(total)).service.morale)
        table.do("dismiss", name=table.party[1].name)
    assert morale == [2, 3, 4, 5, 6, 6, 7, 7, 7, 7, 8, 8, 9, 10, 11, 12]


@every_rule_set
@pytest.mark.parametrize(
    ("role", "pay", "wage"),
    [
        ("linkboy", 100, 4),
        ("porter", 100, 6),
        ("porter", 150, 9),
        ("mercenary", 100, 10),
        ("physician", 100, 28),
    ],
)
def test_wages_run_by_the_day_and_retainers_keep_themselves(rules, role, pay, wage):
    table = in_town(rules)
    table.do("lodge", days=3)
    hire(table, role, pay=pay)
    assert takings(table, "lodge", days=2) == -2 * (3 + wage)


@every_rule_set
@pytest.mark.parametrize(("purse", "stays"), [(11, True), (10.9, False)])
def test_the_unpaid_take_what_there_is_and_leave(rules, purse, stays):
    table = in_town(rules, purse)
    hire(table, "porter")
    table.do("lodge", days=1)
    assert (len(table.party), silver(table)) == (1 + stays, 0)
    assert ("retainer.unpaid" in table.kinds()) != stays


@every_rule_set
@pytest.mark.parametrize(
    ("role", "cut", "xp"),
    [("porter", 0, [55, 55, 0]), ("mercenary", 10, [55, 55, 0]), ("henchman", 22, [44, 44, 22])],
)
def test_shares_of_treasure_and_experience(rules, role, cut, xp):
    table = in_town(rules, party=veteran(rules), hoard=[coins(110)])
    hire(table, role, faces(18))
    table.do("delve")
    plunder(table)
    assert takings(table, "stairs") == 110 - cut and table.view.tally.paid == cut * 10
    assert [who.xp for who in table.party] == xp


@every_rule_set
def test_a_henchman_is_two_levels_below_the_employer(rules):
    assert in_town(rules, party=veteran(rules, 2)).refusal("hire", role="henchman") == "too_junior"
    assert hire(in_town(rules, party=veteran(rules)), "henchman").level == 1


@every_rule_set
@pytest.mark.rule("town.company")
@pytest.mark.parametrize(("dead", "steps_up"), [(0, True), (1, False)])
def test_a_henchman_steps_up_when_their_own_employer_dies(rules, dead, steps_up):
    table = in_town(rules, party=veteran(rules))
    henchman = hire(table, "henchman")
    table.do("delve")
    suffer(table, "die", dead)
    table.do("stairs")
    assert (henchman.service is None) == steps_up == ("retainer.steps_up" in table.kinds())


@every_rule_set
@pytest.mark.parametrize(("face", "purse", "claim"), [(1, 1002, 600), (2, 1002, 0), (1, 52, 50)])
def test_half_the_dead_have_kin_who_claim_a_hundred_days_once(rules, face, purse, claim):
    table = in_town(rules, purse)
    hire(table, "porter")
    table.do("delve")
    suffer(table, "die", 1)
    table.load("town.retainers.kin", face, 1)
    assert takings(table, "stairs") == -claim
    table.do("delve")
    assert takings(table, "stairs") == 0 and not table.view.tally.lost


@every_rule_set
@pytest.mark.parametrize(("held", "holds", "banked"), [(1, False, 50), (2, True, 100), (2, False, 0)])
def test_a_fortune_in_hand_is_a_test_of_loyalty(rules, held, holds, banked):
    table = in_town(rules, hoard=[{"kind": "gp", "count": held}])
    porter = hire(table, "porter")
    table.do("buy", kind="rope", who=porter.id)
    table.do("delve")
    plunder(table)
    table.do("give", item=table.item("gp").id, to=porter.id)
    load_nerve(table, holds)
    assert takings(table, "stairs") == banked == table.party[0].xp
    assert (porter in table.party) == bool(banked)
    assert kinds_of(table.state.town.strongbox) == ({} if banked else {"rope": 1})


def at_the_door(rules, role, hp=10, in_front=False):
    """A retainer with so many of 10 hit points, and an orc in the next room."""
    table = in_town(
        rules,
        party=company(rules, 2),
        grid="..<F\n..$+\n###.\n###M",
        legend={"M": {"monsters": ["orc"]}},
        monsters={"orc": monster(hp=900, rules=rules, attacks=[{"name": "slap", "damage": 0}])},
    )
    who = hire(table, role)
    table.do("delve")
    who.hp, who.max_hp = hp, 10
    if in_front:
        table.party.reverse()
    return table, who


def trade_misses(table):
    table.load("fight.surprise", 6, 6)
    table.load("fight.attack", *[1] * 20)
    table.load("d12.attack", *[1] * 20)
    events = [*table.do("open", at=(4, 2))]
    while table.state.fight.round < 3:
        events += table.do("auto")
    table.events = events


@every_rule_set
@pytest.mark.parametrize(
    ("role", "hp", "in_front", "tested"),
    [("porter", 5, False, 0), ("porter", 4, False, 1), ("porter", 10, True, 1), ("mercenary", 10, True, 0)],
)
def test_danger_tests_loyalty_once_for_each_cause(rules, role, hp, in_front, tested):
    table, who = at_the_door(rules, role, hp, in_front)
    load_nerve(table, True)
    trade_misses(table)
    assert table.kinds().count("retainer.loyal") == tested and not who.service.deserting


@every_rule_set
def test_one_who_breaks_deserts_when_the_fight_is_over(rules):
    table, who = at_the_door(rules, "mercenary", hp=4)
    load_nerve(table, False)
    trade_misses(table)
    assert "retainer.breaks" in table.kinds() and who in table.party
    table.foes[0].away = True
    while table.state.fight:
        table.do("auto")
    assert names(table) == ["Ann", "Bo"] and "retainer.deserts" in table.kinds()


@every_rule_set
@pytest.mark.parametrize(("role", "fights"), [("mercenary", True), ("porter", False), ("linkboy", False)])
def test_only_mercenaries_take_orders_in_a_fight(rules, role, fights):
    table, who = at_the_door(rules, role, in_front=True)
    table.load("fight.surprise", 6, 6)
    table.load("fight.initiative-each", 6, 1)
    table.do("open", at=(4, 2))
    if rules == "d12":
        table.session.send({"do": "select", "who": who.id})
    assert table.view.mode == "turn" and (table.view.actor == who.id) == fights


@every_rule_set
def test_a_linkboy_carries_the_light_and_a_porter_the_load(rules):
    table = in_town(
        rules, party=company(rules, items=LIT | {"sword": 1}), hoard=[{"kind": "silver-cup", "count": 60}]
    )
    linkboy, porter = hire(table, "linkboy"), hire(table, "porter")
    table.do("delve")
    plunder(table)
    assert [who for who in table.party if any(item.lit_until for item in who.items)] == [linkboy]
    assert "silver-cup" in kinds_of(porter.items) and "silver-cup" not in kinds_of(linkboy.items)


@pytest.mark.parametrize(("rules", "plain"), [("lotfp", 2), ("d12", 20)])
def test_a_physician_doubles_what_rest_heals(rules, plain):
    for times in (1, 2):
        table = below(rules)
        suffer(table, "hurt")
        table.do("stairs")
        if times == 2:
            hire(table, "physician")
            assert table.refusal("hire", role="physician") == "company_full" and len(table.party) == 1
        before = table.party[0].hp
        table.load("heal.rest", 1)
        table.do("lodge", days=1)
        assert table.party[0].hp - before == plain * times


@every_rule_set
@pytest.mark.rule("town.market")
@pytest.mark.parametrize("role", ["mercenary", "henchman"])
def test_a_retainer_keeps_their_own_kit_and_nothing_else(rules, role):
    table = in_town(rules, party=veteran(rules))
    who = hire(table, role)
    table.do("give", item=(lent := who.items[0].id), to=table.party[1].id)
    assert table.refusal("sell", item=lent) == "no_such_item"
    table.do("buy", kind="spear", who=who.id)
    table.do("dismiss", name=who.name)
    assert kinds_of(table.state.town.strongbox) == {"spear": 1} and lent not in [
        item.id for item in table.party[1].items
    ]


@every_rule_set
def test_a_company_is_nine_at_most(rules):
    table = in_town(rules, size=6)
    assert table.refusal("recruit") == "company_full"
    for _ in range(3):
        hire(table, "porter")
    assert table.refusal("hire", role="porter") == "company_full"
    assert table.refusal("hire", role="charmed") == "no_such_choice"
    assert table.refusal("hire", role="guide") == "no_region"
