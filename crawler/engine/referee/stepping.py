"""Stopping a fight between its moments, for a referee to explain."""

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Decision, Step


def halt(ctx: Context, coming: Phrase) -> list[Step]:
    """The step that pauses before whatever is `coming`, or none if the referee is not stepping."""
    return [Halt(coming)] if ctx.state.referee.stepping else []


class Halt(Tagged, Step, tag="halt"):
    coming: Phrase

    def run(self, ctx: Context) -> None:
        if ctx.state.referee.stepping:
            ctx.ask(Halted(self.coming))


class Halted(Tagged, Decision, tag="halted"):
    coming: Phrase

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [GoOn]

    def prompt(self, ctx: Context) -> Phrase:
        return self.coming

    def mode(self) -> str:
        return "step"


class GoOn(Command, tag="wait"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.go_on"))

    def run(self, ctx: Context) -> None:
        """Nothing needs doing: once the decision is answered, the waiting steps run on."""
