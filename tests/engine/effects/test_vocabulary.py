"""A new type of effect cannot be forgotten by the loader or the checker."""

from typing import get_args

import pytest
from msgspec.structs import fields

from crawler.content import effects as fx

EFFECTS = get_args(fx.Effect)
TEXT_TYPES = (str, list[str], list[str | fx.Lot])
# Text that is no id, and the ids that the loader does not look up through `references`.
FREE_TEXT = {"text", "title", "name", "flag", "unless", "counter", "cause"}
NOT_LISTED = {(fx.If, "tag"), (fx.If, "carrying"), (fx.Timer, "carrying"), (fx.Transport, "level")}


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_every_type_of_effect_is_in_exactly_one_group():
    written = [kind for kind in descendants(fx.BaseEffect) if not kind.__subclasses__()]
    grouped = [kind for group in (fx.Harmful, fx.Unlocking, fx.Incidental) for kind in get_args(group)]
    assert sorted(kind.__name__ for kind in written) == sorted(kind.__name__ for kind in grouped)


@pytest.mark.parametrize("kind", EFFECTS)
def test_every_field_that_names_content_is_listed_for_the_loader(kind):
    text_fields = {field.name for field in fields(kind) if field.type in TEXT_TYPES}
    ids = {name for name in text_fields - FREE_TEXT if (kind, name) not in NOT_LISTED}
    assert {reference.field for reference in kind.references} == ids


@pytest.mark.parametrize("kind", EFFECTS)
def test_an_effect_that_holds_others_shows_them_all_and_is_followed_by_the_checker(kind):
    inner = fx.Noise()
    samples = {
        list[fx.Effect]: [inner],
        list[fx.Answer]: [fx.Answer("Yes", [inner])],
        list[fx.Outcome]: [fx.Outcome([inner])],
    }
    holders = {field.name: samples[field.type] for field in fields(kind) if field.type in samples}
    required = {field.name: 1 for field in fields(kind) if field.required}
    special = {fx.SkillCheck: {"skill": "climb"}, fx.Password: {"word": "salt"}}.get(kind, {})
    effect = kind(**required | holders | special)
    assert [effects for _, effects in fx.branches(effect)] == [[inner]] * len(holders)
    assert not holders or isinstance(effect, fx.Unlocking)
