"""The tree of nodes in a Dungeon Scrawl file, read into the shapes that show on its page.

Every point that leaves here is measured in the drawing's own squares.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil, floor
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from crawler.authoring.importing.foreign_map import UnreadableMapError, tidy
from crawler.authoring.importing.settings import settings
from crawler.text.catalogue import t

_FARTHEST = 1e9
_MOST_POINTS = 2_000_000
# A letter is about half as wide as its font's size.
_LETTER_WIDTH = 0.5

Number = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Point = tuple[float, float]
Line = list[Point]
Polygon = list[Line]
"""An outer ring, and then its holes."""


class ScrawlGeometry(Struct):
    polygons: list[list[list[tuple[Number, Number]]]] = []
    polylines: list[list[tuple[Number, Number]]] = []


class ScrawlImage(Struct):
    dimensions: tuple[Number, Number] = (0, 0)
    scale: tuple[Number, Number] = (1, 1)


class ScrawlAsset(Struct):
    asset: ScrawlImage = msgspec.field(default_factory=ScrawlImage)


class ScrawlData(Struct):
    geometry: dict[str, ScrawlGeometry] = {}
    assets: dict[str, ScrawlAsset] = {}


class ScrawlGrid(Struct, rename="camel"):
    cell_diameter: Annotated[float, Meta(ge=0.01, le=_FARTHEST)] = 36


class ScrawlStyle(Struct, rename="camel"):
    visible: bool = True
    font_size: Number = 0


class ScrawlNode(Struct, rename="camel"):
    """One class stands for every type of node, since each uses only a few of the fields."""

    type: str
    name: str | None = None
    visible: bool = True
    children: list[str] = []
    transform: tuple[Number, Number, Number, Number, Number, Number] | None = None
    selected_page: str | None = None
    grid: ScrawlGrid | None = None
    geometry_id: str | None = None
    asset_id: str | None = None
    content: str | None = None
    style: ScrawlStyle | None = None
    stroke: ScrawlStyle | None = None
    mask: bool = False


class ScrawlDocument(Struct):
    nodes: dict[str, ScrawlNode]


class ScrawlState(Struct):
    document: ScrawlDocument


class ScrawlFile(Struct):
    state: ScrawlState
    data: ScrawlData


class Layer(NamedTuple):
    polygons: list[Polygon]
    """Its floor."""
    walls: list[Line]
    """Walls that are drawn as lines of their own."""
    outlined: bool
    """Whether the edge of its floor is drawn as a wall."""
    is_water: bool


class Stamp(NamedTuple):
    """A picture or a label."""

    name: str
    centre: Point
    kind: str = ""
    """What a picture's name says that it shows."""


@dataclass
class Sketch:
    layers: list[Layer] = field(default_factory=list)
    """The lowest first."""
    doors: list[Line] = field(default_factory=list)
    """All the points of each."""
    flights: list[list[Line]] = field(default_factory=list)
    """The treads of each."""
    pictures: list[Stamp] = field(default_factory=list)
    labels: list[Stamp] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)

    def size(self) -> tuple[int, int]:
        """How many squares the floor spans, with room for a doorway out of it on each side."""
        rings = [ring for layer in self.layers for polygon in layer.polygons for ring in polygon]
        xs, ys = zip(*(point for ring in rings for point in ring), strict=True)
        doorways = 4
        return ceil(max(xs)) - floor(min(xs)) + doorways, ceil(max(ys)) - floor(min(ys)) + doorways

    @property
    def has_floor(self) -> bool:
        return any(ring for layer in self.layers for polygon in layer.polygons for ring in polygon)


class Transform(NamedTuple):
    """An affine map, in the order that SVG uses."""

    a: float
    b: float
    c: float
    d: float
    x: float
    y: float

    def point(self, x: float, y: float) -> Point:
        moved = self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y
        if not all(abs(measure) < _FARTHEST for measure in moved):
            raise UnreadableMapError(t("import.fault.too_intricate"))
        return moved

    def line(self, points: Line) -> Line:
        return [self.point(*point) for point in points]

    def after(self, inner: "Transform") -> "Transform":
        linear = self._replace(x=0, y=0)
        across = linear.point(inner.a, inner.b)
        down = linear.point(inner.c, inner.d)
        return Transform(*across, *down, *self.point(inner.x, inner.y))


def sketch_of(file: ScrawlFile, notes: list[str]) -> Sketch:
    """The page that was open when the file was saved, or else the first that has any floor."""
    nodes = file.state.document.nodes
    selected = {node.selected_page for node in nodes.values()}
    pages = [key for key, node in nodes.items() if node.type == "PAGE"]
    pages.sort(key=lambda key: key not in selected)
    reader = _PageReader(file)
    drawn = [sketch for sketch in map(reader.read, pages) if sketch.has_floor]
    if not drawn:
        raise UnreadableMapError(t("import.fault.no_floor"))
    if len(drawn) > 1:
        notes.append(t("import.note.pages", n=len(drawn) - 1))
    if drawn[0].hidden:
        notes.append(t("import.note.hidden", names=list(drawn[0].hidden[:10])))
    return drawn[0]


