"""The effects that move a story on: questions, changed ground, factions and endings."""

from crawler.content import effects as fx
from crawler.core.phrase import say
from crawler.engine.combat import fights
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.questions import Question
from crawler.engine.encounters import factions
from crawler.engine.map import mapping
from crawler.engine.model.condition import Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.party import expedition
from crawler.world import grid, terrain

VANISHED = "vanished"


def show_message(ctx: Context, effect: fx.Message, who: Creature, step: Apply) -> None:
    ctx.emit("prose", tone="prose", text=effect.text)


def set_flag(ctx: Context, effect: fx.SetFlag, who: Creature, step: Apply) -> None:
    ctx.state.flags = sorted({*ctx.state.flags, effect.flag})


def clear_flag(ctx: Context, effect: fx.ClearFlag, who: Creature, step: Apply) -> None:
    ctx.state.flags = [flag for flag in ctx.state.flags if flag != effect.flag]


def change_counter(ctx: Context, effect: fx.ChangeCounter, who: Creature, step: Apply) -> None:
    counters = ctx.state.counters
    counters[effect.counter] = effect.applied_to(counters.get(effect.counter, 0))


def award_experience(ctx: Context, effect: fx.AwardExperience, who: Creature, step: Apply) -> None:
    ctx.state.deed_xp += effect.amount
    cause = effect.cause or say("deed.dealings", what=step.cause)
    ctx.emit("xp.earned", rule="xp.deeds", tone="good", n=effect.amount, cause=cause)


def ask(ctx: Context, effect: fx.Ask, who: Creature, step: Apply) -> None:
    if ctx.walkers:
        ctx.emit("prose", tone="prose", alert=True, text=effect.text)
        ctx.ask(Question(effect, who.id, step.at, step.cause))


def set_attitude(ctx: Context, effect: fx.Stance, who: Creature, step: Apply) -> None:
    factions.declare(ctx, effect.tag, effect.attitude, effect.cause or say("deed.dealings", what=step.cause))


def change_standing(ctx: Context, effect: fx.ChangeStanding, who: Creature, step: Apply) -> None:
    factions.change(ctx, effect.faction, effect.change, effect.cause or say("deed.dealings", what=step.cause))


def withdraw(ctx: Context, effect: fx.Withdraw, who: Creature, step: Apply) -> None:
    ctx.state.departed = sorted({*ctx.state.departed, effect.tag})
    for one in factions.tagged(ctx, effect.tag):
        one.away = True
        one.conditions = [Condition(VANISHED, step.cause)]


def reach_ending(ctx: Context, effect: fx.Ending, who: Creature, step: Apply) -> None:
    if effect.title not in ctx.state.endings:
        ctx.state.endings.append(effect.title)
        ctx.emit(
            "end.won",
            event_type=EventType.ADVENTURE_WON,
            tone="good",
            alert=True,
            title=effect.title,
            text=effect.text,
        )


def transport(ctx: Context, effect: fx.Transport, who: Creature, step: Apply) -> None:
    site = ctx.sites.get(effect.level or ctx.state.site)
    if not site:
        return
    rows = ctx.state.sites[site.id].cells if site.id in ctx.state.sites else site.cells
    landings = [at for at in site.marks.get(effect.place, []) if grid.cell(rows, at) in terrain.WALKABLE]
    if not landings:
        return
    was_the_floor = not (ctx.state.fight or step.source.by or ctx.site.place(step.at).feature)
    if was_the_floor:
        mapping.annotate(ctx, ctx.leader.at).throws = True
    if ctx.state.fight:
        fights.end(ctx, fled=True)
    for member in ctx.state.party:
        member.waiting = False
    ctx.interrupt()
    if ctx.walkers:
        expedition.arrive(ctx, site.id, landings[0])


def reshape(ctx: Context, effect: fx.Reshape, who: Creature, step: Apply) -> None:
    """Change the terrain of a legend entry. Nobody is walled in where they stand, and stairs stay stairs."""
    glyph = terrain.GLYPHS_BY_NAME[effect.terrain]
    standing = {one.at for one in (*ctx.state.party, *ctx.state.monsters) if one.site == ctx.state.site}
    for at in ctx.site.marks.get(effect.place, ()):
        if at not in ctx.site.stairs and (glyph in terrain.WALKABLE or at not in standing):
            grid.put(ctx.here.cells, at, glyph)
            ctx.here.fastenings.pop(at, None)
            if known := ctx.chart.notes.get(at):
                known.fastening = ""
    trail = [at for at in ctx.state.trail if grid.cell(ctx.here.cells, at) not in terrain.SOLID]
    ctx.state.trail = trail or [ctx.leader.at]
