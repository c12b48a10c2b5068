"""Whether a requirement of the adventure holds at this moment."""

from crawler.content.requirements import Requirement, as_requirement
from crawler.engine.model.context import Context


def holds(ctx: Context, test: bool | str | Requirement) -> bool:
    """Whether the requirement is met. A bare name stands for that flag."""
    if isinstance(test, bool):
        return test
    test = as_requirement(test)
    flags = ctx.state.flags
    if test.unless in flags or (test.flag and test.flag not in flags):
        return False
    if test.carrying and not any(item.kind == test.carrying for who in ctx.company for item in who.items):
        return False
    if test.lit is not None and test.lit != _carries_a_light(ctx):
        return False
    if test.counter and not _is_in_range(ctx.state.counters.get(test.counter, 0), test):
        return False
    if test.negated is not None and holds(ctx, test.negated):
        return False
    if test.any_of and not any(holds(ctx, part) for part in test.any_of):
        return False
    return all(holds(ctx, part) for part in test.all_of)


def _carries_a_light(ctx: Context) -> bool:
    return any(item.lit_until for who in ctx.state.party if not who.waiting for item in who.items)


def _is_in_range(value: int, test: Requirement) -> bool:
    return value >= test.lowest and (test.highest is None or value <= test.highest)
