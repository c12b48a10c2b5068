"""An adventure: levels, each a picture and a legend."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta

from crawler.content import limits, passwords
from crawler.content.effects import Count, Difficulty, Effect, Lot
from crawler.content.notebook import NamedClue, Task
from crawler.content.pack import Pack
from crawler.content.region import Region
from crawler.content.requirements import Requirement
from crawler.content.shop import Shop
from crawler.content.town import Town
from crawler.core.errors import PhraseError
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, say
from crawler.core.records import Record

FORMAT = 1

Material = Literal["wood", "iron", "stone"]
Tint = Literal["", "brick", "verdigris", "slate", "violet", "gold", "moss", "chalk"]


FlameHazard = Literal["draught", "drip", "waterfall"]


class Dousing(Requirement, kw_only=True):
    """Moving air or falling water that puts lights out."""

    by: FlameHazard
    clue: str = ""
    """What is noticed on coming near, in place of the usual words."""


class Described(Record, kw_only=True):
    after: dict[str, str] = {}
    """By flag: the text once that flag is set. The last that applies is used."""


def text_now(thing: "Room | Feature", flags: Collection[str]) -> str:
    return next((text for flag, text in reversed(thing.after.items()) if flag in flags), thing.text)


class WanderingLine(Lot):
    """One line of a wandering table: a band of monsters, or a sign that may come with effects."""

    kind: str = ""
    weight: Annotated[int, Meta(ge=1, le=1000)] = 1
    sign: str = ""
    effects: list[Effect] = []

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.kind) == bool(self.sign) or (self.effects and not self.sign):
            raise PhraseError(say("bad_record.wandering_line"))


class Wandering(Record):
    table: list[str | WanderingLine] = []
    chance: Annotated[int, Meta(ge=0, le=6)] | None = None
    turns: Annotated[int, Meta(ge=1)] | None = None

    @property
    def lines(self) -> list[WanderingLine]:
        return [WanderingLine(line) if isinstance(line, str) else line for line in self.table]

    @property
    def bands(self) -> list[WanderingLine]:
        """The lines that bring monsters."""
        return [line for line in self.lines if line.kind]


class Room(Described):
    name: str
    text: str = ""
    number: (
        Annotated[int, Meta(ge=0, le=99_999_999)] | Annotated[str, Meta(max_length=limits.ROOM_NUMBER)]
    ) = ""
    """What the printed key calls it. Rooms with none are numbered on through the levels."""
    notes: str = ""
    """For the referee alone. The game never shows them to a player."""
    refuge: Literal["", "safe", "comfortable"] = ""
    """Nothing wanders into a refuge, and resting there heals."""
    calm: bool = False
    """The level's wind does not blow here."""
    douses: FlameHazard | Dousing | None = None
    """What puts lights out anywhere in the room."""
    wandering: list[str | WanderingLine] | Wandering | None = None
    """Rolled on in place of the level's table while the party is in the room."""

    @property
    def wanderers(self) -> Wandering | None:
        return Wandering(self.wandering) if isinstance(self.wandering, list) else self.wandering


class DoorOrChest(Record, kw_only=True):
    """A chest, and the part of a door that is like one."""

    name: str = ""
    stuck: bool = False
    locked: bool = False
    key: str = ""
    material: Material = "wood"
    difficulty: Difficulty = "normal"
    """Of forcing it or picking its lock."""


class Secret(Record):
    text: str = ""
    """What the finder notices."""
    catch: str = ""
    """How it opens, told when that has been worked out."""
    difficulty: Difficulty = "normal"
    remote: bool = False
    """There is no catch: only an `open` effect or a pick will do."""


class Door(DoorOrChest):
    secret: Secret | None = None
    portcullis: bool = False
    one_way: Literal["", "north", "east", "south", "west"] = ""
    """The only direction in which it can be passed. It shuts behind the party."""


class Cache(Record):
    """Items that only a search turns up."""

    items: list[str | Lot]
    text: str = ""
    difficulty: Difficulty = "normal"


