"""What the party may do in its half of the round."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.combat import fight_commands, fights, foe_choice, movement
from crawler.engine.combat.reactions import SetPolicy
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, phases, walking, weapons
from crawler.rules.d12.combat.first_aid_commands import FirstAid
from crawler.rules.d12.magic.power_commands import Cast, UseSkill
from crawler.rules.d12.tables import HEAVY, LETHAL, LIGHT, tables_of


class HeroTurn(fight_commands.MemberTurn, tag="d12.turn"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [
            fight_commands.AutoRound,
            KeepActions,
            Attack,
            UseSkill,
            Cast,
            FirstAid,
            *fight_commands.SHARED_COMMANDS,
            Ready,
            PutAway,
            Select,
            EndPhase,
            HeroStep,
            HeroWalk,
            SetPolicy,
        ]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.actions", who=ctx.actor.name, n=sheets.round_state(ctx.actor).actions)


class Attack(Command, tag="attack"):
    """Walks into range if need be. Each point of `focus` is one more action, for +1 on the die."""

    target: int
    weapon: int | None = None
    focus: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        who = ctx.actor
        # Two weapons that strike together are listed once, under the first.
        leading = [
            each for each in weapons.usable(ctx, who) if each == weapons.striking_with(ctx, who, each)[0]
        ]
        for foe in fights.targets(ctx):
            for weapon in (*leading, *weapons.flasks_at_hand(ctx, who)):
                if plan := attack_plans.plan_if_possible(ctx, who, foe, weapon):
                    for focus in range(attack_plans.spare_actions(who, plan) + 1):
                        yield cls(foe.id, weapon.id, focus)

    def plan(self, ctx: Context) -> attack_plans.AttackPlan:
        target = fight_commands.visible_foe(ctx, self.target)
        for weapon in (*weapons.usable(ctx, ctx.actor), *weapons.flasks_at_hand(ctx, ctx.actor)):
            if self.weapon in (None, weapon.id):
                return attack_plans.plan_attack(ctx, ctx.actor, target, weapon, self.focus)
        raise Refused("not_in_hand")

    def check(self, ctx: Context) -> None:
        self.plan(ctx)

    def quote(self, ctx: Context) -> Quote:
        plan = self.plan(ctx)
        who = ctx.actor
        target = ctx.creature(self.target)
        weapon = weapons.against(ctx, plan.weapons[0], target)

        names = [each.name for each in plan.weapons]
        if self.focus:
            names.append(say("detail.focus", n=self.focus))
        key = "option.shoot" if weapon.stats.missile else "option.attack"
        if weapons.is_flask(ctx, weapon):
            key = "option.throw"
        label = say(key, foe=ctx.name(target), where=mapping.whither(ctx, target.at), arm=names)

        odds = attack_odds.odds(ctx, plan.swing)
        figures = listed(str(attack_odds.base_damage(who, weapon, wound)) for wound in (LIGHT, HEAVY, LETHAL))
        is_futile = all(foe_choice.is_futile(ctx, who, target, each.item) for each in plan.weapons)
        best = max(plan.weapons, key=lambda each: foe_choice.known_multiplier(ctx, who, target, each.item))
        detail = foe_choice.remarks(ctx, who, target, best.item)
        if not is_futile:
            detail += [odds.grades, say("detail.wounds", figures=figures)]
        if plan.path:
            detail.append(say("detail.walk", feet=len(plan.path) * CELL_FEET))
        detail += walking.opportunity_warning(ctx, who, plan.path)
        drawbacks = {Drawback.FUTILE} if is_futile else set()
        if weapons.is_flask(ctx, weapon):
            drawbacks.add(Drawback.THROWS_WEAPON)
        return Quote(
            label,
            chance=odds.to_hit,
            detail=detail,
            at=target.at,
            rule="d12.focus-attack" if self.focus else "d12.attack",
            path=plan.path,
            cost=phases.actions_phrase(plan.actions),
            drawbacks=drawbacks,
        )

    def run(self, ctx: Context) -> None:
        attack_plans.carry_out(ctx, self.plan(ctx))


def _walk_quote(ctx: Context, label: Phrase, path: list[Pos]) -> Quote:
    cost = phases.actions_phrase(walking.path_cost(ctx, ctx.actor, path))
    return Quote(
        label, detail=walking.opportunity_warning(ctx, ctx.actor, path), rule="d12.move", path=path, cost=cost
    )


class HeroStep(fight_commands.StepInFight, tag="move"):
    def attack(self, foe: Creature) -> Command:
        return Attack(foe.id)

    def check_step(self, ctx: Context, goal: Pos) -> None:
        cost = walking.entry_cost(ctx, ctx.actor, goal)
        phases.need_actions(ctx.actor, cost)
        if walking.actions_for_moving(ctx, ctx.actor) < cost:
            raise Refused("no_move_left", who=ctx.actor.name)

    def quote_step(self, ctx: Context, label: Phrase, goal: Pos) -> Quote:
        return _walk_quote(ctx, label, [goal])

    def take_step(self, ctx: Context, goal: Pos) -> None:
        ctx.push(walking.MoveAlongPath(ctx.actor.id, [goal], swaps=True))


def reach(ctx: Context, who: Creature, kept: int = 0) -> list[Pos]:
    """The cells that they could still walk to this round, with `kept` actions to spare."""
    budget = max(0, walking.actions_for_moving(ctx, who) - kept)
    return movement.standing_room(ctx, who, walking.routes(ctx, who), budget)


class HeroWalk(fight_commands.WalkInFight, tag="travel"):
    def _path(self, ctx: Context) -> list[Pos]:
        return walking.routes(ctx, ctx.actor).path(self.to)[1:]

    def quote(self, ctx: Context) -> Quote:
        path = self._path(ctx)
        return _walk_quote(ctx, say("option.walk", feet=len(path) * CELL_FEET), path)

    def run(self, ctx: Context) -> None:
        ctx.push(walking.MoveAlongPath(ctx.actor.id, self._path(ctx)))


class Swap(Command):
    """Rule `d12.swap`: taking out or putting away an item costs an action."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        kinds = ((item, ctx.kind_of(item)) for item in ctx.actor.items)
        return [cls(item.id) for item, kind in kinds if kind.weapon or kind.shield or item.slot == "hands"]

    def found(self, ctx: Context, *, in_hand: bool) -> Item:
        found = inventory.find_item([ctx.actor], self.item)
        slots = ("hands",) if in_hand else ("belt", "pouch", "pack")
        if not found or found.item.slot not in slots:
            raise Refused("no_such_item")
        return found.item


