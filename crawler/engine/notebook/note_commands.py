"""The player's own notes. They take no time, and may be written whatever is being asked."""

from typing import ClassVar

from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.notebook_state import OwnNote
from crawler.engine.notebook import spots
from crawler.world import grid, terrain

LONGEST_NOTE = 500


class WriteNote(Command, tag="note"):
    """Writes a note. With `at` it is pinned to that cell, of this `level` unless another is named."""

    keeps_decision: ClassVar[bool] = True
    text: str
    at: Pos | None = None
    level: str = ""

    def check(self, ctx: Context) -> None:
        if not self.text.strip():
            raise Refused("empty_note")
        if len(self.text) > LONGEST_NOTE:
            raise Refused("long_note", n=LONGEST_NOTE)
        if not self.at:
            return
        level = self.level or ctx.state.site
        if level not in ctx.state.charts or ctx.sites[level].outdoors or not (self.level or ctx.on_a_map):
            raise Refused("nowhere_to_pin")
        if grid.cell(mapping.known_rows(ctx, level), self.at, terrain.UNKNOWN) == terrain.UNKNOWN:
            raise Refused("nowhere_to_pin")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("notebook.write"))

    def run(self, ctx: Context) -> None:
        if self.at:
            spot = spots.on_level(ctx, self.level or ctx.state.site, self.at)
        else:
            spot = spots.here(ctx)
            spot.at = None
        ctx.state.notebook.notes.append(OwnNote(self.text.strip(), spot))
        ctx.emit("notebook.noted", tone="quiet", text=self.text.strip())


class EraseNote(Command, tag="erase_note"):
    """Strikes out a `note`, counted from 0."""

    keeps_decision: ClassVar[bool] = True
    note: int

    def check(self, ctx: Context) -> None:
        if not 0 <= self.note < len(ctx.state.notebook.notes):
            raise Refused("no_such_note")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("notebook.erase"))

    def run(self, ctx: Context) -> None:
        erased = ctx.state.notebook.notes.pop(self.note)
        ctx.emit("notebook.erased", tone="quiet", text=erased.text)


VERBS: dict[str, type[Command]] = {"note": WriteNote, "erase_note": EraseNote}
