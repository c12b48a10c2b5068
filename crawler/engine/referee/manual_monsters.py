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
    """Whether the referee moves this creature. One that is casting, afraid or spellbound has no choice."""
    return ctx.state.referee.puppets and not (who.is_hero or who.chanting or traits.loses_turn(ctx, who))


class MonsterAttackOption(NamedTuple):
    """An attack that the monster could make now, with its odds and the function that makes it."""

    command: "AttackAsMonster"
    quote: Quote
    strike: Callable[[], None]


class MonstersMove(fight_commands.MemberTurn):
    """The referee's decision for one monster. Each rule set fills in the methods."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [AttackAsMonster, LetMonsterAct, EndMonsterMove, MonsterFlees, MonsterStep, MonsterTravel]

    def blows(self, ctx: Context, target: Creature) -> list[MonsterAttackOption]:
        """The attacks that it could make on this target."""
        raise NotImplementedError

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        """Its way to a cell. Raises `Refused` if it cannot get there."""
        raise NotImplementedError

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        raise NotImplementedError

    def play(self, ctx: Context) -> None:
        """Lets the monster make the move that it would by itself."""
        raise NotImplementedError

    def finish(self, ctx: Context) -> None:
        """Ends its move."""
        raise NotImplementedError


def _decision(ctx: Context) -> MonstersMove:
    assert isinstance(ctx.decision, MonstersMove)
    return ctx.decision


def _blows(ctx: Context) -> list[MonsterAttackOption]:
    targets = [who for who in ctx.walkers if not traits.is_warded_off(ctx, ctx.actor, who)]
    return [blow for who in targets for blow in _decision(ctx).blows(ctx, who)]


class AttackAsMonster(Command, tag="attack"):
    """`weapon` counts the monster's attacks. With none, it is the first that reaches."""

    target: int
    weapon: int | None = None
    focus: int = 0
    style: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable["AttackAsMonster"]:
        return [blow.command for blow in _blows(ctx)]

    def _blow(self, ctx: Context) -> MonsterAttackOption:
        target = next((who for who in ctx.walkers if who.id == self.target), None)
        if not target or traits.is_warded_off(ctx, ctx.actor, target):
            raise Refused("no_such_target")
        for blow in _decision(ctx).blows(ctx, target):
            offered = blow.command
            same_manner = self.focus == offered.focus and self.style == offered.style
            if same_manner and self.weapon in (None, offered.weapon):
                return blow
        raise Refused("too_far")

    def check(self, ctx: Context) -> None:
        self._blow(ctx)

    def quote(self, ctx: Context) -> Quote:
        return self._blow(ctx).quote

    def run(self, ctx: Context) -> None:
        self._blow(ctx).strike()


class MonsterTravel(fight_commands.WalkInFight, tag="travel"):
    def quote(self, ctx: Context) -> Quote:
        path = _decision(ctx).path(ctx, self.to)
        return Quote(say("option.walk", feet=len(path) * CELL_FEET), at=self.to, path=path)

    def run(self, ctx: Context) -> None:
        _decision(ctx).walk(ctx, _decision(ctx).path(ctx, self.to))


class MonsterStep(Command, tag="move"):
    """One step, which is an attack if a character stands there."""

    group: ClassVar[str] = "step"
    dir: Direction

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(direction) for direction in DIRECTIONS]

    def _attack_or_walk(self, ctx: Context) -> Command:
        goal = step(ctx.actor.at, self.dir)
        for who in ctx.walkers:
            if who.at == goal:
                return AttackAsMonster(who.id)
        return MonsterTravel(goal)

    def check(self, ctx: Context) -> None:
        self._attack_or_walk(ctx).check(ctx)

    def quote(self, ctx: Context) -> Quote:
        meant = self._attack_or_walk(ctx)
        if isinstance(meant, AttackAsMonster):
            return meant.quote(ctx)
        return Quote(say("option.move", way=say(f"compass.{self.dir}")))

    def run(self, ctx: Context) -> None:
        self._attack_or_walk(ctx).run(ctx)


class LetMonsterAct(Command, tag="auto"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.by_itself", who=ctx.name(ctx.actor)), rule="meet.behaviour")

    def run(self, ctx: Context) -> None:
        _decision(ctx).play(ctx)


class EndMonsterMove(Command, tag="wait"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.pass", who=ctx.name(ctx.actor)))

    def run(self, ctx: Context) -> None:
        _decision(ctx).finish(ctx)


class MonsterFlees(Command, tag="flee"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.lose_heart"), rule="fight.morale")

    def run(self, ctx: Context) -> None:
        band = ctx.band(ctx.actor.band)
        _decision(ctx).finish(ctx)
        morale.rout(ctx, band)
