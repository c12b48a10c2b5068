"""A question that an adventure puts to the party, and what its answers need and cost."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.adventure import Choice
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged
from crawler.engine.base_commands import member
from crawler.engine.effects import prices, requirements
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory, quest_items
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Drawback, Quote, Refused, Unaffordable
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Decision
from crawler.engine.party import formation

FINAL = say("detail.final")


def is_a_purchase(ctx: Context, choice: Choice | fx.Answer) -> bool:
    """Whether what it needs is only money or supplies."""
    return choice.spends > 1 or (choice.spends == 1 and not quest_items.is_needed(ctx, choice.needs))


def check_terms(ctx: Context, choice: Choice | fx.Answer) -> None:
    """Refuse a choice whose tests do not hold, or whose needed items the party does not have."""
    if not requirements.holds(ctx, choice):
        raise Refused("no_such_choice")
    needed = max(1, choice.spends)
    if choice.needs and inventory.count_kind(ctx.company, choice.needs) < needed:
        # A price is no secret. The one thing that would solve a puzzle is.
        refusal = Unaffordable if is_a_purchase(ctx, choice) else Refused
        raise refusal("needs", item=inventory.label_with_article(ctx.things.items[choice.needs], needed))


def quote_for(ctx: Context, choice: Choice | fx.Answer, named: int, by_default: Creature) -> Quote:
    """A choice's label and terms. `named` is the member who has been picked to take it, or 0."""
    payers = []
    if prices.falls_on_one(ctx, choice.effects):
        # Hired hands did not sign on for this.
        payers = [who.id for who in ctx.walkers if not who.service or who is by_default]
    payer: Word = ctx.creature(named).name if named else by_default.name
    if len(payers) > 1 and not named:
        payer = say("price.someone")
    lasting_price = prices.lasting_price(ctx, choice.effects, payer)
    if isinstance(choice, Choice) and choice.lasting:
        lasting_price.append(say("price.as_written", text=choice.lasting.removesuffix(".")))
    detail: list[str | Phrase] = []
    if choice.spends:
        item = inventory.label_with_article(ctx.things.items[choice.needs], choice.spends)
        detail.append(say("detail.spends", item=item))
    detail += prices.whom_it_moves(ctx, choice.effects)
    if lasting_price:
        detail += [*lasting_price, FINAL]
    label = say("option.choice", label=choice.label)
    drawbacks = {Drawback.ANGERS_A_FACTION} if prices.angers_anyone(ctx, choice.effects) else set()
    return Quote(label, detail=detail, payers=payers, lasting_price=lasting_price, drawbacks=drawbacks)


def check_payer(ctx: Context, named: int) -> None:
    """Refuse to lay a bargain on one who is down, or on a hired hand who is not leading."""
    if named:
        member(ctx, named, [who for who in ctx.walkers if not who.service or who is ctx.leader])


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
    """Gives an `answer`, counted from 0. Its effects fall on whoever was asked, unless `who` is named."""

    answer: int
    who: int = 0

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

    def label(self, ctx: Context) -> str:
        return self._chosen(ctx).label

    def check(self, ctx: Context) -> None:
        check_terms(ctx, self._chosen(ctx))
        check_payer(ctx, self.who)

    def quote(self, ctx: Context) -> Quote:
        asked = ctx.find(self._question(ctx).who) or ctx.leader
        quote = quote_for(ctx, self._chosen(ctx), self.who, asked)
        return replace(quote, drawbacks={Drawback.TURNS_BACK}) if self._chosen(ctx).steps_back else quote

    def run(self, ctx: Context) -> None:
        question = self._question(ctx)
        answer = self._chosen(ctx)
        inventory.use_up(ctx, answer.needs, answer.spends)
        if ctx.on_a_map and not ctx.state.fight:
            _go_on_or_back(ctx, steps_back=answer.steps_back)
        ctx.push(Apply(answer.effects, self.who or question.who, question.at, question.cause))


def _go_on_or_back(ctx: Context, *, steps_back: bool) -> None:
    """Exploring keeps off a place that the party has backed away from, until it answers otherwise there."""
    at = ctx.leader.at
    if not steps_back:
        mapping.note(ctx, at).declined = False
    elif ctx.state.stepped_from and distance(at, ctx.state.stepped_from) == 1:
        mapping.annotate(ctx, at).declined = True
        formation.step_back(ctx, ctx.state.stepped_from)
