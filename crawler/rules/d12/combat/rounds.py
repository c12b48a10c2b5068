"""The combat loop: one side, then the other, and then everything lands at once."""

from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.combat import fights, morale
from crawler.engine.creatures import damage, traits
from crawler.engine.magic import enemy_casters
from crawler.engine.map import perception
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Beat, Status
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour, monsters
from crawler.engine.referee import manual_monsters, stepping
from crawler.engine.referee.stepping import Halt
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.combat import tactics, wounds
from crawler.rules.d12.combat.hero_turn import Turn, yet_to_act
from crawler.rules.d12.combat.manual_monster_turn import MonstersTurn
from crawler.rules.d12.combat.phases import Phases, Side, phases_of
from crawler.rules.d12.tables import tables_of


def open_fight(ctx: Context, band: Band) -> None:
    first = _who_started_it(ctx, band)
    fights.current(ctx).tracker = Phases(first, first)
    for who in (*ctx.state.party, *ctx.monsters):
        sheets.reset(who)
    ctx.push(NewRound())


def _who_started_it(ctx: Context, band: Band) -> Side:
    """The party, unless the foes came at it unheard or lay in wait and went unspotted."""
    if opener := fights.current(ctx).opener:
        ctx.emit("d12.foes_first" if opener == "foes" else "d12.party_first", "d12.round", tone="quiet")
        return "foes" if opener == "foes" else "party"
    ambush = any("ambusher" in ctx.species(foe).behaviour for foe in ctx.members(band))
    if band.heard or not (ambush or band.heading):
        ctx.emit("d12.party_first", "d12.round", tone="quiet")
        return "party"
    lookout = max(ctx.walkers, key=lambda who: sheets.score(who, "perception"))
    roll = ctx.roll(
        checks.check(
            ctx, "d12.round", say("roll.lookout"), lookout, "perception", tables_of(ctx).combat.ambush_dc
        )
    )
    ctx.emit(
        "d12.spotted" if roll.passed else "d12.foes_first",
        rolls=[roll],
        tone="quiet" if roll.passed else "warning",
        who=lookout.name,
    )
    return "party" if roll.passed else "foes"


def _sides(ctx: Context) -> tuple[Side, Side]:
    return ("party", "foes") if phases_of(ctx).first == "party" else ("foes", "party")


def _members(ctx: Context, side: Side) -> list[Creature]:
    return ctx.walkers if side == "party" else fights.enemies(ctx, ctx.leader)


class NewRound(Tagged, Step, tag="d12.round"):
    def run(self, ctx: Context) -> None:
        fights.current(ctx).round += 1
        ctx.state.deferring = True
        ctx.push(*map(Phase, _sides(ctx)), Halt(say("prompt.round_ends")), Settle())


class Phase(Tagged, Step, tag="d12.phase"):
    side: Side

    def run(self, ctx: Context) -> None:
        tracker, members = phases_of(ctx), _members(ctx, self.side)
        tracker.now, tracker.chosen = self.side, 0
        for who in members:
            count, sheet = sheets.actions_a_round(ctx.rules, tables_of(ctx), who), who.sheet
            assert isinstance(sheet, sheets.Combatant)
            sheet.standing = sheets.Standing(count, count, skill_round=sheet.standing.skill_round)
        if self.side == "party":
            # A sensible round runs until the party is to move again, whichever side goes first.
            fights.current(ctx).auto = -1
            enemy_casters.begin_chants(ctx)
            for who in members:
                sheets.standing(who).done = traits.loses_turn(ctx, who)
            ctx.push(NextHero())
        else:
            for who in reversed(members):
                coming = say("prompt.acts_next", who=monsters.known_as(ctx, who))
                ctx.push(
                    *stepping.halt(ctx, coming) * (not manual_monsters.is_by_hand(ctx, who)),
                    MonsterTurn(who.id),
                )


class NextHero(Tagged, Step, tag="d12.next-hero"):
    """Comes back after each command until every member has finished."""

    def run(self, ctx: Context) -> None:
        perception.observe(ctx)
        if not (waiting := yet_to_act(ctx)):
            return
        tracker = phases_of(ctx)
        who = next((who for who in waiting if who.id == tracker.chosen), waiting[0])
        tracker.chosen = who.id
        ctx.push(self)
        if fights.current(ctx).auto < 0 and ctx.takes_orders(who):
            ctx.ask(Turn(who.id))
        else:
            sheets.standing(who).done = True
            tactics.play_hero(ctx, who)


class MonsterTurn(Tagged, Step, tag="d12.monster-turn"):
    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.who)
        if not who or not ctx.is_able(who) or not ctx.walkers or sheets.standing(who).done:
            return
        if not manual_monsters.is_by_hand(ctx, who):
            tactics.play_monster(ctx, who)
        elif sheets.standing(who).actions:
            ctx.push(self)
            ctx.ask(MonstersTurn(who.id))


class Settle(Tagged, Step, tag="d12.settle"):
    def run(self, ctx: Context) -> None:
        # The clock moves first, so that a condition which lands now lasts through the next round.
        behaviour.raise_the_alarm(ctx)
        fights.pass_round(ctx)
        ctx.state.deferring = False
        if ctx.state.ledger:
            ctx.emit("d12.settles", "d12.settle", tone="quiet", n=fights.current(ctx).round)
        damage.settle(ctx)
        if ctx.walkers:
            _check_morale(ctx)
        if fights.is_over(ctx) and not _foe_will_stir(ctx):
            fights.end(ctx)
        else:
            ctx.push(NewRound())


def _foe_will_stir(ctx: Context) -> bool:
    """A foe in view that is only held or asleep still has to be fought."""
    return bool(ctx.walkers and fights.targets(ctx)) and not fights.enemies(ctx, ctx.leader)


def _check_morale(ctx: Context) -> None:
    morale.rout_the_leaderless(ctx, fights.bands_in_fight(ctx))
    for band in map(ctx.band, fights.current(ctx).bands):
        if (
            any(map(ctx.is_able, ctx.members(band)))
            and morale.is_at_half_strength(ctx, band)
            and not band.remembers(BandMemory.MORALE_AT_HALF_STRENGTH)
        ):
            band.remember(BandMemory.MORALE_AT_HALF_STRENGTH)
            morale.check_morale(ctx, band, "half")


def beats(ctx: Context) -> list[Beat]:
    first, second = _sides(ctx)
    now = phases_of(ctx).now
    waiting = [who.id for who in yet_to_act(ctx)] if now == "party" else []
    halves = [
        Beat(say(f"beat.{side}"), waiting * (side == "party"), side == now, side == first and now == second)
        for side in (first, second)
    ]
    return [*halves, Beat(say("beat.settle", n=len(ctx.state.ledger)), [])]


def status(ctx: Context, who: Creature) -> Status:
    """Their actions and reaction, and what is waiting for them at the round's end."""
    standing, waiting = sheets.standing(who), wounds.pending(ctx, who)
    change = wounds.net_change(waiting)
    words: list[str | Phrase] = [
        *([f"{change:+d}"] if change else []),
        *([say("status.falling")] if waiting and ctx.is_able(who) and wounds.will_fall(ctx, who) else []),
        *(
            say("status.soon", what=ctx.things.conditions[entry.condition].name)
            for entry in waiting
            if entry.kind == "condition"
        ),
        *([say("status.taunting")] if standing.taunting else []),
    ]
    if not ctx.is_able(who):
        return Status(listed(words))
    total = standing.total or sheets.actions_a_round(ctx.rules, tables_of(ctx), who)
    return Status(listed(words), (standing.actions, total), standing.reaction)
