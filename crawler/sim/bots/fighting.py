"""Meetings and fights. A bot cannot see a monster's numbers, so it goes by what such fights have cost it."""

from dataclasses import dataclass, field

from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Phrase
from crawler.sim.bots.bot_state import Mind, Need, details
from crawler.sim.bots.maps import Place
from crawler.sim.seat import Foe, Option
from crawler.sim.settings import settings

_UNHURT = 3


@dataclass
class Battle:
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

    def first(self, *deed: object) -> bool:
        fresh = deed not in self.tried
        self.tried.add(deed)
        return fresh


def _health(mind: Mind) -> int:
    return max(1, sum(max(0, who.hp) for who in mind.standing))


def expected_cost(mind: Mind, names: list[str], depth: int) -> float:
    stranger = settings().fighting.stranger * mind.mettle * depth
    return sum(mind.costs.get(name, stranger) for name in names)


def _risk(mind: Mind, names: list[str], level: str) -> float:
    depth = mind.sheets[level].depth if level in mind.sheets else 1
    return expected_cost(mind, names, depth) / _health(mind)


def need_to_face(mind: Mind, place: Place, names: list[str]) -> Need:
    """A band that it has kept clear of waits for another day, and a strong one for longer."""
    if mind.trip.tries["shunned", place] > 1:
        return Need.NEVER
    if _risk(mind, names, place[0]) > settings().fighting.hopeless:
        return Need.BOLD
    return Need.THOROUGH if mind.trip.tries["shunned", place] else Need.ROUTINE


def keeps_running_from(mind: Mind, place: Place) -> bool:
    return mind.trip.tries["shunned", place] >= settings().fighting.flights


def _post(mind: Mind, at: Pos) -> Place:
    """A band that has shifted a step or two is still the one that it remembers."""
    near = (p for p in mind.shunned if p[0] == mind.seat.level and distance(p[1], at) <= 2)
    return next(near, mind.place(at))


def _shun(mind: Mind, at: Pos, names: list[str]) -> None:
    if mind.temper.wary and not mind.view.outdoors:
        place = _post(mind, at)
        mind.shunned[place] = names
        mind.may(("shunned", place))


def meet(mind: Mind) -> bool:
    if not mind.temper.wary:
        return mind.do("fight")
    numbers, prompt = settings().fighting, mind.view.prompt
    mood = prompt.params.get("attitude") if isinstance(prompt, Phrase) else None
    foes = mind.view.foes
    names, at = [foe.name for foe in foes], foes[0].at if foes else mind.at
    if mind.need >= Need.DESPERATE and not mind.trip.homeward:
        return mind.do("fight")
    if not isinstance(mood, Phrase) or mood.key != "attitude.unfriendly":
        news = mind.quote("ask")
        if news and news.quote.label.key == "option.ask":
            return mind.do("ask")
        if foes and not mind.view.outdoors:
            mind.bands[mind.place(at)] = names
        return mind.do("pass") or mind.do("back_away") or mind.do("fight")
    talk, passing = mind.quote("talk"), mind.quote("pass")
    if passing and passing.quote.chance is None:
        return mind.do("pass")
    if (talk and (talk.quote.chance or 0) >= numbers.fair_talk and mind.do("talk")) or mind.do("feed"):
        return True
    risk = _risk(mind, names, mind.seat.level)
    if risk <= numbers.easy and not mind.trip.homeward:
        return mind.do("fight")
    if mind.do("bribe"):
        return True
    free_to_choose = not mind.trip.homeward and mind.need < Need.THOROUGH
    if (
        risk > numbers.hard
        and free_to_choose
        and mind.may(("back_away", *names), 2)
        and mind.quote("back_away")
    ):
        _shun(mind, at, names)
        return mind.do("back_away")
    return mind.do("talk") or mind.do("pass") or mind.do("fight")


def watch(mind: Mind, battle: Battle) -> None:
    """Keep the score."""
    view, before = mind.view, (battle.lost, sum(battle.left.values()))
    for who in view.party:
        battle.lost += max(0, battle.hp.get(who.id, who.hp) - max(0, who.hp))
        battle.hp[who.id] = max(0, who.hp)
    if not view.fight:
        return
    battle.left = dict.fromkeys(battle.left, 0.0)
    for foe in view.foes:
        battle.foes[foe.id], battle.left[foe.id] = foe, (foe.vigour + 1) / (_UNHURT + 1)
    if before != (battle.lost, sum(battle.left.values())):
        battle.changed = view.fight.round


def _whole_cost(mind: Mind, battle: Battle) -> float:
    """What beating them all comes to, judging by the fight so far."""
    sheet, weight = mind.sheets.get(mind.seat.level), settings().fighting.prior_weight
    prior = expected_cost(mind, [foe.name for foe in battle.foes.values()], sheet.depth if sheet else 1)
    done = 1 - sum(battle.left.values()) / max(1, len(battle.left))
    return (battle.lost + weight * prior) / (done + weight)


def conclude(mind: Mind, battle: Battle) -> None:
    watch(mind, battle)
    foes, beaten = list(battle.foes.values()), not battle.fled and bool(mind.standing)
    if beaten:
        battle.left = dict.fromkeys(battle.left, 0.0)
    each = _whole_cost(mind, battle) / max(1, len(foes))
    mind.costs |= {foe.name: each for foe in foes}
    if beaten:
        for known in (mind.shunned, mind.bands):
            for place in [
                p for p, names in known.items() if p[0] == mind.seat.level and foes and foes[0].name in names
            ]:
                del known[place]


