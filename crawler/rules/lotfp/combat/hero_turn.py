"""What a hero may do with their moment in the round."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.combat import fight_commands, fights, foe_choice, movement
from crawler.engine.combat.reactions import SetPolicy
from crawler.engine.items import inventory
from crawler.engine.magic import casting_commands
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import (
    armour_class,
    attack_odds,
    attack_plans,
    initiative,
    manoeuvre_commands,
    parrying,
    weapons,
    wrestling_commands,
)
from crawler.rules.lotfp.combat.attack_plans import AttackPlan
from crawler.rules.lotfp.magic import free_hands_commands
from crawler.rules.lotfp.tables import tables_of


class HeroTurn(fight_commands.MemberTurn, tag="lotfp.turn"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [
            fight_commands.AutoRound,
            Attack,
            casting_commands.CastPrepared,
            free_hands_commands.FreeHands,
            manoeuvre_commands.Reload,
            manoeuvre_commands.Parry,
            PassTurn,
            manoeuvre_commands.TakeAim,
            manoeuvre_commands.HoldAttack,
            manoeuvre_commands.HoldAction,
            wrestling_commands.Wrestle,
            manoeuvre_commands.Rummage,
            *fight_commands.SHARED_COMMANDS,
            PlayUntil,
            HeroStep,
            HeroWalk,
            SetPolicy,
        ]

    def prompt(self, ctx: Context) -> Phrase:
        feet_left = attack_plans.steps_left(ctx, ctx.actor) * CELL_FEET
        return say("prompt.turn", who=ctx.actor.name, feet=feet_left)


class Attack(Command, tag="attack"):
    """Walks into range if need be. With no `weapon` it uses the first at hand that can reach; 0 is fists."""

    target: int
    weapon: int | None = None
    throw: bool = False
    style: AttackStyle = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        at_hand = weapons.at_hand(ctx, ctx.actor)
        melee = [item for item in at_hand if weapons.by_id(ctx, ctx.actor, item.id).stats.melee]
        held = [item for item in melee if item.slot == "hands"]
        held_missiles = [item for item in at_hand if item.slot == "hands" and item not in melee]
        for foe in fights.targets(ctx):
            for item in at_hand:
                yield cls(foe.id, item.id)
            for item in (*held[:1], *held_missiles):
                yield from cls(foe.id, item.id)._in_each_stance()
            if held:
                yield cls(foe.id, held[0].id, style="charge")
            if not movement.can_touch(ctx, ctx.actor.at, foe.at):
                for item in melee:
                    yield cls(foe.id, item.id, throw=True)
                if held:
                    yield from cls(foe.id, held[0].id, throw=True)._in_each_stance()
            if not held:
                yield cls(foe.id, weapons.FISTS)

    def _in_each_stance(self) -> list[Self]:
        return [replace(self, style="press"), replace(self, style="defensive")]

    def plan(self, ctx: Context) -> AttackPlan:
        who = ctx.actor
        target = fight_commands.visible_foe(ctx, self.target)
        if self.weapon is None:
            for weapon_id in _weapons_to_try(ctx, who, target):
                if plan := attack_plans.plan_if_possible(
                    ctx, who, target, weapon_id, self.style, throw=self.throw
                ):
                    return plan
        weapon_id = self.weapon or weapons.FISTS
        if weapon_id != weapons.FISTS and all(item.id != weapon_id for item in weapons.at_hand(ctx, who)):
            raise Refused("not_at_hand")
        return attack_plans.plan_attack(ctx, who, target, weapon_id, self.style, throw=self.throw)

    def check(self, ctx: Context) -> None:
        self.plan(ctx)

    def quote(self, ctx: Context) -> Quote:
        plan = self.plan(ctx)
        target = ctx.creature(self.target)
        where = mapping.whither(ctx, target.at)
        drawbacks = _drawbacks(ctx, plan)
        return Quote(
            say(f"option.{_verb(plan)}", foe=ctx.name(target), where=where, arm=plan.weapon.name),
            chance=attack_odds.chance_to_hit(ctx, plan.blow, plan.origin),
            detail=_attack_details(ctx, plan, drawbacks),
            at=target.at,
            rule=attack_odds.rule_to_cite(ctx, plan.blow, target, plan.origin),
            path=plan.path,
            drawbacks=drawbacks,
        )

    def run(self, ctx: Context) -> None:
        attack_plans.carry_out(ctx, self.plan(ctx))


def _weapons_to_try(ctx: Context, who: Creature, target: Creature) -> list[int]:
    """Those at hand, with any that is known to be useless against this foe last."""

    def is_futile(weapon_id: int) -> bool:
        return foe_choice.is_futile(ctx, who, target, weapons.by_id(ctx, who, weapon_id).item)

    return sorted(weapons.ids_at_hand_without_flasks(ctx, who), key=is_futile)


def _verb(plan: AttackPlan) -> str:
    if plan.blow.style:
        return f"{plan.blow.style}_missile" if plan.blow.missile else plan.blow.style
    if plan.weapon.stats.ammo:
        return "shoot"
    return "throw" if plan.blow.missile else "attack"


def _drawbacks(ctx: Context, plan: AttackPlan) -> set[Drawback]:
    drawbacks = set()
    if foe_choice.is_futile(ctx, ctx.actor, ctx.creature(plan.blow.target), plan.weapon.item):
        drawbacks.add(Drawback.FUTILE)
    if attack_plans.items_to_drop(ctx, ctx.actor, plan):
        drawbacks.add(Drawback.DROPS_ITEMS)
    if plan.blow.missile:
        if not plan.weapon.stats.ammo:
            drawbacks.add(Drawback.THROWS_WEAPON)
        victims = attack_odds.possible_victims(ctx, ctx.actor, ctx.creature(plan.blow.target))
        if any(victim.is_hero for victim in victims):
            drawbacks.add(Drawback.FIRES_INTO_MELEE)
    return drawbacks


def _attack_details(ctx: Context, plan: AttackPlan, drawbacks: set[Drawback]) -> list[str | Phrase]:
    """What the player should know before choosing this attack."""
    blow = plan.blow
    who = ctx.actor
    target = ctx.creature(blow.target)
    details = foe_choice.remarks(ctx, who, target, plan.weapon.item)
    dice = weapons.damage_against(ctx, plan.weapon, target)
    if dice and Drawback.FUTILE not in drawbacks:
        details.append(say("detail.damage", dice=dice))
    times = attack_odds.damage_multiplier(ctx, blow, target)
    if times > 1:
        details.append(say("detail.times", n=times))
    if blow.style:
        own_ac = armour_class.style_bonus(tables_of(ctx), blow.style).ac
        details.append(say("detail.own_ac", bonus=f"{own_ac:+d}"))
    if blow.style == "charge" and parrying.has_whole_round(ctx, target):
        details.append(say("detail.may_be_received"))
    if blow.missile and (cover := attack_odds.cover_bonus(ctx, plan.origin, target)):
        details.append(say("detail.cover", n=cover))
    if plan.path:
        details.append(say("detail.walk", feet=len(plan.path) * CELL_FEET))
    if dropped := attack_plans.items_to_drop(ctx, who, plan):
        details.append(say("detail.drops", items=listed(inventory.name_of(ctx, item) for item in dropped)))
    if Drawback.FIRES_INTO_MELEE in drawbacks:
        details.append(say("detail.into_melee"))
    return details


class HeroStep(fight_commands.StepInFight, tag="move"):
    """Rule `fight.move`: one cell of the round's movement."""

    def attack(self, foe: Creature) -> Command:
        return Attack(foe.id)

    def check_step(self, ctx: Context, goal: Pos) -> None:
        if not attack_plans.steps_left(ctx, ctx.actor):
            raise Refused("no_move_left", who=ctx.actor.name)

    def quote_step(self, ctx: Context, label: Phrase, goal: Pos) -> Quote:
        return Quote(label, rule="fight.move")

    def take_step(self, ctx: Context, goal: Pos) -> None:
        ctx.push(attack_plans.MoveAlongPath(ctx.actor.id, [goal], swaps=True))


