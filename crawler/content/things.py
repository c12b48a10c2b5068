"""Items, monsters, traps and conditions: what each is, leaving its numbers to the rule set."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from crawler.content import limits
from crawler.content.effects import (
    Ability,
    Amount,
    Answer,
    Count,
    Difficulty,
    Effect,
    Lot,
    check_amounts,
    lots,
)
from crawler.content.natures import Disguise, Harm, Prey, Quirk, Reaction, Regrowth, Relic, Rising
from crawler.content.spells import SpellKind, Vessel
from crawler.core.dice import Stream, Streams, parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record, overlaid

LIFELESS = {"undead", "construct"}
COPPER_A_SILVER = 10

Silver = Annotated[float, Meta(ge=0, le=1_000_000)]
Glyph = Annotated[
    str, Meta(pattern=r"^[^\s\x00-\x1f\x7f-\x9f\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u206f]\Z")
]
Tool = Literal[
    "axe",
    "crowbar",
    "fire",
    "holy",
    "ink",
    "oil",
    "paper",
    "pick",
    "pole",
    "rope",
    "shovel",
    "spike",
    "symbol",
    "tools",
]
Behaviour = Literal[
    "alert",
    "ambusher",
    "archer",
    "charger",
    "coward",
    "grappler",
    "guard",
    "hunts_light",
    "mindless",
    "pack",
    "shuns_light",
]


Trait = Literal[
    "absent",
    "afloat",
    "beaten",
    "climbs",
    "dazed",
    "feather",
    "fleeting",
    "flees",
    "hasted",
    "hovers",
    "images",
    "keen",
    "missile_proof",
    "mounted",
    "outlined",
    "peaceful",
    "pole",
    "reads",
    "rooted",
    "sanctuary",
    "speaks_beast",
    "steadfast",
    "sweeps",
    "wakes",
]


class Named(Record, kw_only=True):
    name: str
    plural: str = ""
    text: str = ""

    @property
    def names(self) -> str:
        return self.plural or f"{self.name}s"

    @property
    def uncounted(self) -> bool:
        """Like "leather armour", whose plural is "suits of leather armour": it takes no "a"."""
        return self.plural.endswith(f" of {self.name}")


class Flame(Record):
    feet: Annotated[int, Meta(ge=5, le=100)]
    turns: Annotated[int, Meta(ge=1)]
    fuel: str = ""
    """The item that refills it. Without one, the light itself burns away."""
    shielded: bool = False
    """Wind does not put it out."""


class ItemKind(Named):
    price: Silver = 0
    """In a city. For treasure, its worth and so its XP."""
    rural: Silver | None = None
    shop: str = ""
    """The shelf it is sold from. Without one it is not sold."""
    bulk: Literal["none", "item", "oversized", "coin"] = "item"
    bundle: Annotated[int, Meta(ge=1)] = 1
    """How many count as one item."""
    heft: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many oversized things an oversized one counts as."""
    grams: Count | None = None
    treasure: bool = False
    supply: bool = False
    """Used up on a trip, and so bought again by restocking."""
    weapon: str = ""
    armour: str = ""
    shield: str = ""
    tools: list[Tool] = []
    light: Flame | None = None
    sustains: Literal["", "food", "water"] = ""
    """One lasts one person a day."""
    use: list[Effect] = []
    """What happens to whoever uses it up."""
    magic: Vessel | None = None
    fleeting: bool = False
    """Made by a spell: it is gone when dropped, put out or brought home."""
    relic: Relic | None = None
    harms: list[Harm] = []
    """How a weapon wounds, if not as the item does whose id is its `weapon`."""
    metal: bool = False

    def __post_init__(self) -> None:
        if self.relic and (self.magic or self.treasure):
            raise PhraseError(say("bad_record.relic_and_more"))

    @property
    def wearable(self) -> bool:
        return bool(self.armour or (self.relic and self.relic.works == "worn"))

    @property
    def worth(self) -> int:
        return round(self.price * COPPER_A_SILVER)

    @property
    def cost(self) -> int:
        """The lower of the two prices, in copper."""
        return self.worth if self.rural is None else min(self.worth, round(self.rural * COPPER_A_SILVER))


class MonsterAttack(Record):
    name: str
    damage: Amount = "d6"
    feet: Count = 5
    """Over 10, it is a missile."""
    effects: list[Effect] = []

    def __post_init__(self) -> None:
        parse_dice(self.damage)

    @property
    def missile(self) -> bool:
        return self.feet > 10


