"""Reading a lesson's conditions, and the figures for its blanks, off the game."""

from collections.abc import Callable, Collection
from math import ceil

from crawler.content.lesson import LessonCondition, LessonConditions, each
from crawler.core.clock import MINUTE, span
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, say
from crawler.engine.creatures import conditions
from crawler.engine.encounters.negotiation import Meeting
from crawler.engine.items import encumbrance
from crawler.engine.map import lighting, mapping, routes, torches
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.lesson_state import LessonProgress
from crawler.engine.party import expedition
from crawler.world import grid, terrain


def course_of(ctx: Context) -> LessonProgress:
    assert ctx.state.course
    return ctx.state.course


def _mode(ctx: Context) -> str:
    return ctx.state.pending.mode() if ctx.state.pending else ""


def _mapper_name(ctx: Context) -> Word:
    found = mapping.mapper(ctx)
    return found[0].name if found else say("coach.nobody")


FACTS: dict[str, Callable[[Context], object]] = {
    "lit": lighting.carried_lights,
    "mapping": mapping.mapper,
    "exploring": lambda ctx: _mode(ctx) == "explore",
    "meeting": lambda ctx: isinstance(ctx.state.pending, Meeting),
    "fighting": lambda ctx: ctx.state.fight,
    "asked": lambda ctx: _mode(ctx) == "question",
    "home": lambda ctx: _mode(ctx) == "home",
    "at_exit": lambda ctx: ctx.on_a_map and ctx.site.stairs.get(ctx.leader.at, True) is None,
    "hurrying": lambda ctx: ctx.state.hurrying,
    "overloaded": lambda ctx: ctx.walkers and not encumbrance.party_speed(ctx),
    "scouting": lambda ctx: any(who.waiting for who in ctx.state.party),
    "dying": lambda ctx: any(
        conditions.has_condition(who, "dying") for who in ctx.state.party if not who.death
    ),
    "bereaved": lambda ctx: ctx.state.fallen or any(who.death for who in ctx.state.party),
    "wiped": lambda ctx: ctx.state.wiped,
    "ended": lambda ctx: ctx.state.ending,
}
"""What a lesson can ask with `is` and `not`."""


def _light_left(ctx: Context) -> int:
    return max((torches.seconds_in(ctx, item) for _, item in lighting.carried_lights(ctx)), default=0)


def _way_out(ctx: Context) -> Word:
    seconds = routes.seconds_home(ctx) if ctx.on_a_map and ctx.walkers else 0
    return say("coach.unknown") if seconds is None else _minutes(seconds)


def _minutes(seconds: int) -> Word:
    return say("coach.minutes", n=ceil(seconds / MINUTE))


FIGURES: dict[str, Callable[[Context], Word]] = {
    "leader": lambda ctx: ctx.leader.name,
    "actor": lambda ctx: ctx.actor.name,
    "mapper": _mapper_name,
    "speed": encumbrance.party_speed,
    "light": lambda ctx: _minutes(_light_left(ctx)),
    "spares": torches.spares,
    "exit": _way_out,
    "haul": expedition.treasure_xp,
    "time": lambda ctx: span(ctx.state.clock - ctx.state.set_out),
}
"""The blanks that any text of a lesson can have."""


def figures(ctx: Context, text: str) -> dict[str, Word]:
    """The present value of each blank that the text has."""
    return {name: read(ctx) for name, read in FIGURES.items() if f"{{{name}}}" in text}


def cells_of(ctx: Context, place: str) -> list[Pos]:
    """The cells of a legend entry, on the level where the party is."""
    return ctx.site.marks.get(place, []) if ctx.on_a_map else []


def keyed_at(ctx: Context, cells: Collection[Pos]) -> list[Creature]:
    """The monsters that are keyed to these cells, wherever they have got to."""
    return [monster for monster in ctx.monsters if ctx.band(monster.band).post in cells]


def _is_in_room(ctx: Context, cells: list[Pos]) -> bool:
    rooms = ctx.site.rooms
    return ctx.leader.at in rooms and any(rooms.get(at) == rooms[ctx.leader.at] for at in cells)


def _is_open(ctx: Context, cells: list[Pos]) -> bool:
    return any(
        ctx.was_done(at, "opened")
        if ctx.site.place(at).chest
        else grid.cell(ctx.here.cells, at) in terrain.WALKABLE
        for at in cells
    )


def _are_gone(ctx: Context, cells: list[Pos]) -> bool:
    return bool(cells) and all(ctx.was_done(at, "lair") for at in cells) and not keyed_at(ctx, cells)


def _holds(ctx: Context, sign: LessonCondition) -> bool:
    """Whether every test that the condition gives is met."""
    course = course_of(ctx)
    named = (
        (sign.did, [course.did]),
        (sign.event, course.events),
        (sign.rule, course.rules),
        (sign.happened, course.happened),
        (sign.flag, ctx.state.flags),
        (sign.after, course.outcomes),
        (sign.actor, [ctx.actor.name]),
    )
    so = [sign.so] if isinstance(sign.so, str) else sign.so
    not_so = [sign.not_so] if isinstance(sign.not_so, str) else sign.not_so
    placed = ((sign.room, _is_in_room), (sign.open, _is_open), (sign.gone, _are_gone))
    return (
        all(any(name in found for name in each(wanted)) for wanted, found in named if wanted)
        and all(FACTS[fact](ctx) for fact in so)
        and not any(FACTS[fact](ctx) for fact in not_so)
        and all(test(ctx, cells_of(ctx, place)) for place, test in placed if place)
        and (not sign.haul or expedition.treasure_xp(ctx) >= sign.haul)
        and (not sign.light_under or _light_left(ctx) < sign.light_under * MINUTE)
    )


def hold(ctx: Context, signs: LessonConditions) -> bool:
    """Whether any of the conditions is met."""
    return any(_holds(ctx, sign) for sign in each(signs))
