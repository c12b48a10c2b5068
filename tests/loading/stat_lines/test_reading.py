"""Stat lines in the habits of many publishers: each is read rightly, or asked about."""

# The typographers' characters here are the point.
# ruff: noqa: RUF001

import random
import re

import pytest

from crawler.core.dice import parse_dice, range_as_dice
from crawler.loading.stat_lines.reading import read
from crawler.text.catalogue import words

BITE = "Att 1 x bite (1d6)"


def attacks_of(line):
    return " or ".join(
        ", ".join(f"{each.times} {each.name} {each.damage}" for each in routine) for routine in line.routines
    )


def summary(text):
    line = read(text)
    assert not line.questions, text
    return line.armour.ac, line.hit_dice[:2], line.hp, line.speed, line.morale, attacks_of(line)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "AC 6 [13], HD 2+1 (10hp), Att 2 × claw (1d3), 1 × bite (1d6), MV 90' (30'), ML 9",
            (15, (2, 1), 10, 30, 9, "2 claw d3, 1 bite d6"),
        ),
        ("AC 5, HD 3+1, hp 15, #AT 1, D 2-8, MV (30')", (16, (3, 1), 15, 30, None, "1 attack 2d4")),
        ("AC 6; HD 2; #AT 3; D 1-3/1-3/1-6", (15, (2, 0), None, None, None, "2 attack d3, 1 attack d6")),
        ("Armor 14, Move 120', 2 Hit Dice, bite 1d6, Morale 8", (14, (2, 0), None, 40, 8, "1 bite d6")),
        (
            "AC –1 [20], HD 9** (40hp), Att [2 × claw (1d8), 1 × bite (4d8)] or breath, THAC0 12 [+7], "
            "MV 90’ (30’) / 240’ (80’) flying, SV D8 W9 P10 B10 S12 (9), ML 10, XP 2,300, TT D",
            (22, (9, 0), 40, 30, 10, "2 claw d8, 1 bite 4d8"),
        ),
        (
            "4 Mudlarks (AC 7; MV 9”//6”; HD 1–1; hp 5, 4, 4, 2; #AT 1; D 2-7 or by weapon) dice here.",
            (14, (1, -1), None, 30, None, "1 attack d6+1"),
        ),
        (
            "Rook-wife: HD 3; HP 14; AC 7[12]; Atk 2 talons (1d3) and weapon (1d6); Move 6 (Fly 18); "
            "Save 14; CL/XP 4/120; Special: shriek, 2d6 at dusk.",
            (14, (3, 0), 14, 20, None, "2 talon d3, 1 weapon d6"),
        ),
        (
            "Armor 15, HD 4, #At 2 claws/1 bite, Dam 1d4/1d6, Mv 40', Sv F4, Ml 7",
            (15, (4, 0), None, 40, 7, "2 claw d4, 1 bite d6"),
        ),
        (
            "Armor Class: 5\nHit Dice: 4 + 1*\nMove: 120' (40')\nNo. of Attacks: 2 hooves + 1 butt\n"
            "Damage: 1-4/1-4/2-8\nSave As: Fighter: 2\nMorale: 9",
            (16, (4, 1), None, 40, 9, "2 hoof d4, 1 butt 2d4"),
        ),
        (
            "Salt Bear\nAC 6 [13], HD ½ (2hp), Att 2 ×\nclaw (1d3), 1 × bite\n(1d6 + poison), ML 9",
            (15, (0, 0), 2, None, 9, "2 claw d3, 1 bite d6"),
        ),
        (
            "Armour as chain and shield, Move 60’, 1 HD, 4hp, 2 attacks, 1d6 damage, Morale 7. "
            "Bursts for 3d6.",
            (17, (1, 0), 4, 20, 7, "2 attack d6"),
        ),
    ],
)
def test_a_whole_line(text, expected):
    assert summary(text) == expected


