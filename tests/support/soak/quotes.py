"""Holds a command to its quote: the time, speed, price and XP that the player was shown.

A quote may miss only for a reason that is named here, and that the log has told.
"""

from collections.abc import Iterator

from crawler.core.clock import DAY, TURN
from crawler.core.phrase import Phrase
from crawler.engine import game
from crawler.engine.dungeon import searching
from crawler.engine.effects.typed_words import WordWanted
from crawler.engine.game import Option
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.party import expedition
from crawler.engine.wilderness import geography
from crawler.world import grid, terrain
from tests.support.soak.invariants import Broken, is_awaiting_a_die, phrases
from tests.support.soak.ledger import in_copper

ROUNDING = 1
"""Seconds. A step's fraction of a second is carried over to the next."""
OPEN_ENDED = ("explore", "rest")
"""Only these may take more than a turn with no time quoted. Rest gives its days with its price."""
PROJECTS = ("work", "consecrate", "ward")
"""Their time is that of one member's work, which goes on while the company does other things."""
ARRIVALS = ("stop.arrived", "stop.home")
STOPS = ("stop.", "room", "prose", "notice.", "camp.broken", "wild.forages")
"""Besides any alert, these may end an activity early."""
CHANGES_OF_PACE = (
    "harm.",
    "carry.",
    "map.fading",
    "light.out",
    "light.darkness",
    "fragile.breaks",
    "stumble.hurt",
    "wild.astray",
)
"""These change who walks, how fast, or by what map. With everyone down, the clock runs until one wakes."""
CHANGES_OF_BILL = ("retainer.unpaid", "harm.dies", "home.rough")
RELAPSES = ("harm.weakened", "harm.condition", "harm.hurt", *CHANGES_OF_BILL)


def _carried_coins(ctx: Context) -> int:
    kinds = [(ctx.kind_of(item), item.count) for _, item in inventory.carried(ctx.state.party)]
    return sum(kind.worth * count for kind, count in kinds if kind.bulk == "coin")


def _doors_left_open(ctx: Context) -> int:
    """Those that the party's map shows shut, and that something has opened since. A quote cannot know."""
    if not ctx.on_a_map:
        return 0
    shut = grid.find(ctx.chart.seen, terrain.SHUT_DOORS)
    return sum(grid.cell(ctx.here.cells, at) == terrain.OPEN_DOOR for at in shut)


