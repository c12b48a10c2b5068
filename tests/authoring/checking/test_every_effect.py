"""The checker has a case for every effect that can kill, or can bring something within reach."""

from typing import Literal, get_args, get_origin

import pytest
from msgspec.structs import fields

from crawler.authoring import checking
from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.traps import TrapKind

IDS = {
    "condition": "held",
    "item": "torch",
    "item lot": "torch",
    "monster": "paper-louse",
    "monster lot": "paper-louse",
    "monster or tag": "paper-louse",
    "legend entry": "T",
}


def sample_value(field, sort):
    if sort:
        return [IDS[sort]] if get_origin(field.type) is list else IDS[sort]
    if field.type == list[fx.Answer]:
        return [fx.Answer("Yes")]
    if field.type == list[fx.Outcome]:
        return [fx.Outcome()]
    if field.name in ("word", "counter"):
        return "salt"
    if get_origin(field.type) is Literal:
        return get_args(field.type)[0]
    if get_origin(field.type) is list:
        return []
    return "word" if field.type is str else 10


def sample(kind):
    """An effect of this kind, with something valid in each field that must be given."""
    if kind is fx.SkillCheck:
        return kind(skill="climb")
    sorts = {reference.field: reference.sort for reference in kind.references}
    required = [field for field in fields(kind) if field.required]
    return kind(**{field.name: sample_value(field, sorts.get(field.name)) for field in required})


def findings_for_a_trap_with(*effects):
    trap = TrapKind("trap", "a wire", "Click.", list(effects))
    level = Level("<....T..", legend={"T": Place(trap="wire")})
    adventure = Adventure(title="Test", levels=[level], traps={"wire": trap})
    return {finding.code for finding in checking.examine(adventure)}


@pytest.mark.parametrize("kind", [*get_args(fx.Harmful), *get_args(fx.Unlocking)])
def test_the_checker_reads_past_the_effect_to_the_death_that_follows(kind):
    # A missing case ends in `assert_never`, in `deadly_traps.py` or `scripts.py`.
    signs_of_death = findings_for_a_trap_with(fx.Die()) - findings_for_a_trap_with(fx.Noise())
    assert signs_of_death
    assert signs_of_death <= findings_for_a_trap_with(sample(kind), fx.Die())