def kind_of(name: str) -> str:
    """What a picture shows, going by the words of its name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    words = " ".join(re.findall(r"[a-z]+|\d+", spaced.lower()))
    patterns = settings().scrawl.pictures
    return next((kind for kind, pattern in patterns.items() if re.search(rf"\b({pattern})s?\b", words)), "")


class _PageReader:
    def __init__(self, file: ScrawlFile) -> None:
        self._nodes = file.state.document.nodes
        self._data = file.data
        self._seen: set[str] = set()
        self._points = 0

    def read(self, page: str) -> Sketch:
        sketch = Sketch()
        size = (self._nodes[page].grid or ScrawlGrid()).cell_diameter
        to_squares = Transform(1 / size, 0, 0, 1 / size, 0, 0)
        for node, transform, owner in self._walk(page, to_squares):
            name = tidy(node.name or "")
            if not node.visible:
                if node.type in ("TEMPLATE", "IMAGES"):
                    sketch.hidden.append(name)
            elif node.type == "GEOMETRY" and node.geometry_id in self._data.geometry:
                self._add_geometry(sketch, node, transform, owner)
            elif node.type == "ASSET":
                self._add_picture(sketch, name, self._data.assets.get(node.asset_id or ""), transform)
            elif node.type == "TEXT" and tidy(node.content or ""):
                self._add_label(sketch, node, transform)
        return sketch

    def _walk(self, page: str, transform: Transform) -> Iterator[tuple[ScrawlNode, Transform, ScrawlNode]]:
        """Each node in the order of drawing, with its transform and the layer or door that it is part of."""
        waiting = [(page, transform, self._nodes[page])]
        while waiting:
            key, transform, owner = waiting.pop()
            if key in self._seen or key not in self._nodes:
                continue
            self._seen.add(key)
            node = self._nodes[key]
            if node.transform:
                transform = transform.after(Transform(*node.transform))
            if node.type in ("TEMPLATE", "DUNGEON_ASSET"):
                owner = node
            yield node, transform, owner
            if node.visible:
                waiting += [(child, transform, owner) for child in reversed(node.children)]

    def _add_geometry(
        self, sketch: Sketch, node: ScrawlNode, transform: Transform, owner: ScrawlNode
    ) -> None:
        geometry = self._data.geometry[node.geometry_id or ""]
        polygons = [[transform.line(ring) for ring in polygon if ring] for polygon in geometry.polygons]
        lines = [transform.line(line) for line in geometry.polylines if line]
        strokes = [*lines, *(ring for polygon in polygons for ring in polygon)]
        self._points += sum(map(len, strokes))
        if self._points > _MOST_POINTS:
            raise UnreadableMapError(t("import.fault.too_intricate"))
        if not strokes:
            return
        if owner.type != "DUNGEON_ASSET":
            is_water = bool(re.search(settings().scrawl.water_layer, owner.name or "", re.IGNORECASE))
            sketch.layers.append(Layer(polygons, lines, self._is_outlined(node), is_water))
        elif "stair" in f"{owner.name} {node.name}".lower():
            sketch.flights.append(strokes)
        elif "door" in f"{owner.name} {node.name}".lower():
            points = [point for stroke in strokes for point in stroke]
            sketch.doors.append(points)
            # Renaming a door is one way to say that it is secret.
            name = tidy(owner.name or "")
            if kind_of(name) in ("secret_door", "portcullis"):
                sketch.pictures.append(Stamp(name, middle_of(points), kind_of(name)))
        else:
            sketch.pictures.append(Stamp(tidy(owner.name or ""), strokes[0][0]))

    def _is_outlined(self, geometry: ScrawlNode) -> bool:
        styles = [self._nodes[key] for key in geometry.children if key in self._nodes]
        styles = [style for style in styles if style.type == "MULTIPOLYGON" and not style.mask]
        return not styles or any(style.visible and style.stroke and style.stroke.visible for style in styles)

    def _add_picture(
        self, sketch: Sketch, name: str, asset: ScrawlAsset | None, transform: Transform
    ) -> None:
        image = asset.asset if asset else ScrawlImage()
        width, height = image.dimensions
        centre = transform.point(width * image.scale[0] / 2, height * image.scale[1] / 2)
        if number := re.fullmatch(settings().scrawl.number_picture, name, re.IGNORECASE):
            sketch.labels.append(Stamp(number[1], centre))
        else:
            sketch.pictures.append(Stamp(name, centre, kind_of(name)))

    def _add_label(self, sketch: Sketch, node: ScrawlNode, transform: Transform) -> None:
        """A label is placed by its top left corner."""
        lines = (node.content or "").split("\n")
        size = node.style.font_size if node.style else 0
        centre = transform.point(max(map(len, lines)) * size * _LETTER_WIDTH / 2, len(lines) * size / 2)
        words = tidy(" ".join(lines))
        if words in settings().scrawl.secret_labels:
            sketch.pictures.append(Stamp(words, centre, "secret_door"))
        else:
            sketch.labels.append(Stamp(words, centre))


def middle_of(points: Line) -> Point:
    """The centre of the smallest box that holds the points."""
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
