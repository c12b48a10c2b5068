"""Spells that tell the party something."""

import pytest

from crawler.core.clock import DAY
from crawler.engine.items.money import money
from crawler.engine.map import mapping
from tests.support.magic import (
    PERSON,
    UNDEAD,
    WARY,
    both_rule_sets,
    carrying,
    cast,
    caster,
    covers,
    in_town,
    orc,
    refusal,
    scene,
)

UNMARKED = {"traps": {"snare": {"name": "snare", "mechanism": "a wire", "text": "Snap.", "effects": []}}}
SNARE = {"T": {"trap": "snare"}}


def writing(language, **more):
    return {
        "W": {"feature": {"name": "tablet", "writing": {"text": "Turn back.", "language": language} | more}}
    }


def behind_a_door(feet):
    return "@+" + "." * (feet // 5 - 2)


def noted(table, mark):
    return mapping.note(table.ctx, table.at(mark))


@covers("detect-evil")
@pytest.mark.parametrize(
    ("feet", "foe", "found"),
    [(60, UNDEAD, True), (65, UNDEAD, False), (60, {}, False), (30, {"spells": ["sleep"]}, True)],
)
def test_detect_evil_finds_chaos_through_a_door(feet, foe, found):
    table = scene(behind_a_door(feet) + "M", caster("detect-evil"), foe=orc(**foe))
    cast(table, "detect-evil")
    assert ("magic.chaos" in table.kinds()) == found
    table.do("open", at=(2, 1))
    assert bool(table.rolls("fight.surprise")) != found


@covers("esp")
@pytest.mark.parametrize(
    ("foe", "said"),
    [(PERSON, "bent on harm"), (WARY, "no thought of you"), ({"behaviour": ["mindless"]}, "senses nothing")],
)
@both_rule_sets
def test_esp_reads_intent_and_lifts_a_secret(rules, foe, said):
    table = scene(
        behind_a_door(60) + "M", caster("esp"), foe=orc(rumours=["The key is lost."], **foe), rules=rules
    )
    cast(table, "esp")
    assert said in table.text()
    assert bool(table.state.rumours) == ("speaks" in foe)


@covers("augury")
@pytest.mark.parametrize(
    ("grid", "face", "omen"),
    [
        ("@+.M", 73, "woe"),
        ("@+.M", 74, "weal"),
        ("@+..", 73, "weal"),
        ("@+..", 74, "woe"),
        ("@+.....T", 1, "woe"),
        ("@+......T", 1, "weal"),
        ("T@+..", 1, "woe"),
    ],
)
@both_rule_sets
def test_an_omen_is_true_70_and_the_level_in_100(rules, grid, face, omen):
    table = scene(
        grid, caster("augury", level=3), legend=SNARE if "T" in grid else {}, **UNMARKED, rules=rules
    )
    cast(table, "augury", at=(grid.index("+") + 1, 1), faces=[face])
    assert f"magic.{omen}" in table.kinds()
    assert not [roll for event in table.session.shown(table.events) for roll in event.rolls]


@covers("detect-magic")
@both_rule_sets
def test_detect_magic_shows_magical_traps_and_points_to_magical_things(rules):
    legend = SNARE | {"R": {"trap": "sleep-rune"}, "P": {"chest": {}, "items": ["potion-of-healing"]}}
    table = scene("P+@.R.T", caster("detect-magic"), legend=legend, **UNMARKED, rules=rules)
    cast(table, "detect-magic")
    assert (noted(table, "R").trap, noted(table, "T").trap) == ("armed", "")
    assert "magical lies to the west" in table.text()


@covers("locate-object")
@pytest.mark.parametrize(("feet", "said"), [(70, "lies to the east"), (75, "senses nothing")])
@both_rule_sets
def test_locate_object_points_to_treasure(rules, feet, said):
    table = scene(
        behind_a_door(feet) + "G", caster("locate-object"), legend={"G": {"items": ["pearl"]}}, rules=rules
    )
    cast(table, "locate-object")
    assert said in table.text()


@covers("locate-object", way=1)
@both_rule_sets
def test_locate_object_points_to_the_key_of_a_tried_lock(rules):
    legend = {"D": {"door": {"locked": True, "key": "key"}}, "K": {"hidden": {"items": ["key"]}}}
    table = scene(
        "K+.@D.", caster("locate-object"), legend=legend, items={"key": {"name": "key"}}, rules=rules
    )
    table.do("open", at=table.at("D"))
    cast(table, "locate-object", way=1)
    assert "key lies to the west" in table.text()


@covers("true-seeing")
@both_rule_sets
def test_true_seeing_shows_what_is_hidden_in_view(rules):
    legend = SNARE | {"C": {"hidden": {"items": ["pearl"]}}}
    table = scene("C@..T.S.", caster("true-seeing"), legend=legend, **UNMARKED, rules=rules)
    cast(table, "true-seeing")
    assert noted(table, "T").trap == "armed"
    assert noted(table, "C").pile
    assert mapping.known(table.ctx, (7, 1)) != "#"


@covers("clairvoyance")
@both_rule_sets
def test_clairvoyance_charts_thirty_feet_past_a_door(rules):
    table = scene("@+..M.......", caster("clairvoyance"), rules=rules)
    cast(table, "clairvoyance", at=(2, 1))
    assert [mapping.known(table.ctx, (x, 1)) for x in (8, 11)] == [".", " "]
    assert "an orc" in table.text()
    assert not table.state.fight


@covers("find-the-path")
@both_rule_sets
def test_find_the_path_charts_the_way_with_its_secrets(rules):
    table = scene(
        "<.+.T.S..>", caster("find-the-path"), legend=SNARE, below=[{"grid": "<."}], **UNMARKED, rules=rules
    )
    cast(table, "find-the-path")
    assert mapping.known(table.ctx, (10, 1)) == ">"
    assert mapping.known(table.ctx, (7, 1)) not in "# "
    assert noted(table, "T").trap == "armed"


@covers("bookspeak")
@pytest.mark.parametrize("level", [1, 2])
@both_rule_sets
def test_a_book_speaks_harmlessly_and_tells_a_secret_a_level(rules, level):
    legend = writing("sorcerous", effects=[{"do": "die"}])
    table = scene("W@.S.S.S.", caster("bookspeak", level=level), legend=legend, rules=rules)
    cast(table, "bookspeak", at=table.at("W"))
    assert "Turn back." in table.text()
    assert "".join(table.ctx.here.cells).count("S") == 3 - level
    assert not table.party[0].death


@covers("speak-with-dead")
@both_rule_sets
def test_bones_answer_three_questions_once(rules):
    legend = SNARE | {"B": {"feature": {"name": "skull", "look": "bones"}}}
    table = scene(
        "B@+TTTT", caster("speak-with-dead", "speak-with-dead"), legend=legend, **UNMARKED, rules=rules
    )
    for _ in range(2):
        cast(table, "speak-with-dead", at=table.at("B"))
        assert [mapping.note(table.ctx, (x, 1)).trap for x in range(4, 8)] == ["armed"] * 3 + [""]


@covers("comprehend-languages")
@pytest.mark.parametrize(("language", "legible"), [("old-church", True), ("sorcerous", False)])
@both_rule_sets
def test_comprehension_reads_any_script_but_a_magical_one(rules, language, legible):
    table = scene("@W", caster("comprehend-languages"), legend=writing(language), rules=rules)
    table.party[0].tongues["old-church"] = False
    assert "read" not in table.offered()
    cast(table, "comprehend-languages")
    assert ("read" in table.offered()) == legible


@covers("read-magic")
@pytest.mark.parametrize(("face", "scrolls", "carving"), [(1, 1, False), (2, 2, False), (3, 2, True)])
@both_rule_sets
def test_read_magic_makes_out_d4_writings(rules, face, scrolls, carving):
    ann = carrying(carrying(caster("read-magic"), "scroll-of-sleep"), "scroll-of-ways")
    table = scene("@W", ann, legend=writing("sorcerous"), rules=rules)
    cast(table, "read-magic", faces=[face])
    assert sum(item.charm.known for item in table.party[0].items if item.kind.startswith("scroll")) == scrolls
    assert ("Turn back." in table.text()) == carving


@pytest.mark.parametrize(
    ("plan", "scroll", "warned"), [("@.", "", True), ("@W", "", False), ("@.", "scroll-of-sleep", False)]
)
def test_read_magic_warns_when_it_would_be_wasted(plan, scroll, warned):
    ann = carrying(caster("read-magic"), scroll) if scroll else caster("read-magic")
    table = scene(plan, ann, legend=writing("sorcerous") if "W" in plan else "")
    detail = table.quote("cast", name="read-magic", who=table.party[0].id).detail
    assert ("detail.nothing_to_read" in [getattr(word, "key", "") for word in detail]) == warned


@covers("identify")
@both_rule_sets
def test_identify_takes_a_day_and_a_hundred_silver(rules):
    table = in_town(carrying(caster("identify"), "wand-of-missiles"), silver=99, rules=rules)
    wand, start = table.item("wand-of-missiles"), table.state.clock
    assert refusal(table, "identify", on=wand.id) == "cannot_afford"
    table.state.bank = 1000
    cast(table, "identify", on=wand.id)
    assert "Magic Missile" in table.text()
    assert (table.state.bank, table.state.clock - start) == (0, DAY)


def test_the_price_quoted_for_identify_includes_the_night_at_the_inn():
    table = in_town(carrying(caster("identify"), "wand-of-missiles"), silver=500)
    wand, before = table.item("wand-of-missiles"), table.state.bank
    quoted = table.quote("cast", name="identify", who=table.party[0].id, on=wand.id).cost
    cast(table, "identify", on=wand.id)
    assert before - table.state.bank > 1000
    assert quoted == money(before - table.state.bank)


def test_identify_needs_a_laboratory():
    table = in_town(carrying(caster("identify"), "wand-of-missiles"), town={"laboratory": {"level": 0}})
    assert refusal(table, "identify", on=table.item("wand-of-missiles").id) == "needs"
