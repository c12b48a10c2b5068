"""The `careful` and `reckless` bots, which differ only in their temper."""

from collections.abc import Iterator
from random import Random

from crawler.sim.bots import choices, exploring, fighting, goals, looting, town, upkeep
from crawler.sim.bots.bot_state import Mind, Need, Trip, is_keepsake
from crawler.sim.bots.maps import Place, Sheet
from crawler.sim.seat import Seat
from crawler.sim.settings import Temper, settings
from crawler.world import grid


class Adventurer:
    def __init__(self, seat: Seat, temper: Temper, rng: Random) -> None:
        party = seat.view.party
        self.mind = Mind(seat, temper, rng, company=len(party))
        self.mind.mettle = sum(who.max_hp for who in party) / len(party)
        self.battle: fighting.Battle | None = None
        self.visit: Iterator[bool] | None = None
        self.last: Place | None = None
        """Where the leader stood at the last command, if that was underground."""

    def act(self) -> bool:
        mind = self.mind
        view = mind.view
        self._take_note()
        if view.mode == "home":
            self.visit = self.visit or self._visit_town()
            return next(self.visit, False)
        self.visit = None
        if view.mode == "region":
            return self._journey()
        if view.mode == "explore":
            return exploring.delve(mind)
        verbs = mind.seat.verbs()
        if "answer" in verbs:
            return choices.answer(mind)
        if "regroup" in verbs:
            return mind.do("regroup")
        if self.battle:
            return fighting.fight(mind, self.battle)
        if "fight" in verbs:
            return (mind.temper.wary and choices.broach(mind)) or fighting.meet(mind)
        return mind.do_first(*verbs)

    def _take_note(self) -> None:
        mind, view = self.mind, self.mind.view
        choices.note_harm(mind)
        if view.fight and mind.standing:
            self.battle = self.battle or fighting.Battle()
            fighting.watch(mind, self.battle)
        elif self.battle:
            fighting.conclude(mind, self.battle)
            self.battle = None
        if view.mode in ("home", "region") or view.outdoors:
            self.last = None
        elif not mind.living:
            mind.graves += [self.last] if self.last else []
        elif not view.fight or not self.last or self.last[0] != mind.seat.level:
            self._chart()
        else:
            self.last = mind.place(mind.at)
        if view.mode in ("explore", "home"):
            packs = mind.seat.packs
            keys = {gear.kind for gear in packs if is_keepsake(gear) and not gear.light_feet}
            mind.era += not keys <= mind.kit
            top = max(who.level for who in view.party)
            mind.kit = frozenset(
                {*keys, *(tool for gear in packs for tool in gear.tools), *map(str, range(top))}
            )

    def _chart(self) -> None:
        mind, here = self.mind, self.mind.place(self.mind.at)
        level, before = here[0], mind.sheets[self.last[0]] if self.last else None
        if level not in mind.sheets:
            climbed = before and self.last and before.glyph(self.last[1]) == grid.UP
            depth = max(1, before.depth + (-1 if climbed else 1)) if before else 1
            mind.sheets[level], mind.dared = Sheet(mind.seat.rows(), depth), max(mind.dared, depth)
        mind.sheet.update(mind.seat)
        took_stairs = any(event.phrase.key == "event.stairs" for event in mind.seat.events)
        if not self.last:
            mind.entrances.setdefault(mind.trip.site, here)
            mind.trip.began = mind.view.clock
        elif before and took_stairs and before.glyph(self.last[1]) in grid.STAIRS:
            before.links[self.last[1]] = here
            if mind.sheet.glyph(here[1]) in grid.STAIRS and not mind.sheet.spot(here[1]).way_out:
                mind.sheet.links.setdefault(here[1], self.last)
        self.last = here

    def _journey(self) -> bool:
        mind, trip = self.mind, self.mind.trip
        if not mind.view.speed:
            return looting.lighten(mind)
        if mind.temper.wary:
            if upkeep.heal(mind):
                return True
            trip.homeward |= upkeep.is_battered(mind)
        assert mind.view.trip
        # A hunt costs the day's march, so a hungry party that is no good at it presses on.
        hunt = None if mind.view.trip.food else mind.quote("forage")
        if hunt and (hunt.quote.chance or 0) >= settings().exploring.fair_hunt and mind.may("forage", 2):
            return mind.do("forage")
        if trip.homeward or trip.began or not trip.door:
            return mind.do("home")
        return mind.do("stairs") if mind.view.trip.at == trip.door else mind.do("travel", to=trip.door)

    def _visit_town(self) -> Iterator[bool]:
        """Yields after each command."""
        mind = self.mind
        mind.trip, mind.need = Trip(), Need.ROUTINE
        yield from town.chores(mind)
        while not (trips := mind.seat.options("delve")):
            if not (mind.do("rest") or town.unburden(mind)):
                return
            yield True
        doors = {option.command.get("site", ""): option.quote.at for option in trips}
        mind.sites.update(dict.fromkeys(doors, 0))
        needs = goals.site_needs(mind, list(doors))
        while min(needs.values()) == Need.NEVER:
            if not goals.start_afresh(mind):
                yield mind.do("retire")
                return
            needs = goals.site_needs(mind, list(doors))
        site = min(needs, key=lambda site: needs[site])
        if site and mind.do("provision", site=site):
            yield True
        mind.sites[site] += 1
        mind.trip, self.visit = Trip(site, doors[site], needs[site]), None
        yield mind.do("delve", site=site)
