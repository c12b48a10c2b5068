"""Magical work in town."""

import pytest

from crawler.core.clock import DAY
from tests.support.d12_fights import reload
from tests.support.magic import (
    SPELLS,
    UNDEAD,
    blows,
    carrying,
    cast,
    caster,
    cited,
    covers,
    friend,
    in_town,
    orc,
    scene,
    snapshot,
    stand,
    swing,
)

WELL_FOUND = {"town": {place: {"level": 9} for place in ("library", "laboratory", "temple")}}
BOOK = ["read-magic", "shield", "web", "permanency"]


def study(*others, level=3, **more):
    return in_town(caster(calling="magic-user", level=level, book=BOOK, **more), *others, **WELL_FOUND)


def work(table, job, spell, days, rule, faces, **more):
    """Gives the silver paid. The work is saved and reloaded half done."""
    bank = table.state.bank
    table.load(rule, *faces)
    table.do("work", who=table.party[0].id, job=job, spell=spell, days=days, **more)
    paid = (bank - table.state.bank) // 10
    assert rule in cited(table)
    reload(table)
    table.do("lodge")
    return paid


def refusal(table, job, spell, days=10, **more):
    before = snapshot(table)
    code = table.refusal("work", who=table.party[0].id, job=job, spell=spell, days=days, **more)
    assert snapshot(table) == before
    return code


def made(table):
    return [(item.kind, item.charm.spells) for item in table.party[0].items if item.charm]


def learned(table):
    return table.party[0].sheet.book[len(BOOK) :]


@pytest.mark.rule("work.scroll", "work.time")
@pytest.mark.parametrize(("days", "scrolls"), [(14, [("written-scroll", ["web"])]), (13, [])])
def test_a_scroll_takes_2d6_days_a_level_and_too_few_lose_everything(days, scrolls):
    table = study()
    assert work(table, "scroll", "web", days, "work.scroll", [3, 4]) == 50 * days
    assert made(table) == scrolls
    assert ("work.time" in cited(table)) == (not scrolls)


@pytest.mark.rule("work.scroll")
@pytest.mark.parametrize("spell", ["shield", "bless"])
def test_a_writer_can_cast_from_their_own_scroll(spell):
    table = in_town(caster(spell))
    work(table, "scroll", spell, 2, "work.scroll", [1, 1])
    table.do("delve")
    ann = table.party[0]
    table.item("glow").lit_until = table.state.clock + DAY
    table.do("invoke", who=ann.id, item=table.item("written-scroll").id, name=spell)
    assert (len(ann.conditions), made(table)) == (1, [])


@pytest.mark.rule("work.time")
@pytest.mark.parametrize(
    ("spell", "scores", "town", "faces", "days"),
    [
        ("shield", {"int": 16}, {}, [3, 4], 5),
        ("shield", {"int": 5}, {}, [3, 4], 9),
        ("shield", {"int": 18}, {}, [1, 1], 1),
        ("shield", {"wis": 18}, {}, [3, 4], 7),
        ("bless", {"wis": 13, "int": 18}, {}, [3, 4], 6),
        ("shield", {}, {"library": {"level": 0}}, [3, 4], 14),
        ("web", {}, {"library": {"level": 1}}, [3, 4], 28),
        ("bless", {}, {"library": {"level": 0}}, [3, 4], 7),
        ("bless", {}, {"temple": {"level": 0}}, [3, 4], 14),
    ],
)
def test_wits_take_days_off_and_a_poor_workplace_doubles_them(spell, scores, town, faces, days):
    table = in_town(caster(spell, **scores), town=town)
    table.load("work.scroll", *faces)
    table.do("work", who=table.party[0].id, job="scroll", spell=spell, days=1)
    (secret,) = [event for event in table.events if event.rule == "work.time"]
    assert secret.phrase.params["n"] == days
    assert secret not in table.session.shown(table.events)


@pytest.mark.rule("work.time")
def test_work_is_quoted_paid_for_first_and_keeps_the_worker_in_town():
    table = study()
    job = {"who": table.party[0].id, "job": "scroll", "spell": "shield", "days": 7}
    assert table.quote("work", **job).chance == pytest.approx(21 / 36)
    table.state.bank = 3499
    assert refusal(table, "scroll", "shield", 7) == "cannot_afford"
    table.state.bank = 3500
    table.do("work", **job)
    assert table.refusal("delve") == refusal(table, "scroll", "shield") == "work_in_hand"
    table.do("lodge", days=6)
    assert table.party[0].project
    table.do("lodge", days=1)
    table.do("delve")


