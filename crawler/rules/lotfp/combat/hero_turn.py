"""What a hero may do with their moment in the round."""

from collections.abc import Iterable
from typing import Self, get_args

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.combat import fight_commands, fights, movement
from crawler.engine.combat.reactions import SetPolicy
from crawler.engine.items import inventory
from crawler.engine.magic.casting_commands import CastPrepared
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import Style
from crawler.rules.lotfp.combat import (
    attack_odds,
    attack_plans,
    attack_steps,
    manoeuvre_commands,
    tactics,
    wrestling_commands,
    wrestling_holds,
)
from crawler.rules.lotfp.magic import free_hands_commands
from crawler.rules.lotfp.tables import tables_of


class Turn(fight_commands.MemberTurn, tag="lotfp.turn"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        special: list[type[Command]] = [
            manoeuvre_commands.Aim,
            manoeuvre_commands.Hold,
            wrestling_commands.Wrestle,
            manoeuvre_commands.Rummage,
        ]
        return [
            fight_commands.AutoRound,
            Attack,
            CastPrepared,
            free_hands_commands.FreeHands,
            Reload,
            Parry,
            Pass,
            *special,
            *fight_commands.SHARED_COMMANDS,
            Move,
            Travel,
            SetPolicy,
        ]

    def prompt(self, ctx: Context) -> Phrase:
        return say(
            "prompt.turn", who=ctx.actor.name, feet=attack_plans.steps_left(ctx, ctx.actor) * CELL_FEET
        )


class Attack(Command, tag="attack"):
    """Walks into range if need be. With no `weapon` it uses the best that is ready; 0 is fists."""

    target: int
    weapon: int | None = None
    throw: bool = False
    style: Style = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        weapons = attack_plans.weapons_at_hand(ctx, ctx.actor)
        melee = [item for item in weapons if (weapon := attack_odds.weapon_of(ctx, item)) and weapon.melee]
        for foe in fights.targets(ctx):
            yield from (cls(foe.id, item.id) for item in weapons)
            for item in [item for item in melee if item.slot == "hands"][:1]:
                yield from (cls(foe.id, item.id, style=style) for style in get_args(Style) if style)
            if not movement.can_touch(ctx, ctx.actor.at, foe.at):
                yield from (cls(foe.id, item.id, throw=True) for item in melee)
            if not any(item.slot == "hands" for item in melee):
                yield cls(foe.id, 0)

    def plan(self, ctx: Context) -> attack_plans.Plan:
        who, target = ctx.actor, fight_commands.visible_foe(ctx, self.target)
        ready = [item.id for item in attack_plans.weapons_at_hand(ctx, who)]
        if self.weapon and self.weapon not in ready:
            raise Refused("not_at_hand")
        weapon = self.weapon
        if weapon is None:
            arms = [item.id for item in attack_plans.weapons_at_hand(ctx, who) if ctx.kind_of(item).weapon]
            weapon = next(
                (n for n in arms if attack_plans.possible(ctx, who, target, n, self.throw, self.style)), 0
            )
        return attack_plans.plan_attack(ctx, who, target, weapon, self.throw, self.style)

    def check(self, ctx: Context) -> None:
        self.plan(ctx)

    def quote(self, ctx: Context) -> Quote:
        plan, who, target = self.plan(ctx), ctx.actor, ctx.creature(self.target)
        verb = self.style or ("shoot" if plan.arm.weapon.ammo else "throw" if plan.blow.missile else "attack")
        label = say(
            f"option.{verb}", foe=ctx.name(target), where=mapping.whither(ctx, target.at), arm=plan.arm.name
        )
        detail = [say("detail.damage", dice=plan.arm.weapon.damage)] if plan.arm.weapon.damage else []
        if (times := attack_odds.damage_times(ctx, plan.blow, target)) > 1:
            detail.append(say("detail.times", n=times))
        if self.style:
            detail.append(
                say("detail.own_ac", bonus=f"{attack_odds.style_numbers(tables_of(ctx), self.style)[1]:+d}")
            )
        if self.style == "charge" and attack_steps.may_parry(ctx, target):
            detail.append(say("detail.may_be_received"))
        if plan.blow.missile and (cover := attack_odds.cover_from(ctx, plan.origin, target)):
            detail.append(say("detail.cover", n=cover))
        if plan.path:
            detail.append(say("detail.walk", feet=len(plan.path) * CELL_FEET))
        if dropped := attack_plans.to_be_dropped(ctx, who, plan):
            detail.append(say("detail.drops", items=listed(inventory.name_of(ctx, item) for item in dropped)))
        if plan.blow.missile and any(other.is_hero for other in attack_odds.melee_around(ctx, who, target)):
            detail.append(say("detail.into_melee"))
        chance = attack_odds.chance_to_hit(ctx, plan.blow, plan.origin)
        return Quote(
            label,
            0,
            chance,
            listed(detail),
            target.at,
            attack_odds.rule_at_work(ctx, plan.blow, target, plan.origin),
            plan.path,
        )

    def run(self, ctx: Context) -> None:
        attack_plans.carry_out(ctx, self.plan(ctx))


class Move(fight_commands.StepInFight, tag="move"):
    def attack(self, foe: Creature) -> Command:
        return Attack(foe.id)

    def check_step(self, ctx: Context, goal: Pos) -> None:
        if not attack_plans.steps_left(ctx, ctx.actor):
            raise Refused("no_move_left", who=ctx.actor.name)

    def quote_step(self, ctx: Context, label: Phrase, goal: Pos) -> Quote:
        return Quote(label, rule="fight.move")

    def take_step(self, ctx: Context, goal: Pos) -> None:
        if (friend := movement.occupant(ctx, goal)) and friend.is_hero:
            friend.at = ctx.actor.at
        ctx.push(attack_plans.Advance(ctx.actor.id, [goal]))


def reach(ctx: Context, who: Creature) -> list[Pos]:
    return movement.standing_room(ctx, who, movement.routes(ctx, who), attack_plans.steps_left(ctx, who))


class Travel(fight_commands.WalkInFight, tag="travel"):
    def _path(self, ctx: Context) -> list[Pos]:
        return movement.routes(ctx, ctx.actor).path(self.to)[1:]

    def quote(self, ctx: Context) -> Quote:
        path = self._path(ctx)
        return Quote(say("option.walk", feet=len(path) * CELL_FEET), at=self.to, rule="fight.move", path=path)

    def run(self, ctx: Context) -> None:
        ctx.push(attack_plans.Advance(ctx.actor.id, self._path(ctx), logged=True))


class Parry(Command, tag="parry"):
    def check(self, ctx: Context) -> None:
        if not attack_steps.may_parry(ctx, ctx.actor):
            raise Refused("moved_already")

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.parry", n=attack_odds.parry_bonus(tables_of(ctx), ctx.actor)), rule="fight.parry"
        )

    def run(self, ctx: Context) -> None:
        attack_steps.parry(ctx, ctx.actor)


class Reload(Command, tag="reload"):
    def check(self, ctx: Context) -> None:
        if not sheets.standing(ctx.actor).reloading:
            raise Refused("loaded")
        wrestling_holds.check_free(ctx.actor)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.reload", n=sheets.standing(ctx.actor).reloading), rule="gear.tables")

    def run(self, ctx: Context) -> None:
        tactics.reload(ctx, ctx.actor)


class Pass(Command, tag="wait"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.pass", who=ctx.actor.name))

    def run(self, ctx: Context) -> None:
        standing = sheets.standing(ctx.actor)
        standing.acted, standing.rummaging = True, 0
