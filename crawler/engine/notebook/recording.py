"""Filling the notebook. It copies from the events that the player is shown, so it can hold no secret."""

from crawler.core.geometry import nearest_first, within
from crawler.core.phrase import Word, say
from crawler.engine.effects import requirements
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.questions import Question, Reply
from crawler.engine.encounters.attitudes import spokesman
from crawler.engine.encounters.negotiation import Meeting, RaiseTopic
from crawler.engine.map import mapping
from crawler.engine.model.command import Command
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event, EventType
from crawler.engine.model.notebook_state import Clue, Notebook, Person, Spot
from crawler.engine.model.steps import Step
from crawler.engine.monsters import monsters
from crawler.engine.notebook import spots
from crawler.world import terrain


def clue_in(ctx: Context, event: Event, spot: Spot, source: Word = "") -> Clue | None:
    """The clue that an event gives, if any. `source` is who or what the party is dealing with."""
    sort = ctx.tuning.notebook.clues.get(event.kind)
    blanks = event.phrase.params
    if not sort or event.secret or not blanks.get("text") or blanks["text"] == say("rumour.nothing"):
        return None
    if event.rule and event.is_listed(ctx.tuning.notebook.unless_ruled):
        return None
    source = blanks.get("name") or blanks.get("what") or source
    return Clue(sort, blanks["text"], source or say(f"notebook.source.{event.kind.replace('.', '_')}"), spot)


def write_down(book: Notebook, clue: Clue) -> None:
    """The same words are kept only once, from where they were first met."""
    if any(clue.text == known.text for known in book.clues):
        return
    if clue.sort == "learnt" and any(clue.source == person.name for person in book.people.values()):
        clue.sort = "heard"
    book.clues.append(clue)


def after_step(ctx: Context, step: Step, events: list[Event]) -> None:
    if isinstance(step, Apply):
        # What a blow or a spell says in the middle of a fight is no clue.
        if not ctx.state.fight:
            _copy_clues(ctx, events, step.cause)
        # One choice may set several flags, and is judged by them all.
        if ctx.state.pending or not (ctx.state.stack and isinstance(ctx.state.stack[-1], Apply)):
            _enter_named(ctx)
    else:
        _copy_clues(ctx, events)
    _note_meeting(ctx)


def before_command(ctx: Context, command: Command) -> Word:
    """Notes what the party says to someone. Returns who or what the command is addressed to."""
    decision = ctx.decision
    addressed: Word = ""
    if isinstance(command, RaiseTopic):
        # A band's spokesman may stand beyond the light, and is met by answering.
        addressed = _meet(ctx, command.voice(ctx)).name
    elif isinstance(decision, Meeting) and ctx.members(ctx.band(decision.band)):
        person = ctx.state.notebook.people.get(spokesman(ctx, ctx.band(decision.band)).kind)
        addressed = person.name if person else ""
    elif isinstance(decision, Question):
        addressed = decision.cause
    elif (at := getattr(command, "at", None)) and ctx.on_a_map and at in ctx.chart.notes:
        feature = ctx.site.place(at).feature
        addressed = feature.as_a_cause if feature else ""
    if isinstance(command, RaiseTopic | Reply):
        label = command.label(ctx)
        for person in ctx.state.notebook.people.values():
            if person.name == addressed and label not in person.dealings:
                person.dealings.append(label)
    return addressed


def after_command(ctx: Context, addressed: Word, events: list[Event]) -> None:
    _copy_clues(ctx, events, addressed)
    _note_meeting(ctx)


def _copy_clues(ctx: Context, events: list[Event], source: Word = "") -> None:
    for event in events:
        if event.kind in ctx.tuning.notebook.clues and (
            clue := clue_in(ctx, event, _spot_of(ctx, event), source)
        ):
            write_down(ctx.state.notebook, clue)


def _spot_of(ctx: Context, event: Event) -> Spot:
    """A room is described from its threshold, where the party is still in the one before."""
    if event.type is EventType.PLACE_DESCRIBED and ctx.on_a_map and not ctx.site.outdoors:
        for at in nearest_first(ctx.leader.at, within(ctx.leader.at, 2)):
            room = ctx.site.room(at)
            if (
                room
                and room.name == event.phrase.params.get("name")
                and mapping.known(ctx, at) in terrain.WALKABLE
            ):
                return spots.on_level(ctx, ctx.state.site, at)
    return spots.here(ctx)


def _enter_named(ctx: Context) -> None:
    """Enters the adventure's own clues and tasks whose flags are set. They stay if a flag is cleared."""
    book = ctx.state.notebook
    flags = ctx.state.flags
    for name, clue in ctx.adventure.clues.items():
        if name not in book.named_clues and requirements.holds(ctx, clue):
            book.named_clues[name] = spots.here(ctx)
            ctx.emit("notebook.clue", tone="good", name=clue.name)
            if clue.xp:
                _reward(ctx, clue.xp, say("deed.clue"))
    for name, task in ctx.adventure.tasks.items():
        if name not in book.tasks and requirements.holds(ctx, task) and not task.is_closed(flags):
            book.tasks[name] = spots.here(ctx)
            ctx.emit("notebook.task", tone="good", name=task.name)
        is_owed = task.xp and name in book.tasks and name not in book.rewarded_tasks
        if is_owed and task.outcome(flags) in ("kept", "over"):
            book.rewarded_tasks.append(name)
            _reward(ctx, task.xp, say("deed.task", name=task.name))


def _reward(ctx: Context, xp: int, cause: Word) -> None:
    """Rule `xp.deeds`: it is shared out at home."""
    ctx.state.deed_xp += xp
    ctx.emit("xp.earned", rule="xp.deeds", tone="good", n=xp, cause=cause)


def _note_meeting(ctx: Context) -> None:
    if not isinstance(ctx.state.pending, Meeting):
        return
    band = ctx.band(ctx.state.pending.band)
    for one in monsters.perceived(ctx, ctx.members(band)):
        species = ctx.species(one)
        if species.speaks or species.topics:
            _meet(ctx, one)


def _meet(ctx: Context, one: Creature) -> Person:
    spot = spots.here(ctx)
    person = ctx.state.notebook.people.setdefault(one.kind, Person(ctx.name(one), spot))
    person.spot = spot
    person.attitude = monsters.attitude_word(ctx, ctx.band(one.band))
    return person