@pytest.mark.rule("work.copy")
@pytest.mark.parametrize(
    ("source", "die", "silver", "left"), [("scroll-of-sleep", 6, 20, 0), ("hedge-book", 3, 10, 1)]
)
@pytest.mark.parametrize("short", [0, 1])
def test_copying_needs_read_magic_and_erases_a_scroll(source, die, silver, left, short):
    table = in_town(carrying(caster("read-magic", book=BOOK), source))
    assert refusal(table, "copy", "sleep") == "nothing_to_copy"
    cast(table, "read-magic")
    assert work(table, "copy", "sleep", die - short, "work.copy", [die]) == silver * (die - short)
    assert (learned(table), len(made(table))) == ([] if short else ["sleep"], left)


@pytest.mark.rule("work.copy")
def test_a_companions_book_can_be_copied():
    table = study(caster("knock", name="Cy"))
    assert work(table, "copy", "knock", 4, "work.copy", [2]) == 40
    assert learned(table) == ["knock"]


@pytest.mark.rule("work.research")
@pytest.mark.parametrize(("days", "spells"), [(18, ["fly"]), (17, [])])
def test_research_takes_3d6_days_a_level(days, spells):
    table = study()
    assert work(table, "research", "fly", days, "work.research", [1, 2, 3]) == 25 * days
    assert learned(table) == spells


@pytest.mark.rule("work.research")
def test_a_spell_too_high_to_prepare_can_go_on_a_scroll():
    table = study(level=1)
    assert table.refusal("plan", who=table.party[0].id, spells=["web"]) == "not_in_book"
    work(table, "scroll", "web", 4, "work.scroll", [1, 1])
    assert made(table) == [("written-scroll", ["web"])]


@pytest.mark.rule("work.invent")
@pytest.mark.parametrize(("spell", "days", "silver"), [("winter-breath", 10, 30), ("lych-gate", 20, 100)])
def test_an_unlisted_spell_must_be_invented(spell, days, silver):
    table = in_town(caster(calling=SPELLS[spell].school, level=4, book=BOOK))
    assert table.refusal("plan", who=table.party[0].id, spells=[spell]) == "not_in_book"
    assert refusal(table, "research", spell) == "no_such_choice"
    assert work(table, "invent", spell, days, "work.invent", [1, 2, 3, 4]) == silver * days
    table.do("plan", who=table.party[0].id, spells=[spell])
    table.do("prepare")
    assert spell in table.party[0].spells


@pytest.mark.rule("work.potion")
def test_a_potion_takes_d6_days_a_level():
    table = study()
    assert work(table, "potion", "shield", 5, "work.potion", [5]) == 250
    table.do("delve")
    table.do("drink", item=table.item("brewed-potion").id)
    assert table.party[0].conditions[0].kind == "shielded"


@pytest.mark.rule("work.potion")
def test_a_healing_potion_needs_a_cleric_and_has_their_level():
    assert refusal(study(), "potion", "cure-light-wounds") == "needs_cleric"
    table = study(caster("bless", name="Cy", level=2))
    work(table, "potion", "cure-light-wounds", 1, "work.potion", [1])
    table.party[0].hp = 50
    table.load("harm.damage", 4)
    table.do("drink", item=table.item("brewed-potion").id)
    assert table.party[0].hp == 56


@pytest.mark.rule("work.wand")
@pytest.mark.parametrize(("days", "charges"), [(40, [99]), (39, [])])
def test_a_wand_needs_permanency_and_d6_x_10_days_a_level(days, charges):
    assert refusal(study(level=14), "wand", "web") == "needs"
    table = study(level=15)
    assert work(table, "wand", "web", days, "work.wand", [2]) == 50 * days
    assert [item.charm.charges for item in table.party[0].items if item.charm] == charges


def with_staff():
    table = study(level=15)
    work(table, "staff", "shield", 20, "work.wand", [2])
    return table


@pytest.mark.rule("work.wand")
@pytest.mark.parametrize(("days", "charges"), [(39, []), (40, [49])])
def test_a_staff_is_made_as_a_wand_is_and_holds_49_charges(days, charges):
    assert refusal(study(level=14), "staff", "web") == "needs"
    table = study(level=15)
    assert work(table, "staff", "web", days, "work.wand", [2]) == 50 * days
    assert [item.charm.charges for item in table.party[0].items if item.charm] == charges


@pytest.mark.rule("work.wand")
def test_a_staff_outlasts_its_last_charge_and_is_still_a_weapon():
    table = with_staff()
    table.do("delve")
    staff = table.item("made-staff")
    staff.charm.charges = 1
    shield = {"name": "shield", "item": staff.id, "who": table.party[0].id}
    table.do("invoke", **shield)
    assert "raps the staff" in table.text() and table.party[0].conditions[-1].kind == "shielded"
    assert table.refusal("invoke", **shield) == "staff_spent"
    armed = scene("@M", caster(calling="magic-user", items={"made-staff": 1}, book=BOOK))
    swing(armed, 20, 4)
    assert armed.rolls("harm.damage")[0].check.sides == 4


