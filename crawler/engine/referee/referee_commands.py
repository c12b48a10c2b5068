"""The referee's own commands. They are accepted beside any decision, and are never among its options."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawler.content import limits
from crawler.content.effects import Lot
from crawler.core.clock import MINUTE, ROUND, TICKS_A_SECOND, span
from crawler.core.dice import MOST_SIDES
from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.creatures import damage
from crawler.engine.items import inventory
from crawler.engine.model.command import Aim, Command, Quote, Refused
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.referee_state import SetDie, TableDice
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.engine.referee.stepping import Halt, Halted
from crawler.engine.town import days
from crawler.world import grid, terrain

PREFIX = "ref."
Number = Annotated[int, Meta(ge=1, le=10_000)]


class Intervention(Command):
    """Any command of the referee's. Each is announced in the log, and none is allowed under ironman."""

    group: ClassVar[str] = "referee"

    def check(self, ctx: Context) -> None:
        if ctx.state.options["ironman"] == "on":
            raise Refused("ironman")

    def describe(self, ctx: Context) -> Phrase:
        """What the log says that the referee does."""
        raise NotImplementedError

    def act(self, ctx: Context) -> None:
        raise NotImplementedError

    def quote(self, ctx: Context) -> Quote:
        return Quote(self.describe(ctx))

    def run(self, ctx: Context) -> None:
        ctx.emit("referee.acts", tone="warning", what=self.describe(ctx))
        self.act(ctx)


class SettingChange(Intervention):
    """Changes how the game is run, and nothing in its world."""

    keeps_decision: ClassVar[bool] = True


class SetMode(SettingChange, tag="ref.mode"):
    stepping: bool | None = None
    puppets: bool | None = None
    table_dice: TableDice | None = None

    def _changes(self) -> dict[str, bool | str]:
        given = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in given.items() if value is not None}

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not self._changes():
            raise Refused("no_such_choice")
        # The answers given so far belong to the rolls that the present setting asks for.
        if self.table_dice not in (None, "off") and ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")

    def describe(self, ctx: Context) -> Phrase:
        changes = (say(f"deed.{name}.{str(value).lower()}") for name, value in self._changes().items())
        return say("deed.mode", what=listed(changes))

    def act(self, ctx: Context) -> None:
        for name, value in self._changes().items():
            setattr(ctx.state.referee, name, value)


class SetDice(SettingChange, tag="ref.dice"):
    """The faces of the next dice, in place of any set before. With none, the dice are free again."""

    faces: Annotated[list[Annotated[int, Meta(ge=1, le=MOST_SIDES)]], Meta(max_length=100)] = []
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0
    secret: bool = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")
        if self.sides and any(face > self.sides for face in self.faces):
            raise Refused("faces", n=len(self.faces), sides=self.sides)

    def describe(self, ctx: Context) -> Phrase:
        key = "deed.secret_dice" if self.secret else "deed.dice"
        if not self.faces:
            key = "deed.dice_freed"
        die = f"d{self.sides}" if self.sides else say("deed.any_die")
        return say(key, die=die, faces=listed(map(str, self.faces)))

    def act(self, ctx: Context) -> None:
        ctx.state.referee.set_dice = [SetDie(face, self.sides, self.secret) for face in self.faces]


class SetOption(SettingChange, tag="ref.option"):
    name: str
    value: str

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        option = (ctx.tuning.options | ctx.rules.tables.options).get(self.name)
        if not option or self.value not in option.values or self.name == "ironman":
            raise Refused("no_such_option", name=self.name, value=self.value)
        if ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.option", name=self.name, value=self.value)

    def act(self, ctx: Context) -> None:
        ctx.state.options[self.name] = self.value


class WorldChange(Intervention):
    """Changes the world, after which the game works out afresh whose decision it is."""

    where: ClassVar[Literal["anywhere", "out", "map"]] = "anywhere"

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.decision and ctx.decision.mode() in ("question", "dice"):
            raise Refused("answer_first")
        if (self.where == "map" and not ctx.on_a_map) or (self.where == "out" and ctx.state.home):
            raise Refused("not_here")

    def run(self, ctx: Context) -> None:
        if isinstance(ctx.decision, Halted):
            ctx.push(Halt(ctx.decision.coming))
        with _at_once(ctx):
            super().run(ctx)


