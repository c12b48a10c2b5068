"""An attack from declaration to wound, with everything that may cut in on the way.

The order is: a bodyguard steps in, the target braces, the die is rolled, the blow is deflected, the wound
goes into the ledger, and only then comes the counterattack.
"""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check
from crawler.engine.combat import fights, movement, reactions
from crawler.engine.combat.reactions import Interruption, LeaveToAuto, ReactionChance, SetPolicy
from crawler.engine.creatures import damage, resistances
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.magic import wards
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, phases
from crawler.rules.d12.combat.attack_odds import Swing
from crawler.rules.d12.magic import powers
from crawler.rules.d12.tables import GRADES, tables_of


def declare(ctx: Context, swing: Swing) -> None:
    target = ctx.creature(swing.target)
    friends = [who for who in ctx.walkers if target.is_hero and who is not target]
    _offer_guards(ctx, swing, [who.id for who in friends if distance(who.at, target.at) <= 1])


def _offer_guards(ctx: Context, swing: Swing, guards: list[int]) -> None:
    """Each friend beside the target has a chance to step in, until one does."""
    ctx.push(Intercept(guards[0], swing, guards[1:]) if guards else Brace(swing))


def reaction_skill(ctx: Context, who: Creature, perk: str) -> str:
    """The skill that gives them this reaction, if they have it and could use it now."""
    skills = tables_of(ctx).skills
    known = (name for name, skill in skills.items() if perk in skill.perks and sheets.knows(who, name))
    return next(known, "") if phases.may_react(ctx, who) else ""


class SkillOpening(ReactionChance):
    """A reaction skill: it costs the reaction, and has a DC."""

    def possible(self, ctx: Context, who: Creature) -> bool:
        return bool(reaction_skill(ctx, who, self.reaction))

    def skill_check(self, ctx: Context, who: Creature) -> Check:
        return powers.attempt(ctx, who, tables_of(ctx).skills[reaction_skill(ctx, who, self.reaction)])

    def offer(self, ctx: Context, who: Creature) -> Quote:
        check = self.skill_check(ctx, who)
        return Quote(say("option.choice", label=check.label), chance=check.chance(), rule="d12.skill")

    def succeeds(self, ctx: Context, who: Creature) -> bool:
        roll = ctx.roll(self.skill_check(ctx, who), by=who)
        sheets.standing(who).reaction = False
        ctx.emit(
            "d12.skill" if roll.passed else "d12.skill_fails",
            rolls=[roll],
            who=who.name,
            what=roll.check.label,
        )
        return roll.passed


class Intercept(SkillOpening, tag="d12.intercept"):
    reaction: ClassVar[str] = "intercept"
    swing: Swing
    others: list[int] = []
    """Those whose chance comes next."""

    def possible(self, ctx: Context, who: Creature) -> bool:
        """Only for someone with less to spare."""
        return super().possible(ctx, who) and ctx.creature(self.swing.target).hp < who.hp

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        foe, ward = known_as(ctx, ctx.creature(self.swing.attacker)), ctx.creature(self.swing.target).name
        return say("prompt.intercept", foe=foe, ward=ward, who=who.name), self.offer(ctx, who)

    def take(self, ctx: Context, who: Creature) -> None:
        if self.succeeds(ctx, who):
            ctx.push(Brace(replace(self.swing, target=who.id)))
        else:
            self.forgo(ctx)

    def forgo(self, ctx: Context) -> None:
        _offer_guards(ctx, self.swing, self.others)


