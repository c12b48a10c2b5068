"""What the party can be told to do on the region map."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from crawler.core.clock import DAY, span
from crawler.core.geometry import DIRECTIONS, Direction, Pos, step
from crawler.core.phrase import Phrase, say
from crawler.core.rolls import Check, Roll, amount, terms
from crawler.engine.after_action import TakeStock
from crawler.engine.creatures import conditions
from crawler.engine.items import inventory, inventory_commands
from crawler.engine.map import walking_commands
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Study
from crawler.engine.model.ruleset import Challenge
from crawler.engine.party import waking
from crawler.engine.party.skill_checks import best_at
from crawler.engine.town import facilities
from crawler.engine.wilderness import animals, daily_routine, geography, random_encounters, travel


class RegionStep(Command, tag="move"):
    """Travels one cell of the region map."""

    group: ClassVar[str] = "step"
    dir: Direction

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(direction) for direction in DIRECTIONS]

    def _goal(self, ctx: Context) -> Pos:
        return step(geography.believed_position(ctx), self.dir)

    def check(self, ctx: Context) -> None:
        walking_commands.check_can_move(ctx)
        if not geography.land_of(ctx).country(self._goal(ctx)):
            raise Refused("blocked")

    def quote(self, ctx: Context) -> Quote:
        goal = self._goal(ctx)
        label = say("option.move", way=say(f"compass.{self.dir}"))
        return replace(geography.quote_trip(ctx, label, goal, path=[goal]), at=None)

    def run(self, ctx: Context) -> None:
        ctx.push(travel.FollowRoute([self._goal(ctx)]))


class RegionTravel(Command, tag="travel"):
    """Travels `to` a cell of the region map, by the quickest way."""

    to: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        goals = dict.fromkeys([ctx.state.journey.goal, *geography.known_sites(ctx)])
        return [cls(at) for at in goals if at]

    def check(self, ctx: Context) -> None:
        walking_commands.check_can_move(ctx)
        if not geography.route(ctx, self.to):
            raise Refused("already_there")

    def quote(self, ctx: Context) -> Quote:
        key = "option.travel_on" if self.to == ctx.state.journey.goal else "option.journey"
        return geography.quote_trip(ctx, say(key, name=geography.place_name(ctx, self.to)), self.to)

    def run(self, ctx: Context) -> None:
        travel.head_for(ctx, self.to)


class ReturnToTown(Command, tag="home"):
    def check(self, ctx: Context) -> None:
        if geography.route(ctx, geography.land_of(ctx).town):
            walking_commands.check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.return", name=facilities.name(ctx))
        return geography.quote_trip(ctx, label, geography.land_of(ctx).town)

    def run(self, ctx: Context) -> None:
        travel.head_for(ctx, geography.land_of(ctx).town, go_in=True)


class GoIn(Command, tag="stairs"):
    def check(self, ctx: Context) -> None:
        at = geography.believed_position(ctx)
        if at not in geography.known_sites(ctx) and at != geography.land_of(ctx).town:
            raise Refused("no_site")

    def quote(self, ctx: Context) -> Quote:
        at = geography.believed_position(ctx)
        return Quote(say("option.enter", name=geography.place_name(ctx, at)), at=at)

    def run(self, ctx: Context) -> None:
        travel.go_in(ctx)


class CampOutdoors(Command, tag="camp"):
    """Camps until morning, or with `day` for a whole day's rest. With `prepare`, spells follow it."""

    day: bool = False
    prepare: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(day, prepare=bool(cls(day, prepare=True)._study(ctx))) for day in (False, True)]

    def _seconds(self, ctx: Context) -> int:
        return geography.until_morning(ctx, ctx.state.clock) + (self._nights(ctx) - 1) * DAY

    def _study(self, ctx: Context) -> Study | None:
        return waking.study(ctx, ctx.state.clock + self._seconds(ctx), is_wanted=self.prepare)

    def _nights(self, ctx: Context) -> int:
        return 2 if self.day and geography.until_morning(ctx, ctx.state.clock) < DAY else 1

    def quote(self, ctx: Context) -> Quote:
        nights = self._nights(ctx)
        meals = len(ctx.company) * nights
        food = say("detail.food", n=min(meals, inventory.count_sustenance(ctx, "food")), of=meals)
        label = say("option.rest_a_day" if self.day else "option.halt")
        quote = Quote(label, self._seconds(ctx), detail=[food], rule="heal.rest")
        return waking.with_study(quote, self._study(ctx))

    def run(self, ctx: Context) -> None:
        if self._study(ctx):
            waking.study_afterwards(ctx)
        ctx.emit("wild.halts", rule="heal.rest")
        for _ in range(self._nights(ctx)):
            ctx.push(travel.CampOvernight(), TakeStock())


class HuntingWeapon(NamedTuple):
    bonus: int
    ammo: str = ""


def _hunting_weapon(ctx: Context, who: Creature) -> HuntingWeapon:
    """The best that they have: one that shoots, or else one that is thrown, or else none."""
    wilds = ctx.tuning.wilds
    choices = [HuntingWeapon(wilds.no_missile)]
    for item in who.items:
        ammo = ctx.rules.ammunition(ctx.kind_of(item))
        if ammo == "":
            choices.append(HuntingWeapon(wilds.poor_missile))
        elif ammo and inventory.find_kind([who], ammo):
            choices.append(HuntingWeapon(0, ammo))
    return max(choices)


