"""Running from a fight, and throwing something down to help."""

from collections.abc import Iterable
from typing import Literal, Self

from crawler.content.things import COPPER_A_SILVER
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Phrase, listed, say
from crawler.core.rolls import Check, against, chance_to_beat, sum_of, terms
from crawler.engine.combat import fights, retreat
from crawler.engine.creatures import traits
from crawler.engine.dungeon import obstacle_commands
from crawler.engine.items import encumbrance, inventory
from crawler.engine.items.money import money
from crawler.engine.map import lighting, walking_commands
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature
from crawler.engine.monsters import dormancy, monsters, wandering
from crawler.engine.party import formation
from crawler.engine.wilderness import travel

Decoy = Literal["", "food", "coin", "oil"]


def _chasers(ctx: Context) -> list[Creature]:
    def gives_chase(foe: Creature) -> bool:
        stopped = (
            monsters.holds_post(ctx, foe) or traits.loses_turn(ctx, foe) or traits.has(ctx, foe, "rooted")
        )
        stopped |= dormancy.is_tethered(ctx.species(foe))
        return not stopped and not all(traits.is_hidden_from(ctx, who, foe) for who in ctx.walkers)

    return list(filter(gives_chase, fights.enemies(ctx, ctx.leader)))


def _fallen(ctx: Context) -> tuple[list[Creature], list[Creature]]:
    """Those who are down: the ones close enough to snatch up, and the ones who would be left."""
    down = [
        who
        for who in ctx.state.party
        if not (who.death or who.carried_by or who.abandoned or ctx.is_able(who))
    ]
    near = [
        body
        for body in down
        if any(distance(body.at, who.at) <= 1 for who in ctx.walkers) and formation.bearer_for(ctx, body)
    ]
    return near, [body for body in down if body not in near]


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

    def _resolve(self, ctx: Context) -> Check | None:
        """The roll that the chasers must pass to ignore what is dropped. None if it cannot tempt them."""
        kinds = [ctx.species(foe) for foe in _chasers(ctx)]
        if self.drop == "oil" and kinds:
            target = terms(base=ctx.tuning.meetings.fire_stops + 1)
            rule = ctx.cite("fight.pursuit")
            return Check(rule, say("roll.brave_the_fire"), 6, goal="at_least", target=target)
        tempted = {
            "coin": all(kind.speaks for kind in kinds),
            "food": all(kind.eats and not kind.speaks for kind in kinds),
        }.get(self.drop, False)
        morale = max((kind.morale for kind in kinds), default=FEARLESS)
        mindless = any("mindless" in kind.behaviour for kind in kinds)
        return ctx.rules.nerve(ctx, morale) if tempted and morale < FEARLESS and not mindless else None

    def _race(self, ctx: Context) -> tuple[Check, Check] | None:
        """The slowest runner, with anyone they would have to carry, against the fastest chaser."""
        if not (chasers := _chasers(ctx)):
            return None
        bodies = _fallen(ctx)[0]
        bearers = {bearer.id: body for body in bodies if (bearer := formation.bearer_for(ctx, body))}
        ours = (
            ctx.rules.chase(ctx, who, encumbrance.load_of(ctx, who, plus=bearers.get(who.id)))
            for who in ctx.walkers
        )
        theirs = (ctx.rules.chase(ctx, foe, None) for foe in chasers)
        return min(ours, key=lambda check: sum_of(check.bonus)), max(
            theirs, key=lambda check: sum_of(check.bonus)
        )

    def check(self, ctx: Context) -> None:
        for who in filter(ctx.rules.is_held, ctx.walkers):
            raise Refused("must_break_free", who=who.name)
        if not encumbrance.party_speed(ctx):
            raise Refused("overloaded", who=encumbrance.slowest(ctx).name)
        if not ctx.site.outdoors and not self._path(ctx) and self._stairs(ctx) is None:
            raise Refused("cornered")
        at_hand = {
            "": True,
            "food": inventory.count_sustenance(ctx, "food"),
            "coin": inventory.payment(ctx, self._coins(ctx)),
            "oil": inventory.find_tool(ctx, "oil") and lighting.shows_a_light(ctx),
        }
        if not at_hand[self.drop]:
            raise Refused("no_such_item")
        if self.drop and not self._resolve(ctx):
            raise Refused("not_wanted")

    def quote(self, ctx: Context) -> Quote:
        race, resolve = self._race(ctx), self._resolve(ctx)
        caught = (1 - chance_to_beat(*race) if race else 0) * (resolve.chance() if resolve else 1)
        carried, left = _fallen(ctx)
        detail: list[str | Phrase] = []
        if self._stairs(ctx) is not None:
            detail.append(say("detail.by_the_stairs"))
        if carried:
            detail.append(say("detail.carries", who=listed(who.name for who in carried)))
        if left:
            detail.append(say("detail.leaves", who=listed(who.name for who in left)))
        if race:
            detail.append(say("detail.or_caught"))
        label = say(f"option.flee_{self.drop or 'plain'}", price=money(self._coins(ctx)))
        return Quote(label, 0, 1 - caught, detail, rule="fight.pursuit")

    def run(self, ctx: Context) -> None:
        race, resolve = self._race(ctx), self._resolve(ctx)
        self._throw_down(ctx)
        if not race:
            ctx.emit("flee.unchased", "fight.pursuit", tone="good")
        elif resolve and not (roll := ctx.roll(resolve)).passed:
            ctx.emit(f"flee.stopped_by_{self.drop}", "fight.pursuit", [roll], "good")
        else:
            if resolve:
                ctx.emit("flee.ignored", "fight.pursuit", [roll], "warning")
            theirs = ctx.roll(race[1])
            ours = ctx.roll(against(race[0], theirs))
            ctx.emit(
                "flee.outran" if ours.passed else "flee.caught",
                "fight.pursuit",
                [theirs, ours],
                "good" if ours.passed else "danger",
            )
            if not ours.passed:
                ctx.rules.forfeit_round(ctx)
                return
        self._escape(ctx)

    def _throw_down(self, ctx: Context) -> None:
        if self.drop == "food":
            inventory.consume(ctx, "food")
        elif self.drop == "coin":
            for coin in inventory.pay(ctx, self._coins(ctx)):
                inventory.add(_chasers(ctx)[0].items, coin)
        elif self.drop == "oil":
            obstacle_commands.use_oil(ctx, ctx.company)

    def _escape(self, ctx: Context) -> None:
        path, start, left = self._path(ctx), ctx.leader.at, _fallen(ctx)[1]
        stairs, bands = self._stairs(ctx), [ctx.band(number) for number in fights.current(ctx).bands]
        for body in left:
            body.abandoned = True
        fights.end(ctx, fled=True)
        if not ctx.walkers:
            return
        formation.tend_the_fallen(ctx)
        if ctx.site.outdoors:
            travel.come_up(ctx)
            return
        for band in bands:
            wandering.shake_off(ctx, band)
            retreat.shun(ctx, band)
        if self.drop == "oil" and path and not any(monster.at == start for monster in ctx.monsters):
            obstacle_commands.ignite(ctx, [start])
        retreat.run(ctx, stairs or path)
        if stairs is not None and ctx.walkers and ctx.leader.at in ctx.site.stairs:
            walking_commands.Stairs().run(ctx)
