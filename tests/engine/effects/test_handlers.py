"""The tables from effects to the functions that carry them out."""

from typing import get_args, get_type_hints

from crawler.content import effects as fx
from crawler.engine.effects.handlers import HANDLERS
from crawler.engine.magic.special_spells import WONDERS


def test_every_type_of_effect_has_a_handler_written_for_it():
    assert set(HANDLERS) == set(get_args(fx.Effect))
    for kind, handler in HANDLERS.items():
        assert issubclass(kind, get_type_hints(handler.run)["effect"]), kind


def test_every_wonder_has_a_function():
    assert set(WONDERS) == set(get_args(fx.WonderName))
