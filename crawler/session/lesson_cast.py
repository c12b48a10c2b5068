"""The party of a lesson: the ready-made one, with whatever the lesson's `start` changes."""

from typing import Any

from msgspec.structs import replace

from crawler.content.adventure import Adventure
from crawler.content.lesson import Start
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.loading import assets


def party_of(start: Start, rules_id: str, adventure: Adventure) -> list[Creature]:
    rules = assets.rule_set(rules_id, _recast(start, rules_id, adventure))
    party = rules.ready_party(min(start.level, rules.top_level()))
    _limit_gear(party, start.most)
    for who in party:
        rules.scores(who).update(start.scores.get(who.name, {}))
        who.policies = who.policies | start.policies
    return party


def _recast(start: Start, rules_id: str, adventure: Adventure) -> Adventure:
    """The changes are made to the rule set's table, so that gear is worn and packed in the usual way."""
    if not (start.party or start.carries):
        return adventure
    house_rules = adventure.rules.get(rules_id, {})
    table = {entry["name"]: entry for entry in assets.changed_data(rules_id, house_rules)["party"]}
    party = [_outfitted(table[name], start) for name in dict.fromkeys(start.party or table)]
    return replace(adventure, rules=adventure.rules | {rules_id: house_rules | {"party": party}})


def _outfitted(entry: dict[str, Any], start: Start) -> dict[str, Any]:
    items = entry.get("items", {}) | start.carries.get(entry["name"], {})
    return entry | {"items": {kind: count for kind, count in items.items() if count}}


def _limit_gear(party: list[Creature], most: dict[str, int]) -> None:
    """Cuts the party's items down to the most of each kind that is allowed. Those at the back keep theirs."""
    allowed = dict(most)
    for who, item in list(inventory.carried(party[::-1])):
        if item.kind in allowed:
            item.count = min(item.count, allowed[item.kind])
            allowed[item.kind] -= item.count
            who.items = [other for other in who.items if other.count]