class Brace(Tagged, Step, tag="d12.brace"):
    """The target's chance to spend kept actions on defence, on a counterattack, or on both."""

    swing: Swing

    def counter_cost(self, ctx: Context) -> int | None:
        who, attacker = ctx.creature(self.swing.target), ctx.creature(self.swing.attacker)
        arm = attack_odds.melee_arm(ctx, who, attacker.at) if phases.may_react(ctx, who) else None
        if not arm:
            return None
        cost = max(1, arm.weapon.actions + sheets.perk(tables_of(ctx), who, "counter_actions"))
        return cost if cost <= sheets.standing(who).actions else None

    def answers(self, ctx: Context) -> list[tuple[int, bool]]:
        """Each way of answering that the target's policies leave open: actions on defence, and a counter."""
        who, cost = ctx.creature(self.swing.target), self.counter_cost(ctx)
        kept = sheets.standing(who).actions if phases.is_waiting(ctx, who) else 0
        policy = reactions.policy(ctx, who, "counter") if cost else "never"
        countering = [False, True] if policy == "ask" else [policy == "always"]
        answers = []
        for counter in countering:
            spare = kept - (cost or 0) * counter
            # Past the point where the blow cannot land, more defence buys nothing.
            useful = next(
                (n for n in range(spare) if not attack_odds.spread(ctx, replace(self.swing, defence=n))[0]),
                spare,
            )
            amounts = {"ask": range(useful + 1), "always": [self._fair_share(ctx, who, spare)], "never": [0]}
            answers += [(amount, counter) for amount in amounts[reactions.policy(ctx, who, "defence")]]
        return answers

    def _fair_share(self, ctx: Context, who: Creature, spare: int) -> int:
        """Something is left for the other foes at hand, and nothing is spent on a blow that cannot land."""
        others = [foe for foe in movement.engaged_with(ctx, who) if not sheets.standing(foe).attacked]
        share = -(-spare // (1 + len(others)))
        return next(
            (n for n in range(share) if not attack_odds.spread(ctx, replace(self.swing, defence=n))[0]), share
        )

    def run(self, ctx: Context) -> None:
        answers = self.answers(ctx)
        if len(answers) > 1:
            ctx.ask(BraceOffer(self))
        else:
            self.answer(ctx, *answers[0])

    def answer(self, ctx: Context, defence: int, counter: bool) -> None:
        who, attacker = ctx.creature(self.swing.target), ctx.creature(self.swing.attacker)
        standing, swing = sheets.standing(who), replace(self.swing, defence=defence)
        if counter and (arm := attack_odds.melee_arm(ctx, who, attacker.at)):
            standing.actions -= self.counter_cost(ctx) or 0
            standing.reaction = False
            ctx.push(Throw(Swing(who.id, attacker.id, [arm.id], "counter"), arm.id))
        if defence:
            standing.actions -= defence
            ctx.emit("d12.defends", "d12.focus-defence", tone="quiet", who=known_as(ctx, who), n=defence)
        ctx.push(*(Throw(swing, weapon) for weapon in swing.weapons))


class BraceOffer(Interruption, tag="d12.brace-offer"):
    @property
    def brace(self) -> Brace:
        assert isinstance(self.step, Brace)
        return self.step

    def actor(self) -> int:
        return self.brace.swing.target

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Defend, LeaveToAuto, SetPolicy]

    def prompt(self, ctx: Context) -> Phrase:
        foe = known_as(ctx, ctx.creature(self.brace.swing.attacker))
        return say("prompt.brace", foe=foe, who=ctx.actor.name, n=sheets.standing(ctx.actor).actions)


def _brace(ctx: Context) -> Brace:
    assert isinstance(ctx.decision, BraceOffer)
    return ctx.decision.brace


class Defend(Command, tag="defend"):
    actions: int = 0
    counter: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(*answer) for answer in _brace(ctx).answers(ctx)]

    def check(self, ctx: Context) -> None:
        cost = _brace(ctx).counter_cost(ctx)
        if self.actions < 0 or (self.counter and not cost):
            raise Refused("no_such_choice")
        phases.need_actions(ctx.actor, self.actions + (cost or 0) * self.counter)

    def quote(self, ctx: Context) -> Quote:
        if self.counter:
            key = "defend_counter" if self.actions else "counter"
        else:
            key = "defend" if self.actions else "no_defence"
        grades = attack_odds.spread(ctx, replace(_brace(ctx).swing, defence=self.actions))[1]
        rule = "d12.counter" if self.counter else "d12.focus-defence"
        cost = self.actions + (_brace(ctx).counter_cost(ctx) or 0) * self.counter
        return Quote(
            say(f"option.{key}", n=self.actions),
            detail=listed([grades]),
            rule=rule,
            cost=say("detail.spend", n=cost),
        )

    def run(self, ctx: Context) -> None:
        _brace(ctx).answer(ctx, self.actions, self.counter)


