"""A monster's move, made by the referee. The rule set says what it can do, and at what price."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple, Self

from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, step
from crawler.core.phrase import listed, say
from crawler.engine.combat import fight_commands, morale
from crawler.engine.creatures import traits
from crawler.engine.magic import enemy_casters
from crawler.engine.magic.aiming import AimedSpell
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters


def is_by_hand(ctx: Context, who: Creature) -> bool:
    """Whether the referee moves this creature."""
    return ctx.state.referee.puppets and not who.is_hero


def check_can_fight(ctx: Context) -> None:
    """One that is afraid, dazed or slowed may be walked anywhere, but can do no more."""
    if traits.loses_turn(ctx, ctx.actor):
        raise Refused("can_only_move", who=ctx.name(ctx.actor))


class MonsterAttackOption(NamedTuple):
    """An attack that the monster could make now, with its odds and the function that makes it."""

    command: "AttackAsMonster"
    quote: Quote
    strike: Callable[[], None]


class MonstersMove(fight_commands.MemberTurn):
    """The referee's decision for one monster. Each rule set fills in the methods."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [
            AttackAsMonster,
            CastAsMonster,
            LetMonsterAct,
            EndMonsterMove,
            MonsterFlees,
            MonsterStep,
            MonsterTravel,
        ]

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

    def spend_round(self, ctx: Context) -> None:
        """Ends its move, and leaves it nothing to defend with."""
        self.finish(ctx)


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
        check_can_fight(ctx)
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
        give_up_spell(ctx)
        self._blow(ctx).strike()


def give_up_spell(ctx: Context) -> None:
    """A spell takes the whole round, so one that was begun is dropped for anything else. It is not spent."""
    if ctx.actor.chanting:
        ctx.actor.chanting = ""
        ctx.emit("referee.stops_chant", rule="magic.round", who=monsters.known_as(ctx, ctx.actor))


class CastAsMonster(Command, tag="chant"):
    """Ends the chant that the monster began with any of its spells, aimed at the creature `target`."""

    spell: str
    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        spells = dict.fromkeys(ctx.actor.spells) if ctx.actor.chanting else {}
        return [
            cls(name, shot.target.id)
            for name in spells
            for shot in enemy_casters.shots(ctx, ctx.actor, name)
            if shot.target
        ]

    def _shot(self, ctx: Context) -> AimedSpell:
        who = ctx.actor
        if not who.chanting or not enemy_casters.is_free_to_cast(ctx, who):
            raise Refused("no_chant", who=ctx.name(who))
        if self.spell not in who.spells:
            raise Refused("no_such_choice")
        for shot in enemy_casters.shots(ctx, who, self.spell):
            if shot.target and shot.target.id == self.target:
                return shot
        raise Refused("no_such_target")

    def check(self, ctx: Context) -> None:
        self._shot(ctx)

    def quote(self, ctx: Context) -> Quote:
        shot = self._shot(ctx)
        target = ctx.creature(self.target)
        spell = ctx.things.spells[self.spell]
        check = ctx.rules.casting_check(ctx, ctx.actor, spell)
        caught = listed(ctx.name(who) for who in enemy_casters.caught_by(ctx, shot))
        return Quote(
            say("option.monster_spell", spell=spell.name, who=ctx.name(target)),
            chance=check.chance() if check else None,
            detail=[say("detail.monster_spell", who=caught) if caught else say("detail.idle_spell")],
            at=target.at,
            rule="magic.round",
        )

    def run(self, ctx: Context) -> None:
        shot = self._shot(ctx)
        _decision(ctx).spend_round(ctx)
        enemy_casters.cast(ctx, shot, self.spell)


class MonsterTravel(fight_commands.WalkInFight, tag="travel"):
    def quote(self, ctx: Context) -> Quote:
        path = _decision(ctx).path(ctx, self.to)
        return Quote(say("option.walk", feet=len(path) * CELL_FEET), at=self.to, path=path)

    def run(self, ctx: Context) -> None:
        give_up_spell(ctx)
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
        give_up_spell(ctx)
        _decision(ctx).finish(ctx)


class MonsterFlees(Command, tag="flee"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.lose_heart"), rule="fight.morale")

    def run(self, ctx: Context) -> None:
        band = ctx.band(ctx.actor.band)
        give_up_spell(ctx)
        _decision(ctx).finish(ctx)
        morale.rout(ctx, band)
