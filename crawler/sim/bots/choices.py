"""Features and questions: reading the choices, trying the safe ones first, and remembering what hurt."""

import re
from collections.abc import Hashable
from functools import cache

from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles
from crawler.sim.bots.bot_state import BotState, ChoiceMemory, FeatureVisit, Urgency
from crawler.sim.seat import Drawback, Option, words
from crawler.sim.settings import settings


def _has_any_word(label: str, warnings: list[str]) -> bool:
    return bool(re.search(rf"\b({'|'.join(map(re.escape, warnings))})\b", label, re.IGNORECASE))


@cache
def _risk_in_label(label: str) -> Urgency:
    if _has_any_word(label, settings().exploring.grim_words):
        return Urgency.DESPERATE
    if _has_any_word(label, settings().exploring.risky_words):
        return Urgency.BOLD
    return Urgency.ROUTINE


def _risk(option: Option) -> Urgency:
    return _risk_in_label(words(option.quote.label))


def _memory(bot: BotState, source: Hashable, option: Option) -> ChoiceMemory:
    """`source` is what offers the option: a feature's place, or a question's words."""
    return bot.choices.setdefault((source, words(option.quote.label)), ChoiceMemory())


def _urgency_for_choice(bot: BotState, source: Hashable, option: Option) -> Urgency:
    past = _memory(bot, source, option)
    risk = _risk(option)
    if not bot.wary:
        return Urgency.NEVER if past.times else Urgency.ROUTINE
    if not past.times:
        return risk
    if past.unfinished and past.times < settings().tries.choice * (1 + bot.fresh_starts):
        return Urgency.BOLD if past.hurt else risk
    if past.discoveries == bot.discoveries:
        return Urgency.NEVER
    return Urgency.DESPERATE if past.hurt or risk > Urgency.ROUTINE else Urgency.REVISIT


def _choose(bot: BotState, source: Hashable, option: Option) -> bool:
    past = _memory(bot, source, option)
    if not past.times:
        bot.discoveries += 1
    past.times += 1
    past.discoveries = bot.discoveries
    past.unfinished = False
    bot.open_choices.append(past)
    return bot.seat.send(option.command)


def note_harm(bot: BotState) -> None:
    """Blames the latest choice for any harm or fight that followed it."""
    if bot.open_choices and bot.seat.came_to_harm():
        bot.open_choices[-1].hurt = True
    if bot.view.mode != "question":
        bot.open_choices.clear()


def try_feature(bot: BotState, at: Pos) -> bool:
    """Reads a feature, and then takes its safest choice, if that is safe enough for now."""
    place = bot.place(at)
    if place not in bot.features and bot.attempt("read", at):
        return True
    options = [option for option in bot.seat.options("choose") if tuple(option.command["at"]) == at]
    urgency = Urgency.NEVER
    if options:
        best = min(options, key=lambda option: (_urgency_for_choice(bot, place, option), bot.rng.random()))
        urgency = _urgency_for_choice(bot, place, best)
        if urgency <= bot.urgency and bot.may_try(("choose", place), settings().tries.goal):
            if obstacles.check_for_trap(bot, at):
                return True
            return obstacles.dares_to_touch(bot, at) and _choose(bot, place, best)
    bot.features[place] = FeatureVisit(bot.discoveries, max(urgency, bot.urgency.next_higher()))
    return False


def raise_topic(bot: BotState) -> bool:
    """In an encounter, raises one of the band's own topics that is worth raising."""
    topics = [
        option
        for option in bot.seat.options("broach")
        if _urgency_for_choice(bot, "topic", option) <= bot.urgency
    ]
    if not topics:
        return False
    return _choose(bot, "topic", bot.rng.choice(topics))


def answer(bot: BotState) -> bool:
    """Gives the least used of the answers that are safe enough, or if none is, the safest."""
    question = words(bot.view.prompt)

    def reluctance(option: Option) -> tuple[Urgency, int, float]:
        past = _memory(bot, question, option)
        danger = Urgency.DESPERATE if past.hurt else _risk(option)
        if not bot.wary or danger <= bot.urgency:
            danger = Urgency.ROUTINE
        times_used = past.times - 1 if past.unfinished else past.times
        return danger, times_used, bot.rng.random()

    # A bot came here to get past, and would only come again if it stepped back.
    answers = bot.seat.options("answer")
    onward = [option for option in answers if Drawback.TURNS_BACK not in option.quote.drawbacks]
    best, *others = sorted(onward or answers, key=reluctance)
    untried = [other for other in others if not _memory(bot, question, other).times]
    if any(_risk(other) <= bot.urgency for other in untried):
        for choice in bot.open_choices:
            choice.unfinished = True
    return _choose(bot, question, best)
