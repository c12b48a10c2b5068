"""Setting a lesson's start, and noting after each command which of its beats have come about."""

from crawler.content.lesson import Beat, Lesson, each
from crawler.core.clock import MINUTE
from crawler.core.phrase import Word
from crawler.engine.items import inventory
from crawler.engine.lessons import lesson_conditions
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event, EventType
from crawler.engine.model.lesson_state import LessonProgress, Outcome, Remark

MOST_QUOTED = 5


def begin(ctx: Context, lesson: Lesson) -> None:
    """Sets up a lesson as the party sets out, undoing what the player is to learn to do."""
    start = lesson.start
    ctx.state.course = LessonProgress(lesson)
    ctx.state.dice.patient = True
    ctx.state.journey.animals += start.animals
    # How the characters were made is left untold, since it would be a newcomer's first sight of the log.
    kept = {
        EventType.PLACE_DESCRIBED: True,
        EventType.LIGHT_LIT: start.lit,
        EventType.MAPPER_NAMED: start.mapping,
    }
    opening_events = [event for event in ctx.events if kept.get(event.type)]
    for who, item in lighting.carried_lights(ctx):
        item.lit_until = max(ctx.state.clock + MINUTE, item.lit_until - start.burnt_minutes * MINUTE)
        if not start.lit:
            torches.put_out(ctx, who, item)
    if not start.mapping and (mapper := mapping.mapper(ctx)):
        inventory.stow(ctx, *mapper)
    ctx.events = opening_events


def current(ctx: Context) -> int:
    """The number of the beat in hand, from 0: the first that is still to come, unless another is urgent."""
    course = lesson_conditions.course_of(ctx)
    beats = course.lesson.beats
    waiting = [n for n, beat in enumerate(beats) if beat.id not in course.outcomes]
    if course.finished:
        return len(beats) - 1
    return next((n for n in waiting if lesson_conditions.hold(ctx, beats[n].urgent)), waiting[0])


def watch(ctx: Context, verb: str) -> None:
    """After a command: settles the beats that it has ended, and makes any aside that has come due."""
    course = ctx.state.course
    if not course or course.finished:
        return
    if course.commands_seen < len(course.lesson.start.commands):
        course.commands_seen += 1
        return
    # A scene is there to show its rolls, the secret ones too.
    _note(course, verb, [event for event in ctx.events if course.lesson.scene or not event.secret])
    in_hand = current(ctx)
    if course.lesson.scene:
        _keep_for_quoting(ctx, course.lesson.beats[in_hand])
    # One beat's end can be another's, in either order, so go round until nothing changes.
    changed = True
    while changed:
        changed = False
        for number, beat in enumerate(course.lesson.beats):
            if _settle(ctx, number, beat):
                changed = True
    for number, aside in enumerate(course.lesson.asides):
        if number not in course.asides and lesson_conditions.hold(ctx, aside.when):
            course.asides.append(number)
            figures = lesson_conditions.figures(ctx, aside.text)
            course.remarks.append(Remark("aside", in_hand, aside.title, aside.text, figures=figures))


def _group(names: str | list[str]) -> str:
    return " ".join(each(names))


def _note(course: LessonProgress, verb: str, events: list[Event]) -> None:
    """Records what the latest command did, for the lesson's conditions to read."""
    # With the table's own dice, a command is not over until they have been typed in.
    if verb != "roll":
        course.did = verb
    course.events = list(dict.fromkeys(event.kind for event in events))
    course.rules = list(dict.fromkeys(event.rule for event in events if event.rule))
    course.happened += [name for name in course.events if name not in course.happened]
    for beat in course.lesson.beats:
        for names in beat.shows:
            wanted = set(each(names))
            matching = [event for event in events if event.kind in wanted or event.rule in wanted]
            if matching:
                course.exhibits[_group(names)] = matching[0]


def _keep_for_quoting(ctx: Context, beat: Beat) -> None:
    """A scene quotes every event that its beat shows, and by default those that cite its rule."""
    course = lesson_conditions.course_of(ctx)
    wanted = {ctx.cite(name) for names in beat.shows for name in each(names)} or {course.lesson.scene}
    for event in ctx.events:
        if wanted & {event.kind, event.rule, *(roll.check.rule for roll in event.rolls)}:
            course.unquoted.append(event)
    del course.unquoted[MOST_QUOTED:]


def _settle(ctx: Context, number: int, beat: Beat) -> bool:
    """Returns whether the beat has just been met or missed. One that was missed can still be met."""
    course = lesson_conditions.course_of(ctx)
    was = course.outcomes.get(beat.id)
    outcome: Outcome
    if was != "met" and lesson_conditions.hold(ctx, beat.done):
        outcome = "met"
        text = beat.explain
        events = [course.exhibits[group] for group in map(_group, beat.shows) if group in course.exhibits]
        if course.lesson.scene:
            events = course.unquoted
            course.unquoted = []
    elif was:
        return False
    else:
        way = next((way for way in beat.otherwise if lesson_conditions.hold(ctx, way.when)), None)
        if not way:
            return False
        outcome = "missed"
        text = way.text
        events = []
    course.outcomes[beat.id] = outcome
    figures: dict[str, Word] = {name: word for event in events for name, word in event.phrase.params.items()}
    figures |= lesson_conditions.figures(ctx, text)
    loaded = any(roll.check.rule in course.lesson.loaded for event in events for roll in event.rolls)
    if text:
        course.remarks.append(Remark(outcome, number, beat.title, text, events, figures, loaded))
    return True
