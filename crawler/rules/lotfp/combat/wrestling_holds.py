"""Who has hold of whom, and how a hold ends."""

from crawler.engine.combat import fights, movement
from crawler.engine.creatures import damage
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets

PINNED = "pinned"


def victim_of(ctx: Context, who: Creature) -> Creature | None:
    """Whom they have hold of, pinned or not."""
    others = fights.foes(ctx) if who.is_hero else ctx.state.party
    return next(
        (other for other in others if sheets.standing(other).held_by == who.id and not other.death), None
    )


def check_free(who: Creature) -> None:
    if sheets.standing(who).held_by:
        raise Refused("held_fast")


def release(ctx: Context, who: Creature) -> None:
    standing = sheets.standing(who)
    standing.held_by = standing.holds = 0
    damage.cure(ctx, who, PINNED, "fight.wrestle")


def let_go(ctx: Context, holder: Creature) -> None:
    """A hold takes both hands, so it ends when they are put to other work."""
    while victim := victim_of(ctx, holder):
        ctx.emit("wrestle.lets_go", "fight.wrestle", who=ctx.name(holder), foe=ctx.name(victim))
        release(ctx, victim)


def release_the_free(ctx: Context) -> None:
    """A hold ends when the holder falls, goes or moves off."""
    for who in (*ctx.state.party, *fights.foes(ctx)):
        if not (held_by := sheets.standing(who).held_by):
            continue
        holder = ctx.find(held_by)
        if not (holder and ctx.is_able(holder) and movement.can_touch(ctx, holder.at, who.at)):
            release(ctx, who)


def release_at_close(ctx: Context) -> None:
    """A side with nobody standing stays pinned, and so is at the other's mercy."""
    sides = [ctx.state.party, fights.foes(ctx)]
    for side in [side for side in sides if any(map(ctx.is_able, side))]:
        for who in side:
            release(ctx, who)
