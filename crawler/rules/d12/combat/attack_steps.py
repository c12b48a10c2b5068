"""An attack from declaration to wound, with everything that may cut in on the way.

The order is: a bodyguard steps in, the target braces, the die is rolled, the blow is deflected, the wound
goes into the ledger, and only then comes the counterattack.
"""

from collections.abc import Iterable
from math import ceil
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, Roll
from crawler.engine.combat import fights, foe_choice, movement, reactions
from crawler.engine.combat.reactions import Interruption, LeaveToAuto, ReactionChance, SetPolicy
from crawler.engine.creatures import conditions, damage, resistances
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.magic import wards
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Policy
from crawler.engine.model.cues import Swung
from crawler.engine.model.events import EventType, Tone
from crawler.engine.model.steps import Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, monster_stats, phases, weapons
from crawler.rules.d12.combat.attack_odds import Swing
from crawler.rules.d12.combat.weapons import Weapon
from crawler.rules.d12.magic import powers
from crawler.rules.d12.tables import GRADES, HEAVY, LIGHT, MISS, tables_of


def declare(ctx: Context, swing: Swing) -> None:
    """Start an attack that has been paid for."""
    target = ctx.creature(swing.target)
    guards = []
    if target.is_hero:
        guards = [who.id for who in ctx.walkers if who is not target and distance(who.at, target.at) <= 1]
    _offer_guards(ctx, swing, guards)


def _offer_guards(ctx: Context, swing: Swing, guards: list[int]) -> None:
    """Each friend beside the target has a chance to step in, until one does."""
    ctx.push(Intercept(guards[0], swing, guards[1:]) if guards else Brace(swing))


def reaction_skill(ctx: Context, who: Creature, perk: str) -> str:
    """The skill that gives them this reaction, if they have it and could use it now."""
    skills = tables_of(ctx).skills
    known = (name for name, skill in skills.items() if perk in skill.perks and sheets.knows(who, name))
    return next(known, "") if phases.may_react(ctx, who) else ""


class ReactionSkill(ReactionChance):
    """Rule `d12.skill`: a skill that costs the reaction, and has a DC."""

    def possible(self, ctx: Context, who: Creature) -> bool:
        return bool(reaction_skill(ctx, who, self.reaction))

    def skill_check(self, ctx: Context, who: Creature) -> Check:
        return powers.casting_roll(ctx, who, tables_of(ctx).skills[reaction_skill(ctx, who, self.reaction)])

    def offer(self, ctx: Context, who: Creature) -> Quote:
        check = self.skill_check(ctx, who)
        return Quote(say("option.choice", label=check.label), chance=check.chance(), rule="d12.skill")

    def succeeds(self, ctx: Context, who: Creature) -> bool:
        roll = ctx.roll(self.skill_check(ctx, who), by=who)
        sheets.round_state(who).reaction = False
        key = "d12.skill" if roll.passed else "d12.skill_fails"
        ctx.emit(key, rolls=[roll], who=who.name, what=roll.check.label)
        return roll.passed


class Intercept(ReactionSkill, tag="d12.intercept"):
    """A bodyguard's chance to become the target of an attack on a friend."""

    reaction: ClassVar[str] = "intercept"
    swing: Swing
    others: list[int] = []
    """Those whose chance comes next."""

    def possible(self, ctx: Context, who: Creature) -> bool:
        """They step in only for someone with fewer hit points than their own."""
        return super().possible(ctx, who) and ctx.creature(self.swing.target).hp < who.hp

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        foe = known_as(ctx, ctx.creature(self.swing.attacker))
        ward = ctx.creature(self.swing.target).name
        return say("prompt.intercept", foe=foe, ward=ward, who=who.name), self.offer(ctx, who)

    def take(self, ctx: Context, who: Creature) -> None:
        if self.succeeds(ctx, who):
            ctx.push(Brace(replace(self.swing, target=who.id)))
        else:
            self.forgo(ctx)

    def forgo(self, ctx: Context) -> None:
        _offer_guards(ctx, self.swing, self.others)


class BraceAnswer(NamedTuple):
    defence: int
    """The actions spent on defence."""
    counter: bool


