"""Effects on one creature: its body, its conditions and what it carries."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects.base import (
    Ability,
    Amount,
    BaseEffect,
    Count,
    DiceEffect,
    Element,
    Reference,
    Timed,
    check_amounts,
)
from crawler.core.dice import parse_dice

Goods = Literal["treasure", "coins", "metal", "map", "food", "lights"]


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


class Douse(BaseEffect, tag="douse"):
    """Puts out the victim's lights."""

    soaks: bool = False
    """It wets their torches and tinder too."""
    breaks: bool = False
    """It breaks a lantern in their hand."""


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


class Hunger(BaseEffect, tag="hunger"):
    """Brings the victim's next meal nearer."""

    hours: Annotated[int, Meta(ge=1, le=240)]
