"""The step that carries out a list of effects, one at a time."""

from msgspec import field
from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.dice import at_level
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.core.records import Tagged
from crawler.engine.model.consequences import Origin, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step


class Apply(Tagged, Step, tag="effects"):
    """Applies the first effect and leaves the rest on the stack, below any branch it takes."""

    effects: list[fx.Effect]
    target: int
    at: Pos
    cause: Word
    origin: Origin = field(default=Origin.OTHER, name="rule")
    source: Source = field(default_factory=Source)

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.target)
        if self.effects and who:
            self.then(ctx, self.effects[1:])
            told_before = len(ctx.events)
            self._apply(ctx, self.effects[0], who)
            if ctx.is_walking and not all(event.secret for event in ctx.events[told_before:]):
                ctx.interrupt()

    def then(
        self, ctx: Context, effects: list[fx.Effect], target: int = 0, origin: Origin = Origin.OTHER
    ) -> None:
        """Apply these next, with the same place, cause and source."""
        if effects:
            ctx.push(
                Apply(effects, target or self.target, self.at, self.cause, origin or self.origin, self.source)
            )

    def _apply(self, ctx: Context, effect: fx.Effect, who: Creature) -> None:
        handler = ctx.effect_handlers[type(effect)]
        if handler.needs_living and who.death:
            return
        if handler.needs_map and not ctx.on_a_map:
            return
        if isinstance(effect, fx.DiceEffect):
            effect = replace(effect, dice=at_level(effect.dice, self.source.level))
        handler.run(ctx, effect, who, self)
