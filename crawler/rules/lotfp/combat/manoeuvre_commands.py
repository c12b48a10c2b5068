"""Rounds spent on something other than a blow: parrying, reloading, aiming, holding and rummaging."""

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
from crawler.rules.lotfp.combat import (
    action_costs,
    armour_class,
    attack_odds,
    attack_plans,
    initiative,
    parrying,
    weapons,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.attack_odds import Blow
from crawler.rules.lotfp.tables import tables_of


class Parry(Command, tag="parry"):
    """Rule `fight.parry`, on the hero's own turn."""

    def check(self, ctx: Context) -> None:
        if not parrying.has_whole_round(ctx, ctx.actor):
            raise Refused("moved_already")

    def quote(self, ctx: Context) -> Quote:
        bonus = armour_class.parry_bonus(tables_of(ctx), ctx.actor)
        return Quote(say("option.parry", n=bonus), rule="fight.parry")

    def run(self, ctx: Context) -> None:
        parrying.parry(ctx, ctx.actor)


class Reload(Command, tag="reload"):
    def check(self, ctx: Context) -> None:
        if not sheets.round_state(ctx.actor).reloading:
            raise Refused("loaded")
        wrestling_holds.check_not_held(ctx.actor)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.reload", n=sheets.round_state(ctx.actor).reloading), rule="gear.tables")

    def run(self, ctx: Context) -> None:
        action_costs.reload(ctx, ctx.actor)


class TakeAim(Command, tag="aim"):
    """Rule `fight.aim`: a whole round without DEX to AC, for a bonus to the next shot at that target."""

    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(foe.id) for foe in fights.targets(ctx)]

    def _shot(self, ctx: Context) -> Blow:
        """The shot that could be taken next round, if nothing moves."""
        who = ctx.actor
        target = fight_commands.visible_foe(ctx, self.target)
        for item in inventory.held(who):
            if not weapons.by_id(ctx, who, item.id).stats.melee:
                plan = attack_plans.plan_attack(ctx, who, target, item.id)
                if not plan.path:
                    return replace(plan.blow, aimed=True)
        raise Refused("nothing_to_aim")

    def check(self, ctx: Context) -> None:
        self._shot(ctx)
        aiming_already = sheets.round_state(ctx.actor).aiming == self.target
        if aiming_already or not parrying.has_whole_round(ctx, ctx.actor):
            raise Refused("takes_whole_round")

    def quote(self, ctx: Context) -> Quote:
        target = ctx.creature(self.target)
        label = say("option.aim", foe=ctx.name(target), where=mapping.whither(ctx, target.at))
        chance = attack_odds.chance_to_hit(ctx, self._shot(ctx), ctx.actor.at)
        detail = say("detail.aim", n=tables_of(ctx).combat.aim)
        return Quote(label, chance=chance, detail=[detail], at=target.at, rule="fight.aim")

    def run(self, ctx: Context) -> None:
        sheets.spend_round(ctx.actor)
        sheets.round_state(ctx.actor).aiming = self.target
        ctx.emit("fight.aims", rule="fight.aim", who=ctx.actor.name, foe=ctx.name(ctx.creature(self.target)))


class HoldAttack(Command, tag="hold"):
    """Rule `fight.hold`: keeps an attack for the first foe to come within reach or range this round."""

    def check(self, ctx: Context) -> None:
        if not weapons.ids_in_hand(ctx, ctx.actor):
            raise Refused("not_at_hand")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.hold"), detail=[say("detail.hold")], rule="fight.hold")

    def run(self, ctx: Context) -> None:
        state = sheets.round_state(ctx.actor)
        state.acted = True
        state.holding = True
        state.rummaging = 0
        ctx.emit("fight.holds", rule="fight.hold", tone="quiet", who=ctx.actor.name)


class HoldAction(Command, tag="delay"):
    """Rule `fight.hold`: puts off the whole action, to take it at the same moment as `until` takes theirs."""

    until: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in (*fights.targets(ctx), *ctx.walkers)]

    def _slot(self, ctx: Context) -> initiative.InitiativeSlot:
        """The place in this round of the one who is waited for."""
        if all(who.id != self.until for who in (*fights.targets(ctx), *ctx.walkers)):
            raise Refused("no_such_target")
        order = initiative.order_of(ctx)
        for slot in order.slots[order.begun :]:
            if self.until in slot.who:
                return slot
        raise Refused("not_acting_later", who=ctx.name(ctx.creature(self.until)))

    def check(self, ctx: Context) -> None:
        self._slot(ctx)

    def quote(self, ctx: Context) -> Quote:
        awaited = ctx.creature(self.until)
        label = say("option.delay", who=ctx.name(awaited), where=mapping.whither(ctx, awaited.at))
        segment = self._slot(ctx).segment
        when = "" if segment == initiative.SURPRISE_SEGMENT else say("detail.on_segment", n=segment)
        return Quote(label, detail=[say("detail.delay")], at=awaited.at, rule="fight.hold", cost=when)

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        order = initiative.order_of(ctx)
        order.slots[order.begun - 1].who.remove(who.id)
        self._slot(ctx).who.append(who.id)
        sheets.round_state(who).delaying = True
        awaited = ctx.name(ctx.creature(self.until))
        ctx.emit("fight.delays", rule="fight.hold", tone="quiet", who=who.name, whom=awaited)


class Rummage(Command, tag="rummage"):
    """Rule `fight.item`: digging an item out of the pouch or pack takes rounds. Anything else gives it up."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for item in ctx.actor.items:
            kind = ctx.kind_of(item)
            if kind.use or kind.shield or weapons.stats_of(ctx, item):
                yield cls(item.id)

    def _item(self, ctx: Context) -> Item:
        found = inventory.find_item([ctx.actor], self.item)
        if not found:
            raise Refused("no_such_item")
        _, item = found
        if item.slot not in tables_of(ctx).combat.rummage:
            raise Refused("no_such_item")
        if not ctx.rules.hands_needed(ctx.actor, ctx.kind_of(item)):
            raise Refused("cannot_wield", who=ctx.actor.name, item=ctx.kind_of(item).name)
        return item

    def _is_under_way(self, ctx: Context) -> bool:
        state = sheets.round_state(ctx.actor)
        return state.rummaging != 0 and state.seeking == self.item

    def check(self, ctx: Context) -> None:
        self._item(ctx)
        wrestling_holds.check_not_held(ctx.actor)

    def quote(self, ctx: Context) -> Quote:
        item = self._item(ctx)
        if self._is_under_way(ctx):
            cost = say("detail.rounds", n=sheets.round_state(ctx.actor).rummaging)
        else:
            cost = say("detail.rounds", n=tables_of(ctx).combat.rummage[item.slot])
        label = say("option.rummage", item=ctx.kind_of(item).name)
        return Quote(label, detail=[say("detail.off_guard")], rule="fight.item", cost=cost)

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        item = self._item(ctx)
        if not self._is_under_way(ctx):
            dice = tables_of(ctx).combat.rummage[item.slot]
            roll = ctx.roll(amount("fight.item", say("roll.rounds"), dice))
            state = sheets.round_state(who)
            state.seeking = item.id
            state.rummaging = roll.total
            ctx.emit("fight.rummages", rolls=[roll], who=who.name, item=ctx.kind_of(item).name, n=roll.total)
        wrestling_holds.let_go(ctx, who)
        action_costs.rummage(ctx, who)
