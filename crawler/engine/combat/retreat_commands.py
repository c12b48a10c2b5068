"""Running from a fight, and throwing something down to help."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from crawler.content.items import COPPER_A_SILVER
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance
from crawler.core.phrase import Phrase, listed, say
from crawler.core.rolls import Check, against, chance_to_beat, sum_of, terms
from crawler.engine.combat import fights, retreat
from crawler.engine.creatures import traits
from crawler.engine.dungeon import obstacle_commands
from crawler.engine.items import encumbrance, fragile, inventory, paying
from crawler.engine.items.money import money
from crawler.engine.map import lighting, walking_commands
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature
from crawler.engine.monsters import dormancy, monsters, wandering
from crawler.engine.party import formation
from crawler.engine.wilderness import travel

Decoy = Literal["", "food", "coin", "oil"]


def _gives_chase(ctx: Context, foe: Creature) -> bool:
    if monsters.holds_post(ctx, foe) or dormancy.is_tethered(ctx.species(foe)):
        return False
    if traits.loses_turn(ctx, foe) or traits.has(ctx, foe, "rooted"):
        return False
    return not all(traits.is_hidden_from(ctx, who, foe) for who in ctx.walkers)


def _chasers(ctx: Context) -> list[Creature]:
    return [foe for foe in fights.enemies(ctx, ctx.leader) if _gives_chase(ctx, foe)]


def _fallen(ctx: Context) -> tuple[list[Creature], list[Creature]]:
    """Those who are down: the ones close enough to snatch up, and the ones who would be left."""
    carried = []
    left = []
    for body in ctx.state.party:
        if not formation.needs_carrying(ctx, body):
            continue
        in_reach = any(distance(body.at, who.at) <= 1 for who in ctx.walkers)
        if in_reach and formation.bearer_for(ctx, body):
            carried.append(body)
        else:
            left.append(body)
    return carried, left


def _way(start: Pos, end: Pos) -> Phrase:
    return say(f"compass.{bearing(start, end)}")


def _tell_of_the_run(ctx: Context, start: Pos, feet: int) -> None:
    """Say how far the party got, since the foes are gone from view and would otherwise seem to vanish."""
    if not ctx.walkers or ctx.leader.at == start:
        return
    is_short = feet * 2 < ctx.tuning.meetings.flight_feet
    key = "flee.ran_short" if is_short else "flee.ran"
    ctx.emit(key, rule="fight.pursuit", tone="warning", alert=True, feet=feet, way=_way(start, ctx.leader.at))


class Pursuit(NamedTuple):
    """The two rolls of a chase. The higher total wins."""

    runner: Check
    chaser: Check


def _pursuit(ctx: Context) -> Pursuit | None:
    """The slowest runner, with anyone they must carry, against the fastest chaser. None if nobody chases."""
    chasers = _chasers(ctx)
    if not chasers:
        return None
    carried, _ = _fallen(ctx)
    body_on = {bearer.id: body for body in carried if (bearer := formation.bearer_for(ctx, body))}
    ours = []
    for who in ctx.walkers:
        load = encumbrance.load_of(ctx, who, plus=body_on.get(who.id))
        ours.append(ctx.rules.chase(ctx, who, load))
    theirs = [ctx.rules.chase(ctx, foe, None) for foe in chasers]

    def speed(check: Check) -> int:
        return sum_of(check.bonus)

    return Pursuit(runner=min(ours, key=speed), chaser=max(theirs, key=speed))


class Flee(Command, tag="flee"):
    """The whole party runs. If it is caught, it has lost the rest of its round."""

    drop: Decoy = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(), cls("food"), cls("coin"), cls("oil")]

    def _path(self, ctx: Context) -> list[Pos]:
        foes = fights.enemies(ctx, ctx.leader) or fights.foes(ctx)
        return retreat.way_out(ctx, foes, ctx.tuning.meetings.flight_feet) if foes else []

    def _stairs(self, ctx: Context) -> list[Pos] | None:
        """A party with nowhere else to go runs for the nearest stairs, and takes them."""
        if self._path(ctx):
            return None
        return retreat.way_to_stairs(ctx, fights.foes(ctx), ctx.tuning.meetings.flight_feet)

    def _coins(self, ctx: Context) -> int:
        return ctx.tuning.meetings.decoy_coins * COPPER_A_SILVER

    def _temptation(self, ctx: Context) -> Check | None:
        """The roll that the chasers must pass to ignore what is dropped. None if it cannot tempt them."""
        kinds = [ctx.species(foe) for foe in _chasers(ctx)]
        if not self.drop or not kinds:
            return None
        if self.drop == "oil":
            target = terms(base=ctx.tuning.meetings.fire_stops + 1)
            rule = ctx.cite("fight.pursuit")
            return Check(rule, say("roll.brave_the_fire"), sides=6, goal="at_least", target=target)
        if self.drop == "coin":
            tempted = all(kind.speaks for kind in kinds)
        else:
            tempted = all(kind.eats and not kind.speaks for kind in kinds)
        morale = max(kind.morale for kind in kinds)
        mindless = any("mindless" in kind.behaviour for kind in kinds)
        if not tempted or mindless or morale >= FEARLESS:
            return None
        return ctx.rules.nerve(ctx, morale)

    def _has_decoy(self, ctx: Context) -> bool:
        if self.drop == "food":
            return inventory.count_sustenance(ctx, "food") > 0
        if self.drop == "coin":
            return bool(paying.payment(ctx, self._coins(ctx)))
        return bool(inventory.find_tool(ctx, "oil")) and lighting.shows_a_light(ctx)

    def check(self, ctx: Context) -> None:
        for who in ctx.walkers:
            if ctx.rules.is_held(who):
                raise Refused("must_break_free", who=who.name)
        if not encumbrance.party_speed(ctx):
            raise Refused("overloaded", who=encumbrance.slowest(ctx).name)
        if not ctx.site.outdoors and not self._path(ctx) and self._stairs(ctx) is None:
            raise Refused("cornered")
        if self.drop and not self._has_decoy(ctx):
            raise Refused("no_such_item")
        if self.drop and not self._temptation(ctx):
            raise Refused("not_wanted")

    def quote(self, ctx: Context) -> Quote:
        pursuit = _pursuit(ctx)
        caught = 1 - chance_to_beat(pursuit.runner, pursuit.chaser) if pursuit else 0
        if temptation := self._temptation(ctx):
            caught *= temptation.chance()
        carried, left = _fallen(ctx)
        detail: list[str | Phrase] = []
        if self._stairs(ctx) is not None:
            detail.append(say("detail.by_the_stairs"))
        elif not ctx.site.outdoors and (path := self._path(ctx)):
            detail.append(say("detail.runs", feet=len(path) * CELL_FEET, way=_way(ctx.leader.at, path[-1])))
        if carried:
            detail.append(say("detail.carries", who=listed(who.name for who in carried)))
        if left:
            detail.append(say("detail.leaves", who=listed(who.name for who in left)))
        if pursuit:
            detail.append(say("detail.or_caught"))
        detail += fragile.risks_of(ctx, ctx.walkers, "flight")
        price = paying.price_in_coins(ctx, self._coins(ctx))
        label = say(f"option.flee_{self.drop or 'plain'}", price=money(price))
        drawbacks = {Drawback.LEAVES_THE_FALLEN} if left else set()
        return Quote(label, chance=1 - caught, detail=detail, rule="fight.pursuit", drawbacks=drawbacks)

    def run(self, ctx: Context) -> None:
        pursuit = _pursuit(ctx)
        temptation = self._temptation(ctx)
        self._throw_down(ctx)
        if not pursuit:
            ctx.emit("flee.unchased", rule="fight.pursuit", tone="good")
            self._escape(ctx)
        elif (temptation and self._decoy_works(ctx, temptation)) or self._outruns(ctx, pursuit):
            self._escape(ctx)
        else:
            ctx.rules.forfeit_round(ctx)

    def _decoy_works(self, ctx: Context, temptation: Check) -> bool:
        roll = ctx.roll(temptation)
        if roll.passed:
            ctx.emit("flee.ignored", rule="fight.pursuit", rolls=[roll], tone="warning")
        else:
            ctx.emit(f"flee.stopped_by_{self.drop}", rule="fight.pursuit", rolls=[roll], tone="good")
        return not roll.passed

    def _outruns(self, ctx: Context, pursuit: Pursuit) -> bool:
        theirs = ctx.roll(pursuit.chaser, purpose="chase")
        ours = ctx.roll(against(pursuit.runner, theirs), purpose="chase")
        if ours.passed:
            ctx.emit("flee.outran", rule="fight.pursuit", rolls=[theirs, ours], tone="good")
        else:
            ctx.emit("flee.caught", rule="fight.pursuit", rolls=[theirs, ours], tone="danger")
        return ours.passed

    def _throw_down(self, ctx: Context) -> None:
        if self.drop == "food":
            inventory.consume(ctx, "food")
        elif self.drop == "coin":
            for coin in paying.pay(ctx, self._coins(ctx)):
                inventory.add(_chasers(ctx)[0].items, coin)
        elif self.drop == "oil":
            obstacle_commands.use_oil(ctx, ctx.company)

    def _escape(self, ctx: Context) -> None:
        start = ctx.leader.at
        path = self._path(ctx)
        stairs = self._stairs(ctx)
        bands = fights.bands_in_fight(ctx)
        _, left = _fallen(ctx)
        for body in left:
            body.abandoned = True
        fights.end(ctx, fled=True)
        if not ctx.walkers:
            return
        formation.tend_the_fallen(ctx)
        for who in ctx.walkers:
            fragile.suffer_accident(ctx, who, "flight")
        if ctx.site.outdoors:
            travel.return_to_region(ctx)
            return
        for band in bands:
            wandering.shake_off(ctx, band)
            retreat.mark_to_avoid(ctx, band)
        if self.drop == "oil" and path and not any(monster.at == start for monster in ctx.monsters):
            obstacle_commands.ignite(ctx, [start])
        feet = retreat.run(ctx, stairs or path)
        if stairs is None:
            _tell_of_the_run(ctx, start, feet)
        if stairs is not None and ctx.walkers and ctx.leader.at in ctx.site.stairs:
            walking_commands.TakeStairs().run(ctx)