@contextmanager
def _at_once(ctx: Context) -> Iterator[None]:
    """Makes consequences happen at once, and leaves waiting those that are due at the round's end."""
    state = ctx.state
    ledger = state.ledger
    deferring = state.deferring
    state.ledger = []
    state.deferring = False
    yield
    state.ledger = ledger
    state.deferring = deferring


def _check_known(sort: str, name: str, things: Collection[str]) -> None:
    if name not in things:
        raise Refused("no_such_thing", sort=say(f"deed.sort.{sort}"), name=name)


def _check_room(cells: grid.Rows, at: Pos) -> None:
    if grid.cell(cells, at) not in terrain.WALKABLE:
        raise Refused("no_room_to_stand")


def _aimed(ctx: Context, label: Phrase, at: Pos) -> Quote:
    return Quote(label, at=at, aim=Aim(at, limits.GRID_SIDE * CELL_FEET, [at]))


class SpawnMonsters(WorldChange, tag="ref.spawn"):
    where: ClassVar[Literal["map"]] = "map"
    kind: str
    at: Pos
    count: Annotated[int, Meta(ge=1, le=100)] = 1

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        _check_known("monster", self.kind, ctx.things.monsters)
        _check_room(ctx.here.cells, self.at)

    def describe(self, ctx: Context) -> Phrase:
        kind = ctx.things.monsters[self.kind]
        return say("deed.spawn", n=self.count, name=kind.name if self.count == 1 else kind.plural)

    def quote(self, ctx: Context) -> Quote:
        return _aimed(ctx, self.describe(ctx), self.at)

    def act(self, ctx: Context) -> None:
        band = monsters.spawn(ctx, [Lot(self.kind, self.count)], self.at)
        if band and ctx.state.fight:
            band.attitude = "hostile"
            band.heading = ctx.leader.at


class Teleport(WorldChange, tag="ref.teleport"):
    """Moves the party, or in a fight `who`, to a cell of any level. With no cell, it goes to the stairs."""

    where: ClassVar[Literal["map"]] = "map"
    at: Pos | None = None
    level: str = ""
    who: int = 0

    def _goal(self, ctx: Context) -> tuple[str, Pos]:
        site = ctx.sites[self.level or ctx.state.site]
        cells = ctx.state.sites[site.id].cells if site.id in ctx.state.sites else site.cells
        at = self.at
        if not at:
            landings = site.stairs or grid.find(cells, terrain.WALKABLE)
            at = next(iter(landings), site.start)
        _check_room(cells, at)
        return site.id, at

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        _check_known("level", self.level or ctx.state.site, ctx.sites)
        level, at = self._goal(ctx)
        if level != ctx.state.site and (
            ctx.state.fight or self.who or ctx.site.outdoors or ctx.sites[level].outdoors
        ):
            raise Refused("not_here")
        if (ctx.state.fight or self.who) and movement.occupant(ctx, at):
            raise Refused("no_room_to_stand")
        if self.who and _creature(ctx, self.who).is_hero and not ctx.state.fight:
            raise Refused("not_here")

    def _mover(self, ctx: Context) -> Creature | None:
        """The one creature to move, or None for the whole party."""
        if self.who:
            return _creature(ctx, self.who)
        return ctx.actor if ctx.state.fight else None

    def describe(self, ctx: Context) -> Phrase:
        mover = self._mover(ctx)
        return say("deed.teleport", who=ctx.name(mover) if mover else say("name.the_party"))

    def quote(self, ctx: Context) -> Quote:
        return _aimed(ctx, self.describe(ctx), self._goal(ctx)[1])

    def act(self, ctx: Context) -> None:
        level, at = self._goal(ctx)
        if mover := self._mover(ctx):
            mover.at = at
            return
        for who in ctx.state.party:
            who.waiting = False
        if level != ctx.state.site:
            journey = ctx.state.journey
            journey.at = journey.believed = ctx.land.door_of(level) if ctx.land else None
        expedition.arrive(ctx, level, at)


