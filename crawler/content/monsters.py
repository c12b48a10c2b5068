"""Kinds of monster, and their special abilities. A rule set derives their numbers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from crawler.content import limits
from crawler.content.effects import Amount, Answer, Count, Effect, Harm, Lot
from crawler.content.named import Named
from crawler.core.dice import parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

LIFELESS = {"undead", "construct"}
Glyph = Annotated[
    str, Meta(pattern=r"^[^\s\x00-\x1f\x7f-\x9f\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u206f]\Z")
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
Quirk = Literal["blind", "leader", "rooted", "still_in_light", "waterbound"]
Prey = Literal["", "armoured", "mapper", "richest", "weakest"]
Power = Literal["struck", "death", "round", "regrows", "rises", "splits"]
"""A special ability that can be known of. The first three are reactions, by their `on`."""

HARMS: tuple[Harm, ...] = get_args(Harm)
POWERS: tuple[Power, ...] = get_args(Power)


class MonsterAttack(Record):
    name: str
    damage: Amount = "d6"
    feet: Count = 5
    """Over 10, it is a missile."""
    effects: list[Effect] = []
    times: Annotated[int, Meta(ge=1, le=limits.TIMES_AN_ATTACK)] = 1
    """How often it is made in a round."""
    follows: bool = False
    """It is made after the attack listed before it, in the same round, and not in its place."""
    at_random: bool = False
    """It is as likely to be picked as the first alternative that is, like it, a missile or not one."""

    def __post_init__(self) -> None:
        parse_dice(self.damage)

    @property
    def missile(self) -> bool:
        return self.feet > 10


class MonsterReaction(Record):
    on: Literal["struck", "death", "round"]
    text: str
    effects: list[Effect] = []
    whom: Literal["foes", "self", "band"] = "foes"
    """The foes are the striker, or else all of the party in view, within so many `feet`."""
    feet: Annotated[int, Meta(ge=5, le=100)] = 5
    once: list[Effect] = []
    """At the monster's place, whoever is near."""
    by: list[Harm] = []
    """Only these blows set it off."""
    every: Annotated[int, Meta(ge=1, le=100)] = 1
    warning: str = ""
    """Told a round beforehand."""


class Regrowth(Record):
    dice: Amount
    unless: list[Harm] = []

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class Rising(Record):
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    unless: list[Harm] = []


class Disguise(Record):
    name: str
    text: str
    clue: Annotated[str, Meta(min_length=1)]
    look: Literal["thing", "chest_shut", "treasure", "items", "statue", "bones"] = "thing"


class MonsterKind(Named):
    glyph: Glyph
    attacks: Annotated[list[MonsterAttack], Meta(min_length=1)]
    threat: Annotated[float, Meta(gt=0, le=limits.THREAT)] = 1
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
    stat_line: str = ""
    """Its numbers as a module prints them. Loading fills in the other keys from it."""
    tell: str = ""
    """A line for the log when a band of them is first seen, which hints at the answer to them."""
    reveals: list[Harm | Power] = []
    """What the party learns from the `tell`: how it takes these harms, and that it has these powers."""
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
    reactions: list[MonsterReaction] = []

    def __post_init__(self) -> None:
        if self.attacks[0].follows:
            raise PhraseError(say("bad_record.follows_nothing"))
        if self.most_attacks > limits.ATTACKS_A_ROUND:
            raise PhraseError(say("bad_record.long_routine", most=limits.ATTACKS_A_ROUND))
        if self.reveals and not self.tell:
            raise PhraseError(say("bad_record.reveals_without_tell"))
        for power in POWERS:
            if power in self.reveals and not self.has_power(power):
                raise PhraseError(say("bad_record.reveals_what_it_lacks", power=power))

    def has_power(self, power: Power) -> bool:
        by_field = {"regrows": self.regrows, "rises": self.rises, "splits": self.splits}
        return bool(by_field.get(power)) or any(reaction.on == power for reaction in self.reactions)

    @property
    def fights_from_afar(self) -> bool:
        return "archer" in self.behaviour or bool(self.spells)

    @property
    def routines(self) -> dict[int, list[int]]:
        """Each choice for a round, as places in `attacks`, under the place of its first attack."""
        routines: dict[int, list[int]] = {}
        first = 0
        for number, attack in enumerate(self.attacks):
            if not attack.follows:
                first = number
            routines.setdefault(first, []).extend([number] * attack.times)
        return routines

    def preference(self, first: int) -> int:
        """Of the routines that suit, it makes the one for which this is lowest. Dice pick between equals."""
        attack = self.attacks[first]
        if not attack.at_random:
            return first
        return next(
            number
            for number, other in enumerate(self.attacks)
            if other.missile == attack.missile and not other.follows
        )

    @property
    def most_attacks(self) -> int:
        """How many attacks its longest routine has."""
        return max(map(len, self.routines.values()))

    @property
    def revealed_harms(self) -> list[Harm]:
        return [harm for harm in HARMS if harm in self.reveals]

    @property
    def searing_harms(self) -> set[Harm]:
        """The harms after which it no longer regrows or gets up."""
        return {harm for power in (self.regrows, self.rises) if power for harm in power.unless}

    @property
    def burst_feet(self) -> int:
        """How far off the party suffers from its death. 0 if it dies quietly."""
        at_death = [reaction for reaction in self.reactions if reaction.on == "death"]
        return max((each.feet for each in at_death if each.effects and each.whom == "foes"), default=0)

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
