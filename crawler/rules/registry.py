"""The only module that knows which rule sets there are."""

from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.ruleset import D12
from crawler.rules.lotfp.ruleset import Lotfp

RULE_SETS: dict[str, type[RuleSet]] = {rules.id: rules for rules in (Lotfp, D12)}
DEFAULT = Lotfp.id
