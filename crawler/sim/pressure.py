"""How hard each trip pressed the party: its load, its light, its fights, and what stood in its way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import mean, median

from msgspec import Struct

from crawler.core.clock import HOUR, MINUTE
from crawler.core.geometry import Pos
from crawler.engine.items import encumbrance, loot_commands
from crawler.engine.map import lighting, torches
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.fight_state import Fight
from crawler.sim.seat import BotSeat


@dataclass
class TripRecord:
    way_out_seconds: int = 0
    """The longest that the way out was, at the speed of that moment."""
    load_bit: bool = False
    light_bit: bool = False
    someone_down: bool = False
    doors_forced: int = 0
    secrets_found: int = 0
    traps_met: int = 0
    hp_lost: int = 0
    fight_rounds: list[int] = field(default_factory=list)


class Pressure(Struct):
    """Figures over all trips, as `--json` prints them. One with nothing to measure is None."""

    trips: int
    way_out_minutes: float | None
    load_bit: float | None
    light_bit: float | None
    someone_down: float | None
    doors_forced: float | None
    secrets_found: float | None
    traps_met: float | None
    hp_lost: float | None
    fights: int
    rounds_a_fight: float | None
    over_in_round_one: float | None


def _mean(values: Iterable[float]) -> float | None:
    values = list(values)
    return round(mean(map(float, values)), 3) if values else None


def summarise(trips: Sequence[TripRecord]) -> Pressure:
    rounds = [count for trip in trips for count in trip.fight_rounds]
    ways_out = [trip.way_out_seconds / MINUTE for trip in trips]
    return Pressure(
        trips=len(trips),
        way_out_minutes=round(median(ways_out), 1) if trips else None,
        load_bit=_mean(trip.load_bit for trip in trips),
        light_bit=_mean(trip.light_bit for trip in trips),
        someone_down=_mean(trip.someone_down for trip in trips),
        doors_forced=_mean(trip.doors_forced for trip in trips),
        secrets_found=_mean(trip.secrets_found for trip in trips),
        traps_met=_mean(trip.traps_met for trip in trips),
        hp_lost=_mean(trip.hp_lost for trip in trips),
        fights=len(rounds),
        rounds_a_fight=median(rounds) if rounds else None,
        over_in_round_one=_mean(count == 1 for count in rounds),
    )


def _known_traps(ctx: Context) -> dict[tuple[str, Pos], int]:
    """Each trap that the party knows of, and when it is next armed. That changes whenever it goes off."""
    return {
        (level, at): ctx.state.sites[level].safe_until.get(at, 0)
        for level, chart in ctx.state.charts.items()
        for at, note in chart.notes.items()
        if note.trap
    }


class TripWatcher:
    """Follows one trip from the referee's side. Call `observe` after each command, then `finish`."""

    def __init__(self, ctx: Context) -> None:
        self.record = TripRecord()
        self._traps_before = _known_traps(ctx)
        self._first_speed: int | None = None
        self._heavy_treasure: set[int] = set()
        """The ids of items that were in reach, and that could not be taken at no cost in speed."""
        self._fight: Fight | None = None
        self._hp: dict[int, int] = {}

    def observe(self, ctx: Context, seat: BotSeat) -> None:
        self._count_events(ctx)
        self._count_wounds(ctx)
        self._fight = ctx.state.fight
        if not ctx.on_a_map or ctx.site.outdoors or not ctx.walkers or ctx.state.ending:
            return
        is_dark = not lighting.can_see(ctx) and not lighting.shows_a_light(ctx)
        if is_dark and ctx.state.light != "doused":
            self.record.light_bit = True
        if not ctx.state.fight:
            self.record.light_bit |= torches.seconds_of_light(ctx) <= HOUR
            self.record.way_out_seconds = max(self.record.way_out_seconds, seat.view.exit_seconds or 0)
            self._watch_load(ctx, seat)

    def finish(self, ctx: Context) -> TripRecord:
        piles = [pile for level in ctx.state.sites.values() for pile in level.piles.values()]
        if any(item.id in self._heavy_treasure for pile in piles for item in pile):
            self.record.load_bit = True
        self.record.traps_met = len(_known_traps(ctx).items() - self._traps_before.items())
        return self.record

    def _count_events(self, ctx: Context) -> None:
        for event in ctx.events:
            if event.type is EventType.DOOR_FORCED:
                self.record.doors_forced += 1
            elif event.type is EventType.SECRET_FOUND:
                self.record.secrets_found += 1
            elif event.type is EventType.FIGHT_ENDED:
                rounds = event.phrase.params["n"]
                assert isinstance(rounds, int)
                self.record.fight_rounds.append(rounds)
                self._fight = None
        # A fight that leaves nobody standing ends with no event.
        if self._fight and self._fight is not ctx.state.fight:
            self.record.fight_rounds.append(max(1, self._fight.round))

    def _count_wounds(self, ctx: Context) -> None:
        state = ctx.state
        for who in (*state.party, *state.fallen[state.mourned :]):
            if who.service and who.service.spell:
                continue
            hp = 0 if who.death else max(0, who.hp)
            self.record.hp_lost += max(0, self._hp.get(who.id, hp) - hp)
            is_down = who.death or (who.hp <= 0 and not ctx.is_able(who))
            if is_down and who.id in self._hp:
                self.record.someone_down = True
            self._hp[who.id] = hp

    def _watch_load(self, ctx: Context, seat: BotSeat) -> None:
        speed = encumbrance.party_speed(ctx)
        if self._first_speed is None:
            self._first_speed = speed
        if speed < self._first_speed:
            self.record.load_bit = True
        if self.record.load_bit:
            return
        for at in loot_commands.piles_in_reach(ctx):
            for item in ctx.here.piles[at]:
                if not ctx.kind_of(item).treasure:
                    continue
                option = seat.consider({"do": "take", "item": item.id})
                if option and option.quote.speed is not None and option.quote.speed < speed:
                    self._heavy_treasure.add(item.id)
