"""The combat loop: one side, then the other, and then everything lands at once."""

from crawler.core.phrase import Phrase, say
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
from crawler.engine.referee.stepping import Halt
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.combat import hero_tactics, medics, monster_tactics, shoves, wounds
from crawler.rules.d12.combat.hero_turn import HeroTurn, yet_to_act
from crawler.rules.d12.combat.manual_monster_turn import ManualMonsterTurn
from crawler.rules.d12.combat.phases import Phases, Side, phases_of
from crawler.rules.d12.tables import tables_of


def open_fight(ctx: Context, band: Band) -> None:
    first = _who_started_it(ctx, band)
    fights.current(ctx).tracker = Phases(first=first, now=first)
    for who in (*ctx.state.party, *ctx.monsters):
        sheets.reset_round(who)
    ctx.push(NewRound())
    if first == "party":
        ctx.push(forming_up.FormUp())


def _who_started_it(ctx: Context, band: Band) -> Side:
    """Rule `d12.round`: the party, unless the foes came unheard or lay in wait, and went unspotted."""
    if opener := fights.current(ctx).opener:
        ctx.emit("d12.foes_first" if opener == "foes" else "d12.party_first", rule="d12.round", tone="quiet")
        return "foes" if opener == "foes" else "party"
    ambush = any("ambusher" in ctx.species(foe).behaviour for foe in ctx.members(band))
    if band.heard or not (ambush or band.heading):
        ctx.emit("d12.party_first", rule="d12.round", tone="quiet")
        return "party"
    lookout = max(ctx.walkers, key=lambda who: sheets.score(who, "perception"))
    dc = tables_of(ctx).combat.ambush_dc
    roll = ctx.roll(checks.check(ctx, "d12.round", say("roll.lookout"), lookout, "perception", dc))
    if roll.passed:
        ctx.emit("d12.spotted", rolls=[roll], tone="quiet", who=lookout.name)
        return "party"
    ctx.emit("d12.foes_first", rolls=[roll], tone="warning", who=lookout.name)
    return "foes"


def _sides(ctx: Context) -> tuple[Side, Side]:
    return ("party", "foes") if phases_of(ctx).first == "party" else ("foes", "party")


def _members(ctx: Context, side: Side) -> list[Creature]:
    return ctx.walkers if side == "party" else fights.enemies(ctx, ctx.leader)


class NewRound(Tagged, Step, tag="d12.round"):
    """Rule `d12.round`: one side acts, then the other, and then the round is settled."""

    def run(self, ctx: Context) -> None:
        fights.current(ctx).round += 1
        ctx.state.deferring = True
        first, second = _sides(ctx)
        _lend_first_actions(ctx, second)
        ctx.push(Phase(first), Phase(second), Halt(say("prompt.round_ends")), SettleRound())


def _lend_first_actions(ctx: Context, side: Side) -> None:
    """Rule `d12.actions`: those who have yet to have a turn may defend with the actions of their first."""
    for who in _members(ctx, side):
        state = sheets.round_state(who)
        if not state.total:
            state.actions = state.total = sheets.actions_a_round(ctx.rules, tables_of(ctx), who)
            state.before_first_turn = True


def _refresh_actions(ctx: Context, who: Creature) -> None:
    """Rule `d12.actions`: a new turn brings a full set of actions and the reaction. Kept ones are lost."""
    last = sheets.round_state(who)
    sheets.reset_round(who)
    state = sheets.round_state(who)
    state.actions = state.total = sheets.actions_a_round(ctx.rules, tables_of(ctx), who)
    if last.before_first_turn:
        state.actions = last.actions
    state.extra_attack = traits.has(ctx, who, "hasted")
    state.skill_round = last.skill_round
    state.taunting = last.taunting


class Phase(Tagged, Step, tag="d12.phase"):
    """One side's half of the round."""

    side: Side

    def run(self, ctx: Context) -> None:
        members = _members(ctx, self.side)
        tracker = phases_of(ctx)
        tracker.now = self.side
        tracker.chosen = 0
        for who in members:
            _refresh_actions(ctx, who)
        if self.side == "party":
            # An automatic round runs until the party is to move again, whichever side goes first.
            fights.current(ctx).auto = -1
            enemy_casters.begin_chants(ctx)
            for who in members:
                sheets.round_state(who).done = traits.loses_turn(ctx, who)
            medics.call_for_a_medic(ctx)
            ctx.push(NextHero())
            return
        # The last step pushed is the first to run.
        for who in reversed(members):
            ctx.push(MonsterTurn(who.id))
            if not manual_monsters.is_by_hand(ctx, who):
                ctx.push(*stepping.halt(ctx, say("prompt.acts_next", who=monsters.known_as(ctx, who))))


