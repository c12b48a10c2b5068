"""Checking a pack's changes to a rule set, and that its monsters can be built."""

from typing import Any

from crawler.content.pack import Pack
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, say
from crawler.engine.model.command import Refused
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets, validation
from crawler.loading.faults import Complain, Complaints, Key
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import t

_TABLE_ERRORS = (LookupError, ValueError, TypeError, ArithmeticError, AssertionError, StopIteration, Refused)
"""What a rule set raises on numbers that are each allowed, but do not fit together."""


def check(pack: Pack, earlier: Pack, complain: Complain) -> None:
    """Takes out the changes that have a fault. `earlier` is the content that this pack is laid over."""
    for rules_id in list(pack.rules):
        complaints = _check_changes(rules_id, earlier.plus(pack))
        for key, message in complaints:
            complain(key, message)
        if complaints:
            del pack.rules[rules_id]


def check_monsters(pack: Pack, rules: RuleSet) -> Complaints:
    """Builds each of a pack's monsters, and takes out the numbers of any that cannot be built."""
    for name, kind in pack.monsters.items():
        try:
            rules.monster(Streams(0), kind)
        except _TABLE_ERRORS as error:
            kind.stats.pop(rules.id, None)
            key = ("monsters", name, "stats", rules.id)
            yield key, t("bad_house_rule.monster", name=name, why=_why(error))


def _check_changes(rules_id: str, content: Pack) -> list[tuple[Key, str]]:
    """The faults of the first kind found, since later checks count on the earlier ones."""
    key: Key = ("rules", rules_id)
    if rules_id not in RULE_SETS:
        return [(key, t("loading.no_rule_set", name=rules_id, hint=did_you_mean(rules_id, RULE_SETS)))]
    changes = content.rules[rules_id]
    if "things" in changes:
        return [((*key, "things"), t("bad_house_rule.things"))]
    model = RULE_SETS[rules_id].tables_model
    known = model.__struct_fields__
    complaints: list[tuple[Key, str]] = [
        ((*key, name), t("bad_value.unknown_key", key=name, hint=did_you_mean(name, known)))
        for name in changes
        if name not in known
    ]
    if complaints:
        return complaints
    data = assets.changed_data(rules_id, changes)
    if unknown_like := next(_unknown_likes(data, key), None):
        return [unknown_like]
    validation.keep_valid(data, model, key, lambda where, message: complaints.append((where, message)))
    return complaints or list(_make_one_of_everything(assets.rule_set(rules_id, content), key))


def _unknown_likes(data: dict[str, Any], key: Key) -> Complaints:
    """A `like` is gone once it has been followed, so any that is left names nothing."""
    for table_name, table in data.items():
        if not isinstance(table, dict):
            continue
        for entry_name, entry in table.items():
            if isinstance(entry, dict) and "like" in entry:
                like = str(entry["like"])
                hint = did_you_mean(like, table)
                others = [name for name in table if name != entry_name]
                message = t(
                    "bad_house_rule.unknown_like", table=table_name, name=like, hint=hint, known=others
                )
                yield (*key, table_name, entry_name, "like"), message


def _make_one_of_everything(rules: RuleSet, key: Key) -> Complaints:
    """This is the only sure test of tables that refer to each other."""
    message = say("bad_house_rule.party")
    try:
        characters = rules.ready_party()
        for calling in [*rules.callings(), *rules.usual_callings()]:
            message = say("bad_house_rule.character", name=calling)
            for level in (1, rules.top_level()):
                characters.append(rules.quick_character(Streams(0), calling, calling, level))
            rules.describe(characters[-1])
        for who in characters:
            rules.describe(who)
            rules.room(who, who.items, (), rules.load(who, who.items).explore)
        for kind in rules.things.items.values():
            message = say("bad_house_rule.item", name=kind.name)
            rules.item_facts(kind)
    except _TABLE_ERRORS as error:
        yield key, t(message.key, **message.params, why=_why(error))


def _why(error: Exception) -> str | Phrase:
    if isinstance(error, KeyError):
        return say("bad_house_rule.missing", name=str(error))
    if isinstance(error, ValueError):
        return str(error)
    return say("bad_house_rule.empty_or_zero")
