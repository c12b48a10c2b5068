"""A monster's move, made by the referee. The rule set says what it can do, and at what price."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple, Self

from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, step
from crawler.core.phrase import say
from crawler.engine.combat import fight_commands, morale
from crawler.engine.creatures import traits
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def is_by_hand(ctx: Context, who: Creature) -> bool:
    """One that is casting, afraid or spellbound has no choice to make."""
    return ctx.state.referee.puppets and not (who.is_hero or who.chanting or traits.loses_turn(ctx, who))


class Blow(NamedTuple):
    command: "Attack"
    quote: Quote
    strike: Callable[[], None]


class MonstersMove(fight_commands.MemberTurn):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Attack, ByItself, Finish, GiveUp, Move, Travel]

    def blows(self, ctx: Context, target: Creature) -> list[Blow]:
        raise NotImplementedError

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        raise NotImplementedError

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        raise NotImplementedError

    def play(self, ctx: Context) -> None:
        raise NotImplementedError

    def finish(self, ctx: Context) -> None:
        raise NotImplementedError


def _move(ctx: Context) -> MonstersMove:
    assert isinstance(ctx.decision, MonstersMove)
    return ctx.decision


def _blows(ctx: Context) -> list[Blow]:
    open_to_it = [who for who in ctx.walkers if not traits.is_warded_off(ctx, ctx.actor, who)]
    return [blow for who in open_to_it for blow in _move(ctx).blows(ctx, who)]


class Attack(Command, tag="attack"):
    """`weapon` counts the monster's attacks. With none, it is the first that reaches."""

    target: int
    weapon: int | None = None
    focus: int = 0
    style: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable["Attack"]:
        return [blow.command for blow in _blows(ctx)]

    def _blow(self, ctx: Context) -> Blow:
        target = next((who for who in ctx.walkers if who.id == self.target), None)
        if not target or traits.is_warded_off(ctx, ctx.actor, target):
            raise Refused("no_such_target")
        for blow in _move(ctx).blows(ctx, target):
            same = blow.command
            if self.weapon in (None, same.weapon) and (self.focus, self.style) == (same.focus, same.style):
                return blow
        raise Refused("too_far")

    def check(self, ctx: Context) -> None:
        self._blow(ctx)

    def quote(self, ctx: Context) -> Quote:
        return self._blow(ctx).quote

    def run(self, ctx: Context) -> None:
        self._blow(ctx).strike()


class Travel(fight_commands.WalkInFight, tag="travel"):
    def quote(self, ctx: Context) -> Quote:
        path = _move(ctx).path(ctx, self.to)
        return Quote(say("option.walk", feet=len(path) * CELL_FEET), at=self.to, path=path)

    def run(self, ctx: Context) -> None:
        _move(ctx).walk(ctx, _move(ctx).path(ctx, self.to))


class Move(Command, tag="move"):
    group: ClassVar[str] = "step"
    dir: Direction

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(direction) for direction in DIRECTIONS]

    def _meant(self, ctx: Context) -> Command:
        goal = step(ctx.actor.at, self.dir)
        return next((Attack(who.id) for who in ctx.walkers if who.at == goal), None) or Travel(goal)

    def check(self, ctx: Context) -> None:
        self._meant(ctx).check(ctx)

    def quote(self, ctx: Context) -> Quote:
        meant = self._meant(ctx)
        return (
            meant.quote(ctx)
            if isinstance(meant, Attack)
            else Quote(say("option.move", way=say(f"compass.{self.dir}")))
        )

    def run(self, ctx: Context) -> None:
        self._meant(ctx).run(ctx)


class ByItself(Command, tag="auto"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.by_itself", who=ctx.name(ctx.actor)), rule="meet.behaviour")

    def run(self, ctx: Context) -> None:
        _move(ctx).play(ctx)


class Finish(Command, tag="wait"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.pass", who=ctx.name(ctx.actor)))

    def run(self, ctx: Context) -> None:
        _move(ctx).finish(ctx)


class GiveUp(Command, tag="flee"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.lose_heart"), rule="fight.morale")

    def run(self, ctx: Context) -> None:
        band = ctx.band(ctx.actor.band)
        _move(ctx).finish(ctx)
        morale.rout(ctx, band)
