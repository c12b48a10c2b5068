"""The one vocabulary of effects that traps, attacks, items, spells and set pieces share.

Each class is one `do = "..."` in TOML. To add one, write its class, put it in one of the groups at the end of
this file, and give it a handler in `engine/effects/`. See `docs/developing/adding-an-effect.md`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, field

from crawler.core.dice import at_level, parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

Amount = str | int
"""A number, or dice such as `2d6+1`. In an effect, `L` stands for the level of whatever caused it."""
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Difficulty = Literal["easy", "normal", "hard", "severe", "extreme"]
Danger = Literal["paralyze", "poison", "breath", "device", "magic"]
Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Skill = Literal["architecture", "bushcraft", "climb", "languages", "search", "sleight", "stealth", "tinker"]


Harm = Literal["edge", "point", "blunt", "fire", "cold", "holy", "magic"]
"""The types of damage that a monster may resist or dread."""
WEAPON_HARMS: tuple[Harm, ...] = ("edge", "point", "blunt")

Element = Literal["", "fire", "cold"]
Goods = Literal["treasure", "coins", "metal", "map", "food", "lights"]
School = Literal["", "cleric", "magic-user"]
ZoneTrait = Literal["barrier", "dark", "fog", "fumes", "silent", "ward"]
WonderName = Literal[
    "augury",
    "bookspeak",
    "charm",
    "clairvoyance",
    "drain",
    "forget",
    "gust",
    "identify",
    "knock",
    "leap",
    "mend",
    "nerve",
    "path",
    "permanency",
    "phantasm",
    "purify",
    "questions",
    "read-magic",
    "recall",
    "runes",
    "sacrifice",
    "shut",
    "summon",
    "thoughts",
    "tunnel",
    "turn-undead",
    "weather",
]


def check_amounts(*amounts: Amount) -> None:
    """Raise `PhraseError` unless each is a number or dice, with or without `L` for a level."""
    for each in amounts:
        try:
            parse_dice(at_level(each, 1))
        except ValueError:
            # Complain of what the author wrote, and not of what it became with a level put in.
            parse_dice(each)
            raise


class Lot(Record):
    """So many of one kind of item or monster."""

    kind: str
    count: Amount = 1
    leader: bool = False
    """The first of these monsters leads the band."""
    retinue: list[str | Lot] = []
    """Other monsters that come with these, once, so that one line of a table can be a mixed band."""

    def __post_init__(self) -> None:
        parse_dice(self.count)
        if any(lot.retinue for lot in lots(self.retinue)):
            raise PhraseError(say("bad_record.retinue_in_retinue"))


def lots(entries: Iterable[str | Lot]) -> list[Lot]:
    """A bare id stands for one of that kind."""
    return [Lot(entry) if isinstance(entry, str) else entry for entry in entries]


def with_retinues(entries: Iterable[str | Lot]) -> list[Lot]:
    """The entries as plain lots, with each one's retinue listed after it."""
    found = []
    for lot in lots(entries):
        found += [Lot(lot.kind, lot.count, leader=lot.leader), *lots(lot.retinue)]
    return found


class Reference(NamedTuple):
    """A field of an effect that holds the id of content, or a list of them, for the loader to check."""

    field: str
    sort: Literal[
        "condition", "faction", "item", "item lot", "monster", "monster lot", "monster or tag", "legend entry"
    ]
    """A lot may also name a random table."""
    optional: bool = False


class BaseEffect(Record, tag_field="do"):
    references: ClassVar[tuple[Reference, ...]] = ()


class DiceEffect(BaseEffect):
    dice: Amount

    def __post_init__(self) -> None:
        check_amounts(self.dice)


class Damage(DiceEffect, tag="damage"):
    """Wounds, on the scale where d8 is a sword's blow. Each rule set converts it to its own hit points."""

    element: Element = ""
    half: bool = False


class Heal(DiceEffect, tag="heal"):
    """Gives back hit points, on the same scale as damage."""


class Weaken(DiceEffect, tag="weaken"):
    """Takes points from an ability."""

    ability: Ability
    permanent: bool = False


class Age(DiceEffect, tag="age"):
    """Makes the victim so many years older, all at once."""


class Fall(BaseEffect, tag="fall"):
    """The victim falls so far, and takes the damage that the rule set gives for it."""

    feet: Count


class Die(BaseEffect, tag="die"):
    """Kills outright."""


class Timed(BaseEffect, kw_only=True):
    """An effect that lasts. With no duration, it lasts until something ends it."""

    rounds: Amount = 0
    turns: Amount = 0
    until_dawn: bool = False

    def __post_init__(self) -> None:
        check_amounts(self.rounds, self.turns)


class Afflict(Timed, tag="condition"):
    """Puts a condition on the victim."""

    condition: str
    degree: Amount = 1
    """How many times over the condition's numbers count."""

    references = (Reference("condition", "condition"),)

    def __post_init__(self) -> None:
        check_amounts(self.rounds, self.turns, self.degree)


