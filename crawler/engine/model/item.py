"""An item, where it is carried, and the magic that it holds."""

from typing import Literal

from crawler.core.records import Record

Slot = Literal["hands", "worn", "belt", "pouch", "pack"]


class ItemMagic(Record):
    spells: list[str]
    level: int = 1
    charges: int = 1
    known: bool = False
    readers: list[int] = []
    """Those who have made out its script."""
    about: str = ""
    """The monster that a scroll of protection keeps off."""
    bound: int = 0
    """The member whom a cursed relic clings to."""
    day: int = -1
    """When a relic's uses were last renewed."""
    due: int = 0
    """When a relic next takes its toll."""


class Stripped(Record):
    """Whose an item is, and where they had it, while it is off them so that they can be carried."""

    who: int
    slot: Slot


class Item(Record):
    id: int
    kind: str
    count: int = 1
    slot: Slot = "pack"
    loot: bool = False
    """Found on this expedition, and not yet banked."""
    lit_until: int = 0
    burnt: int = 0
    """Seconds of its flame already used, while it is out."""
    leaf: str = ""
    """For paper that has been drawn on, its letter in the charts' `ink`."""
    own: bool = False
    """It came with a retainer, and is not the company's to sell."""
    charm: ItemMagic | None = None
    """What a scroll, potion, wand or book holds now."""
    came_free: bool = False
    """It came with a newcomer, and no dealer will buy it."""
    stripped: Stripped | None = None
    wet_until: int = 0
    """When a soaked torch or tinderbox is of use again."""