def reachable_cells(ctx: Context, who: Creature) -> list[Pos]:
    return movement.standing_room(ctx, who, movement.routes(ctx, who), attack_plans.steps_left(ctx, who))


class HeroWalk(fight_commands.WalkInFight, tag="travel"):
    """Rule `fight.move`: a walk to any cell that is still within reach."""

    def _path(self, ctx: Context) -> list[Pos]:
        return movement.routes(ctx, ctx.actor).path(self.to)[1:]

    def quote(self, ctx: Context) -> Quote:
        path = self._path(ctx)
        return Quote(say("option.walk", feet=len(path) * CELL_FEET), at=self.to, rule="fight.move", path=path)

    def run(self, ctx: Context) -> None:
        ctx.push(attack_plans.MoveAlongPath(ctx.actor.id, self._path(ctx), logged=True))


class PlayUntil(Command, tag="until"):
    """The game plays the round as far as this member's move, so that theirs can be made by hand."""

    group: ClassVar[str] = "party"
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.walkers]

    def check(self, ctx: Context) -> None:
        who = member(ctx, self.who)
        order = initiative.order_of(ctx)
        has_a_slot = any(who.id in slot.who for slot in order.slots[order.begun - 1 :])
        if who is ctx.actor or not has_a_slot or sheets.round_state(who).acted or not ctx.takes_orders(who):
            raise Refused("not_still_to_act", who=who.name)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.until", who=ctx.creature(self.who).name))

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.auto = fight.round
        fight.stop_for = self.who


class PassTurn(Command, tag="wait"):
    """Does nothing more this round. An aim is kept."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.pass", who=ctx.actor.name))

    def run(self, ctx: Context) -> None:
        state = sheets.round_state(ctx.actor)
        state.acted = True
        state.rummaging = 0