class Cure(BaseEffect, tag="cure"):
    """Ends one condition."""

    condition: str

    references = (Reference("condition", "condition"),)


class Lift(BaseEffect, tag="lift"):
    """Ends every condition of a sort. Lifting poison also revives someone it killed within a day."""

    sort: Literal["curse", "disease", "passing", "poison"]


class Branching(BaseEffect, kw_only=True):
    """An effect that makes a roll, and goes on with `passed` or `failed`."""

    passed: list[Effect] = []
    failed: list[Effect] = []
    difficulty: Difficulty = "normal"


class Save(Branching, tag="save"):
    """The victim makes a saving throw."""

    against: Danger
    element: Element = ""
    bonus: int = 0
    """In points on a d20."""


class SkillCheck(Branching, tag="check"):
    """The victim tries a skill."""

    skill: Skill


class If(BaseEffect, tag="if"):
    """Goes on with `then` if all the tests that it gives hold, and otherwise with `else`."""

    flag: str = ""
    carrying: str = ""
    tag: str = ""
    threat_over: Count = 0
    hp_over: Count = 0
    then: list[Effect] = []
    otherwise: list[Effect] = field(default_factory=list, name="else")

    references = (Reference("carrying", "item", optional=True),)


class Area(BaseEffect, tag="area"):
    """Applies its effects to each party member within so many feet."""

    feet: Count
    effects: list[Effect]

    def __post_init__(self) -> None:
        for inner in walk(self.effects):
            if isinstance(inner, Area) and any(isinstance(effect, Area) for effect in walk(inner.effects)):
                raise PhraseError(say("bad_record.nested_areas"))


class Message(BaseEffect, tag="message"):
    """Writes some text in the log."""

    text: str


class SetFlag(BaseEffect, tag="flag"):
    """Sets a flag, which other parts of the adventure can test."""

    flag: str


class Spawn(BaseEffect, tag="spawn"):
    """Brings a band of monsters to the spot."""

    monsters: list[str | Lot]
    heard: bool = False
    """The party has had warning of them, and so cannot be surprised."""

    references = (Reference("monsters", "monster lot"),)


class Give(BaseEffect, tag="items"):
    """Leaves items on the floor."""

    items: list[str | Lot]

    references = (Reference("items", "item lot"),)


class OpenWay(BaseEffect, tag="open"):
    """Opens the doors and chests at a legend entry of the same level."""

    place: str

    references = (Reference("place", "legend entry"),)


class Reveal(BaseEffect, tag="reveal"):
    """Makes known whatever is hidden at a legend entry of the same level."""

    place: str

    references = (Reference("place", "legend entry"),)


class Noise(BaseEffect, tag="noise"):
    """Makes a loud noise, which may draw wandering monsters."""


class Douse(BaseEffect, tag="douse"):
    """Puts out the victim's lights."""

    soaks: bool = False
    """It wets their torches and tinder too."""
    breaks: bool = False
    """It breaks a lantern in their hand."""


class Sway(BaseEffect, tag="sway"):
    """Moves the attitude of the victim's band by so many steps."""

    steps: int


class Conjure(Timed, tag="conjure"):
    """Gives an item that needs no hand. A light burns for the duration."""

    item: str

    references = (Reference("item", "item"),)


class Zone(Timed, tag="zone"):
    """Changes the ground within so many feet for a time."""

    name: str
    traits: list[ZoneTrait]
    feet: Annotated[int, Meta(ge=0, le=100)] = 0
    look: Literal["haze", "web", "blaze", "seal"] = "haze"


class Dispel(Timed, tag="dispel"):
    """Ends the spells within so many feet, and stills magical traps for the duration."""

    feet: Annotated[int, Meta(ge=0, le=100)] = 10
    spares: School = ""


class Sense(BaseEffect, tag="sense"):
    """Tells where something is, through walls and doors."""

    what: Literal["chaos", "law", "minds", "magic", "hidden", "treasure", "key"]
    feet: Amount = 60

    def __post_init__(self) -> None:
        check_amounts(self.feet)


class Wonder(Timed, tag="wonder"):
    """Something too odd to be put together from the other effects."""

    name: WonderName
    dice: Amount = 0
    kinds: list[str] = []
    """The monsters that it may call up."""

    references = (Reference("kinds", "monster"),)

    def __post_init__(self) -> None:
        check_amounts(self.rounds, self.turns, self.dice)


class ClearFlag(BaseEffect, tag="unflag"):
    """Clears a flag."""

    flag: str


class Answer(Record):
    """One of the answers to a question, or a topic to raise with a monster."""

    label: str
    effects: list[Effect] = []
    needs: str = ""
    """An item that the party must carry."""
    spends: Count = 0
    """How many of the needed item it uses up."""
    flag: str = ""
    """Offered only if this flag is set."""
    unless: str = ""
    """Offered only if this flag is not set."""


