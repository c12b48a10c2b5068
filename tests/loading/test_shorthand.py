"""A monster given by its stat line, and a weapon given by its damage, from the file to the fight."""

import json

import pytest

from crawler.core.dice import Streams
from crawler.core.records import to_plain
from crawler.loading import adventures, assets
from crawler.session import restoring, saving
from crawler.session.session import Session
from crawler.text.catalogue import words
from tests.support.adventure_files import faults, written
from tests.support.monsters import ATTACK, both_rule_sets, duel, stand, strike

LINE = "AC 6 [13], HD 2+1, Att 2 x claw (1d3), 1 x bite (1d6 + poison), MV 90' (30'), ML 9, AL N"
DEN = 'title = "Den"\ngrid = "#<....b#"\nlegend.b.monsters = ["salt-bear"]\n'


def den(line=LINE, keys=""):
    return f"{DEN}[monsters.salt-bear]\nstat_line = {json.dumps(line)}\n{keys}"


def loaded(folder, text):
    return adventures.load(str(written(folder, text)))


def bear(folder, line=LINE, keys=""):
    return loaded(folder, den(line, keys)).monsters["salt-bear"]


def test_a_line_is_all_that_a_monster_needs(tmp_path):
    kind = bear(tmp_path)
    assert (kind.name, kind.glyph, kind.threat, kind.armour, kind.morale) == (
        "salt bear",
        "s",
        2,
        "light",
        9,
    )


@pytest.mark.parametrize(
    ("dice", "least", "most"), [("2+1", 3, 17), ("1-1", 1, 7), ("½", 1, 4), ("1d6 hp", 1, 6)]
)
def test_hit_points_are_rolled_as_printed(tmp_path, dice, least, most):
    kind = bear(tmp_path, LINE.replace("2+1", dice))
    rules = assets.rule_set("lotfp")
    streams = Streams(1)
    assert {rules.monster(streams, kind).hp for _ in range(500)} == set(range(least, most + 1))


@both_rule_sets
def test_it_makes_its_whole_routine(tmp_path, rules):
    kind = to_plain(bear(tmp_path, keys='temper = "hostile"'))
    table = duel(rules, others={"orc": kind})
    table.party[0].hp = table.party[0].max_hp = 500
    stand(table)
    assert len(table.rolls(ATTACK[rules])) == 3


def test_a_bow_is_a_missile(tmp_path):
    kind = bear(tmp_path, "AC 6, HD 1, Att sword (1d8) or short bow (1d6)")
    assert ([attack.missile for attack in kind.attacks], kind.most_attacks) == ([False, True], 1)


def test_keys_beside_the_line_win(tmp_path):
    keys = 'armour = "heavy"\nthreat = 5\nspeed = "fast"\nmorale = 12\nattacks = [{ name = "hug" }]'
    kind = bear(tmp_path, LINE.replace("2+1", "2+1 (10hp)"), keys)
    made = assets.rule_set("lotfp").monster(Streams(1, loaded={"": [8] * 5}), kind)
    assert (made.sheet.ac, made.sheet.hit_dice, made.sheet.speed, made.hp) == (18, 5, 60, 40)
    assert (kind.morale, [attack.name for attack in kind.attacks]) == (12, ["hug"])


def test_a_question_is_on_its_line_and_a_key_can_answer_it(tmp_path):
    unclear = LINE.replace("6 [13]", "18")
    ((at, message),) = faults(tmp_path, den(unclear))
    assert at == 5 and 'which scale is "AC 18" on?' in message
    kind = bear(tmp_path, unclear, "stats.lotfp.ac = 18")
    assert (kind.armour, kind.stats["lotfp"]["hit_dice"]) == ("heavy", 2)


@pytest.mark.parametrize("keys", ["stats = 3", "stats.lotfp = 3", 'stats.lotfp.ac = "x"', "name = 3"])
def test_a_faulty_key_beside_a_line_is_named(tmp_path, keys):
    assert 6 in [at for at, _ in faults(tmp_path, den(keys=keys))]


def test_a_save_keeps_its_numbers(tmp_path):
    adventure = loaded(tmp_path, den())
    saving.save(Session.start(adventure, "lotfp", 1), tmp_path / "game.toml")
    kind = restoring.load(tmp_path / "game.toml").ctx.things.monsters["salt-bear"]
    assert (kind.stats["lotfp"]["ac"], kind.most_attacks) == (15, 3)


def test_check_shows_what_it_understood_and_ignored(tmp_path, crawler):
    written(tmp_path, den())
    out = crawler("check cellar.toml").out
    assert (
        "salt-bear: Armor 15, 2 hit dice, hit points rolled at +1, 30 ft a round, morale 9; claw (d3)" in out
    )
    assert 'Ignored: "AL N", "+ poison".' in out
    numbers = {"ac": 15, "hit_dice": 2, "morale": 9, "speed": 30, "attacks_a_round": 3}
    assert json.loads(crawler("check cellar.toml --json").out)["monsters"] == {"salt-bear": numbers}


def test_check_warns_of_an_armour_class_that_looks_descending(tmp_path, crawler):
    written(tmp_path, den(LINE, "stats.lotfp.ac = 5"))
    assert "write ac = 16" in crawler("check cellar.toml").out


def test_attacks_joined_by_or_are_equally_likely(tmp_path, crawler):
    path = written(tmp_path, den("AC 6, HD 1, Att bite (1d6) or sling (1d4) or tail (1d4)", ""))
    bear = adventures.load(str(path)).monsters["salt-bear"]
    bite, sling, tail = map(bear.preference, bear.routines)
    assert bite == tail != sling
    assert "always pick" not in crawler("check cellar.toml").out


def weapon(folder, name, damage, keys=""):
    pack = written(folder, f'[items.arm]\nname = "{name}"\ndamage = "{damage}"\n{keys}')
    return adventures.load_packs([pack])


@pytest.mark.parametrize(
    ("name", "keys", "kind"),
    [("assay hammer", "", "mace"), ("Knife of Salt", "", "dagger"), ("pin", 'weapon = "spear"', "spear")],
)
def test_an_item_with_damage_is_a_weapon_of_some_kind(tmp_path, name, keys, kind):
    assert weapon(tmp_path, name, "d6", keys).items["arm"].weapon == kind


@both_rule_sets
def test_a_weapon_does_its_own_damage(tmp_path, rules):
    """Twice a sword's average. Under lotfp the loaded die shows 4, and under d12 the wound doubles."""
    pack = weapon(tmp_path, "great cutlass", "d9+4")
    facts = words(assets.rule_set(rules, pack).item_facts(pack.items["arm"]))
    assert {"lotfp": "d9+4", "d12": "16, 40, 68"}[rules] in facts
    plain = strike(duel(rules))
    table = duel(rules)
    table.ctx.things.items["sword"] = pack.items["arm"]
    assert strike(table) - plain in {"lotfp": [4], "d12": [8, 20, 34]}[rules]


def test_keys_that_a_level_has_too_are_the_adventures_in_a_file_of_one_level(tmp_path):
    text = 'title = "Hall"\nparty_level = 5\nnotes = "Hard."\ngrid = "#<..#"'
    adventure = adventures.load(str(written(tmp_path, text)))
    assert (adventure.party_level, adventure.notes) == (5, "Hard.")
