"""Spells that need code of their own. Content names one with a `wonder` effect, and this table finds it."""

from collections.abc import Callable, Iterable, Iterator

from crawler.content import effects as fx
from crawler.core.phrase import Phrase, say
from crawler.engine.magic import creature_spells, divination_spells, terrain_spells
from crawler.engine.magic.spell_context import SpellContext
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature

ANYWHERE = ("identify", "permanency", "purify", "read-magic", "recall", "sacrifice", "weather")
"""The wonders that need no map under them."""


WONDERS: dict[fx.WonderName, Callable[[Context, SpellContext], None]] = {
    "augury": divination_spells.augury,
    "bookspeak": divination_spells.bookspeak,
    "charm": creature_spells.charm,
    "clairvoyance": divination_spells.clairvoyance,
    "drain": creature_spells.drain,
    "forget": creature_spells.forget,
    "gust": terrain_spells.gust,
    "identify": divination_spells.identify,
    "knock": terrain_spells.knock,
    "leap": terrain_spells.leap,
    "mend": terrain_spells.mend,
    "nerve": creature_spells.force_morale_check,
    "path": divination_spells.find_the_path,
    "permanency": creature_spells.permanency,
    "phantasm": creature_spells.phantasm,
    "purify": terrain_spells.purify,
    "questions": divination_spells.question_the_dead,
    "read-magic": divination_spells.read_magic,
    "recall": terrain_spells.recall,
    "runes": terrain_spells.runes,
    "sacrifice": creature_spells.sacrifice,
    "shut": terrain_spells.shut,
    "summon": creature_spells.summon,
    "thoughts": divination_spells.read_thoughts,
    "tunnel": terrain_spells.tunnel,
    "turn-undead": creature_spells.turn_undead,
    "weather": terrain_spells.weather,
}


def warnings(ctx: Context, effects: Iterable[fx.Effect], caster: Creature) -> Iterator[Phrase]:
    """Why a wonder would be wasted, where the caster can tell beforehand."""
    for effect in effects:
        match effect:
            case fx.Wonder(name="read-magic") if not divination_spells.has_reading(ctx, caster):
                yield say("detail.nothing_to_read")
