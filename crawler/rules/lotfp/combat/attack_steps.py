"""Carrying an attack out: the chance to parry, the attack roll and the damage."""

from msgspec.structs import replace

from crawler.core.dice import parse_dice
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.core.rolls import Roll, amount
from crawler.engine.combat import fights, reactions
from crawler.engine.creatures import conditions, damage, resistances, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.magic import wards
from crawler.engine.model.consequences import Origin, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.cues import Swung
from crawler.engine.model.events import EventType
from crawler.engine.model.steps import Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_odds, burning, parrying, weapons, wrestling_holds
from crawler.rules.lotfp.combat.attack_odds import Blow
from crawler.rules.lotfp.combat.weapons import Weapon


class ResolveAttack(Tagged, Step, tag="lotfp.strike"):
    """Rule `fight.attack`: makes one attack, which ends the attacker's round."""

    blow: Blow
    offered: bool = False
    """The target has had the chance to parry."""

    def run(self, ctx: Context) -> None:
        blow = self.blow
        attacker = ctx.find(blow.attacker)
        target = ctx.find(blow.target)
        if not attacker or not target or target.death or not ctx.is_able(attacker):
            return
        weapon = weapons.by_id(ctx, attacker, blow.weapon)
        if not weapons.in_range(ctx, weapon, attacker.at, target.at, missile=blow.missile):
            return
        if self._may_be_parried(ctx, target):
            policy = reactions.chosen_policy(ctx, target, "parry")
            fight = fights.current(ctx)
            if policy == "ask" and fight.auto != fight.round:
                ctx.push(replace(self, offered=True))
                ctx.ask(parrying.ParryOffer(blow))
                return
            if policy == "always" or (policy == "ask" and parrying.parries_unasked(ctx, target)):
                parrying.parry(ctx, target)

        sheets.spend_round(attacker)
        sheets.round_state(attacker).facing = 0 if blow.missile else target.id
        fights.witness_attack(ctx, attacker, weapon.name)
        _attack(ctx, blow, weapon)
        conditions.cure_all_with(ctx, attacker, "peaceful")
        if not weapon.stats.needs_surprise:
            wrestling_holds.let_go(ctx, attacker)
        fights.reveal_attacker(ctx, attacker)

    def _may_be_parried(self, ctx: Context, target: Creature) -> bool:
        if self.offered or not target.is_hero or sheets.round_state(target).declined_parry:
            return False
        return parrying.has_whole_round(ctx, target)


def _attack(ctx: Context, blow: Blow, weapon: Weapon) -> None:
    attacker = ctx.creature(blow.attacker)
    victim = ctx.creature(blow.target)
    into_melee = False
    if blow.missile:
        candidates = attack_odds.possible_victims(ctx, attacker, victim, aimed=blow.aimed)
        into_melee = len(candidates) > 1
        if into_melee:
            victim = _roll_for_victim(ctx, attacker, candidates)

    ctx.cue(Swung(attacker.id, victim.id, missile=blow.missile))
    if not wards.turns_aside(ctx, attacker, victim, missile=blow.missile):
        if attack_odds.hits_without_a_roll(ctx, blow, victim):
            _hit(ctx, blow, weapon, victim, attack_roll=None)
        else:
            _roll_to_hit(ctx, blow, weapon, victim, into_melee=into_melee)
    if blow.missile and attacker.is_hero:
        _spend_missile(ctx, attacker, weapon, lands_at=victim.at)


def _roll_for_victim(ctx: Context, shooter: Creature, candidates: list[Creature]) -> Creature:
    """Rule `fight.into-melee`: a die decides whom the shot flies at."""
    roll = ctx.roll(amount("fight.into-melee", say("roll.stray"), f"d{len(candidates)}"))
    victim = candidates[roll.total - 1]
    ctx.emit("fight.into_melee", rolls=[roll], who=known_as(ctx, shooter), victim=known_as(ctx, victim))
    return victim


def _roll_to_hit(ctx: Context, blow: Blow, weapon: Weapon, victim: Creature, *, into_melee: bool) -> None:
    attacker = ctx.creature(blow.attacker)
    roll = ctx.roll(
        attack_odds.attack_roll(ctx, blow, victim, attacker.at, into_melee=into_melee), by=attacker
    )
    if roll.passed and not weapons.is_useless_against(ctx, weapon, victim):
        _hit(ctx, blow, weapon, victim, attack_roll=roll)
    else:
        rule = attack_odds.rule_to_cite(ctx, blow, victim, attacker.at)
        ctx.emit(
            "fight.misses",
            event_type=EventType.ATTACK_MISSED,
            rule=rule,
            rolls=[roll],
            tone="quiet",
            who=known_as(ctx, attacker),
            victim=known_as(ctx, victim),
        )
    wards.draw_on_pools(ctx, attacker)


