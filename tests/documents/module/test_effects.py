"""Every effect and every requirement has words, and every key of one shows in them."""

from typing import get_args

import pytest
from msgspec import inspect, structs

from crawler.content import effects as fx
from crawler.content.conditions import Trait
from crawler.content.requirements import Requirement
from crawler.documents.module import effects, requirements
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.loading import assets
from crawler.text.catalogue import templates
from tests.support.checking import adventure, level

EFFECTS = get_args(fx.Effect)
ROOMS = "A.room.name = 'Hall'\nB.room.name = 'Vault'"
IDS = {
    "condition": ["blessed", "cursed"],
    "item": ["rope", "torch"],
    "carrying": ["rope", "torch"],
    "items": [["rope"], ["torch"]],
    "monsters": [["rat"], ["ghoul"]],
    "kinds": [["rat"], ["ghoul"]],
    "place": ["A", "B"],
    "level": ["1", "2"],
    "dice": ["d4", "d12"],
    "feet": [10, 30],
    "word": ["salt", ["salt", "brine"]],
    "answers": [[fx.Answer("Yes")], [fx.Answer("Yes", [fx.Die()])]],
    "table": [[fx.Outcome(), fx.Outcome([fx.Die()])], [fx.Outcome(weight=3), fx.Outcome([fx.Die()])]],
    "all_of": [["a"], ["b"]],
    "any_of": [["a", "b"], ["a", "c"]],
    "negated": ["a", Requirement(all_of=["a", "b"])],
}
WANTS = {
    "counter": {"at_least": 1},
    "at_least": {"counter": "n"},
    "at_most": {"counter": "n"},
    "equals": {"counter": "n"},
}
"""What a key must have beside it."""
NOT_TOLD = {(fx.Zone, "look")}
"""It only says how the game draws it."""


@pytest.fixture(scope="module", params=["lotfp", "d12"])
def source(request):
    made = adventure(level("<A#B>\n..#..", ROOMS), level("<A#B.\n..#..", ROOMS))
    return Source.of(made, assets.rule_set(request.param, made)).under("", "1")


def values(name, shape):
    """At least two that a field may have, and all of them if it has a fixed list."""
    if isinstance(shape, inspect.LiteralType):
        return list(shape.values)
    if name in IDS:
        return IDS[name]
    if isinstance(shape, inspect.UnionType):
        return values(name, shape.types[0])
    if isinstance(shape, inspect.ListType):
        if isinstance(shape.item_type, inspect.LiteralType):
            return [[each] for each in shape.item_type.values]
        return [[fx.Die()], [fx.Noise()]]
    return {inspect.BoolType: [False, True], inspect.IntType: [2, 3], inspect.StrType: ["2", "3"]}[
        type(shape)
    ]


def variants(kind):
    """For each field, records that differ in it alone."""
    fields = inspect.type_info(kind).fields
    least = {each.name: values(each.name, each.type)[0] for each in fields if each.required}
    for each in fields:
        beside = dict(WANTS.get(each.name, {})) if issubclass(kind, Requirement) else {}
        if kind is fx.SkillCheck and each.name != "ability":
            beside = {"skill": "climb"}
        if kind is fx.Wonder and each.name != "name":
            beside = {"name": "summon"}
        yield (
            each.name,
            [kind(**least | beside | {each.name: value}) for value in values(each.name, each.type)],
        )


def text_of(source, *some):
    return "\n".join(
        f"{'  ' * line.depth}{line.text}"
        for line in KeyEntry("", "", "", effects.described(source, some)).lines()
    )


@pytest.mark.parametrize("kind", EFFECTS, ids=lambda kind: kind.__struct_config__.tag)
def test_an_effect_has_words_that_change_with_each_of_its_keys(source, kind):
    if not structs.fields(kind):
        assert text_of(source, kind())
    for name, records in variants(kind):
        texts = [text_of(source, record) for record in records]
        assert all(text and "{" not in text and "_" not in text for text in texts), (name, texts)
        assert len(set(texts)) == len(texts) or (kind, name) in NOT_TOLD, (name, texts)


def test_a_requirement_has_words_that_change_with_each_of_its_keys(source):
    for name, records in variants(Requirement):
        texts = {requirements.in_words(source, record) for record in records}
        assert len(texts) == len(records) and all(texts), name


def test_every_trait_of_a_condition_has_words():
    assert [trait for trait in get_args(Trait) if f"module.power.{trait}" not in templates()] == []


def test_and_or_and_not_are_bracketed(source):
    both = Requirement(flag="b", unless="c")
    assert requirements.in_words(source, Requirement(flag="a", any_of=["d", both])) == (
        "<a> is ticked and (either <d> is ticked or (<b> is ticked and <c> is not ticked))"
    )


def test_a_lone_any_needs_no_brackets_and_its_opposite_no_double_negative(source):
    either = Requirement(any_of=["a", "b"])
    assert requirements.in_words(source, either) == "either <a> is ticked or <b> is ticked"
    neither = Requirement(negated=either)
    assert requirements.in_words(source, neither) == "<a> is not ticked and <b> is not ticked"


def test_what_follows_a_branch_is_not_run_into_it(source):
    text = text_of(source, fx.If(flag="a", then=[fx.Die()]), fx.SetFlag("b"), fx.Noise())
    assert text == "If <a> is ticked: They die.\nTick <b>. It is loud: check for wanderers."


def test_damage_is_in_the_rule_sets_own_figures(source):
    """Under d12, dice count for ten times their average."""
    damage = {"lotfp": "2d6", "d12": "70"}[source.rules.id]
    assert text_of(source, fx.Damage("2d6")) == f"They take {damage} damage."
