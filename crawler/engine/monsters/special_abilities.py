"""What a monster does when it is struck, when it dies, and as each round ends."""

from crawler.content import effects as fx
from crawler.content.natures import Reaction
from crawler.core.geometry import Pos, feet
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.engine.combat import fights
from crawler.engine.creatures import damage, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import relics
from crawler.engine.map import lighting
from crawler.engine.model.consequences import Consequence, Source, Stirring
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import dormancy, monsters

RULE = "monster.reactions"


class Stir(Tagged, Step, tag="stirring"):
    stirring: Stirring

    def run(self, ctx: Context) -> None:
        stirring = self.stirring
        if stirring.on == "hit":
            relic = ctx.things.items[stirring.kind].relic
            assert relic
            ctx.push(
                Apply(relic.hits, stirring.other, stirring.at, relic.name, relics.RULE, Source(stirring.who))
            )
        elif not ctx.on_a_map or not ctx.walkers:
            pass
        elif stirring.on == "round":
            _end_round(ctx)
        else:
            for reaction in ctx.things.monsters[stirring.kind].reactions:
                fits = not reaction.by or set(reaction.by).intersection(stirring.harms)
                if reaction.on == stirring.on and fits:
                    _react(ctx, reaction, stirring)


def _in_range(ctx: Context, at: Pos, reach: int, among: list[Creature]) -> list[Creature]:
    in_line = lighting.line_of_sight(ctx, at)
    return [who for who in among if feet(who.at, at) <= reach and in_line.covers(who.at)]


def _affected(ctx: Context, reaction: Reaction, stirring: Stirring) -> list[Creature]:
    if reaction.whom == "foes":
        foes = [who for who in ctx.walkers if stirring.other in (0, who.id)]
        return _in_range(ctx, stirring.at, reaction.feet, foes)
    if not (monster := ctx.find(stirring.who)):
        return []
    kin = [
        other
        for other in ctx.members(ctx.band(monster.band))
        if (other is monster) == (reaction.whom == "self")
    ]
    mending = all(isinstance(effect, fx.Heal) for effect in reaction.effects)
    return [other for other in kin if not mending or other.hp < other.max_hp]


def _react(ctx: Context, reaction: Reaction, stirring: Stirring) -> None:
    affected = _affected(ctx, reaction, stirring) if reaction.effects else []
    if not (affected or reaction.once or reaction.warning or reaction.on == "death"):
        return
    kind = ctx.things.monsters[stirring.kind]
    cause, source = kind.name if kind.proper else say("name.one", name=kind.name), Source(stirring.who)
    ctx.emit("prose", RULE, tone="warning", text=reaction.text)
    ctx.push(
        *(Apply(reaction.effects, who.id, stirring.at, cause, "", source) for who in affected),
        Apply(reaction.once, ctx.leader.id, stirring.at, cause, "", source),
    )


def _end_round(ctx: Context) -> None:
    if not (fight := ctx.state.fight):
        return
    relics.attune(ctx)
    dormancy.freeze(ctx)
    cut, fight.cut = fight.cut, []
    for monster in fights.foes(ctx):
        _regrow(ctx, monster)
        if monster.id in cut:
            _split(ctx, monster)
        timed = [reaction for reaction in ctx.species(monster).reactions if reaction.on == "round"]
        if not timed or not ctx.is_able(monster) or traits.loses_turn(ctx, monster):
            continue
        count = fight.wound_up[monster.id] = fight.wound_up.get(monster.id, 0) + 1
        for reaction in timed:
            if not count % reaction.every:
                _react(ctx, reaction, Stirring("round", monster.kind, monster.id, monster.at))
            elif reaction.warning and not (count + 1) % reaction.every:
                ctx.emit("prose", RULE, tone="warning", text=reaction.warning)


def _regrow(ctx: Context, monster: Creature) -> None:
    if (regrowth := ctx.species(monster).regrows) and not monster.seared and monster.hp < monster.max_hp:
        points, rolls = ctx.rules.hit_points(ctx, regrowth.dice, "monster.healing")
        ctx.emit(
            "nature.regrows",
            "monster.healing",
            rolls,
            "warning",
            who=monsters.known_as(ctx, monster),
            n=points,
        )
        damage.suffer(ctx, Consequence(monster.id, "heal", "", points))


def _split(ctx: Context, monster: Creature) -> None:
    """The halves share its hit points, and only one of them is worth experience."""
    if monster.hp < 2 * ctx.rules.scale(ctx.tuning.meetings.least_half):
        return
    band = ctx.band(monster.band)
    half = monsters.create(ctx, monster.kind, band, monster.at, laden=False)
    half.at, half.beaten = ctx.free_cell_for(half), True
    half.hp = half.max_hp = monster.hp // 2
    monster.hp = monster.max_hp = monster.hp - half.hp
    band.size += 1
    ctx.emit("nature.splits", "monster.healing", tone="warning", who=monsters.known_as(ctx, monster))
