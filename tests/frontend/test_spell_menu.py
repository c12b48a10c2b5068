"""A spell keeps its letter, and one that cannot be cast is listed with the reason."""

from crawler.frontend.spell_menu import SpellMenu
from crawler.loading import assets
from crawler.rules.d12.characters import sheets
from tests.support import d12_fights
from tests.support.table import Table, hero


def listing(menu, table):
    """Each letter's spell, and the reason why it cannot be cast."""
    return {
        row.letter: (row.blocked.spell.id, row.blocked.reason)
        if row.blocked
        else (row.forms[0].command["name"], "")
        for row in menu.rows(table.session)
        if row.blocked or row.forms[0].command["do"] == "cast"
    }


def test_casting_one_spell_moves_no_other_and_leaves_it_listed():
    mage = hero("magic-user", level=3, items={"spellbook": 1})
    mage.spells = ["shield", "light"]
    mage.sheet.plan = list(mage.spells)
    table = Table("#<L.#", party=[mage], legend={"L": {"light": 30}})
    menu = SpellMenu(list("abc"))
    assert listing(menu, table) == {"a": ("shield", ""), "b": ("light", "")}
    table.do("cast", name="shield", who=table.party[0].id)
    after = {"a": ("shield", "Spent, or not yet prepared."), "b": ("light", "")}
    assert listing(menu, table) == after
    assert listing(SpellMenu(list("abc")), table) == after


def test_under_d12_spells_stay_listed_when_the_mana_is_gone():
    table = Table("#<....#", rules="d12", party=assets.rule_set("d12").ready_party())
    menu = SpellMenu(list("abcdefgh"))
    before = listing(menu, table)
    for who in table.party:
        sheets.character(who).mana_spent = 1000
    after = listing(menu, table)
    assert [spell for spell, _ in after.values()] == [spell for spell, _ in before.values()]
    assert list(after) == list(before)
    assert any("mana" in reason for _, reason in after.values())


def test_a_cure_that_nobody_needs_says_so_and_is_offered_to_the_hurt():
    def second_wind(hp):
        table = d12_fights.fight("@M", d12_fights.hero("second-wind", hp=hp))
        (row,) = SpellMenu(list("ab"), "skill").rows(table.session)
        return row

    assert second_wind(None).blocked.reason == "Nobody within its reach needs it."
    assert second_wind(50).forms
