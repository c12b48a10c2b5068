"""The commands that use an active skill or a spell."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Pos, within
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.combat import fight_commands, fights, movement, walking_up
from crawler.engine.magic import zones
from crawler.engine.map import lighting, mapping
from crawler.engine.model.command import Aim, Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, phases, walking, weapons
from crawler.rules.d12.magic import powers
from crawler.rules.d12.tables import Power, tables_of
from crawler.world import terrain


class PowerUse(NamedTuple):
    """A use of a power that has been checked: who uses it, on whom and where."""

    who: Creature
    power: Power
    target: Creature
    at: Pos
    plan: attack_plans.AttackPlan | None = None
    """The attack, for a skill that is one."""
    path: Sequence[Pos] = ()
    """The steps that bring the target into range, for any other."""


class UsePower(Command):
    """`target` is a creature and `at` a cell, as the power needs. Outside a fight, `who` uses it."""

    rule: ClassVar[str]
    name: str
    target: int = 0
    at: Pos | None = None
    who: int = 0

    @classmethod
    def powers_listed(cls, ctx: Context) -> dict[str, Power]:
        raise NotImplementedError

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        users = [ctx.actor] if ctx.state.fight else ctx.walkers
        for who in users:
            user_id = 0 if ctx.state.fight else who.id
            for name, power in cls.powers_listed(ctx).items():
                if sheets.knows(who, name) and power.use == "active":
                    for target, at in _aims(ctx, who, power):
                        yield cls(name, target, at, user_id)

    def _plan(self, ctx: Context) -> PowerUse:
        fighting = bool(ctx.state.fight)
        who = ctx.actor if fighting else member(ctx, self.who)
        power = self.powers_listed(ctx).get(self.name)
        if not power or not sheets.knows(who, self.name) or power.use != "active":
            raise Refused("not_learned")
        if power.when not in ("any", "fight" if fighting else "explore"):
            raise Refused("wrong_moment")
        if not ctx.on_a_map and not power.heal:
            raise Refused("wrong_moment")
        if power.mana > sheets.mana(tables_of(ctx), who):
            raise Refused("too_little_mana", n=power.mana)
        if power.needs_shield and not sheets.has_shield(ctx.rules, who):
            raise Refused("needs_shield")
        if fighting:
            phases.need_actions(who, power.actions)
        if power.strike:
            target = fight_commands.visible_foe(ctx, self.target)
            return PowerUse(who, power, target, target.at, _plan_strike(ctx, who, power, target))
        target, at = self._target(ctx, who, power)
        if ctx.state.fight and power.target in ("foe", "ally"):
            return PowerUse(who, power, target, at, path=_way_into_range(ctx, who, power, at))
        return PowerUse(who, power, target, at)

    def _target(self, ctx: Context, who: Creature, power: Power) -> tuple[Creature, Pos]:
        target = who
        if power.target == "foe":
            target = fight_commands.visible_foe(ctx, self.target)
        elif power.target == "ally":
            target = member(ctx, self.target or who.id, _living_allies(ctx))
        at = self.at if power.target in ("cell", "door") else target.at
        if at is None or (power.target == "cell" and not _is_safe_landing(ctx, at)):
            raise Refused("no_such_choice")
        if power.target == "door":
            if not mapping.within_reach(ctx, at) or not mapping.note(ctx, at).fastening:
                raise Refused("nothing_shut")
        elif (
            power.target == "cell" and ctx.state.fight and not movement.can_touch(ctx, who.at, at, power.feet)
        ):
            raise Refused("out_of_reach")
        return target, at

    def check(self, ctx: Context) -> None:
        self._plan(ctx)

    def _friends_caught(self, ctx: Context, use: PowerUse) -> list[str]:
        if use.power.target != "foe":
            return []
        return [other.name for other in powers.caught(ctx, use.who, use.power, use.target) if other.is_hero]

    def _detail(self, ctx: Context, use: PowerUse, friends: list[str]) -> list[str | Phrase]:
        who, power, target, _, plan, _ = use
        detail: list[str | Phrase] = []
        if plan:
            detail.append(attack_odds.odds(ctx, replace(plan.swing, skill=self.name)).grades)
        if friends:
            detail.append(say("detail.catches", who=listed(friends)))
        if power.save:
            resisted = powers.saving_throw(ctx, who, power, target).chance()
            detail.append(say("detail.resisted", chance=round(100 * resisted)))
        return [*detail, power.text]

    def quote(self, ctx: Context) -> Quote:
        use = self._plan(ctx)
        who, power, target, at, plan, path = use
        whom = ctx.name(target) if power.target in ("foe", "ally") else ""
        label = say(
            f"option.power_{power.target}", name=power.name, whom=whom, where=mapping.whither(ctx, at)
        )
        topic: str | Phrase = power.name
        costs: list[str | Phrase] = []
        if ctx.state.fight:
            actions = plan.actions if plan else power.actions + walking.path_cost(ctx, who, list(path))
            costs.append(phases.actions_phrase(actions))
        else:
            label = say("option.power_by", who=who.name, what=label)
            topic = say("option.power_by", who=who.name, what=power.name)
        if power.mana:
            costs.append(say("detail.mana", n=power.mana))
        is_aimed = ctx.state.fight and power.target in ("foe", "cell") and not plan
        friends = self._friends_caught(ctx, use)
        steps = plan.path if plan else path
        origin = steps[-1] if steps else who.at
        quote = Quote(
            label,
            chance=powers.casting_roll(ctx, who, power).chance(),
            detail=self._detail(ctx, use, friends),
            drawbacks={Drawback.CATCHES_FRIENDS} if friends else set(),
            at=at,
            rule=self.rule,
            cost=costs,
            topic=topic,
            aim=Aim(origin, power.feet, _known_area(ctx, at, power)) if is_aimed else None,
        )
        return walking_up.with_walk(ctx, quote, walking_up.walk_onto(ctx, origin) if steps else None)

    def run(self, ctx: Context) -> None:
        use = self._plan(ctx)
        if use.path:
            goal = use.path[-1]
            walking_up.walk_and_then(ctx, walking_up.walk_onto(ctx, goal), self, goal, within=0)
        else:
            self._attempt(ctx, use)

    def _attempt(self, ctx: Context, use: PowerUse) -> None:
        who, power, target, at, plan, _ = use
        roll = ctx.roll(powers.casting_roll(ctx, who, power))
        sheets.character(who).mana_spent += power.mana
        if roll.passed:
            ctx.emit(self.rule, rolls=[roll], who=who.name, what=power.name)
        else:
            rule = "d12.mp" if power.mana else ""
            ctx.emit(
                f"{self.rule}_fails", rule=rule, rolls=[roll], tone="warning", who=who.name, what=power.name
            )
        if ctx.state.fight:
            sheets.round_state(who).actions -= power.actions
        else:
            timekeeping.spend(ctx, ROUND)
        if plan:
            # A strike that is fumbled is still a plain attack.
            attack_plans.carry_out(ctx, plan, skill=self.name if roll.passed else "")
        elif roll.passed:
            powers.take_effect(ctx, who, power, target, at)


class Cast(UsePower, tag="cast"):
    """Rule `d12.spell`: it costs actions and mana, which are spent even if the check fails."""

    rule: ClassVar[str] = "d12.spell"

    @classmethod
    def powers_listed(cls, ctx: Context) -> dict[str, Power]:
        return tables_of(ctx).spells

    def check(self, ctx: Context) -> None:
        who = self._plan(ctx).who
        if zones.is_silent(ctx, who.at):
            raise Refused("silenced", who=who.name)


class UseSkill(UsePower, tag="skill"):
    """Rule `d12.skill`: it costs actions only, and without a feat none is used two rounds running."""

    rule: ClassVar[str] = "d12.skill"

    @classmethod
    def powers_listed(cls, ctx: Context) -> dict[str, Power]:
        return tables_of(ctx).skills

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        just_used = sheets.round_state(ctx.actor).skill_round == fights.current(ctx).round - 1
        if just_used and not sheets.perk(tables_of(ctx), ctx.actor, "tireless"):
            raise Refused("skill_too_soon")

    def _attempt(self, ctx: Context, use: PowerUse) -> None:
        super()._attempt(ctx, use)
        sheets.round_state(ctx.actor).skill_round = fights.current(ctx).round


def _known_area(ctx: Context, at: Pos, power: Power) -> list[Pos]:
    """The cells that a power would cover, as far as the party knows the ground."""
    in_line = lighting.line_of_sight(ctx, at)
    cells = within(at, power.radius // CELL_FEET)
    return [
        cell for cell in cells if in_line.covers(cell) and mapping.known(ctx, cell) in terrain.TRANSPARENT
    ]


def _way_into_range(ctx: Context, who: Creature, power: Power, at: Pos) -> list[Pos]:
    """The fewest steps that bring a cell into range and leave the power's actions. Often none are needed."""

    def is_in_range(cell: Pos) -> bool:
        return movement.can_touch(ctx, cell, at, power.feet)

    if is_in_range(who.at):
        return []
    budget = max(0, walking.actions_for_moving(ctx, who) - power.actions)
    path = movement.way_to(ctx, who, walking.routes(ctx, who), budget, is_in_range)
    if path is None:
        raise Refused("out_of_reach")
    return path


