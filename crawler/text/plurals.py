"""The plurals that an author may leave out, by the grammar in `assets/text/words.toml`."""

from typing import TypeVar

from msgspec.structs import replace

from crawler.content.items import ItemKind
from crawler.content.named import Named
from crawler.content.pack import Pack
from crawler.text.catalogue import t

Kind = TypeVar("Kind", bound=Named)


def with_plurals(pack: Pack) -> Pack:
    """A copy in which every item and monster has a `plural`, and items say if they are `uncounted`."""
    items = {name: _with_plural(_with_countability(kind)) for name, kind in pack.items.items()}
    monsters = {name: _with_plural(kind) for name, kind in pack.monsters.items()}
    return replace(pack, items=items, monsters=monsters)


def _with_plural(kind: Kind) -> Kind:
    return kind if kind.plural else replace(kind, plural=t("plural.regular", name=kind.name))


def _with_countability(kind: ItemKind) -> ItemKind:
    is_measured = kind.plural and kind.plural.endswith(t("plural.measured_ending", name=kind.name))
    return replace(kind, uncounted=True) if is_measured else kind
