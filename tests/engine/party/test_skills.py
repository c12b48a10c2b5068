"""Stonework, inscriptions and snares."""

import pytest

from tests.support.exploring import TURN, cited, seconds
from tests.support.hazards import count
from tests.support.table import LIT, Table, hero, monster


@pytest.mark.rule("skill.architecture")
@pytest.mark.parametrize(("calling", "rating"), [("fighter", 1), ("dwarf", 3)])
def test_masonry_takes_a_turn_of_study_and_is_never_noticed_in_passing(calling, rating):
    table = Table("<M.\n...", party=[hero(calling)], legend={"M": {"masonry": "Newer mortar."}})
    table.load("skill.architecture", rating + 1, rating)
    table.walk("e")
    assert "mortar" not in table.text()
    for found in (False, True):
        assert seconds(table, "study") == TURN
        assert ("mortar" in table.text()) == found and "skill.architecture" in cited(table)


def inscription(language, who):
    feature = {"name": "slab", "writing": {"text": "Turn back.", "language": language}}
    return Table("<W", party=[who], legend={"W": {"feature": feature}})


@pytest.mark.rule("skill.languages")
@pytest.mark.parametrize(("language", "needed"), [("border", 4), ("elvish", 3), ("old-church", 2)])
def test_one_roll_ever_against_languages_and_int(language, needed):
    for face in (needed, needed + 1):
        table = inscription(language, hero("specialist", points={"languages": 3}, int=13))
        table.load("skill.languages", face)
        table.do("read", at=(2, 1))
        assert ("Turn back" in table.text()) == (face == needed)
        if face == needed:
            table.do("read", at=(2, 1))
            assert "Turn back" in table.text() and not table.rolls("skill.languages")
        else:
            assert table.refusal("read", at=(2, 1)) == "cannot_read"


@pytest.mark.rule("skill.languages")
@pytest.mark.parametrize(
    ("calling", "language", "wits"),
    [("fighter", "local", 6), ("fighter", "local", 7), ("dwarf", "dwarvish", 3), ("elf", "elvish", 3)],
)
def test_native_tongues_need_no_roll(calling, language, wits):
    table = inscription(language, hero(calling, int=wits))
    table.do("read", at=(2, 1))
    assert "Turn back" in table.text() and not table.rolls("skill.languages")


@pytest.mark.rule("skill.languages")
def test_magical_script_is_never_known():
    table = inscription("sorcerous", hero("specialist", points={"languages": 4}, int=18))
    assert table.refusal("read", at=(2, 1)) == "cannot_read"


def trapper(**more):
    who = hero("specialist", points={"tinker": 2}, items=LIT | {"tools": 1, "spike": 2})
    return Table("<" + "." * 20, party=[who], options={"mapping": "relaxed"}, **more)


@pytest.mark.rule("skill.tinker")
def test_a_botched_snare_costs_a_turn_a_spike_and_the_only_try():
    table = trapper()
    table.load("skill.tinker", 4)
    assert seconds(table, "snare") == TURN
    assert (count(table, "spike"), table.ctx.here.snares) == (1, [])
    assert table.refusal("snare") == "all_have_tried"


@pytest.mark.rule("skill.tinker")
def test_a_snare_wounds_the_first_monster_to_tread_there():
    table = trapper(
        monsters={"orc": monster(hp=20, temper="mild")}, wandering={"table": ["orc"], "turns": 99}
    )
    table.walk("e e")
    table.load("skill.tinker", 3, 8)
    table.do("snare")
    table.walk("w w")
    table.load("meet.wandering", 1, 6)
    table.do("camp")
    assert [foe.hp for foe in table.foes] == [12] and not table.ctx.here.snares


@pytest.mark.rule("skill.tinker")
@pytest.mark.parametrize(("face", "told"), [(3, "snare.set"), (4, "snare.botched")])
def test_the_log_says_whether_a_snare_was_set(face, told):
    table = trapper()
    table.load("skill.tinker", face)
    table.do("snare")
    assert told in table.kinds()
