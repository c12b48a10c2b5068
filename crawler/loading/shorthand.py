"""Writing out in full what an author may put briefly: a monster's `stat_line`, and a weapon's `damage`."""

import re
from typing import Any

from crawler.loading.faults import Complain


def written_out(data: dict[str, Any], complain: Complain) -> dict[str, Any]:
    """A copy of a file's unchecked data. A monster whose stat line cannot be read is left out."""
    data = dict(data)
    if isinstance(data.get("monsters"), dict):
        monsters = {name: _monster(name, keys, complain) for name, keys in data["monsters"].items()}
        data["monsters"] = {name: keys for name, keys in monsters.items() if keys is not None}
    if isinstance(data.get("items"), dict):
        data["items"] = {name: _item(keys) for name, keys in data["items"].items()}
    return data


def _monster(monster_id: str, keys: Any, complain: Complain) -> Any:
    if not isinstance(keys, dict) or not isinstance(keys.get("stat_line"), str):
        return keys
    # Most adventures have no stat line, and start sooner without the parser.
    from crawler.loading.stat_lines import monster_keys

    return monster_keys.expanded(monster_id, keys, complain)


def _item(keys: Any) -> Any:
    """An item with `damage` is a weapon, of the kind that its name suggests."""
    if not isinstance(keys, dict) or "damage" not in keys or keys.get("weapon"):
        return keys
    from crawler.loading.stat_lines.vocabulary import vocabulary

    kinds = vocabulary().weapons
    noun = str(keys.get("name", "")).lower().partition(" of ")[0]
    last_word = re.split(r"[ -]", noun)[-1]
    return keys | {"weapon": kinds.get(last_word, kinds["other"])}
