"""What the party knows of the map. Views, options, refusals and paths all come from here."""

from collections.abc import Iterable
from string import ascii_letters

from crawler.content.adventure import prevails
from crawler.core.clock import TURN
from crawler.core.geometry import Pos, bearing, distance, feet, neighbours
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import inventory
from crawler.engine.model.chart import Chart, Note
from crawler.engine.model.context import Context, steady
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world import grid

MARKED = "x"


def blank_chart(cells: grid.Rows) -> Chart:
    blank = grid.blank_like(cells)
    return Chart(seen=list(blank), ink=list(blank), walked=list(blank), searched=list(blank))


def note(ctx: Context, at: Pos) -> Note:
    """For reading. An unannotated cell gives a note that belongs to no chart."""
    return ctx.chart.notes.get(at) or Note()


def annotate(ctx: Context, at: Pos) -> Note:
    return ctx.chart.notes.setdefault(at, Note())


def is_suspect(known: Note) -> bool:
    """A known trap, or a clue that nobody has put to the test."""
    return known.trap == "armed" or bool(known.clue and not known.tested and not known.trap)


def blocks_walking(ctx: Context, at: Pos, known: Note, site: str = "") -> bool:
    """Whether automatic walking keeps off a cell. Walking into a shut door would open it."""
    if grid.cell(ctx.state.charts[site or ctx.state.site].seen, at) in grid.SHUT:
        return is_suspect(known) or bool(known.fastening)
    return is_suspect(known) and not known.firm


@steady
def mapper(ctx: Context) -> tuple[Creature, Item] | None:
    """Whoever has paper in hand and ink about them."""
    for who in ctx.walkers:
        for item in who.items:
            if (
                item.slot == "hands"
                and "paper" in ctx.kind_of(item).tools
                and inventory.find_tool(ctx, "ink", among=[who])
            ):
                return who, item
    return None


@steady
def _leaves(ctx: Context) -> str:
    """A scout has studied the map that the others hold."""
    present = [who for who in ctx.state.party if who.carried_by or who.waiting or ctx.is_able(who)]
    return "".join([item.leaf for who in present for item in who.items if item.leaf])


def known_rows(ctx: Context, site: str = "") -> list[str]:
    """The level as far as memory and the maps at hand show it."""
    chart = ctx.state.charts[site or ctx.state.site]
    leaves = _leaves(ctx)
    if len(set(leaves)) >= ctx.state.leaves:
        return chart.seen
    readable = leaves + grid.UNKNOWN
    return [
        "".join(
            glyph if leaf in readable or (x, y) in chart.fading else grid.UNKNOWN
            for x, (glyph, leaf) in enumerate(zip(row, inked, strict=True))
        )
        for y, (row, inked) in enumerate(zip(chart.seen, chart.ink, strict=True))
    ]


def known(ctx: Context, at: Pos) -> str:
    chart = ctx.chart
    leaf = grid.cell(chart.ink, at, grid.UNKNOWN)
    lost = leaf != grid.UNKNOWN and at not in chart.fading and leaf not in _leaves(ctx)
    return grid.UNKNOWN if lost else grid.cell(chart.seen, at, grid.UNKNOWN)


def is_inked(ctx: Context, at: Pos) -> bool:
    leaf = grid.cell(ctx.chart.ink, at, grid.UNKNOWN)
    return leaf != grid.UNKNOWN and leaf in _leaves(ctx)


def is_rough(rows: grid.Rows, at: Pos) -> bool:
    """Cave floor, and the rock around it, can only be sketched."""
    if (glyph := grid.cell(rows, at)) != grid.WALL:
        return glyph == grid.CAVE
    return any(grid.cell(rows, near) == grid.CAVE for near in neighbours(at))


def count_familiar(ctx: Context, cells: Iterable[Pos]) -> int:
    """Those that are exactly mapped and already walked, and so quick to cross."""
    chart, leaves, relaxed = ctx.chart, _leaves(ctx), _relaxed(ctx)
    return sum([chart.walked[y][x] == MARKED and (relaxed or chart.ink[y][x] in leaves) for x, y in cells])


def tread(ctx: Context, at: Pos) -> None:
    if (is_inked(ctx, at) or _relaxed(ctx)) and grid.cell(ctx.chart.seen, at) != grid.CAVE:
        grid.put(ctx.chart.walked, at, MARKED)


def _relaxed(ctx: Context) -> bool:
    return ctx.state.options["mapping"] == "relaxed" or ctx.site.outdoors


def appearance(ctx: Context, at: Pos) -> str:
    glyph = grid.cell(ctx.here.cells, at)
    return grid.WALL if glyph == grid.SECRET_DOOR else glyph


