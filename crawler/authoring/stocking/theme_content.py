"""The monsters, traps and valuables that belong to themes.

They are no part of the shared content, so the game does not read them when it starts. A stocked adventure
carries in its own file the ones that it uses.
"""

from functools import cache

from msgspec.structs import replace

from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Adventure
from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.loading import assets, mentions
from crawler.text.plurals import with_plurals


def softened(kind: MonsterKind) -> MonsterKind:
    """The monster with the numbers of small fry, if it is of threat 1 and sets none of its own."""
    return replace(kind, stats=tables().small_fry_stats) if kind.threat == 1 and not kind.stats else kind


@cache
def theme_things() -> Pack:
    """Every theme's content in one pack, with the goods and the crowds that any theme may hold."""
    crowds = {name: softened(kind) for name, kind in tables().crowds.items()}
    things = Pack(items=tables().goods, monsters=crowds)
    for theme in tables().themes.values():
        monsters = {name: softened(kind) for name, kind in theme.monsters.items()}
        things = things.plus(Pack(items=theme.items, monsters=monsters, traps=theme.traps))
    return with_plurals(things)


def without_shared_dangers(things: Pack) -> Pack:
    """Leaves out the shared monsters and traps, so that nobody meets them before the shipped adventures."""
    shared = assets.things()
    reserved = shared.monsters.keys() - tables().common_beasts
    return replace(
        things,
        monsters={name: kind for name, kind in things.monsters.items() if name not in reserved},
        traps={name: trap for name, trap in things.traps.items() if name not in shared.traps},
    )


def with_theme_content(adventure: Adventure) -> Adventure:
    """The adventure with whatever it names of the themes' content copied in. Its own entries are kept."""
    themed = theme_things()
    found = [*mentions.in_pack(adventure), *mentions.outside_the_levels(adventure)]
    for level in adventure.levels:
        found += mentions.in_level((), level)
    named = {mention.id for mention in found}
    items = {name: item for name, item in themed.items.items() if name in named}
    monsters = {name: kind for name, kind in themed.monsters.items() if name in named}
    traps = {name: trap for name, trap in themed.traps.items() if name in named}
    return replace(
        adventure,
        items=items | adventure.items,
        monsters=monsters | adventure.monsters,
        traps=traps | adventure.traps,
    )