@pytest.mark.rule("work.wand")
@pytest.mark.parametrize(("days", "charges"), [(14, 0), (15, 49)])
def test_recharging_takes_d6_x_5_days_a_level(days, charges):
    table = with_staff()
    assert refusal(table, "recharge", "shield") == "no_such_choice"
    table.item("made-staff").charm.charges = 0
    assert work(table, "recharge", "shield", days, "work.wand", [3]) == 50 * days
    assert table.item("made-staff").charm.charges == charges


@pytest.mark.rule("work.wand")
@pytest.mark.parametrize(("level", "allowed"), [(14, False), (15, True)])
def test_a_found_wand_is_recharged_only_with_permanency(level, allowed):
    who = caster(calling="magic-user", level=level, book=[*BOOK, "magic-missile"])
    table = in_town(carrying(who, "wand-of-missiles", known=True), **WELL_FOUND)
    if allowed:
        work(table, "recharge", "magic-missile", 5, "work.wand", [1])
        assert table.item("wand-of-missiles").charm.charges == 99
    else:
        assert refusal(table, "recharge", "magic-missile") == "needs"


@pytest.mark.rule("work.wand")
@pytest.mark.parametrize(
    ("verb", "told"), [("store", "work.recharged"), ("sell", "work.nothing_to_recharge")]
)
def test_a_staff_may_be_stored_but_not_sold_while_it_is_recharged(verb, told):
    table = with_staff()
    staff = table.item("made-staff")
    staff.charm.charges = 1
    table.do("work", who=table.party[0].id, job="recharge", spell="shield", days=30)
    table.do(verb, item=staff.id)
    table.do("lodge")
    assert told in table.kinds()


@pytest.mark.parametrize(
    ("job", "spell", "code"),
    [
        ("scroll", "sleep", "no_such_choice"),
        ("scroll", "bless", "not_their_list"),
        ("scroll", "wish", "no_such_choice"),
        ("scroll", "ward", "no_such_choice"),
        ("research", "shield", "no_such_choice"),
        ("invent", "sleep", "no_such_choice"),
        ("potion", "web", "no_such_choice"),
        ("level", "", "no_such_choice"),
    ],
)
def test_work_that_cannot_be_done(job, spell, code):
    assert refusal(study(), job, spell) == code


@pytest.mark.rule("magic.level-spell")
def test_a_new_level_earns_a_random_spell_for_time_alone():
    table = in_town(caster(calling="magic-user", level=2, xp=4500, book=BOOK))
    assert table.party[0].level == 3
    assert "magic.level-spell" in cited(table)
    assert refusal(table, "level", "", level=3) == "no_such_choice"
    assert work(table, "level", "", 6, "magic.level-spell", [1, 1, 1], level=2) == 0
    assert [SPELLS[name].level for name in learned(table)] == [2]
    assert refusal(table, "level", "", level=1) == "no_such_choice"


@pytest.mark.rule("work.holy-water")
def test_holy_water_is_bottled_on_the_tenth_day():
    table = in_town(caster("bless"), friend())
    assert table.refusal("consecrate", who=table.party[1].id) == "no_such_member"
    table.do("consecrate", who=table.party[0].id)
    table.do("lodge", days=9)
    assert "work.made" not in table.kinds()
    reload(table)
    table.do("lodge", days=1)
    assert table.item("holy-water").count == 1
    assert "work.holy-water" in cited(table)


def warded_against_orcs(face):
    """An orc of 6 hit dice is slain and offered up. Another waits behind the door."""
    legend = {"O": {"monsters": ["orc"]}}
    table = scene("M..<+O", friend(), caster("bless"), foe=orc(hp=1, threat=6, **UNDEAD), legend=legend)
    swing(table, 20)
    table.do("travel", to=(4, 1))
    table.do("stairs")
    cleric, table.state.bank = table.party[1].id, 1000
    assert table.refusal("ward", who=cleric, kind="other") == "none_slain"
    assert table.quote("ward", who=cleric, kind="orc").seconds == 2 * DAY
    table.do("ward", who=cleric, kind="orc")
    assert not table.state.bank
    reload(table)
    table.load("work.protection-scroll", face)
    table.do("lodge")
    assert "work.protection-scroll" in cited(table)
    return table


@pytest.mark.rule("work.protection-scroll")
def test_an_offering_succeeds_once_in_a_hundred_for_each_hit_die():
    table = warded_against_orcs(7)
    assert not [item for item in table.party[1].items if item.charm]
    assert table.refusal("ward", who=table.party[1].id, kind="orc") == "none_slain"


@covers("ward")
@pytest.mark.rule("work.protection-scroll")
def test_anyone_can_read_a_ward_and_that_kind_cannot_touch_them():
    table = warded_against_orcs(6)
    table.do("delve")
    table.item("glow").lit_until = table.state.clock + DAY
    table.do("invoke", who=table.party[0].id, item=table.item("written-scroll").id, name="ward")
    table.do("open", at=(5, 1))
    stand(table, 2)
    assert table.state.fight
    assert not blows(table)
