"""What a monster does when it is struck, when it dies, and as each round ends."""

from crawler.content import effects as fx
from crawler.content.monsters import MonsterReaction, Power
from crawler.core.geometry import Pos, feet
from crawler.core.records import Tagged
from crawler.engine.combat import fights
from crawler.engine.creatures import damage, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import relics
from crawler.engine.map import lighting
from crawler.engine.model.consequences import Consequence, Origin, PendingAbility, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import dormancy, lore, monsters

RULE = "monster.reactions"


class UseSpecialAbility(Tagged, Step, tag="stirring"):
    """Carries out what a monster or a relic does in answer to a blow, a death or a round's end."""

    stirring: PendingAbility

    def run(self, ctx: Context) -> None:
        stirring = self.stirring
        if stirring.on == "hit":
            relic = ctx.things.items[stirring.kind].relic
            assert relic
            ctx.push(
                Apply(
                    relic.hits,
                    stirring.other,
                    stirring.at,
                    relic.name,
                    Origin.RELIC_POWER,
                    Source(stirring.who),
                )
            )
            return
        if not ctx.on_a_map or not ctx.walkers:
            return
        if stirring.on == "round":
            _end_round(ctx)
        else:
            for reaction in ctx.things.monsters[stirring.kind].reactions:
                fits = not reaction.by or set(reaction.by).intersection(stirring.harms)
                if reaction.on == stirring.on and fits:
                    _react(ctx, reaction, stirring)


def _in_range(ctx: Context, at: Pos, reach: int, among: list[Creature]) -> list[Creature]:
    in_line = lighting.line_of_sight(ctx, at)
    return [who for who in among if feet(who.at, at) <= reach and in_line.covers(who.at)]


def _affected(ctx: Context, reaction: MonsterReaction, stirring: PendingAbility) -> list[Creature]:
    """Those whom a reaction's effects fall on. One that only heals passes over the unhurt."""
    if reaction.whom == "foes":
        foes = [who for who in ctx.walkers if stirring.other in (0, who.id)]
        return _in_range(ctx, stirring.at, reaction.feet, foes)
    monster = ctx.find(stirring.who)
    if not monster:
        return []
    members = ctx.members(ctx.band(monster.band))
    if reaction.whom == "self":
        kin = [other for other in members if other is monster]
    else:
        kin = [other for other in members if other is not monster]
    mending = all(isinstance(effect, fx.Heal) for effect in reaction.effects)
    return [other for other in kin if not mending or other.hp < other.max_hp]


def _react(ctx: Context, reaction: MonsterReaction, stirring: PendingAbility) -> None:
    affected = _affected(ctx, reaction, stirring) if reaction.effects else []
    if not (affected or reaction.once or reaction.warning or reaction.on == "death"):
        return
    kind = ctx.things.monsters[stirring.kind]
    cause = lore.as_a_cause(kind)
    source = Source(stirring.who)
    ctx.emit("prose", rule=RULE, tone="warning", text=reaction.text)
    if lore.of(ctx, stirring.kind).met:
        lore.note_reaction(ctx, stirring.kind, reaction)
    ctx.push(
        *(Apply(reaction.effects, who.id, stirring.at, cause, Origin.OTHER, source) for who in affected),
        Apply(reaction.once, ctx.leader.id, stirring.at, cause, Origin.OTHER, source),
    )


def _end_round(ctx: Context) -> None:
    fight = ctx.state.fight
    if not fight:
        return
    relics.update_conditions(ctx)
    dormancy.freeze_or_thaw(ctx)
    splitting = fight.cut
    fight.cut = []
    for monster in fights.foes(ctx):
        _regrow(ctx, monster)
        if monster.id in splitting:
            _split(ctx, monster)
        _use_timed_abilities(ctx, monster)


def _use_timed_abilities(ctx: Context, monster: Creature) -> None:
    """Count a round toward what it does every so many rounds, and give a warning one round ahead."""
    timed = [reaction for reaction in ctx.species(monster).reactions if reaction.on == "round"]
    if not timed or not ctx.is_able(monster) or traits.loses_turn(ctx, monster):
        return
    counts = fights.current(ctx).wound_up
    rounds = counts.get(monster.id, 0) + 1
    counts[monster.id] = rounds
    for reaction in timed:
        if rounds % reaction.every == 0:
            _react(ctx, reaction, PendingAbility("round", monster.kind, monster.id, monster.at))
        elif reaction.warning and (rounds + 1) % reaction.every == 0:
            ctx.emit("prose", rule=RULE, tone="warning", text=reaction.warning)


def _witness(ctx: Context, monster: Creature, power: Power) -> None:
    if monsters.is_perceived(ctx, monster):
        lore.note_power(ctx, monster.kind, power)


def _regrow(ctx: Context, monster: Creature) -> None:
    regrowth = ctx.species(monster).regrows
    if regrowth and not monster.seared and monster.hp < monster.max_hp:
        points, rolls = ctx.rules.hit_points(ctx, regrowth.dice, "monster.healing")
        ctx.emit(
            "nature.regrows",
            rule="monster.healing",
            rolls=rolls,
            tone="warning",
            who=monsters.known_as(ctx, monster),
            n=points,
        )
        damage.suffer(ctx, Consequence(monster.id, "heal", "", amount=points))
        _witness(ctx, monster, "regrows")


def _split(ctx: Context, monster: Creature) -> None:
    """Divide a monster in two. The halves share its hit points, and only one is worth experience."""
    if monster.hp < 2 * ctx.rules.scale(ctx.tuning.meetings.least_half):
        return
    band = ctx.band(monster.band)
    half = monsters.create(ctx, monster.kind, band, monster.at, rewarding=False)
    half.at = ctx.free_cell_for(half)
    half.hp = half.max_hp = monster.hp // 2
    monster.hp = monster.max_hp = monster.hp - half.hp
    band.size += 1
    _witness(ctx, monster, "splits")
    ctx.emit("nature.splits", rule="monster.healing", tone="warning", who=monsters.known_as(ctx, monster))