@pytest.mark.parametrize(
    ("armour", "ac"),
    [("AC 9", 12), ("AC 0", 21), ("AC 10 [10]", 11), ("AC 15 [4]", 17), ("AAC 13", 15), ("AC 2 (plate)", 19)],
)
def test_armour_comes_to_the_scale_where_unarmoured_is_12(armour, ac):
    assert read(f"{armour}, HD 1, {BITE}").armour.ac == ac


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1/2", (0, 0, None, None)),
        ("1d4 hp", (0, 0, 4, None)),
        ("1-7 hp", (0, 0, 7, None)),
        ("1hp", (0, 0, None, 1)),
        ("3* (hp 12)", (3, 0, None, 12)),
        ("3d6+3", (3, 3, 6, None)),
    ],
)
def test_hit_dice(text, dice):
    assert read(f"AC 9, HD {text}, {BITE}").hit_dice == dice


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Att 1 × sword (1d8) or 1 × bow (1d6)", "1 sword d8 or 1 bow d6"),
        ("#AT 2 or 1, D 1-4/1-4 or 2-12", "2 attack d4 or 1 attack 2d6"),
        ("#AT 3 (2 claws, bite), DG 1d4/1d4/2d4", "2 claw d4, 1 bite 2d4"),
        ("#AT 3, Dmg 1-4 (x2)/3-12", "2 attack d4, 1 attack 3d4"),
        ("#AT 1, D by weapon +1", "1 attack d6+1"),
        ("#AT 1, D 1d8 or weapon", "1 attack d8"),
        ("Att 1 x touch (1d6 + 1 level)", "1 touch d6"),
        ("Att 1 x sting (1d6 + 2d4 venom)", "1 sting d6"),
        ("Atk bite +3 (1d6 + 1)", "1 bite d6+1"),
        ("#AT1 D2-8", "1 attack 2d4"),
        ("2 attacks: claw 1d4", "2 claw d4"),
        ("3 attacks: 2 claws 1d4, bite 1d8", "2 claw d4, 1 bite d8"),
        ("claw/claw/bite 1d4/1d4/1d8", "2 claw d4, 1 bite d8"),
        ("two claws for 1d4 each and a bite for 1d8 plus poison", "2 claw d4, 1 bite d8"),
    ],
)
def test_attacks(text, attacks):
    assert attacks_of(read(f"AC 9, HD 1, {text}")) == attacks


@pytest.mark.parametrize(
    ("text", "subject", "asked"),
    [
        (f"AC 14, HD 1, {BITE}", "armour", '"Armor 15" if it is 11'),
        (f"AC 10, HD 1, {BITE}", "armour", "which scale"),
        (f"Armor 5, HD 1, {BITE}", "armour", "descend"),
        (f"HD 1, {BITE}", "armour", "what is its armour"),
        (f"AC 5, HD 3-8, {BITE}", "threat", '"HD 3-8"'),
        (f"AC 5, HD 6 to 8, {BITE}", "threat", '"HD 6 to 8"'),
        (f"AC 5, HD 1, {BITE}, ML 14", "morale", "2 to 12"),
        (f"AC 5, HD 1, THAC0 19, {BITE}, SZ M, ML 11", "morale", "2 to 12"),
        ("Armor 15, HD 1, #At 1, Dam 1d6, Mv 30'", "speed", "for a turn or for a round"),
        (f"AC 5, HD 1, {BITE}, MV 9 m", "speed", "how fast"),
        ("AC 5, HD 1, #AT 3/2, D 1-8", "attacks", '"3/2"'),
        ("AC 5, HD 1, #AT 1-4, D 1-8", "attacks", "what attacks"),
        ("AC 5, HD 1, #AT 3, D 1-4/1-8", "attacks", "what attacks"),
        ("AC 5, HD 1, sword 1d8, musket 1d8", "attacks", "alternatives"),
        ("AC 5, HD 1, 2 claws or bite 1d8", "attacks", '"2 claws"'),
        ("AC 5, HD 1, 3 attacks, claw 1d4, bite 1d8", "attacks", "what attacks"),
        ("AC 5, HD 1, claw and bite 1d6", "attacks", "what attacks"),
        ("AC 5, HD 1, bite 1d6, heals 1d4 every round", "attacks", "heals"),
        ("AC 5, HD 1, Att 8 x tentacle (paralysis)", "attacks", "what damage"),
        ("AC 5, HD 1, Att 30 x tentacle (1d2)", "attacks", "20 attacks"),
        (f"AC 5, HD 1, {BITE}; AC 6, HD 2", "line", "one monster"),
        ("AC 5, HD 1, Att bite (1d6", "line", "bracket"),
    ],
)
def test_what_could_mean_two_things_is_asked_about(text, subject, asked):
    questions = read(text).questions
    assert list(questions) == [subject]
    assert asked in words(questions[subject])


def test_all_that_is_not_played_is_named():
    line = read("AC 6, HD 2*, Att 1 x bite (1d6 + poison), 1 x gaze (sleep), MV 60' (20') fly 90', AL C")
    assert set(line.notes.ignored) == {"*", "+ poison", "1 x gaze (sleep)", "fly 90'", "AL C"}