class NextHero(Tagged, Step, tag="d12.next-hero"):
    """Comes back after each command until every member has finished."""

    def run(self, ctx: Context) -> None:
        perception.observe(ctx)
        # Whoever has just been summoned or charmed has a turn in this round too.
        for newcomer in ctx.walkers:
            if not sheets.round_state(newcomer).total:
                _refresh_actions(ctx, newcomer)
        if not (waiting := yet_to_act(ctx)):
            return
        tracker = phases_of(ctx)
        who = next((who for who in waiting if who.id == tracker.chosen), waiting[0])
        tracker.chosen = who.id
        auto_stops.before_turn(ctx, who)
        ctx.push(self)
        if fights.current(ctx).auto < 0 and ctx.takes_orders(who):
            ctx.ask(HeroTurn(who.id))
        else:
            sheets.round_state(who).done = True
            hero_tactics.play_hero(ctx, who)


class MonsterTurn(Tagged, Step, tag="d12.monster-turn"):
    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.who)
        if not who or not ctx.is_able(who) or not ctx.walkers or sheets.round_state(who).done:
            return
        if not manual_monsters.is_by_hand(ctx, who):
            monster_tactics.play_monster(ctx, who)
        elif sheets.round_state(who).actions:
            ctx.push(self)
            ctx.ask(ManualMonsterTurn(who.id))


class SettleRound(Tagged, Step, tag="d12.settle"):
    """Rule `d12.settle`: every wound and condition of the round lands now."""

    def run(self, ctx: Context) -> None:
        # The clock moves first, so that a condition which lands now lasts through the next round.
        behaviour.raise_the_alarm(ctx)
        fights.pass_round(ctx)
        ctx.state.deferring = False
        if _effects_waiting(ctx):
            ctx.emit("d12.settles", rule="d12.settle", tone="quiet", n=fights.current(ctx).round)
        damage.settle(ctx)
        shoves.land_shoves(ctx)
        _land_taunts(ctx)
        if ctx.walkers:
            morale.check_bands(ctx, fights.bands_in_fight(ctx))
        if fights.is_over(ctx) and not _foe_will_stir(ctx):
            fights.end(ctx)
        else:
            ctx.push(NewRound())


def _effects_waiting(ctx: Context) -> int:
    tracker = phases_of(ctx)
    return len(ctx.state.ledger) + len(tracker.shoves) + len(tracker.taunts)


def _land_taunts(ctx: Context) -> None:
    """This round's taunts hold through the next, and the last round's end."""
    tracker = phases_of(ctx)
    for who in ctx.state.party:
        sheets.round_state(who).taunting = who.id in tracker.taunts
    tracker.taunts = []


def _foe_will_stir(ctx: Context) -> bool:
    """A foe in view that is only held or asleep still has to be fought."""
    return bool(ctx.walkers and fights.targets(ctx)) and not fights.enemies(ctx, ctx.leader)


def round_parts(ctx: Context) -> list[RoundPart]:
    """The parts of the round, for the screen's tracker."""
    first, second = _sides(ctx)
    now = phases_of(ctx).now
    parts = []
    for side in (first, second):
        waiting = [who.id for who in yet_to_act(ctx)] if side == now == "party" else []
        is_past = side == first and now == second
        parts.append(RoundPart(say(f"beat.{side}"), waiting, now=side == now, past=is_past))
    parts.append(RoundPart(say("beat.settle", n=_effects_waiting(ctx)), []))
    return parts


def status(ctx: Context, who: Creature) -> Status:
    """Their actions and reaction, and what is waiting for them at the round's end."""
    state = sheets.round_state(who)
    pending = wounds.pending(ctx, who)
    words: list[str | Phrase] = []
    if change := wounds.net_change(pending):
        words.append(f"{change:+d}")
    if pending and ctx.is_able(who) and wounds.will_fall(ctx, who):
        words.append(say("status.falling"))
    for entry in pending:
        if entry.kind == "condition":
            words.append(say("status.soon", what=ctx.things.conditions[entry.condition].name))
    if state.taunting:
        words.append(say("status.taunting"))
    elif who.id in phases_of(ctx).taunts:
        words.append(say("status.soon", what=say("status.taunting")))
    if any(shove.victim == who.id for shove in phases_of(ctx).shoves):
        words.append(say("status.soon", what=say("status.shoved")))
    if not ctx.is_able(who):
        return Status(words)
    total = state.total or sheets.actions_a_round(ctx.rules, tables_of(ctx), who)
    return Status(words, pips=(state.actions, total), reaction=state.reaction)
