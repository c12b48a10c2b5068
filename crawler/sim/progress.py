"""How far a game has got with the adventure's plot, so that the report can say what it lacked."""

from dataclasses import dataclass, field

from crawler.engine.model.context import Context
from crawler.world import grid, terrain


@dataclass
class Progress:
    """All that was ever so, though it may have been lost since."""

    flags: set[str] = field(default_factory=set)
    counts: set[tuple[str, int]] = field(default_factory=set)
    """Each value that each counter has had."""
    items: set[str] = field(default_factory=set)
    levels: set[str] = field(default_factory=set)
    places: set[tuple[str, str]] = field(default_factory=set)
    """The level and name of each legend entry that the party has seen."""

    def note_holdings(self, ctx: Context) -> None:
        """Call this after each command."""
        self.flags.update(ctx.state.flags)
        self.counts.update(ctx.state.counters.items())
        self.items.update(item.kind for who in ctx.state.party for item in who.items)

    def note_places(self, ctx: Context) -> None:
        """Call this after each trip, before the chart can fade."""
        for level, chart in ctx.state.charts.items():
            self.levels.add(level)
            for name, cells in ctx.sites[level].marks.items():
                if any(grid.cell(chart.seen, at) != terrain.UNKNOWN for at in cells):
                    self.places.add((level, name))