class Choice(Requirement):
    label: str
    effects: list[Effect]
    needs: str = ""
    spends: Count = 0
    """How many of the needed item it uses up."""
    minutes: Count = 1
    once: bool = True
    password: str | list[str] | None = None
    """A word that the player must type. After a wrong one the choice is still open."""
    lasting: str = ""
    """What it changes for good, where its effects do not show it. Such a choice is confirmed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.password is not None:
            passwords.check(self.password)


class Writing(Record):
    text: str
    language: str = "local"
    effects: list[Effect] = []
    """What happens to the first to read it."""


class Drop(Record):
    """A pit, chasm or ledge, one cell across, that must be climbed."""

    name: str = ""
    feet: Annotated[int, Meta(ge=10, le=1000)] = 10
    rope: bool = False
    """There is a rope or ladder already."""


class Feature(Described):
    name: str
    text: str = ""
    look: Literal["thing", "altar", "statue", "person", "fountain", "lever", "bones", "fire", "writing"] = (
        "thing"
    )
    choices: list[Choice] = []
    writing: Writing | None = None
    person: bool = False
    """It is somebody, and has a page among the notebook's people."""

    @property
    def as_a_cause(self) -> Word:
        """Such as "the lever", but "Mr Pell" and "the Margrave" as they are."""
        has_own_article = self.name.startswith("the ") or (self.person and self.name[:1].isupper())
        return self.name if has_own_article else say("name.the", name=self.name)


class Stairs(Record):
    """With no `to`, the way out of the dungeon."""

    to: str = ""
    place: str = ""
    direction: Literal["up", "down"] = "up"
    known_when: str = ""
    """A flag. Once it is set, the party has been told where they lead, and may go home by them."""


class Trigger(Requirement):
    """Effects that fall on the leader, unasked, at the moment when something becomes so."""

    on: Literal["step", "enter", "cleared", "flag", "time"]
    """The leader treads here, or enters this room; these monsters are beaten; its tests hold; time passes."""
    effects: list[Effect]
    once: bool = True
    turns: Count = 0
    """How long the party must have been on the level, for one that is `on` time."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.on == "time") != bool(self.turns):
            raise PhraseError(say("bad_record.timed_trigger"))


class Place(Record):
    """One legend entry. It stands wherever the grid shows its name, and at each cell in `at`."""

    at: list[Pos] = []
    terrain: str = ""
    room: Room | None = None
    door: Door | None = None
    chest: DoorOrChest | None = None
    stairs: Stairs | None = None
    feature: Feature | None = None
    trap: str = ""
    clue: str = ""
    items: list[str | Lot] = []
    hidden: Cache | None = None
    monsters: list[str | Lot] = []
    doing: str = ""
    drop: Drop | None = None
    dig: Annotated[int, Meta(ge=0, le=10_000)] = 0
    """Cubic feet of fallen rock in the way."""
    masonry: str = ""
    """What a study of the stonework tells."""
    light: Annotated[int, Meta(ge=0, le=100)] = 0
    douses: FlameHazard | Dousing | None = None
    """What puts lights out on these cells."""
    triggers: list[Trigger] = []
    shop: Shop | None = None

    def __post_init__(self) -> None:
        # A shop is seen, drawn and walked to as a feature.
        if self.shop and not self.feature:
            self.feature = Feature(self.shop.name, self.shop.text)


class Level(Record):
    grid: str
    id: str = ""
    name: str = ""
    text: str = ""
    notes: str = ""
    """For the referee alone."""
    legend: dict[str, Place] = {}
    wandering: Wandering | None = None
    tint: Tint = ""
    """The colour of its stone."""
    wind: bool | Requirement = False
    """It puts out every flame that is not shielded."""
    unmappable: bool | Requirement = False
    """Ink does not take here, so its ground is only remembered."""
    party_level: Annotated[int, Meta(ge=0, le=20)] = 0
    """The level of party that it is meant for. Stairs that lead here warn one that is far short of it."""


class Patron(Record):
    """Somebody who pays when the company comes home from an ending."""

    name: str
    price: Annotated[int, Meta(ge=1, le=1_000_000)]
    """In silver."""
    thanks: str = ""


class Recipe(Record):
    """What the generator made a dungeon from, so that a friend can make the same one."""

    seed: Annotated[str, Meta(pattern=r"^-?[0-9]+$")]
    """As text, since a seed may be larger than any number that a file is allowed."""
    size: Annotated[str, Meta(pattern=r"^[a-z]+$")]
    fingerprint: str
    """Of the levels as they were made. It no longer fits once someone has edited them."""
    with_packs: bool = False


class Adventure(Pack):
    title: str
    levels: Annotated[list[Level], Meta(min_length=1, max_length=limits.LEVELS)]
    format: int = FORMAT
    author: str = ""
    version: str = ""
    licence: str = ""
    packs: list[str] = []
    """The packs that it needs, by name. Its own content goes over theirs."""
    summary: str = ""
    intro: str = ""
    notes: str = ""
    """For the referee alone."""
    rumours: list[str] = []
    clues: dict[str, NamedClue] = {}
    tasks: dict[str, Task] = {}
    party_level: Annotated[int, Meta(ge=1, le=20)] = 1
    patron: Patron | None = None
    town: Town | None = None
    region: Region | None = None
    generated: Recipe | None = None