def _creature(ctx: Context, number: int) -> Creature:
    """The living character or the monster that has this id."""
    present = [who for who in ctx.state.party if not who.death]
    if ctx.on_a_map:
        present += ctx.monsters
    for who in present:
        if who.id == number:
            return who
    raise Refused("no_such_target")


class GiveItem(WorldChange, tag="ref.give"):
    kind: str
    who: int
    count: Number = 1

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        _check_known("item", self.kind, ctx.things.items)
        if not _creature(ctx, self.who).is_hero:
            raise Refused("no_such_target")

    def describe(self, ctx: Context) -> Phrase:
        what = inventory.label_with_article(ctx.things.items[self.kind], self.count)
        return say("deed.give", what=what, who=ctx.name(_creature(ctx, self.who)))

    def act(self, ctx: Context) -> None:
        for item in inventory.create_loot(ctx, [Lot(self.kind, self.count)]):
            inventory.give(ctx.rules, _creature(ctx, self.who), item)


class CreatureChange(WorldChange):
    who: int

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        _creature(ctx, self.who)


class WoundCreature(CreatureChange, tag="ref.wound"):
    where: ClassVar[Literal["out"]] = "out"
    points: Number

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.wound", who=ctx.name(_creature(ctx, self.who)), n=self.points)

    def act(self, ctx: Context) -> None:
        damage.wound(ctx, _creature(ctx, self.who), self.points, say("name.referee"))


class HealCreature(CreatureChange, tag="ref.heal"):
    """Heals at once, even in the middle of a round, and even someone whom the rules have given up."""

    points: Number

    def describe(self, ctx: Context) -> Phrase:
        who = _creature(ctx, self.who)
        return say("deed.heal", who=ctx.name(who), n=min(self.points, who.max_hp - who.hp))

    def act(self, ctx: Context) -> None:
        who = _creature(ctx, self.who)
        for condition in list(who.conditions):
            if ctx.things.conditions[condition.kind].incurable:
                damage.cure(ctx, who, condition.kind)
        ctx.rules.settle_hit_points(ctx, who, [Consequence(who.id, "heal", say("name.referee"), self.points)])


class SetCondition(CreatureChange, tag="ref.condition"):
    """Gives a condition for so many `rounds`, or with none until it is ended. With `off`, ends it."""

    condition: str
    rounds: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    off: bool = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        _check_known("condition", self.condition, ctx.things.conditions)
        if ctx.state.home and not self.off:
            raise Refused("not_here")

    def describe(self, ctx: Context) -> Phrase:
        who = ctx.name(_creature(ctx, self.who))
        name = ctx.things.conditions[self.condition].name
        return say("deed.cure" if self.off else "deed.afflict", who=who, name=name)

    def act(self, ctx: Context) -> None:
        who = _creature(ctx, self.who)
        if self.off:
            damage.cure(ctx, who, self.condition)
        else:
            damage.afflict(ctx, who, self.condition, say("name.referee"), self.rounds * ROUND)


class AdvanceClock(WorldChange, tag="ref.clock"):
    """Passes time. Lights burn and conditions run out, but nothing is rolled for wandering monsters."""

    minutes: Annotated[int, Meta(ge=1, le=100_000)]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.state.fight:
            raise Refused("fight_first")

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.clock", time=span(self.minutes * MINUTE))

    def act(self, ctx: Context) -> None:
        if ctx.state.home:
            ctx.push(days.Stay(ctx.state.clock + self.minutes * MINUTE))
        else:
            timekeeping.spend_ticks(ctx, self.minutes * MINUTE * TICKS_A_SECOND, exposure=0)


VERBS: dict[str, type[Command]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        SetMode,
        SetDice,
        SetOption,
        SpawnMonsters,
        Teleport,
        GiveItem,
        WoundCreature,
        HealCreature,
        SetCondition,
        AdvanceClock,
    )
}
