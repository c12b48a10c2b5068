"""Commands in a fight that every rule set allows. The rule set says what each costs."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.core.geometry import DIRECTIONS, Direction, Pos, step
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check
from crawler.engine.combat import fights, foe_choice, movement, order_commands, orders, walking_up
from crawler.engine.combat.retreat_commands import Flee
from crawler.engine.dungeon import door_commands, door_handling_commands, obstacle_commands
from crawler.engine.items import inventory, inventory_commands, magic_item_commands
from crawler.engine.magic import casting_commands
from crawler.engine.map import lighting, lighting_commands, mapping, torches
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import ActionKind, Challenge
from crawler.engine.model.steps import Decision
from crawler.engine.monsters import monsters
from crawler.engine.wilderness import travel_commands
from crawler.world import terrain


class MemberTurn(Tagged, Decision):
    """One member may move and act. The rule set says with which commands."""

    who: int

    def actor(self) -> int:
        return self.who

    def mode(self) -> str:
        return "turn"


def visible_foe(ctx: Context, creature_id: int) -> Creature:
    """The foe with this id, if the party can aim at it. Otherwise raises `Refused`."""
    for foe in fights.targets(ctx):
        if foe.id == creature_id:
            return foe
    raise Refused("no_such_target")


class AutoRound(Command, tag="auto"):
    """The game plays the rest of this round for the party, stopping if the fight changes."""

    def quote(self, ctx: Context) -> Quote:
        if standing := orders.names(ctx):
            return Quote(say("option.auto_by_orders", orders=standing))
        if foe_choice.is_hopeless(ctx, foe_choice.standing_foes(ctx)):
            return Quote(say("option.auto"), detail=[say("detail.hopeless")], drawbacks={Drawback.FUTILE})
        return Quote(say("option.auto"))

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.auto = fight.round


class FightAction(Command):
    """Mixed in before an ordinary command, so that it costs what the rule set charges in a fight."""

    group: ClassVar[str] = "act"
    action: ClassVar[ActionKind]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        ctx.rules.action_cost(ctx, ctx.actor, self.action)

    def quote(self, ctx: Context) -> Quote:
        quote = super().quote(ctx)
        price = ctx.rules.action_cost(ctx, ctx.actor, self.action)
        return replace(quote, seconds=0, detail=[price, *quote.detail])

    def run(self, ctx: Context) -> None:
        ctx.rules.pay_for_action(ctx, ctx.actor, self.action)
        super().run(ctx)


class OpenInFight(FightAction, door_commands.Open, tag="open"):
    action: ClassVar[ActionKind] = "door"


class CloseInFight(FightAction, door_handling_commands.Close, tag="close"):
    action: ClassVar[ActionKind] = "door"


class StepInFight(Command):
    """Moves one cell. Stepping into a foe attacks it, into a friend swaps places, and into a door tries to
    open it. Each rule set fills in the first four methods.
    """

    group: ClassVar[str] = "step"
    dir: Direction
    risk: bool = False

    def attack(self, foe: Creature) -> Command:
        raise NotImplementedError

    def check_step(self, ctx: Context, goal: Pos) -> None:
        raise NotImplementedError

    def quote_step(self, ctx: Context, label: Phrase, goal: Pos) -> Quote:
        raise NotImplementedError

    def take_step(self, ctx: Context, goal: Pos) -> None:
        raise NotImplementedError

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(direction) for direction in DIRECTIONS]

    def _goal(self, ctx: Context) -> Pos:
        return step(ctx.actor.at, self.dir)

    def _bump_command(self, ctx: Context) -> Command | None:
        """The attack or the try at a door that this step stands for, if something is in the way."""
        goal = self._goal(ctx)
        for foe in monsters.perceived(ctx):
            if foe.at == goal:
                return self.attack(foe)
        return OpenInFight(goal) if mapping.known(ctx, goal) in terrain.SHUT_DOORS else None

    def check(self, ctx: Context) -> None:
        if bump := self._bump_command(ctx):
            bump.check(ctx)
        else:
            movement.check_step(ctx, ctx.actor, self._goal(ctx), risk=self.risk)
            self.check_step(ctx, self._goal(ctx))

    def quote(self, ctx: Context) -> Quote:
        if bump := self._bump_command(ctx):
            return bump.quote(ctx)
        return self.quote_step(ctx, say("option.move", way=say(f"compass.{self.dir}")), self._goal(ctx))

    def run(self, ctx: Context) -> None:
        if bump := self._bump_command(ctx):
            bump.run(ctx)
        else:
            self.take_step(ctx, self._goal(ctx))


class WalkInFight(Command):
    """Walks to any cell that the actor can still reach. There are too many of those to offer."""

    to: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return []

    def check(self, ctx: Context) -> None:
        if self.to == ctx.actor.at or self.to not in ctx.rules.reach(ctx, ctx.actor):
            raise Refused("too_far")


def at_hand(who: Creature) -> list[Item]:
    """The items that can be used without opening a pack."""
    return [item for item in who.items if item.slot in ("hands", "belt")]


class UseInFight(FightAction, inventory_commands.Use, tag="use"):
    action: ClassVar[ActionKind] = "use"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        usable = [item for item in at_hand(ctx.actor) if ctx.kind_of(item).use]
        return [cls(item.id, who.id) for item in usable for who in ctx.state.party]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if self.found(ctx)[1] not in at_hand(ctx.actor):
            raise Refused("not_at_hand")
        if self.patient(ctx).site != ctx.state.site:
            raise Refused("out_of_reach")
        self._walk(ctx)

    def _walk(self, ctx: Context) -> Command | None:
        return walking_up.walk_to(ctx, self.patient(ctx).at, self.action)

    def quote(self, ctx: Context) -> Quote:
        return walking_up.with_walk(ctx, super().quote(ctx), self._walk(ctx))

    def run(self, ctx: Context) -> None:
        if walk := self._walk(ctx):
            walking_up.walk_and_then(ctx, walk, self, self.patient(ctx).at)
        else:
            super().run(ctx)


class PickUpWeapon(Command):
    """Snatches up a weapon, a shield or a burning light from the floor."""

    item: int

    @classmethod
    def _lying(cls, ctx: Context) -> list[tuple[Pos, Item]]:
        """What is worth grabbing nearby. Items that the adventure placed are left, as they may be trapped."""
        found = []
        for at in mapping.points_of_interest(ctx):
            for item in ctx.here.piles.get(at, []):
                kind = ctx.kind_of(item)
                if (item.lit_until or kind.weapon or kind.shield) and not ctx.site.place(at).items:
                    found.append((at, item))
        return found

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in cls._lying(ctx)]

    def _found(self, ctx: Context) -> tuple[Pos, Item]:
        for at, item in self._lying(ctx):
            if item.id == self.item and ctx.rules.hands_needed(ctx.actor, ctx.kind_of(item)):
                return at, item
        raise Refused("no_such_item")

    def check(self, ctx: Context) -> None:
        self._found(ctx)

    def quote(self, ctx: Context) -> Quote:
        at, item = self._found(ctx)
        return Quote(say("option.grab", item=ctx.kind_of(item).name), at=at)

    def run(self, ctx: Context) -> None:
        item = inventory.hold(ctx, ctx.actor, inventory.pick_up(ctx, *self._found(ctx), 1))
        ctx.emit("hands.rescued", who=ctx.actor.name, item=inventory.name_of(ctx, item))


class Grab(FightAction, PickUpWeapon, tag="grab"):
    action: ClassVar[ActionKind] = "grab"


class LightInFight(FightAction, lighting_commands.Light, tag="light"):
    """Lights one of the actor's own lights, when the party is fighting in the dark."""

    action: ClassVar[ActionKind] = "light"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        if lighting.carried_lights(ctx):
            return []
        one_of_each = {item.kind: item for item in ctx.actor.items if torches.can_burn(ctx, item)}
        return [cls(item.id, ctx.actor.id) for item in one_of_each.values()]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if self.spare(ctx)[0] is not ctx.actor or self.bearer(ctx) is not ctx.actor:
            raise Refused("not_at_hand")


