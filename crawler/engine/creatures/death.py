"""Dying, and the other ways in which a creature is put out of play."""

from crawler.core.phrase import Word, say
from crawler.engine.creatures import departures, resistances, traits
from crawler.engine.encounters import factions
from crawler.engine.items import fragile, identification, inventory
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Death
from crawler.engine.model.events import EventType
from crawler.engine.monsters import lore
from crawler.engine.town import facilities
from crawler.world.region import WILDS


def remove_from_play(ctx: Context, monster: Creature, kind: str, cause: Word) -> None:
    """Take a monster away without a message, for when the caller logs what has become of it."""
    monster.conditions.append(Condition(kind, cause))
    monster.away = True
    monster.chanting = ""
    defeat(ctx, monster)


def is_gone_for_good(ctx: Context, who: Creature) -> bool:
    conditions = traits.conditions_of(ctx.things, who)
    return any("absent" in kind.traits and condition.until == FOREVER for condition, kind in conditions)


def whereabouts(ctx: Context, who: Creature) -> Word:
    """The name of the place where they are, for an epitaph or the bestiary."""
    if ctx.state.home:
        return facilities.name(ctx)
    if ctx.state.abroad or who.site == WILDS:
        return say("name.in_the_open")
    site = ctx.sites[who.site]
    level = site.level.name or say("name.level", id=site.id)
    return say("name.placed", what=room.name, where=level) if (room := site.room(who.at)) else level


def kill(
    ctx: Context, who: Creature, cause: Word, rule: str = "harm.damage", *, poison: bool = False
) -> None:
    """Kill someone, unless it is a monster that gets up again. What they carried falls to the floor."""
    if who.death or (not who.is_hero and resistances.gets_up(ctx, who)):
        return
    poison |= any(condition.poison and condition.cause == cause for condition in who.conditions)
    was_standing = ctx.is_able(who)
    who.death = Death(
        cause,
        ctx.state.clock,
        clue=who.last_clue,
        poison=poison,
        where=whereabouts(ctx, who) if who.is_hero else "",
        buried=not ctx.on_a_map or who.site == WILDS,
    )
    who.conditions = []
    who.project = None
    if who.is_hero:
        ctx.emit(
            "harm.dies",
            event_type=EventType.HARM,
            rule=rule,
            tone="danger",
            alert=True,
            who=who.name,
            cause=cause,
        )
        lore.note_life_lost(ctx, cause)
        if was_standing:
            fragile.suffer_accident(ctx, who, "struck_down")
        collapse(ctx, who)
        if who.carried_by and ctx.on_a_map:
            ctx.emit(
                "carry.lays_down", rule="load.beyond", who=ctx.creature(who.carried_by).name, body=who.name
            )
        who.carried_by = 0
    else:
        ctx.emit("harm.slain", rule=rule, tone="good", who=ctx.name(who))
        defeat(ctx, who)
        resistances.note_death(ctx, who)
        factions.note_killing(ctx, who)
        ctx.state.slain[who.kind] = ctx.state.slain.get(who.kind, 0) + max(1, int(traits.threat(ctx, who)))
        if ctx.state.fight:
            ctx.state.fight.sensed = who.at
    identification.fill_own_spellbook(ctx, who)
    departures.leave_everything(ctx, who)


def defeat(ctx: Context, monster: Creature) -> None:
    """Credit a foe that was killed, routed or captured."""
    if not monster.beaten:
        monster.beaten = True
        ctx.state.foe_xp += ctx.rules.foe_worth(ctx.species(monster))


def collapse(ctx: Context, who: Creature) -> None:
    """Someone who falls lets go of their light and of anyone on their back."""
    who.chanting = ""
    for item in inventory.held(who):
        if item.lit_until and ctx.on_a_map:
            inventory.drop(ctx, who, item)
    for body in ctx.state.party:
        if body.carried_by == who.id:
            body.carried_by = 0
    # Outside a fight, those who wait for a scout come looking when the party next takes stock.
    if who.is_hero and ctx.state.fight and not ctx.walkers:
        for member in ctx.state.party:
            member.waiting = False
    if who.is_hero and ctx.state.fight:
        ctx.state.fight.auto = -1