class MonsterKind(Named):
    glyph: Glyph
    attacks: Annotated[list[MonsterAttack], Meta(min_length=1)]
    threat: Annotated[float, Meta(gt=0, le=30)] = 1
    """1 is a match for one trained fighter."""
    armour: Literal["none", "light", "medium", "heavy"] = "none"
    speed: Literal["slow", "normal", "fast"] = "normal"
    morale: Annotated[int, Meta(ge=2, le=12)] = 8
    temper: Literal["hostile", "surly", "wary", "mild"] = "wary"
    """The hostile attack with no reaction roll."""
    behaviour: list[Behaviour] = []
    tags: list[str] = []
    hands: bool = False
    speaks: str = ""
    proper: bool = False
    """The name takes no article."""
    sound: str = ""
    doing: list[str] = []
    """What they may be found at, such as "dividing their loot"."""
    rumours: list[str] = []
    topics: list[Answer] = []
    """What the party may raise with it in a meeting."""
    carries: list[str | Lot] = []
    spells: list[str] = []
    """Prepared, each for one casting, at a level equal to its threat."""
    stats: dict[str, dict[str, int]] = {}
    """By rule set: numbers to use instead of those it would derive."""
    tell: str = ""
    """A line for the log when a band of them is first seen, which hints at the answer to them."""
    quirks: list[Quirk] = []
    prey: Prey = ""
    proof: list[Harm] = []
    resists: list[Harm] = []
    dreads: list[Harm] = []
    splits: list[Harm] = []
    regrows: Regrowth | None = None
    rises: Rising | None = None
    retinue: list[str | Lot] = []
    disguise: Disguise | None = None
    reactions: list[Reaction] = []

    @property
    def reacting(self) -> list[Effect]:
        return [effect for reaction in self.reactions for effect in (*reaction.effects, *reaction.once)]

    @property
    def eats(self) -> bool:
        return LIFELESS.isdisjoint(self.tags)

    @property
    def special(self) -> bool:
        powers = self.proof or self.splits or self.regrows or self.rises or self.reactions
        return bool(powers) or any(attack.effects for attack in self.attacks)


class TrapKind(Record):
    name: str
    mechanism: str
    """What a search finds. It must not give away what the trap does."""
    text: str
    """What happens when it goes off."""
    effects: list[Effect]
    clue: str = ""
    trigger: Literal["step", "open", "take"] = "step"
    difficulty: Difficulty = "normal"
    magical: bool = False
    reachable: bool = False
    answers: list[Literal["pole", "wedge", "swap"]] = []
    resets: bool = False
    fits: Literal["chest", "door"] = "chest"
    """Where the generator puts one that is set off by opening."""


class Course(Record):
    """A disease: after incubating, a save against poison at each interval, or its effects."""

    effects: list[Effect]
    incubation_hours: Count = 24
    hours: Annotated[int, Meta(ge=1)] = 24
    times: Annotated[int, Meta(ge=1, le=1000)] = 3


class Language(Record):
    name: str
    distance: Literal["local", "neighbour", "exotic", "dead", "magical"] = "neighbour"


class ConditionKind(Record):
    name: str
    text: str
    helpless: bool = False
    fatal: bool = False
    """Kills when it runs out."""
    incurable: bool = False
    then: str = ""
    """The condition that it turns into when it runs out."""
    course: Course | None = None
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


class Pack(Record, kw_only=True):
    """Content that an asset file, a pack or an adventure adds or replaces."""

    items: dict[str, ItemKind] = {}
    monsters: dict[str, MonsterKind] = {}
    traps: dict[str, TrapKind] = {}
    conditions: dict[str, ConditionKind] = {}
    languages: dict[str, Language] = {}
    spells: dict[str, SpellKind] = {}
    tables: dict[str, Annotated[list[str | Lot], Meta(min_length=1)]] = {}
    """Random tables, each line equally likely, to be named wherever items or monsters are listed."""
    rules: dict[str, dict[str, Any]] = {}
    """By rule set: changes to its classes and numbers."""

    def plus(self, other: "Pack") -> "Pack":
        return Pack(
            items=self.items | other.items,
            monsters=self.monsters | other.monsters,
            traps=self.traps | other.traps,
            conditions=self.conditions | other.conditions,
            languages=self.languages | other.languages,
            spells=self.spells | other.spells,
            tables=self.tables | other.tables,
            rules=overlaid(self.rules, other.rules),
        )

    def possible(self, entries: Iterable[str | Lot]) -> list[Lot]:
        """Every lot that the entries could come to, with each table's lines in its place."""
        found = []
        opened = set()
        waiting = lots(entries)[::-1]
        while waiting:
            lot = waiting.pop()
            if lot.kind not in self.tables:
                found.append(lot)
            elif lot.kind not in opened:
                opened.add(lot.kind)
                waiting += lots(self.tables[lot.kind])[::-1]
        return found

    def draw(self, entries: Iterable[str | Lot], dice: Streams, stream: Stream) -> list[Lot]:
        """The entries, with each table rolled on as many times as its count."""
        return [lot for entry in lots(entries) for lot in self._draw_entry(entry, dice, stream)]

    def _draw_entry(self, entry: Lot, dice: Streams, stream: Stream) -> Iterator[Lot]:
        # Loading refuses an entry that could run out of rolls, but a save's adventure is taken as it is.
        rolls_left = limits.TABLE_ROLLS_AN_ENTRY
        waiting = [entry]
        while waiting:
            lot = waiting.pop()
            if lot.kind not in self.tables:
                yield lot
            elif lines := lots(self.tables[lot.kind]):
                rolls = max(0, min(dice.total(lot.count, stream), rolls_left))
                rolls_left -= rolls
                faces = [dice.die(len(lines), stream, f"table.{lot.kind}") for _ in range(rolls)]
                waiting += [lines[face - 1] for face in reversed(faces)]
