"""What casting asks of a caster, and how spells are got and prepared."""

import pytest

from crawler.core.clock import DAY, HOUR
from crawler.core.dice import Streams
from tests.support.d12_fights import reload
from tests.support.magic import (
    RULES,
    SPELLS,
    WARY,
    cast,
    caster,
    cited,
    friend,
    in_town,
    orc,
    refusal,
    scene,
    snapshot,
    stand,
)
from tests.support.table import LIT, Table
from tests.support.wilderness import abroad

CAMPING = LIT | {"torch": 3, "ration": 2, "waterskin": 1}


def holding(who, *kinds):
    for item in who.items:
        item.slot = "hands" if item.kind in kinds else "belt" if item.slot == "hands" else item.slot
    return who


@pytest.mark.rule("magic.hands")
@pytest.mark.parametrize(
    ("calling", "held", "free"),
    [
        ("magic-user", [], True),
        ("magic-user", ["staff"], True),
        ("magic-user", ["dagger"], False),
        ("elf", ["dagger"], True),
        ("elf", ["dagger", "shield"], False),
    ],
)
def test_a_magic_user_needs_both_hands_and_an_elf_one(calling, held, free):
    table = scene("@M", holding(caster("shield", calling=calling, items=dict.fromkeys(held, 1)), *held))
    assert ("cast" in table.offered(), "free_hands" in table.offered()) == (free, not free)


@pytest.mark.rule("magic.hands", "magic.round")
@pytest.mark.parametrize(("spell", "code"), [("shield", "hands_full"), ("bless", "symbol_not_held")])
def test_freeing_the_hands_puts_casting_off_for_a_round(spell, code):
    table = scene("@M", holding(caster(spell, items={"dagger": 1}), "dagger"))
    assert refusal(table, spell) == code
    table.do("free_hands")
    assert "magic.hands" in cited(table)
    assert refusal(table, spell) == "casting_takes_round"
    stand(table)
    cast(table, spell)
    assert "magic.round" in cited(table)


@pytest.mark.rule("magic.hands")
def test_a_cleric_with_no_symbol_cannot_cast_at_all():
    ann = caster("bless")
    ann.items = []
    assert refusal(scene("@.", ann), "bless") == "no_symbol"


@pytest.mark.rule("magic.hands")
def test_casting_gives_a_hidden_party_away():
    table = scene(
        "%<..M",
        caster("shield"),
        foe=orc(**WARY),
        dark=True,
        legend={"M": {"monsters": ["orc"], "light": 5}},
        dice={"skill.stealth": [1]},
    )
    assert table.state.bands[0].unaware
    cast(table, "shield")
    assert "magic.obvious" in table.kinds()
    assert "pass" in table.offered()


@pytest.mark.rule("magic.round")
def test_casting_takes_the_round_and_allows_no_step():
    table = scene(".@M", caster("shield", "shield"))
    cast(table, "shield")
    assert (table.state.fight.round, table.party[0].spells) == (2, ["shield"])
    table.walk("w")
    assert refusal(table, "shield") == "casting_takes_round"


@pytest.mark.rule("magic.round")
def test_whoever_was_hurt_this_round_cannot_cast_and_keeps_the_spell():
    table = scene("@M", caster("shield"), dice={"fight.initiative-side": [1, 6] * 3, "fight.attack": [20, 1]})
    assert refusal(table, "shield") == "hurt_this_round"
    stand(table)
    cast(table, "shield")
    assert refusal(table, "shield") == "not_prepared"


@pytest.mark.rule("magic.load")
@pytest.mark.parametrize(
    ("calling", "option", "most"),
    [("magic-user", "notes", 1), ("magic-user", "book", 2), ("elf", "notes", 2), ("elf", "book", 3)],
)
@pytest.mark.pitfall("load-thresholds")
def test_load_stops_magic(calling, option, most):
    """Each ladder is a point of load."""
    light, heavy = (
        scene(
            "@.", caster("shield", calling=calling, pack={"ladder": points}), options={"casting_load": option}
        )
        for points in (most, most + 1)
    )
    assert "cast" in light.offered()
    assert refusal(heavy, "shield") == "too_laden_to_cast"


@pytest.mark.rule("magic.load")
def test_a_cleric_casts_under_any_load_and_a_laden_magic_user_is_warned():
    assert "cast" in scene("@.", caster("bless", pack={"ladder": 4})).offered()
    table = in_town(caster(calling="magic-user", book=["shield"], pack={"ladder": 2}))
    table.do("prepare")
    assert "magic.load" in cited(table)


@pytest.mark.parametrize(
    ("aim", "code"),
    [
        ({"way": 7}, "no_such_choice"),
        ({"way": -1}, "no_such_choice"),
        ({"target": None, "at": (99, 99)}, "aim_at_cell"),
        ({"at": (-5, 1)}, "aim_at_cell"),
        ({}, "aim_at_cell"),
        ({"at": (2, 1), "amount": -1}, "no_such_choice"),
        ({"at": (2, 1), "who": 99}, "no_such_member"),
    ],
)
def test_a_bad_aim_is_refused_and_changes_nothing(aim, code):
    table = scene("@.", caster("web"))
    assert refusal(table, "web", **aim) == code
    assert refusal(table, "wish") == "not_prepared"


def test_a_foe_behind_a_door_cannot_be_named():
    table = scene("@+M", caster("esp", "magic-missile"))
    cast(table, "esp")
    assert (
        refusal(table, "magic-missile", table.foes[0])
        == refusal(table, "magic-missile", target=None)
        == "no_such_target"
    )


