"""Writing out times, rolls, and the costs of options."""

from crawler.core.clock import DAY, HOUR, MINUTE, span
from crawler.core.rolls import Check, Roll, Term, sum_of
from crawler.engine.model.command import Quote
from crawler.engine.model.events import Event
from crawler.text.catalogue import sentence, t, words

MOST_INLINE_ROLLS = 2
"""An event with more rolls than this does not show them on its line of the log."""


def percent(chance: float) -> str:
    """A chance as a percentage. Only a certainty is shown as 0% or 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1:
        rounded = min(99, max(1, rounded))
    return t("odds", chance=rounded)


def hour(clock: int) -> str:
    """Such as: 08:30."""
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def time_of_day(clock: int) -> str:
    """Such as: Day 2  08:30."""
    return t("clock", day=clock // DAY + 1, time=hour(clock))


def notation(check: Check) -> str:
    """Such as: d20, or 2d6."""
    return f"{check.number if check.number > 1 else ''}d{check.sides}"


def _modifiers(check: Check) -> list[str]:
    """Such as: +2 attack, +1 STR, x2."""
    parts = [f"{term.value:+d} {words(term.label)}" for term in check.bonus]
    if check.times != 1:
        parts.append(f"x{check.times}")
    return parts


def _sum_of(terms: list[Term]) -> list[tuple[str, str]]:
    """Each term's number and label. Every number but the first has its sign."""
    return [
        (f"{term.value:+d}" if index else str(term.value), words(term.label))
        for index, term in enumerate(terms)
    ]


def _dice_showing(roll: Roll) -> str:
    key = "working.lowest" if roll.check.keep_lowest else "working.dice"
    return t(key, dice=notation(roll.check), faces=", ".join(map(str, roll.faces)))


def _steps(check: Check) -> list[str]:
    return [t("working.step", n=step.value, what=step.label) for step in check.steps]


def _outcome(roll: Roll) -> str:
    check = roll.check
    outcome = t("working.passed" if roll.passed else "working.failed", odds=percent(check.chance()))
    if check.naturals and roll.faces[0] in (1, check.sides):
        return f"{outcome} {t('working.natural', n=roll.faces[0])}"
    return outcome


def target_of(check: Check) -> str:
    """Such as: vs 14, or vs 17/19/24 where there are grades. Blank for a roll with nothing to beat."""
    if check.goal == "none":
        return ""
    return t(f"working.{check.goal}_brief", n=check.needed) + "".join(
        f"/{step.value}" for step in check.steps
    )


def _overruling_face(roll: Roll) -> str:
    """Why a roll went against its total, if a natural 20 or 1 made it."""
    if not roll.check.naturals or roll.passed == (roll.total >= roll.check.needed):
        return ""
    return t("working.natural_passes" if roll.passed else "working.natural_fails", n=roll.faces[0])


def _on_one_line(roll: Roll, modifiers: list[str]) -> str:
    parts = [f"{notation(roll.check)} ({','.join(map(str, roll.faces))})"] if roll.faces else []
    parts += modifiers
    if len(parts) > 1 or len(roll.faces) > 1:
        parts.append(f"= {roll.total}")
    return " ".join([*parts, target_of(roll.check), _overruling_face(roll)]).rstrip()


def brief(roll: Roll) -> str:
    """Such as: d20 (14) +2 attack +1 STR = 17 vs 14."""
    return _on_one_line(roll, _modifiers(roll.check))


def briefer(roll: Roll) -> str:
    """Such as: d20 (14) +3 = 17 vs 14."""
    check = roll.check
    modifiers = [f"{sum_of(check.bonus):+d}"] if check.bonus else []
    if check.times != 1:
        modifiers.append(f"x{check.times}")
    return _on_one_line(roll, modifiers)


def briefest(roll: Roll) -> str:
    """Such as: 17 vs 14."""
    return f"{roll.total} {target_of(roll.check)} {_overruling_face(roll)}".rstrip()


def unrolled(check: Check) -> str:
    """Such as: d20 +2 attack +1 STR vs 14 (50%)."""
    parts = [notation(check), *_modifiers(check)]
    if check.goal != "none":
        parts += [t(f"working.{check.goal}_brief", n=check.needed), f"({percent(check.chance())})"]
    return " ".join(parts)


def working(roll: Roll) -> list[str]:
    """The whole roll as a column of figures, with one term on each line."""
    check = roll.check
    lines = [sentence(check.label)]
    if roll.faces:
        kept = min(roll.faces) if check.keep_lowest else sum(roll.faces)
        lines.append(f"{kept:>5}  {_dice_showing(roll)}")
    lines += [f"{term.value:>+5}  {words(term.label)}" for term in check.bonus]
    if check.times != 1:
        lines.append(f"x{check.times}".rjust(5))
    if check.bonus or check.times != 1:
        lines.append(f"= {roll.total}".rjust(5))
    if check.goal == "none":
        return lines
    lines.append(t(f"working.{check.goal}", n=check.needed))
    lines += [f"{number:>5}  {label}" for number, label in _sum_of(check.target)]
    return [*lines, *_steps(check), _outcome(roll)]


def roll_in_full(roll: Roll) -> str:
    """The whole roll on one line: the dice, each term on both sides, the outcome and its odds."""
    check = roll.check
    parts = [_dice_showing(roll)] if roll.faces else []
    parts += _modifiers(check)
    if len(parts) > 1 or len(roll.faces) > 1:
        parts.append(f"= {roll.total}")
    total = " ".join(parts).removeprefix("+") or str(roll.total)
    rolled = t("transcript.roll", label=sentence(check.label), sum=total)
    if check.goal == "none":
        return rolled
    needs = t(f"transcript.{check.goal}", n=check.needed)
    if len(check.target) == 1:
        target = words(check.target[0].label)
    else:
        target = ", ".join(f"{number} {label}" for number, label in _sum_of(check.target))
    goal = f"{needs} ({target})." if target else f"{needs}."
    return " ".join([rolled, goal, *_steps(check), _outcome(roll)])


def inline_rolls(event: Event) -> str:
    """The rolls to show on an event's line of the log."""
    if len(event.rolls) > MOST_INLINE_ROLLS:
        return ""
    return "; ".join(map(brief, event.rolls))


def log_line(event: Event) -> str:
    """An event with its rolls and the id of its rule."""
    rule = f"[{event.rule}]" if event.rule else ""
    return " ".join(part for part in (sentence(event.phrase), inline_rolls(event), rule) if part)


def price(quote: Quote) -> str:
    """Such as: 1 turn, 50%."""
    parts = []
    if quote.seconds:
        parts.append(words(span(quote.seconds)))
    if quote.cost:
        parts.append(words(quote.cost))
    if quote.chance is not None:
        parts.append(percent(quote.chance))
    return ", ".join(parts)


def terms_of(quote: Quote) -> str:
    """An option's cost, and whatever else should be known before choosing it."""
    return "; ".join(part for part in (price(quote), *map(words, quote.detail)) if part)


def offer(quote: Quote) -> str:
    """Such as: Force the door (1 turn, 50%)."""
    terms = terms_of(quote)
    return f"{sentence(quote.label)} ({terms})" if terms else sentence(quote.label)
