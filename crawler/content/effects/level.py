"""Effects on a level: what appears there, the ways through it, and noise."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects.base import BaseEffect, Count, Lot, Reference


class Spawn(BaseEffect, tag="spawn"):
    """Brings a band of monsters to the spot."""

    monsters: list[str | Lot]
    heard: bool = False
    """The party has had warning of them, and so cannot be surprised."""
    feet: Count = 0
    """How far from the party they appear, if there is room."""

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


class Noise(BaseEffect, tag="noise"):
    """Makes a loud noise, which may draw wandering monsters."""


class Alarm(BaseEffect, tag="alarm"):
    """A noise that carries so far."""

    feet: Annotated[int, Meta(ge=5, le=200)] = 80
