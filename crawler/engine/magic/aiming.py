"""What a spell can be aimed at, and whom it affects."""

from collections.abc import Callable
from typing import NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Feature
from crawler.content.effects import Amount
from crawler.content.spells import Moment, SpellUse
from crawler.core.dice import at_level, figure_at
from crawler.core.geometry import CELL_FEET, Pos, distance, feet, nearest_first, sides
from crawler.core.phrase import listed, say
from crawler.core.rolls import amount
from crawler.engine.creatures import damage, traits
from crawler.engine.dungeon import doors
from crawler.engine.magic import zones
from crawler.engine.map import lighting, mapping
from crawler.engine.model.command import Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import grid, terrain


class AimedSpell(NamedTuple):
    """A spell that has been aimed and is about to take effect."""

    caster: Creature
    way: SpellUse
    source: Source
    at: Pos
    target: Creature | None = None


def moment(ctx: Context) -> Moment:
    """What the party is doing, which decides the spells that can be cast."""
    if ctx.state.home:
        return "home"
    if ctx.state.abroad:
        return "travel"
    if ctx.state.fight:
        return "fight"
    return "meeting" if ctx.decision and ctx.decision.mode() == "question" else "explore"


def origin(ctx: Context, caster: Creature) -> Pos:
    """The cell that range is measured from. Outside a fight the caster steps to the front."""
    return caster.at if ctx.state.fight or not caster.is_hero else ctx.leader.at


def _is_free(ctx: Context, at: Pos) -> bool:
    taken = any(who.at == at for who in (*ctx.walkers, *monsters.perceived(ctx)))
    safe = not mapping.is_suspect(mapping.note(ctx, at)) and at not in zones.barred(ctx)
    return mapping.known(ctx, at) in terrain.WALKABLE and safe and not taken


def _is_door(ctx: Context, at: Pos) -> bool:
    standing = (*ctx.state.party, *monsters.perceived(ctx))
    clear = all(who.at != at or who.site != ctx.state.site for who in standing)
    return mapping.known(ctx, at) in terrain.HINGED_DOORS + terrain.OPEN_DOOR and clear


def is_broken_door(ctx: Context, at: Pos) -> bool:
    return (
        mapping.known(ctx, at) == terrain.ARCH
        and grid.cell(ctx.site.cells, at) in terrain.HINGED_DOORS + terrain.SECRET_DOOR
    )


def _is_broken(ctx: Context, at: Pos) -> bool:
    sprung = mapping.note(ctx, at).trap == "safe" and mapping.known(ctx, at) in terrain.WALKABLE
    return is_broken_door(ctx, at) or (sprung and at not in ctx.here.snares)


def _feature(ctx: Context, at: Pos) -> Feature | None:
    return ctx.site.place(at).feature if mapping.note(ctx, at).feature else None


def _is_writing(ctx: Context, at: Pos) -> bool:
    feature = _feature(ctx, at)
    return bool(feature and (feature.writing or feature.look == "writing"))


def _is_remains(ctx: Context, at: Pos) -> bool:
    feature = _feature(ctx, at)
    bodies = (
        who
        for who in (*ctx.state.party, *ctx.state.fallen)
        if who.death and not who.death.buried and who.site == ctx.state.site
    )
    return bool(feature and feature.look == "bones") or any(who.at == at for who in bodies)


def _is_rock(ctx: Context, at: Pos) -> bool:
    rows = ctx.here.cells
    inside = 0 < at[1] < len(rows) - 1 and 0 < at[0] < len(rows[0]) - 1
    return inside and mapping.known(ctx, at) in terrain.ROCK


