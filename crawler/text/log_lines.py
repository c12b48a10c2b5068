"""The log as it is read: a line an event, with like events told together and the overflow summed up.

The events themselves are never changed, so the full log and the pipe keep every one.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import groupby

from crawler.core.phrase import Phrase, Word, listed, say
from crawler.core.records import Record
from crawler.core.rolls import Roll
from crawler.engine.model.events import Event, EventType, Tone
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, templates, words


class LogLayout(Record):
    hits: list[str]
    bookkeeping: list[str]
    minor: list[str]
    notable: list[str]
    story: list[str]
    beside_an_ending: list[str]
    alike: dict[str, str]


@cache
def layout() -> LogLayout:
    return LogLayout(**shipped.read(ASSETS / "log.toml"))


class Weight(IntEnum):
    """How much a line matters. When there is no room for all, the lightest are summed up first."""

    BOOKKEEPING = 0
    MISS = 1
    MINOR = 2
    HIT_DEALT = 3
    ORDINARY = 4
    HIT_TAKEN = 5
    NEWS = 6
    ALARM = 7


class LogLine:
    """One event, or several like ones. Many lines are never shown, so words are found only when asked for."""

    def __init__(self, events: list[Event]) -> None:
        if len(events) > 1 and _have_outcomes(events):
            # The dice follow the names, so those who passed come first in both.
            events = sorted(events, key=lambda event: not _passed(event))
        self.events = events

    @cached_property
    def text(self) -> str:
        return _words_for(self.events)

    @property
    def tone(self) -> Tone:
        return max(self.events, key=weight_of).tone

    @cached_property
    def weight(self) -> Weight:
        return max(map(weight_of, self.events))

    @property
    def rule(self) -> str:
        return self.events[0].rule

    @property
    def is_a_blow(self) -> bool:
        return self.weight in (Weight.MISS, Weight.HIT_DEALT, Weight.HIT_TAKEN)

    @cached_property
    def workings(self) -> list[str]:
        """Its dice in several forms, the fullest first, so that one can be picked to fit."""
        rolls = [roll for event in self.events for roll in event.rolls]
        if len(self.events) > 1:
            return [_totals(rolls)] if rolls else []
        if not 0 < len(rolls) <= formatting.MOST_INLINE_ROLLS:
            return []
        forms = (formatting.brief, formatting.briefer, formatting.briefest)
        return ["; ".join(map(form, rolls)) for form in forms]


def weight_of(event: Event) -> Weight:
    if event.type is EventType.ATTACK_MISSED:
        return Weight.MISS
    if event.kind in layout().hits:
        return Weight.HIT_TAKEN if event.tone == "danger" else Weight.HIT_DEALT
    if event.alert or event.tone == "danger":
        return Weight.ALARM
    if event.kind in layout().notable:
        return Weight.ORDINARY
    if event.kind in layout().minor:
        return Weight.MINOR
    if event.tone == "quiet" or event.kind in layout().bookkeeping:
        return Weight.BOOKKEEPING
    return Weight.ORDINARY if event.tone == "plain" else Weight.NEWS


def _totals(rolls: list[Roll]) -> str:
    """Such as: 17, 15, 4 vs 14."""
    parts = []
    for target, same in groupby(rolls, key=lambda roll: formatting.target_of(roll.check)):
        totals = ", ".join(str(roll.total) for roll in same)
        parts.append(f"{totals} {target}".strip())
    return "; ".join(parts)


# Telling like events together


def lines_of(events: Iterable[Event]) -> list[LogLine]:
    """A line for each event, except that like events share the line of the first of them."""
    groups: list[list[Event]] = []
    for event in events:
        if groups and _is_echo(event, groups[-1][0]):
            groups[-1].append(event)
        elif group := _group_for(event, groups):
            group.append(event)
        else:
            groups.append([event])
    return [LogLine(group) for group in groups]


def _is_echo(event: Event, last: Event) -> bool:
    """Whether it is the same prose over again, as when two foes of a kind give the same warning."""
    return event.kind in layout().story and event == last


def _likeness(event: Event) -> tuple[object, ...] | None:
    """What two events must share to be told together. None for one that is always told alone."""
    name = layout().alike.get(event.kind)
    params = event.phrase.params
    # A counter or a blow in passing says so in `how`, which a shared line would lose.
    if not name or event.secret or words(params.get("how", "")):
        return None
    return name, event.clock, *(params.get(blank) for blank in ("what", "condition", "victim"))


def _group_for(event: Event, groups: list[list[Event]]) -> list[Event] | None:
    """An event may move up past others' saves and wounds, but never past a deed or its own story."""
    likeness = _likeness(event)
    if not likeness:
        return None
    for group in reversed(groups):
        first = group[0]
        if any(_who(other) == _who(event) for other in group):
            return None
        if _likeness(first) == likeness:
            return group
        is_a_deed = not _likeness(first) or EventType.ATTACK_MISSED in (first.type, event.type)
        if is_a_deed:
            return None
    return None


