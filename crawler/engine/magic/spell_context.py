"""What the function for a special spell is handed: its caster, target, place and effect."""

from typing import NamedTuple

from crawler.content import effects as fx
from crawler.core.dice import at_level
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.engine.effects.durations import seconds_of
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


class SpellContext(NamedTuple):
    effect: fx.Wonder
    caster: Creature
    target: Creature
    at: Pos
    source: Source
    cause: Word

    def roll(self, ctx: Context) -> int:
        """Roll the effect's dice, at the caster's level."""
        return ctx.state.dice.total(at_level(self.effect.dice, self.source.level), "rules", "magic.spells")

    def seconds(self, ctx: Context) -> int:
        """How long the effect lasts. This may roll dice too."""
        return seconds_of(ctx, self.effect, self.source)
