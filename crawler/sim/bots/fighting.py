"""Meetings and fights. A bot cannot see a monster's numbers, so it goes by what such fights have cost it."""

from dataclasses import dataclass, field

from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Phrase
from crawler.sim.bots.bot_state import BotState, Urgency, quote_details
from crawler.sim.bots.maps import LevelCell
from crawler.sim.seat import Foe, Option
from crawler.sim.settings import settings

_UNHURT = 3


@dataclass
class FightMemory:
    """One fight, as it has gone so far."""

    hp: dict[int, int] = field(default_factory=dict)
    lost: int = 0
    foes: dict[int, Foe] = field(default_factory=dict)
    left: dict[int, float] = field(default_factory=dict)
    """The share of each foe that is still to be beaten."""
    changed: int = 0
    """The last round in which anyone was hurt."""
    casters: list[int] | None = None
    tried: set[tuple[object, ...]] = field(default_factory=set)
    fled: bool = False

    def is_first_try(self, *action: object) -> bool:
        fresh = action not in self.tried
        self.tried.add(action)
        return fresh


def _health(bot: BotState) -> int:
    return max(1, sum(max(0, who.hp) for who in bot.standing))


def expected_cost(bot: BotState, names: list[str], depth: int) -> float:
    stranger = settings().fighting.stranger * bot.starting_hp * depth
    return sum(bot.costs.get(name, stranger) for name in names)


def _risk(bot: BotState, names: list[str], level: str) -> float:
    depth = bot.level_maps[level].depth if level in bot.level_maps else 1
    return expected_cost(bot, names, depth) / _health(bot)


def urgency_to_face(bot: BotState, place: LevelCell, names: list[str]) -> Urgency:
    """A band that it has kept clear of waits for another day, and a strong one for longer."""
    if bot.trip.tries["avoided", place] > 1:
        return Urgency.NEVER
    if _risk(bot, names, place[0]) > settings().fighting.hopeless:
        return Urgency.BOLD
    return Urgency.THOROUGH if bot.trip.tries["avoided", place] else Urgency.ROUTINE


def keeps_running_from(bot: BotState, place: LevelCell) -> bool:
    return bot.trip.tries["avoided", place] >= settings().fighting.flights


def _remembered_place(bot: BotState, at: Pos) -> LevelCell:
    """A band that has shifted a step or two is still the one that it remembers."""
    near = (p for p in bot.avoided if p[0] == bot.seat.level and distance(p[1], at) <= 2)
    return next(near, bot.place(at))


def _avoid(bot: BotState, at: Pos, names: list[str]) -> None:
    if bot.personality.wary and not bot.view.outdoors:
        place = _remembered_place(bot, at)
        bot.avoided[place] = names
        bot.may_try(("avoided", place))


def handle_encounter(bot: BotState) -> bool:
    if not bot.personality.wary:
        return bot.do("fight")
    numbers = settings().fighting
    prompt = bot.view.prompt
    mood = prompt.params.get("attitude") if isinstance(prompt, Phrase) else None
    foes = bot.view.foes
    names = [foe.name for foe in foes]
    at = foes[0].at if foes else bot.at
    if bot.urgency >= Urgency.DESPERATE and not bot.trip.homeward:
        return bot.do("fight")
    if not isinstance(mood, Phrase) or mood.key != "attitude.unfriendly":
        news = bot.quote("ask")
        if news and news.quote.label.key == "option.ask":
            return bot.do("ask")
        if foes and not bot.view.outdoors:
            bot.bands[bot.place(at)] = names
        return bot.do("pass") or bot.do("back_away") or bot.do("fight")
    talk = bot.quote("talk")
    passing = bot.quote("pass")
    if passing and passing.quote.chance is None:
        return bot.do("pass")
    if (talk and (talk.quote.chance or 0) >= numbers.fair_talk and bot.do("talk")) or bot.do("feed"):
        return True
    risk = _risk(bot, names, bot.seat.level)
    if risk <= numbers.easy and not bot.trip.homeward:
        return bot.do("fight")
    if bot.do("bribe"):
        return True
    free_to_choose = not bot.trip.homeward and bot.urgency < Urgency.THOROUGH
    if (
        risk > numbers.hard
        and free_to_choose
        and bot.may_try(("back_away", *names), 2)
        and bot.quote("back_away")
    ):
        _avoid(bot, at, names)
        return bot.do("back_away")
    return bot.do("talk") or bot.do("pass") or bot.do("fight")


def track_fight(bot: BotState, memory: FightMemory) -> None:
    """Keep the score."""
    view = bot.view
    before = (memory.lost, sum(memory.left.values()))
    for who in view.party:
        memory.lost += max(0, memory.hp.get(who.id, who.hp) - max(0, who.hp))
        memory.hp[who.id] = max(0, who.hp)
    if not view.fight:
        return
    memory.left = dict.fromkeys(memory.left, 0.0)
    for foe in view.foes:
        memory.foes[foe.id], memory.left[foe.id] = foe, (foe.vigour + 1) / (_UNHURT + 1)
    if before != (memory.lost, sum(memory.left.values())):
        memory.changed = view.fight.round


def _whole_cost(bot: BotState, memory: FightMemory) -> float:
    """What beating them all comes to, judging by the fight so far."""
    level_map = bot.level_maps.get(bot.seat.level)
    weight = settings().fighting.prior_weight
    prior = expected_cost(
        bot, [foe.name for foe in memory.foes.values()], level_map.depth if level_map else 1
    )
    done = 1 - sum(memory.left.values()) / max(1, len(memory.left))
    return (memory.lost + weight * prior) / (done + weight)


