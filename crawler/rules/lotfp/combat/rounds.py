"""The combat loop: a round, its slots from segment 6 down to 1, and morale in between."""

from crawler.core.phrase import listed, say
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
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import burning, initiative, tactics, wrestling_holds
from crawler.rules.lotfp.combat.hero_turn import Turn
from crawler.rules.lotfp.combat.initiative import SEGMENTS, Order, order_of
from crawler.rules.lotfp.combat.manual_monster_turn import MonstersTurn


def open_fight(ctx: Context, band: Band) -> None:
    fights.current(ctx).tracker = tracker = Order()
    for who in (*ctx.state.party, *ctx.monsters):
        sheets.reset(who)
    initiative.roll_surprise(ctx, band)
    tracker.slots = initiative.surprise_slots(ctx)
    ctx.push(NextSlot() if tracker.slots else NewRound())


class NewRound(Tagged, Step, tag="lotfp.round"):
    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.round, fight.auto = fight.round + 1, -1
        for who in (*ctx.state.party, *fights.foes(ctx)):
            sheets.refresh(who)
        tracker = order_of(ctx)
        tracker.slots, tracker.begun = initiative.roll_initiative(ctx), 0
        enemy_casters.begin_chants(ctx)
        ctx.push(NextSlot())


class NextSlot(Tagged, Step, tag="lotfp.slot"):
    """Lands what the last slot left hanging, then starts the next or ends the round."""

    def run(self, ctx: Context) -> None:
        tracker = order_of(ctx)
        ctx.state.deferring = False
        damage.settle(ctx)
        wrestling_holds.release_the_free(ctx)
        if ctx.walkers:
            _check_morale(ctx)
            wrestling_holds.release_the_free(ctx)
        finished = tracker.begun == len(tracker.slots)
        if finished or fights.is_over(ctx):
            burning.burn(ctx)
            wrestling_holds.release_the_free(ctx)
            behaviour.raise_the_alarm(ctx)
            fights.pass_round(ctx)
            if fights.is_over(ctx):
                fights.end(ctx)
            else:
                ctx.push(*stepping.halt(ctx, say("prompt.new_round")), NewRound())
            return
        slot = tracker.slots[tracker.begun]
        tracker.begun += 1
        acting = [who for number in slot.who if (who := ctx.find(number)) and ctx.is_able(who)]
        for who in acting:
            # A stance lasts until its taker's next turn, even one already spent on a reaction.
            sheets.standing(who).stance = ""
        ctx.state.deferring = len({who.is_hero for who in acting}) > 1
        unseen = [who for who in acting if not who.is_hero and not monsters.is_perceived(ctx, who)]
        names = listed(monsters.known_as(ctx, who) for who in acting if who not in unseen[1:])
        if ctx.state.deferring:
            ctx.emit("fight.together", "fight.ties", who=names)
        coming = say("prompt.segment" if slot.segment else "prompt.surprise", n=slot.segment, who=names)
        fight = fights.current(ctx)
        unasked = any(
            fight.auto == fight.round if who.is_hero else not manual_monsters.is_by_hand(ctx, who)
            for who in acting
        )
        ctx.push(*stepping.halt(ctx, coming) * unasked, *(TakeTurn(who.id) for who in acting), NextSlot())


class TakeTurn(Tagged, Step, tag="lotfp.turn-step"):
    """Comes back to a hero after each command until they have acted."""

    who: int

    def run(self, ctx: Context) -> None:
        who, fight = ctx.find(self.who), fights.current(ctx)
        if not who or not ctx.is_able(who) or fights.is_over(ctx) or not _has_a_go(ctx, who):
            return
        perception.observe(ctx)
        if who.is_hero and fight.auto != fight.round and ctx.takes_orders(who):
            ctx.push(self)
            ctx.ask(Turn(who.id))
            return
        if manual_monsters.is_by_hand(ctx, who) and not (
            sheets.standing(who).held_by or wrestling_holds.victim_of(ctx, who)
        ):
            ctx.push(self)
            ctx.ask(MonstersTurn(who.id))
            return
        ctx.push(tactics.EndTurn(who.id), self)
        (tactics.play_hero if who.is_hero else tactics.play_monster)(ctx, who)


def _has_a_go(ctx: Context, who: Creature) -> bool:
    """The hasted have a second."""
    standing = sheets.standing(who)
    if who.is_hero and traits.loses_turn(ctx, who):
        return False
    if standing.acted and not standing.hastened and traits.has(ctx, who, "hasted"):
        standing.acted, standing.moved, standing.hastened = False, 0, True
    return not standing.acted


def _check_morale(ctx: Context) -> None:
    """When the first blow lands on them unless they outnumber the party, and again at half strength."""
    morale.rout_the_leaderless(ctx, fights.bands_in_fight(ctx))
    bands = fights.bands_in_fight(ctx)
    with ctx.unchanging():
        halved = {band.id for band in bands if morale.is_at_half_strength(ctx, band)}
    for band in bands:
        due = []
        if band.remembers(BandMemory.STRUCK) and not band.remembers(BandMemory.MORALE_AT_FIRST_BLOW):
            band.remember(BandMemory.MORALE_AT_FIRST_BLOW)
            due.append("contact")
        if band.id in halved and not band.remembers(BandMemory.MORALE_AT_HALF_STRENGTH):
            band.remember(BandMemory.MORALE_AT_HALF_STRENGTH)
            due.append("half")
        if not due:
            continue
        standing = sum(map(ctx.is_able, ctx.members(band)))
        if "contact" in due and standing > len(ctx.walkers):
            due.remove("contact")
        if due and standing:
            morale.check_morale(ctx, band, due[-1])


def beats(ctx: Context) -> list[Beat]:
    tracker = order_of(ctx)
    now = tracker.slots[max(0, tracker.begun - 1)].segment if tracker.slots else SEGMENTS + 1
    known = {who.id for who in (*ctx.walkers, *fights.targets(ctx))}

    def acting_in(segment: int) -> list[int]:
        return [who for slot in tracker.slots if slot.segment == segment for who in slot.who if who in known]

    if not now:
        return [Beat(say("beat.surprise"), acting_in(0), now=True)]
    return [Beat(n, acting_in(n), n == now, n > now) for n in range(SEGMENTS, 0, -1)]


def status(who: Creature) -> Status:
    standing = sheets.standing(who)
    flags = (
        "surprised",
        "parrying",
        "reloading",
        "holding",
        "aiming",
        "rummaging",
        "burning",
        "held_by",
        "disarmed",
    )
    names = [flag for flag in flags if getattr(standing, flag)] + [standing.stance] * bool(standing.stance)
    return Status(listed(say(f"status.{name}") for name in names))
