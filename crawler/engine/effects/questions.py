"""A question that an adventure puts to the party, and what its answers need and cost."""

from collections.abc import Iterable
from typing import Self

from crawler.content import effects as fx
from crawler.content.adventure import Choice
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Decision


def check_terms(ctx: Context, choice: Choice | fx.Answer) -> None:
    """Refuse a choice whose flags or needed items the party does not have."""
    flags = ctx.state.flags
    if choice.unless in flags or (choice.flag and choice.flag not in flags):
        raise Refused("no_such_choice")
    needed = max(1, choice.spends)
    if choice.needs and inventory.count_kind(ctx.company, choice.needs) < needed:
        raise Refused("needs", item=inventory.label_with_article(ctx.things.items[choice.needs], needed))


def price_of(ctx: Context, choice: Choice | fx.Answer) -> list[str | Phrase]:
    """What a choice uses up, as a line for its quote."""
    if not choice.spends:
        return []
    return [
        say("detail.spends", item=inventory.label_with_article(ctx.things.items[choice.needs], choice.spends))
    ]


class Question(Tagged, Decision, tag="question"):
    ask: fx.Ask
    who: int
    at: Pos
    cause: Word

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Reply]

    def prompt(self, ctx: Context) -> Phrase:
        return say("event.prose", text=self.ask.text)


class Reply(Command, tag="answer"):
    """Gives an `answer`, counted from 0."""

    answer: int

    @staticmethod
    def _question(ctx: Context) -> Question:
        assert isinstance(ctx.decision, Question)
        return ctx.decision

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(number) for number in range(len(cls._question(ctx).ask.answers))]

    def _chosen(self, ctx: Context) -> fx.Answer:
        answers = self._question(ctx).ask.answers
        if not 0 <= self.answer < len(answers):
            raise Refused("no_such_choice")
        return answers[self.answer]

    def check(self, ctx: Context) -> None:
        check_terms(ctx, self._chosen(ctx))

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.choice", label=self._chosen(ctx).label), detail=price_of(ctx, self._chosen(ctx))
        )

    def run(self, ctx: Context) -> None:
        question = self._question(ctx)
        answer = self._chosen(ctx)
        inventory.use_up(ctx, answer.needs, answer.spends)
        ctx.push(Apply(answer.effects, question.who, question.at, question.cause))
