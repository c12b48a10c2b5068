"""Spells that mend wounds, poison, disease and curses."""

import pytest

from crawler.core.clock import DAY
from tests.support.magic import (
    both_rule_sets,
    cast,
    caster,
    conditions,
    covers,
    friend,
    in_town,
    lost,
    orc,
    refusal,
    scene,
    shrine,
    stand,
    touch,
)

VENOM = {"do": "save", "against": "poison", "failed": [{"do": "die"}]}


def afflicted(spell, *effects, level=1, saves=(), rules="lotfp"):
    """Bob, in front, has suffered these effects."""
    table = scene("..<A", friend(), caster(spell, level=level), legend=shrine(*effects), rules=rules)
    table.load("d12.check" if rules == "d12" else "save.roll", *saves)
    touch(table)
    return table, next(who for who in table.party if who.name == "Bob")


def condition(name):
    return {"do": "condition", "condition": name}


@covers("cure-light-wounds", "cure-serious-wounds", "cure-critical-wounds", "heal")
@pytest.mark.parametrize(
    ("spell", "dice"),
    [("cure-light-wounds", 1), ("cure-serious-wounds", 2), ("cure-critical-wounds", 3), ("heal", 10)],
)
def test_a_cure_heals_its_dice_and_the_casters_level(spell, dice):
    table, bob = afflicted(spell, {"do": "damage", "dice": 90}, level=11)
    table.load("harm.damage", *[4] * dice)
    cast(table, spell, bob)
    assert bob.hp == 10 + 4 * dice + 11


def test_a_cure_stops_at_full_health_and_is_not_wasted_on_the_whole():
    table, bob = afflicted("cure-light-wounds", {"do": "damage", "dice": 1})
    assert refusal(table, "cure-light-wounds", table.party[1]) == "would_not_work"
    assert refusal(table, "cure-light-wounds", bob, way=1) == "would_not_work"
    cast(table, "cure-light-wounds", bob)
    assert bob.hp == 100


@covers("heal")
@both_rule_sets
def test_heal_ends_disease_even_in_the_unwounded(rules):
    table, bob = afflicted("heal", condition("flux"), rules=rules)
    cast(table, "heal", bob)
    assert not bob.conditions
    assert "magic.nothing_to_lift" not in table.kinds()


@covers("cure-light-wounds", way=1)
@both_rule_sets
def test_a_light_cure_ends_one_affliction_the_worst_first(rules):
    table, bob = afflicted("cure-light-wounds", condition("sickened"), condition("paralysed"), rules=rules)
    cast(table, "cure-light-wounds", bob, way=1)
    assert conditions(bob) == ["sickened"]
    assert bob in table.ctx.walkers


def test_a_touch_in_a_fight_needs_the_next_cell():
    table = scene("...@M", caster("cure-light-wounds"), friend())
    ann, bob = table.party
    bob.hp, bob.at = 50, (ann.at[0] - 2, 1)
    assert refusal(table, "cure-light-wounds", bob) == "out_of_range"


@covers("delay-poison")
@pytest.mark.parametrize(("save", "lives"), [(12, True), (11, False)])
def test_delay_poison_gives_the_dead_a_second_save(save, lives):
    table, bob = afflicted("delay-poison", VENOM, saves=[1])
    assert bob.death
    cast(table, "delay-poison", bob, saves=[save])
    assert (bob in table.ctx.walkers) == lives


@covers("neutralize-poison")
@both_rule_sets
def test_neutralize_poison_needs_no_save_but_only_within_a_day(rules):
    table, bob = afflicted("neutralize-poison", VENOM, saves=[1], rules=rules)
    bob.death.clock -= DAY + 1
    assert refusal(table, "neutralize-poison", bob) == "would_not_work"
    bob.death.clock += 60
    cast(table, "neutralize-poison", bob)
    assert bob in table.ctx.walkers


