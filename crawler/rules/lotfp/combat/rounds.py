"""The combat loop: a round, its slots from segment 6 down to 1, and morale in between."""

from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.combat import auto_stops, fights, forming_up, morale
from crawler.engine.creatures import damage, traits
from crawler.engine.magic import enemy_casters
from crawler.engine.map import perception
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import RoundPart, Status
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour, monsters
from crawler.engine.referee import manual_monsters, stepping
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import (
    action_costs,
    burning,
    hero_tactics,
    initiative,
    monster_tactics,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.hero_turn import HeroTurn
from crawler.rules.lotfp.combat.initiative import SEGMENTS, SURPRISE_SEGMENT, InitiativeOrder, InitiativeSlot
from crawler.rules.lotfp.combat.manual_monster_turn import ManualMonsterTurn

# The fields of `RoundState` that are shown beside a combatant's name.
_SHOWN_IN_STATUS = (
    "surprised",
    "parrying",
    "reloading",
    "holding",
    "delaying",
    "aiming",
    "rummaging",
    "burning",
    "held_by",
    "disarmed",
)


def open_fight(ctx: Context, band: Band) -> None:
    """Rolls for surprise, and starts the round that surprise gives or else the first ordinary one."""
    order = InitiativeOrder()
    fights.current(ctx).tracker = order
    for who in (*ctx.state.party, *ctx.monsters):
        sheets.clear_round_state(who)
    initiative.roll_surprise(ctx, band)
    order.slots = initiative.surprise_slots(ctx)
    ctx.push(NextSlot() if order.slots else NewRound())
    if not any(sheets.round_state(who).surprised for who in ctx.walkers):
        ctx.push(forming_up.FormUp())


def close_fight(ctx: Context) -> None:
    wrestling_holds.release_at_end_of_fight(ctx)
    for who in (*ctx.state.party, *ctx.monsters):
        sheets.clear_round_state(who)


class NewRound(Tagged, Step, tag="lotfp.round"):
    """Gives everyone their round back, and rolls initiative."""

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.round += 1
        fight.auto = -1
        fight.stop_for = 0
        for who in (*ctx.state.party, *fights.foes(ctx)):
            sheets.begin_round(who)
        order = initiative.order_of(ctx)
        order.slots = initiative.roll_initiative(ctx)
        order.begun = 0
        enemy_casters.begin_chants(ctx)
        ctx.push(NextSlot())


class NextSlot(Tagged, Step, tag="lotfp.slot"):
    """Lands the simultaneous blows of the last slot, then starts the next slot or ends the round."""

    def run(self, ctx: Context) -> None:
        order = initiative.order_of(ctx)
        ctx.state.deferring = False
        damage.settle(ctx)
        wrestling_holds.end_broken_holds(ctx)
        if ctx.walkers:
            in_play = len(ctx.state.monsters)
            morale.check_bands(ctx, fights.bands_in_fight(ctx))
            if len(ctx.state.monsters) < in_play:
                wrestling_holds.end_broken_holds(ctx)
        if order.begun == len(order.slots) or fights.is_over(ctx):
            _end_round(ctx)
        else:
            order.begun += 1
            _start_slot(ctx, order.slots[order.begun - 1])


def _end_round(ctx: Context) -> None:
    burning.burn_at_round_end(ctx)
    wrestling_holds.end_broken_holds(ctx)
    behaviour.raise_the_alarm(ctx)
    fights.pass_round(ctx)
    if fights.is_over(ctx):
        fights.end(ctx)
    else:
        ctx.push(*stepping.halt(ctx, say("prompt.new_round")), NewRound())


def _able_in(ctx: Context, slot: InitiativeSlot) -> list[Creature]:
    return [who for who in map(ctx.find, slot.who) if who and ctx.is_able(who)]


def _start_slot(ctx: Context, slot: InitiativeSlot) -> None:
    acting = _able_in(ctx, slot)
    has_held_action = any(sheets.round_state(who).delaying for who in acting)
    for who in acting:
        state = sheets.round_state(who)
        state.delaying = False
        # A stance lasts until its taker's next turn, even one already spent on a reaction.
        state.stance = ""

    # Rules `fight.ties` and `fight.hold`: the wounds of those who act at once wait, so that both may fall.
    ctx.state.deferring = initiative.has_both_sides(acting) or (has_held_action and len(acting) > 1)
    if ctx.state.deferring:
        slot.untold_rule = "fight.hold" if has_held_action else "fight.ties"

    steps: list[Step] = []
    if ctx.state.referee.stepping and any(_acts_unasked(ctx, who) for who in acting):
        key = "prompt.surprise" if slot.segment == SURPRISE_SEGMENT else "prompt.segment"
        steps += stepping.halt(ctx, say(key, n=slot.segment, who=_names_for_the_log(ctx, acting)))
    steps += [TakeTurn(who.id) for who in acting]
    ctx.push(*steps, NextSlot())


def _tell_if_already_struck(ctx: Context, who: Creature) -> None:
    """A tie makes a difference only to someone who has been struck and still gets to act."""
    order = initiative.order_of(ctx)
    if not order.begun or all(entry.target != who.id for entry in ctx.state.ledger):
        return
    slot = order.slots[order.begun - 1]
    if slot.untold_rule:
        ctx.emit("fight.together", rule=slot.untold_rule, who=_names_for_the_log(ctx, _able_in(ctx, slot)))
        slot.untold_rule = ""


def _names_for_the_log(ctx: Context, acting: list[Creature]) -> list[str | Phrase]:
    """Only one unseen monster is mentioned, so that the log does not tell how many there are."""
    with ctx.unchanging():
        unseen = [who.id for who in acting if not who.is_hero and not monsters.is_perceived(ctx, who)]
        left_out = set(unseen[1:])
        return listed(monsters.known_as(ctx, who) for who in acting if who.id not in left_out)


def _acts_unasked(ctx: Context, who: Creature) -> bool:
    """Whether the game will play this turn, so that a referee who is stepping should see it coming."""
    if who.is_hero:
        fight = fights.current(ctx)
        return fight.auto == fight.round
    return not manual_monsters.is_by_hand(ctx, who)


class TakeTurn(Tagged, Step, tag="lotfp.turn-step"):
    """Asks what a combatant does, or decides for them, again and again until they have acted."""

    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.who)
        fight = fights.current(ctx)
        if fight.stop_for == self.who:
            fight.auto = -1
            fight.stop_for = 0
        if not who or not ctx.is_able(who) or fights.is_over(ctx):
            return
        if who.is_hero and traits.loses_turn(ctx, who):
            return
        _begin_second_turn_if_hasted(ctx, who)
        if sheets.round_state(who).acted or sheets.round_state(who).delaying:
            return

        _tell_if_already_struck(ctx, who)
        perception.observe(ctx)
        if who.is_hero:
            auto_stops.before_turn(ctx, who)
        if who.is_hero and fight.auto != fight.round and ctx.takes_orders(who):
            ctx.push(self)
            ctx.ask(HeroTurn(who.id))
        elif manual_monsters.is_by_hand(ctx, who):
            ctx.push(self)
            ctx.ask(ManualMonsterTurn(who.id))
        else:
            ctx.push(action_costs.EndTurn(who.id), self)
            if who.is_hero:
                hero_tactics.play_hero(ctx, who)
            else:
                monster_tactics.play_monster(ctx, who)