@pytest.mark.parametrize(
    ("text", "name"), [("3 Salt Wolves:", "salt wolf"), ("Animated Armor", "animated armor"), ("", "")]
)
def test_a_name_in_front(text, name):
    assert read(f"{text} AC 6, HD 2, {BITE}").name == name


def test_a_range_becomes_dice_with_the_same_ends():
    for low in range(20):
        for high in range(low + 1, 61):
            dice = parse_dice(range_as_dice(low, high))
            assert (dice.number + dice.bonus, dice.most) == (low, high)


def printed_at_random(rng):
    """A line with its fields in any order and any publisher's habits, and what it means."""
    pick = rng.choice
    descending = rng.randint(-3, 9)
    hit_dice = (rng.randint(1, 15), pick([0, 0, 1, 3, -1]))
    hp = pick([None, rng.randint(1, 90)])
    inches = pick([3, 6, 9, 12, 15, 18])
    morale = rng.randint(2, 12)
    names = rng.sample(["claw", "bite", "horn", "tail"], rng.randint(1, 3))
    attacks = [(rng.randint(1, 3), name, rng.randint(2, 3), pick([4, 6, 8])) for name in names]

    dice = f"{hit_dice[0]}{hit_dice[1]:+d}".removesuffix("+0") + pick(["", "*", "**"])
    hp_text = pick([f" ({hp}hp)", f" (hp {hp})", f", hp {hp}", f", {hp} hp"]) if hp else ""
    counted = [f"{times} {name}{'s' if times > 1 else ''}" for times, name, _, _ in attacks]
    rolls = [pick([f"{n}d{sides}", f"{n}-{n * sides}"]) for _, _, n, sides in attacks]
    each_roll = [roll for (times, *_), roll in zip(attacks, rolls, strict=True) for _ in range(times)]
    damage = "/".join(pick([rolls, each_roll]))
    rider = pick(["", " + poison"])
    attack_forms = [
        "Att " + ", ".join(f"{t} {pick('x×')} {name} ({n}d{s}{rider})" for t, name, n, s in attacks),
        "Atk " + " and ".join(f"{each} ({roll})" for each, roll in zip(counted, rolls, strict=True)),
        f"#AT {'/'.join(counted)}; {pick(['D', 'Dmg', 'Damage:'])} {damage}{rider}",
    ]
    fields = [
        pick([f"AC {descending}", f"AC {descending} [{19 - descending}]", f"Armor Class: {descending}"]),
        pick([f"HD {dice}", f"Hit Dice: {dice}", f"{dice} Hit Dice"]) + hp_text,
        pick([f'MV {inches}"', f"Move {inches}", f"MV {inches * 10}' ({inches * 10 // 3}')"])
        + pick(["", " (Fly 24)", " / 60' (20') swimming"]),
        f"{pick(['ML', 'Morale', 'Ml'])} {morale}",
        pick(attack_forms),
        *rng.sample(["THAC0 17 [+2]", "SV D12 W13 P14 B15 S16 (2)", "AL C", "XP 1,250", "NA 1d6 (2d8)"], 3),
    ]
    rng.shuffle(fields)
    text = pick(["", "Salt bear: ", "Salt Bear\n"]) + pick([", ", "; ", ",\n", ". "]).join(fields)
    if rng.random() < 0.5:
        text = text.replace("'", "’").replace('"', "”").replace("-", "–")
    routine = ", ".join(f"{times} {name} {n}d{sides}" for times, name, n, sides in attacks)
    return text, (21 - descending, hit_dice, hp, inches * 10 // 3, morale, routine)


def test_a_line_means_the_same_however_it_is_printed():
    rng = random.Random(1)
    for _ in range(500):
        text, meant = printed_at_random(rng)
        assert summary(text) == meant, text


def test_a_damaged_line_is_read_whole_or_asked_about():
    rng = random.Random(2)
    scraps = [*"()[]/,;.:-+*x0d'\"\n½", " or ", "HD", "999", "d0", " and ", "hp", "\x00", "²", "٣", " İNT "]
    for _ in range(1500):
        parts = re.findall(r"\w+|\W", printed_at_random(rng)[0])
        for _ in range(rng.randint(1, 4)):
            parts[rng.randrange(len(parts))] = rng.choice(["", rng.choice(scraps), rng.choice(parts)])
        line = read("".join(parts))
        assert line.questions or (line.armour and line.hit_dice and line.routines)
        assert all("stat_line" not in words(question) for question in line.questions.values())
        assert all(parse_dice(attack.damage) for routine in line.routines for attack in routine)
