"""Work with tools and spikes, which locks, doors, traps and snares have in common."""

from typing import NamedTuple

from crawler.content.effects import Difficulty
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check
from crawler.engine.clock import timekeeping
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import Attempt
from crawler.engine.party.skill_checks import best_untried, who_at_level


class Job(NamedTuple):
    """A piece of tinkering, at which each character has one try."""

    at: Pos
    attempt: Attempt
    difficulty: Difficulty
    rule: str

    def tinkerer(self, ctx: Context) -> tuple[Creature, Check]:
        """The best member who has a try left, with their roll. Raises `Refused` if there is none."""
        return best_untried(ctx, self.at, self.attempt, self.difficulty)

    def quote(self, ctx: Context, label: Phrase) -> Quote:
        who, check = self.tinkerer(ctx)
        detail = say("detail.one_try", who=who.name)
        return Quote(label, ctx.tuning.seconds["tinker"], check.chance(), [detail], self.at, self.rule)

    def roll(self, ctx: Context, *, success: str, failure: str, what: Word = "") -> bool:
        """Uses up the best try and logs one of the two events. True if it worked."""
        who, check = self.tinkerer(ctx)
        ctx.first_time(self.at, self.attempt, who_at_level(who))
        reminders.of_skill(ctx, who, check)
        roll = ctx.roll(check, purpose="tinker")
        key = success if roll.passed else failure
        ctx.emit(
            key,
            rule=self.rule,
            rolls=[roll],
            tone="good" if roll.passed else "plain",
            who=who.name,
            what=what,
        )
        return roll.passed


def need_spike(ctx: Context) -> None:
    if not inventory.find_tool(ctx, "spike"):
        raise Refused("no_spike")


def use_spike(ctx: Context, job: str = "spike") -> None:
    """Use up one iron spike, and spend the time that the job takes."""
    found = inventory.find_tool(ctx, "spike")
    assert found
    owner, spikes = found
    inventory.remove(ctx, owner.items, spikes, 1)
    timekeeping.spend(ctx, ctx.tuning.seconds[job])