def _begin_second_turn_if_hasted(ctx: Context, who: Creature) -> None:
    state = sheets.round_state(who)
    if state.acted and not state.hastened and traits.has(ctx, who, "hasted"):
        state.acted = False
        state.moved = 0
        state.hastened = True


def timeline(ctx: Context) -> list[RoundPart]:
    """The round's segments for the screen, each with those whom the party knows to act in it."""
    order = initiative.order_of(ctx)
    now = order.slots[max(0, order.begun - 1)].segment if order.slots else SEGMENTS + 1
    known = {who.id for who in (*ctx.walkers, *fights.targets(ctx))}

    def acting_in(segment: int) -> list[int]:
        return [who for slot in order.slots if slot.segment == segment for who in slot.who if who in known]

    if now == SURPRISE_SEGMENT:
        return [RoundPart(say("beat.surprise"), acting_in(SURPRISE_SEGMENT), now=True)]
    return [
        RoundPart(segment, acting_in(segment), now=segment == now, past=segment > now)
        for segment in range(SEGMENTS, 0, -1)
    ]


def status(who: Creature) -> Status:
    """The words that are shown beside a combatant's name."""
    state = sheets.round_state(who)
    names = [name for name in _SHOWN_IN_STATUS if getattr(state, name)]
    if state.stance:
        names.append(state.stance)
    return Status(listed(say(f"status.{name}") for name in names))