def _plan_strike(ctx: Context, who: Creature, power: Power, target: Creature) -> attack_plans.AttackPlan:
    assert power.strike
    usable = weapons.usable(ctx, who)
    if power.strike.sweep:
        usable = [weapon for weapon in usable if not weapon.stats.missile]
    return attack_plans.plan_attack(ctx, who, target, usable[0], skill_actions=power.actions)


def _living_allies(ctx: Context) -> list[Creature]:
    if ctx.state.fight:
        return [who for who in ctx.state.party if who.site == ctx.state.site and not who.death]
    return [who for who in ctx.company if not who.death]


def _is_safe_landing(ctx: Context, at: Pos) -> bool:
    """Whether a cell is lit, empty and, as far as the party knows, safe to stand on."""
    if at not in lighting.vision(ctx).lit or mapping.known(ctx, at) not in terrain.WALKABLE:
        return False
    is_taken = any(who.at == at for who in (*ctx.walkers, *monsters.perceived(ctx)))
    return not is_taken and not mapping.is_suspect(mapping.note(ctx, at))


def _aims(ctx: Context, who: Creature, power: Power) -> list[tuple[int, Pos | None]]:
    """The targets worth listing. For a leap, that is the farthest free cell in each direction."""
    if power.target == "foe":
        return [(foe.id, None) for foe in fights.targets(ctx)]
    if power.target == "ally":
        return [(ally.id, None) for ally in _living_allies(ctx) if not power.heal or ally.hp < ally.max_hp]
    if power.target == "door":
        return [(0, at) for at in mapping.points_of_interest(ctx)]
    if power.target == "self":
        needed = any(other.hp < other.max_hp for other in powers.caught(ctx, who, power, who))
        return [(0, None)] if needed or not power.heal else []
    return [(0, at) for way in DIRECTIONS.values() if (at := _farthest_landing(ctx, who, way, power.feet))]


def _farthest_landing(ctx: Context, who: Creature, way: Pos, feet: int) -> Pos | None:
    x, y = who.at
    dx, dy = way
    for cells in range(feet // CELL_FEET, 0, -1):
        at = (x + dx * cells, y + dy * cells)
        if _is_safe_landing(ctx, at) and movement.can_touch(ctx, who.at, at, feet):
            return at
    return None
