"""Fights. A bot leaves the blows to the game's `auto` command, and steps in to give orders, flee,
heal and cast.
"""

from dataclasses import dataclass, field

from crawler.sim.bots import ordering, threats
from crawler.sim.bots.bot_state import BotState, Urgency, chance_of
from crawler.sim.seat import Drawback, Foe, Option
from crawler.sim.settings import settings

_HEALTH_STEPS = 4
"""The screen shows a foe's health in this many steps, counted from 0."""


@dataclass
class FightMemory:
    """One fight, as it has gone so far."""

    member_hp: dict[int, int] = field(default_factory=dict)
    hp_lost: int = 0
    foes: dict[int, Foe] = field(default_factory=dict)
    foe_health: dict[int, float] = field(default_factory=dict)
    """The share of each foe that is still to be beaten."""
    last_wound_round: int = 0
    casters: list[int] | None = None
    """The members who began the fight with a spell for it. None until it has looked."""
    tried: set[tuple[object, ...]] = field(default_factory=set)
    fled: bool = False
    orders: ordering.OrderMemory = field(default_factory=ordering.OrderMemory)

    @property
    def foe_names(self) -> list[str]:
        return [foe.name for foe in self.foes.values()]

    @property
    def total_foe_health(self) -> float:
        return sum(self.foe_health.values())

    @property
    def foe_count(self) -> int:
        """At least 1, so that it can be divided by."""
        return max(1, len(self.foes))

    def is_first_try(self, *action: object) -> bool:
        """Notes a try, and says whether it is the first of its kind in this fight."""
        is_first = action not in self.tried
        self.tried.add(action)
        return is_first


def fight(bot: BotState, memory: FightMemory) -> bool:
    numbers = settings().fighting
    view = bot.view
    assert view.fight
    if view.mode != "turn":
        return bot.do("auto") or bot.do("decline")
    round_ = view.fight.round
    is_stalemate = round_ - memory.last_wound_round >= numbers.stalemate_rounds
    if is_stalemate and _break_stalemate(bot, memory, round_):
        return True
    if bot.wary:
        if memory.is_first_try("light", round_, view.actor) and bot.do_first("light"):
            return True
        if _is_hopeless(bot) and _escape_hopeless_fight(bot, memory, round_):
            return True
        cost_to_come = _whole_cost(bot, memory) * memory.total_foe_health / memory.foe_count
        risk = cost_to_come / threats.party_hp(bot)
        if risk > numbers.hopeless and _flee_lost_fight(bot, memory, round_, risk):
            return True
        if bot.has_habit("orders") and ordering.give_orders(bot, memory.orders, round_):
            return True
        if _use_magic(bot, memory, round_, is_hard=risk > numbers.hard):
            return True
    return bot.do("auto")


def track_fight(bot: BotState, memory: FightMemory) -> None:
    """Notes the wounds that each side has taken since the last command."""
    view = bot.view
    hp_lost_before = memory.hp_lost
    foe_health_before = memory.total_foe_health
    for who in view.party:
        hp = max(0, who.hp)
        memory.hp_lost += max(0, memory.member_hp.get(who.id, hp) - hp)
        memory.member_hp[who.id] = hp
    if not view.fight:
        return
    # A foe that is no longer in view counts as beaten.
    memory.foe_health = dict.fromkeys(memory.foe_health, 0.0)
    for foe in view.foes:
        memory.foes[foe.id] = foe
        memory.foe_health[foe.id] = (foe.vigour + 1) / _HEALTH_STEPS
    has_hurt_a_foe = memory.total_foe_health != foe_health_before
    if has_hurt_a_foe or memory.hp_lost != hp_lost_before:
        memory.last_wound_round = view.fight.round
    # Being shot at is no reason to go on holding the ground.
    if has_hurt_a_foe:
        memory.orders.last_contact = view.fight.round


def learn_from_fight(bot: BotState, memory: FightMemory) -> None:
    """Once a fight is over, remembers what each of its foes cost."""
    track_fight(bot, memory)
    names = memory.foe_names
    if bot.standing and not memory.fled:
        memory.foe_health = dict.fromkeys(memory.foe_health, 0.0)
        if names:
            threats.forget_band(bot, names[0])
    bot.monster_costs |= dict.fromkeys(names, _whole_cost(bot, memory) / memory.foe_count)


def _whole_cost(bot: BotState, memory: FightMemory) -> float:
    """The hit points that beating them all takes: what it expected, corrected by the fight so far."""
    weight = settings().fighting.prior_weight
    expected = threats.expected_cost(bot, memory.foe_names, bot.seat.level)
    share_beaten = 1 - memory.total_foe_health / memory.foe_count
    return (memory.hp_lost + weight * expected) / (share_beaten + weight)


def _is_hopeless(bot: BotState) -> bool:
    """Whether the game says that no weapon at hand can hurt the foes."""
    option = bot.quote("auto")
    return option is not None and Drawback.FUTILE in option.quote.drawbacks


def _escape_hopeless_fight(bot: BotState, memory: FightMemory, round_: int) -> bool:
    """Tries any battle spells first, and runs when there are none."""
    if _use_magic(bot, memory, round_, is_hard=True):
        return True
    return memory.is_first_try("flee", round_) and _flee(bot, memory, least_chance=0, leave_fallen=False)


def _break_stalemate(bot: BotState, memory: FightMemory, round_: int) -> bool:
    if memory.is_first_try("flee", round_) and _flee(bot, memory, least_chance=0, leave_fallen=True):
        return True
    return memory.is_first_try("close", round_, bot.view.actor) and bot.do_first("attack")