class Promise:
    """Made just before a command is sent, and checked just after."""

    def __init__(self, ctx: Context, option: Option) -> None:
        state = ctx.state
        self.ctx = ctx
        self.command = option.command
        self.verb = option.command["do"]
        self.quote = option.quote
        self.clock = state.clock
        self.bank = state.bank
        self.coins = _carried_coins(ctx)
        self.was_fighting = bool(state.fight)
        self.was_lost = state.journey.at != state.journey.believed or bool(state.journey.astray)
        self.miles = geography.miles_a_day(ctx) if self.quote.rule == "wild.travel" else 0
        self.searchers = len(searching.searchers(ctx)) if self.verb == "search" else 0
        self.idle = [who for who in state.party if not who.project]
        self.unknown_savings = _doors_left_open(ctx) * ctx.tuning.seconds["door"]
        self.events: list[Event] = []
        self._check_advice()

    def _check_advice(self) -> None:
        """Whoever is said to be able to prepare spells must be."""
        advice = self._detail("unprepared")
        names = advice.params["who"] if advice else []
        for name in names:
            requests = [{"do": "prepare", "who": who.id} for who in self.ctx.state.party if who.name == name]
            if not any(isinstance(game.consider(self.ctx, request), Option) for request in requests):
                raise Broken("advice", f"{name} is said to be able to prepare spells, and cannot")

    def check(self, events: list[Event]) -> list[str]:
        """Raises `Broken`, or returns the kinds of quote that there were to check."""
        self.events = events
        was_only_warned = self._told("stop.deadly") and self.ctx.state.clock == self.clock
        if was_only_warned or is_awaiting_a_die(self.ctx):
            return []
        checked = []
        for name, comparisons in (
            ("time", self._time),
            ("speed", self._speed),
            ("price", self._price),
            ("xp", self._xp),
        ):
            for quoted, happened, is_kept in comparisons():
                if not is_kept:
                    told = ", ".join(sorted({event.kind for event in events}))
                    raise Broken(name, f"{self.verb} quoted {quoted}, and it came to {happened} ({told})")
                checked.append(name)
        return checked

    def _told(self, *kinds: str) -> bool:
        return any(event.is_listed(kinds) for event in self.events)

    def _detail(self, key: str) -> Phrase | None:
        return next((phrase for phrase in phrases([self.quote]) if phrase.key == f"detail.{key}"), None)

    # Each of these yields what was quoted, what happened, and whether that keeps the promise.

    def _time(self) -> Iterator[tuple[object, object, bool]]:
        state = self.ctx.state
        quoted = self.quote.seconds
        taken = state.clock - self.clock
        if self.verb in PROJECTS:
            # Whoever assists is busy for as long as the maker is.
            (until,) = {who.project.until for who in self.idle if who.project}
            taken = until - self.clock
        elif (force := self._detail("force")) and not self.was_fighting:
            tries = sum(event.is_listed(("door.holds", "door.forced")) for event in self.events)
            quoted *= min(max(1, tries), force.params["n"])
            if self._detail("stays_open") and self._told("door.wedged_open"):
                quoted += self.ctx.tuning.seconds["spike"]
        if about := self._detail("about"):
            nights = state.clock // DAY - self.clock // DAY
            # Rest is quoted for average luck.
            is_close = abs(nights - about.params["n"]) <= max(2, about.params["n"] // 3)
            yield f"about {about.params['n']} days", nights, is_close or self._told(*RELAPSES)
        elif self.verb != "force" and (
            self._told("door.holds", "door.forced") or self._detail("doors_in_doubt")
        ):
            # A walk is quoted for average luck at the doors that it forces, and each heave takes a turn.
            heaves = sum(event.is_listed(("door.holds", "door.forced")) for event in self.events)
            yield f"{heaves} turns at doors", taken, self.was_fighting or taken >= heaves * TURN
        elif quoted:
            saved = self.unknown_savings if self.verb in ("home", "travel", "collect") else 0
            is_exact = -ROUNDING - saved <= taken - quoted <= ROUNDING
            is_cut_short = taken < quoted and self._was_stopped()
            yield f"{quoted} s", taken, is_exact or is_cut_short or self._pace_changed()
        elif taken > TURN and self.verb not in OPEN_ENDED and not self.verb.startswith("ref."):
            yield "no time", taken, self._pace_changed()

    def _was_stopped(self) -> bool:
        # A password's time is spent once the word has been given.
        if isinstance(self.ctx.state.pending, WordWanted):
            return True
        is_alarmed = any(event.alert and not event.is_listed(["home.tally"]) for event in self.events)
        arrivals = sum(event.is_listed(ARRIVALS) for event in self.events)
        # A party that fetches a hoard arrives there first, and has the walk home still to make.
        walks = 2 if self._told("stop.at_the_hoard") else 1
        return (is_alarmed or self._told(*STOPS)) and arrivals < walks

    def _pace_changed(self) -> bool:
        if self.was_fighting or self.ctx.state.fight or self._told("fight.round", *CHANGES_OF_PACE):
            return True
        # A spent torch can lighten someone's load enough for them to join a search.
        if self.searchers and self._told("light.replaced", "light.refilled"):
            return self.searchers != len(searching.searchers(self.ctx))
        return bool(self.miles) and self._journey_changed()

    def _journey_changed(self) -> bool:
        """The party is lost, or a morning has brought bad weather or a different load."""
        if self.was_lost or self._told("wild.course_lost"):
            return True
        mornings = [event.phrase.params for event in self.events if event.kind == "wild.morning"]
        fair = geography.fair_weather(self.ctx).name
        if any(morning["weather"] != fair for morning in mornings):
            return bool(self._detail("if_fair"))
        miles = [float(morning["miles"]) for morning in mornings]
        return bool(mornings) and {*miles, geography.miles_a_day(self.ctx)} != {self.miles}

    def _speed(self) -> Iterator[tuple[object, object, bool]]:
        ctx = self.ctx
        speed = encumbrance.party_speed(ctx)
        is_excused = self._told("harm.", "light.", "fight.") or (self.verb == "take" and self._was_stopped())
        if said := self._detail("speed") or self._detail("speed_same"):
            quoted = said.params["after"]
            yield f"{quoted} ft", speed, (quoted == speed and self.quote.speed in (None, speed)) or is_excused
        if said and self.verb == "buy" and ctx.things.items[self.command["kind"]].armour:
            quoted = (self._detail("speed_worn") or said).params["after"]
            if (worn := self._speed_in_new_armour()) is not None:
                yield f"{quoted} ft in armour", worn, quoted == worn
        if self.verb == "pace":
            quoted = self.quote.label.params["feet"]
            speed = encumbrance.party_combat_speed(ctx) if ctx.state.hurrying else speed
            yield f"{quoted} ft", speed, quoted == speed or is_excused

    def _speed_in_new_armour(self) -> int | None:
        """By the quote for putting it on, which is itself checked whenever armour is put on."""
        buyers = [who for who in self.ctx.walkers if who.name == self.quote.label.params["who"]]
        for _, item in inventory.carried(buyers if len(buyers) == 1 else []):
            if item.kind == self.command["kind"]:
                wearing = game.consider(self.ctx, {"do": "stow", "item": item.id, "slot": "worn"})
                if isinstance(wearing, Option):
                    return wearing.quote.speed
        return None

    def _price(self) -> Iterator[tuple[object, object, bool]]:
        state = self.ctx.state
        # Whoever falls or deserts takes their own load of coin out of the count.
        lost_a_bearer = self._told("harm.", "retainer.deserts")
        if self._told("meet.pays") or (self.command.get("drop") == "coin" and not lost_a_bearer):
            quoted = in_copper(self.quote.label.params["price"])
            paid = self.coins - _carried_coins(self.ctx)
            yield f"{quoted} cp", paid, quoted == paid
        price = next((phrase for phrase in phrases(self.quote.cost) if "sp" in phrase.params), None)
        if not price or self._detail("bill_unmet"):
            return
        quoted = -in_copper(price) if self._detail("earns") else in_copper(price)
        wages = [event.phrase.params["price"] for event in self.events if event.kind == "d12.earns"]
        paid = self.bank + sum(map(in_copper, wages)) - state.bank
        if self.verb in ("buy", "sell") and not state.home:
            # A shop in the dungeon deals in the coin that the party carries.
            paid += self.coins - _carried_coins(self.ctx)
        if (about := self._detail("about")) and about.params["n"]:
            quoted = quoted // about.params["n"] * (state.clock // DAY - self.clock // DAY)
        yield f"{quoted} cp", paid, quoted == paid or self._told(*CHANGES_OF_BILL)

    def _xp(self) -> Iterator[tuple[object, object, bool]]:
        ctx = self.ctx
        quoted = self.quote.label.params.get("xp")
        if quoted is None or ctx.state.wiped:
            return
        tallies = [event.phrase.params for event in self.events if event.kind == "home.tally"]
        if tallies:
            xp = tallies[0]["treasure"] + tallies[0]["foes"]
        else:
            xp = expedition.treasure_xp(ctx) + ctx.state.foe_xp
        yield f"{quoted} XP", xp, quoted == xp or self._told("retainer.absconds")
