"""What the blanks in the rulebook and the handout can name: the data that a game runs on."""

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


def rulebook_values(rules: RuleSet, adventure: Adventure | None = None) -> dict[str, Any]:
    """The keys of the tuning files and of the rule set's own stand at the top, as they do in those files."""
    inn_price = rules.tuning.town.default.inn.price
    if adventure and adventure.town and adventure.town.inn.price is not None:
        inn_price = adventure.town.inn.price
    return {
        **asdict(rules.tuning),
        **asdict(rules.tables),
        **_example_characters(rules),
        "things": rules.things,
        "items": rules.things.items,
        "conditions": rules.things.conditions,
        "stowage": rules.tuning.slots,
        "foes": _example_monsters(rules),
        "region": adventure.region if adventure and adventure.region else Region(grid=""),
        "inn_price": inn_price,
        "cell_feet": CELL_FEET,
        "fearless": FEARLESS,
        "clock": {"round": clock.ROUND, "minute": clock.MINUTE, "turn": clock.TURN},
    }


def _example_characters(rules: RuleSet) -> dict[str, Any]:
    """Sheets by name. The examples keep their characters even where a pack replaces the ready-made party."""
    party = rules.ready_party()
    everyone = [*assets.rule_set(rules.id).ready_party(), *party]
    taken_names = {*rules.tuning.__struct_fields__, *rules.tables.__struct_fields__}
    values: dict[str, Any] = {
        who.name.lower(): rules.export(who)
        for who in everyone
        if who.name.isalpha() and who.name.lower() not in taken_names
    }
    return values | {"leader": (party or everyone)[0].name, "last": everyone[-1].name}


def _example_monsters(rules: RuleSet) -> dict[str, dict[str, Any]]:
    """Each shipped monster's entry, with the numbers that this rule set gives it."""
    values = {}
    for name in assets.things().monsters:
        kind = rules.things.monsters[name]
        monster = rules.monster(Streams(0), kind)
        sheet: Any = monster.sheet
        values[name] = {**asdict(kind), "hp": monster.max_hp, **asdict(sheet)}
    return values
