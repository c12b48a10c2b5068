"""Who has hold of whom, and how a hold ends."""

from crawler.engine.combat import fights, movement
from crawler.engine.creatures import conditions
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets

PINNED = "pinned"


def victim_of(ctx: Context, who: Creature) -> Creature | None:
    """Whom they have hold of, pinned or not."""
    other_side = fights.foes(ctx) if who.is_hero else ctx.state.party
    for other in sheets.those_held(other_side):
        if sheets.round_state(other).held_by == who.id and not other.death:
            return other
    return None


def check_not_held(who: Creature) -> None:
    if sheets.round_state(who).held_by:
        raise Refused("held_fast")


def release(ctx: Context, who: Creature) -> None:
    """Frees them from whoever holds them."""
    state = sheets.round_state(who)
    state.held_by = 0
    state.holds = 0
    conditions.cure(ctx, who, PINNED, "fight.wrestle")


def let_go(ctx: Context, holder: Creature) -> None:
    """A hold takes both hands, so it ends when they are put to other work."""
    while victim := victim_of(ctx, holder):
        ctx.emit("wrestle.lets_go", rule="fight.wrestle", who=ctx.name(holder), foe=ctx.name(victim))
        release(ctx, victim)


def end_broken_holds(ctx: Context) -> None:
    """A hold ends when the holder falls, goes or moves off."""
    for who in sheets.those_held(ctx.state.party + ctx.state.monsters):
        held_by = sheets.round_state(who).held_by
        if not held_by or not (who.is_hero or fights.is_still_fighting(ctx, who.id)):
            continue
        holder = ctx.find(held_by)
        if not (holder and ctx.is_able(holder) and movement.can_touch(ctx, holder.at, who.at)):
            release(ctx, who)


def release_at_end_of_fight(ctx: Context) -> None:
    """A side with nobody standing stays pinned, and so is at the other's mercy."""
    for side in (ctx.state.party, fights.foes(ctx)):
        if any(ctx.is_able(who) for who in side):
            for who in side:
                release(ctx, who)
