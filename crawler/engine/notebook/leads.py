"""Unfinished business on every level that the party has charted.

A lead never names the key or the item that something needs until the party is carrying it.
"""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from crawler.content.adventure import Choice, Feature
from crawler.content.effects import Answer
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.dungeon import doors
from crawler.engine.effects import questions, requirements
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.engine.model.notebook_state import Spot
from crawler.engine.monsters import lore
from crawler.engine.notebook import acquaintances, obstacles, spots
from crawler.engine.party import languages
from crawler.world import grid, terrain


class Lead(NamedTuple):
    sort: str
    """Such as `locked`, `script` or `stairs`."""
    what: Word
    about: Word
    spot: Spot
    ready: Word = ""
    """What the party now has for it, if it has what is needed."""


def leads(ctx: Context) -> list[Lead]:
    """Tasks come first, and then people, bodies and each level in turn."""
    found = [*_tasks(ctx), *_things_to_say(ctx), *_bodies(ctx)]
    for level in ctx.sites:
        if level in ctx.state.charts and not ctx.sites[level].outdoors:
            found += _on_level(_looking_at(ctx, level))
            found += (_obstacle(ctx, level, at) for at in obstacles.in_the_way(ctx, level))
    return found


def _looking_at(ctx: Context, level: str) -> Context:
    """A context for reading only, in which another level is the present one."""
    return dataclasses.replace(ctx, state=replace(ctx.state, site=level), query_cache=None)


def _carried(ctx: Context, kind: str, count: int = 1) -> Word:
    """Words for having so many of an item. Blank if the party has not."""
    if not kind or inventory.count_kind(ctx.company, kind) < count:
        return ""
    return say("lead.you_have", item=inventory.label_with_article(ctx.things.items[kind], count))


def _has_become_possible(ctx: Context, choice: Choice | Answer) -> Word:
    """Words for an open choice that asks for an item or for knowledge, if the party has that.

    Being able to afford something is no news.
    """
    if choice.needs and not questions.is_a_purchase(ctx, choice):
        have = _carried(ctx, choice.needs, max(1, choice.spends))
        return say("lead.can_with", have=have, label=choice.label) if have else ""
    return say("lead.can", label=choice.label) if choice.is_earned else ""


def _tasks(ctx: Context) -> Iterator[Lead]:
    for name, spot in ctx.state.notebook.tasks.items():
        task = ctx.adventure.tasks[name]
        if not task.is_closed(ctx.state.flags):
            giver = acquaintances.giver_of(ctx, task)
            about = say("lead.promised", text=task.text, who=giver) if giver else task.text
            yield Lead("task", task.name, about, spot, _carried(ctx, task.needs))


def _obstacle(ctx: Context, level: str, at: Pos) -> Lead:
    sort = terrain.NAMES[grid.cell(ctx.state.charts[level].seen, at)]
    tools = {"drop": ["rope"], "cave_in": list(ctx.tuning.hardships.spadework)}.get(sort, [])
    found = next(filter(None, (inventory.find_tool(ctx, tool) for tool in tools)), None)
    ready = _carried(ctx, found[1].kind) if found else ""
    return Lead(sort, say(f"terrain.{sort}"), say(f"lead.{sort}"), spots.on_level(ctx, level, at), ready)


def is_gone(ctx: Context, kind: str) -> bool:
    """Whether someone has been killed by the party, or sent away by what it did."""
    species = ctx.things.monsters[kind]
    was_killed = species.proper and lore.of(ctx, kind).slain > 0
    return was_killed or not {kind, *species.tags}.isdisjoint(ctx.state.departed)


def _things_to_say(ctx: Context) -> Iterator[Lead]:
    for kind, person in ctx.state.notebook.people.items():
        if is_gone(ctx, kind):
            continue
        for topic in ctx.things.monsters[kind].topics:
            is_new = requirements.holds(ctx, topic) and topic.label not in person.dealings
            if is_new and (ready := _has_become_possible(ctx, topic)):
                yield Lead("topic", person.name, say("lead.topic"), person.spot, ready)


