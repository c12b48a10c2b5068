"""Ground that has to be climbed, swum or dug through, and oil to make an obstacle of one's own."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.content import effects as fx
from crawler.content.adventure import Drop
from crawler.core.clock import HOUR, TURN
from crawler.core.geometry import Pos, bearing, distance, neighbours, sides
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, amount
from crawler.engine.after_action import TakeStock
from crawler.engine.base_commands import AtCell
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import death, traits
from crawler.engine.dungeon import traps
from crawler.engine.effects.applying import Apply
from crawler.engine.items import fragile, inventory
from crawler.engine.map import light_hazards, light_loss, mapping, torches, walking_commands
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Activity
from crawler.engine.party import formation
from crawler.engine.party.skill_checks import best_at
from crawler.world import grid, terrain

FALL_STEP = 10
_DRY_FOOTING = terrain.glyphs_where(lambda kind: kind.walkable and not kind.wet)


class AtObstacle(AtCell):
    """A command about a cell beside the leader that shows `glyph`."""

    glyph: ClassVar[str]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """One for each kind is enough: the cell most squarely in front of the leader."""
        near = [at for at in neighbours(ctx.leader.at) if mapping.known(ctx, at) == cls.glyph]
        return [cls(at) for at in near if cls(at).allowed(ctx)][:1]

    def check(self, ctx: Context) -> None:
        if mapping.known(ctx, self.at) != self.glyph:
            raise Refused("no_such_choice")
        if distance(self.at, ctx.leader.at) != 1 or grid.squeezes(ctx.chart.seen, ctx.leader.at, self.at):
            raise Refused("out_of_reach")
        walking_commands.check_can_move(ctx)


class Climb(AtObstacle, tag="climb"):
    """The best climber goes first and fixes a rope for the rest. With no rope, only a lone one crosses."""

    glyph: ClassVar[str] = terrain.DROP

    def _drop(self, ctx: Context) -> Drop:
        return ctx.site.place(self.at).drop or Drop()

    def _far_side(self, ctx: Context) -> Pos:
        x, y = ctx.leader.at
        return 2 * self.at[0] - x, 2 * self.at[1] - y

    def _climber(self, ctx: Context) -> tuple[Creature, Check]:
        hardiest = sorted(ctx.walkers, key=lambda who: -who.hp)
        for who in hardiest:
            if traits.has(ctx, who, "climbs"):
                return who, Check("magic.spells", say("roll.certain"), 1, 0, goal="at_least")
        best = best_at(ctx, (Challenge("climb", who) for who in hardiest))
        if not best or not best[1].chance():
            raise Refused("no_chance", self.at)
        return best

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        far = self._far_side(ctx)
        if mapping.known(ctx, far) not in terrain.WALKABLE or any(
            monster.at == far for monster in ctx.monsters
        ):
            raise Refused("no_landing")
        if len(ctx.company) > 1 and not inventory.find_tool(ctx, "rope"):
            raise Refused("no_rope", self.at)
        self._climber(ctx)

    def _name(self, ctx: Context) -> str | Phrase:
        return self._drop(ctx).name or say("name.drop")

    def quote(self, ctx: Context) -> Quote:
        who, check = self._climber(ctx)
        key = "option.climb_roped" if inventory.find_tool(ctx, "rope") else "option.climb"
        detail = [say("detail.or_fall", feet=self._drop(ctx).feet), *fragile.risks_of(ctx, [who], "fall")]
        return Quote(
            say(key, who=who.name, what=self._name(ctx)),
            ctx.tuning.seconds["climb"],
            check.chance(),
            listed(detail),
            self.at,
            "skill.climb",
        )

    def run(self, ctx: Context) -> None:
        who, check = self._climber(ctx)
        rope = inventory.find_tool(ctx, "rope")
        roll = ctx.roll(check, by=who, purpose="climb")
        what = self._name(ctx)
        if not roll.passed:
            dice = f"d{self._drop(ctx).feet // FALL_STEP}"
            height = ctx.roll(amount(ctx.cite("skill.climb"), say("roll.height"), dice, times=FALL_STEP))
            ctx.emit(
                "climb.slips",
                rule="skill.climb",
                rolls=[roll, height] if height.check.sides > 1 else [roll],
                tone="danger",
                who=who.name,
            )
            ctx.push(Apply([fx.Fall(height.total)], who.id, who.at, say("name.the", name=what)))
        elif rope:
            owner, coil = rope
            inventory.remove(ctx, owner.items, coil, 1)
            grid.put(ctx.here.cells, self.at, terrain.ROPE)
            ctx.emit("climb.ropes", rule="skill.climb", rolls=[roll], tone="good", who=who.name, what=what)
        else:
            ctx.emit("climb.crosses", rule="skill.climb", rolls=[roll], tone="good", who=who.name, what=what)
            formation.gather(ctx, self._far_side(ctx))
            traps.disturb(ctx, who.at, "step", who)
        timekeeping.spend(ctx, ctx.tuning.seconds["climb"])


class Swim(AtObstacle, tag="swim"):
    """Takes to the water. Each laden member risks drowning once, as they go in."""

    glyph: ClassVar[str] = terrain.DEEP_WATER

    def _risks(self, ctx: Context) -> list[tuple[Creature, Check]]:
        risks = []
        for who in ctx.walkers:
            if traits.has(ctx, who, "afloat"):
                continue
            if check := ctx.rules.challenge(ctx, Challenge("swim", who)):
                risks.append((who, check))
        return risks

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if grid.cell(ctx.here.cells, ctx.leader.at) == terrain.DEEP_WATER:
            raise Refused("already_there")

    def quote(self, ctx: Context) -> Quote:
        risks = [
            say("detail.may_drown", who=who.name, chance=round(100 * (1 - check.chance())))
            for who, check in self._risks(ctx)
        ]
        label = say("option.swim", way=say(f"compass.{bearing(ctx.leader.at, self.at)}"))
        water = light_hazards.at_cell(ctx, self.at)
        wetting = light_loss.risks_of(ctx, water) if water else []
        return Quote(
            label,
            detail=listed([*(risks or [say("detail.half_speed")]), *wetting]),
            at=self.at,
            rule="move.swim",
            drawbacks={Drawback.MAY_DROWN} if risks else set(),
        )

    def run(self, ctx: Context) -> None:
        ctx.emit("swim.starts", rule="move.swim")
        for who, check in self._risks(ctx):
            roll = ctx.roll(check, by=who, purpose="swim")
            ctx.emit(
                "swim.floats" if roll.passed else "swim.sinks", rule="move.swim", rolls=[roll], who=who.name
            )
            if not roll.passed:
                death.kill(ctx, who, say("name.deep_water"), "move.swim")
        if ctx.walkers:
            walking_commands.take_step(ctx, self.at)


class Dig(AtObstacle, tag="dig"):
    """Digs an hour at a time until it is through, interrupted, or worn out."""

    glyph: ClassVar[str] = terrain.CAVE_IN

    def crew(self, ctx: Context) -> list[tuple[Creature, float]]:
        """The strongest, with the best tools, and the cubic feet that each moves in an hour."""
        rules = ctx.tuning.hardships
        shares = [rules.bare_hands] * rules.diggers
        for _, item in inventory.carried(ctx.company):
            tools = ctx.kind_of(item).tools
            share = max((rules.spadework.get(tool, 0) for tool in tools), default=0)
            shares += [share] * item.count
        shares.sort(reverse=True)
        diggers = sorted(ctx.walkers, key=lambda who: -ctx.rules.edge(who, "strength"))[: rules.diggers]
        return [
            (who, max(0, rules.dig_rate + ctx.rules.edge(who, "strength")) * share)
            for who, share in zip(diggers, shares, strict=False)
        ]

    def left(self, ctx: Context) -> float:
        """The cubic feet that are still to be dug."""
        return (ctx.site.place(self.at).dig or ctx.tuning.hardships.dig_usual) - ctx.here.dug.get(self.at, 0)

    def rate(self, ctx: Context) -> float:
        return sum(rate for _, rate in self.crew(ctx))

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not self.rate(ctx):
            raise Refused("no_chance", self.at)

    def quote(self, ctx: Context) -> Quote:
        crew = say(
            "detail.diggers",
            who=listed(who.name for who, _ in self.crew(ctx)),
            rate=f"{self.rate(ctx):g}",
            left=f"{self.left(ctx):g}",
        )
        return Quote(
            say("option.dig"),
            round(self.left(ctx) / self.rate(ctx) * HOUR),
            None,
            [crew],
            self.at,
            "dig.rate",
        )

    def run(self, ctx: Context) -> None:
        ctx.push(Digging(self.at, ctx.tuning.hardships.dig_hours * HOUR // TURN))


class Digging(Tagged, Activity, tag="digging"):
    """One turn of digging."""

    at: Pos
    turns: int

    def run(self, ctx: Context) -> None:
        job = Dig(self.at)
        rate = job.rate(ctx)
        left = job.left(ctx)
        if not self.turns or not rate:
            ctx.emit("dig.pauses", rule="dig.rate", left=f"{left:g}")
            return
        seconds = min(TURN, round(left / rate * HOUR))
        ctx.here.dug[self.at] = round(ctx.here.dug.get(self.at, 0) + rate * seconds / HOUR, 4)
        through = seconds < TURN or job.left(ctx) < 0.01
        if not through:
            ctx.push(TakeStock(), Digging(self.at, self.turns - 1))
        timekeeping.spend(ctx, seconds)
        if through:
            grid.put(ctx.here.cells, self.at, terrain.RUBBLE)
            ctx.emit("dig.through", rule="dig.rate", tone="good")


def use_oil(ctx: Context, among: list[Creature]) -> None:
    flask = inventory.find_tool(ctx, "oil", among=among)
    assert flask
    owner, oil = flask
    inventory.remove(ctx, owner.items, oil, 1)


def ignite(ctx: Context, cells: list[Pos]) -> None:
    """Set oil burning on these cells."""
    ctx.here.fires |= dict.fromkeys(cells, ctx.state.clock + ctx.tuning.hardships.fire_turns * TURN)
    ctx.state.trail = [at for at in ctx.state.trail if at not in cells] or ctx.state.trail


class PourOil(Command, tag="pour"):
    """Sets a flask burning on a cell beside the one who pours, and on the free cells round that."""

    group: ClassVar[str] = "party"
    at: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(at) for at in sides(ctx.actor.at)] if inventory.find_tool(ctx, "oil") else []

    def _stores(self, ctx: Context) -> list[Creature]:
        return [ctx.actor] if ctx.state.fight else ctx.company

    def _cells(self, ctx: Context) -> list[Pos]:
        taken = {who.at for who in (*ctx.state.party, *ctx.monsters) if who.site == ctx.state.site}
        near = (self.at, *sides(self.at))
        dry = [at for at in near if mapping.known(ctx, at) in _DRY_FOOTING]
        return [at for at in dry if at not in taken and at not in ctx.here.fires]

    def check(self, ctx: Context) -> None:
        if not inventory.find_tool(ctx, "oil", among=self._stores(ctx)):
            raise Refused("no_such_item")
        if not torches.has_flame(ctx):
            raise Refused("no_flame")
        if distance(self.at, ctx.actor.at) != 1 or self.at not in self._cells(ctx):
            raise Refused("out_of_reach")

    def quote(self, ctx: Context) -> Quote:
        detail = say("detail.blaze", n=ctx.tuning.hardships.fire_turns)
        return Quote(
            say("option.pour", where=mapping.whither(ctx, self.at)),
            detail=[detail],
            at=self.at,
            rule="fight.oil",
        )

    def run(self, ctx: Context) -> None:
        ignite(ctx, self._cells(ctx))
        use_oil(ctx, self._stores(ctx))
        ctx.emit("oil.poured", rule="fight.oil", who=ctx.actor.name)
