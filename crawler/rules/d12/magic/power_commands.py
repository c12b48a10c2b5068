"""The commands that use an active skill or a spell."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Pos, within
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.combat import fight_commands, fights, movement
from crawler.engine.map import lighting, mapping
from crawler.engine.model import command
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, phases
from crawler.rules.d12.magic import powers
from crawler.rules.d12.tables import Power, tables_of
from crawler.world import terrain


class Aim(NamedTuple):
    who: Creature
    power: Power
    target: Creature
    at: Pos
    plan: attack_plans.Plan | None = None


class Invoke(Command):
    """`target` is a creature and `at` a cell, as the power needs. Outside a fight, `who` uses it."""

    rule: ClassVar[str]
    name: str
    target: int = 0
    at: Pos | None = None
    who: int = 0

    @classmethod
    def book(cls, ctx: Context) -> dict[str, Power]:
        raise NotImplementedError

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for who in [ctx.actor] if ctx.state.fight else ctx.walkers:
            for name, power in cls.book(ctx).items():
                if sheets.knows(who, name) and power.use == "active":
                    user = 0 if ctx.state.fight else who.id
                    yield from (cls(name, target, at, user) for target, at in _aims(ctx, who, power))

    def aim(self, ctx: Context) -> Aim:
        fighting = bool(ctx.state.fight)
        who, power = ctx.actor if fighting else member(ctx, self.who), self.book(ctx).get(self.name)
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
            return Aim(who, power, target, target.at, _plan_strike(ctx, who, power, target))
        return Aim(who, power, *self._mark(ctx, who, power))

    def _mark(self, ctx: Context, who: Creature, power: Power) -> tuple[Creature, Pos]:
        target = who
        if power.target == "foe":
            target = fight_commands.visible_foe(ctx, self.target)
        elif power.target == "ally":
            target = member(ctx, self.target or who.id, _living(ctx))
        at = self.at if power.target in ("cell", "door") else target.at
        if at is None or (power.target == "cell" and not _is_free(ctx, at)):
            raise Refused("no_such_choice")
        if power.target == "door":
            if not mapping.within_reach(ctx, at) or not mapping.note(ctx, at).fastening:
                raise Refused("nothing_shut")
        elif ctx.state.fight and not movement.can_touch(ctx, who.at, at, power.feet):
            raise Refused("out_of_reach")
        return target, at

    def check(self, ctx: Context) -> None:
        self.aim(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, power, target, at, plan = self.aim(ctx)
        whom = ctx.name(target) if power.target in ("foe", "ally") else ""
        label = say(
            f"option.power_{power.target}", name=power.name, whom=whom, where=mapping.whither(ctx, at)
        )
        if not ctx.state.fight:
            label = say("option.power_by", who=who.name, what=label)
        detail: list[str | Phrase] = [power.text]
        if power.save:
            resisted = powers.resistance(ctx, who, power, target).chance()
            detail.insert(0, say("detail.resisted", chance=round(100 * resisted)))
        friends = [other.name for other in powers.caught(ctx, who, power, target) if other.is_hero]
        if power.target == "foe" and friends:
            detail.insert(0, say("detail.catches", who=listed(friends)))
        if plan:
            detail.insert(0, attack_odds.spread(ctx, replace(plan.swing, skill=self.name))[1])
        costs = [phases.actions(plan.actions if plan else power.actions)] if ctx.state.fight else []
        costs += [say("detail.mana", n=power.mana)] * bool(power.mana)
        chance = powers.attempt(ctx, who, power).chance()
        topic = power.name if ctx.state.fight else say("option.power_by", who=who.name, what=power.name)
        ranged = ctx.state.fight and power.target in ("foe", "cell") and not plan
        area = [
            cell
            for cell in within(at, power.radius // CELL_FEET)
            if lighting.line_of_sight(ctx, at).covers(cell)
            and mapping.known(ctx, cell) in terrain.TRANSPARENT
        ]
        aim = command.Aim(who.at, power.feet, area) if ranged else None
        return Quote(label, 0, chance, detail, at, self.rule, [], listed(costs), topic, aim)

    def run(self, ctx: Context) -> None:
        who, power, target, at, plan = self.aim(ctx)
        roll = ctx.roll(powers.attempt(ctx, who, power))
        sheets.character(who).mana_spent += power.mana
        key = self.rule if roll.passed else f"{self.rule}_fails"
        ctx.emit(
            key,
            "d12.mp" if power.mana and not roll.passed else "",
            [roll],
            tone="plain" if roll.passed else "warning",
            who=who.name,
            what=power.name,
        )
        if ctx.state.fight:
            sheets.standing(who).actions -= power.actions
        else:
            timekeeping.spend(ctx, ROUND)
        if plan:
            # A strike that is fumbled is still a plain attack.
            attack_plans.carry_out(
                ctx, plan._replace(swing=replace(plan.swing, skill=self.name * roll.passed))
            )
        elif roll.passed:
            powers.unleash(ctx, who, power, target, at)


class Cast(Invoke, tag="cast"):
    rule: ClassVar[str] = "d12.spell"

    @classmethod
    def book(cls, ctx: Context) -> dict[str, Power]:
        return tables_of(ctx).spells


class UseSkill(Invoke, tag="skill"):
    rule: ClassVar[str] = "d12.skill"

    @classmethod
    def book(cls, ctx: Context) -> dict[str, Power]:
        return tables_of(ctx).skills

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        just_used = sheets.standing(ctx.actor).skill_round == fights.current(ctx).round - 1
        if just_used and not sheets.perk(tables_of(ctx), ctx.actor, "tireless"):
            raise Refused("skill_too_soon")

    def run(self, ctx: Context) -> None:
        super().run(ctx)
        sheets.standing(ctx.actor).skill_round = fights.current(ctx).round


def _plan_strike(ctx: Context, who: Creature, power: Power, target: Creature) -> attack_plans.Plan:
    assert power.strike
    arms = [arm for arm in attack_odds.arms(ctx, who) if not (power.strike.sweep and arm.weapon.missile)]
    return attack_plans.plan_attack(ctx, who, target, arms[0], extra=power.actions)


def _living(ctx: Context) -> list[Creature]:
    present = (
        [who for who in ctx.state.party if who.site == ctx.state.site] if ctx.state.fight else ctx.company
    )
    return [who for who in present if not who.death]


def _is_free(ctx: Context, at: Pos) -> bool:
    taken = any(who.at == at for who in (*ctx.walkers, *monsters.perceived(ctx)))
    known = mapping.note(ctx, at)
    return (
        at in lighting.vision(ctx).lit
        and mapping.known(ctx, at) in terrain.WALKABLE
        and not taken
        and not mapping.is_suspect(known)
    )


def _aims(ctx: Context, who: Creature, power: Power) -> list[tuple[int, Pos | None]]:
    """The targets worth listing. For a leap, that is the farthest free cell in each direction."""
    if power.target == "foe":
        return [(foe.id, None) for foe in fights.targets(ctx)]
    if power.target == "ally":
        return [(ally.id, None) for ally in _living(ctx) if not power.heal or ally.hp < ally.max_hp]
    if power.target == "door":
        return [(0, at) for at in mapping.points_of_interest(ctx)]
    if power.target == "self":
        needed = any(other.hp < other.max_hp for other in powers.caught(ctx, who, power, who))
        return [(0, None)] if needed or not power.heal else []
    return [(0, at) for way in DIRECTIONS.values() if (at := _farthest_landing(ctx, who, way, power.feet))]


def _farthest_landing(ctx: Context, who: Creature, way: Pos, feet: int) -> Pos | None:
    for n in range(feet // CELL_FEET, 0, -1):
        at = who.at[0] + way[0] * n, who.at[1] + way[1] * n
        if _is_free(ctx, at) and movement.can_touch(ctx, who.at, at, feet):
            return at
    return None
