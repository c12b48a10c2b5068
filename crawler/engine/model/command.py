"""Commands: what a player may ask for, with its legality, price and effect in one place."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec import Struct

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say

if TYPE_CHECKING:
    from crawler.engine.model.context import Context


class Refused(Exception):
    """Raised by a check. `about` is the cell that is in the way, if one is."""

    def __init__(self, code: str, /, about: Pos | None = None, **params: Word) -> None:
        super().__init__(code)
        self.code = code
        self.about = about
        self.phrase = say(f"refusal.{code}", **params)


class Unaffordable(Refused):
    """Only its price stands in the way. Such a command can still be quoted, and lists show it as too dear."""


class Aim(Struct, frozen=True):
    """What to show while choosing a target."""

    origin: Pos
    feet: int
    area: list[Pos] = []


class Drawback(Enum):
    """Something that a quote's words warn of, for the screens and bots that must allow for it."""

    ABANDONS_COMPANIONS = auto()
    CATCHES_FRIENDS = auto()
    FIRES_INTO_MELEE = auto()
    DROPS_ITEMS = auto()
    FUTILE = auto()
    THROWS_WEAPON = auto()
    PICKS_A_FIGHT = auto()
    ANGERS_A_FACTION = auto()
    MAY_BREAK = auto()
    MAY_DROWN = auto()
    MAY_SPRING_TRAP = auto()
    TURNS_BACK = auto()
    LEAVES_LOOT = auto()
    LEAVES_THE_FALLEN = auto()
    STOPS_MAGIC = auto()
    COSTS_MONEY = auto()
    FOES_STAY_AWAY = auto()
    SELLS_SOMETHING_NEEDED = auto()
    OUTLASTS_A_LIFE = auto()


class Quote(Struct, frozen=True):
    """A command's price and odds, worked out only from what the party knows."""

    label: Phrase
    seconds: int = 0
    chance: float | None = None
    detail: list[str | Phrase] = []
    at: Pos | None = None
    rule: str = ""
    path: list[Pos] = []
    cost: Word = ""
    """What it costs other than time, such as actions or mana."""
    topic: Word = ""
    """What the forms of a command that differ only in their aim have in common, such as a spell's name."""
    aim: Aim | None = None
    venue: str = ""
    """The building in town where it is done, if its verb does not settle that."""
    drawbacks: set[Drawback] = set()
    speed: int | None = None
    """The party's feet a turn afterwards, if the command changes what someone carries."""
    posts: dict[int, Pos] = {}
    """Where an order would put each member, by id."""
    payers: list[int] = []
    """The members who could be named as `who`, where it matters on whom the effects fall."""
    lasting_price: list[str | Phrase] = []
    """What cannot be undone. Such a command is never a default, and front ends confirm it."""
    typed_field: str = ""
    """A field of the command that the player may fill in with words of their own."""


class Command(Struct, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    """Something that a player can ask for. Its tag is the `do` of a request."""

    group: ClassVar[str] = "act"
    """Where menus list it: `act`, `party` or `step`; `pack` and `loot` have screens of their own."""
    keeps_decision: ClassVar[bool] = False
    """It takes no time, and the same question is still being asked afterwards."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """The forms worth trying here. Those that pass `check` become options."""
        return [cls()]

    def check(self, ctx: Context) -> None:
        """Raise `Refused` if it cannot be done. Must change nothing."""

    def quote(self, ctx: Context) -> Quote:
        """What it would cost, and its odds. It is asked only after `check` has passed."""
        raise NotImplementedError

    def run(self, ctx: Context) -> None:
        """Carry it out."""
        raise NotImplementedError

    def allowed(self, ctx: Context) -> bool:
        try:
            self.check(ctx)
        except Refused:
            return False
        return True
