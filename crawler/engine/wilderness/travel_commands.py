"""What the party can be told to do on the region map."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.core.clock import DAY
from crawler.core.geometry import DIRECTIONS, Direction, Pos, step
from crawler.core.phrase import listed, say
from crawler.core.rolls import Check, Roll, amount, terms
from crawler.engine.after_action import TakeStock
from crawler.engine.creatures import damage
from crawler.engine.items import inventory, inventory_commands
from crawler.engine.map import walking_commands
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.party.skill_checks import best_at
from crawler.engine.town import facilities
from crawler.engine.wilderness import animals, daily_routine, geography, random_encounters, travel


class Stride(Command, tag="move"):
    group: ClassVar[str] = "step"
    dir: Direction

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(direction) for direction in DIRECTIONS]

    def _goal(self, ctx: Context) -> Pos:
        return step(geography.reckoning(ctx), self.dir)

    def check(self, ctx: Context) -> None:
        walking_commands.check_can_move(ctx)
        if not geography.land_of(ctx).country(self._goal(ctx)):
            raise Refused("blocked")

    def quote(self, ctx: Context) -> Quote:
        goal = self._goal(ctx)
        return replace(
            geography.quote_trip(ctx, say("option.move", way=say(f"compass.{self.dir}")), goal, [goal]),
            at=None,
        )

    def run(self, ctx: Context) -> None:
        ctx.push(travel.Trek([self._goal(ctx)]))


class Wayfare(Command, tag="travel"):
    to: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        goal = ctx.state.journey.goal
        return [cls(at) for at in dict.fromkeys([*[goal] * bool(goal), *geography.known_sites(ctx)]) if at]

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
        return geography.quote_trip(
            ctx, say("option.return", name=facilities.name(ctx)), geography.land_of(ctx).town
        )

    def run(self, ctx: Context) -> None:
        travel.head_for(ctx, geography.land_of(ctx).town, go_in=True)


class GoIn(Command, tag="stairs"):
    def check(self, ctx: Context) -> None:
        at = geography.reckoning(ctx)
        if at not in geography.known_sites(ctx) and at != geography.land_of(ctx).town:
            raise Refused("no_site")

    def quote(self, ctx: Context) -> Quote:
        at = geography.reckoning(ctx)
        return Quote(say("option.enter", name=geography.place_name(ctx, at)), at=at)

    def run(self, ctx: Context) -> None:
        travel.go_in(ctx)


class Halt(Command, tag="camp"):
    """Until morning; or with `day`, for a whole day's rest."""

    day: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(), cls(day=True)]

    def _nights(self, ctx: Context) -> int:
        return 1 + (self.day and daily_routine.until_morning(ctx) < DAY)

    def quote(self, ctx: Context) -> Quote:
        nights = self._nights(ctx)
        meals = len(ctx.company) * nights
        food = say("detail.food", n=min(meals, inventory.count_sustenance(ctx, "food")), of=meals)
        label = say("option.rest_a_day" if self.day else "option.halt")
        return Quote(
            label, daily_routine.until_morning(ctx) + (nights - 1) * DAY, detail=[food], rule="heal.rest"
        )

    def run(self, ctx: Context) -> None:
        ctx.emit("wild.halts", "heal.rest")
        for _ in range(self._nights(ctx)):
            ctx.push(travel.Tarry(), TakeStock())