CELL_TARGETS: dict[str, Callable[[Context, Pos], bool]] = {
    "cell": lambda ctx, at: mapping.known(ctx, at) in terrain.TRANSPARENT,
    "free": _is_free,
    "known": lambda ctx, at: mapping.known(ctx, at) in terrain.TRANSPARENT + terrain.SHUT_DOORS,
    "shut": doors.is_known_shut,
    "door": _is_door,
    "broken": _is_broken,
    "writing": _is_writing,
    "remains": _is_remains,
    "rock": _is_rock,
}
"""What the party must know of a cell to aim there, for each kind of target."""
UNSEEN_TARGETS = ("free", "known")
"""These need only be on the chart."""


def cells_worth_listing(ctx: Context, caster: Creature, way: SpellUse, level: int) -> list[Pos]:
    """The few cells to offer as targets. The player may still aim at any other that is in range."""
    here = origin(ctx, caster)
    foes = [foe.at for foe in monsters.perceived(ctx)]
    if way.target == "rock":
        return sides(here)
    reach = min(figure_at(way.feet, level), ctx.tuning.sight_feet) // CELL_FEET
    near = nearest_first(here, (at for at in lighting.vision(ctx).lit if distance(at, here) <= reach))
    if way.target == "cell":
        if in_range := [at for at in foes if feet(here, at) <= figure_at(way.feet, level)]:
            return in_range
        # With every foe out of range, the ground short of them is still worth aiming at.
        in_line = lighting.line_of_sight(ctx, here)
        ground = [at for at in near if CELL_TARGETS["cell"](ctx, at) and in_line.covers(at)]
        if not foes or not ground:
            return [here]
        nearest_foe = nearest_first(here, foes)[0]
        return nearest_first(nearest_foe, ground)[:1]
    if way.target == "free":
        return [at for at in near if _is_free(ctx, at)][-1:]
    if way.target == "known":
        doubtful = (
            at for at in near if mapping.is_suspect(mapping.note(ctx, at)) or doors.is_known_shut(ctx, at)
        )
        return [*doubtful, here]
    return [at for at in near if CELL_TARGETS[way.target](ctx, at)]


def check_range(ctx: Context, aimed: AimedSpell) -> None:
    way = aimed.way
    start = origin(ctx, aimed.caster)
    if way.target in ("self", "item") or (way.target in ("ally", "fallen") and not ctx.state.fight):
        return
    reach = figure_at(way.feet, aimed.source.level)
    if way.target in UNSEEN_TARGETS:
        close = feet(start, aimed.at) <= reach
    else:
        touched = reach <= CELL_FEET and aimed.caster.is_hero and mapping.within_reach(ctx, aimed.at)
        close = touched or (
            feet(start, aimed.at) <= reach and lighting.line_of_sight(ctx, start).covers(aimed.at)
        )
    if not close:
        raise Refused("out_of_range", feet=reach)


def affects(ctx: Context, way: SpellUse, who: Creature, level: int) -> bool:
    """Whether the spell works on a creature of this kind and strength."""
    tags = traits.tags(ctx, who)
    if (way.only and tags.isdisjoint(way.only)) or tags.intersection(way.spares):
        return False
    limit = figure_at(way.strongest, level)
    too_strong = 0 < limit < int(traits.threat(ctx, who))
    return not too_strong


def is_needless(ctx: Context, aimed: AimedSpell, who: Creature) -> bool:
    """Whether the spell only mends or prolongs, and they have nothing for it to work on."""
    wound_to_come = any(entry.target == who.id and entry.kind == "wound" for entry in ctx.state.ledger)
    hurt = who.hp < who.max_hp or wound_to_come

    def does_nothing(effect: fx.Effect) -> bool:
        match effect:
            case fx.Heal():
                return not hurt
            case fx.Lift():
                return not damage.can_cure_sort(ctx, who, effect.sort)
            case fx.Wonder(name="sacrifice"):
                can_give = aimed.source.amount or aimed.caster.hp > 1
                return who is aimed.caster or who.hp >= who.max_hp or not can_give
            case fx.Wonder(name="permanency"):
                return not traits.expiring_spells(who)
        return isinstance(effect, fx.Save)

    return not aimed.way.once and all(map(does_nothing, fx.walk(aimed.way.effects)))


