"""Parrying: giving up the round for a better AC, and the question that is asked when a blow is coming."""

from msgspec.structs import replace

from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import terms
from crawler.engine.combat import fights, orders, roles
from crawler.engine.combat.reactions import SetPolicy
from crawler.engine.creatures import traits
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Decision
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import armour_class, attack_odds, wounds
from crawler.rules.lotfp.combat.attack_odds import Blow
from crawler.rules.lotfp.tables import tables_of


def has_whole_round(ctx: Context, who: Creature) -> bool:
    """Whether they can act and have not yet taken a step. Parrying, aiming and striking first need this."""
    state = sheets.round_state(who)
    if state.acted or state.moved or state.surprised or state.held_by:
        return False
    return ctx.is_able(who) and not traits.loses_turn(ctx, who)


def parries_unasked(ctx: Context, who: Creature) -> bool:
    """Whether the game meets a blow with a parry on their behalf: if they are badly hurt, or if the order
    is to defend and there is a friend beside them to do the striking.
    """
    has_help = any(distance(other.at, who.at) == 1 for other in roles.fighters(ctx))
    return wounds.is_below_half(who) or (orders.stands(ctx, "defend") and has_help)


def parry(ctx: Context, who: Creature) -> None:
    """Rule `fight.parry`: the round is spent, and AC is higher until it ends."""
    sheets.spend_round(who)
    sheets.round_state(who).parrying = True
    bonus = armour_class.parry_bonus(tables_of(ctx), who)
    ctx.emit("fight.parries", rule="fight.parry", who=ctx.name(who), n=bonus)


class ParryOffer(Tagged, Decision, tag="lotfp.parry"):
    """Asks a hero who has yet to act whether to parry the blow that is coming."""

    blow: Blow

    def actor(self) -> int:
        return self.blow.target

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [DeclineParry, AcceptParry, AutoParry, SetPolicy]

    def prompt(self, ctx: Context) -> Phrase:
        attacker = monsters.known_as(ctx, ctx.creature(self.blow.attacker))
        who = ctx.actor
        return say("prompt.parry", foe=attacker, who=who.name, hp=who.hp)


def _chance_of_being_hit(ctx: Context, parry_bonus: int) -> Phrase:
    assert isinstance(ctx.decision, ParryOffer)
    blow = ctx.decision.blow
    check = attack_odds.attack_roll(ctx, blow, ctx.actor, ctx.creature(blow.attacker).at)
    parried = replace(check, target=[*check.target, *terms(parry=parry_bonus)])
    return say("detail.hit_chance", chance=round(100 * parried.chance()))


class AcceptParry(Command, tag="parry"):
    def quote(self, ctx: Context) -> Quote:
        bonus = armour_class.parry_bonus(tables_of(ctx), ctx.actor)
        return Quote(
            say("option.parry", n=bonus), detail=[_chance_of_being_hit(ctx, bonus)], rule="fight.parry"
        )

    def run(self, ctx: Context) -> None:
        parry(ctx, ctx.actor)


class DeclineParry(Command, tag="decline"):
    """Keeps the action. The same member is not asked again this round."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.no_parry"), detail=[_chance_of_being_hit(ctx, 0)], rule="fight.parry")

    def run(self, ctx: Context) -> None:
        sheets.round_state(ctx.actor).declined_parry = True


class AutoParry(Command, tag="auto"):
    """Leaves the rest of the round to the game, which parries only for the badly hurt or by order."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.auto"))

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.auto = fight.round
        if parries_unasked(ctx, ctx.actor):
            parry(ctx, ctx.actor)