class Ask(BaseEffect, tag="ask"):
    """Puts a question that must be answered before play goes on."""

    text: str
    answers: list[Answer]

    def __post_init__(self) -> None:
        if all(answer.needs or answer.flag or answer.unless for answer in self.answers):
            raise PhraseError(say("bad_record.no_free_answer"))


class Transport(BaseEffect, tag="move"):
    """Carries the whole party to a legend entry, on this level or another."""

    place: str
    level: str = ""

    references = (Reference("place", "legend entry"),)


class Reshape(BaseEffect, tag="terrain"):
    """Changes the cells of a legend entry of the same level."""

    place: str
    terrain: Literal["floor", "cave", "water", "rubble", "deep_water", "cave_in", "wall", "arch"]

    references = (Reference("place", "legend entry"),)


class Stance(BaseEffect, tag="attitude"):
    """From now on, monsters with this tag or id meet the party so, with no roll."""

    tag: str
    attitude: Literal["hostile", "unfriendly", "indifferent", "talkative", "helpful"]
    cause: str = ""
    """If the tag is a faction, why its standing moves, in words to follow "for"."""

    references = (Reference("tag", "monster or tag"),)


class ChangeStanding(BaseEffect, tag="standing"):
    """Raises the party's standing with a faction, or with a negative `change` lowers it."""

    faction: str
    change: Annotated[int, Meta(ge=-100, le=100)]
    cause: str = ""
    """Why, in words to follow "for"."""

    references = (Reference("faction", "faction"),)


class Withdraw(BaseEffect, tag="dismiss"):
    """Monsters with this tag or id leave the whole adventure, and no more of them appear."""

    tag: str

    references = (Reference("tag", "monster or tag"),)


class Ending(BaseEffect, tag="ending"):
    """The adventure is won. The company may play on."""

    title: str
    text: str = ""


class Steal(BaseEffect, tag="steal"):
    """The monster behind it takes something. With none, that falls on the floor."""

    what: Goods
    count: Amount = 0
    """0 for the whole stack."""
    runs: bool = True

    def __post_init__(self) -> None:
        parse_dice(self.count)


class Spoil(BaseEffect, tag="spoil"):
    """Destroys some of the victim's goods."""

    what: Goods
    count: Amount = 1

    def __post_init__(self) -> None:
        parse_dice(self.count)


class Shift(BaseEffect, tag="shift"):
    """In a fight, moves the victim away from, toward or along with whoever is behind it."""

    way: Literal["push", "pull", "drag"]
    feet: Annotated[int, Meta(ge=5, le=100)] = 10


class Alarm(BaseEffect, tag="alarm"):
    """A noise that carries so far."""

    feet: Annotated[int, Meta(ge=5, le=200)] = 80


class Hunger(BaseEffect, tag="hunger"):
    """Brings the victim's next meal nearer."""

    hours: Annotated[int, Meta(ge=1, le=240)]


Harmful = Damage | Fall | Weaken | Afflict | Die
"""The effects that can kill. `crawler check` weighs each, to tell whether a trap is deadly."""
Granting = Give | Conjure | Spawn
"""The effects that bring the items or monsters of their `references` into play."""
Unlocking = Granting | If | Save | SkillCheck | Area | Ask | SetFlag | OpenWay | Reveal | Reshape | Transport
"""The effects that can bring a place, item, monster or flag within reach. `crawler check` follows each."""
Incidental = (
    Heal
    | Age
    | Cure
    | Lift
    | Douse
    | Hunger
    | Steal
    | Spoil
    | Shift
    | Alarm
    | Noise
    | Message
    | ClearFlag
    | Stance
    | ChangeStanding
    | Withdraw
    | Ending
    | Sway
    | Zone
    | Dispel
    | Sense
    | Wonder
)
"""The effects that `crawler check` has no need to understand."""
Effect = Harmful | Unlocking | Incidental

Personal = Damage | Heal | Weaken | Age | Fall | Die | Afflict | Cure | Save | SkillCheck | Douse
"""The effects that happen to one creature."""


def branches(effect: Effect) -> list[tuple[tuple[str | int, ...], list[Effect]]]:
    """The lists of effects inside one, each with the keys that lead to it."""
    if isinstance(effect, Branching):
        return [(("passed",), effect.passed), (("failed",), effect.failed)]
    if isinstance(effect, If):
        return [(("then",), effect.then), (("else",), effect.otherwise)]
    if isinstance(effect, Ask):
        return [(("answers", n, "effects"), answer.effects) for n, answer in enumerate(effect.answers)]
    if isinstance(effect, Area):
        return [(("effects",), effect.effects)]
    return []


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Every effect, those inside branches too."""
    for effect in effects:
        yield effect
        for _, inner in branches(effect):
            yield from walk(inner)