def _needed_for_first_turn(ctx: Context, who: Creature) -> int:
    """Rule `d12.actions`: what they hold back, unless asked, while their first turn is still to come.

    That is the price of an attack. It is everything if they have a walk to make, or are a reckless monster.
    """
    state = sheets.round_state(who)
    if not state.before_first_turn:
        return 0
    is_reckless = not who.is_hero and monster_stats.is_reckless(ctx.species(who))
    if is_reckless or not movement.engaged_with(ctx, who):
        return state.actions
    return max((weapon.stats.actions for weapon in weapons.usable(ctx, who)), default=0)


class Brace(Tagged, Step, tag="d12.brace"):
    """Rules `d12.focus-defence` and `d12.counter`: the target may spend kept actions on either, or both."""

    swing: Swing

    def counter_cost(self, ctx: Context) -> int | None:
        """The actions that a counterattack would take, or None if the target cannot make one."""
        who = ctx.creature(self.swing.target)
        if not phases.may_react(ctx, who):
            return None
        weapon = weapons.for_counter(ctx, who, ctx.creature(self.swing.attacker).at)
        if not weapon:
            return None
        cost = max(1, weapon.stats.actions + sheets.perk(tables_of(ctx), who, "counter_actions"))
        return cost if cost <= sheets.round_state(who).actions else None

    def answers(self, ctx: Context) -> list[BraceAnswer]:
        """Each way of answering that the target's policies leave open."""
        who = ctx.creature(self.swing.target)
        kept = sheets.round_state(who).actions if phases.is_waiting(ctx, who) else 0
        cost = self.counter_cost(ctx)
        policy = self._counter_policy(ctx, who, cost)
        if policy == "always" and self._is_counter_futile(ctx, who):
            policy = "never"
        answers = []
        if policy != "always":
            answers += [BraceAnswer(n, counter=False) for n in self._defences(ctx, who, kept)]
        if cost and policy != "never":
            answers += [BraceAnswer(n, counter=True) for n in self._defences(ctx, who, kept - cost)]
        return answers

    def _counter_policy(self, ctx: Context, who: Creature, cost: int | None) -> Policy:
        """Their policy, or `never` if a counter is impossible or would cost them too much unasked."""
        if not cost or phases.keeps_the_peace(ctx, who, "counter"):
            return "never"
        policy = reactions.policy(ctx, who, "counter")
        if policy == "always" and cost > sheets.round_state(who).actions - _needed_for_first_turn(ctx, who):
            return "never"
        return policy

    def _is_counter_futile(self, ctx: Context, who: Creature) -> bool:
        attacker = ctx.creature(self.swing.attacker)
        weapon = weapons.for_counter(ctx, who, attacker.at)
        return weapon is None or foe_choice.is_futile(ctx, who, attacker, weapon.item)

    def _defences(self, ctx: Context, who: Creature, spare: int) -> list[int]:
        """The numbers of actions that their policy lets them spend on defence."""
        policy = reactions.policy(ctx, who, "defence")
        if policy == "never":
            return [0]
        if policy == "ask":
            return list(range(self._useful_defence(ctx, spare) + 1))
        spare = max(0, spare - _needed_for_first_turn(ctx, who))
        # Left to themselves, they keep a share for each foe at hand who has yet to attack.
        others = [foe for foe in movement.engaged_with(ctx, who) if not sheets.round_state(foe).attacked]
        return [self._useful_defence(ctx, ceil(spare / (1 + len(others))))]

    def _useful_defence(self, ctx: Context, most: int) -> int:
        """As many actions as `most`, or fewer if the blow could then no longer land."""
        for defence in range(most):
            if not attack_odds.odds(ctx, replace(self.swing, defence=defence)).to_hit:
                return defence
        return most

    def run(self, ctx: Context) -> None:
        answers = self.answers(ctx)
        if len(answers) > 1:
            ctx.ask(BraceOffer(self))
        else:
            self.answer(ctx, answers[0])

    def answer(self, ctx: Context, answer: BraceAnswer) -> None:
        who = ctx.creature(self.swing.target)
        attacker = ctx.creature(self.swing.attacker)
        state = sheets.round_state(who)
        if answer.counter and (weapon := weapons.for_counter(ctx, who, attacker.at)):
            state.actions -= self.counter_cost(ctx) or 0
            state.reaction = False
            # It is pushed first, so that it comes after the attack that it answers.
            ctx.push(RollAttack(Swing(who.id, attacker.id, [weapon.id], kind="counter"), weapon.id))
        if answer.defence:
            state.actions -= answer.defence
            ctx.emit(
                "d12.defends",
                rule="d12.focus-defence",
                tone="quiet",
                who=known_as(ctx, who),
                n=answer.defence,
            )
        swing = replace(self.swing, defence=answer.defence)
        if attacker.is_hero:
            ctx.push(RollAttack(swing, swing.weapons[0], swing.weapons[1:]))
        else:
            # Each attack of a routine has its own die, and the same defence against it.
            ctx.push(*(RollAttack(swing, weapon_id) for weapon_id in swing.weapons))


