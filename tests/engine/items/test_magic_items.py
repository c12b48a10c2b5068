"""Scrolls, potions and wands, under both rule sets."""

import pytest

from crawler.engine.model.ruleset import Challenge
from tests.support.magic import (
    PERSON,
    adept,
    blows,
    both_rule_sets,
    carrying,
    cast,
    caster,
    cited,
    conditions,
    in_town,
    layman,
    lost,
    orc,
    scene,
    snapshot,
    stand,
)
from tests.support.table import Table


def invoke(table, kind, name, **aim):
    table.do("invoke", who=table.party[0].id, item=table.item(kind).id, name=name, **aim)


def refusal(table, kind, name, **aim):
    before = snapshot(table)
    code = table.refusal("invoke", who=table.party[0].id, item=table.item(kind).id, name=name, **aim)
    assert snapshot(table) == before
    return code


def kinds(who):
    return [item.kind for item in who.items if item.charm]


@pytest.mark.rule("magic.scroll")
def test_a_magic_user_must_have_read_a_scroll_and_casts_it_at_their_own_level():
    ann = carrying(caster("read-magic", level=2), "scroll-of-ways")
    table = scene("@.+.", ann, caster("shield", name="Cy"))
    scroll = table.item("scroll-of-ways")
    assert refusal(table, "scroll-of-ways", "light") == "unidentified"
    assert table.refusal("decipher", item=scroll.id) == "needs_read_magic"
    cast(table, "read-magic")
    assert table.refusal("invoke", who=table.party[1].id, item=scroll.id, name="light") == "cannot_make_out"
    invoke(table, "scroll-of-ways", "light")
    assert "magic.scroll" in cited(table)
    assert table.item("magelight").lit_until - table.state.clock == 6 * 600
    assert refusal(table, "scroll-of-ways", "light") == "no_such_choice"
    invoke(table, "scroll-of-ways", "knock", at=(3, 1))
    assert (table.ctx.here.cells[1][3], kinds(table.party[0])) == ("'", [])


@pytest.mark.rule("magic.scroll")
@pytest.mark.parametrize("knows", [True, False])
def test_a_cleric_must_know_a_scrolls_language(knows):
    table = scene("@.", carrying(caster("bless"), "scroll-of-turning", known=True))
    table.party[0].tongues["old-church"] = knows
    assert ("invoke" in table.offered()) == knows


@pytest.mark.rule("magic.scroll")
@pytest.mark.parametrize(
    ("calling", "kind", "spell"),
    [("cleric", "scroll-of-ways", "light"), ("magic-user", "scroll-of-healing", "cure-light-wounds")],
)
def test_a_scroll_must_be_of_the_readers_own_list(calling, kind, spell):
    table = scene("@.", carrying(adept("lotfp", calling), kind, known=True))
    assert refusal(table, kind, spell) == "not_their_list"


@pytest.mark.rule("magic.scroll")
@both_rule_sets
def test_a_prayer_is_deciphered_and_read_a_spell_at_a_time(rules):
    table = scene("@.", carrying(adept(rules, "cleric"), "scroll-of-healing"), rules=rules)
    ann = table.party[0]
    table.do("decipher", item=table.item("scroll-of-healing").id)
    for left in (["scroll-of-healing"], []):
        ann.hp = 20
        invoke(table, "scroll-of-healing", "cure-light-wounds")
        assert (ann.hp > 20, kinds(ann)) == (True, left)


@pytest.mark.rule("magic.items")
@both_rule_sets
def test_a_scroll_cannot_be_read_in_the_dark(rules):
    table = scene(
        "@.", carrying(adept(rules, "cleric"), "scroll-of-healing", known=True), rules=rules, dark=True
    )
    assert refusal(table, "scroll-of-healing", "cure-light-wounds") == "too_dark"


@pytest.mark.rule("d12.found-magic")
def test_those_born_to_magic_read_any_script_and_use_it_in_a_fight():
    table = scene("@+.M", carrying(adept("d12"), "scroll-of-sleep"), rules="d12")
    table.do("decipher", item=table.item("scroll-of-sleep").id)
    table.do("open", at=(2, 1))
    invoke(table, "scroll-of-sleep", "sleep", target=table.foes[0].id)
    assert "d12.found-magic" in cited(table)
    stand(table)
    stand(table)
    assert (conditions(table.foes[0]), blows(table)) == (["slumbering"], [])


def test_a_foe_charmed_under_d12_does_not_strike_a_parting_blow():
    wand = {"name": "wand", "magic": {"form": "wand", "spells": ["charm-person"]}}
    ann = adept("d12")
    table = scene(
        "I@+M",
        ann,
        rules="d12",
        foe=orc(
            "d12",
            **PERSON,
        ),
        items={"wand": wand},
        legend={"I": {"items": ["wand"]}},
    )
    table.do("take")
    table.item("wand").charm.known = True
    table.do("open", at=(3, 1))
    table.foes[0].at = (3, 1)
    table.load(table.ctx.rules.challenge(table.ctx, Challenge("magic", table.foes[0])).rule, 1)
    invoke(table, "wand", "charm-person", target=table.foes[0].id)
    stand(table)
    assert ([who.name for who in table.party], blows(table), table.state.fight) == (["Ann", "orc"], [], None)


