"""The way into the engine: begin a game, list what can be done, and check and run a command."""

import dataclasses
import pickle
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from crawler.content.adventure import Adventure
from crawler.content.lesson import Lesson
from crawler.core.clock import HOUR
from crawler.core.dice import Streams
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed
from crawler.core.records import Record, Tagged, copy_of, to_plain
from crawler.engine import pump
from crawler.engine.clock import chronicle
from crawler.engine.effects.handlers import HANDLERS
from crawler.engine.lessons import progress, reminders
from crawler.engine.model.command import Command, Quote, Refused, Unaffordable
from crawler.engine.model.company import Company
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.engine.model.state import State
from crawler.engine.model.steps import Decision
from crawler.engine.notebook import note_commands, recording
from crawler.engine.party import expedition, looming_deaths
from crawler.engine.referee import discretion, referee_commands
from crawler.engine.town import moving_on
from crawler.world.region import lay_out

Request = Mapping[str, Any]
"""A command as plain data, such as {"do": "move", "dir": "e"}."""

MAIN_GROUPS = ("act", "step", "party")
"""The rest (`pack`, `loot`, `order`, `town`) have too many forms to list unless they are asked for."""

_AT_ANY_TIME = referee_commands.VERBS | note_commands.VERBS
"""These answer no decision, and so are never among the options."""


class Setup(Record):
    """All that a game starts from, and so all that a replay needs beside the commands."""

    seed: int
    options: dict[str, str]
    party: list[Creature]
    loaded: dict[str, list[int]] = {}
    """Faces set in advance, by rule id."""
    lesson: Lesson | None = None
    company: Company | None = None
    """What else the party brings, if it has come from a party file."""


class Accepted(NamedTuple):
    """A command that was carried out, and what came of it."""

    command: dict[str, Any]
    events: list[Event]


class Rejected(NamedTuple):
    """Why a command was refused. `about` is the cell that is in the way, if one is."""

    code: str
    phrase: Phrase
    about: Pos | None = None


class Option(NamedTuple):
    """A command that is allowed now, with its price and odds."""

    command: dict[str, Any]
    quote: Quote
    group: str


def resume(state: State, rules: RuleSet, adventure: Adventure) -> Context:
    """The context for a game that is already under way."""
    rules.options = state.options
    return Context(state, rules, adventure, HANDLERS, *lay_out(adventure))


def begin(setup: Setup, rules: RuleSet, adventure: Adventure) -> Context:
    """A new game at its first decision. What happened on the way there is in its `events`."""
    party = [copy_of(who) for who in setup.party]
    dice = Streams(setup.seed, loaded={rule: list(faces) for rule, faces in setup.loaded.items()})
    state = State(dice, rules.tuning.start_hour * HOUR, dict(setup.options), party, site="")
    ctx = resume(state, rules, adventure)
    if setup.company:
        moving_on.settle(state, msgspec.structs.replace(copy_of(setup.company), party=party))
    else:
        rules.introduce(ctx)
    _give_ids(ctx, keep=bool(setup.company))
    for who in party:
        state.bank += who.savings
        who.savings = 0
    expedition.set_out(ctx)
    if setup.lesson:
        progress.begin(ctx, setup.lesson)
    recording.after_command(ctx, "", ctx.events)
    pump.run(ctx)
    chronicle.record(ctx)
    return ctx


def _give_ids(ctx: Context, *, keep: bool) -> None:
    """Those that a party file gives must be kept, because its retainers and curses go by them."""
    state = ctx.state
    company = moving_on.company_of(state)
    everything: list[Creature | Item] = [*company.party, *company.items]
    if keep:
        state.last_id = max(each.id for each in everything)
    for each in everything:
        if not (keep and each.id):
            each.id = ctx.new_id()
    if not keep:
        return
    for service in (*company.staff, *(who.service for who in company.party if who.service)):
        service.employer = service.employer or ctx.adventurers[0].id


def arrive(state: State, rules: RuleSet, adventure: Adventure) -> Context:
    """A game whose company has just moved on to this adventure, at its next decision."""
    ctx = resume(state, rules, adventure)
    moving_on.arrive(ctx)
    recording.after_command(ctx, "", ctx.events)
    pump.run(ctx)
    chronicle.record(ctx)
    return ctx


@cached_query
def verbs(ctx: Context) -> dict[str, type[Command]]:
    """The kinds of command that could answer the pending decision, by their `do`."""
    kinds = ctx.state.pending.commands(ctx) if ctx.state.pending else []
    return _by_verb(tuple(kinds))