def _who(event: Event) -> Word:
    return event.phrase.params.get("who", "")


def _have_outcomes(events: list[Event]) -> bool:
    """Whether like events are told by who passed and who failed."""
    name = layout().alike.get(events[0].kind)
    return f"alike.{name}_passed" in templates()


def _words_for(events: list[Event]) -> str:
    first = events[0]
    if first.secret:
        # The referee must be able to tell what the players have not been shown.
        return t("behind.secret_line", text=sentence(first.phrase))
    if len(events) == 1 or _is_echo(events[1], first):
        return sentence(first.phrase)
    name = layout().alike[first.kind]
    if _have_outcomes(events):
        return sentence(_outcomes(name, events))
    points = [event.phrase.params.get("n", 0) for event in events]
    if any(each != points[0] for each in points):
        each = [say("alike.hurt_first", who=_who(first), n=points[0])]
        each += [say("alike.hurt_next", who=_who(event), n=event.phrase.params["n"]) for event in events[1:]]
        return sentence(say("alike.hurt_unequally", each=listed(each)))
    return sentence(_of_several(name, events, points=points[0]))


def _passed(event: Event) -> bool:
    return all(roll.passed for roll in event.rolls)


def _outcomes(name: str, events: list[Event]) -> Phrase:
    """Such as: Ann and Bob make the save against Poison; Cy fails."""
    passed = [event for event in events if _passed(event)]
    failed = [event for event in events if not _passed(event)]
    if passed and failed:
        first = _of_several(f"{name}_passed", passed)
        return say("alike.both_outcomes", first=first, rest=_of_several(f"{name}_rest", failed))
    outcome = "passed" if passed else "failed"
    return say("alike.one_outcome", first=_of_several(f"{name}_{outcome}", events))


def _of_several(name: str, events: list[Event], **more: Word) -> Phrase:
    several: dict[str, Word] = {"who": _names(events), "n": len(events)}
    return Phrase(f"alike.{name}", events[0].phrase.params | several | more)


def _names(events: list[Event]) -> list[str | Phrase]:
    """Lettered foes of one kind are named once, as in "skeletons A and B"."""

    def lettering(who: Word) -> dict[str, Word]:
        return who.params if isinstance(who, Phrase) and "letter" in who.params else {}

    names: list[str | Phrase] = []
    for plural, run in groupby(map(_who, events), key=lambda who: lettering(who).get("plural")):
        first, *rest = run
        if plural and rest:
            names.append(say("alike.first_of_kind", **lettering(first)))
            names += [words(lettering(who)["letter"]) for who in rest]
        else:
            names += [who if isinstance(who, Phrase) else words(who) for who in (first, *rest)]
    return names


# What does not fit


def summary_by_name(left_out: Sequence[LogLine]) -> str:
    """Such as: Also hit: Ann for 4, orc B for 7; 3 misses. Blank if no hit was left out."""
    events = [event for line in left_out for event in line.events]
    points: dict[str, int] = {}
    for weight in (Weight.HIT_TAKEN, Weight.HIT_DEALT):
        for params in (event.phrase.params for event in events if weight_of(event) is weight):
            victim = words(params.get("victim", ""))
            amount = params.get("n")
            if not victim or not isinstance(amount, int):
                return ""
            points[victim] = points.get(victim, 0) + amount
    if not points:
        return ""
    hits = listed(say("left_out.hit", victim=victim, points=total) for victim, total in points.items())
    rest = sum(weight_of(event) not in (Weight.HIT_TAKEN, Weight.HIT_DEALT) for event in events)
    return t("left_out.hits_and_more" if rest else "left_out.hits", hits=hits, n=rest)


def summary(left_out: Sequence[LogLine]) -> str:
    """Such as: Also 2 hits dealt for 7, 3 misses, 1 more."""
    events = [event for line in left_out for event in line.events]
    parts = []
    for key, weight in (("taken", Weight.HIT_TAKEN), ("dealt", Weight.HIT_DEALT)):
        if hits := [event.phrase.params.get("n") for event in events if weight_of(event) is weight]:
            points = sum(each for each in hits if isinstance(each, int))
            parts.append(say(f"left_out.{key}", n=len(hits), points=points))
    if misses := sum(weight_of(event) is Weight.MISS for event in events):
        parts.append(say("left_out.misses", n=misses))
    if others := sum(not line.is_a_blow for line in left_out):
        parts.append(say("left_out.other", n=others))
    return t("left_out.line", what=listed(parts)) if parts else t("left_out.rest")


# Rule ids


def rules_met(events: Iterable[Event]) -> set[str]:
    return {event.rule for event in events}


def rules_to_cite(lines: Iterable[LogLine], met: set[str], *, always: bool) -> list[str]:
    """For each line, its rule's id if this is the first time that the rule is met, and else a blank."""
    met = set(met)
    cited = []
    for line in lines:
        cited.append(line.rule if always or line.rule not in met else "")
        met.add(line.rule)
    return cited