def _bodies(ctx: Context) -> Iterator[Lead]:
    for who in (*ctx.state.party, *ctx.state.fallen):
        chart = ctx.state.charts.get(who.site)
        if not chart or ctx.sites[who.site].outdoors or who.carried_by or (who.death and who.death.buried):
            continue
        # One who has been struck from the roll is worth the walk only for what lies with them.
        has_things = who.items or chart.notes.get(who.at, Note()).pile
        is_lead = has_things if who in ctx.state.fallen else who.abandoned
        if is_lead:
            what = say("lead.body" if who.death else "lead.left_behind", who=who.name)
            yield Lead("body", what, say("lead.left_here"), spots.on_level(ctx, who.site, who.at))


def _on_level(ctx: Context) -> Iterator[Lead]:
    level = ctx.state.site
    for at, note in sorted(ctx.chart.notes.items()):
        spot = spots.on_level(ctx, level, at)
        if note.fastening in ("locked", "stuck"):
            key = _carried(ctx, ctx.site.closure(at).key) if note.fastening == "locked" else ""
            what = say(f"name.{note.fastening}", what=mapping.closure_name(ctx, at))
            text = doors.ways_past_a_lock(ctx, at) if note.fastening == "locked" else say("lead.stuck")
            yield Lead(note.fastening, what, text, spot, key)
        elif note.chest == "shut":
            yield Lead("chest", mapping.closure_name(ctx, at), say("lead.chest"), spot)
        if note.treasure and note.pile:
            yield Lead("treasure", listed(note.pile), say("lead.treasure"), spot)
        if note.feature and note.visited and (feature := ctx.site.place(at).feature):
            yield from _at_feature(ctx, at, feature, spot)
        if _is_untaken_flight(ctx, at, note):
            what = say(f"terrain.{terrain.NAMES[grid.cell(ctx.chart.seen, at)]}")
            yield Lead("stairs", what, say("lead.stairs"), spot)
    for at in grid.find(ctx.chart.seen, terrain.FOUND_DOOR):
        yield Lead("secret", say("lead.secret_door"), say("lead.secret"), spots.on_level(ctx, level, at))


def _is_untaken_flight(ctx: Context, at: Pos, note: Note) -> bool:
    is_charted = grid.cell(ctx.chart.seen, at) in terrain.STAIRS
    return is_charted and bool(ctx.site.stairs.get(at)) and not note.travelled


def _at_feature(ctx: Context, at: Pos, feature: Feature, spot: Spot) -> Iterator[Lead]:
    if feature.writing and not ctx.was_done(at, "read"):
        language = ctx.things.languages[feature.writing.language].name
        readers = languages.readers(ctx, feature.writing.language)
        is_foreign = ctx.things.languages[feature.writing.language].distance != "local"
        reader = say("lead.reader", who=readers[0].name) if readers and is_foreign else ""
        yield Lead("script", feature.name, say("lead.script", language=language), spot, reader)
    choices = enumerate(feature.choices)
    left = [
        choice
        for n, choice in choices
        if requirements.holds(ctx, choice) and not ctx.was_done(at, "choice", n)
    ]
    if ready := next(filter(None, (_has_become_possible(ctx, choice) for choice in left)), ""):
        yield Lead("choice", feature.name, say("lead.more_to_do"), spot, ready)
    elif any(choice.needs and not _carried(ctx, choice.needs, max(1, choice.spends)) for choice in left):
        yield Lead("choice", feature.name, say("lead.needs_something"), spot)
    elif left and not any(ctx.was_done(at, "choice", n) for n in range(len(feature.choices))):
        yield Lead("choice", feature.name, _untried(left), spot)


def _untried(choices: list[Choice]) -> Phrase:
    return say("lead.untried", labels=listed(say("lead.quoted", label=choice.label) for choice in choices))