def _rule_at_work(swing: Swing, wound: int) -> str:
    """The most particular rule that bears on a blow, for the log. Its roll names `d12.attack`."""
    if swing.kind != "strike":
        return f"d12.{swing.kind}"
    if swing.focus or swing.defence:
        return "d12.focus-attack" if swing.focus else "d12.advantage"
    return ("d12.dodge", "d12.armour", "d12.wounds", "d12.wounds")[wound]


class Throw(Tagged, Step, tag="d12.throw"):
    """Rolls the die for one weapon."""

    swing: Swing
    weapon: int

    def run(self, ctx: Context) -> None:
        swing = self.swing
        attacker, target = ctx.creature(swing.attacker), ctx.creature(swing.target)
        arm = attack_odds.arm_of(ctx, attacker, self.weapon)
        wasted = wards.turns_aside(ctx, attacker, target, missile=arm.weapon.missile)
        check = attack_odds.to_hit(ctx, swing, arm)
        damage.cure_all_with(ctx, attacker, "peaceful")
        fights.reveal_attacker(ctx, attacker)
        if arm.weapon.ammo:
            inventory.use_up(ctx, arm.weapon.ammo, among=[attacker])
        if wasted:
            return
        roll = ctx.roll(check, by=attacker)
        wards.draw_on_pools(ctx, attacker)
        wound = check.grade(roll.faces)
        ctx.emit(
            "d12.wounds" if wound else "d12.misses",
            _rule_at_work(swing, wound),
            [roll],
            "quiet" if not wound else "danger" if target.is_hero else "plain",
            who=known_as(ctx, attacker),
            victim=known_as(ctx, target),
            how=say(f"swing.{swing.kind}"),
            grade=say(f"grade.{GRADES[wound]}"),
            n=attack_odds.dealt(ctx, attacker, target, arm, wound),
        )
        if wound:
            ctx.push(Deflect(target.id, swing, self.weapon, wound))


class Deflect(SkillOpening, tag="d12.deflect"):
    """Lands a wound, a grade lighter if its victim can turn it."""

    reaction: ClassVar[str] = "deflect"
    swing: Swing
    weapon: int
    wound: int

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        grade = say(f"grade.{GRADES[self.wound]}")
        return say("prompt.deflect", who=who.name, grade=grade), self.offer(ctx, who)

    def take(self, ctx: Context, who: Creature) -> None:
        self._land(ctx, self.wound - self.succeeds(ctx, who))

    def forgo(self, ctx: Context) -> None:
        self._land(ctx, self.wound)

    def _land(self, ctx: Context, wound: int) -> None:
        tables, attacker, victim = tables_of(ctx), ctx.creature(self.swing.attacker), ctx.creature(self.who)
        arm, cause = attack_odds.arm_of(ctx, attacker, self.weapon), fights.name_of_killer(ctx, attacker)
        points = attack_odds.dealt(ctx, attacker, victim, arm, wound)
        if wound != self.wound:
            ctx.emit("d12.deflected", "d12.skill", tone="good", n=points)
        if not wound:
            return
        resistances.land_blow(ctx, attacker, victim, arm.item, missile=arm.weapon.missile)
        damage.wound(ctx, victim, points, cause)
        if self.swing.kind == "opportunity" and sheets.perk(tables, attacker, "halts"):
            sheets.standing(victim).halted = True
            ctx.emit("d12.halted", "d12.feats", who=known_as(ctx, victim))
        # A venom or a curse has to get through the armour; a skill's effect needs only the hit.
        venom = arm.weapon.effects if wound > 1 else []
        effects = venom + (tables.skills[self.swing.skill].effects if self.swing.skill else [])
        ctx.push(Apply(effects, victim.id, victim.at, cause, "", Source(attacker.id)))