@lru_cache(maxsize=64)
def _by_verb(kinds: tuple[type[Command], ...]) -> dict[str, type[Command]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def _parse(ctx: Context, request: Request) -> Command:
    """The command that a request stands for. Raises `Refused` unless it is allowed now."""
    if not ctx.state.pending:
        raise Refused("game_over")
    kinds = verbs(ctx)
    verb = request.get("do")
    kind = (kinds.get(verb) or _AT_ANY_TIME.get(verb)) if isinstance(verb, str) else None
    if not kind:
        raise Refused("not_now" if verb else "no_verb", verb=str(verb), verbs=listed(kinds))
    try:
        command = msgspec.convert(request, kind)
    except msgspec.ValidationError as fault:
        raise Refused("malformed", fault=str(fault)) from None
    command.check(ctx)
    return command


def consider(ctx: Context, request: Request) -> Option | Rejected:
    """What a command would cost, or why it would be refused. Changes nothing."""
    try:
        with ctx.unchanging():
            return _option(ctx, _parse(ctx, request))
    except Refused as refusal:
        return Rejected(refusal.code, refusal.phrase, refusal.about)


def submit(ctx: Context, request: Request) -> Accepted | Rejected:
    """Carry out a command, and run the game on to its next decision."""
    try:
        with ctx.unchanging():
            command = _parse(ctx, request)
    except Refused as refusal:
        return Rejected(refusal.code, refusal.phrase, refusal.about)
    ctx.query_cache = None
    ctx.events = []
    ctx.trigger_chain = (0, 0)
    ctx.retold = 0
    assert ctx.state.pending
    if _stops_to_warn(ctx, command):
        # A lesson hears the warning, but must not take the command for done.
        progress.watch(ctx, "")
        return Accepted(to_plain(command), ctx.events)
    if ctx.state.referee.table_dice == "off" or isinstance(command, pump.Call):
        _carry_out(ctx, command)
    else:
        ctx.push(Obey(ctx.state.pending, msgspec.json.encode(command).decode()))
        ctx.state.pending = None
    pump.run(ctx)
    chronicle.record(ctx)
    progress.watch(ctx, request["do"])
    return Accepted(to_plain(command), ctx.events)


def _stops_to_warn(ctx: Context, command: Command) -> bool:
    """Rule `time.deadly`: the first time that a command would outlast someone, the party only says so."""
    verb = str(command.__struct_config__.tag)
    is_exempt = command.keeps_decision or isinstance(command, pump.Call) or verb in referee_commands.VERBS
    occasion = f"{verb} {ctx.state.clock}"
    if is_exempt or not looming_deaths.foreseen(ctx) or reminders.has_happened(ctx, "deadly", occasion):
        return False
    due = looming_deaths.came_due(ctx, _rehearse(ctx, command))
    if not due:
        due = looming_deaths.due_within(ctx, command.quote(ctx).seconds)
    if due:
        reminders.is_news(ctx, "deadly", occasion)
        looming_deaths.warn(ctx, due)
    return bool(due)


def _rehearse(ctx: Context, command: Command) -> Context:
    """Carry out a command in a copy of the game, since many cannot say beforehand how long they take."""
    # Pickling is several times quicker than `copy_of`, and this is done at every step beside the dying.
    state = pickle.loads(pickle.dumps(ctx.state))
    state.referee.table_dice = "off"
    copy = dataclasses.replace(ctx, state=state, events=[], called=[], homeward=None)
    _carry_out(copy, command)
    pump.run(copy)
    return copy


def _carry_out(ctx: Context, command: Command) -> None:
    if not command.keeps_decision:
        ctx.answering = ctx.state.pending
        ctx.state.pending = None
    addressed = recording.before_command(ctx, command)
    told = len(ctx.events)
    with discretion.kept_from_players(ctx, command):
        command.run(ctx)
    recording.after_command(ctx, addressed, ctx.events[told:])
    ctx.answering = None


class Obey(Tagged, pump.DelayedCommand, tag="obey"):
    """Runs a command as a step, so that it too can wait for the table's dice."""

    decision: Decision
    request: str

    def run(self, ctx: Context) -> None:
        ctx.state.pending = self.decision
        _carry_out(ctx, _parse(ctx, msgspec.json.decode(self.request)))


def _option(ctx: Context, command: Command) -> Option:
    quote = looming_deaths.with_warning(ctx, command.quote(ctx))
    return Option(to_plain(command), msgspec.structs.replace(quote, rule=ctx.cite(quote.rule)), command.group)


def options(ctx: Context, groups: Collection[str] = MAIN_GROUPS, only: Collection[str] = ()) -> list[Option]:
    """What can be done now, by group or for `only` some verbs. `check` alone decides what is listed."""
    with ctx.unchanging():
        found = []
        for verb, kind in verbs(ctx).items():
            is_wanted = verb in only if only else kind.group in groups
            if is_wanted:
                found += [_option(ctx, command) for command in kind.offers(ctx) if command.allowed(ctx)]
        return found


def each_option(ctx: Context, verb: str) -> Iterator[Option]:
    """The options for one verb, worked out one at a time, for when the first that will do is enough."""
    kind = verbs(ctx).get(verb)
    offers = kind.offers(ctx) if kind else ()
    return (_option(ctx, command) for command in offers if command.allowed(ctx))


def unaffordable_options(ctx: Context, only: Collection[str]) -> list[Option]:
    """What would be an option if the company had the means."""
    too_dear = []
    for verb, kind in verbs(ctx).items():
        if verb not in only:
            continue
        for command in kind.offers(ctx):
            try:
                command.check(ctx)
            except Unaffordable:
                too_dear.append(_option(ctx, command))
            except Refused:
                pass
    return too_dear