class Ready(Swap, tag="ready"):
    """Takes an item in hand: an action for it, and one for each thing that has to be put away."""

    def check(self, ctx: Context) -> None:
        item = self.found(ctx, in_hand=False)
        if not ctx.rules.hands_needed(ctx.actor, ctx.kind_of(item)):
            raise Refused("cannot_wield", who=ctx.actor.name, item=ctx.kind_of(item).name)
        phases.need_actions(ctx.actor, weapons.swap_cost(ctx, ctx.actor, item))

    def quote(self, ctx: Context) -> Quote:
        item = self.found(ctx, in_hand=False)
        kind = ctx.kind_of(item)
        detail: list[str | Phrase] = []
        if leaving := inventory.in_the_way(ctx.rules, ctx.actor, kind):
            names = listed(inventory.name_of(ctx, other) for other in leaving)
            detail.append(say("detail.puts_away", items=names))
        cost = phases.actions_phrase(weapons.swap_cost(ctx, ctx.actor, item))
        return Quote(say("option.stow_hands", item=kind.name), detail=detail, rule="d12.swap", cost=cost)

    def run(self, ctx: Context) -> None:
        weapons.ready(ctx, ctx.actor, self.found(ctx, in_hand=False))


class PutAway(Swap, tag="put_away"):
    def check(self, ctx: Context) -> None:
        self.found(ctx, in_hand=True)
        phases.need_actions(ctx.actor, tables_of(ctx).combat.swap)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.put_away", item=ctx.kind_of(self.found(ctx, in_hand=True)).name)
        return Quote(label, rule="d12.swap", cost=phases.actions_phrase(tables_of(ctx).combat.swap))

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        item = self.found(ctx, in_hand=True)
        sheets.round_state(who).actions -= tables_of(ctx).combat.swap
        ctx.emit("d12.stows", rule="d12.swap", tone="quiet", who=who.name, item=inventory.name_of(ctx, item))
        inventory.stow(ctx, who, item)


def yet_to_act(ctx: Context) -> list[Creature]:
    return [
        who for who in ctx.walkers if sheets.round_state(who).actions and not sheets.round_state(who).done
    ]


class Select(Command, tag="select"):
    """Hands the move to another member. With no `who`, to the next who has yet to finish."""

    group: ClassVar[str] = "party"
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in yet_to_act(ctx) if ctx.takes_orders(who)]

    def _chosen(self, ctx: Context) -> Creature:
        waiting = [who for who in yet_to_act(ctx) if ctx.takes_orders(who)]
        if self.who:
            chosen = member(ctx, self.who, waiting)
        else:
            chosen = waiting[(waiting.index(ctx.actor) + 1) % len(waiting)]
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
    state = sheets.round_state(who)
    state.done = True
    ctx.emit("d12.keeps", rule="d12.actions", tone="quiet", who=who.name, n=state.actions)


class KeepActions(Command, tag="wait"):
    """Rule `d12.actions`: ends this member's turn. What is left is kept for defence."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.keep", who=ctx.actor.name, n=sheets.round_state(ctx.actor).actions),
            rule="d12.actions",
        )

    def run(self, ctx: Context) -> None:
        _end_turn(ctx, ctx.actor)


class EndPhase(Command, tag="end"):
    """Ends the turn of every member who has yet to finish."""

    group: ClassVar[str] = "party"

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.end_phase"), rule="d12.actions")

    def run(self, ctx: Context) -> None:
        for who in yet_to_act(ctx):
            _end_turn(ctx, who)
