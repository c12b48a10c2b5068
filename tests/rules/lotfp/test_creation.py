import pytest

from crawler.core.dice import Streams
from crawler.engine import game
from crawler.engine.model.command import Refused
from crawler.loading import assets
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.session.launch import Launch
from crawler.text.catalogue import sentence

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
CLASSES = ("cleric", "fighter", "magic-user", "specialist", "dwarf", "elf", "halfling")


def faces(**scores):
    totals = [scores.get(ability, 10) for ability in ABILITIES]
    return [(total + n) // 3 for total in totals for n in range(3)]


def draft(calling="fighter", level=1, dice=None, **scores):
    loaded = {"make.abilities": faces(**scores)} | (dice or {})
    made = assets.rule_set("lotfp").draft(Streams(1, loaded=loaded), "Ann", level)
    if calling:
        made.act("class", calling)
    return made


def sheet(made):
    return made.rules.export(made.character())


def refusal(made, *action):
    with pytest.raises(Refused) as caught:
        made.act(*action)
    return caught.value.code


@pytest.mark.rule("make.abilities")
def test_three_dice_each_in_order():
    made = draft(str=3, dex=18, con=7, int=12, wis=15, cha=9)
    assert list(sheet(made)["abilities"].values()) == [3, 18, 7, 12, 15, 9]


@pytest.mark.rule("make.modifiers")
def test_the_modifier_of_every_score():
    found = [sheet(draft(cha=score))["modifiers"]["cha"] for score in range(3, 19)]
    assert found == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


@pytest.mark.rule("make.reroll")
def test_only_a_set_below_zero_may_be_thrown_away():
    assert refusal(draft(str=8, dex=13), "abilities", "reroll") == "no_reroll"
    made = draft(dice={"make.abilities": faces(str=8) + faces(wis=17)})
    made.act("abilities", "reroll")
    assert list(sheet(made)["abilities"].values()) == [10, 10, 10, 10, 17, 10]
    assert refusal(made, "abilities", "reroll") == "no_reroll"


def hit_points(calling, face, con=10):
    made = draft(None, con=con)
    made.act("class", calling)
    made.dice.loaded["make.hit-points"] = [face]
    return sheet(made)["hp"]


@pytest.mark.rule("make.hit-points")
@pytest.mark.parametrize(
    ("calling", "die", "least"),
    list(zip(CLASSES, (6, 8, 6, 6, 10, 6, 6), (4, 8, 3, 4, 6, 4, 4), strict=True)),
)
def test_first_hit_points(calling, die, least):
    assert hit_points(calling, 1, con=3) == least
    assert hit_points(calling, die, con=16) == die + 2 + (calling == "dwarf")
    with pytest.raises(ValueError, match=f"a d{die} "):
        hit_points(calling, die + 1)


@pytest.mark.rule("make.hit-points")
def test_leafing_through_the_classes_rolls_nothing_again():
    made = draft("cleric", dice={"make.hit-points": [5, 6]})
    assert sheet(made)["hp"] == 5
    for calling in ("elf", "cleric"):
        made.act("class", calling)
        assert sheet(made)["hp"] == 5


@pytest.mark.rule("make.attack-bonus")
def test_only_the_fighter_improves():
    assert [sheet(draft(level=n))["attack_bonus"] for n in (1, 2, 8, 9, 10, 20)] == [2, 3, 9, 10, 11, 21]
    assert {sheet(draft(c, n))["attack_bonus"] for c in CLASSES if c != "fighter" for n in (1, 12)} == {1}


@pytest.mark.rule("make.alignment")
@pytest.mark.parametrize("wish", ["Lawful", "Neutral", "Chaotic"])
def test_three_classes_have_no_choice_of_alignment(wish):
    bound = {"cleric": "Lawful", "elf": "Chaotic", "magic-user": "Chaotic"}
    for calling in CLASSES:
        made = draft()
        made.act("alignment", wish)
        made.act("class", calling)
        assert sheet(made)["alignment"] == bound.get(calling, wish)


@pytest.mark.rule("make.money")
def test_starting_money():
    assert sheet(draft(dice={"make.money": [1, 2, 4]}))["copper"] == 700
    assert sheet(draft(level=2, dice={"make.money": [1, 2, 4]}))["copper"] == 1800 + 700
    assert sheet(draft(level=3, dice={"make.money": [1, 2, 4, 6, 6, 6]}))["copper"] == 1800 + 700 + 1800


@pytest.mark.rule("make.money")
def test_the_purse_can_be_emptied_but_not_overdrawn():
    made = draft(dice={"make.money": [1, 1, 1]})
    made.act("shop", "sword")
    made.act("shop", "shield", 5)
    assert sheet(made)["copper"] == 0
    assert refusal(made, "shop", "torch") == "cannot_afford"
    made.act("shop", "shield", -1)
    assert (sheet(made)["copper"], sheet(made)["items"]) == (100, {"sword": 1})


@pytest.mark.rule("make.money")
@pytest.mark.parametrize("calling", CLASSES)
def test_the_first_spellbook_is_free(calling):
    found = sheet(draft(calling, dice={"make.money": [1, 1, 1]}))
    assert found["items"] == ({"spellbook": 1} if calling in ("magic-user", "elf") else {})
    assert found["copper"] == 300


@pytest.mark.parametrize(
    "action", ["class bard", "shop gp", "shop kit:none", "skills search", "abilities luck", "alignment Good"]
)
def test_only_what_a_page_shows_can_be_chosen(action):
    assert refusal(draft(), *action.split()) == "no_such_choice"


PRICES = """dagger 50, short-sword 100, sword 200, greatsword 500, cestus 100, garrote 50, lance 300,
mancatcher 200, polearm 300, rapier 150, spear 30, staff 30, whip 100, long-bow 450, short-bow 250,
light-crossbow 250, heavy-crossbow 300, sling 5, blowgun 50, dart 10, arrow 100, bullet 40, leather 250,
chain 1000, plate 10000, shield 100, torch 1, lantern 30, oil 5, tools 500, rope 30, pole 5, ration 10"""


@pytest.mark.rule("gear.tables")
def test_a_new_character_pays_the_lower_price():
    made = draft(level=20)
    for kind, copper in map(str.split, PRICES.split(",")):
        before = made.change_left
        made.act("shop", kind)
        assert before - made.change_left == int(copper), kind


SAVES = {
    "cleric": "1 14 11 16 12 15, 5 12 9 14 10 12, 9 10 7 12 8 9, 13 8 3 8 4 6, 17 6 2 6 4 5",
    "fighter": "1 14 12 15 13 16, 4 12 10 13 11 14, 7 10 8 9 9 12, 10 8 6 7 7 10, 13 6 4 5 5 8",
    "magic-user": "1 13 13 16 13 14, 6 11 11 14 11 12, 11 9 9 12 9 8, 16 6 7 8 5 6, 19 5 6 7 4 4",
    "specialist": "1 14 16 15 14 14, 5 11 12 14 13 12, 9 9 10 12 11 10, 13 7 8 10 9 8, 17 5 6 8 7 6",
    "dwarf": "1 10 8 13 9 12, 4 8 6 10 7 10, 7 6 4 7 5 8, 10 4 2 4 3 6, 12 2 2 2 2 4",
    "elf": "1 13 12 15 13 15, 4 11 10 13 11 13, 7 9 8 9 9 11, 10 7 6 7 7 9, 13 5 4 5 5 7, 17 3 3 3 3 5",
    "halfling": "1 10 8 13 9 12, 2 8 6 10 7 10, 4 6 4 7 5 8, 6 4 2 4 3 6, 8 2 2 2 2 4",
}
SECOND_LEVEL = dict(zip(CLASSES, (1750, 2000, 2250, 1500, 2200, 3000, 2000), strict=True))
SLOTS = {
    "cleric": "1 2 3 31 321 332 4331 4332 43331 44332 544331 544332 5444331 5544332 6554433 6554433 "
    "6555443 6655443 7665544 8776554",
    "magic-user": "1 2 21 22 321 322 3321 4322 43321 44322 543321 544322 5543321 6544322 65543321 "
    "66544322 765543321 766544322 776554332 876654432",
}


@pytest.mark.rule("class.tables")
@pytest.mark.parametrize("calling", CLASSES)
def test_saves_experience_and_slots_at_every_level(calling):
    rows = [list(map(int, row.split())) for row in SAVES[calling].split(",")]
    slots = SLOTS.get("magic-user" if calling == "elf" else calling)
    for level in range(1, 21):
        found = sheet(draft(calling, level))
        assert list(found["saves"].values()) == [row[1:] for row in rows if row[0] <= level][-1]
        # Each table doubles up to level 9, and then rises by what level 8 took.
        multiple = 0 if level == 1 else 2 ** (level - 2) if level <= 9 else 64 * (level - 7)
        assert found["xp"] == SECOND_LEVEL[calling] * multiple
        assert "".join(map(str, found["spell_slots"])) == (slots.split()[level - 1] if slots else "")


@pytest.mark.rule("class.tables", "class.dwarf")
@pytest.mark.parametrize(
    ("calling", "die", "flat"), list(zip(CLASSES, (6, 8, 4, 6, 10, 6, 6), (2, 3, 1, 2, 3, 2, 2), strict=True))
)
def test_hit_dice_stop_at_nine_and_so_does_con_but_for_dwarves(calling, die, flat):
    def hp(level, face=die):
        return sheet(draft(calling, level, {"make.hit-points": [6], "xp.level": [face] * 8}, con=13))["hp"]

    con = 2 if calling == "dwarf" else 1
    assert hp(9) - hp(8) == die + con
    assert hp(10) - hp(9) == flat + con * (calling == "dwarf")
    with pytest.raises(ValueError, match=f"a d{die} "):
        hp(2, die + 1)


@pytest.mark.rule("class.specialist")
@pytest.mark.parametrize(("level", "points"), [(1, 4), (2, 6), (3, 8)])
def test_skill_points(level, points):
    made = draft("specialist", level)
    for _ in range(points):
        assert made.unfinished()
        made.act("skills", "sneak_attack")
    assert not made.unfinished()
    assert refusal(made, "skills", "search") == "cannot_raise"
    assert sheet(made)["skills"]["sneak_attack"] == 1 + points


@pytest.mark.rule("class.specialist")
def test_a_skill_stops_at_six():
    made = draft("specialist", 2)
    for _ in range(5):
        made.act("skills", "search")
    assert refusal(made, "skills", "search") == "cannot_raise"
    assert sheet(made)["skills"]["search"] == 6


@pytest.mark.rule("class.dwarf", "class.elf", "class.halfling")
@pytest.mark.parametrize(
    ("calling", "skill", "ratings"),
    [
        ("dwarf", "architecture", "33344455566666"),
        ("elf", "search", "22233344455566"),
        ("halfling", "bushcraft", "33344455566666"),
        ("fighter", "search", "11111111111111"),
    ],
)
def test_class_skills_rise_with_level(calling, skill, ratings):
    assert "".join(str(sheet(draft(calling, n))["skills"][skill]) for n in range(1, 15)) == ratings


@pytest.mark.rule("class.dwarf", "class.halfling")
@pytest.mark.parametrize(("calling", "ability"), [("dwarf", "con"), ("halfling", "dex")])
def test_the_bonus_is_to_the_modifier_and_not_the_score(calling, ability):
    found = sheet(draft(calling, **{ability: 18}))
    assert (found["abilities"][ability], found["modifiers"][ability]) == (18, 4)


def test_the_log_of_a_new_game_names_each_rule_that_made_the_party():
    made = draft(str=16, con=13, cha=5, dice={"make.hit-points": [8], "make.money": [2, 3, 4]})
    adventure = Launch(quick=True).open().ctx.adventure
    options = {
        name: option.default
        for name, option in (made.rules.tuning.options | made.rules.tables.options).items()
    }
    ctx = game.begin(game.Setup(1, options, [made.character()]), made.rules, adventure)
    told = {event.rule: sentence(event.phrase) for event in ctx.events}
    expected = {
        "make.abilities": "16, 10, 13, 10, 10, 5",
        "make.modifiers": "+2, +0, +1, +0, +0, -2",
        "make.reroll": "+1",
        "make.hit-points": "9",
        "make.attack-bonus": "+2",
        "make.alignment": "Neutral",
        "make.money": "90",
    }
    for rule, figure in expected.items():
        assert f"Ann ({figure})" in told[rule]
    assert "Ann joins" in told["class.tables"]


@pytest.mark.rule("make.reroll")
def test_a_quickly_made_character_throws_away_a_set_just_below_zero():
    dice = Streams(1, loaded={"make.abilities": faces(wis=8) + faces(str=17)})
    rules = assets.rule_set("lotfp")
    assert rules.export(rules.quick_character(dice, "Ann", "fighter"))["abilities"]["str"] == 17


@pytest.mark.rule("make.modifiers")
def test_a_score_worn_down_below_three_is_still_minus_three():
    assert sheets.score_modifier(assets.tables("lotfp"), 2) == -3


@pytest.mark.rule("magic.level-spell")
def test_a_magic_user_made_at_fifth_level_has_the_highest_spell_that_each_level_allowed():
    rules = assets.rule_set("lotfp")
    who = rules.quick_character(Streams(1), "Ann", "magic-user", 5)
    book = spellbooks.first_book(rules, rules.tables, Streams(1), who)
    assert [rules.things.spells[name].level for name in book] == [1, 1, 1, 1, 1, 2, 2, 3]
