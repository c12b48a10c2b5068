"""What a referee chooses from: settings, monsters and items, targets, secrets and earlier moments."""

from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from crawler.core.geometry import Pos, distance, nearest_first, within
from crawler.core.phrase import Phrase
from crawler.engine import scene
from crawler.engine.game import Option, Request
from crawler.engine.map import mapping
from crawler.engine.model.events import Event
from crawler.engine.model.referee_state import TableDice
from crawler.engine.monsters import monsters
from crawler.engine.referee import referee_commands, true_map
from crawler.frontend import creatures, situation
from crawler.frontend.creatures import Someone
from crawler.session.session import Session
from crawler.text.catalogue import sentence
from crawler.world import grid, terrain

PLACING_RANGE = 3
"""How many cells from the actor `placed_nearby` looks."""


class RefereeSettings(Struct, frozen=True):
    table_dice: str
    next_table_dice: str
    """What the switch for real dice moves on to."""
    stepping: bool
    monsters_by_hand: bool
    set_dice: list[int]
    """The faces that are waiting to be rolled."""
    table_options: dict[str, str]


class CatalogueEntry(Struct, frozen=True):
    """A kind of monster, item or condition."""

    id: str
    name: str
    text: str
    is_relic: bool = False


class RefereeTarget(Struct, frozen=True):
    who: Someone
    hp: int
    max_hp: int
    conditions: list[CatalogueEntry]

    def usual_points(self, verb: str) -> int:
        """What to `heal` or `wound` by, if the referee names no number."""
        return max(1, self.max_hp - self.hp) if verb == "heal" else 1


class ListedSecret(Struct, frozen=True):
    where: Phrase
    text: str


class PastDecision(Struct, frozen=True):
    decisions_back: int
    headline: Event
    events: list[Event]


def is_referee_command(request: Request) -> bool:
    return str(request.get("do")).startswith(referee_commands.PREFIX)


def settings(session: Session) -> RefereeSettings:
    state = session.ctx.state
    chosen = state.referee
    choices = get_args(TableDice)
    following = choices[(choices.index(chosen.table_dice) + 1) % len(choices)]
    return RefereeSettings(
        table_dice=chosen.table_dice,
        # While a roll is being asked for, the only change that makes sense is to stop asking.
        next_table_dice="off" if situation.mode(session) == "dice" else following,
        stepping=chosen.stepping,
        monsters_by_hand=chosen.puppets,
        set_dice=[die.face for die in chosen.set_dice],
        table_options=dict(state.options),
    )


def monster_kinds(session: Session) -> list[CatalogueEntry]:
    return [CatalogueEntry(key, kind.name, kind.text) for key, kind in session.ctx.things.monsters.items()]


def item_kinds(session: Session) -> list[CatalogueEntry]:
    kinds = session.ctx.things.items
    return [CatalogueEntry(key, kind.name, kind.text, bool(kind.relic)) for key, kind in kinds.items()]


def condition_kinds(session: Session) -> list[CatalogueEntry]:
    return [CatalogueEntry(key, kind.name, kind.text) for key, kind in session.ctx.things.conditions.items()]


def level_names(session: Session) -> Mapping[str, str]:
    """The dungeon levels that the party can be sent to, by id."""
    return {site.id: site.level.name or site.id for site in session.ctx.sites.values() if not site.outdoors}


def targets(session: Session, *, secrets: bool) -> list[RefereeTarget]:
    """The living party, and then the monsters from the nearest. With `secrets`, unseen monsters too."""
    ctx = session.ctx
    everyone = [who for who in ctx.state.party if not who.death]
    if ctx.on_a_map:
        others = ctx.monsters if secrets else monsters.perceived(ctx)
        everyone += sorted(others, key=lambda who: distance(who.at, ctx.leader.at))
    kinds = {kind.id: kind for kind in condition_kinds(session)}
    return [
        RefereeTarget(
            creatures.someone(session, who), who.hp, who.max_hp, [kinds[each.kind] for each in who.conditions]
        )
        for who in everyone
    ]


def placed_nearby(session: Session, request: Request) -> Request:
    """The request with `at` set to the nearest free cell that will do, or else to one that is refused."""
    ctx = session.ctx
    origin = ctx.actor.at
    taken = {who.at for who in (*ctx.walkers, *ctx.monsters)}
    free = [at for at in nearest_first(origin, within(origin, PLACING_RANGE)) if at not in taken]
    tries = [{**request, "at": at} for at in free or [origin]]
    return next((each for each in tries if isinstance(session.consider(each), Option)), tries[0])


def secrets_of_level(session: Session) -> list[ListedSecret]:
    """What is on this level that the party does not know of, nearest first."""
    ctx = session.ctx
    if not ctx.on_a_map:
        return []
    cells = {*ctx.site.places, *ctx.here.piles, *ctx.here.fastenings, *(who.at for who in ctx.monsters)}
    cells.update(grid.find(ctx.here.cells, terrain.SECRET_DOOR))
    found = []
    for at in nearest_first(ctx.actor.at, cells):
        if text := _unknown_at(session, at):
            found.append(ListedSecret(mapping.whither(ctx, at), text))
    return found


def _unknown_at(session: Session, at: Pos) -> str:
    known = scene.describe(session.ctx, at)
    unknown = [line for line in true_map.insights(session.ctx, at) if line not in known]
    return " ".join(map(sentence, unknown))


def past_decisions(session: Session) -> list[PastDecision]:
    """The recent decisions that brought any news, latest first."""
    found = []
    for decisions_back, moment in enumerate(reversed(session.events_by_command), 1):
        if events := session.shown(moment):
            headline = next((event for event in events if event.rolls or event.alert), events[0])
            found.append(PastDecision(decisions_back, headline, events))
    return found