def _flee_lost_fight(bot: BotState, memory: FightMemory, round_: int, risk: float) -> bool:
    # A party that came for this fight does not give it up before it has been hurt.
    if bot.urgency >= Urgency.BOLD and not memory.hp_lost:
        return False
    is_cut_off = any(
        threats.keeps_running_from(bot, threats.remembered_place(bot, foe.at)) for foe in bot.view.foes
    )
    if is_cut_off or not memory.is_first_try("flee", round_):
        return False
    numbers = settings().fighting
    is_doomed = risk > 1
    least_chance = numbers.last_flight if is_doomed else numbers.fair_flight
    return _flee(bot, memory, least_chance=least_chance, leave_fallen=is_doomed)


def _flee(bot: BotState, memory: FightMemory, *, least_chance: float, leave_fallen: bool) -> bool:
    options = bot.seat.options("flee")
    if not leave_fallen:
        options = [option for option in options if Drawback.LEAVES_THE_FALLEN not in option.quote.drawbacks]
    best = max(options, key=chance_of, default=None)
    if not best or chance_of(best) < least_chance:
        return False
    foes = list(memory.foes.values())
    threats.avoid(bot, foes[0].at if foes else bot.at, memory.foe_names)
    bot.seat.send(best.command)
    memory.fled = not bot.view.fight
    return True


def _use_magic(bot: BotState, memory: FightMemory, round_: int, *, is_hard: bool) -> bool:
    """Heals in any fight, and spends other spells only on a hard one."""
    if memory.casters is None:
        memory.casters = _battle_casters(bot)
    actor = bot.view.actor
    if memory.is_first_try("rescue", round_, actor) and _rescue(bot):
        return True
    if not is_hard or not bot.view.foes:
        return False
    if actor in memory.casters and memory.is_first_try("cast", round_, actor) and _cast(bot, memory):
        return True
    able = {who.id for who in bot.standing}
    yet_to_cast = [who for who in memory.casters if who in able and ("cast", round_, who) not in memory.tried]
    if "select" in bot.seat.verbs():
        return any(
            memory.is_first_try("select", round_, who) and bot.do("select", who=who) for who in yet_to_cast
        )
    if not yet_to_cast or round_ > settings().fighting.spell_rounds:
        return False
    return memory.is_first_try("strike", round_, actor) and _strike(bot)


def _is_battle_spell(bot: BotState, spell: str) -> bool:
    return bot.spell_is_for(spell, "attack") or bot.spell_is_for(spell, "undead")


def _battle_casters(bot: BotState) -> list[int]:
    with_wands = {gear.owner for gear in bot.seat.packs if bot.holds_spell_for(gear, "attack")}
    return [
        who.id
        for who in bot.standing
        if who.id in with_wands or any(_is_battle_spell(bot, spell) for spell in bot.seat.spells(who.id))
    ]


def _rescue(bot: BotState) -> bool:
    """Has the member whose move it is heal a friend who is about to fall, if they can."""
    failing = [who for who in bot.living if who.hp <= who.max_hp * settings().fighting.rescue_below]
    if not failing:
        return False
    actor = bot.view.actor
    own_gear = [gear for gear in bot.seat.packs if gear.owner == actor]
    spells = [spell for spell in bot.seat.spells(actor) if bot.spell_is_for(spell, "heal")]
    potions = [gear for gear in own_gear if bot.holds_spell_for(gear, "heal")]
    salves = [gear for gear in own_gear if gear.heals]
    for who in sorted(failing, key=lambda who: who.hp):
        if (
            any(bot.do("cast", name=spell, target=who.id) for spell in spells)
            or any(bot.do("drink", item=gear.id, to=who.id) for gear in potions)
            or any(bot.do("use", item=gear.id, on=who.id) for gear in salves)
        ):
            return True
    return False


def _cast(bot: BotState, memory: FightMemory) -> bool:
    """Casts its favourite of the battle spells that catch no friend, from memory before using an item."""
    favourites = settings().spells.attack

    def rank(option: Option) -> tuple[int, bool]:
        name = option.command["name"]
        preference = favourites.index(name) if name in favourites else len(favourites)
        uses_item = option.command["do"] != "cast"
        return preference, uses_item

    options = [
        option
        for option in bot.seat.options("cast", "invoke")
        if _is_battle_spell(bot, option.command["name"])
        and Drawback.CATCHES_FRIENDS not in option.quote.drawbacks
        and not option.quote.path
    ]
    if options:
        return bot.seat.send(min(options, key=rank).command)
    return memory.is_first_try("free_hands", bot.view.actor) and bot.do("free_hands")


def _strike(bot: BotState) -> bool:
    """Makes one member's move by hand, since `auto` would play the casters' moves as well."""
    actor = bot.actor
    is_healthy = actor.hp > actor.max_hp * settings().fighting.advance_above
    may_advance = is_healthy and actor.max_hp >= bot.starting_hp
    attacks = []
    for foe in bot.view.foes:
        option = bot.quote("attack", target=foe.id)
        if not option or (option.quote.path and not may_advance):
            continue
        if option.quote.drawbacks.isdisjoint(
            {Drawback.FIRES_INTO_MELEE, Drawback.DROPS_ITEMS, Drawback.FUTILE}
        ):
            attacks.append(option)
    if not attacks:
        return bot.do("wait")
    return bot.seat.send(max(attacks, key=chance_of).command)
