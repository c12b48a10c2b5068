"""Preparing spells at the end of a rest, for the commands that rest."""

from msgspec.structs import replace

from crawler.core.phrase import say
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.rule_answers import Study


def study(ctx: Context, until: int, *, is_wanted: bool) -> Study | None:
    """What would be prepared after resting from now until then, if the command asks for that."""
    return ctx.rules.study_after_rest(ctx, until) if is_wanted else None


def with_study(quote: Quote, study: Study | None) -> Quote:
    """A rest's quote, with the study that follows it. A rest of no set length still quotes none."""
    if not study:
        return quote
    return replace(
        quote,
        seconds=quote.seconds + study.seconds if quote.seconds else 0,
        detail=[*quote.detail, say("detail.prepares", spells=study.spells)],
    )


def study_afterwards(ctx: Context) -> None:
    """Call this before pushing the steps of the rest itself, so that those run first."""
    if step := ctx.rules.waking_step():
        ctx.push(step)
