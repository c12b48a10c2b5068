"""Rounds spent on something other than a blow: aiming, holding and rummaging."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.core.phrase import say
from crawler.core.rolls import amount
from crawler.engine.combat import fight_commands, fights
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_odds, attack_plans, attack_steps, wrestling_holds
from crawler.rules.lotfp.combat.attack_odds import Blow
from crawler.rules.lotfp.combat.rummaging import rummage
from crawler.rules.lotfp.tables import tables_of


class Aim(Command, tag="aim"):
    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(foe.id) for foe in fights.targets(ctx)]

    def _shot(self, ctx: Context) -> Blow:
        """The one that could be taken next round, if nothing moves."""
        who, target = ctx.actor, fight_commands.visible_foe(ctx, self.target)
        for item in inventory.held(who):
            if not attack_odds.arm_of(ctx, who, item.id).weapon.melee:
                plan = attack_plans.plan_attack(ctx, who, target, item.id)
                if not plan.path:
                    return replace(plan.blow, aimed=True)
        raise Refused("nothing_to_aim")

    def check(self, ctx: Context) -> None:
        self._shot(ctx)
        if not attack_steps.may_parry(ctx, ctx.actor) or sheets.standing(ctx.actor).aiming == self.target:
            raise Refused("takes_whole_round")

    def quote(self, ctx: Context) -> Quote:
        target = ctx.creature(self.target)
        label = say("option.aim", foe=ctx.name(target), where=mapping.whither(ctx, target.at))
        chance = attack_odds.chance_to_hit(ctx, self._shot(ctx), ctx.actor.at)
        detail = say("detail.aim", n=tables_of(ctx).combat.aim)
        return Quote(label, 0, chance, [detail], target.at, "fight.aim")

    def run(self, ctx: Context) -> None:
        sheets.spend_round(ctx.actor)
        sheets.standing(ctx.actor).aiming = self.target
        ctx.emit("fight.aims", "fight.aim", who=ctx.actor.name, foe=ctx.name(ctx.creature(self.target)))


class Hold(Command, tag="hold"):
    """Keeps an attack for the first foe to come within reach or range this round."""

    def check(self, ctx: Context) -> None:
        if not any(attack_odds.weapon_of(ctx, item) for item in inventory.held(ctx.actor)):
            raise Refused("not_at_hand")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.hold"), detail=[say("detail.hold")], rule="fight.hold")

    def run(self, ctx: Context) -> None:
        standing = sheets.standing(ctx.actor)
        standing.acted, standing.holding, standing.rummaging = True, True, 0
        ctx.emit("fight.holds", "fight.hold", tone="quiet", who=ctx.actor.name)


class Rummage(Command, tag="rummage"):
    """Starts, or goes on, digging an item out of the pouch or pack. Doing anything else gives it up."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        def wanted(item: Item) -> bool:
            kind = ctx.kind_of(item)
            return bool(kind.use or kind.shield or attack_odds.weapon_of(ctx, item))

        return [cls(item.id) for item in ctx.actor.items if wanted(item)]

    def _found(self, ctx: Context) -> Item:
        found = inventory.find_item([ctx.actor], self.item)
        if not found or found[1].slot not in tables_of(ctx).combat.rummage:
            raise Refused("no_such_item")
        if not ctx.rules.hands_needed(ctx.actor, ctx.kind_of(found[1])):
            raise Refused("cannot_wield", who=ctx.actor.name, item=ctx.kind_of(found[1]).name)
        return found[1]

    def check(self, ctx: Context) -> None:
        self._found(ctx)
        wrestling_holds.check_free(ctx.actor)

    def quote(self, ctx: Context) -> Quote:
        item, standing = self._found(ctx), sheets.standing(ctx.actor)
        begun = standing.rummaging and standing.seeking == item.id
        cost = say(
            "detail.rounds", n=standing.rummaging if begun else tables_of(ctx).combat.rummage[item.slot]
        )
        label = say("option.rummage", item=ctx.kind_of(item).name)
        return Quote(label, detail=[say("detail.off_guard")], rule="fight.item", cost=cost)

    def run(self, ctx: Context) -> None:
        item, who, standing = self._found(ctx), ctx.actor, sheets.standing(ctx.actor)
        if not standing.rummaging or standing.seeking != item.id:
            roll = ctx.roll(
                amount("fight.item", say("roll.rounds"), tables_of(ctx).combat.rummage[item.slot])
            )
            standing.seeking, standing.rummaging = item.id, roll.total
            ctx.emit("fight.rummages", rolls=[roll], who=who.name, item=ctx.kind_of(item).name, n=roll.total)
        wrestling_holds.let_go(ctx, who)
        rummage(ctx, who)