def test_poison_that_only_sickened_is_undone_and_other_deaths_are_not():
    table, bob = afflicted("neutralize-poison", VENOM | {"failed": [condition("sickened")]}, saves=[1])
    cast(table, "neutralize-poison", bob)
    assert not bob.conditions
    table, bob = afflicted("neutralize-poison", {"do": "die"})
    assert refusal(table, "neutralize-poison", bob) == "no_such_member"


def test_a_magic_user_brought_back_can_still_study_their_book():
    table = scene("..<A", caster("sleep"), caster("neutralize-poison", name="Cy"), legend=shrine(VENOM))
    ann = table.party[0]
    table.load("save.roll", 1)
    touch(table)
    cast(table, "neutralize-poison", ann)
    if "take" in table.offered():
        table.do("take")
    table.do("stairs")
    ann.spells = []
    table.do("prepare", who=ann.id)
    assert ann.spells == ["sleep"]


@covers("cure-disease", "remove-curse")
@pytest.mark.parametrize("passes", [True, False])
@pytest.mark.parametrize(
    ("spell", "ill", "save"), [("cure-disease", "flux", 12), ("remove-curse", "cursed", 18)]
)
def test_disease_and_curses_lift_only_with_a_save(spell, ill, save, passes):
    table, bob = afflicted(spell, condition(ill))
    cast(table, spell, bob, saves=[save - (not passes)])
    assert conditions(bob) == ([] if passes else [ill])


@covers("cure-disease", way=1)
def test_cure_disease_does_a_die_a_level_to_a_slime_alone():
    table = scene("N@M", caster("cure-disease", level=5), foe=orc(tags=["slime"]))
    slime, goblin = sorted(table.foes, key=lambda foe: foe.kind)
    assert refusal(table, "cure-disease", goblin, way=1) == "would_not_work"
    table.load("harm.damage", 1, 2, 3, 4, 6)
    cast(table, "cure-disease", slime, way=1)
    assert lost(slime) == 16


@covers("remove-curse", way=1)
@pytest.mark.parametrize(("save", "hits"), [(15, False), (16, True)])
def test_a_curse_takes_four_off_a_foes_attack(save, hits):
    table = scene("@M", caster("remove-curse"), dice={"fight.attack": [14, 15]})
    cast(table, "remove-curse", table.foes[0], saves=[save], way=1)
    assert bool(lost(table.party[0])) == hits
    stand(table)
    assert lost(table.party[0])


@covers("sacrifice")
@pytest.mark.parametrize(("own", "named", "given"), [(100, 0, 40), (25, 0, 24), (100, 7, 7)])
def test_sacrifice_gives_what_is_needed_short_of_the_last_point(own, named, given):
    table, bob = afflicted("sacrifice", {"do": "damage", "dice": 40})
    ann = table.party[1]
    ann.hp = own
    assert refusal(table, "sacrifice", ann) == "would_not_work"
    cast(table, "sacrifice", bob, amount=named)
    assert (ann.hp, bob.hp) == (own - given, 60 + given)


@covers("purify-food-and-drink")
@both_rule_sets
def test_purify_fills_twelve_skins_and_makes_a_poisoned_draught_harmless(rules):
    spell = "purify-food-and-drink"
    table = scene("<A", caster(spell), legend=shrine(VENOM), rules=rules)
    ann = table.party[0]
    ann.supplies["waterskin"] = 13
    cast(table, spell)
    assert table.item("waterskin").count == 12
    table.load("d12.check" if rules == "d12" else "save.roll", 1)
    touch(table)
    assert not ann.death


def test_purify_sobers():
    table, bob = afflicted("purify-food-and-drink", condition("drunk"))
    cast(table, "purify-food-and-drink")
    assert "drunk" not in conditions(bob)


def test_a_cure_can_be_cast_in_town_but_a_ward_cannot():
    table = in_town(caster("cure-light-wounds", "sanctuary"))
    table.party[0].hp = 99
    assert refusal(table, "sanctuary") == "wrong_moment"
    cast(table, "cure-light-wounds")
    assert not lost(table.party[0])