class BraceOffer(Interruption, tag="d12.brace-offer"):
    """Asks the player how the target answers, when its policies leave more than one way."""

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
        return say("prompt.brace", foe=foe, who=ctx.actor.name, n=sheets.round_state(ctx.actor).actions)


def _brace(ctx: Context) -> Brace:
    assert isinstance(ctx.decision, BraceOffer)
    return ctx.decision.brace


class Defend(Command, tag="defend"):
    """Spends so many kept `actions` on defence, and with `counter` strikes back too."""

    actions: int = 0
    counter: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(answer.defence, counter=answer.counter) for answer in _brace(ctx).answers(ctx)]

    def _cost(self, ctx: Context) -> int:
        counter_cost = _brace(ctx).counter_cost(ctx) if self.counter else None
        return self.actions + (counter_cost or 0)

    def check(self, ctx: Context) -> None:
        if self.actions < 0 or (self.counter and not _brace(ctx).counter_cost(ctx)):
            raise Refused("no_such_choice")
        phases.need_actions(ctx.actor, self._cost(ctx))

    def quote(self, ctx: Context) -> Quote:
        if self.counter:
            key = "defend_counter" if self.actions else "counter"
        else:
            key = "defend" if self.actions else "no_defence"
        odds = attack_odds.odds(ctx, replace(_brace(ctx).swing, defence=self.actions))
        detail: list[str | Phrase] = [odds.grades]
        state = sheets.round_state(ctx.actor)
        if state.before_first_turn:
            detail.append(say("detail.left_for_first_turn", n=state.actions - self._cost(ctx)))
        return Quote(
            say(f"option.{key}", n=self.actions),
            detail=detail,
            rule="d12.counter" if self.counter else "d12.focus-defence",
            cost=say("detail.spend", n=self._cost(ctx)),
        )

    def run(self, ctx: Context) -> None:
        _brace(ctx).answer(ctx, BraceAnswer(self.actions, counter=self.counter))


def _rule_to_cite(swing: Swing, wound: int) -> str:
    """The most particular rule that bears on a blow, for the log. Its roll names `d12.attack`."""
    if swing.kind != "strike":
        return f"d12.{swing.kind}"
    if swing.focus:
        return "d12.focus-attack"
    if swing.defence:
        return "d12.advantage"
    if wound == MISS:
        return "d12.dodge"
    return "d12.armour" if wound == LIGHT else "d12.wounds"


def _tone_of(wound: int, victim: Creature) -> Tone:
    if wound == MISS:
        return "quiet"
    return "danger" if victim.is_hero else "plain"