def record(ctx: Context, seen: Iterable[Pos], felt: Iterable[Pos]) -> None:
    """Chart what is seen, in ink if someone is mapping; what is only felt in the dark is remembered."""
    chart, leaves, pen = ctx.chart, _leaves(ctx), _pen(ctx)
    fades, truth, drawn, inked, fading = (
        not _relaxed(ctx),
        ctx.here.cells,
        chart.seen,
        chart.ink,
        chart.fading,
    )
    for cells, ink in ((felt, ""), (seen, pen)):
        for at in cells:
            x, y = at
            if drawn[y][x] != truth[y][x]:
                grid.put(drawn, at, appearance(ctx, at))
            if fades and inked[y][x] not in leaves:
                if not ink:
                    fading[at] = ctx.state.clock
                    continue
                grid.put(inked, at, ink)
            if fading:
                fading.pop(at, None)


def catch_up(ctx: Context, since: int) -> None:
    """The mapper draws from memory what was seen since then."""
    if ink := _pen(ctx):
        for at in [at for at, when in ctx.chart.fading.items() if when >= since]:
            grid.put(ctx.chart.ink, at, ink)
            del ctx.chart.fading[at]


def defies_mapping(ctx: Context) -> bool:
    return prevails(ctx.site.level.unmappable, ctx.state.flags) and not _relaxed(ctx)


def _pen(ctx: Context) -> str:
    """The letter of the map being drawn on, if one is."""
    if ctx.state.hurrying or ctx.state.fight or _relaxed(ctx) or not (found := mapper(ctx)):
        return ""
    if defies_mapping(ctx):
        return ""
    paper = found[1]
    if not paper.leaf:
        paper.leaf = ascii_letters[ctx.state.leaves % len(ascii_letters)]
        ctx.state.leaves = min(ctx.state.leaves + 1, len(ascii_letters))
    return paper.leaf


def fade(ctx: Context) -> bool:
    """Forget what was seen too long ago. True if no map at hand shows some of it."""
    oldest, leaves = ctx.state.clock - ctx.tuning.memory_turns * TURN, _leaves(ctx)
    forgot = False
    for chart in ctx.state.charts.values():
        for at in [at for at, when in chart.fading.items() if when <= oldest]:
            del chart.fading[at]
            if (leaf := grid.cell(chart.ink, at)) == grid.UNKNOWN:
                grid.put(chart.seen, at, grid.UNKNOWN)
            forgot |= leaf not in leaves
    return forgot


def within_reach(ctx: Context, at: Pos) -> bool:
    """In a fight, of whoever is acting; otherwise, of anyone in the party."""
    hands = [ctx.actor] if ctx.state.fight else ctx.walkers
    return any(distance(who.at, at) <= 1 and not grid.squeezes(ctx.chart.seen, who.at, at) for who in hands)


@steady
def points_of_interest(ctx: Context) -> list[Pos]:
    """The doors and noted cells within reach, nearest the front of the file first."""
    chart, piles = ctx.chart, ctx.here.piles
    cells = dict.fromkeys(at for who in ctx.walkers for at in (who.at, *neighbours(who.at)))
    notable = (
        at
        for at in cells
        if at in chart.notes or at in piles or grid.cell(chart.seen, at) in grid.DOORS + grid.OBSTACLES
    )
    return [at for at in notable if within_reach(ctx, at)]


def closure_name(ctx: Context, at: Pos) -> str | Phrase:
    """A door's or chest's own name, else what it is."""
    kind = (
        "portcullis"
        if grid.cell(ctx.site.cells, at) == grid.GATE
        else "chest"
        if ctx.site.place(at).chest
        else "door"
    )
    return ctx.site.closure(at).name or say(f"name.{kind}")


def landmark(ctx: Context, at: Pos) -> Phrase:
    """The most notable thing that the party knows to be at a cell."""
    what, glyph = note(ctx, at), known(ctx, at)
    if what.trap == "armed":
        return say("name.known_trap", what=what.trap_text)
    if what.fastening:
        return say(f"name.{what.fastening}", what=closure_name(ctx, at))
    if is_suspect(what):
        return say("name.clue")
    if what.pile:
        return say("name.pile", what=listed(what.pile))
    if what.chest:
        return say("name.the", name=closure_name(ctx, at))
    return say(f"terrain.{grid.TERRAIN.get(glyph, 'unknown')}")


def whither(ctx: Context, at: Pos) -> Phrase:
    """Such as: 30 ft north."""
    origin = ctx.actor.at
    if at == origin:
        return say("where.here")
    return say("where.away", feet=feet(origin, at), way=say(f"compass.{bearing(origin, at)}"))