def _best_hunter(ctx: Context, at: Pos) -> tuple[Creature, Check]:
    plenty = geography.terrain(ctx, at).forage
    tries = (
        Challenge("bushcraft", who, aids=terms(terrain=plenty, weapon=_hunting_weapon(ctx, who).bonus))
        for who in ctx.walkers
    )
    best = best_at(ctx, tries)
    assert best
    who, check = best
    return who, replace(check, rule=ctx.cite("wild.forage"))


def _forage_roll(ctx: Context, label: str, dice: str) -> Roll:
    return ctx.roll(amount(ctx.cite("wild.forage"), say(f"roll.{label}"), dice), "wild")


def _spend_ammunition(ctx: Context, who: Creature, ammo: str) -> None:
    shots = _forage_roll(ctx, "ammunition", ctx.tuning.wilds.forage_ammo)
    spent = min(shots.total, inventory.count_kind([who], ammo))
    inventory.use_up(ctx, ammo, spent, [who])
    name = inventory.label_with_article(ctx.things.items[ammo], spent)
    ctx.emit("wild.shoots", rule="wild.forage", rolls=[shots], tone="quiet", who=who.name, ammo=name)


class Forage(Command, tag="forage"):
    """Rule `wild.forage`: once a day, the best hunter spends a day's march on it, or less with luck.

    What is left of a hunt at nightfall comes out of tomorrow's march.
    """

    def check(self, ctx: Context) -> None:
        journey = ctx.state.journey
        tried = journey.day == ctx.state.clock // DAY and "forage" in journey.checked
        if tried or not geography.daylight_left(ctx):
            raise Refused("too_late")
        _, check = _best_hunter(ctx, geography.believed_position(ctx))
        if not check.chance():
            raise Refused("no_chance")

    def quote(self, ctx: Context) -> Quote:
        who, check = _best_hunter(ctx, geography.believed_position(ctx))
        detail: list[str | Phrase] = [say("detail.forage", dice=ctx.tuning.wilds.forage_food)]
        if overrun := geography.march_seconds(ctx) - geography.daylight_left(ctx):
            detail.append(say("detail.forage_tomorrow", time=span(overrun)))
        return Quote(
            say("option.forage", who=who.name),
            seconds=geography.daylight_left(ctx),
            chance=check.chance(),
            detail=detail,
            rule="wild.forage",
        )

    def run(self, ctx: Context) -> None:
        daily_routine.begin_day(ctx)
        daily_routine.first_today(ctx, "forage")
        wilds = ctx.tuning.wilds
        who, check = _best_hunter(ctx, geography.position(ctx))
        roll = ctx.roll(check, "wild", purpose="forage")
        if ammo := _hunting_weapon(ctx, who).ammo:
            _spend_ammunition(ctx, who, ammo)
        seconds = geography.march_seconds(ctx)
        if roll.passed:
            food = _forage_roll(ctx, "food", wilds.forage_food)
            saved = _forage_roll(ctx, "day_saved", wilds.forage_quarters)
            seconds -= seconds * saved.total // saved.check.sides
            animals.stow_anywhere(ctx, wilds.forage_item, food.total)
            ctx.emit(
                "wild.forages",
                rule="wild.forage",
                rolls=[roll, food, saved],
                tone="good",
                who=who.name,
                n=food.total,
                saved=100 * saved.total // saved.check.sides,
            )
        else:
            ctx.emit("wild.finds_nothing", rule="wild.forage", rolls=[roll], who=who.name)
        today = min(seconds, geography.daylight_left(ctx))
        ctx.state.journey.owed = seconds - today
        geography.spend_daylight(ctx, today)
        random_encounters.check(ctx)


class AbandonItem(inventory_commands.DropItem, tag="drop"):
    """What is dropped in open country is gone."""

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        name = inventory.name_of(ctx, inventory.remove(ctx, who.items, item, self.count))
        ctx.emit("wild.abandons", rule="load.points", who=who.name, item=name)


class AbandonToMove(AbandonItem, inventory_commands.DropToMove, tag="shed"):
    """`drop` in open country, listed among the actions when someone is too laden to move."""

    group: ClassVar[str] = "act"


class LeaveEncounter(Command, tag="home"):
    """Leaves the ground of an encounter, for the region map."""

    def check(self, ctx: Context) -> None:
        walking_commands.check_can_move(ctx)
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")

    def quote(self, ctx: Context) -> Quote:
        detail = geography.who_is_left_behind(ctx)
        drawbacks = {Drawback.ABANDONS_COMPANIONS} if detail else set()
        if ctx.here.piles:
            detail.append(say("detail.leaves_things"))
        return Quote(say("option.press_on"), detail=detail, rule="wild.travel", drawbacks=drawbacks)

    def run(self, ctx: Context) -> None:
        travel.return_to_region(ctx)


class Dismount(Command, tag="dismount"):
    """In a fight, the member whose turn it is dismounts. Otherwise everyone does."""

    def _riders(self, ctx: Context) -> list[Creature]:
        members = [ctx.actor] if ctx.state.fight else ctx.walkers
        return [who for who in members if conditions.has_condition(who, animals.MOUNTED)]

    def check(self, ctx: Context) -> None:
        if not self._riders(ctx):
            raise Refused("not_mounted")
        if ctx.state.fight:
            ctx.rules.action_cost(ctx, ctx.actor, "door")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.dismount"), rule="fight.mounted")

    def run(self, ctx: Context) -> None:
        if ctx.state.fight:
            ctx.rules.pay_for_action(ctx, ctx.actor, "door")
        for who in self._riders(ctx):
            conditions.cure(ctx, who, animals.MOUNTED)
