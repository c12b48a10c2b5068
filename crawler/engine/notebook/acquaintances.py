"""People who are written as features, and the tasks that people have given.

Both are worked out from the charts and the choices that were taken, so neither is saved.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Choice, Feature
from crawler.content.notebook import Task
from crawler.core.geometry import distance
from crawler.core.phrase import Word
from crawler.engine.model.context import Context
from crawler.engine.model.notebook_state import Spot
from crawler.engine.model.once_only import entry
from crawler.engine.notebook import spots

SPEAKING_CELLS = 6
"""A task is entered where the leader stood, who may be a file's length from whoever gave it."""


class Acquaintance(NamedTuple):
    feature: Feature
    spot: Spot
    chosen: list[Choice]


def acquaintances(ctx: Context) -> Iterator[Acquaintance]:
    """Each feature that is a person, and that the party has been near enough to hear."""
    for level, chart in ctx.state.charts.items():
        for at, note in chart.notes.items():
            feature = ctx.sites[level].place(at).feature if note.feature and note.visited else None
            if feature and feature.person:
                done = ctx.state.sites[level].done.get(at, ())
                chosen = [choice for n, choice in enumerate(feature.choices) if entry("choice", n) in done]
                yield Acquaintance(feature, spots.on_level(ctx, level, at), chosen)


def tasks_taken(ctx: Context) -> list[Task]:
    return [ctx.adventure.tasks[name] for name in ctx.state.notebook.tasks]


def gave(ctx: Context, someone: Acquaintance, task: Task) -> bool:
    """Whether the task was taken on beside them, by a choice that sets its flag."""
    taken = (spot for name, spot in ctx.state.notebook.tasks.items() if ctx.adventure.tasks[name] is task)
    spot = next(taken, None)
    if task.giver or not spot or not spot.at or not someone.spot.at or spot.level != someone.spot.level:
        return False
    effects = fx.walk(effect for choice in someone.chosen for effect in choice.effects)
    return distance(spot.at, someone.spot.at) <= SPEAKING_CELLS and fx.SetFlag(task.flag) in effects


def giver_of(ctx: Context, task: Task) -> Word:
    """Blank unless the party has met whoever wants it done."""
    if person := ctx.state.notebook.people.get(task.giver):
        return person.name
    return next((someone.feature.name for someone in acquaintances(ctx) if gave(ctx, someone, task)), "")