def _is_immune(ctx: Context, victim: Creature, weapon: Weapon) -> bool:
    """Oil does not burn what resists fire, and a weapon may do nothing to those it is not meant for."""
    if weapon.stats.burns and traits.resistance(ctx, victim, "fire"):
        return True
    return not weapons.is_meant_for(ctx, weapon, victim) and not weapon.stats.damage_to_others


def _hit(ctx: Context, blow: Blow, weapon: Weapon, victim: Creature, attack_roll: Roll | None) -> None:
    """Deals the damage, at least 1. With no attack roll, rule `fight.helpless` makes it the weapon's most."""
    attacker = ctx.creature(blow.attacker)
    immune = _is_immune(ctx, victim, weapon)
    dice = 0 if immune else weapons.damage_against(ctx, weapon, victim) or 0
    # Rule `fight.holy-water`: to the living a vial is only a blunt thing, as a rock or a fist is.
    striking_item = weapon.item if weapons.is_meant_for(ctx, weapon, victim) else None
    times = attack_odds.damage_multiplier(ctx, blow, victim)
    points = parse_dice(dice).most * times
    rule = "fight.helpless"
    rolls = []
    catches_fire = False
    if attack_roll:
        rule = attack_odds.rule_to_cite(ctx, blow, victim, attacker.at)
        rolls.append(attack_roll)
    if attack_roll and points:
        weariness = conditions.condition_terms(ctx.things, attacker, "rolls")
        damage_roll = ctx.roll(
            amount("harm.damage", say("roll.damage"), dice, weariness, times), by=attacker, purpose="damage"
        )
        rolls.append(damage_roll)
        points = max(1, damage_roll.total)
        # Rule `fight.oil`: on the die's top face, it goes on burning.
        catches_fire = weapon.stats.burns and damage_roll.faces == [damage_roll.check.sides]
    points = traits.blow_damage(ctx, attacker, victim, points, missile=blow.missile)
    points = resistances.blow_damage(
        ctx, attacker, victim, striking_item, missile=blow.missile, points=points
    )

    ctx.emit(
        "fight.hits" if points else "fight.catches",
        rule=rule,
        rolls=rolls,
        tone="danger" if victim.is_hero else "plain",
        who=known_as(ctx, attacker),
        victim=known_as(ctx, victim),
        n=points,
        arm=weapon.name,
    )
    if catches_fire:
        burning.catch_fire(ctx, victim)
    if not immune:
        resistances.land_blow(ctx, attacker, victim, striking_item, missile=blow.missile)
    cause = fights.name_of_killer(ctx, attacker)
    if weapon.stats.binds_wielder:
        ctx.push(BindWielder(attacker.id, victim.id))
    if weapon.stats.effects:
        ctx.push(Apply(weapon.stats.effects, victim.id, victim.at, cause, Origin.OTHER, Source(attacker.id)))
    if points:
        damage.wound(ctx, victim, points, cause)


def _spend_missile(ctx: Context, who: Creature, weapon: Weapon, lands_at: Pos) -> None:
    """An arrow or a flask is used up, and a thrown weapon can be picked up again."""
    if weapon.stats.ammo:
        inventory.use_up(ctx, weapon.stats.ammo, among=[who])
        sheets.round_state(who).reloading = weapon.stats.reload
    elif weapon.item:
        thrown = inventory.remove(ctx, who.items, weapon.item, 1)
        if ctx.kind_of(thrown).weapon:
            inventory.put_down(ctx, lands_at, thrown)


class BindWielder(Tagged, Step, tag="lotfp.bind"):
    """Rule `gear.tables`: whoever has someone in a mancatcher is as helpless as they are."""

    wielder: int
    victim: int

    def run(self, ctx: Context) -> None:
        # Among simultaneous blows the catch is still in the ledger.
        for entry in list(ctx.state.ledger):
            if entry.target == self.victim and entry.kind == "condition" and entry.condition == "held":
                damage.suffer(ctx, replace(entry, target=self.wielder))
        for condition in ctx.creature(self.victim).conditions:
            if condition.kind == "held":
                wielder = ctx.creature(self.wielder)
                seconds = condition.until - ctx.state.clock
                conditions.afflict(ctx, wielder, "held", condition.cause, seconds=seconds, rule="gear.tables")
