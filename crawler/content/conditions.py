"""Kinds of condition, such as sleep, a curse or a disease."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Ability, Amount, Count, Effect, check_amounts
from crawler.core.records import Record

Trait = Literal[
    "absent",
    "afloat",
    "beaten",
    "climbs",
    "dazed",
    "feather",
    "fleeting",
    "flees",
    "garbled",
    "hasted",
    "hovers",
    "images",
    "keen",
    "masked",
    "missile_proof",
    "mounted",
    "outlined",
    "peaceful",
    "pole",
    "reads",
    "rooted",
    "sanctuary",
    "slowed",
    "speaks_beast",
    "steadfast",
    "sweeps",
    "thief_proof",
    "wakes",
]


class Disease(Record):
    """A disease: after incubating, a save against poison at each interval, or its effects."""

    effects: list[Effect]
    incubation_hours: Count = 24
    hours: Annotated[int, Meta(ge=1)] = 24
    times: Annotated[int, Meta(ge=1, le=1000)] = 3


class ConditionKind(Record):
    name: str
    text: str
    helpless: bool = False
    fatal: bool = False
    """Kills when it runs out."""
    incurable: bool = False
    then: str = ""
    """The condition that it turns into when it runs out."""
    course: Disease | None = None
    rule: Annotated[str, Meta(pattern=r"^[a-z0-9.-]*\Z")] = ""
    """The rule that the log names for it."""
    abilities: dict[Ability, int] = {}
    rolls: int = 0
    """Added to every roll."""
    attack: int = 0
    defence: int = 0
    save: int = 0
    skill: int = 0
    armour: int = 0
    actions: int = 0
    """A round, under rules that count them."""
    sort: Literal["", "curse", "passing"] = ""
    """Which `lift` effect ends it."""
    lasting: bool = False
    """Rest in town does not end it."""
    traits: list[Trait] = []
    levels: int = 0
    """Counted as gained, for saves and a fighter's attack."""
    damage: int = 0
    """Per cent more in melee."""
    soaks: int = 0
    """Taken off each blow."""
    absorbs: int = 0
    """Damage that it takes before its bearer does."""
    pool: int = 0
    """Its degree is a store of points, and so many go into each attack or save."""
    armoured: tuple[int, int] | None = None
    """Defence is at least this much above bare, in melee and against missiles."""
    carries: int = 0
    """Ordinary items that it takes off their load."""
    speed: int = 0
    """Feet a round, if that is faster than their own."""
    reaction: int = 0
    hides_from: list[str] = []
    wards: list[str] = []
    """Creatures with these tags are worse by its degree at hitting or harming its bearer."""
    bars: list[str] = []
    """Creatures with these tags cannot touch its bearer."""
    draws: list[str] = []
    """Monsters with these tags attack its bearer before any other."""
    resists: dict[Literal["fire", "cold"], int] = {}
    """What it adds to saves against each. It also takes 1 off each die."""
    immune: list[str] = []
    """Conditions, or `swallowed` for poison that is eaten or drunk."""
    burns: list[Amount] = []
    """Fire damage, round by round."""
    glow: Annotated[int, Meta(ge=0, le=100)] = 0
    """Feet lit round its bearer, by a light that cannot be put out."""
    stacks: bool = False
    """A second dose adds to its degree."""
    lure: int = 0
    """Added to the chance in 6 of wanderers."""

    def __post_init__(self) -> None:
        check_amounts(*self.burns)
