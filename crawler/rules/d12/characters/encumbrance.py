"""Weight carried, against a limit set by Strength."""

from collections.abc import Sequence

from crawler.content.items import ItemKind
from crawler.engine.creatures import traits
from crawler.engine.items import sacks
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.rule_answers import Load, LoadSheet
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import Tables


def weight_of(tables: Tables, kind: ItemKind) -> float:
    """An item's weight in units of load. One that gives no weight has the usual one for its bulk."""
    grams = kind.grams
    if grams is None:
        grams = tables.loads.usual_grams[kind.bulk]
        if kind.bulk == "oversized":
            grams *= kind.heft
    return grams / tables.loads.grams


def weight_carried(
    rules: RuleSet, tables: Tables, items: Sequence[Item], bodies: Sequence[Creature] = ()
) -> float:
    total = sum([weight_of(tables, rules.kind_of(item)) * item.count for item in items])
    in_sacks, _ = _sack_weights(rules, tables, items)
    return round(total - in_sacks + len(bodies) * tables.loads.body, 2)


def _sack_weights(rules: RuleSet, tables: Tables, items: Sequence[Item]) -> tuple[float, float]:
    """Rule `load.sacks`: the weight that their sacks take off them, and how much more those would hold."""
    most = sacks.capacity(rules.kind_of, items) * tables.loads.usual_grams["item"] / tables.loads.grams
    if not most:
        return 0, 0
    treasure = [item for item in items if sacks.would_go_in(rules.kind_of(item))]
    held = min(most, sum(weight_of(tables, rules.kind_of(item)) * item.count for item in treasure))
    return held, most - held


def room_taken(tables: Tables, kind: ItemKind) -> float:
    """Its weight, in ordinary items."""
    return weight_of(tables, kind) * tables.loads.grams / tables.loads.usual_grams["item"]


def _weight_lifted(rules: RuleSet, tables: Tables, who: Creature) -> float:
    """What a spell takes off their load."""
    return traits.total(rules.things, who, "carries") * tables.loads.usual_grams["item"] / tables.loads.grams


def limit(tables: Tables, who: Creature) -> int:
    """Rule `d12.load`: the most that they can carry, which is set by Strength."""
    return sheets.score(who, "strength") * tables.loads.per_strength


def load(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> Load:
    """Rule `d12.load`: speed falls in steps as the weight nears the limit."""
    weight = weight_carried(rules, tables, items, bodies) - _weight_lifted(rules, tables, who)
    most = limit(tables, who)
    bands = tables.loads.bands
    light_enough = ((share, speed, name) for share, speed, name in bands if weight <= share * most)
    _, speed, name = next(light_enough, bands[-1])
    return Load(explore=speed, combat=tables.loads.hurry if speed else 0, label=name)


def room_for_items(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    items: Sequence[Item],
    bodies: Sequence[Creature],
    speed: int,
) -> int:
    """How many more ordinary items they could take and still explore at this speed."""
    if not speed:
        return 0
    share = max(share for share, band_speed, _ in tables.loads.bands if band_speed >= speed)
    spare = share * limit(tables, who) - weight_carried(rules, tables, items, bodies)
    _, sack_room = _sack_weights(rules, tables, items)
    spare += _weight_lifted(rules, tables, who) + sack_room
    return max(0, int(spare * tables.loads.grams / tables.loads.usual_grams["item"]))


def load_sheet(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> LoadSheet:
    """Rule `d12.load`, worked out: each stack's weight, and the most that they can carry at each speed."""
    weight = weight_carried(rules, tables, items, bodies) - _weight_lifted(rules, tables, who)
    in_sacks, _ = _sack_weights(rules, tables, items)
    return LoadSheet(
        amount=max(0, weight),
        limits=[(share * limit(tables, who), speed) for share, speed, _ in tables.loads.bands if speed],
        costs={item.id: weight_of(tables, rules.kind_of(item)) * item.count for item in items},
        in_sacks=round(in_sacks * tables.loads.grams / tables.loads.usual_grams["item"]),
    )
