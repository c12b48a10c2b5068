"""When a part of an adventure applies, in words."""

from crawler.content.requirements import Requirement, as_requirement
from crawler.documents.module.source import Source
from crawler.text.catalogue import t


def in_words(source: Source, requirement: Requirement) -> str:
    """A clause to follow "if". Blank if nothing is required."""
    found = clauses(source, requirement)
    if len(found) == 1 and len(requirement.any_of) > 1:
        return t("module.test.either", parts=[*_alternatives(source, requirement)])
    return t("module.all", parts=[*found])


def only_if(source: Source, requirement: Requirement) -> str:
    """A whole sentence, or a blank."""
    test = in_words(source, requirement)
    return t("module.only_if", test=test) if test else ""


def clauses(source: Source, requirement: Requirement) -> list[str]:
    """All of them must hold."""
    found = []
    if requirement.flag:
        found.append(t("module.test.flag", flag=source.flag_tested(requirement.flag)))
    if requirement.unless:
        found.append(t("module.test.unless", flag=source.flag_tested(requirement.unless)))
    if requirement.carrying:
        found.append(t("module.test.carrying", item=source.item(requirement.carrying)))
    if requirement.lit is not None:
        found.append(t("module.test.lit" if requirement.lit else "module.test.unlit"))
    if requirement.counter:
        found.append(_counter(source, requirement))
    for part in requirement.all_of:
        found += clauses(source, as_requirement(part))
    if requirement.any_of:
        parts = _alternatives(source, requirement)
        found.append(t("module.test.any_of", parts=[*parts]) if len(parts) > 1 else parts[0])
    if isinstance(requirement.negated, str):
        found += clauses(source, Requirement(unless=requirement.negated))
    elif requirement.negated and _is_only_any(requirement.negated):
        for part in requirement.negated.any_of:
            found += clauses(source, Requirement(negated=part))
    elif requirement.negated:
        found.append(t("module.test.negated", test=_as_one(source, requirement.negated)))
    return found


def _is_only_any(requirement: Requirement) -> bool:
    return bool(requirement.any_of) and requirement == Requirement(any_of=requirement.any_of)


def _alternatives(source: Source, requirement: Requirement) -> list[str]:
    return [_as_one(source, as_requirement(part)) for part in requirement.any_of]


def _as_one(source: Source, requirement: Requirement) -> str:
    """Several clauses are bracketed, so that an "or" or a "not" beside them cannot be misread."""
    found = clauses(source, requirement)
    return t("module.test.bracketed", parts=[*found]) if len(found) > 1 else found[0]


def _counter(source: Source, requirement: Requirement) -> str:
    low = requirement.lowest
    high = requirement.highest
    if high is None:
        shape = "at_least"
    elif low == high:
        shape = "equals"
    else:
        shape = "between" if low else "at_most"
    return t(
        f"module.counter.{shape}", counter=source.flag_tested(requirement.counter), low=low, high=high or 0
    )
