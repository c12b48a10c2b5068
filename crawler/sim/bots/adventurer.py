"""The `careful` and `reckless` bots, which differ only in their `Personality`."""

from collections.abc import Iterator
from random import Random

from crawler.sim.bots import choices, encounters, exploring, fighting, town, wilderness
from crawler.sim.bots.bot_state import BotState, may_be_quest_item
from crawler.sim.bots.maps import LevelCell, RememberedLevel
from crawler.sim.seat import BotSeat
from crawler.sim.settings import Personality
from crawler.world import terrain


class Adventurer:
    def __init__(self, seat: BotSeat, personality: Personality, rng: Random) -> None:
        party = seat.view.party
        average_hp = sum(who.max_hp for who in party) / len(party)
        self.bot = BotState(seat, personality, rng, party_size=len(party), starting_hp=average_hp)
        self.fight: fighting.FightMemory | None = None
        self.town_visit: Iterator[bool] | None = None
        self.last_place: LevelCell | None = None
        """Where the leader stood at the last command, if that was underground."""

    def act(self) -> bool:
        bot = self.bot
        self._observe()
        if bot.view.mode == "home":
            return self._act_in_town()
        self.town_visit = None
        if bot.view.mode == "region":
            return wilderness.travel(bot)
        if bot.view.mode == "explore":
            return exploring.explore(bot)
        verbs = bot.seat.verbs()
        if "answer" in verbs:
            return choices.answer(bot)
        if "say" in verbs:
            # A bot cannot read a riddle, and a guess may have a price.
            return bot.do("say")
        if "regroup" in verbs:
            bot.deepest = 1
            return bot.do("regroup")
        if self.fight:
            return fighting.fight(bot, self.fight)
        if "fight" in verbs:
            return encounters.handle_encounter(bot)
        return bot.do_first(*verbs)

    def _act_in_town(self) -> bool:
        self.town_visit = self.town_visit or self._visit_town()
        return next(self.town_visit, False)

    def _visit_town(self) -> Iterator[bool]:
        if (yield from town.prepare_trip(self.bot)):
            # A trip may end with the command that began it, and then the next visit starts afresh.
            self.town_visit = None
            yield self.bot.do("delve", site=self.bot.trip.site)

    def _observe(self) -> None:
        """Takes in what the last command brought."""
        choices.note_harm(self.bot)
        self._observe_fight()
        self._observe_place()
        if self.bot.view.mode in ("explore", "home"):
            self._observe_capabilities()

    def _observe_fight(self) -> None:
        bot = self.bot
        if bot.view.fight and bot.standing:
            self.fight = self.fight or fighting.FightMemory()
            fighting.track_fight(bot, self.fight)
        elif self.fight:
            fighting.learn_from_fight(bot, self.fight)
            self.fight = None

    def _observe_place(self) -> None:
        bot = self.bot
        if bot.view.mode in ("home", "region") or bot.view.outdoors:
            self.last_place = None
            return
        if not bot.living:
            if self.last_place:
                bot.graves.append(self.last_place)
            return
        on_same_level = self.last_place and self.last_place[0] == bot.seat.level
        if not (bot.view.fight and on_same_level):
            self._update_map()
        self.last_place = bot.place(bot.at)

    def _observe_capabilities(self) -> None:
        bot = self.bot
        packs = bot.seat.packs
        keys = {gear.kind for gear in packs if may_be_quest_item(gear) and not gear.light_feet}
        if not keys <= bot.capabilities:
            bot.discoveries += 1
        tools = {tool for gear in packs for tool in gear.tools}
        top_level = max(who.level for who in bot.view.party)
        levels = {f"level {level}" for level in range(1, top_level + 1)}
        bot.capabilities = frozenset(keys | tools | levels)

    def _update_map(self) -> None:
        bot = self.bot
        if bot.seat.level not in bot.level_maps:
            depth = self._depth_of_new_level()
            bot.level_maps[bot.seat.level] = RememberedLevel(bot.seat.rows(), depth)
        bot.deepest = max(bot.deepest, bot.level_map.depth)
        bot.level_map.update(bot.seat)
        if not self.last_place:
            bot.entrances.setdefault(bot.trip.site, bot.place(bot.at))
            bot.trip.began = bot.view.clock
        elif bot.seat.took_stairs():
            self._link_stairs(self.last_place)

    def _depth_of_new_level(self) -> int:
        if not self.last_place:
            return 1
        level, at = self.last_place
        previous = self.bot.level_maps[level]
        if previous.glyph(at) == terrain.UP:
            return max(1, previous.depth - 1)
        return previous.depth + 1

    def _link_stairs(self, came_from: LevelCell) -> None:
        """Notes where the stairs led, and supposes that any stairs underfoot lead back."""
        bot = self.bot
        level, at = came_from
        previous = bot.level_maps[level]
        if previous.glyph(at) not in terrain.STAIRS:
            return
        previous.stair_links[at] = bot.place(bot.at)
        if bot.level_map.glyph(bot.at) in terrain.STAIRS and not bot.level_map.note(bot.at).way_out:
            bot.level_map.stair_links.setdefault(bot.at, came_from)