def in_the_area(ctx: Context, aimed: AimedSpell, *, known_only: bool = False) -> list[Creature]:
    """Everyone the spell reaches, nearest the aim first, whether or not it works on them."""
    way = aimed.way
    if not way.radius:
        return [aimed.target] if aimed.target else []
    if not ctx.on_a_map:
        return [who for who in ctx.company if not who.death and way.catches != "foes"]
    cells = set(zones.spread(ctx, aimed.at, way.radius))
    heroes = [who for who in ctx.state.party if not who.death and who.site == ctx.state.site]
    others = monsters.perceived(ctx) if known_only else ctx.monsters
    crowd = [who for who in (*heroes, *others) if who.at in cells]
    if way.catches == "friends":
        crowd = [who for who in crowd if who.is_hero == aimed.caster.is_hero]
    elif way.catches == "foes":
        crowd = [who for who in crowd if who.is_hero != aimed.caster.is_hero]
    return sorted(crowd, key=lambda who: distance(who.at, aimed.at))


def those_attacked(ctx: Context, aimed: AimedSpell, *, known_only: bool = False) -> list[Creature]:
    """Those of the other side who will take it for an attack."""
    if aimed.way.covert or not ctx.on_a_map:
        return []
    reached = in_the_area(ctx, aimed, known_only=known_only)
    others = (who for who in reached if who.is_hero != aimed.caster.is_hero)
    return [who for who in others if who is aimed.target or affects(ctx, aimed.way, who, aimed.source.level)]


def known_area(ctx: Context, aimed: AimedSpell) -> list[Pos]:
    """The cells that the spell would fill, going by the party's chart. It is shown while aiming."""
    bursts = (effect.feet for effect in aimed.way.once if isinstance(effect, fx.Zone | fx.Dispel))
    reach = max([aimed.way.radius, *bursts]) // CELL_FEET
    rows = mapping.known_rows(ctx)

    def fills(at: Pos) -> bool:
        return distance(at, aimed.at) <= reach and grid.cell(rows, at) in terrain.TRANSPARENT

    return list(grid.flood(rows, [aimed.at], fills))


def choose_victims(ctx: Context, aimed: AimedSpell) -> list[Creature]:
    """Those whom the spell takes, after any roll for how many creatures or hit dice it can affect."""
    way = aimed.way
    level = aimed.source.level
    reached = in_the_area(ctx, aimed)
    victims = [who for who in reached if affects(ctx, way, who, level)]
    unaffected = [
        who for who in reached if who not in victims and (who.is_hero or monsters.is_perceived(ctx, who))
    ]
    if unaffected:
        names = [who.name for who in unaffected if who.is_hero]
        counted = monsters.head_count(ctx, [who for who in unaffected if not who.is_hero])
        ctx.emit("magic.unaffected", rule="magic.spells", who=listed([*names, *counted]), n=len(unaffected))
    if way.most:
        victims = victims[: _roll_limit(ctx, way.most, level, "creatures")]
    if way.hit_dice and victims:
        standing = [who for who in victims if ctx.is_able(who)]
        victims = weakest_first(ctx, standing, _roll_limit(ctx, way.hit_dice, level, "hit_dice"))
    return victims


def _roll_limit(ctx: Context, dice: Amount, level: int, what: str) -> int:
    roll = ctx.roll(amount("magic.spells", say(f"roll.{what}"), at_level(dice, level)))
    if roll.faces:
        ctx.emit(f"magic.takes_{what}", rolls=[roll], tone="quiet", n=roll.total)
    return roll.total


def weakest_first(ctx: Context, crowd: list[Creature], hit_dice: int) -> list[Creature]:
    """As many as the hit dice cover, anything under one counting as one."""
    taken = []
    for who in sorted(crowd, key=lambda who: traits.threat(ctx, who)):
        hit_dice -= max(1, int(traits.threat(ctx, who)))
        if hit_dice >= 0:
            taken.append(who)
    return taken
