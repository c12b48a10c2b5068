"""Carrying an attack out, and the parry that may interrupt it."""

from msgspec.structs import replace

from crawler.core.dice import parse_dice
from crawler.core.geometry import Pos, feet
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Roll, amount, terms
from crawler.engine.combat import fights, movement
from crawler.engine.combat.reactions import SetPolicy, chosen_policy
from crawler.engine.creatures import damage, resistances, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.magic import wards
from crawler.engine.map import lighting
from crawler.engine.model.band import BandMemory
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Decision, Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_odds, burning, wrestling_holds
from crawler.rules.lotfp.combat.attack_odds import Arm, Blow
from crawler.rules.lotfp.tables import tables_of


def in_range(ctx: Context, arm: Arm, missile: bool, origin: Pos, target: Pos) -> bool:
    if not missile:
        return movement.can_touch(ctx, origin, target, arm.weapon.reach)
    close_enough = attack_odds.range_band(arm.weapon, feet(origin, target)) is not None
    return close_enough and lighting.line_of_sight(ctx, target).covers(origin)


def parry(ctx: Context, who: Creature) -> None:
    sheets.spend_round(who)
    sheets.standing(who).parrying = True
    ctx.emit(
        "fight.parries", "fight.parry", who=ctx.name(who), n=attack_odds.parry_bonus(tables_of(ctx), who)
    )


def may_parry(ctx: Context, who: Creature) -> bool:
    """Only instead of the whole round, so not after a single step."""
    standing = sheets.standing(who)
    return (
        ctx.is_able(who)
        and not traits.loses_turn(ctx, who)
        and not (standing.acted or standing.moved or standing.surprised or standing.held_by)
    )


def is_in_peril(who: Creature) -> bool:
    return who.hp * 2 < who.max_hp


class Strike(Tagged, Step, tag="lotfp.strike"):
    blow: Blow
    offered: bool = False
    """The target has had the chance to parry."""

    def run(self, ctx: Context) -> None:
        attacker, target = ctx.find(self.blow.attacker), ctx.find(self.blow.target)
        if not attacker or not target or target.death or not ctx.is_able(attacker):
            return
        arm = attack_odds.arm_of(ctx, attacker, self.blow.weapon)
        if not in_range(ctx, arm, self.blow.missile, attacker.at, target.at):
            return
        if target.is_hero and not self.offered and self._interrupted(ctx, target):
            return
        sheets.spend_round(attacker)
        sheets.standing(attacker).facing = 0 if self.blow.missile else target.id
        self._resolve(ctx, attacker, target, arm)
        damage.cure_all_with(ctx, attacker, "peaceful")
        if not arm.weapon.needs_surprise:
            wrestling_holds.let_go(ctx, attacker)
        fights.reveal_attacker(ctx, attacker)

    def _interrupted(self, ctx: Context, target: Creature) -> bool:
        if not may_parry(ctx, target) or sheets.standing(target).declined_parry:
            return False
        policy, fight = chosen_policy(ctx, target, "parry"), fights.current(ctx)
        if policy == "ask" and fight.auto != fight.round:
            ctx.push(replace(self, offered=True))
            ctx.ask(ParryOffer(self.blow))
            return True
        if policy == "always" or (policy == "ask" and is_in_peril(target)):
            parry(ctx, target)
        return False

    def _resolve(self, ctx: Context, attacker: Creature, target: Creature, arm: Arm) -> None:
        blow, victim = self.blow, target
        crowd = attack_odds.melee_around(ctx, attacker, target, blow.aimed) if blow.missile else [target]
        if len(crowd) > 1:
            pick = ctx.roll(amount("fight.into-melee", say("roll.stray"), f"d{len(crowd)}"))
            victim = crowd[pick.total - 1]
            ctx.emit(
                "fight.into_melee", rolls=[pick], who=known_as(ctx, attacker), victim=known_as(ctx, victim)
            )
        if wards.turns_aside(ctx, attacker, victim, missile=blow.missile):
            if blow.missile and attacker.is_hero:
                _spend_missile(ctx, attacker, arm, victim.at)
            return
        certain = attack_odds.is_certain(ctx, blow, victim)
        rolls = (
            []
            if certain
            else [ctx.roll(attack_odds.to_hit(ctx, blow, victim, attacker.at, len(crowd) > 1), by=attacker)]
        )
        useless = 0 < arm.weapon.useless_from <= attack_odds.armour_ac(ctx.rules, tables_of(ctx), victim)
        if certain or (rolls[0].passed and not useless):
            self._land(ctx, attacker, victim, arm, rolls)
        else:
            ctx.emit(
                "fight.misses",
                attack_odds.rule_at_work(ctx, blow, victim, attacker.at),
                rolls,
                "quiet",
                who=known_as(ctx, attacker),
                victim=known_as(ctx, victim),
            )
        if not certain:
            wards.draw_on_pools(ctx, attacker)
        if blow.missile and attacker.is_hero:
            _spend_missile(ctx, attacker, arm, victim.at)

    def _land(self, ctx: Context, attacker: Creature, victim: Creature, arm: Arm, rolls: list[Roll]) -> None:
        """With no attack roll, the victim was helpless and takes the most that the weapon can do."""
        weapon = arm.weapon
        immune = (weapon.burns and traits.resistance(ctx, victim, "fire")) or (
            weapon.harms_only
            and (victim.is_hero or not set(weapon.harms_only) & set(ctx.species(victim).tags))
        )
        dice, times = 0 if immune else weapon.damage or 0, attack_odds.damage_times(ctx, self.blow, victim)
        rule = attack_odds.rule_at_work(ctx, self.blow, victim, attacker.at) if rolls else "fight.helpless"
        points = parse_dice(dice).most * times
        if rolls and points:
            weariness = damage.condition_terms(ctx.things, attacker, "rolls")
            rolls = [
                *rolls,
                ctx.roll(amount("harm.damage", say("roll.damage"), dice, weariness, times), by=attacker),
            ]
            points = max(1, rolls[-1].total)
        points = traits.blow_damage(ctx, attacker, victim, points, missile=self.blow.missile)
        points = resistances.blow_damage(
            ctx, attacker, victim, arm.item, missile=self.blow.missile, points=points
        )
        key = "fight.hits" if points else "fight.catches"
        who, whom = known_as(ctx, attacker), known_as(ctx, victim)
        ctx.emit(
            key,
            rule,
            rolls,
            "danger" if victim.is_hero else "plain",
            who=who,
            victim=whom,
            n=points,
            arm=arm.name,
        )
        if weapon.burns and not immune and rolls[-1].faces == [rolls[-1].check.sides]:
            burning.catch_fire(ctx, victim)
        if not immune:
            resistances.land_blow(ctx, attacker, victim, arm.item, missile=self.blow.missile)
        cause = fights.name_of_killer(ctx, attacker)
        if weapon.binds_wielder:
            ctx.push(Bind(attacker.id, victim.id))
        if weapon.effects:
            ctx.push(Apply(weapon.effects, victim.id, victim.at, cause, "", Source(attacker.id)))
        if not victim.is_hero:
            ctx.band(victim.band).remember(BandMemory.STRUCK)
        if points:
            damage.wound(ctx, victim, points, cause)