class RollAttack(Tagged, Step, tag="d12.throw"):
    """Rules `d12.attack` and `d12.strike`: rolls the attack's one die, which serves for both hands."""

    swing: Swing
    weapon: int
    other_hand: list[int] = []
    """The second weapon, with Dual Wield."""

    def run(self, ctx: Context) -> None:
        swing = self.swing
        attacker = ctx.creature(swing.attacker)
        target = ctx.creature(swing.target)
        weapon = weapons.by_id(ctx, attacker, self.weapon)
        fights.witness_attack(ctx, attacker, weapon.name)
        wielded = [weapon, *(weapons.by_id(ctx, attacker, weapon_id) for weapon_id in self.other_hand)]
        ctx.cue(Swung(attacker.id, target.id, missile=weapon.stats.missile))
        is_warded_off = wards.turns_aside(ctx, attacker, target, missile=weapon.stats.missile)
        # The terms are taken before the attacker is revealed, since attacking from hiding is one of them.
        checks = [attack_odds.attack_roll(ctx, swing, each) for each in wielded]
        conditions.cure_all_with(ctx, attacker, "peaceful")
        fights.reveal_attacker(ctx, attacker)
        if weapon.stats.ammo:
            inventory.use_up(ctx, weapon.stats.ammo, among=[attacker])
        if is_warded_off:
            weapons.break_if_flask(ctx, attacker, weapon)
            return
        faces = ctx.roll(checks[0], by=attacker).faces
        wards.draw_on_pools(ctx, attacker)
        hits = []
        for each, check in zip(wielded, checks, strict=True):
            self._report(ctx, each, Roll(check, faces))
            if (wound := check.grade(faces)) != MISS:
                hits.append(Deflect(target.id, swing, each.id, wound))
        # A flask that hits is still needed for its wound, and breaks as that lands.
        if not hits:
            weapons.break_if_flask(ctx, attacker, weapon)
        ctx.push(*hits)

    def _report(self, ctx: Context, weapon: Weapon, roll: Roll) -> None:
        swing = self.swing
        attacker = ctx.creature(swing.attacker)
        target = ctx.creature(swing.target)
        wound = roll.check.grade(roll.faces)
        ctx.emit(
            "d12.misses" if wound == MISS else "d12.wounds",
            event_type=EventType.ATTACK_MISSED if wound == MISS else EventType.OTHER,
            rule="d12.holy-water" if weapons.is_flask(ctx, weapon) else _rule_to_cite(swing, wound),
            rolls=[roll],
            tone=_tone_of(wound, target),
            who=known_as(ctx, attacker),
            victim=known_as(ctx, target),
            how=say("swing.other_hand" if weapon.id in self.other_hand else f"swing.{swing.kind}"),
            grade=say(f"grade.{GRADES[wound]}"),
            n=attack_odds.damage_dealt(ctx, attacker, target, weapon, wound),
        )


class Deflect(ReactionSkill, tag="d12.deflect"):
    """Lands a wound, a grade lighter if its victim can turn it."""

    reaction: ClassVar[str] = "deflect"
    swing: Swing
    weapon: int
    wound: int

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        grade = say(f"grade.{GRADES[self.wound]}")
        return say("prompt.deflect", who=who.name, grade=grade), self.offer(ctx, who)

    def take(self, ctx: Context, who: Creature) -> None:
        self._land(ctx, self.wound - 1 if self.succeeds(ctx, who) else self.wound)

    def forgo(self, ctx: Context) -> None:
        self._land(ctx, self.wound)

    def _land(self, ctx: Context, wound: int) -> None:
        tables = tables_of(ctx)
        attacker = ctx.creature(self.swing.attacker)
        victim = ctx.creature(self.who)
        weapon = weapons.by_id(ctx, attacker, self.weapon)
        cause = fights.name_of_killer(ctx, attacker)
        points = attack_odds.damage_dealt(ctx, attacker, victim, weapon, wound)
        weapons.break_if_flask(ctx, attacker, weapon)
        if wound != self.wound:
            ctx.emit("d12.deflected", rule="d12.skill", tone="good", n=points)
        if wound == MISS:
            return
        resistances.land_blow(ctx, attacker, victim, weapon.item, missile=weapon.stats.missile)
        damage.wound(ctx, victim, points, cause)
        if self.swing.kind == "opportunity" and sheets.perk(tables, attacker, "halts"):
            sheets.round_state(victim).halted = True
            ctx.emit("d12.halted", rule="d12.feats", who=known_as(ctx, victim))
        # A venom or a curse has to get through the armour; a skill's effect needs only the hit.
        effects = list(weapon.stats.effects) if wound >= HEAVY else []
        if self.swing.skill:
            effects += tables.skills[self.swing.skill].effects
        ctx.push(Apply(effects, victim.id, victim.at, cause, source=Source(attacker.id)))
