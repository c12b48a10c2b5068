"""What the party knows of the map. Views, options, refusals and paths all come from here.

A cell that has been seen is either drawn in ink on a sheet of paper, or only remembered, and then it fades.
Each sheet has a letter, its `leaf`, and the chart's `ink` layer says which sheet each cell is drawn on. So
losing a sheet loses just what was drawn on it.
"""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters

from crawler.core.clock import TURN
from crawler.core.geometry import Pos, bearing, distance, feet, neighbours
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.effects import requirements
from crawler.engine.items import inventory
from crawler.engine.model.chart import Chart, Note
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world import grid, terrain

MARKED = "x"


def blank_chart(cells: grid.Rows) -> Chart:
    blank = grid.blank_like(cells)
    return Chart(seen=list(blank), ink=list(blank), walked=list(blank), searched=list(blank))


def note(ctx: Context, at: Pos) -> Note:
    """The note on a cell, for reading. A cell with none gives a blank note that belongs to no chart."""
    return ctx.chart.notes.get(at) or Note()


def annotate(ctx: Context, at: Pos) -> Note:
    """The note on a cell, for changing. It is added to the chart if there is none yet."""
    return ctx.chart.notes.setdefault(at, Note())


def note_pile(ctx: Context, at: Pos) -> None:
    """Bring the note on a cell up to date with what lies there."""
    pile = ctx.here.piles.get(at, [])
    known = annotate(ctx, at)
    known.pile = inventory.names_of(ctx, pile)
    known.hoard = {}
    for item in pile:
        if ctx.kind_of(item).treasure:
            known.hoard[item.kind] = known.hoard.get(item.kind, 0) + item.count
    known.treasure = bool(known.hoard)


def is_suspect(known: Note) -> bool:
    """Whether a cell has a known trap, or a clue that nobody has put to the test."""
    return known.trap == "armed" or bool(known.clue and not known.tested and not known.trap)


def blocks_walking(ctx: Context, at: Pos, known: Note, site: str = "") -> bool:
    """Whether automatic walking keeps off a cell. Walking into a shut door would open it."""
    if grid.cell(ctx.state.charts[site or ctx.state.site].seen, at) in terrain.SHUT_DOORS:
        return is_suspect(known) or bool(known.fastening)
    return is_suspect(known) and not known.firm


@cached_query
def mapper(ctx: Context) -> tuple[Creature, Item] | None:
    """Whoever has paper in hand and ink about them."""
    kinds = ctx.things.items
    for who in ctx.walkers:
        for item in who.items:
            holds_paper = item.slot == "hands" and "paper" in kinds[item.kind].tools
            if holds_paper and inventory.find_tool(ctx, "ink", among=[who]):
                return who, item
    return None


@cached_query
def _leaves_at_hand(ctx: Context) -> str:
    """The letters of the sheets that the party can consult. A scout has studied those left behind."""
    sheets = [(who, item.leaf) for who in ctx.state.party for item in who.items if item.leaf]
    return "".join([leaf for who, leaf in sheets if who.carried_by or who.waiting or ctx.is_able(who)])


@lru_cache(maxsize=2048)
def _legible(row: str, inked: str, readable: str) -> str:
    """A row without the cells that are drawn on lost sheets. It is cached, since few rows change."""
    glyphs = [glyph if leaf in readable else terrain.UNKNOWN for glyph, leaf in zip(row, inked, strict=True)]
    return "".join(glyphs)


def known_rows(ctx: Context, site: str = "") -> list[str]:
    """The level as far as memory and the maps at hand show it."""
    chart = ctx.state.charts[site or ctx.state.site]
    leaves = _leaves_at_hand(ctx)
    if len(set(leaves)) >= ctx.state.leaves:
        return chart.seen
    readable = leaves + terrain.UNKNOWN
    rows = [_legible(row, inked, readable) for row, inked in zip(chart.seen, chart.ink, strict=True)]
    for at in chart.fading:
        grid.put(rows, at, grid.cell(chart.seen, at))
    return rows


def known(ctx: Context, at: Pos) -> str:
    """The glyph that the party knows to be at a cell of this level."""
    chart = ctx.chart
    leaf = grid.cell(chart.ink, at, terrain.UNKNOWN)
    lost = leaf != terrain.UNKNOWN and at not in chart.fading and leaf not in _leaves_at_hand(ctx)
    return terrain.UNKNOWN if lost else grid.cell(chart.seen, at, terrain.UNKNOWN)


def is_inked(ctx: Context, at: Pos) -> bool:
    """Whether a cell is drawn on a map that the party has with it."""
    leaf = grid.cell(ctx.chart.ink, at, terrain.UNKNOWN)
    return leaf != terrain.UNKNOWN and leaf in _leaves_at_hand(ctx)


def count_familiar(ctx: Context, cells: Iterable[Pos], site: str, *, redrawn: bool = False) -> int:
    """How many of the cells are exactly mapped, or will be `redrawn`, and already walked. They are quick."""
    chart = ctx.state.charts[site]
    leaves = _leaves_at_hand(ctx)
    all_mapped = redrawn or _maps_itself(ctx)
    return sum([chart.walked[y][x] == MARKED and (all_mapped or chart.ink[y][x] in leaves) for x, y in cells])


def tread(ctx: Context, at: Pos) -> None:
    """Mark a cell as walked, if it is exactly mapped."""
    if (is_inked(ctx, at) or _maps_itself(ctx)) and grid.cell(ctx.chart.seen, at) != terrain.CAVE:
        grid.put(ctx.chart.walked, at, MARKED)


