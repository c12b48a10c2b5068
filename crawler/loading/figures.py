"""What a rule's placeholders can name: the data that a game runs on."""

from typing import Any

from msgspec.structs import asdict

from crawler.content.adventure import Adventure
from crawler.content.region import Region
from crawler.core import clock
from crawler.core.dice import Streams
from crawler.core.geometry import CELL_FEET
from crawler.engine.model.creature import FEARLESS
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets


def figures(rules: RuleSet, adventure: Adventure | None = None) -> dict[str, Any]:
    """The keys of the tuning files and of the rule set's own stand at the top, as they do in those files."""
    usual, town = rules.tuning.town.default, adventure.town if adventure else None
    inn = town.inn.price if town and town.inn.price is not None else usual.inn.price
    return (
        asdict(rules.tuning)
        | asdict(rules.tables)
        | _cast(rules)
        | {
            "things": rules.things,
            "items": rules.things.items,
            "conditions": rules.things.conditions,
            "stowage": rules.tuning.slots,
            "foes": _foes(rules),
            "region": (adventure.region if adventure else None) or Region(grid=""),
            "inn_price": inn,
            "cell_feet": CELL_FEET,
            "fearless": FEARLESS,
            "clock": {"round": clock.ROUND, "minute": clock.MINUTE, "turn": clock.TURN},
        }
    )


def _cast(rules: RuleSet) -> dict[str, Any]:
    """The examples keep their characters even where a pack has replaced the ready-made party."""
    party = rules.ready_party()
    everyone = [*assets.rule_set(rules.id).ready_party(), *party]
    sheets: dict[str, Any] = {who.name.lower(): rules.export(who) for who in everyone if who.name.isalpha()}
    taken = {*rules.tuning.__struct_fields__, *rules.tables.__struct_fields__}
    ends = {"leader": (party or everyone)[0].name, "last": everyone[-1].name}
    return {name: sheet for name, sheet in sheets.items() if name not in taken} | ends


def _foes(rules: RuleSet) -> dict[str, dict[str, Any]]:
    built = {
        name: rules.monster(Streams(0), rules.things.monsters[name]) for name in assets.things().monsters
    }
    return {
        name: asdict(rules.things.monsters[name]) | {"hp": foe.max_hp} | _fields(foe.sheet)
        for name, foe in built.items()
    }


def _fields(sheet: Any) -> dict[str, Any]:
    return asdict(sheet)
