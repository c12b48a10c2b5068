"""What the party may do in its half of the round."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.combat import fight_commands, fights, movement
from crawler.engine.combat.reactions import SetPolicy
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, phases, tactics, walking
from crawler.rules.d12.combat.first_aid_commands import FirstAid
from crawler.rules.d12.magic.power_commands import Cast, UseSkill
from crawler.rules.d12.tables import tables_of


class Turn(fight_commands.MemberTurn, tag="d12.turn"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        deeds: list[type[Command]] = [FirstAid, *fight_commands.SHARED_COMMANDS, Ready, PutAway]
        return [
            fight_commands.AutoRound,
            Keep,
            Attack,
            UseSkill,
            Cast,
            *deeds,
            Select,
            EndPhase,
            Move,
            Travel,
            SetPolicy,
        ]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.actions", who=ctx.actor.name, n=sheets.standing(ctx.actor).actions)


class Attack(Command, tag="attack"):
    """Walks into range if need be. Each point of `focus` is one more action, for +1 on the die."""

    target: int
    weapon: int | None = None
    focus: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        who = ctx.actor
        arms = [
            arm for arm in attack_odds.arms(ctx, who) if arm == attack_odds.together_with(ctx, who, arm)[0]
        ]
        for foe in fights.targets(ctx):
            for arm in arms:
                if plan := attack_plans.possible(ctx, who, foe, arm):
                    spare = sheets.standing(who).actions - plan.actions
                    yield from (cls(foe.id, arm.id, focus) for focus in range(spare + 1))

    def plan(self, ctx: Context) -> attack_plans.Plan:
        who, target = ctx.actor, fight_commands.visible_foe(ctx, self.target)
        arm = next((arm for arm in attack_odds.arms(ctx, who) if self.weapon in (None, arm.id)), None)
        if not arm:
            raise Refused("not_in_hand")
        return attack_plans.plan_attack(ctx, who, target, arm, self.focus)

    def check(self, ctx: Context) -> None:
        self.plan(ctx)

    def quote(self, ctx: Context) -> Quote:
        plan, who, target = self.plan(ctx), ctx.actor, ctx.creature(self.target)
        chance, grades = attack_odds.spread(ctx, plan.swing)
        verb, where = "shoot" if plan.arms[0].weapon.missile else "attack", mapping.whither(ctx, target.at)
        arm = listed(
            [*(arm.name for arm in plan.arms), *([say("detail.focus", n=self.focus)] if self.focus else [])]
        )
        figures = say(
            "detail.wounds", figures=listed(str(attack_odds.damage(who, plan.arms[0], n)) for n in (1, 2, 3))
        )
        walk = [say("detail.walk", feet=len(plan.path) * CELL_FEET)] if plan.path else []
        detail = [grades, figures, *walk, *walking.warning(ctx, who, plan.path)]
        label = say(f"option.{verb}", foe=ctx.name(target), where=where, arm=arm)
        rule = "d12.focus-attack" if self.focus else "d12.attack"
        return Quote(label, 0, chance, detail, target.at, rule, plan.path, phases.actions(plan.actions))

    def run(self, ctx: Context) -> None:
        attack_plans.carry_out(ctx, self.plan(ctx))


def _walk_quote(ctx: Context, label: Phrase, path: list[Pos]) -> Quote:
    cost = phases.actions(walking.path_cost(ctx, ctx.actor, path))
    return Quote(label, detail=walking.warning(ctx, ctx.actor, path), rule="d12.move", path=path, cost=cost)


class Move(fight_commands.StepInFight, tag="move"):
    def attack(self, foe: Creature) -> Command:
        return Attack(foe.id)

    def check_step(self, ctx: Context, goal: Pos) -> None:
        cost = walking.entry_cost(ctx, ctx.actor, goal)
        phases.need_actions(ctx.actor, cost)
        if walking.budget(ctx, ctx.actor) < cost:
            raise Refused("no_move_left", who=ctx.actor.name)

    def quote_step(self, ctx: Context, label: Phrase, goal: Pos) -> Quote:
        return _walk_quote(ctx, label, [goal])

    def take_step(self, ctx: Context, goal: Pos) -> None:
        ctx.push(walking.Stride(ctx.actor.id, [goal], swaps=True))


def reach(ctx: Context, who: Creature) -> list[Pos]:
    return movement.standing_room(ctx, who, walking.routes(ctx, who), walking.budget(ctx, who))


class Travel(fight_commands.WalkInFight, tag="travel"):
    def _path(self, ctx: Context) -> list[Pos]:
        return walking.routes(ctx, ctx.actor).path(self.to)[1:]

    def quote(self, ctx: Context) -> Quote:
        path = self._path(ctx)
        return _walk_quote(ctx, say("option.walk", feet=len(path) * CELL_FEET), path)

    def run(self, ctx: Context) -> None:
        ctx.push(walking.Stride(ctx.actor.id, self._path(ctx)))


class Swap(Command):
    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        kinds = ((item, ctx.kind_of(item)) for item in ctx.actor.items)
        return [cls(item.id) for item, kind in kinds if kind.weapon or kind.shield or item.slot == "hands"]

    def found(self, ctx: Context, in_hand: bool) -> Item:
        found = inventory.find_item([ctx.actor], self.item)
        if not found or (found[1].slot == "hands") != in_hand or found[1].slot == "worn":
            raise Refused("no_such_item")
        return found[1]


class Ready(Swap, tag="ready"):
    """Takes an item in hand: an action for it, and one for each thing that has to be put away."""

    def check(self, ctx: Context) -> None:
        item = self.found(ctx, in_hand=False)
        if not ctx.rules.hands_needed(ctx.actor, ctx.kind_of(item)):
            raise Refused("cannot_wield", who=ctx.actor.name, item=ctx.kind_of(item).name)
        phases.need_actions(ctx.actor, tactics.swap_cost(ctx, ctx.actor, item))

    def quote(self, ctx: Context) -> Quote:
        item = self.found(ctx, in_hand=False)
        leaving = [
            inventory.name_of(ctx, other)
            for other in inventory.in_the_way(ctx.rules, ctx.actor, ctx.kind_of(item))
        ]
        detail = listed([say("detail.puts_away", items=listed(leaving))] if leaving else [])
        cost = phases.actions(tactics.swap_cost(ctx, ctx.actor, item))
        return Quote(
            say("option.stow_hands", item=ctx.kind_of(item).name), detail=detail, rule="d12.swap", cost=cost
        )

    def run(self, ctx: Context) -> None:
        tactics.ready(ctx, ctx.actor, self.found(ctx, in_hand=False))


class PutAway(Swap, tag="put_away"):
    def check(self, ctx: Context) -> None:
        self.found(ctx, in_hand=True)
        phases.need_actions(ctx.actor, tables_of(ctx).combat.swap)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.put_away", item=ctx.kind_of(self.found(ctx, in_hand=True)).name)
        return Quote(label, rule="d12.swap", cost=phases.actions(tables_of(ctx).combat.swap))

    def run(self, ctx: Context) -> None:
        who, item = ctx.actor, self.found(ctx, in_hand=True)
        sheets.standing(who).actions -= tables_of(ctx).combat.swap
        ctx.emit("d12.stows", "d12.swap", tone="quiet", who=who.name, item=inventory.name_of(ctx, item))
        inventory.stow(ctx, who, item)


def yet_to_act(ctx: Context) -> list[Creature]:
    return [who for who in ctx.walkers if sheets.standing(who).actions and not sheets.standing(who).done]


class Select(Command, tag="select"):
    """Hands the move to another member. With no `who`, to the next who has yet to finish."""

    group: ClassVar[str] = "party"
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in yet_to_act(ctx) if ctx.takes_orders(who)]

    def _chosen(self, ctx: Context) -> Creature:
        waiting = [who for who in yet_to_act(ctx) if ctx.takes_orders(who)]
        chosen = (
            member(ctx, self.who, waiting)
            if self.who
            else waiting[(waiting.index(ctx.actor) + 1) % len(waiting)]
        )
        if chosen is ctx.actor:
            raise Refused("nobody_else")
        return chosen

    def check(self, ctx: Context) -> None:
        self._chosen(ctx)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.select", who=self._chosen(ctx).name), rule="d12.round")

    def run(self, ctx: Context) -> None:
        phases.phases_of(ctx).chosen = self._chosen(ctx).id


def _end_turn(ctx: Context, who: Creature) -> None:
    standing = sheets.standing(who)
    standing.done = True
    ctx.emit("d12.keeps", "d12.actions", tone="quiet", who=who.name, n=standing.actions)


class Keep(Command, tag="wait"):
    """Ends this member's turn. What is left is kept for defence."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.keep", who=ctx.actor.name, n=sheets.standing(ctx.actor).actions), rule="d12.actions"
        )

    def run(self, ctx: Context) -> None:
        _end_turn(ctx, ctx.actor)


class EndPhase(Command, tag="end"):
    group: ClassVar[str] = "party"

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.end_phase"), rule="d12.actions")

    def run(self, ctx: Context) -> None:
        for who in yet_to_act(ctx):
            _end_turn(ctx, who)
