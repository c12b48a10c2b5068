"""Rule `fight.sensible`: an automatic round hands the fight back, once, when the fight has changed."""

from collections.abc import Iterator

from crawler.content.monsters import HARMS
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.combat import (
    advice,
    danger_zones,
    fights,
    foe_choice,
    forming_up,
    movement,
    orders,
    roles,
)
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import entry
from crawler.engine.monsters import bestiary, lore, monsters

RULE = "fight.sensible"
ROUNDS_TO_COME_UP = 2

Reason = tuple[str, Phrase]
"""The name by which the fight remembers a reason, and the words for it."""


def before_turn(ctx: Context, who: Creature) -> None:
    """Call this as a member's turn comes. If there is a new reason to stop, the player is asked after all."""
    fight = fights.current(ctx)
    fights.take_note_of(ctx, fights.targets(ctx))
    if not ctx.takes_orders(who):
        return
    if lighting.shows_a_light(ctx) and "dark" in fight.stopped_for:
        # A light that is lost a second time is news again.
        fight.stopped_for.remove("dark")
    if fight.auto >= 0:
        _stop_if_changed(ctx, who)
    if fight.auto != fight.round:
        advice.offer(ctx)


def _stop_if_changed(ctx: Context, who: Creature) -> None:
    fight = fights.current(ctx)
    with ctx.unchanging():
        reasons = [*_darkness(ctx, who), *_shadows(ctx), *_newcomers(ctx), *_nothing_works(ctx)]
        reasons += [*_line_in_vain(ctx), *_suspect_ground(ctx, who)]
        reasons += [*_about_to_strike(ctx), *_about_to_fall(ctx)]
    for name, why in reasons:
        if name not in fight.stopped_for:
            fight.stopped_for.append(name)
            # The first reason says that the round has stopped, and any others follow it.
            key = "fight.auto_stops" if fight.auto >= 0 else "fight.auto_also"
            fight.auto = -1
            ctx.emit(key, rule=RULE, tone="warning", alert=True, why=why)


def _darkness(ctx: Context, actor: Creature) -> Iterator[Reason]:
    if lighting.shows_a_light(ctx):
        return
    lit = lighting.vision(ctx).lit
    if all(creature.at in lit for creature in fights.targets(ctx) or [actor]):
        return
    spares = [(who, item) for who in ctx.walkers for item in who.items if torches.can_burn(ctx, item)]
    spares = [(who, item) for who, item in spares if ctx.takes_orders(who)]
    if not spares:
        yield "dark", say("stop.dark_no_light")
    elif not torches.has_flame(ctx):
        yield "dark", say("stop.dark_no_flame")
    else:
        # Whoever's turn it is can do it soonest. After that, the brighter the better.
        who, item = max(spares, key=lambda spare: (spare[0] is actor, lighting.flame_of(ctx, spare[1]).feet))
        yield "dark", say("stop.dark", who=who.name, light=ctx.kind_of(item).name)


def _shadows(ctx: Context) -> Iterator[Reason]:
    """The party has a light, but half of the foes or more stand where none of it falls."""
    bearers = [who.name for who, _ in lighting.carried_lights(ctx) if ctx.takes_orders(who)]
    foes = foe_choice.standing_foes(ctx)
    unlit = [foe for foe in foes if foe_choice.is_in_shadow(ctx, foe)]
    if bearers and unlit and 2 * len(unlit) >= len(foes):
        yield "shadow", say("stop.shadow", foe=ctx.name(unlit[0]), who=bearers[0])


def _newcomers(ctx: Context) -> Iterator[Reason]:
    for band in fights.current(ctx).newcomers:
        seen = [foe for foe in fights.targets(ctx) if foe.band == band]
        who = monsters.head_count(ctx, seen) or say("name.unseen")
        yield entry("band", band), say("stop.newcomers", who=who, n=max(1, len(seen)))


