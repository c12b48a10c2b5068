"""What happens after every action outside a fight."""

from crawler.core.records import Tagged
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import death
from crawler.engine.dungeon import one_way_doors, triggers
from crawler.engine.effects import timers
from crawler.engine.effects.applying import Apply
from crawler.engine.encounters import meetings
from crawler.engine.items import relics
from crawler.engine.map import light_loss, perception, torches
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.consequences import Origin
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Step
from crawler.engine.party import followers, formation, stripping, survival
from crawler.engine.town import succession


class TakeStock(Tagged, Step, tag="take-stock"):
    """Close ranks, look around, and meet whatever there is to meet."""

    def run(self, ctx: Context) -> None:
        if ctx.state.fight:
            return
        stripping.return_gear(ctx)
        relics.update_conditions(ctx)
        if ctx.state.home:
            succession.bury(ctx)
            succession.find_an_heir(ctx)
            return
        followers.remove_departed(ctx)
        _come_for_a_fallen_scout(ctx)
        if not _wait_until_someone_stands(ctx):
            return
        _pick_up_the_fallen(ctx)
        if ctx.state.abroad:
            succession.bury(ctx)
            _suffer_hardship(ctx)
        else:
            _look_around(ctx)


def _pick_up_the_fallen(ctx: Context) -> None:
    party = ctx.state.party
    if not any(not ctx.is_able(who) and not who.abandoned and not who.carried_by for who in party):
        return
    formation.tend_the_fallen(ctx)
    if ctx.on_a_map:
        formation.rescue_essentials(ctx, len(ctx.state.party))
    for who in ctx.state.party:
        if who.death and not who.carried_by:
            who.abandoned = True


def _look_around(ctx: Context) -> None:
    formation.line_up(ctx)
    one_way_doors.shut_those_passed(ctx)
    torches.blow(ctx)
    light_loss.notice_hazards(ctx)
    light_loss.cross_hazard(ctx)
    perception.observe(ctx)
    light_loss.tell_of_darkness(ctx)
    if due := relics.toll_due(ctx):
        who, relic, effects = due
        ctx.push(Apply(effects, who.id, who.at, relic.name, Origin.RELIC_PRICE), TakeStock())
        return
    # Only the first of these to happen does so. The rest have their chance when it is over.
    waiting_steps = len(ctx.state.stack)
    if timers.fire(ctx) or triggers.fire(ctx):
        if ctx.is_walking:
            ctx.state.stack.insert(waiting_steps, TakeStock())
    elif not (meetings.check_for_meeting(ctx) or _suffer_hardship(ctx)):
        perception.announce_nearby(ctx)


def _suffer_hardship(ctx: Context) -> bool:
    """Apply any hunger or thirst that is due. True if any was. If one falls, the party closes ranks."""
    before = len(ctx.walkers), len(ctx.company)
    due = survival.settle_needs(ctx)
    if (len(ctx.walkers), len(ctx.company)) != before:
        ctx.push(TakeStock())
    return due


def _come_for_a_fallen_scout(ctx: Context) -> None:
    if not ctx.walkers and any(who.waiting for who in ctx.state.party):
        for who in ctx.state.party:
            who.waiting = False
        formation.gather(ctx, ctx.state.trail[0])
        ctx.emit("scout.missed", rule="skill.stealth", tone="warning", alert=True)


def _wait_until_someone_stands(ctx: Context) -> bool:
    """With everyone down, wait for the first to come round. If none will, the game is over."""
    while not ctx.walkers:
        ends = [each.until for who in ctx.state.party for each in who.conditions if each.until != FOREVER]
        if not ends:
            for who in ctx.state.party:
                if who.conditions:
                    death.kill(ctx, who, who.conditions[-1].cause)
            succession.wipe(ctx)
            return False
        timekeeping.spend(ctx, max(1, min(ends) - ctx.state.clock))
    return True
