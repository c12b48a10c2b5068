"""What is asked of one level, and the plan that comes back. `layouts/` does the digging.

Every room is joined by open ways before anything is locked or hidden.
"""

from dataclasses import dataclass, field

from crawler.authoring.generating.digging import Digger, DugRoom, Passage
from crawler.authoring.generating.plots import PlacedPlot, Plot
from crawler.authoring.generating.tables import LevelSize
from crawler.authoring.stocking.tables import RoomText
from crawler.content.adventure import Place
from crawler.core.geometry import Pos


@dataclass
class LevelSpec:
    """What a level has to hold."""

    layout: str
    size: LevelSize
    landmark: list[RoomText]
    """The words for the layout's great room, if it has one."""
    first: RoomText
    """If it is one of the story's rooms, it goes at the far end of the level."""
    rooms: list[RoomText]
    """In the order of how much they are wanted."""
    vaults: list[RoomText]
    refuge: RoomText | None
    ups: int
    downs: int
    reserved: list[RoomText]
    """The story's rooms, which get no stairs."""
    plots: list[Plot] = field(default_factory=list)
    """Rectangles to keep clear. The level grows to hold them."""


@dataclass
class LevelLayout:
    digger: Digger
    rooms: list[DugRoom]
    """Those on the open network, but for the refuge and the landmarks."""
    ways: list[Passage] = field(default_factory=list)
    shortcuts: list[Passage] = field(default_factory=list)
    vaults: list[Passage] = field(default_factory=list)
    refuge: DugRoom | None = None
    landings: list[DugRoom] = field(default_factory=list)
    plots: list[PlacedPlot] = field(default_factory=list)
    """In the order that they were asked for. What goes in one is written into `digger.cut`."""
    landmarks: list[DugRoom] = field(default_factory=list)
    """A great hall, a lake or the like: too big for its text to point to anything in it."""
    corridors: list[DugRoom] = field(default_factory=list)
    """Stretches of passage that others may open off."""
    places: dict[Pos, Place] = field(default_factory=dict)
    """The legend entries that the ground itself needs."""

    def crop(self) -> None:
        """Moves everything, so that the level fits its grid with one cell of wall all round."""
        dx, dy = self.digger.crop()

        def moved(at: Pos) -> Pos:
            return at[0] + dx, at[1] + dy

        for way in (*self.ways, *self.shortcuts, *self.vaults):
            way.cells[:] = map(moved, way.cells)
        self.plots = [placed._replace(corner=moved(placed.corner)) for placed in self.plots]
        self.places = {moved(at): place for at, place in self.places.items()}
