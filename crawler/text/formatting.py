"""Rolls, quotes and times, written out."""

from crawler.core.clock import DAY, HOUR, MINUTE, span
from crawler.core.rolls import Check, Roll, Term
from crawler.engine.model.command import Quote
from crawler.engine.model.events import Event
from crawler.text.catalogue import sentence, t, words

MOST_INLINE_ROLLS = 2


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    rounded = round(chance * 100)
    return t("odds", chance=min(99, max(1, rounded)) if 0 < chance < 1 else rounded)


def hour(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def time_of_day(clock: int) -> str:
    return t("clock", day=clock // DAY + 1, time=hour(clock))


def notation(check: Check) -> str:
    return f"{check.number if check.number > 1 else ''}d{check.sides}"


def _signed(term: Term) -> str:
    return f"{term.value:+d} {words(term.label)}"


def brief(roll: Roll) -> str:
    """Such as: d20 (14) +2 attack +1 STR = 17 vs 14."""
    check = roll.check
    parts = [f"{notation(check)} ({','.join(map(str, roll.faces))})"] if roll.faces else []
    parts += map(_signed, check.bonus)
    if check.times != 1:
        parts.append(f"x{check.times}")
    if len(parts) > 1 or len(roll.faces) > 1:
        parts.append(f"= {roll.total}")
    if check.goal != "none":
        parts.append(t(f"working.{check.goal}_brief", n=check.needed))
    return " ".join(parts) + "".join(f"/{step.value}" for step in check.steps)


def unrolled(check: Check) -> str:
    """Such as: d20 +2 attack +1 STR vs 14 (50%)."""
    parts = [notation(check), *map(_signed, check.bonus), *[f"x{check.times}"] * (check.times != 1)]
    if check.goal != "none":
        parts += [t(f"working.{check.goal}_brief", n=check.needed), f"({percent(check.chance())})"]
    return " ".join(parts)


def working(roll: Roll) -> list[str]:
    """The whole roll, a term to a line."""
    check = roll.check
    lines = [sentence(check.label)]
    if roll.faces:
        kept = min(roll.faces) if check.keep_lowest else sum(roll.faces)
        key = "working.lowest" if check.keep_lowest else "working.dice"
        lines.append(f"{kept:>5}  {t(key, dice=notation(check), faces=', '.join(map(str, roll.faces)))}")
    lines += [f"{term.value:>+5}  {words(term.label)}" for term in check.bonus]
    if check.times != 1:
        lines.append(f"{f'x{check.times}':>5}")
    if check.bonus or check.times != 1:
        lines.append(f"{f'= {roll.total}':>5}")
    if check.goal == "none":
        return lines
    lines.append(t(f"working.{check.goal}", n=check.needed))
    lines += [
        f"{term.value:>{'+' if n else ''}5}  {words(term.label)}" for n, term in enumerate(check.target)
    ]
    lines += [t("working.step", n=step.value, what=step.label) for step in check.steps]
    natural = check.naturals and roll.faces[0] in (1, check.sides)
    outcome = t("working.passed" if roll.passed else "working.failed", odds=percent(check.chance()))
    return [*lines, f"{outcome} {t('working.natural', n=roll.faces[0])}" if natural else outcome]


def inline_rolls(event: Event) -> str:
    return "; ".join(map(brief, event.rolls)) if len(event.rolls) <= MOST_INLINE_ROLLS else ""


def log_line(event: Event) -> str:
    return " ".join(
        filter(None, (sentence(event.phrase), inline_rolls(event), event.rule and f"[{event.rule}]"))
    )


def price(quote: Quote) -> str:
    """Such as: 1 turn, 50%."""
    time = [words(cost) for cost in (quote.seconds and span(quote.seconds), quote.cost) if cost]
    return ", ".join([*time, *([percent(quote.chance)] if quote.chance is not None else [])])


def terms_of(quote: Quote) -> str:
    """The price, and whatever else should be known before choosing."""
    return "; ".join(filter(None, [price(quote), *map(words, quote.detail)]))


def offer(quote: Quote) -> str:
    terms = terms_of(quote)
    return f"{sentence(quote.label)} ({terms})" if terms else sentence(quote.label)