def _maps_itself(ctx: Context) -> bool:
    """Whether everything seen stays known, with no mapper: outdoors, or by a table option."""
    return ctx.state.options["mapping"] == "relaxed" or ctx.site.outdoors


def appearance(ctx: Context, at: Pos) -> str:
    """The glyph that a cell shows to the eye. A secret door looks like wall."""
    glyph = grid.cell(ctx.here.cells, at)
    return terrain.WALL if glyph == terrain.SECRET_DOOR else glyph


def record(ctx: Context, seen: Iterable[Pos], felt: Iterable[Pos]) -> None:
    """Chart what is seen, in ink if someone is mapping; what is only felt in the dark is remembered."""
    chart = ctx.chart
    leaves = _leaves_at_hand(ctx)
    pen = _leaf_in_use(ctx)
    fades = not _maps_itself(ctx)
    truth = ctx.here.cells
    drawn = chart.seen
    inked = chart.ink
    fading = chart.fading
    for cells, ink in ((felt, ""), (seen, pen)):
        for at in cells:
            x, y = at
            if drawn[y][x] != truth[y][x]:
                if truth[y][x] in terrain.ROCK and drawn[y][x] != terrain.UNKNOWN:
                    # The way home as it was last worked out may run through here.
                    ctx.homeward = None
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
    if ink := _leaf_in_use(ctx):
        for at in [at for at, when in ctx.chart.fading.items() if when >= since]:
            grid.put(ctx.chart.ink, at, ink)
            del ctx.chart.fading[at]


def defies_mapping(ctx: Context) -> bool:
    """Whether ink fails to take on this level."""
    return requirements.holds(ctx, ctx.site.level.unmappable) and not _maps_itself(ctx)


def is_drawing(ctx: Context) -> bool:
    """Whether what the party sees now is being drawn on a map."""
    return _could_draw(ctx) and bool(mapper(ctx))


def _could_draw(ctx: Context) -> bool:
    return not (ctx.state.hurrying or ctx.state.fight or _maps_itself(ctx) or defies_mapping(ctx))


def _leaf_in_use(ctx: Context) -> str:
    """The letter of the map being drawn on, if one is."""
    found = mapper(ctx) if _could_draw(ctx) else None
    if not found:
        return ""
    _, paper = found
    if not paper.leaf:
        paper.leaf = ascii_letters[ctx.state.leaves % len(ascii_letters)]
        ctx.state.leaves = min(ctx.state.leaves + 1, len(ascii_letters))
    return paper.leaf


def fade(ctx: Context) -> bool:
    """Forget what was seen too long ago. True if no map at hand shows some of it."""
    oldest = ctx.state.clock - ctx.tuning.memory_turns * TURN
    forgot = False
    for chart in ctx.state.charts.values():
        for at in [at for at, when in chart.fading.items() if when <= oldest]:
            del chart.fading[at]
            leaf = grid.cell(chart.ink, at)
            if leaf == terrain.UNKNOWN:
                grid.put(chart.seen, at, terrain.UNKNOWN)
            forgot = forgot or leaf not in _leaves_at_hand(ctx)
    return forgot


def within_reach(ctx: Context, at: Pos) -> bool:
    """Whether a cell can be touched: in a fight by whoever is acting, otherwise by anyone in the party."""
    hands = [ctx.actor] if ctx.state.fight else ctx.walkers
    return any(distance(who.at, at) <= 1 and not grid.squeezes(ctx.chart.seen, who.at, at) for who in hands)


@cached_query
def points_of_interest(ctx: Context) -> list[Pos]:
    """The doors and noted cells within reach, nearest the front of the file first."""
    chart = ctx.chart
    piles = ctx.here.piles
    notes = chart.notes
    cells = dict.fromkeys([at for who in ctx.walkers for at in (who.at, *neighbours(who.at))])
    barriers = terrain.DOORS + terrain.OBSTACLES
    notable = [at for at in cells if at in notes or at in piles or grid.cell(chart.seen, at) in barriers]
    return [at for at in notable if within_reach(ctx, at)]


def closure_name(ctx: Context, at: Pos) -> str | Phrase:
    """A door's or chest's own name, else what kind of thing it is."""
    own_name = ctx.site.closure(at).name
    if own_name:
        return own_name
    glyph = ctx.site.shut_glyph(at)
    if glyph in terrain.HINGED_DOORS and ctx.site.place(at).chest:
        return say("name.chest")
    return say(f"name.{terrain.of(glyph).name}")


def landmark(ctx: Context, at: Pos) -> Phrase:
    """The most notable thing that the party knows to be at a cell."""
    noted = note(ctx, at)
    if noted.trap == "armed":
        return say("name.known_trap", what=noted.trap_text)
    if noted.fastening:
        return say(f"name.{noted.fastening}", what=closure_name(ctx, at))
    if is_suspect(noted):
        return say("name.clue")
    if noted.pile:
        return say("name.pile", what=listed(noted.pile))
    if noted.chest:
        return say("name.the", name=closure_name(ctx, at))
    return say(f"terrain.{terrain.NAMES.get(known(ctx, at), 'unknown')}")


def whither(ctx: Context, at: Pos) -> Phrase:
    """Where a cell is from whoever is acting, such as "30 ft north"."""
    origin = ctx.actor.at
    if at == origin:
        return say("where.here")
    return say("where.away", feet=feet(origin, at), way=say(f"compass.{bearing(origin, at)}"))
