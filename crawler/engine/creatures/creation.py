"""Making a character, as pages of rows that any front end can show without knowing the rules."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec import Struct

from crawler.content.items import ItemKind
from crawler.content.tuning import Tuning
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.creatures import veterans
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_tables import Kit
from crawler.engine.model.ruleset import RuleSet


class DraftRow(Struct, frozen=True):
    """One line of a page: something to pick, or to raise and lower."""

    id: str
    label: Word
    value: Word = ""
    detail: list[Word] = []
    chosen: bool = False
    key: str = ""
    """A key that picks it from anywhere on the page."""


class DraftPage(Struct, frozen=True):
    """One stage of making a character, such as the abilities or the shop."""

    id: str
    title: Word
    hint: Word
    rows: list[DraftRow]
    rules: list[str] = []
    """The ids of the rules that apply on this page."""
    counted: bool = False
    """Rows are raised and lowered, rather than picked."""


class Draft(ABC):
    """A character who is being made. Each rule set adds its own pages, and the shop is the same for all."""

    def __init__(self, rules: RuleSet, name: str, purse: int) -> None:
        self.rules = rules
        self.name = name
        self.purse = purse
        self.goods: dict[str, int] = {}

    @abstractmethod
    def own_pages(self) -> list[DraftPage]: ...

    @abstractmethod
    def change(self, page: str, row: str, by: int) -> None:
        """Pick or raise a row (`by` 1), or lower it (-1). Raises `Refused`."""

    @abstractmethod
    def bare(self) -> Creature:
        """The character as they stand, with no belongings."""

    @abstractmethod
    def kit_ids(self) -> list[str]:
        """The kits that suit this character, best first."""

    def choices(self) -> dict[str, Any]:
        """Everything rolled and chosen so far, as plain data. It is kept on disk, so its keys must stay."""
        return {"name": self.name, "purse": self.purse, "goods": dict(self.goods)}

    def restore(self, choices: dict[str, Any]) -> None:
        """Go back to what `choices` gave."""
        self.name = choices["name"]
        self.purse = choices["purse"]
        self.goods = dict(choices["goods"])

    def shop_rules(self) -> list[str]:
        """The ids of the rules that apply in the shop."""
        return ["gear.tables", "load.points"]

    def gifts(self) -> dict[str, int]:
        """What this character is given free."""
        return {}

    def unfinished(self) -> Phrase | None:
        """What must still be chosen."""
        return None

    def pages(self) -> list[DraftPage]:
        return [*self.own_pages(), self._shop()]

    def act(self, page: str, row: str, by: int = 1) -> None:
        """Pick or raise a row, or with a negative `by` lower it, by one. Raises `Refused`."""
        shown = [self._shop()] if page == "shop" else self.own_pages()
        row_ids = [line.id for each in shown if each.id == page for line in each.rows]
        if row not in row_ids:
            raise Refused("no_such_choice")
        by = -1 if by < 0 else 1
        if page != "shop":
            self.change(page, row, by)
        elif row.startswith("kit:"):
            self.buy_kit(row.removeprefix("kit:"))
        else:
            self._trade(row, by)

    def character(self) -> Creature:
        """The character as they stand, with their purchases and what is left of the purse."""
        who = self.bare()
        inventory.outfit(self.rules, who, dict(Counter(self.goods) + Counter(self.gifts())))
        veterans.fill_magic_items(self.rules, who)
        who.savings = self.change_left
        return who

    @property
    def change_left(self) -> int:
        return self.purse - sum(self.rules.things.items[kind].cost * n for kind, n in self.goods.items())

    def buy_kit(self, kit_id: str) -> None:
        """Replaces the basket with as much of the kit as the purse covers, in the kit's order."""
        self.goods = {}
        who = self.bare()
        is_given_armour = any(self.rules.things.items[kind].armour for kind in self.gifts())
        for kind, count in self.rules.tables.kits[kit_id].items.items():
            thing = self.rules.things.items[kind]
            if thing.armour and is_given_armour:
                continue
            affordable = min(count, self.change_left // thing.cost) if thing.cost else count
            if affordable and self.rules.hands_needed(who, thing):
                self.goods[kind] = affordable

    def _trade(self, kind: str, by: int) -> None:
        """Buy one bundle of an item, or with a negative `by` put one back."""
        thing = self.rules.things.items[kind]
        count = max(0, self.goods.get(kind, 0) + by * thing.bundle)
        price = thing.cost * thing.bundle
        if by > 0 and price > self.change_left:
            raise Refused("cannot_afford", price=money(price), purse=money(self.change_left))
        self.goods[kind] = count
        if not count:
            del self.goods[kind]

    def _kit_row(self, number: int, kit_id: str, kit: Kit) -> DraftRow:
        things = self.rules.things.items
        price = sum(things[kind].cost * count for kind, count in kit.items.items())
        contents = listed(inventory.label(things[kind], count) for kind, count in kit.items.items())
        detail: list[Word] = [contents]
        if price > self.purse:
            detail.append(say("draft.kit_partly"))
        return DraftRow(
            f"kit:{kit_id}", say("draft.kit", name=kit.name), money(price), detail, key=str(number)
        )

    def _item_row(self, kind: str, thing: ItemKind) -> DraftRow:
        owned = self.goods.get(kind, 0)
        name = inventory.label(thing, thing.bundle)
        label = say("draft.owned", name=name, n=owned) if owned else name
        detail = [word for word in (thing.text, *self.rules.item_facts(thing)) if word]
        return DraftRow(kind, label, money(thing.cost * thing.bundle), detail, chosen=bool(owned))

    def _shop(self) -> DraftPage:
        kits = self.rules.tables.kits
        rows = [self._kit_row(number, kit, kits[kit]) for number, kit in enumerate(self.kit_ids(), 1)]
        rows += [
            self._item_row(kind, thing)
            for kind, thing in self.rules.things.items.items()
            if self.rules.sells(thing)
        ]
        hint = say("draft.shop_hint", purse=money(self.change_left))
        return DraftPage("shop", say("draft.shop"), hint, rows, self.shop_rules(), counted=True)


def random_name(tuning: Tuning, dice: Streams, taken: Collection[str] = ()) -> str:
    """A name that is not taken. When every name has been used, they come round again with a number."""
    free = [name for name in tuning.names if name not in taken]
    number = 1
    while not free:
        number += 1
        numbered = [f"{name} {number}" for name in tuning.names]
        free = [name for name in numbered if name not in taken]
    return free[dice.die(len(free), "generation") - 1]
