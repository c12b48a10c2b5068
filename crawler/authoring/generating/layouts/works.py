"""A level while it is being dug, and the ways of adding rooms that the layouts share."""

from collections.abc import Callable, Collection

from crawler.authoring.generating import shapes
from crawler.authoring.generating.digging import Digger, DugRoom, Passage
from crawler.authoring.generating.layout import LevelLayout, LevelSpec
from crawler.authoring.generating.shapes import Shape
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import RoomText, RoomTrait

Drawing = Callable[[Collection[RoomTrait], Rng], Shape]


class Works:
    def __init__(self, spec: LevelSpec, rng: Rng) -> None:
        self.spec = spec
        self.rng = rng
        self.style = tables().layouts[spec.layout]
        self.width = spec.size.width
        self.height = spec.size.height
        self.digger = Digger(rng, self.width, self.height)
        self.plan = LevelLayout(self.digger, [])
        texts = [text for text in (spec.first, *spec.rooms) if text not in spec.reserved]
        self.texts = self.style.choose_from(texts)
        """The rooms that may still be dug, the most wanted first."""
        spare = len(spec.reserved)
        self.most_rooms = min(rng.between(*spec.size.rooms) - spare, len(self.texts))
        self.fewest_rooms = min(spec.size.rooms[0] - spare, len(self.texts) - 2)

    @property
    def wants_rooms(self) -> bool:
        return bool(self.texts) and len(self.plan.rooms) < self.most_rooms

    def hosts(self) -> list[DugRoom]:
        """The rooms that others may open off. A story's room is at the end of the way, not on it."""
        rooms = [room for room in self.plan.rooms if room.description not in self.spec.reserved]
        return [*rooms, *self.plan.landmarks]

    def join(self, way: Passage) -> None:
        """Records a passage that anyone can walk."""
        self.plan.ways.append(way)
        start = way.start.side_of or way.start
        start.joined.append(way.end)
        way.end.joined.append(start)

    def attach(self, text: RoomText, hosts: list[DugRoom], draw: Drawing = shapes.draw) -> Passage | None:
        """Digs a room at the end of a straight passage from one of the hosts, if there is space."""
        return self.digger.attach_room(text, draw(text.shape, self.rng), hosts, self.style.passages)

    def add_room(self, hosts: list[DugRoom], draw: Drawing = shapes.draw) -> DugRoom | None:
        """Attaches the next room, and joins it to the level."""
        way = self.attach(self.texts.pop(0), hosts, draw)
        if not way:
            return None
        self.join(way)
        self.plan.rooms.append(way.end)
        return way.end

    def grow(self, draw: Drawing = shapes.draw) -> None:
        """Adds rooms, until there are enough. Most go off the newest, so the level stretches out."""
        while self.wants_rooms:
            hosts = self.hosts()
            self.add_room([*hosts, *hosts[-1:] * len(hosts)], draw)

    def grow_wings(self, roots: list[DugRoom], percent_at_root: int) -> None:
        """Adds rooms to each root in turn: some straight off it, and the rest behind those."""
        wings: list[list[DugRoom]] = [[] for _ in roots]
        while self.wants_rooms:
            turn = len(self.plan.rooms) % len(roots)
            wing = wings[turn]
            at_root = not wing or self.rng.percent(percent_at_root)
            if room := self.add_room([roots[turn]] if at_root else [roots[turn], *wing, *wing]):
                wing.append(room)

    def add_landmark(self, text: RoomText, shape: Shape) -> DugRoom:
        room = self.digger.dig_room(text, shape)
        self.plan.landmarks.append(room)
        return room

    def tunnel(self, start: DugRoom, ends: list[DugRoom]) -> Passage | None:
        """Joins a room to the nearest of some others, if a tunnel can get through."""
        way = next(self.digger.tunnels(start, ends), None)
        if way:
            self.join(self.digger.carve(way))
        return way
