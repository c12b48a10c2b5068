"""Carrying out the effects that content describes."""

from typing import assert_never

from crawler.content import effects as fx
from crawler.core.clock import ROUND, TURN
from crawler.core.geometry import Pos, feet
from crawler.core.phrase import Word, say
from crawler.core.records import Tagged
from crawler.engine import closures, harm, inventory, lighting, monsters, secrets, timekeeping
from crawler.engine.context import Context
from crawler.engine.events import Tone
from crawler.engine.ruleset import Challenge
from crawler.engine.state import Consequence, Creature, Step
from crawler.world import grid


class Apply(Tagged, Step, tag="effects"):
    """Applies the first effect and leaves the rest on the stack, below any branch it takes."""

    effects: list[fx.Effect]
    target: int
    at: Pos
    cause: Word
    rule: str = ""

    def run(self, ctx: Context) -> None:
        if self.effects and (who := ctx.find(self.target)):
            self._then(ctx, self.effects[1:])
            self._apply(ctx, self.effects[0], who)

    def _then(self, ctx: Context, effects: list[fx.Effect], target: int = 0, rule: str = "") -> None:
        if effects:
            ctx.push(Apply(effects, target or self.target, self.at, self.cause, rule or self.rule))

    def _apply(self, ctx: Context, effect: fx.Effect, who: Creature) -> None:
        match effect:
            case fx.If():
                flagged = not effect.flag or effect.flag in ctx.state.flags
                equipped = not effect.carrying or inventory.find_kind(ctx.company, effect.carrying)
                self._then(ctx, effect.then if flagged and equipped else effect.otherwise)
            case fx.Area():
                for member in reversed(ctx.company):
                    if feet(member.at, self.at) <= effect.feet:
                        self._then(ctx, effect.effects, member.id)
            case fx.Message():
                ctx.emit("prose", tone="prose", text=effect.text)
            case fx.SetFlag():
                ctx.state.flags = sorted({*ctx.state.flags, effect.flag})
            case fx.Spawn():
                if band := monsters.spawn(ctx, effect.monsters, self.at):
                    band.heading = who.at
            case fx.Give():
                for item in inventory.conjure(ctx, effect.items):
                    inventory.put_down(ctx, self.at, item)
            case fx.OpenWay():
                ways = ctx.site.marks.get(effect.place, ())
                if any(grid.cell(ctx.here.cells, at) == grid.GATE for at in ways):
                    ctx.emit("door.raised", "door.handling", tone="good")
                for at in ways:
                    closures.swing_open(ctx, at)
            case fx.Reveal():
                for at in ctx.site.marks.get(effect.place, ()):
                    for secret in secrets.hidden_at(ctx, at):
                        secrets.reveal(ctx, secret, who)
            case fx.Noise():
                timekeeping.make_noise(ctx)
            case _ if not who.death:
                self._touch(ctx, effect, who)

    def _touch(self, ctx: Context, effect: fx.Personal, who: Creature) -> None:
        name = ctx.name(who)
        match effect:
            case fx.Damage():
                self._hurt(ctx, who, effect.dice, "harm.damage", self.rule)
            case fx.Fall():
                ctx.emit("harm.falls", "harm.fall", tone="danger", who=name, feet=effect.feet)
                self._hurt(ctx, who, ctx.rules.fall_dice(effect.feet), "harm.fall", "harm.fall")
            case fx.Heal() if any(ctx.things.conditions[c.kind].incurable for c in who.conditions):
                ctx.emit("harm.past_healing", "harm.damage", tone="warning", who=name)
            case fx.Heal():
                points, rolls = ctx.rules.hit_points(ctx, effect.dice, "harm.damage")
                ctx.emit("harm.healed", "harm.damage", rolls, "good", who=name, n=points)
                harm.suffer(ctx, Consequence(who.id, "heal", self.cause, points))
            case fx.Weaken():
                points = ctx.state.dice.total(effect.dice, "rules", "harm.ability")
                harm.suffer(
                    ctx,
                    Consequence(who.id, "weaken", self.cause, points, "", effect.ability, effect.permanent),
                )
            case fx.Age():
                grow_older(ctx, who, ctx.state.dice.total(effect.dice, "rules", "harm.aging"), self.cause)
            case fx.Die():
                harm.suffer(ctx, Consequence(who.id, "death", self.cause))
            case fx.Afflict():
                dice = ctx.state.dice
                seconds = (
                    dice.total(effect.rounds, "rules") * ROUND + dice.total(effect.turns, "rules") * TURN
                )
                harm.suffer(ctx, Consequence(who.id, "condition", self.cause, seconds, effect.condition))
            case fx.Cure():
                harm.suffer(ctx, Consequence(who.id, "cure", self.cause, condition=effect.condition))
            case fx.Save():
                challenge = Challenge(effect.against, who, effect.difficulty)
                self._branch(
                    ctx, effect, challenge, self._poison_rule() if effect.against == "poison" else ""
                )
            case fx.SkillCheck():
                self._branch(ctx, effect, Challenge(effect.skill, who, effect.difficulty), "")
            case fx.Douse():
                for item in inventory.held(who):
                    if item.lit_until:
                        lighting.snuff(ctx, item)
                        light = inventory.name_of(ctx, item)
                        ctx.emit("light.out", "light.burn", tone="warning", alert=True, who=name, item=light)
            case _:
                assert_never(effect)

    def _poison_rule(self) -> str:
        """A save against poison is plain poisoning, unless a rule such as disease called for it."""
        return "harm.poison" if self.rule in ("", "trap.trigger") else self.rule

    def _hurt(self, ctx: Context, who: Creature, dice: fx.Amount, rolled: str, cited: str) -> None:
        points, rolls = ctx.rules.hit_points(ctx, dice, rolled)
        tone: Tone = "danger" if who.is_hero else "plain"
        ctx.emit("harm.hurt", cited or rolled, rolls, tone, who.is_hero, who=ctx.name(who), n=points)
        harm.wound(ctx, who, points, self.cause)

    def _branch(self, ctx: Context, effect: fx.Branching, challenge: Challenge, rule: str) -> None:
        passed = False
        if check := ctx.rules.challenge(ctx, challenge):
            roll = ctx.roll(check)
            passed = roll.passed
            outcome = say("outcome.passes" if passed else "outcome.fails")
            ctx.emit(
                "check",
                rule,
                [roll],
                who=ctx.name(challenge.who),
                outcome=outcome,
                what=check.label if isinstance(effect, fx.Save) else say("roll.of", what=check.label),
            )
        self._then(ctx, effect.passed if passed else effect.failed, rule=rule)


def grow_older(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    if who.is_hero and years:
        who.years += years
        ctx.rules.feel_the_years(ctx, who, years, cause)
