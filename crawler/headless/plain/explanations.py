"""`why` and `log`: what happened, with its dice and rules in words."""

from collections.abc import Iterator
from functools import partial

from crawler.core.phrase import listed
from crawler.core.rolls import Roll
from crawler.engine.model.events import Event
from crawler.headless.plain import parsing
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import vocabulary
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import sentence, t


def is_chatter(event: Event) -> bool:
    """Whether it is read out only at full verbosity."""
    return event.is_listed(vocabulary().chatter)


def why(game: PlainGame) -> None:
    rolled = [event for event in game.to_explain if event.rolls]
    important = [event for event in rolled if not is_chatter(event)]
    lines = list(_explained(important or rolled or game.to_explain))
    game.console.say_in_pages(lines or [t("plain.why.none")])


def log(game: PlainGame, text: str) -> None:
    """The events that match the words, latest first. Picking one explains it."""

    def explain(event: Event) -> None:
        game.console.say_in_pages(_explained([event]))

    items = [
        ListItem(sentence(event.phrase), partial(explain, event), partial(_explained, [event]))
        for event in reversed(game.session.shown(game.session.log))
    ]
    found = parsing.matching(text, items, lambda item: item.text) if text else items
    game.console.offer(t("plain.book.log") if found else t("plain.no_match", words=text), found)


def _explained(events: list[Event]) -> Iterator[str]:
    cited = set()
    for event in events:
        yield " ".join([sentence(event.phrase), *map(_roll_in_words, event.rolls)])
        rule = rulebook().get(event.rule)
        if rule and event.rule not in cited:
            cited.add(event.rule)
            yield t("plain.why.rule", title=rule.title)


def _roll_in_words(roll: Roll) -> str:
    """Its signs are spelt out, since a screen reader may pass over them."""
    check = roll.check
    if check.goal == "none":
        return _sum_in_words(roll)
    needed = t(f"plain.why.{check.goal}", n=check.needed)
    if len(check.target) > 1:
        terms = listed(t("plain.why.term", n=term.value, what=term.label) for term in check.target)
        needed = t("plain.why.from", needed=needed, terms=terms)
    steps = [t("working.step", n=step.value, what=step.label) for step in check.steps]
    verdict = formatting.working(roll)[-1]
    return " ".join([_sum_in_words(roll), f"{needed}.", *steps, verdict])


def _sum_in_words(roll: Roll) -> str:
    check = roll.check
    if roll.faces:
        faces = listed(map(str, roll.faces))
        parts = [t("plain.why.dice", label=check.label, dice=formatting.notation(check), faces=faces)]
    else:
        parts = [sentence(check.label)]
    for term in check.bonus:
        parts.append(
            t("plain.why.plus" if term.value >= 0 else "plain.why.minus", n=abs(term.value), what=term.label)
        )
    if check.times != 1:
        parts.append(t("plain.why.times", n=check.times))
    if len(parts) > 1 or len(roll.faces) > 1:
        parts.append(t("plain.why.total", n=roll.total))
    return ", ".join(parts) + "."
