"""The command to wrestle a foe."""

from collections.abc import Iterable
from typing import Self

from crawler.core.phrase import listed, say
from crawler.core.rolls import chance_to_beat
from crawler.engine.combat import fight_commands, fights, movement
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wrestling_holds
from crawler.rules.lotfp.combat.wrestling import Aim, begin, can_be_disarmed, strength, tie_share
from crawler.rules.lotfp.tables import tables_of


class Wrestle(Command, tag="wrestle"):
    """Takes both hands, so whatever is in them is dropped."""

    target: int
    aim: Aim = "hold"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(foe.id, aim) for foe in fights.targets(ctx) for aim in ("escape", "hold", "disarm")]

    def check(self, ctx: Context) -> None:
        who, target = ctx.actor, fight_commands.visible_foe(ctx, self.target)
        holder = sheets.standing(who).held_by
        if not movement.can_touch(ctx, who.at, target.at) or not ctx.is_able(target):
            raise Refused("out_of_reach")
        if holder != (target.id if self.aim == "escape" else 0):
            raise Refused("held_fast" if holder else "no_such_choice")
        if self.aim == "disarm" and not can_be_disarmed(ctx, target):
            raise Refused("no_such_choice")

    def quote(self, ctx: Context) -> Quote:
        who, target = ctx.actor, ctx.creature(self.target)
        chance = chance_to_beat(
            strength(ctx, who, target), strength(ctx, target, who), tie_share(ctx, who, target)
        )
        dropped = (
            [inventory.name_of(ctx, item) for item in inventory.held(who)] if self.aim != "escape" else []
        )
        detail = [say("detail.drops", items=listed(dropped))] * bool(dropped)
        if self.aim == "hold":
            detail.append(say("detail.pins", n=tables_of(ctx).combat.pins - sheets.standing(target).holds))
        return Quote(
            say(f"option.wrestle_{self.aim}", foe=ctx.name(target)),
            0,
            chance,
            listed(detail),
            target.at,
            "fight.wrestle",
        )

    def run(self, ctx: Context) -> None:
        for item in inventory.held(ctx.actor) if self.aim != "escape" else ():
            inventory.drop(ctx, ctx.actor, item)
        target = ctx.creature(self.target)
        if wrestling_holds.victim_of(ctx, ctx.actor) is not target:
            wrestling_holds.let_go(ctx, ctx.actor)
        begin(ctx, ctx.actor, target, self.aim)
