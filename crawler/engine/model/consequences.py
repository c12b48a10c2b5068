"""What is behind an effect, and the results of a blow that wait to be carried out."""

from enum import StrEnum
from typing import Literal

from crawler.content.effects import Ability, Harm
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.core.records import Record


class Origin(StrEnum):
    """What sort of thing some effects come from. Each value is the rule that the log cites for them."""

    OTHER = ""
    TRAP = "trap.trigger"
    SPELL = "magic.spells"
    POISON = "harm.poison"
    DISEASE = "harm.disease"
    RELIC_POWER = "relic.powers"
    RELIC_PRICE = "relic.prices"


class Source(Record):
    """Who or what is behind some effects."""

    by: int = 0
    level: int = 1
    spell: str = ""
    item: int = 0
    """The item that the spell is cast on."""
    amount: int = 0
    """A number that the caster has named."""
    about: str = ""
    grace: int = 0
    """Seconds added to durations, for the round that is already under way."""


class Consequence(Record):
    """A harm or help that may have to wait, so that simultaneous blows all land."""

    target: int
    kind: Literal["wound", "heal", "condition", "cure", "weaken", "death"]
    cause: Word
    amount: int = 0
    """Hit points, ability points, or a condition's seconds."""
    condition: str = ""
    ability: Ability | None = None
    permanent: bool = False
    degree: int = 1
    source: Source | None = None
    poison: bool = False
    by_friend: bool = False
    """One member of the party has wounded another."""


class PendingAbility(Record):
    """What a monster or a relic may react to. It waits apart, as a fight's end clears the stack."""

    on: Literal["struck", "death", "round", "hit"]
    kind: str = ""
    who: int = 0
    at: Pos = (0, 0)
    other: int = 0
    harms: list[Harm] = []
