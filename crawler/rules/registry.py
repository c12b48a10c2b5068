"""The only module that knows which rule sets there are. Each is imported when it is first wanted."""

from collections.abc import Callable, Iterator, Mapping

from crawler.core import records
from crawler.engine.model.ruleset import RuleSet


def _lotfp() -> type[RuleSet]:
    from crawler.rules.lotfp.ruleset import Lotfp

    return Lotfp


def _d12() -> type[RuleSet]:
    from crawler.rules.d12.ruleset import D12

    return D12


_IMPORTERS: dict[str, Callable[[], type[RuleSet]]] = {"lotfp": _lotfp, "d12": _d12}


class _RuleSets(Mapping[str, type[RuleSet]]):
    def __getitem__(self, rules_id: str) -> type[RuleSet]:
        return _IMPORTERS[rules_id]()

    def __iter__(self) -> Iterator[str]:
        return iter(_IMPORTERS)

    def __len__(self) -> int:
        return len(_IMPORTERS)


RULE_SETS = _RuleSets()
DEFAULT = "lotfp"

records.MEMBER_IMPORTERS.extend(_IMPORTERS.values())