@pytest.mark.rule("magic.prepare")
def test_in_town_a_night_and_an_hour_a_level_bring_back_the_same_as_yesterday():
    table = in_town(caster(calling="magic-user", level=3, book=["sleep", "web"]))
    ann, start = table.party[0], table.state.clock
    quote = table.quote("prepare")
    assert (quote.label.key, quote.seconds) == ("option.prepare_same", DAY + 2 * HOUR)
    table.do("prepare")
    assert (sorted(ann.spells), table.state.clock - start) == (["sleep", "sleep", "web"], DAY + 2 * HOUR)
    assert "magic.prepare" in cited(table)
    assert table.refusal("prepare") == "nothing_to_prepare"


@pytest.mark.rule("magic.prepare")
def test_in_a_dungeon_it_takes_a_camp_and_then_not_again_for_a_day():
    table = scene("@.", caster("shield"), friend(items=CAMPING), dark=True)
    ann = table.party[0]
    cast(table, "shield")
    assert table.refusal("prepare") == "not_rested"
    table.do("camp")
    start = table.state.clock
    table.do("prepare")
    assert (ann.spells, table.state.clock - start) == (["shield"], HOUR)
    cast(table, "shield")
    table.do("camp")
    assert table.refusal("prepare") == "prepared_today"
    while table.state.clock < start + DAY:
        table.do("camp")
    table.do("prepare")
    assert ann.spells == ["shield"]


@pytest.mark.rule("magic.prepare")
@pytest.mark.parametrize(
    ("had", "wanted", "got"),
    [("bless", "command", ["command"] * 2), ("shield", "sleep", ["shield", "sleep"])],
)
def test_a_cleric_may_dismiss_a_spell_and_a_magic_user_may_not(had, wanted, got):
    table = in_town(caster(had, level=2, book=["shield", "sleep"]))
    table.do("plan", who=table.party[0].id, spells=[wanted] * 2)
    table.do("prepare")
    assert table.party[0].spells == got


@pytest.mark.rule("magic.prepare")
@pytest.mark.parametrize(
    ("own", "spells", "code"),
    [
        ("shield", ["shield"] * 2, "no_slot"),
        ("shield", ["sleep"], "not_in_book"),
        ("shield", ["web"], "not_in_book"),
        ("bless", ["augury"], "not_in_book"),
        ("bless", ["shield"], "not_in_book"),
        ("bless", ["wish"], "not_in_book"),
    ],
)
def test_a_plan_keeps_to_the_list_and_the_slots(own, spells, code):
    table = in_town(caster(own, book=["shield", "web"]))
    before = snapshot(table)
    assert table.refusal("plan", who=table.party[0].id, spells=spells) == code
    assert snapshot(table) == before


@pytest.mark.rule("magic.prepare")
@pytest.mark.parametrize(
    ("calling", "level", "slots"),
    [("cleric", 5, [3, 2, 1]), ("magic-user", 7, [3, 3, 2, 1]), ("elf", 4, [2, 2])],
)
def test_empty_slots_are_filled(calling, level, slots):
    table = in_town(caster(calling=calling, level=level, book=["sleep", "web", "fly", "wall-of-fire"]))
    table.do("plan", who=table.party[0].id, spells=[])
    reload(table)
    table.do("prepare")
    levels = [SPELLS[name].level for name in table.party[0].spells]
    assert [levels.count(n) for n in range(1, max(levels) + 1)] == slots


@pytest.mark.rule("magic.prepare")
@pytest.mark.parametrize(("slept", "rested"), [(6 * HOUR - 1, False), (6 * HOUR, True)])
def test_the_rest_must_last_six_hours(slept, rested):
    table = abroad(party=[caster(calling="cleric", items=CAMPING)])
    table.state.clock = DAY + 8 * HOUR - slept  # A camp in the open ends at 8.
    table.do("camp")
    if rested:
        assert table.quote("prepare").seconds == HOUR
    else:
        assert table.refusal("prepare") == "not_rested"


@pytest.mark.rule("magic.prepare")
def test_twenty_four_hours_must_pass_between_preparations():
    table = scene("@.", caster(calling="magic-user", book=["shield"]), friend(items=CAMPING))
    table.do("camp")
    start = table.state.clock
    table.do("prepare")
    cast(table, "shield")
    table.do("camp")
    table.do("camp")
    table.state.clock = start + 24 * HOUR - 1
    assert table.refusal("prepare") == "prepared_today"
    table.state.clock += 1
    assert table.quote("prepare").seconds == HOUR


@pytest.mark.rule("magic.prepare")
def test_a_magic_user_needs_a_book():
    ann = caster(calling="magic-user", book=["sleep"])
    ann.items = []
    assert in_town(ann).refusal("prepare") == "no_book"


@pytest.mark.rule("magic.first-spells")
@pytest.mark.parametrize(("calling", "count"), [("magic-user", 4), ("elf", 1)])
def test_a_first_book(calling, count):
    books = set()
    for seed in range(5):
        who = RULES.quick_character(Streams(seed), "Ann", calling)
        book = who.sheet.book
        assert (book[0], len(set(book))) == ("read-magic", count)
        assert {(SPELLS[name].school, SPELLS[name].level, SPELLS[name].unlisted) for name in book} == {
            ("magic-user", 1, False)
        }
        books.add(tuple(book))
    assert len(books) == (5 if count > 1 else 1)
    assert "magic.first-spells" in cited(Table("<.", party=[who]))
