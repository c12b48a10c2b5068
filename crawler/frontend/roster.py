"""Making a party: who is in it so far, and what it still lacks. `NewParty` holds it and keeps it on disk."""

from msgspec import Struct

from crawler.core.phrase import Phrase, Word, listed
from crawler.documents.sheets import Block, sheet_blocks
from crawler.engine.creatures.creation import Draft
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.frontend.character_maker import CharacterMaker
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t


class NewMember(Struct, frozen=True):
    name: str
    title: Word
    hp: int
    gear: list[str | Phrase]
    """What is in hand or worn."""


def members(party: NewParty) -> list[NewMember]:
    return [_summary(party, who) for who in party.characters]


def ready_made_members(party: NewParty) -> list[NewMember]:
    """The rule set's own party, for a player who would rather not make one."""
    return [_summary(party, who) for who in party.rules.ready_party(party.level)]


def _summary(party: NewParty, who: Creature) -> NewMember:
    rules = party.rules
    in_use = [item for item in who.items if item.slot in ("hands", "worn")]
    gear = listed(inventory.label(rules.kind_of(item)) for item in in_use)
    return NewMember(who.name, rules.title(who), who.hp, gear)


def character_sheet(party: NewParty, rank: int) -> list[Block]:
    """Ranks count from 0. The half-made character comes after the last member."""
    characters = party.characters
    if party.half_made:
        characters.append(party.half_made.character())
    return sheet_blocks(party.rules, characters[rank])


def warnings(party: NewParty) -> list[str]:
    """What would go badly if the party set out as it is."""
    rules = party.rules
    characters = party.characters
    owned = {item.kind: rules.kind_of(item) for who in characters for item in who.items}
    tools = {tool for kind in owned.values() for tool in kind.tools}
    lights = [kind.light for kind in owned.values() if kind.light]
    has_light = any(not light.fuel or light.fuel in owned for light in lights)
    found = [t("roster.stuck", who=who.name) for who in characters if not rules.load(who, who.items).explore]
    if not has_light or "fire" not in tools:
        found.append(t("roster.no_light"))
    if not {"paper", "ink"} <= tools:
        found.append(t("roster.no_map"))
    return found


def move_member(party: NewParty, rank: int, by: int) -> int:
    """Moves someone along the marching order, as far as its ends. Returns their new rank."""
    member = party.members.pop(rank)
    new_rank = max(0, min(len(party.members), rank + by))
    party.members.insert(new_rank, member)
    return new_rank


def make_character(party: NewParty) -> CharacterMaker:
    """Goes on with the half-made character, or else begins a new one."""
    return CharacterMaker(party, party.character_to_make())


def edit_member(party: NewParty, rank: int) -> CharacterMaker | None:
    """None for a random character, who has no choices to go back to."""
    member = party.members[rank]
    return CharacterMaker(party, member) if isinstance(member, Draft) else None


def first_unfinished(party: NewParty) -> CharacterMaker | None:
    """A member who has been edited since joining, and now has something left to choose."""
    for member in party.members:
        if isinstance(member, Draft) and member.unfinished():
            return CharacterMaker(party, member)
    return None
