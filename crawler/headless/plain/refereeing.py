"""The referee's commands, and real dice."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET, distance, nearest_first, within
from crawler.core.phrase import Phrase
from crawler.engine import scene
from crawler.engine.game import Option
from crawler.engine.map import mapping
from crawler.engine.model.creature import Creature
from crawler.engine.pump import Rolling
from crawler.engine.referee import true_map
from crawler.headless.plain import going, language
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Choice
from crawler.text.catalogue import sentence, t
from crawler.text.matching import best_first
from crawler.world import grid

SPAWN_CELLS = 3
MOST_NAMES = 5


class UsageError(InputError):
    """The words do not fit the command, whose form is then read out."""


def _permit(seat: Seat) -> None:
    if seat.session.ironman:
        raise InputError(t("refusal.ironman"))
    if not seat.launch.referee:
        raise InputError(t("plain.ref.only"))


def _numbers(text: str) -> list[int] | None:
    numbers = [language.number(part) for part in re.split(r"[\s,+]+", text) if part]
    return None if None in numbers else [n for n in numbers if n is not None]


def roll(seat: Seat, text: str) -> None:
    """Several dice may be given as their sum."""
    asked, faces = seat.ctx.state.pending, _numbers(text)
    if isinstance(asked, Rolling) and faces and len(faces) == 1 and not asked.check.keep_lowest:
        each, extra = divmod(faces[0], asked.check.number)
        faces = [each + (n < extra) for n in range(asked.check.number)]
    seat.send({"do": "roll", "faces": [0] if faces is None else faces})
    seat.receipt = ""


def is_roll(text: str) -> bool:
    return _numbers(text) is not None


def travel_in_time(way: int, seat: Seat, text: str) -> None:
    _permit(seat)
    if not (count := language.number(text or "1")):
        raise InputError(t("referee.not_numbers", text=text))
    if not (done := seat.keeper.travel_in_time(way * count)):
        raise InputError(t("referee.no_past" if way > 0 else "referee.no_future"))
    seat.voice.say(t("plain.ref.rewound" if way > 0 else "plain.ref.redone", n=done))
    seat.acted, seat.receipt, seat.heading = True, "", None


def _do(seat: Seat, verb: str, **fields: Any) -> None:
    seat.send({"do": f"ref.{verb}", **fields})


def _switch(text: str) -> bool:
    if not (language.means(text, "on") or language.means(text, "off")):
        raise UsageError
    return language.means(text, "on")


def _one_of(text: str, names: Mapping[str, str]) -> str:
    """By its id or its name."""
    if not language.tokens(text):
        raise UsageError
    found = [text.lower()] if text.lower() in names else language.matching(text, names, names.__getitem__)
    if len(found) == 1:
        return found[0]
    if near := found or best_first(text, ((key, name, "") for key, name in names.items())):
        raise InputError(
            t("plain.did_you_mean", words=t("plain.or").join(names[key] for key in near[:MOST_NAMES]))
        )
    raise InputError(t("plain.no_match", words=text))


def _kind(text: str, things: Mapping[str, Any]) -> str:
    return _one_of(text, {key: thing.name for key, thing in things.items()})


def _someone(seat: Seat, text: str) -> Creature:
    ctx = seat.ctx
    alive = [who for who in (*ctx.state.party, *ctx.monsters * ctx.on_a_map) if not who.death]
    found = language.matching(text, sorted(alive, key=lambda who: distance(who.at, ctx.leader.at)), seat.name)
    if not found:
        raise InputError(t("plain.pack.nobody", words=text)) if text else UsageError
    return found[0]


def _thing_and_someone(seat: Seat, text: str, things: Mapping[str, Any]) -> tuple[str, Creature]:
    """The words are split wherever both halves name something."""
    parts, fault = text.split(), InputError()
    for cut in range(1, len(parts)):
        try:
            who = _someone(seat, " ".join(parts[cut:]))
            return _kind(" ".join(parts[:cut]), things), who
        except InputError as error:
            fault = error if not fault.args or cut == len(parts) - 1 else fault
    raise fault if fault.args else UsageError


def _secrets(seat: Seat, _: str) -> None:
    ctx, lines = seat.ctx, []
    seat.keeper.mark_assisted()
    cells = {*ctx.site.places, *ctx.here.piles, *ctx.here.fastenings, *(who.at for who in ctx.monsters)}
    cells |= set(grid.find(ctx.here.cells, grid.SECRET_DOOR))
    for at in nearest_first(ctx.actor.at, cells) * ctx.on_a_map:
        known = scene.describe(ctx, at)
        unknown = [
            line for line in true_map.describe(ctx, at) if line not in known and isinstance(line, Phrase)
        ]
        if hidden := " ".join(sentence(line) for line in unknown if line.key != "look.feature"):
            lines.append(t("plain.pair", name=sentence(mapping.whither(ctx, at)), text=hidden))
    seat.voice.say(t("plain.ref.secrets" if lines else "plain.ref.no_secrets"))
    seat.voice.recite(lines)


def _rolls(seat: Seat, text: str) -> None:
    seat.session.referee = _switch(text)
    seat.keeper.mark_assisted()
    seat.voice.say(t("plain.ref.rolls", state=t("referee.on" if seat.session.referee else "referee.off")))


def _moments(seat: Seat, _: str) -> None:
    choices = []
    for back, moment in enumerate(reversed(seat.session.moments), 1):
        if events := seat.session.shown(moment):
            told = next((event for event in events if event.rolls or event.alert), events[0])
            text = t("plain.ref.moment", n=back, text=sentence(told.phrase))
            choices.append(Choice(text, partial(travel_in_time, 1, seat, str(back))))
    seat.voice.offer(t("referee.go_back_title" if choices else "referee.no_moments"), choices)


def _dice(seat: Seat, text: str) -> None:
    if language.means(text, "off"):
        _do(seat, "dice")
        return
    parts = text.lower().split()
    sides = [n for part in parts if part.startswith("d") and (n := language.number(part[1:]))]
    secret = [part for part in parts if language.means(part, "secret")]
    if not (faces := _numbers(" ".join(parts[len(sides) + len(secret) :]))):
        raise UsageError
    _do(seat, "dice", faces=faces, sides=next(iter(sides), 0), secret=bool(secret))


def _real(seat: Seat, text: str) -> None:
    if (which := "open" if language.means(text, "on") else text.lower()) not in ("off", "open", "all"):
        raise UsageError
    _do(seat, "mode", table_dice=which)


def _option(seat: Seat, text: str) -> None:
    if len(parts := text.lower().replace("=", " ").split()) != 2:
        seat.voice.say("; ".join(f"{name} {value}" for name, value in seat.ctx.state.options.items()))
        raise UsageError
    _do(seat, "option", name=parts[0], value=parts[1])


def _spawn(seat: Seat, text: str) -> None:
    ctx, (count, text) = seat.ctx, language.amount(text)
    name, place = language.aimed(text)
    request = {
        "do": "ref.spawn",
        "kind": _kind(name, ctx.things.monsters),
        "count": 1 if count is None else count,
    }
    taken = {who.at for who in (*ctx.walkers, *ctx.monsters)}
    near = [at for at in nearest_first(ctx.actor.at, within(ctx.actor.at, SPAWN_CELLS)) if at not in taken]
    cells = [going.cell_named(seat, place)] if place else near or [ctx.actor.at]
    fitting = (at for at in cells if isinstance(seat.session.consider(request | {"at": at}), Option))
    seat.send(request | {"at": next(fitting, cells[0])})


def _teleport(seat: Seat, text: str) -> None:
    name, place = language.aimed(text)
    levels = {site.id: site.level.name or site.id for site in seat.ctx.sites.values() if not site.outdoors}
    if not text:
        raise UsageError
    if name and place:
        _do(seat, "teleport", who=_someone(seat, name).id, at=going.cell_named(seat, place))
    elif not language.offset(text, CELL_FEET) and (
        text in levels or language.matching(text, levels.values(), str)
    ):
        _do(seat, "teleport", level=_one_of(text, levels))
    else:
        _do(seat, "teleport", at=going.cell_named(seat, text))


def _give(seat: Seat, text: str) -> None:
    count, text = language.amount(text)
    kind, who = _thing_and_someone(seat, text, seat.ctx.things.items)
    _do(seat, "give", kind=kind, who=who.id, count=1 if count is None else count)


def _hit_points(verb: str, seat: Seat, text: str) -> None:
    points, text = language.amount(text)
    who = _someone(seat, text)
    usual = max(1, who.max_hp - who.hp) if verb == "heal" else 1
    _do(seat, verb, who=who.id, points=usual if points is None else points)


def _condition(seat: Seat, text: str) -> None:
    rounds, text = language.amount(text)
    rest, _, last = text.rpartition(" ")
    off = language.means(last, "off")
    kind, who = _thing_and_someone(seat, rest if off else text, seat.ctx.things.conditions)
    _do(seat, "condition", who=who.id, condition=kind, rounds=rounds or 0, off=off)


def _clock(seat: Seat, text: str) -> None:
    if (minutes := language.number(text)) is None:
        raise UsageError
    _do(seat, "clock", minutes=minutes)


DEEDS: dict[str, Callable[[Seat, str], None]] = {
    "secrets": _secrets,
    "rolls": _rolls,
    "moments": _moments,
    "dice": _dice,
    "real": _real,
    "step": lambda seat, text: _do(seat, "mode", stepping=_switch(text)),
    "monsters": lambda seat, text: _do(seat, "mode", puppets=_switch(text)),
    "option": _option,
    "spawn": _spawn,
    "teleport": _teleport,
    "give": _give,
    "wound": partial(_hit_points, "wound"),
    "heal": partial(_hit_points, "heal"),
    "condition": _condition,
    "clock": _clock,
}


def command(seat: Seat, text: str) -> None:
    _permit(seat)
    word, _, rest = text.partition(" ")
    if not word:
        seat.voice.say(t("referee.warning") * (not seat.session.assisted))
        seat.voice.recite(t(f"plain.ref.form.{name}") for name in DEEDS)
        return
    name = ""
    try:
        name = _one_of(word, {name: name for name in DEEDS})
        DEEDS[name](seat, rest)
    except UsageError:
        raise InputError(t("plain.ref.usage", form=t(f"plain.ref.form.{name or 'secrets'}"))) from None
