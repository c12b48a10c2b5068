"""Checking a save as it is opened, so that a damaged one fails then and not in the middle of play."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.core.records import copy_of
from crawler.engine import game, scene
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.loading import references
from crawler.loading.validation import did_you_mean
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.world import terrain


def check(session: Session) -> None:
    """Raises `InputError` for what is found wrong, or whatever the engine raises on trying the state."""
    ctx = session.ctx
    state = ctx.state
    if not (state.pending or session.over):
        raise InputError(t("session.damage.no_decision"))
    if not state.party or not session.setup.party:
        raise InputError(t("session.damage.no_party"))
    for _, message in references.resolve(ctx.adventure, ctx.rules, ctx.adventure):
        raise InputError(message)
    _check_levels(ctx)
    for left in state.elsewhere.values():
        _check_known("edition", str(left.edition), [str(number) for number in range(len(session.editions))])
    # The first party is of the first adventure, whose ids mean nothing in a later one.
    first_party = [] if state.adventure else session.setup.party
    for who in (*first_party, *state.party, *state.fallen, *state.monsters, *state.town.candidates):
        _check_creature(ctx, who)
    for who in (*state.party, *state.monsters):
        _check_known("level", who.site, state.sites)
        _check_cells(ctx, who.site, [who.at])
    for monster in state.monsters:
        _check_known("monster", monster.kind, ctx.things.monsters)
    for band in (*(who.band for who in state.monsters), *(state.fight.bands if state.fight else ())):
        _check_known("band", str(band), [str(known.id) for known in state.bands])
    _check_items(ctx, [*state.town.strongbox, *state.journey.baggage])
    for animal in state.journey.animals:
        _check_known("animal", animal, ctx.tuning.wilds.animals)
    session.view()
    options = session.options()
    scene.scene(ctx)
    if state.stack and options:
        # Unfinished steps can be judged only by running them, on a copy.
        game.submit(replace(ctx, state=copy_of(state), events=[]), options[0].command)


def _check_known(sort: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        what = t(f"session.damage.what.{sort}")
        raise InputError(t("session.damage.unknown", what=what, name=name, hint=did_you_mean(name, known)))


def _check_cells(ctx: Context, site: str, cells: Iterable[Pos]) -> None:
    rows = ctx.sites[site].cells
    for x, y in cells:
        if not (0 < y < len(rows) - 1 and 0 < x < len(rows[0]) - 1):
            raise InputError(t("session.damage.outside", x=x, y=y, level=site))


def _check_levels(ctx: Context) -> None:
    state = ctx.state
    _check_known("level", state.site, state.sites)
    for name, site in state.sites.items():
        _check_known("level", name, ctx.sites)
        _check_known("chart", name, state.charts)
        chart = state.charts[name]
        shape = list(map(len, ctx.sites[name].cells))
        layers = (site.cells, chart.seen, chart.ink, chart.walked, chart.searched)
        if any(list(map(len, layer)) != shape for layer in layers):
            raise InputError(t("session.damage.wrong_size", level=name))
        for glyph in sorted(set("".join(site.cells))):
            _check_known("terrain", glyph, terrain.NAMES)
        _check_items(ctx, (item for pile in site.piles.values() for item in pile))
    if not state.trail:
        raise InputError(t("session.damage.no_trail"))
    _check_cells(ctx, state.site, state.trail)


def _check_items(ctx: Context, items: Iterable[Item]) -> None:
    for item in items:
        _check_known("item", item.kind, ctx.things.items)
        for spell in item.charm.spells if item.charm else ():
            _check_known("spell", spell, ctx.things.spells)
        if item.count < 1 or (item.lit_until and not ctx.kind_of(item).light):
            raise InputError(t("session.damage.bad_item", id=item.id, kind=item.kind))


def _check_creature(ctx: Context, who: Creature) -> None:
    _check_items(ctx, who.items)
    for kind in who.supplies:
        _check_known("item", kind, ctx.things.items)
    for spell in who.spells:
        _check_known("spell", spell, ctx.things.spells)
    for condition in who.conditions:
        _check_known("condition", condition.kind, ctx.things.conditions)
    if who.is_hero:
        if not 1 <= who.level <= ctx.rules.top_level():
            raise InputError(t("session.damage.bad_level", who=who.name, level=who.level))
        ctx.rules.describe(who)
