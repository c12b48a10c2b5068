"""Rule `fight.wrestle`: opposed rolls to hold, disarm, pin or break free."""

from typing import Literal

from crawler.core.records import Tagged
from crawler.core.rolls import Check, amount, chance_to_beat, terms
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import conditions
from crawler.engine.magic import wards
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.combat import attack_plans, attack_steps, parrying, wrestling_holds
from crawler.rules.lotfp.tables import tables_of

WrestlingGoal = Literal["hold", "disarm", "escape"]


def wrestling_roll(ctx: Context, who: Creature, opponent: Creature) -> Check:
    """A d20, plus attack bonus and STR. A grappler adds its hit dice, and a friend who has hold adds 1."""
    tables = tables_of(ctx)
    bonus = terms(attack=sheets.attack_bonus(ctx.rules, tables, who), str=sheets.modifier(tables, who, "str"))
    if not who.is_hero and "grappler" in ctx.species(who).behaviour:
        bonus += terms(grappler=sheets.monster(who).hit_dice)
    holder = sheets.round_state(opponent).held_by
    if holder and holder != who.id:
        bonus += terms(helper=1)
    bonus += conditions.condition_terms(ctx.things, who, "attack")
    return amount("fight.wrestle", known_as(ctx, who), "d20", bonus)


def chance_to_win(ctx: Context, who: Creature, opponent: Creature) -> float:
    return chance_to_beat(
        wrestling_roll(ctx, who, opponent),
        wrestling_roll(ctx, opponent, who),
        chance_to_win_tie(ctx, who, opponent),
    )


def chance_to_win_tie(ctx: Context, who: Creature, opponent: Creature) -> float:
    """A tie goes to the better DEX modifier, and then to the toss of a coin."""
    own_dex = sheets.modifier(tables_of(ctx), who, "dex")
    opponent_dex = sheets.modifier(tables_of(ctx), opponent, "dex")
    if own_dex == opponent_dex:
        return 0.5
    return 1.0 if own_dex > opponent_dex else 0.0


def _wins_tie(ctx: Context, who: Creature, opponent: Creature) -> bool:
    chance = chance_to_win_tie(ctx, who, opponent)
    if 0 < chance < 1:
        return ctx.state.dice.die(2, "rules", "fight.wrestle.tie") == 1
    return chance == 1


def can_be_disarmed(ctx: Context, foe: Creature) -> bool:
    return ctx.species(foe).hands and not sheets.round_state(foe).disarmed


def begin(ctx: Context, who: Creature, opponent: Creature, goal: WrestlingGoal) -> None:
    """Spends the round on wrestling. An armed defender who has yet to act strikes first."""
    sheets.spend_round(who)
    ctx.push(ResolveWrestling(who.id, opponent.id, goal))
    is_armed = opponent.is_hero or can_be_disarmed(ctx, opponent)
    strikes_first = goal != "escape" and is_armed and parrying.has_whole_round(ctx, opponent)
    if strikes_first and (blow := attack_plans.immediate_blow(ctx, opponent, who, melee_only=True)):
        ctx.push(attack_steps.ResolveAttack(blow, offered=True))
    if not who.is_hero:
        attack_plans.trigger_held_attacks(ctx, who)


class ResolveWrestling(Tagged, Step, tag="lotfp.grapple"):
    who: int
    opponent: int
    aim: WrestlingGoal

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        opponent = ctx.creature(self.opponent)
        if not (ctx.is_able(who) and ctx.is_able(opponent) and movement.can_touch(ctx, who.at, opponent.at)):
            return
        fights.reveal_attacker(ctx, who)
        if self.aim != "escape" and wards.turns_aside(ctx, who, opponent, missile=False):
            return
        conditions.cure_all_with(ctx, who, "peaceful")

        own_roll = ctx.roll(wrestling_roll(ctx, who, opponent), by=who)
        opposing_roll = ctx.roll(wrestling_roll(ctx, opponent, who), by=opponent)
        tied = own_roll.total == opposing_roll.total
        won = _wins_tie(ctx, who, opponent) if tied else own_roll.total > opposing_roll.total
        ctx.emit(
            f"wrestle.{self.aim}" if won else "wrestle.loses",
            rule="fight.wrestle",
            rolls=[own_roll, opposing_roll],
            who=known_as(ctx, who),
            foe=known_as(ctx, opponent),
        )
        if not won:
            if self.aim != "escape" and sheets.round_state(opponent).held_by == who.id:
                wrestling_holds.release(ctx, opponent)
        elif self.aim == "escape":
            wrestling_holds.release(ctx, who)
        elif self.aim == "disarm":
            _disarm(ctx, opponent)
        else:
            _tighten_hold(ctx, who, opponent)


def _tighten_hold(ctx: Context, who: Creature, opponent: Creature) -> None:
    """Enough wins running pin the opponent, who is then helpless."""
    state = sheets.round_state(opponent)
    if not state.held_by:
        state.held_by = who.id
    state.holds += 1
    if state.holds >= tables_of(ctx).combat.pins:
        conditions.afflict(
            ctx, opponent, wrestling_holds.PINNED, fights.name_of_killer(ctx, who), rule="fight.wrestle"
        )


def _disarm(ctx: Context, opponent: Creature) -> None:
    """The opponent keeps its weapon with a save against Paralyze."""
    save = ctx.roll(checks.saving_throw(ctx, opponent, "paralyze"))
    sheets.round_state(opponent).disarmed = not save.passed
    key = "wrestle.keeps" if save.passed else "wrestle.disarmed"
    ctx.emit(key, rule="fight.wrestle", rolls=[save], foe=known_as(ctx, opponent))
