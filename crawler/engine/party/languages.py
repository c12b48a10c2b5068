"""Who knows a language. Each character finds out once, on first meeting it."""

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


def knows(ctx: Context, who: Creature, language: str) -> bool | None:
    """Whether they know the language, or None if that is still to be rolled."""
    distance = ctx.things.languages[language].distance
    native = ctx.rules.fluent(who, language)
    if native is not None:
        return native
    return who.tongues.get(language) if distance in _DIFFICULTY else distance == "local"


def untried(ctx: Context, language: str) -> list[tuple[Creature, Check]]:
    """Those who have yet to roll for the language, each with the roll."""
    difficulty = _DIFFICULTY.get(ctx.things.languages[language].distance, "normal")
    fresh = [who for who in ctx.walkers if knows(ctx, who, language) is None]
    checks = ((who, ctx.rules.challenge(ctx, Challenge("languages", who, difficulty))) for who in fresh)
    return [(who, check) for who, check in checks if check]


def speakers(ctx: Context, language: str) -> list[Creature]:
    return [who for who in ctx.walkers if language and knows(ctx, who, language)]


def readers(ctx: Context, language: str) -> list[Creature]:
    """Those who can read the language. Everyone can read the local one, even if too halting to parley."""
    distance = ctx.things.languages[language].distance
    helped = [who for who in ctx.walkers if distance != "magical" and traits.has(ctx, who, "reads")]
    return ctx.walkers if distance == "local" else speakers(ctx, language) + helped


def meet(ctx: Context, language: str) -> None:
    """Roll for each member who has not come across the language before."""
    name = ctx.things.languages[language].name
    for who, check in untried(ctx, language):
        roll = ctx.roll(check, by=who)
        who.tongues[language] = roll.passed
        key = "tongue.knows" if roll.passed else "tongue.lacks"
        ctx.emit(
            key,
            rule="skill.languages",
            rolls=[roll],
            tone="good" if roll.passed else "quiet",
            who=who.name,
            language=name,
        )


def read_out(ctx: Context, who: Creature, at: Pos, writing: Writing) -> None:
    """Log what a writing says. Its effects happen only the first time."""
    ctx.emit("tongue.reads", rule="skill.languages", tone="prose", who=who.name, text=writing.text)
    if ctx.first_time(at, "read"):
        ctx.push(Apply(writing.effects, who.id, at, say("name.writing")))
