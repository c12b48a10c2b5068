"""Checking a pack's changes to a rule set, and that its monsters can be built."""

from collections.abc import Iterator

from crawler.content.things import Pack
from crawler.core.dice import Streams
from crawler.engine.model.command import Refused
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets, validation
from crawler.loading.positions import Key
from crawler.loading.validation import Complain, did_you_mean
from crawler.rules.registry import RULE_SETS

MISFITS = (LookupError, ValueError, TypeError, ArithmeticError, AssertionError, StopIteration, Refused)
"""What a rule set raises on numbers that are each allowed, but do not fit together."""


def check(pack: Pack, before: Pack, complain: Complain) -> None:
    """Changes that have a fault are taken out. `before` is the content that this pack is laid over."""
    for rules_id in list(pack.rules):
        key, faults = ("rules", rules_id), list[tuple[Key, str]]()
        if rules_id not in RULE_SETS:
            faults.append((key, f"there is no rule set {rules_id!r}{did_you_mean(rules_id, RULE_SETS)}"))
        else:
            faults += _faults(rules_id, before.plus(pack))
        for fault in faults:
            complain(*fault)
        if faults:
            del pack.rules[rules_id]


def _faults(rules_id: str, content: Pack) -> list[tuple[Key, str]]:
    key: Key = ("rules", rules_id)
    faults: list[tuple[Key, str]] = []
    changes = content.rules[rules_id]
    if "things" in changes:
        return [((*key, "things"), "items and conditions go at the top of a pack, not under its rules")]
    known = RULE_SETS[rules_id].tables_model.__struct_fields__
    if unknown := [name for name in changes if name not in known]:
        return [((*key, name), f"unknown key {name!r}{did_you_mean(name, known)}") for name in unknown]
    data = assets.changed_data(rules_id, changes)
    for name, table in data.items():
        for entry, fields in table.items() if isinstance(table, dict) else ():
            if isinstance(fields, dict) and "like" in fields:
                like = str(fields["like"])
                others = ", ".join(each for each in table if each != entry)
                return [
                    (
                        (*key, name, entry, "like"),
                        f"{name} has no {like!r}{did_you_mean(like, table)}: use {others}",
                    )
                ]
    validation.sift(data, RULE_SETS[rules_id].tables_model, key, lambda *fault: faults.append(fault))
    return faults or list(_trial(assets.rule_set(rules_id, content), key))


def _trial(rules: RuleSet, key: Key) -> Iterator[tuple[Key, str]]:
    """Make one of everyone, which is the only sure test of tables that refer to each other."""
    subject = "the ready-made party"
    try:
        party = rules.ready_party()
        for calling in [*rules.callings(), *rules.usual_callings()]:
            subject = f"a character of the class {calling!r}"
            party += [
                rules.quick_character(Streams(0), calling, calling, level) for level in (1, rules.top_level())
            ]
            rules.describe(party[-1])
        for who in party:
            rules.describe(who)
            rules.room(who, who.items, (), rules.load(who, who.items).explore)
        for kind in rules.things.items.values():
            subject = f"the item {kind.name!r}"
            rules.item_facts(kind)
    except MISFITS as fault:
        yield key, f"with these changes {subject} cannot be made: {_why(fault)}"


def _why(fault: Exception) -> str:
    if isinstance(fault, KeyError):
        return f"there is no {fault}"
    return str(fault) if isinstance(fault, ValueError) else "a list is empty or too short, or a number is 0"


def unbuildable(pack: Pack, rules: RuleSet) -> Iterator[tuple[Key, str]]:
    for name, kind in pack.monsters.items():
        try:
            rules.monster(Streams(0), kind)
        except MISFITS as fault:
            kind.stats.pop(rules.id, None)
            yield (
                ("monsters", name, "stats", rules.id),
                f"{name} cannot be made with these numbers: {_why(fault)}",
            )
