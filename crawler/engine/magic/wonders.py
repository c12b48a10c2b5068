"""The effects that only magic has, each handed to the module that knows it."""

from collections.abc import Callable, Iterable, Iterator

from crawler.content import effects as fx
from crawler.core.clock import TURN
from crawler.core.dice import figure_at
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.context import Context
from crawler.engine.magic import compulsion, divination, shaping
from crawler.engine.magic.working import Working, seconds_of
from crawler.engine.state import Creature, Item, Source

ANYWHERE = ("identify", "permanency", "purify", "read-magic", "recall", "sacrifice", "weather")
"""The wonders that need no map under them."""


def _handlers() -> dict[fx.WonderName, Callable[[Context, Working], None]]:
    return {
        "augury": divination.augury,
        "bookspeak": divination.bookspeak,
        "charm": compulsion.charm,
        "clairvoyance": divination.clairvoyance,
        "forget": compulsion.forget,
        "gust": shaping.gust,
        "identify": divination.identify,
        "knock": shaping.knock,
        "leap": shaping.leap,
        "mend": shaping.mend,
        "nerve": compulsion.nerve,
        "path": divination.path,
        "permanency": compulsion.permanency,
        "phantasm": compulsion.phantasm,
        "purify": shaping.purify,
        "questions": divination.questions,
        "read-magic": divination.read_magic,
        "recall": shaping.recall,
        "runes": shaping.runes,
        "sacrifice": compulsion.sacrifice,
        "shut": shaping.shut,
        "summon": compulsion.summon,
        "thoughts": divination.thoughts,
        "tunnel": shaping.tunnel,
        "turn-undead": compulsion.turn_undead,
        "weather": shaping.weather,
    }


def warnings(ctx: Context, effects: Iterable[fx.Effect], caster: Creature) -> Iterator[Phrase]:
    """Why a wonder would be wasted, where the caster can tell beforehand."""
    for effect in effects:
        match effect:
            case fx.Wonder(name="read-magic") if not divination.has_reading(ctx, caster):
                yield say("detail.nothing_to_read")


def apply(ctx: Context, effect: fx.Magical, who: Creature, at: Pos, source: Source, cause: Word) -> None:
    caster, mapped = ctx.find(source.by) or who, ctx.on_a_map
    match effect:
        case fx.Sway():
            compulsion.sway(ctx, who, effect.steps)
        case fx.Conjure():
            _conjure(ctx, effect, who, seconds_of(ctx, effect, source))
        case fx.Dispel():
            shaping.dispel(ctx, effect, at, seconds_of(ctx, effect, source))
        case fx.Zone() if mapped:
            shaping.lay(ctx, effect, at, seconds_of(ctx, effect, source), source.spell)
        case fx.Sense() if mapped:
            divination.sense(ctx, who, effect.what, figure_at(effect.feet, source.level))
        case fx.Wonder() if mapped or (
            effect.name in ANYWHERE and (effect.name, ctx.state.home) != ("recall", True)
        ):
            _handlers()[effect.name](ctx, Working(effect, caster, who, at, source, cause))


def _conjure(ctx: Context, effect: fx.Conjure, who: Creature, seconds: int) -> None:
    item, kind = Item(ctx.new_id(), effect.item, slot="pouch"), ctx.things.items[effect.item]
    if kind.light:
        item.lit_until = ctx.state.clock + (seconds or kind.light.turns * TURN)
    who.items.append(item)
    ctx.emit("magic.conjures", "magic.spells", who=ctx.name(who), item=kind.name)