@pytest.mark.rule("magic.items", "d12.found-magic")
@both_rule_sets
@pytest.mark.parametrize(
    ("kind", "spell"), [("wand-of-missiles", "magic-missile"), ("scroll-of-sleep", "sleep")]
)
def test_those_without_magic_cannot_use_wands_or_scrolls(rules, kind, spell):
    table = scene("@M", carrying(layman(rules), kind, known=True), rules=rules)
    assert refusal(table, kind, spell, target=table.foes[0].id) == "not_their_list"


@pytest.mark.rule("magic.items", "d12.found-magic")
@pytest.mark.parametrize(("rules", "damage"), [("lotfp", 5), ("d12", 50)])
def test_a_wand_casts_at_its_own_level_until_it_is_spent(rules, damage):
    table = scene(
        "@M",
        carrying(adept(rules), "wand-of-missiles", known=True),
        rules=rules,
        dice={"fight.attack": [1, 1]},
    )
    table.item("wand-of-missiles").charm.charges = 2
    for shots in (1, 2):
        table.load("harm.damage", 2, 3)
        invoke(table, "wand-of-missiles", "magic-missile", target=table.foes[0].id)
        if rules == "d12":
            stand(table)
        assert lost(table.foes[0]) == damage * shots
    assert not kinds(table.party[0])


@pytest.mark.rule("magic.items")
@both_rule_sets
def test_in_a_fight_only_what_is_at_hand_can_be_used(rules):
    table = scene("@M", carrying(layman(rules), "potion-of-healing"), rules=rules)
    table.item("potion-of-healing").slot = "pack"
    assert table.refusal("drink", item=table.item("potion-of-healing").id) == "not_at_hand"


@pytest.mark.rule("magic.items", "d12.found-magic")
@pytest.mark.parametrize(("rules", "healed"), [("lotfp", 4 + 3), ("d12", 65)])
def test_anyone_can_drink_a_potion_and_so_learn_what_it_was(rules, healed):
    table = scene(".@", carrying(layman(rules), "potion-of-healing"), layman(rules, "Cy"), rules=rules)
    bob, cy = table.party
    cy.hp = 20
    table.load("harm.damage", 4)
    table.do("drink", item=table.item("potion-of-healing").id, to=cy.id)
    assert (cy.hp, kinds(bob)) == (20 + healed, [])
    assert "Cure Light Wounds" in table.text()


@both_rule_sets
def test_a_potion_of_sleep_fells_the_drinker_until_slapped(rules):
    table = scene(".@", carrying(layman(rules), "potion-of-sleep"), layman(rules, "Cy"), rules=rules)
    bob = table.party[0]
    table.do("drink", item=table.item("potion-of-sleep").id)
    assert bob not in table.ctx.walkers
    table.do("rouse", target=bob.id)
    assert bob in table.ctx.walkers


def test_a_potion_spares_those_whom_its_spell_would():
    table = scene("@.", carrying(caster(calling="elf", book=["read-magic"]), "potion-of-sleep"))
    table.do("drink", item=table.item("potion-of-sleep").id)
    assert "magic.unaffected" in table.kinds()
    assert "harm.condition" not in table.kinds()


@pytest.mark.rule("magic.items")
@both_rule_sets
def test_a_sage_identifies_a_wand(rules):
    table = in_town(carrying(adept(rules), "wand-of-missiles"), rules=rules, silver=150)
    table.do("consult", item=table.item("wand-of-missiles").id)
    assert "Magic Missile" in table.text()
    assert not table.state.bank


def everything_said(rules, form, spell, grid):
    """About one unknown thing: the view, the options, and the answers to guesses at what it holds."""
    thing = {"name": "thing", "magic": {"form": form, "spells": [spell], "charges": len(spell)}}
    table = scene(grid, adept(rules), rules=rules, items={"thing": thing}, legend={"I": {"items": ["thing"]}})
    said = [table.do("take")]
    item = table.item("thing").id
    for move in ({"do": "open", "at": (3, 1)} if "M" in grid else {"do": "stairs"}, None):
        guesses = [
            {"do": "invoke", "who": table.party[0].id, "item": item, "name": name}
            for name in ("shield", "sleep")
        ]
        guesses += [{"do": verb, "item": item} for verb in ("drink", "decipher", "sell")]
        said += [
            table.view,
            table.session.options(verbs=table.session.verbs()),
            list(map(table.session.consider, guesses)),
        ]
        said += [table.ctx.rules.describe(table.party[0]), table.ctx.rules.export(table.party[0])]
        if move:
            table.session.send(move)
    return said


@both_rule_sets
@pytest.mark.parametrize("grid", ["I<+.", "I<+M"])
@pytest.mark.parametrize("form", ["scroll", "potion", "wand", "book"])
def test_unknown_things_give_nothing_away(rules, form, grid):
    assert everything_said(rules, form, "shield", grid) == everything_said(rules, form, "sleep", grid)


def test_unread_scrolls_are_counted_together():
    scrolls = {
        name: {"name": "scroll", "magic": {"form": "scroll", "spells": [name]}} for name in ("sleep", "web")
    }
    table = Table("#<$#", legend={"$": {"items": list(scrolls)}}, items=scrolls)
    table.do("take")
    assert "Ann takes 2 scrolls." in table.text()