def _flee(mind: Mind, battle: Battle, least: float, abandon: bool) -> bool:
    options = [o for o in mind.seat.options("flee") if abandon or "leaves" not in details(o)]
    best = max(options, key=lambda option: option.quote.chance or 0, default=None)
    if not best or (best.quote.chance or 0) < least:
        return False
    foes = list(battle.foes.values())
    _shun(mind, foes[0].at if foes else mind.at, [foe.name for foe in foes])
    mind.seat.send(best.command)
    battle.fled = not mind.view.fight
    return True


def _rescue(mind: Mind) -> bool:
    """Whoever's move it is heals a friend who is about to fall, if they can."""
    failing = [who for who in mind.living if who.hp <= who.max_hp * settings().fighting.rescue_below]
    if not failing:
        return False
    actor = mind.view.actor
    own = [gear for gear in mind.seat.packs if gear.owner == actor]
    for who in sorted(failing, key=lambda who: who.hp):
        spells = (spell for spell in mind.seat.spells(actor) if mind.is_for(spell, "heal"))
        potions = (gear for gear in own if any(mind.is_for(spell, "heal") for spell in gear.spells))
        if (
            any(mind.do("cast", name=spell, target=who.id) for spell in spells)
            or any(mind.do("drink", item=gear.id, to=who.id) for gear in potions)
            or any(mind.do("use", item=gear.id, on=who.id) for gear in own if gear.heals)
        ):
            return True
    return False


def _is_battle_spell(mind: Mind, spell: str) -> bool:
    return mind.is_for(spell, "attack") or mind.is_for(spell, "undead")


def _cast(mind: Mind, battle: Battle) -> bool:
    favourites = settings().spells.attack

    def merit(option: Option) -> tuple[int, int]:
        name = option.command["name"]
        return favourites.index(name) if name in favourites else len(favourites), option.command[
            "do"
        ] != "cast"

    options = [
        option
        for option in mind.seat.options("cast", "invoke")
        if _is_battle_spell(mind, option.command["name"]) and "catches" not in details(option)
    ]
    if options:
        return mind.seat.send(min(options, key=merit).command)
    return battle.first("hands", mind.view.actor) and mind.do("free_hands")


def _strike(mind: Mind) -> bool:
    """One member's move by hand, so that the round comes to a caster."""
    actor = next(who for who in mind.view.party if who.id == mind.view.actor)
    sturdy = actor.hp * 2 > actor.max_hp and actor.max_hp >= mind.mettle
    blows = [
        option
        for foe in mind.view.foes
        if (option := mind.quote("attack", target=foe.id))
        and not {"into_melee", "drops"} & set(details(option))
        and (sturdy or not option.quote.path)
    ]
    best = max(blows, key=lambda option: option.quote.chance or 0, default=None)
    return mind.seat.send(best.command) if best else mind.do("wait")


def _use_magic(mind: Mind, battle: Battle, round_: int, hard: bool) -> bool:
    if battle.casters is None:
        wands = {gear.owner for gear in mind.seat.packs if any(mind.is_for(s, "attack") for s in gear.spells)}
        battle.casters = [
            who.id
            for who in mind.standing
            if who.id in wands or any(_is_battle_spell(mind, spell) for spell in mind.seat.spells(who.id))
        ]
    actor = mind.view.actor
    if battle.first("rescue", round_, actor) and _rescue(mind):
        return True
    if not hard or not mind.view.foes:
        return False
    if actor in battle.casters and battle.first("cast", round_, actor) and _cast(mind, battle):
        return True
    able = {who.id for who in mind.standing}
    waiting = [who for who in battle.casters if who in able and ("cast", round_, who) not in battle.tried]
    if "select" in mind.seat.verbs():
        return any(battle.first("select", round_, who) and mind.do("select", who=who) for who in waiting)
    early = round_ <= settings().fighting.spell_rounds
    return bool(waiting) and early and battle.first("strike", round_, actor) and _strike(mind)


def fight(mind: Mind, battle: Battle) -> bool:
    numbers, view = settings().fighting, mind.view
    assert view.fight
    if view.mode != "turn":
        return mind.do("auto") or mind.do("decline")
    round_ = view.fight.round
    if round_ - battle.changed >= numbers.stalemate_rounds:
        if battle.first("flee", round_) and _flee(mind, battle, 0, abandon=True):
            return True
        if battle.first("close", round_, view.actor) and mind.do_first("attack"):
            return True
    if mind.temper.wary:
        to_come = _whole_cost(mind, battle) * sum(battle.left.values()) / max(1, len(battle.left))
        risk = to_come / _health(mind)
        tested = battle.lost or mind.need < Need.BOLD
        cut_off = any(keeps_running_from(mind, _post(mind, foe.at)) for foe in view.foes)
        losing = risk > numbers.hopeless and tested and not cut_off and battle.first("flee", round_)
        if losing and _flee(mind, battle, numbers.fair_flight, abandon=risk > 1):
            return True
        if _use_magic(mind, battle, round_, risk > numbers.hard):
            return True
    return mind.do("auto")