def learn_from_fight(bot: BotState, memory: FightMemory) -> None:
    track_fight(bot, memory)
    foes = list(memory.foes.values())
    beaten = not memory.fled and bool(bot.standing)
    if beaten:
        memory.left = dict.fromkeys(memory.left, 0.0)
    each = _whole_cost(bot, memory) / max(1, len(foes))
    bot.costs |= {foe.name: each for foe in foes}
    if beaten:
        for known in (bot.avoided, bot.bands):
            for place in [
                p for p, names in known.items() if p[0] == bot.seat.level and foes and foes[0].name in names
            ]:
                del known[place]


def _flee(bot: BotState, memory: FightMemory, least: float, abandon: bool) -> bool:
    options = [o for o in bot.seat.options("flee") if abandon or "leaves" not in quote_details(o)]
    best = max(options, key=lambda option: option.quote.chance or 0, default=None)
    if not best or (best.quote.chance or 0) < least:
        return False
    foes = list(memory.foes.values())
    _avoid(bot, foes[0].at if foes else bot.at, [foe.name for foe in foes])
    bot.seat.send(best.command)
    memory.fled = not bot.view.fight
    return True


def _rescue(bot: BotState) -> bool:
    """Whoever's move it is heals a friend who is about to fall, if they can."""
    failing = [who for who in bot.living if who.hp <= who.max_hp * settings().fighting.rescue_below]
    if not failing:
        return False
    actor = bot.view.actor
    own = [gear for gear in bot.seat.packs if gear.owner == actor]
    for who in sorted(failing, key=lambda who: who.hp):
        spells = (spell for spell in bot.seat.spells(actor) if bot.is_for(spell, "heal"))
        potions = (gear for gear in own if any(bot.is_for(spell, "heal") for spell in gear.spells))
        if (
            any(bot.do("cast", name=spell, target=who.id) for spell in spells)
            or any(bot.do("drink", item=gear.id, to=who.id) for gear in potions)
            or any(bot.do("use", item=gear.id, on=who.id) for gear in own if gear.heals)
        ):
            return True
    return False


def _is_battle_spell(bot: BotState, spell: str) -> bool:
    return bot.is_for(spell, "attack") or bot.is_for(spell, "undead")


def _cast(bot: BotState, memory: FightMemory) -> bool:
    favourites = settings().spells.attack

    def merit(option: Option) -> tuple[int, int]:
        name = option.command["name"]
        return favourites.index(name) if name in favourites else len(favourites), option.command[
            "do"
        ] != "cast"

    options = [
        option
        for option in bot.seat.options("cast", "invoke")
        if _is_battle_spell(bot, option.command["name"]) and "catches" not in quote_details(option)
    ]
    if options:
        return bot.seat.send(min(options, key=merit).command)
    return memory.is_first_try("hands", bot.view.actor) and bot.do("free_hands")


def _strike(bot: BotState) -> bool:
    """One member's move by hand, so that the round comes to a caster."""
    actor = next(who for who in bot.view.party if who.id == bot.view.actor)
    sturdy = actor.hp * 2 > actor.max_hp and actor.max_hp >= bot.starting_hp
    blows = [
        option
        for foe in bot.view.foes
        if (option := bot.quote("attack", target=foe.id))
        and not {"into_melee", "drops"} & set(quote_details(option))
        and (sturdy or not option.quote.path)
    ]
    best = max(blows, key=lambda option: option.quote.chance or 0, default=None)
    return bot.seat.send(best.command) if best else bot.do("wait")


def _use_magic(bot: BotState, memory: FightMemory, round_: int, hard: bool) -> bool:
    if memory.casters is None:
        wands = {gear.owner for gear in bot.seat.packs if any(bot.is_for(s, "attack") for s in gear.spells)}
        memory.casters = [
            who.id
            for who in bot.standing
            if who.id in wands or any(_is_battle_spell(bot, spell) for spell in bot.seat.spells(who.id))
        ]
    actor = bot.view.actor
    if memory.is_first_try("rescue", round_, actor) and _rescue(bot):
        return True
    if not hard or not bot.view.foes:
        return False
    if actor in memory.casters and memory.is_first_try("cast", round_, actor) and _cast(bot, memory):
        return True
    able = {who.id for who in bot.standing}
    waiting = [who for who in memory.casters if who in able and ("cast", round_, who) not in memory.tried]
    if "select" in bot.seat.verbs():
        return any(
            memory.is_first_try("select", round_, who) and bot.do("select", who=who) for who in waiting
        )
    early = round_ <= settings().fighting.spell_rounds
    return bool(waiting) and early and memory.is_first_try("strike", round_, actor) and _strike(bot)


def fight(bot: BotState, memory: FightMemory) -> bool:
    numbers = settings().fighting
    view = bot.view
    assert view.fight
    if view.mode != "turn":
        return bot.do("auto") or bot.do("decline")
    round_ = view.fight.round
    if round_ - memory.changed >= numbers.stalemate_rounds:
        if memory.is_first_try("flee", round_) and _flee(bot, memory, 0, abandon=True):
            return True
        if memory.is_first_try("close", round_, view.actor) and bot.do_first("attack"):
            return True
    if bot.personality.wary:
        to_come = _whole_cost(bot, memory) * sum(memory.left.values()) / max(1, len(memory.left))
        risk = to_come / _health(bot)
        tested = memory.lost or bot.urgency < Urgency.BOLD
        cut_off = any(keeps_running_from(bot, _remembered_place(bot, foe.at)) for foe in view.foes)
        losing = risk > numbers.hopeless and tested and not cut_off and memory.is_first_try("flee", round_)
        if losing and _flee(bot, memory, numbers.fair_flight, abandon=risk > 1):
            return True
        if _use_magic(bot, memory, round_, risk > numbers.hard):
            return True
    return bot.do("auto")
