import json

import pytest

from crawler.cli import main
from crawler.core.dice import Streams
from crawler.engine.model.command import Refused
from crawler.loading import assets
from tests.support.d12_fights import ATTRIBUTES, fight, mage

RULES = assets.rule_set("d12")


def draft(path="weapon", level=1):
    made = RULES.draft(Streams(1), "Ann", level)
    made.act("path", path)
    return made


def shift(made, **changes):
    for name, by in changes.items():
        for _ in range(abs(by)):
            made.act("attributes", name, by)


def sheet(made):
    return RULES.export(made.character())


def refusal(made, *choice):
    with pytest.raises(Refused) as refused:
        made.act(*choice)
    return refused.value.code


@pytest.mark.rule("d12.attributes")
@pytest.mark.rule("d12.scale")
def test_eighty_points_over_eight_attributes_from_seven_to_thirteen():
    made = draft()
    assert [(row.id, row.value) for row in made.pages()[0].rows] == [(name, 10) for name in ATTRIBUTES]
    assert refusal(made, "attributes", "strength") == "cannot_raise"
    shift(made, spirit=-3, intellect=-1, strength=3)
    assert refusal(made, "attributes", "spirit", -1) == "at_the_limit"
    assert refusal(made, "attributes", "strength") == "at_the_limit"
    assert made.unfinished().key == "draft.attribute_points_left"


@pytest.mark.rule("d12.scale")
def test_each_level_brings_a_point_that_may_pass_thirteen():
    made = draft(level=2)
    shift(made, spirit=-3, intellect=-3, strength=4, agility=3)
    assert refusal(made, "attributes", "technique") == "cannot_raise"
    shift(made, perception=-1)
    assert refusal(made, "attributes", "agility") == "at_the_limit"


@pytest.mark.rule("d12.hp")
@pytest.mark.rule("d12.mp")
@pytest.mark.rule("d12.dodge")
@pytest.mark.rule("d12.load")
@pytest.mark.parametrize(
    ("path", "level", "hp", "mp"), [("weapon", 1, 130, 0), ("spell", 1, 130, 70), ("spell", 4, 160, 85)]
)
def test_derived_numbers(path, level, hp, mp):
    made = draft(path, level)
    shift(made, strength=-3, agility=-2, constitution=2, spirit=3)
    assert [sheet(made)[key] for key in ("hp", "mp", "dodge", "load_limit")] == [hp, mp, 16, 630]


@pytest.mark.rule("d12.weapon-path")
def test_the_weapon_path_has_two_proficiencies_a_free_feat_and_no_spells():
    made = draft()
    made.act("weapons", "sword")
    assert made.unfinished()
    made.act("weapons", "maul")
    assert not made.unfinished()
    assert refusal(made, "weapons", "dagger") == "no_proficiency_left"
    assert refusal(made, "spell", "spark") == "no_such_choice"
    for feat in ("tough", "fleet", "brutal"):
        made.act("feat", feat)
    made.act("skill", "cleave")
    made.act("skill", "taunt")
    assert refusal(made, "skill", "rally") == "too_little_knowledge"
    assert refusal(made, "attributes", "knowledge", -1) == "knowledge_spent"


@pytest.mark.rule("d12.spell-path")
def test_the_spell_path_pays_for_every_feat_and_has_no_skills():
    made = draft("spell")
    assert refusal(made, "skill", "cleave") == refusal(made, "weapons", "sword") == "no_such_choice"
    made.act("feat", "tough")
    made.act("feat", "deep-well")
    made.act("spell", "spark")
    made.act("spell", "knit")
    assert refusal(made, "spell", "dew") == "too_little_knowledge"
    assert (sheet(made)["hp"], sheet(made)["mp"]) == (110 + 30, 55 + 30)


@pytest.mark.rule("d12.spell-path")
def test_a_caster_takes_up_only_simple_weapons_until_trained():
    table = fight("@M", mage(pack={"sword": 1, "mace": 1}))
    assert table.refusal("ready", item=table.item("sword").id) == "cannot_wield"
    table.do("ready", item=table.item("mace").id)
    made = draft("spell")
    made.act("feat", "weapon-training")
    made.act("weapons", "sword")
    made.act("weapons", "maul")
    assert refusal(made, "weapons", "rapier") == "no_proficiency_left"
    made.act("shop", "sword")
    assert [item.slot for item in made.character().items] == ["hands"]
    made.act("feat", "weapon-training")
    assert sheet(made)["weapons"] == []


@pytest.mark.rule("d12.advance")
@pytest.mark.parametrize("calling", RULES.callings())
def test_the_command_line_makes_every_calling_at_every_level(calling, capsys):
    for level in range(1, 11):
        command = f"character --rules d12 --class {calling} --level {level} --seed {level}".split()
        assert not main([*command, "--json"])
        (made,) = json.loads(capsys.readouterr().out)
        assert (made["level"], sum(made["abilities"].values())) == (level, 79 + level)
        assert made["hp"] == (made["abilities"]["con"] + level) * 10 + 30 * ("tough" in made["learned"])
        assert not main(command)
        assert f"level {level}" in capsys.readouterr().out
    assert main(["character", "--rules", "d12", "--class", calling, "--level", "11"])
