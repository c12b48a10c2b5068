"""Factions: groups of monsters that keep one opinion of the party between them."""

from crawler.core.records import Record


class Faction(Record):
    """Its id is a tag, and the monsters with that tag are its members."""

    name: str
    """As it stands in the middle of a sentence, such as "the Ferrymen"."""
    wants: str = ""
    members: list[str] = []
    """Kinds of monster that belong without having the tag, such as those that the game ships."""
