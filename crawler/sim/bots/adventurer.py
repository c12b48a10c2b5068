"""The `careful` and `reckless` bots, which differ only in their temper."""

from collections.abc import Iterator
from random import Random

from crawler.sim.bots import choices, exploring, fighting, goals, looting, town, upkeep
from crawler.sim.bots.bot_state import BotState, TripState, Urgency, may_be_quest_item
from crawler.sim.bots.maps import LevelCell, RememberedLevel
from crawler.sim.seat import BotSeat
from crawler.sim.settings import Personality, settings
from crawler.world import terrain


class Adventurer:
    def __init__(self, seat: BotSeat, personality: Personality, rng: Random) -> None:
        party = seat.view.party
        self.bot = BotState(seat, personality, rng, party_size=len(party))
        self.bot.starting_hp = sum(who.max_hp for who in party) / len(party)
        self.fight: fighting.FightMemory | None = None
        self.visit: Iterator[bool] | None = None
        self.last: LevelCell | None = None
        """Where the leader stood at the last command, if that was underground."""

    def act(self) -> bool:
        bot = self.bot
        view = bot.view
        self._observe()
        if view.mode == "home":
            self.visit = self.visit or self._visit_town()
            return next(self.visit, False)
        self.visit = None
        if view.mode == "region":
            return self._journey()
        if view.mode == "explore":
            return exploring.explore(bot)
        verbs = bot.seat.verbs()
        if "answer" in verbs:
            return choices.answer(bot)
        if "regroup" in verbs:
            return bot.do("regroup")
        if self.fight:
            return fighting.fight(bot, self.fight)
        if "fight" in verbs:
            return (bot.personality.wary and choices.raise_topic(bot)) or fighting.handle_encounter(bot)
        return bot.do_first(*verbs)

    def _observe(self) -> None:
        bot = self.bot
        view = self.bot.view
        choices.note_harm(bot)
        if view.fight and bot.standing:
            self.fight = self.fight or fighting.FightMemory()
            fighting.track_fight(bot, self.fight)
        elif self.fight:
            fighting.learn_from_fight(bot, self.fight)
            self.fight = None
        if view.mode in ("home", "region") or view.outdoors:
            self.last = None
        elif not bot.living:
            bot.graves += [self.last] if self.last else []
        elif not view.fight or not self.last or self.last[0] != bot.seat.level:
            self._update_map()
        else:
            self.last = bot.place(bot.at)
        if view.mode in ("explore", "home"):
            packs = bot.seat.packs
            keys = {gear.kind for gear in packs if may_be_quest_item(gear) and not gear.light_feet}
            bot.discoveries += not keys <= bot.means
            top = max(who.level for who in view.party)
            bot.means = frozenset(
                {*keys, *(tool for gear in packs for tool in gear.tools), *map(str, range(top))}
            )

    def _update_map(self) -> None:
        bot = self.bot
        here = self.bot.place(self.bot.at)
        level = here[0]
        before = bot.level_maps[self.last[0]] if self.last else None
        if level not in bot.level_maps:
            climbed = before and self.last and before.glyph(self.last[1]) == terrain.UP
            depth = max(1, before.depth + (-1 if climbed else 1)) if before else 1
            bot.level_maps[level], bot.deepest = (
                RememberedLevel(bot.seat.rows(), depth),
                max(bot.deepest, depth),
            )
        bot.level_map.update(bot.seat)
        took_stairs = any(event.phrase.key == "event.stairs" for event in bot.seat.events)
        if not self.last:
            bot.entrances.setdefault(bot.trip.site, here)
            bot.trip.began = bot.view.clock
        elif before and took_stairs and before.glyph(self.last[1]) in terrain.STAIRS:
            before.links[self.last[1]] = here
            if bot.level_map.glyph(here[1]) in terrain.STAIRS and not bot.level_map.spot(here[1]).way_out:
                bot.level_map.links.setdefault(here[1], self.last)
        self.last = here

    def _journey(self) -> bool:
        bot = self.bot
        trip = self.bot.trip
        if not bot.view.speed:
            return looting.drop_load(bot)
        if bot.personality.wary:
            if upkeep.heal(bot):
                return True
            trip.homeward |= upkeep.is_badly_hurt(bot)
        assert bot.view.trip
        # A hunt costs the day's march, so a hungry party that is no good at it presses on.
        hunt = None if bot.view.trip.food else bot.quote("forage")
        if hunt and (hunt.quote.chance or 0) >= settings().exploring.fair_hunt and bot.may_try("forage", 2):
            return bot.do("forage")
        if trip.homeward or trip.began or not trip.door:
            return bot.do("home")
        return bot.do("stairs") if bot.view.trip.at == trip.door else bot.do("travel", to=trip.door)

    def _visit_town(self) -> Iterator[bool]:
        """Yields after each command."""
        bot = self.bot
        bot.trip = TripState()
        bot.urgency = Urgency.ROUTINE
        yield from town.chores(bot)
        while not (trips := bot.seat.options("delve")):
            if not (bot.do("rest") or town.share_out_load(bot)):
                return
            yield True
        doors = {option.command.get("site", ""): option.quote.at for option in trips}
        bot.sites.update(dict.fromkeys(doors, 0))
        urgencies = goals.site_urgencies(bot, list(doors))
        while min(urgencies.values()) == Urgency.NEVER:
            if not goals.start_afresh(bot):
                yield bot.do("retire")
                return
            urgencies = goals.site_urgencies(bot, list(doors))
        site = min(urgencies, key=lambda site: urgencies[site])
        if site and bot.do("provision", site=site):
            yield True
        bot.sites[site] += 1
        bot.trip = TripState(site, doors[site], urgencies[site])
        self.visit = None
        yield bot.do("delve", site=site)
