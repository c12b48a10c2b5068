"""Features and questions: reading the choices, trying the safe ones first, and remembering what hurt."""

import re
from collections.abc import Hashable
from functools import cache

from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles
from crawler.sim.bots.bot_state import Choice, Mind, Need
from crawler.sim.seat import Option, words
from crawler.sim.settings import settings

_HARMS = tuple(
    f"event.{key}"
    for key in ("harm.hurt", "harm.ages", "harm.weakened", "harm.dies", "harm.doomed", "fight.")
)


@cache
def _omen(label: str) -> Need:
    numbers = settings().exploring
    for need, warnings in ((Need.DESPERATE, numbers.grim_words), (Need.BOLD, numbers.risky_words)):
        if re.search(rf"\b({'|'.join(map(re.escape, warnings))})\b", label, re.IGNORECASE):
            return need
    return Need.ROUTINE


def _memory(mind: Mind, where: Hashable, option: Option) -> Choice:
    return mind.choices.setdefault((where, words(option.quote.label)), Choice())


def _need(mind: Mind, where: Hashable, option: Option) -> Need:
    past, omen = _memory(mind, where, option), _omen(words(option.quote.label))
    if not mind.temper.wary:
        return Need.NEVER if past.times else Need.ROUTINE
    if not past.times:
        return omen
    if past.unfinished and past.times < settings().exploring.repeat_choices * (1 + mind.fresh_starts):
        return Need.BOLD if past.hurt else omen
    if past.era == mind.era:
        return Need.NEVER
    return Need.DESPERATE if past.hurt or omen else Need.REVISIT


def _take(mind: Mind, where: Hashable, option: Option) -> bool:
    past = _memory(mind, where, option)
    mind.era += not past.times
    past.times, past.era, past.unfinished = past.times + 1, mind.era, False
    mind.choosing.append(past)
    return mind.seat.send(option.command)


def note_harm(mind: Mind) -> None:
    """Blame the latest choice for whatever came of it."""
    if mind.choosing and any(event.phrase.key.startswith(_HARMS) for event in mind.seat.events):
        mind.choosing[-1].hurt = True
    if mind.view.mode != "question":
        mind.choosing.clear()


def try_feature(mind: Mind, at: Pos) -> bool:
    place = mind.place(at)
    if place not in mind.features and mind.attempt("read", at):
        return True
    options = [option for option in mind.seat.options("choose") if tuple(option.command["at"]) == at]
    ranked = [(_need(mind, place, option), mind.rng.random(), option) for option in options]
    need, _, best = min(ranked, key=lambda entry: entry[:2], default=(Need.NEVER, 0, None))
    if best and need <= mind.need and mind.may(("choose", place), settings().exploring.steps_a_job):
        return obstacles.examine(mind, at) or (obstacles.dares(mind, at) and _take(mind, place, best))
    mind.features[place] = mind.era, Need(max(need, min(Need.NEVER, mind.need + 1)))
    return False


def broach(mind: Mind) -> bool:
    """In a meeting: a topic of the band's own that it has not yet raised."""
    fresh = [o for o in mind.seat.options("broach") if _need(mind, "topic", o) <= mind.need]
    return bool(fresh) and _take(mind, "topic", mind.rng.choice(fresh))


def answer(mind: Mind) -> bool:
    """An answer not yet given if one is safe enough, and else the safest and least worn."""
    question, options = words(mind.view.prompt), mind.seat.options("answer")

    def reluctance(option: Option) -> tuple[int, int, float]:
        past = _memory(mind, question, option)
        danger = (Need.DESPERATE if past.hurt else _omen(words(option.quote.label))) * mind.temper.wary
        return danger if danger > mind.need else 0, past.times - past.unfinished, mind.rng.random()

    best, *others = sorted(options, key=reluctance)
    untried = [
        _omen(words(other.quote.label)) for other in others if not _memory(mind, question, other).times
    ]
    for opener in mind.choosing:
        opener.unfinished |= any(omen <= mind.need for omen in untried)
    return _take(mind, question, best)