def _nothing_works(ctx: Context) -> Iterator[Reason]:
    """No blow that the game would strike by itself can hurt any foe in view."""
    foes = foe_choice.standing_foes(ctx)
    if not any(bestiary.harms_with(lore.of(ctx, foe.kind), "proof") for foe in foes):
        return
    hopes = [
        (who, item)
        for who in ctx.walkers
        for foe in foes
        for item in foe_choice.weapons_that_may_hurt(ctx, who, foe)
    ]
    fighters = roles.fighters(ctx)
    if any(who in fighters and foe_choice.is_free_to_draw(ctx, who, item) for who, item in hopes):
        return
    one_of_each = {foe.kind: foe for foe in foes}
    names = listed(ctx.name(foe) for foe in one_of_each.values())
    kinds = ",".join(sorted(one_of_each))
    if hopes:
        who, item = hopes[0]
        arm = ctx.kind_of(item).name if item else say("name.fists")
        yield entry("little works", kinds), say("stop.little_works", foes=names, who=who.name, arm=arm)
    else:
        yield entry("nothing works", kinds), say("stop.nothing_works", foes=names, hint=_hint(ctx, foes[0]))


def _hint(ctx: Context, foe: Creature) -> Phrase:
    """What is known to hurt it, or else what has not been tried."""
    known = lore.of(ctx, foe.kind)
    if harms := bestiary.harms_with(known, "dreads", "hurts", "resists"):
        return say("stop.would_work", what=bestiary.harm_names(harms))
    if untried := [harm for harm in HARMS if harm not in known.harms]:
        return say("stop.untried", what=bestiary.harm_names(untried))
    return say("stop.all_tried")


def _line_in_vain(ctx: Context) -> Iterator[Reason]:
    """A line is being held, and the only foes left in view are shooters, who will never come to it.

    Or there are none in view at all, when they have had time to come.
    """
    fight = fights.current(ctx)
    if not any(order.line for order in orders.standing(ctx)):
        return
    if fight.round > 1 and forming_up.all_are_known_as(ctx, "archer"):
        yield "line in vain", say("stop.line_in_vain")
    elif fight.round > ROUNDS_TO_COME_UP and not fights.targets(ctx):
        yield "nobody comes", say("stop.nobody_comes")


def _suspect_ground(ctx: Context, actor: Creature) -> Iterator[Reason]:
    """The foes have had time to come and have not, and the only way to them is over a clue."""
    is_waiting = orders.stands(ctx, "shoot", "defend") or any(order.line for order in orders.standing(ctx))
    if fights.current(ctx).round <= ROUNDS_TO_COME_UP or is_waiting:
        return
    if any(movement.engaged_with(ctx, who) for who in ctx.walkers):
        return
    goal = foe_choice.foe_to_approach(ctx, actor)
    if goal and (at := movement.suspect_cell_in_the_way(ctx, actor, goal)):
        yield movement.SUSPECT_GROUND, say("stop.suspect_ground", clue=mapping.note(ctx, at).clue)


def _about_to_strike(ctx: Context) -> Iterator[Reason]:
    """A foe has given warning of what it will do as this round ends, and someone is within its reach."""
    if orders.stands(ctx, "keep_clear", "shoot", "dodge"):
        return
    for zone in danger_zones.known(ctx):
        in_reach = [who.name for who in ctx.walkers if zone.covers(who.at)]
        if zone.is_imminent and in_reach:
            why = say("stop.about_to_strike", foe=ctx.name(zone.foe), who=listed(in_reach))
            yield entry("about to strike", fights.current(ctx).round), why


def _about_to_fall(ctx: Context) -> Iterator[Reason]:
    """Those who are very low, or below half and within one blow of a size that these foes have dealt."""
    worst = max((lore.of(ctx, foe.kind).worst_wound for foe in foe_choice.standing_foes(ctx)), default=0)
    for who in ctx.walkers:
        hp = _hp_to_come(ctx, who)
        is_very_low = hp <= who.max_hp * ctx.tuning.lore.failing_share
        if is_very_low or (hp * 2 < who.max_hp and hp <= worst):
            key = "stop.failing" if hp > 0 else "stop.falling"
            yield entry("failing", who.id), say(key, who=who.name, n=hp)


def _hp_to_come(ctx: Context, who: Creature) -> int:
    """Their hit points, once the wounds and healing that are waiting have landed."""
    signs = {"wound": -1, "heal": 1}
    waiting = [change for change in ctx.state.ledger if change.target == who.id]
    return who.hp + sum(signs.get(change.kind, 0) * change.amount for change in waiting)