class PourOilInFight(FightAction, obstacle_commands.PourOil, tag="pour"):
    action: ClassVar[ActionKind] = "fire"

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not any("oil" in ctx.kind_of(item).tools for item in at_hand(ctx.actor)):
            raise Refused("not_at_hand")


class SlipOutOfSight(Command):
    """Out of every foe's sight, or in the dark, a member may hide even in the middle of a fight."""

    def _stealth(self, ctx: Context) -> Check:
        check = ctx.rules.challenge(ctx, Challenge("stealth", ctx.actor))
        if not check or not check.chance():
            raise Refused("no_chance")
        return check

    def check(self, ctx: Context) -> None:
        who = ctx.actor
        carries_a_light = any(item.lit_until for item in who.items)
        if who.hidden or carries_a_light or fights.is_exposed(ctx, who):
            raise Refused("nowhere_to_hide")
        self._stealth(ctx)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.slip"), chance=self._stealth(ctx).chance(), rule="skill.stealth")

    def run(self, ctx: Context) -> None:
        roll = ctx.roll(self._stealth(ctx), purpose="stealth")
        ctx.actor.hidden = roll.passed
        ctx.emit(
            "stealth.hides" if roll.passed else "stealth.fails",
            rule="skill.stealth",
            rolls=[roll],
            who=ctx.actor.name,
        )


class HideInFight(FightAction, SlipOutOfSight, tag="hide"):
    action: ClassVar[ActionKind] = "hide"


SHARED_COMMANDS: list[type[Command]] = [
    UseInFight,
    magic_item_commands.Invoke,
    magic_item_commands.Drink,
    casting_commands.Rouse,
    travel_commands.Dismount,
    LightInFight,
    Grab,
    OpenInFight,
    CloseInFight,
    PourOilInFight,
    HideInFight,
    Flee,
    order_commands.GiveOrder,
    order_commands.SetRole,
    order_commands.SetDrill,
]
