"""Who knows a tongue. Each character finds out once, on first meeting it."""

from crawler.content.adventure import Writing
from crawler.content.effects import Difficulty
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.core.rolls import Check
from crawler.engine.creatures import traits
from crawler.engine.effects.applying import Apply
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge

_DIFFICULTY: dict[str, Difficulty] = {"neighbour": "hard", "exotic": "severe", "dead": "extreme"}


def settled(ctx: Context, who: Creature, language: str) -> bool | None:
    """None if it is still to be rolled."""
    distance = ctx.things.languages[language].distance
    if (native := ctx.rules.fluent(who, language)) is not None:
        return native
    return who.tongues.get(language) if distance in _DIFFICULTY else distance == "local"


def untried(ctx: Context, language: str) -> list[tuple[Creature, Check]]:
    difficulty = _DIFFICULTY.get(ctx.things.languages[language].distance, "normal")
    fresh = [who for who in ctx.walkers if settled(ctx, who, language) is None]
    checks = ((who, ctx.rules.challenge(ctx, Challenge("languages", who, difficulty))) for who in fresh)
    return [(who, check) for who, check in checks if check]


def speakers(ctx: Context, language: str) -> list[Creature]:
    return [who for who in ctx.walkers if language and settled(ctx, who, language)]


def readers(ctx: Context, language: str) -> list[Creature]:
    """Even those too halting to parley in the local tongue can make it out."""
    distance = ctx.things.languages[language].distance
    helped = [who for who in ctx.walkers if distance != "magical" and traits.has(ctx, who, "reads")]
    return ctx.walkers if distance == "local" else speakers(ctx, language) + helped


def meet(ctx: Context, language: str) -> None:
    for who, check in untried(ctx, language):
        roll = ctx.roll(check, by=who)
        who.tongues[language] = roll.passed
        key, name = "tongue.knows" if roll.passed else "tongue.lacks", ctx.things.languages[language].name
        ctx.emit(
            key, "skill.languages", [roll], "good" if roll.passed else "quiet", who=who.name, language=name
        )


def read_out(ctx: Context, who: Creature, at: Pos, writing: Writing) -> None:
    ctx.emit("tongue.reads", "skill.languages", tone="prose", who=who.name, text=writing.text)
    if ctx.first_time(at, "read"):
        ctx.push(Apply(writing.effects, who.id, at, say("name.writing")))
