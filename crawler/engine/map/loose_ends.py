"""What exploring leaves for the player to decide: obstacles, chests, features and heavy treasure."""

from itertools import islice

from crawler.core.geometry import Pos, nearest_first, neighbours
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.effects import requirements
from crawler.engine.map import keeping_clear, mapping, routes
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.world import grid, paths, terrain


def is_untried(ctx: Context, at: Pos) -> bool:
    """Whether there is a shut chest here, or a feature that offers something and has been asked nothing."""
    known = mapping.note(ctx, at)
    if known.chest == "shut":
        return True
    feature = ctx.site.place(at).feature
    if not known.feature or not feature:
        return False
    if any(ctx.was_done(at, "choice", number) for number in range(len(feature.choices))):
        return False
    return any(requirements.holds(ctx, choice) for choice in feature.choices)


def untried_and_untaken(ctx: Context) -> list[Pos]:
    """The untried things and the treasure that the party has been beside, nearest first."""
    notes = ctx.chart.notes.items()
    things = [at for at, note in notes if note.visited and (note.treasure or is_untried(ctx, at))]
    return nearest_first(ctx.leader.at, [at for at in things if mapping.known(ctx, at) != terrain.UNKNOWN])


def name_of(ctx: Context, at: Pos) -> str | Phrase:
    feature = ctx.site.place(at).feature
    return feature.name if feature and mapping.note(ctx, at).feature else mapping.landmark(ctx, at)


def _kept_clear_of(ctx: Context) -> list[Phrase]:
    notes = [mapping.note(ctx, at) for at in keeping_clear.marked_cells(ctx)]
    throwing = sum(1 for note in notes if note.throws)
    words = []
    if throwing:
        words.append(say("obstacle.throws", n=throwing))
    declined = sum(1 for note in notes if note.declined and not note.throws)
    if declined:
        words.append(say("obstacle.declined", n=declined))
    if heard := len(notes) - throwing - declined:
        words.append(say("obstacle.heard", n=heard))
    if sleepers := keeping_clear.sleepers(ctx):
        words.append(say("obstacle.sleepers", who=monsters.head_count(ctx, sleepers)))
    return words


def obstacles(ctx: Context) -> list[Pos]:
    """What stands between the party and the rest of the level, nearest first."""
    rows = mapping.known_rows(ctx)
    edges = set(paths.frontier(rows, terrain.SHUT_DOORS))
    barred = [at for at, note in ctx.chart.notes.items() if mapping.blocks_walking(ctx, at, note)]
    barred += [at for at in ctx.site.one_way_doors if mapping.note(ctx, at).one_way and at in edges]
    ways = routes.known_routes(ctx, {ctx.leader.at: 0})
    beyond = [at for at in barred if at in edges or routes.hides_ground(rows, ways, at)]
    found = [at for at in edges if grid.cell(rows, at) == terrain.FOUND_DOOR]
    for glyph in terrain.OBSTACLES:
        brink = [at for at in grid.find(rows, glyph) if ways.nearest(neighbours(at))]
        hiding = (at for at in nearest_first(ctx.leader.at, brink) if routes.hides_ground(rows, ways, at))
        found += islice(hiding, 1)
    return nearest_first(ctx.leader.at, {*beyond, *found})


def what_is_left(ctx: Context) -> Phrase:
    """What exploring has had to leave: the obstacles, counted by kind, and the stairs not yet taken."""

    def kind(at: Pos) -> str:
        known = mapping.note(ctx, at)
        if mapping.is_suspect(known):
            return "trap" if known.trap else "clue"
        glyph = mapping.known(ctx, at)
        if known.one_way:
            return "one_way"
        if known.fastening and glyph not in terrain.LIFTED_DOORS:
            return known.fastening
        return terrain.NAMES[glyph]

    kinds = [kind(at) for at in obstacles(ctx)]
    left = [say(f"obstacle.{name}", n=kinds.count(name)) for name in dict.fromkeys(kinds)]
    left += _kept_clear_of(ctx)
    rest = say("obstacle.some", what=listed(left)) if left else say("obstacle.none")
    if "clue" in kinds:
        rest = say("obstacle.and_how_to_pass", rest=rest)
    if things := untried_and_untaken(ctx):
        rest = say("obstacle.and_unfinished", rest=rest, what=listed(name_of(ctx, at) for at in things))
    flights = []
    for at, landing in ctx.site.stairs.items():
        note = ctx.chart.notes.get(at)
        if landing and note and not note.travelled and mapping.known(ctx, at) != terrain.UNKNOWN:
            flights.append(say("name.placed", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at)))
    return say("obstacle.and_stairs", rest=rest, stairs=listed(flights)) if flights else rest
