"""Carrying out the effects that content describes."""

from typing import assert_never

from msgspec import field
from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.dice import at_level
from crawler.core.geometry import Pos, feet
from crawler.core.phrase import Word, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, terms
from crawler.engine import closures, harm, inventory, lighting, monsters, secrets, timekeeping
from crawler.engine.context import Context
from crawler.engine.magic import auras, wards
from crawler.engine.magic.working import seconds_of
from crawler.engine.ruleset import Challenge
from crawler.engine.state import Consequence, Creature, Source, Step
from crawler.world import grid


class Apply(Tagged, Step, tag="effects"):
    """Applies the first effect and leaves the rest on the stack, below any branch it takes."""

    effects: list[fx.Effect]
    target: int
    at: Pos
    cause: Word
    rule: str = ""
    source: Source = field(default_factory=Source)

    def run(self, ctx: Context) -> None:
        if self.effects and (who := ctx.find(self.target)):
            self._then(ctx, self.effects[1:])
            self._apply(ctx, self.effects[0], who)

    def _then(self, ctx: Context, effects: list[fx.Effect], target: int = 0, rule: str = "") -> None:
        if effects:
            ctx.push(
                Apply(effects, target or self.target, self.at, self.cause, rule or self.rule, self.source)
            )

    def _apply(self, ctx: Context, effect: fx.Effect, who: Creature) -> None:
        match effect:
            case fx.If():
                flagged = not effect.flag or effect.flag in ctx.state.flags
                equipped = not effect.carrying or inventory.find_kind(ctx.company, effect.carrying)
                fits = _fits(ctx, effect, who)
                self._then(ctx, effect.then if flagged and equipped and fits else effect.otherwise)
            case fx.Area():
                for member in reversed(ctx.company):
                    if feet(member.at, self.at) <= effect.feet:
                        self._then(ctx, effect.effects, member.id)
            case fx.Message():
                ctx.emit("prose", tone="prose", text=effect.text)
            case fx.SetFlag():
                ctx.state.flags = sorted({*ctx.state.flags, effect.flag})
            case fx.Sway() | fx.Conjure() | fx.Zone() | fx.Dispel() | fx.Sense() | fx.Wonder():
                # Wonders reach every part of the engine, and most of those apply effects.
                from crawler.engine.magic import wonders

                if not who.death:
                    wonders.apply(ctx, effect, who, self.at, self.source, self.cause)
            case (
                fx.ClearFlag()
                | fx.Ask()
                | fx.Transport()
                | fx.Reshape()
                | fx.Stance()
                | fx.Withdraw()
                | fx.Ending()
            ):
                # An answer applies effects in its turn.
                from crawler.engine import scripting

                scripting.apply(ctx, effect, who, self.at, self.cause)
            case fx.Steal() | fx.Spoil() | fx.Shift() | fx.Alarm() | fx.Hunger():
                # Someone who is pushed may land on a trap, which applies effects.
                from crawler.engine.natures import mischief

                mischief.apply(ctx, effect, who, self.at, ctx.find(self.source.by), self.cause)
            case fx.Lift():
                if harm.can_lift(ctx, who, effect.sort):
                    harm.lift(ctx, who, effect.sort)
                elif not self.source.spell:
                    ctx.emit("magic.nothing_to_lift", "magic.spells", who=ctx.name(who))
            case fx.Save(against="poison") if who.death and who.death.poison and self.source.spell:
                self._branch(ctx, effect, who, saving_throw(ctx, effect, who, self.source), "")
            case fx.Spawn() | fx.OpenWay() | fx.Reveal() | fx.Noise() if not ctx.on_a_map:
                pass
            case fx.Spawn():
                if band := monsters.spawn(ctx, effect.monsters, self.at):
                    band.heading = who.at
            case fx.Give():
                for item in inventory.conjure(ctx, effect.items):
                    inventory.set_aside(ctx, self.at, item)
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
        name, source, poison = ctx.name(who), self.source, self.rule == "harm.poison"
        if isinstance(effect, fx.DiceEffect):
            effect = replace(effect, dice=at_level(effect.dice, source.level))
        match effect:
            case fx.Damage():
                harm.strike(ctx, who, effect, self.cause, "harm.damage", self.rule)
            case fx.Fall() if wards.break_fall(ctx, who):
                pass
            case fx.Fall():
                ctx.emit("harm.falls", "harm.fall", tone="danger", who=name, feet=effect.feet)
                harm.strike(
                    ctx,
                    who,
                    fx.Damage(ctx.rules.fall_dice(effect.feet)),
                    self.cause,
                    "harm.fall",
                    "harm.fall",
                )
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
                harm.suffer(ctx, Consequence(who.id, "death", self.cause, poison=poison))
            case fx.Afflict():
                seconds = seconds_of(ctx, effect, _timed_for(ctx, source, effect, who))
                degree = ctx.state.dice.total(at_level(effect.degree, source.level), "rules", "magic.degree")
                harm.suffer(
                    ctx,
                    Consequence(
                        who.id,
                        "condition",
                        self.cause,
                        seconds,
                        effect.condition,
                        degree=max(1, degree),
                        source=source,
                        poison=poison,
                    ),
                )
            case fx.Cure():
                harm.suffer(ctx, Consequence(who.id, "cure", self.cause, condition=effect.condition))
            case fx.Save(against="poison") if (
                not self.rule and not source.by and auras.is_immune(ctx, who, "swallowed")
            ):
                ctx.emit("magic.pure", "magic.spells", tone="good", who=name)
                self._then(ctx, effect.passed)
            case fx.Save():
                rule = self._poison_rule() if effect.against == "poison" else ""
                self._branch(ctx, effect, who, saving_throw(ctx, effect, who, source), rule)
                wards.draw_on_pools(ctx, who)
            case fx.SkillCheck():
                check = ctx.rules.challenge(ctx, Challenge(effect.skill, who, effect.difficulty))
                self._branch(ctx, effect, who, check, "")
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
        return "harm.poison" if self.rule in ("", "trap.trigger", "magic.spells") else self.rule

    def _branch(
        self, ctx: Context, effect: fx.Branching, who: Creature, check: Check | None, rule: str
    ) -> None:
        passed = False
        if check:
            roll = ctx.roll(check, by=who)
            passed = roll.passed
            outcome = say("outcome.passes" if passed else "outcome.fails")
            ctx.emit(
                "check",
                rule,
                [roll],
                who=ctx.name(who),
                outcome=outcome,
                what=check.label if isinstance(effect, fx.Save) else say("roll.of", what=check.label),
            )
        self._then(ctx, effect.passed if passed else effect.failed, rule=rule)


def _timed_for(ctx: Context, source: Source, effect: fx.Afflict, who: Creature) -> Source:
    """If it robs them of the round under way, that counts as the first."""
    kind = ctx.things.conditions[effect.condition]
    robs = kind.helpless or {"dazed", "flees"}.intersection(kind.traits)
    return replace(source, grace=0) if source.grace and robs and not ctx.rules.has_acted(who) else source


def _fits(ctx: Context, test: fx.If, who: Creature) -> bool:
    strong = int(auras.threat(ctx, who)) > test.threat_over or not test.threat_over
    hale = who.hp > ctx.rules.scale(test.hp_over) or not test.hp_over
    return strong and hale and (not test.tag or test.tag in auras.tags(ctx, who))


def saving_throw(ctx: Context, save: fx.Save, who: Creature, source: Source) -> Check | None:
    wards = auras.ward_terms(ctx, by, who) if (by := ctx.find(source.by)) else []
    aids = [*terms(spell=save.bonus), *wards, *auras.resistance(ctx, who, save.element)]
    return ctx.rules.challenge(ctx, Challenge(save.against, who, save.difficulty, aids=aids))


def grow_older(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    if who.is_hero and years:
        who.years += years
        ctx.rules.feel_the_years(ctx, who, years, cause)
