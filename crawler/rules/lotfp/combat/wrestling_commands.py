"""The command to wrestle a foe."""

from collections.abc import Iterable
from typing import Self

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.combat import fight_commands, fights, movement
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_plans, wrestling, wrestling_holds
from crawler.rules.lotfp.combat.wrestling import WrestlingGoal
from crawler.rules.lotfp.tables import tables_of


class Wrestle(Command, tag="wrestle"):
    """Rule `fight.wrestle`. A hold or a disarm takes both hands, so whatever is in them is dropped.

    The wrestler walks up to the foe first if need be, as an attacker does.
    """

    target: int
    aim: WrestlingGoal = "hold"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(foe.id, goal) for foe in fights.targets(ctx) for goal in ("escape", "hold", "disarm")]

    def _walk(self, ctx: Context) -> list[Pos] | None:
        """The steps to the foe's side. None if they cannot get there in this round."""
        who = ctx.actor
        at = ctx.creature(self.target).at
        if movement.can_touch(ctx, who.at, at):
            return []
        steps = attack_plans.steps_left(ctx, who)
        routes = movement.routes(ctx, who)
        return movement.way_to(ctx, who, routes, steps, lambda cell: movement.can_touch(ctx, cell, at))

    def check(self, ctx: Context) -> None:
        who = ctx.actor
        target = fight_commands.visible_foe(ctx, self.target)
        if not ctx.is_able(target):
            raise Refused("out_of_reach")
        holder = sheets.round_state(who).held_by
        if holder and not (self.aim == "escape" and holder == target.id):
            raise Refused("held_fast")
        if self.aim == "escape" and not holder:
            raise Refused("no_such_choice")
        if self.aim == "disarm" and not wrestling.can_be_disarmed(ctx, target):
            raise Refused("no_such_choice")
        if self._walk(ctx) is None:
            raise Refused("too_far")

    def _items_to_drop(self, ctx: Context) -> list[Item]:
        return [] if self.aim == "escape" else inventory.held(ctx.actor)

    def quote(self, ctx: Context) -> Quote:
        who = ctx.actor
        target = ctx.creature(self.target)
        chance = wrestling.chance_to_win(ctx, who, target)
        detail: list[str | Phrase] = []
        if path := self._walk(ctx) or []:
            detail.append(say("detail.walk", feet=len(path) * CELL_FEET))
        if dropped := self._items_to_drop(ctx):
            detail.append(say("detail.drops", items=listed(inventory.name_of(ctx, item) for item in dropped)))
        if self.aim == "hold":
            wins_to_pin = tables_of(ctx).combat.pins - sheets.round_state(target).holds
            detail.append(say("detail.pins", n=wins_to_pin))
        label = say(f"option.wrestle_{self.aim}", foe=ctx.name(target))
        return Quote(
            label,
            chance=chance,
            detail=detail,
            at=target.at,
            path=path,
            rule="fight.wrestle",
            drawbacks={Drawback.DROPS_ITEMS} if dropped else set(),
        )

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        target = ctx.creature(self.target)
        if wrestling_holds.victim_of(ctx, who) is not target:
            wrestling_holds.let_go(ctx, who)
        if path := self._walk(ctx):
            attack_plans.MoveAlongPath(who.id, path, logged=True).run(ctx)
            # A trap may have stopped them on the way, or carried the party out of the fight.
            if not (ctx.state.fight and ctx.is_able(who) and movement.can_touch(ctx, who.at, target.at)):
                return
        for item in self._items_to_drop(ctx):
            inventory.drop(ctx, who, item)
        wrestling.begin(ctx, who, target, self.aim)
