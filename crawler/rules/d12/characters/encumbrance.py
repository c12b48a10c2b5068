"""Weight carried, against a limit set by Strength."""

from collections.abc import Sequence

from crawler.content.things import ItemKind
from crawler.engine.creatures import traits
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Load, RuleSet
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import Tables


def units(tables: Tables, kind: ItemKind) -> float:
    """An item that gives no weight has the usual one for its bulk."""
    usual = tables.loads.usual_grams[kind.bulk] * (kind.heft if kind.bulk == "oversized" else 1)
    return (usual if kind.grams is None else kind.grams) / tables.loads.grams


def carried(rules: RuleSet, tables: Tables, items: Sequence[Item], bodies: Sequence[Creature] = ()) -> float:
    total = sum([units(tables, rules.kind_of(item)) * item.count for item in items])
    return round(total + len(bodies) * tables.loads.body, 2)


def _borne_up(rules: RuleSet, tables: Tables, who: Creature) -> float:
    """What a spell takes off their load."""
    return traits.total(rules.things, who, "carries") * tables.loads.usual_grams["item"] / tables.loads.grams


def limit(tables: Tables, who: Creature) -> int:
    return sheets.score(who, "strength") * tables.loads.per_strength


def load(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> Load:
    weight, most, bands = (
        carried(rules, tables, items, bodies) - _borne_up(rules, tables, who),
        limit(tables, who),
        tables.loads.bands,
    )
    _, speed, name = next((band for band in bands if weight <= band[0] * most), bands[-1])
    return Load(speed, tables.loads.hurry if speed else 0, name)


def room(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    items: Sequence[Item],
    bodies: Sequence[Creature],
    speed: int,
) -> int:
    if not speed:
        return 0
    share = max(share for share, band_speed, _ in tables.loads.bands if band_speed >= speed)
    spare = share * limit(tables, who) - carried(rules, tables, items, bodies) + _borne_up(rules, tables, who)
    return max(0, int(spare * tables.loads.grams / tables.loads.usual_grams["item"]))