def _spend_missile(ctx: Context, who: Creature, arm: Arm, landing: Pos) -> None:
    if arm.weapon.ammo:
        inventory.use_up(ctx, arm.weapon.ammo, among=[who])
        sheets.standing(who).reloading = arm.weapon.reload
    elif arm.item:
        thrown = inventory.remove(ctx, who.items, arm.item, 1)
        if ctx.kind_of(thrown).weapon:
            inventory.put_down(ctx, landing, thrown)


class Bind(Tagged, Step, tag="lotfp.bind"):
    """Whoever has someone in a mancatcher is as helpless as they are."""

    wielder: int
    victim: int

    def run(self, ctx: Context) -> None:
        # Among simultaneous blows the catch is still in the ledger.
        for entry in list(ctx.state.ledger):
            if (entry.target, entry.kind, entry.condition) == (self.victim, "condition", "held"):
                damage.suffer(ctx, replace(entry, target=self.wielder))
        for condition in ctx.creature(self.victim).conditions:
            if condition.kind == "held":
                damage.afflict(
                    ctx,
                    ctx.creature(self.wielder),
                    "held",
                    condition.cause,
                    condition.until - ctx.state.clock,
                    "gear.tables",
                )


class ParryOffer(Tagged, Decision, tag="lotfp.parry"):
    blow: Blow

    def actor(self) -> int:
        return self.blow.target

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Decline, AcceptParry, AutoDecline, SetPolicy]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.parry", foe=known_as(ctx, ctx.creature(self.blow.attacker)), who=ctx.actor.name)

    def chance(self, ctx: Context, bonus: int) -> int:
        """In a hundred, that the blow lands."""
        check = attack_odds.to_hit(ctx, self.blow, ctx.actor, ctx.creature(self.blow.attacker).at)
        return round(100 * replace(check, target=[*check.target, *terms(parry=bonus)]).chance())


def _offer(ctx: Context) -> ParryOffer:
    assert isinstance(ctx.decision, ParryOffer)
    return ctx.decision


class AcceptParry(Command, tag="parry"):
    def quote(self, ctx: Context) -> Quote:
        bonus = attack_odds.parry_bonus(tables_of(ctx), ctx.actor)
        detail = say("detail.hit_chance", chance=_offer(ctx).chance(ctx, bonus))
        return Quote(say("option.parry", n=bonus), detail=[detail], rule="fight.parry")

    def run(self, ctx: Context) -> None:
        parry(ctx, ctx.actor)


class Decline(Command, tag="decline"):
    """Keeps the action. The same member is not asked again this round."""

    def quote(self, ctx: Context) -> Quote:
        detail = say("detail.hit_chance", chance=_offer(ctx).chance(ctx, 0))
        return Quote(say("option.no_parry"), detail=[detail], rule="fight.parry")

    def run(self, ctx: Context) -> None:
        sheets.standing(ctx.actor).declined_parry = True


class AutoDecline(Command, tag="auto"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.auto"))

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.auto = fight.round
        if is_in_peril(ctx.actor):
            parry(ctx, ctx.actor)
