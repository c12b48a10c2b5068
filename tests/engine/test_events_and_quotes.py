"""Events and quotes say what they are, and agree with their words."""

import pytest

from crawler.core.phrase import Phrase
from crawler.engine.model.command import Drawback
from crawler.engine.model.events import EventType
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat

TYPES = {
    "room": EventType.PLACE_DESCRIBED,
    "light.lit": EventType.LIGHT_LIT,
    "map.mapper": EventType.MAPPER_NAMED,
    "stairs": EventType.STAIRS_TAKEN,
    "trap.probed_resets": EventType.TRAP_RESETTING,
    "home.tally": EventType.CAME_HOME,
    "end.wiped": EventType.PARTY_WIPED,
    "end.won": EventType.ADVENTURE_WON,
    **dict.fromkeys(["door.forced", "door.broken"], EventType.DOOR_FORCED),
    **dict.fromkeys(["search.door", "search.cache"], EventType.SECRET_FOUND),
    **dict.fromkeys(["fight.won", "fight.fled", "fight.lost_them", "nature.standoff"], EventType.FIGHT_ENDED),
    **dict.fromkeys(["fight.sighted", "fight.sensed"], EventType.MONSTERS_MET),
    **dict.fromkeys(["fight.misses", "d12.misses"], EventType.ATTACK_MISSED),
    **dict.fromkeys(["harm.hurt", "harm.ages", "harm.weakened", "harm.dies", "harm.doomed"], EventType.HARM),
}
WARNINGS = {
    "detail.abandons": Drawback.ABANDONS_COMPANIONS,
    "detail.catches": Drawback.CATCHES_FRIENDS,
    "detail.into_melee": Drawback.FIRES_INTO_MELEE,
    **dict.fromkeys(["detail.drops", "detail.leaves_here", "detail.leaves_for_good"], Drawback.DROPS_ITEMS),
    **dict.fromkeys(["detail.fragile", "detail.some_fragile"], Drawback.MAY_BREAK),
    "detail.may_drown": Drawback.MAY_DROWN,
    **dict.fromkeys(["detail.will_die", "detail.may_die"], Drawback.OUTLASTS_A_LIFE),
    "detail.leaves": Drawback.LEAVES_THE_FALLEN,
    "detail.stops_magic": Drawback.STOPS_MAGIC,
    "option.throw": Drawback.THROWS_WEAPON,
    "option.turn_on": Drawback.PICKS_A_FIGHT,
    "option.dare": Drawback.MAY_SPRING_TRAP,
    "option.risk": Drawback.MAY_SPRING_TRAP,
    **dict.fromkeys(["option.take_part", "option.take_most", "option.collect_part"], Drawback.LEAVES_LOOT),
    **dict.fromkeys(["order_detail.archers", "order_detail.guards"], Drawback.FOES_STAY_AWAY),
    "option.buy_news": Drawback.COSTS_MONEY,
    "detail.nothing_to_read": Drawback.FUTILE,
}
COMMANDS = 60


def warnings_in_words(option):
    quote = option.quote
    lines = [line for line in (quote.label, *quote.detail) if isinstance(line, Phrase)]
    warnings = {WARNINGS[line.key] for line in lines if line.key in WARNINGS}
    # A pressed or defensive throw says "let fly", as a shot does.
    if option.command.get("throw") and option.command.get("style"):
        warnings.add(Drawback.THROWS_WEAPON)
    return warnings


@pytest.mark.parametrize("rules", RULE_SETS)
def test_types_and_drawbacks_match_the_words_through_a_game(rules):
    session = Session.start(adventures.load("starter"), rules, 1)
    bot = make_bot("reckless", BotSeat(session), 1)
    seen = set()
    for _ in range(COMMANDS):
        for event in session.ctx.events:
            assert event.type is TYPES.get(event.kind, EventType.OTHER), event.kind
            seen.add(event.type)
        # Setting out only reminds the player of a load that was taken on earlier.
        for option in [option for option in session.options() if option.command["do"] != "delve"]:
            assert option.quote.drawbacks == warnings_in_words(option), option.command
        if session.over or not bot.act():
            break
    assert {EventType.PLACE_DESCRIBED, EventType.LIGHT_LIT, EventType.MONSTERS_MET} <= seen
