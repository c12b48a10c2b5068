"""Features and questions: reading the choices, trying the safe ones first, and remembering what hurt."""

import re
from collections.abc import Hashable
from functools import cache

from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles
from crawler.sim.bots.bot_state import BotState, ChoiceMemory, Urgency
from crawler.sim.seat import Option, words
from crawler.sim.settings import settings

_HARMS = tuple(
    f"event.{key}"
    for key in ("harm.hurt", "harm.ages", "harm.weakened", "harm.dies", "harm.doomed", "fight.")
)


@cache
def _risk_in_label(label: str) -> Urgency:
    numbers = settings().exploring
    for urgency, warnings in ((Urgency.DESPERATE, numbers.grim_words), (Urgency.BOLD, numbers.risky_words)):
        if re.search(rf"\b({'|'.join(map(re.escape, warnings))})\b", label, re.IGNORECASE):
            return urgency
    return Urgency.ROUTINE


def _memory(bot: BotState, where: Hashable, option: Option) -> ChoiceMemory:
    return bot.choices.setdefault((where, words(option.quote.label)), ChoiceMemory())


def _urgency_for_choice(bot: BotState, where: Hashable, option: Option) -> Urgency:
    past = _memory(bot, where, option)
    risk = _risk_in_label(words(option.quote.label))
    if not bot.personality.wary:
        return Urgency.NEVER if past.times else Urgency.ROUTINE
    if not past.times:
        return risk
    if past.unfinished and past.times < settings().exploring.repeat_choices * (1 + bot.fresh_starts):
        return Urgency.BOLD if past.hurt else risk
    if past.discoveries == bot.discoveries:
        return Urgency.NEVER
    return Urgency.DESPERATE if past.hurt or risk else Urgency.REVISIT


def _take(bot: BotState, where: Hashable, option: Option) -> bool:
    past = _memory(bot, where, option)
    bot.discoveries += not past.times
    past.times = past.times + 1
    past.discoveries = bot.discoveries
    past.unfinished = False
    bot.open_choices.append(past)
    return bot.seat.send(option.command)


def note_harm(bot: BotState) -> None:
    """Blame the latest choice for whatever came of it."""
    if bot.open_choices and any(event.phrase.key.startswith(_HARMS) for event in bot.seat.events):
        bot.open_choices[-1].hurt = True
    if bot.view.mode != "question":
        bot.open_choices.clear()


def try_feature(bot: BotState, at: Pos) -> bool:
    place = bot.place(at)
    if place not in bot.features and bot.attempt("read", at):
        return True
    options = [option for option in bot.seat.options("choose") if tuple(option.command["at"]) == at]
    ranked = [(_urgency_for_choice(bot, place, option), bot.rng.random(), option) for option in options]
    urgency, _, best = min(ranked, key=lambda entry: entry[:2], default=(Urgency.NEVER, 0, None))
    if best and urgency <= bot.urgency and bot.may_try(("choose", place), settings().exploring.steps_a_job):
        return obstacles.check_for_trap(bot, at) or (
            obstacles.dares_to_touch(bot, at) and _take(bot, place, best)
        )
    bot.features[place] = bot.discoveries, Urgency(max(urgency, min(Urgency.NEVER, bot.urgency + 1)))
    return False


def raise_topic(bot: BotState) -> bool:
    """In a meeting: a topic of the band's own that it has not yet raised."""
    fresh = [o for o in bot.seat.options("broach") if _urgency_for_choice(bot, "topic", o) <= bot.urgency]
    return bool(fresh) and _take(bot, "topic", bot.rng.choice(fresh))


def answer(bot: BotState) -> bool:
    """An answer not yet given if one is safe enough, and else the safest and least worn."""
    question = words(bot.view.prompt)
    options = bot.seat.options("answer")

    def reluctance(option: Option) -> tuple[int, int, float]:
        past = _memory(bot, question, option)
        danger = (
            Urgency.DESPERATE if past.hurt else _risk_in_label(words(option.quote.label))
        ) * bot.personality.wary
        return danger if danger > bot.urgency else 0, past.times - past.unfinished, bot.rng.random()

    best, *others = sorted(options, key=reluctance)
    untried = [
        _risk_in_label(words(other.quote.label))
        for other in others
        if not _memory(bot, question, other).times
    ]
    for opener in bot.open_choices:
        opener.unfinished |= any(risk <= bot.urgency for risk in untried)
    return _take(bot, question, best)