class Forage(Command, tag="forage"):
    """The best hunter spends the day on it, or less with luck. Once a day."""

    def _weapon(self, ctx: Context, who: Creature) -> tuple[int, str]:
        """What their best missile weapon adds, and the ammunition that it uses."""
        wilds, best = ctx.tuning.wilds, (ctx.tuning.wilds.no_missile, "")
        for item in who.items:
            ammo = ctx.rules.ammunition(ctx.kind_of(item))
            if ammo == "":
                best = max(best, (wilds.poor_missile, ""))
            elif ammo and inventory.find_kind([who], ammo):
                best = max(best, (0, ammo))
        return best

    def _hunter(self, ctx: Context, at: Pos) -> tuple[Creature, Check]:
        plenty = geography.terrain(ctx, at).forage
        tries = (
            Challenge("bushcraft", who, aids=terms(terrain=plenty, weapon=self._weapon(ctx, who)[0]))
            for who in ctx.walkers
        )
        best = best_at(ctx, tries)
        assert best
        return best[0], replace(best[1], rule=ctx.cite("wild.forage"))

    def check(self, ctx: Context) -> None:
        journey = ctx.state.journey
        tried = journey.day == ctx.state.clock // DAY and "forage" in journey.checked
        if tried or geography.daylight_left(ctx) < geography.march(ctx):
            raise Refused("too_late")
        if not self._hunter(ctx, geography.reckoning(ctx))[1].chance():
            raise Refused("no_chance")

    def quote(self, ctx: Context) -> Quote:
        who, check = self._hunter(ctx, geography.reckoning(ctx))
        detail = say("detail.forage", dice=ctx.tuning.wilds.forage_food)
        return Quote(
            say("option.forage", who=who.name),
            geography.daylight_left(ctx),
            check.chance(),
            [detail],
            rule="wild.forage",
        )

    def run(self, ctx: Context) -> None:
        daily_routine.begin_day(ctx)
        daily_routine.first_today(ctx, "forage")
        wilds, (who, check) = ctx.tuning.wilds, self._hunter(ctx, geography.position(ctx))

        def throw(what: str, dice: str) -> Roll:
            return ctx.roll(amount(check.rule, say(f"roll.{what}"), dice), "wild")

        roll, seconds = ctx.roll(check, "wild"), geography.march(ctx)
        if ammo := self._weapon(ctx, who)[1]:
            shots = throw("ammunition", wilds.forage_ammo)
            spent = min(shots.total, inventory.count_kind([who], ammo))
            inventory.use_up(ctx, ammo, spent, [who])
            ctx.emit(
                "wild.shoots",
                "wild.forage",
                [shots],
                "quiet",
                who=who.name,
                ammo=inventory.some(ctx.things.items[ammo], spent),
            )
        if roll.passed:
            food, saved = throw("food", wilds.forage_food), throw("day_saved", wilds.forage_quarters)
            seconds -= seconds * saved.total // saved.check.sides
            animals.stow_anywhere(ctx, wilds.forage_item, food.total)
            ctx.emit(
                "wild.forages",
                "wild.forage",
                [roll, food, saved],
                "good",
                who=who.name,
                n=food.total,
                saved=100 * saved.total // saved.check.sides,
            )
        else:
            ctx.emit("wild.finds_nothing", "wild.forage", [roll], who=who.name)
        geography.spend_daylight(ctx, seconds)
        random_encounters.check(ctx)


class Abandon(inventory_commands.Drop, tag="drop"):
    """What is dropped in open country is gone."""

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        name = inventory.name_of(ctx, inventory.remove(ctx, who.items, item, self.count))
        ctx.emit("wild.abandons", "load.points", who=who.name, item=name)


class Lighten(Abandon, inventory_commands.Shed, tag="shed"):
    group: ClassVar[str] = "act"


class PressOn(Command, tag="home"):
    """Leaves the ground of an encounter, for the region map."""

    def check(self, ctx: Context) -> None:
        walking_commands.check_can_move(ctx)
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")

    def quote(self, ctx: Context) -> Quote:
        left = [who.name for who in ctx.state.party if not who.death and who not in ctx.company]
        detail = [say("detail.abandons", who=listed(left))] * bool(left) + [
            say("detail.leaves_things")
        ] * bool(ctx.here.piles)
        return Quote(say("option.press_on"), detail=listed(detail), rule="wild.travel")

    def run(self, ctx: Context) -> None:
        travel.come_up(ctx)


class Dismount(Command, tag="dismount"):
    """Outside a fight, everyone does."""

    def _riders(self, ctx: Context) -> list[Creature]:
        return [
            who
            for who in ([ctx.actor] if ctx.state.fight else ctx.walkers)
            if damage.has_condition(who, animals.MOUNTED)
        ]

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
            damage.cure(ctx, who, animals.MOUNTED)
