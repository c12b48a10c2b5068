"""The game as its players know it: what screens, the pipe and bots are given."""

from msgspec import Struct
from msgspec.structs import replace

from crawler.core.clock import TURN, span
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.combat import orders, roles
from crawler.engine.dungeon import unrest
from crawler.engine.items import encumbrance, inventory
from crawler.engine.map import lighting, mapping, routes, torches, way_home
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.order_state import BattleRole
from crawler.engine.model.rule_answers import RoundPart, Status
from crawler.engine.model.town_state import Tally
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.engine.wilderness import animals, geography

_HEALTH = ("near_death", "badly_hurt", "hurt", "unhurt")


class Member(Struct, frozen=True):
    """A member of the party."""

    id: int
    mark: str
    name: str
    title: Word
    hp: int
    max_hp: int
    reserve: Word
    level: int
    xp: int
    at: Pos | None
    able: bool
    dead: bool
    hands: list[str | Phrase]
    conditions: list[str | Phrase]
    status: Status
    role: BattleRole


class Foe(Struct, frozen=True):
    """A monster that the party can see."""

    id: int
    mark: str
    name: str
    at: Pos
    health: Word
    vigour: int
    """0 (near death) to 3 (unhurt): all that can be told by looking."""
    conditions: list[str | Phrase]
    status: Status
    letter: str
    """Follows its mark and its name, if a fight has several like it."""
    onlooker: bool
    """Whether there is a fight that it takes no part in."""


class Lamp(Struct, frozen=True):
    """The party's longest-lasting light: the seconds that it has left, and those of a fresh one."""

    name: str
    seconds: int
    full: int


class FightView(Struct, frozen=True):
    round: int
    beats: list[RoundPart]
    orders: list[str | Phrase]
    """The standing orders, each in a few words."""


class Trip(Struct, frozen=True):
    """The journey as the party reckons it."""

    at: Pos
    weather: str
    miles: int
    """A day's, on a road in fair weather."""
    food: int
    water: int
    """In days for everyone."""
    animals: list[str]


class View(Struct, frozen=True):
    clock: int
    speed: int
    mode: str
    prompt: Word
    actor: int
    title: str
    level: Word
    room: str
    turn: int
    hurrying: bool
    hurry_speed: int
    mapper: str
    light: Lamp | None
    dropped_light: Lamp | None
    """With none in hand, one that burns on the floor in sight."""
    spare_lights: int
    light_seconds: int
    """Of every light and flask together."""
    exit_seconds: int | None
    exit_risk: int
    """The chance, per cent, of meeting wanderers on the way out."""
    unrest: Word
    """Blank on a level where nothing wanders."""
    haul: int
    spare_room: int
    bank: int
    party: list[Member]
    foes: list[Foe]
    fight: FightView | None
    tally: Tally | None
    ending: str
    won: list[str]
    """The titles of the endings reached."""
    trip: Trip | None
    outdoors: bool


def mark_of(ctx: Context, who: Creature) -> str:
    """The character that stands for a creature on the map: a member's number, or a monster's glyph."""
    return str(ctx.state.party.index(who) + 1) if who.is_hero else ctx.species(who).glyph


def title_of(ctx: Context, who: Creature) -> Word:
    role = ctx.role_of(who)
    return role.short if role and not role.classed else ctx.rules.title(who)


def title_in_prose(ctx: Context, who: Creature) -> Word:
    """In a sentence, a porter is not cut down to fit a column."""
    role = ctx.role_of(who)
    return role.name if role and not role.classed else ctx.rules.title(who)


def _conditions(ctx: Context, who: Creature) -> list[str | Phrase]:
    names: list[str | Phrase] = []
    if who.death:
        names.append(say("status.dead"))
    # What a relic lends is left to the sheet, or it would hide their hands for good.
    passing = [condition for condition in who.conditions if not condition.item]
    # What will kill them comes first, with the time that is left.
    passing.sort(key=lambda condition: not ctx.things.conditions[condition.kind].fatal)
    for condition in passing:
        kind = ctx.things.conditions[condition.kind]
        if kind.fatal and condition.until != FOREVER:
            names.append(say("status.fatal", what=kind.name, time=span(condition.until - ctx.state.clock)))
        else:
            names.append(kind.name)
    if who.carried_by:
        names.append(say("status.carried", by=ctx.creature(who.carried_by).name))
    if who.hidden:
        names.append(say("status.hidden"))
    return names


def _standing(ctx: Context, who: Creature) -> list[Phrase]:
    """How a creature stands outside a fight: waiting for a scout, unaware, or in some mood."""
    if who.is_hero:
        return [say("status.waiting")] if who.waiting else []
    band = ctx.band(who.band)
    if band.unaware:
        return [say("attitude.unaware")]
    return [monsters.attitude_word(ctx, band)] if band.attitude else []


def _is_onlooker(ctx: Context, who: Creature) -> bool:
    fight = ctx.state.fight
    return fight is not None and not who.is_hero and who.band not in fight.bands


def _status(ctx: Context, who: Creature) -> Status:
    if not ctx.state.fight or _is_onlooker(ctx, who):
        return Status(listed(_standing(ctx, who)))
    if who.chanting:
        return Status([say("status.chanting")])
    return Status() if who.death else ctx.rules.status(ctx, who)


def _member(ctx: Context, who: Creature, role: BattleRole | None = None) -> Member:
    return Member(
        id=who.id,
        mark=mark_of(ctx, who),
        name=who.name,
        title=title_of(ctx, who),
        hp=who.hp,
        max_hp=who.max_hp,
        reserve=ctx.rules.reserve(who),
        level=who.level,
        xp=who.xp,
        at=who.at if who.site == ctx.state.site and not who.carried_by else None,
        able=ctx.is_able(who),
        dead=bool(who.death),
        hands=listed(
            say("name.map") if item.leaf else inventory.name_of(ctx, item) for item in inventory.held(who)
        ),
        conditions=_conditions(ctx, who),
        status=_status(ctx, who),
        role=role or roles.role_of(ctx, who),
    )


def _vigour(who: Creature) -> int:
    if who.hp >= who.max_hp:
        return 3
    if who.hp * 2 > who.max_hp:
        return 2
    if who.hp * 4 > who.max_hp:
        return 1
    return 0


def foe(ctx: Context, who: Creature) -> Foe:
    vigour = _vigour(who)
    health = say(f"health.{_HEALTH[vigour]}")
    return Foe(
        who.id,
        mark_of(ctx, who),
        who.name,
        who.at,
        health,
        vigour,
        _conditions(ctx, who),
        _status(ctx, who),
        ctx.letter_of(who),
        onlooker=_is_onlooker(ctx, who),
    )


def _lights_on_the_floor(ctx: Context) -> list[Item]:
    lying = lighting.floor_lights(ctx) if ctx.on_a_map else []
    return [item for at, item in lying if at in lighting.vision(ctx).lit]


def _lamp(ctx: Context, lights: list[Item]) -> Lamp | None:
    item = max(lights, key=lambda light: light.lit_until, default=None)
    if not item:
        return None
    return Lamp(
        ctx.kind_of(item).name, torches.seconds_in(ctx, item), lighting.flame_of(ctx, item).turns * TURN
    )


def _trip(ctx: Context) -> Trip:
    mouths = max(1, len(ctx.company))
    food = inventory.count_sustenance(ctx, "food") // mouths
    water = inventory.count_sustenance(ctx, "water") // mouths
    herd = [animal.name for animal in animals.owned(ctx)]
    return Trip(
        geography.believed_position(ctx),
        geography.weather(ctx).name,
        geography.miles_a_day(ctx),
        food,
        water,
        herd,
    )


def _whereabouts(ctx: Context) -> tuple[Word, str]:
    """The level and the room, or what stands for them above ground."""
    if ctx.land and (ctx.state.abroad or (ctx.on_a_map and ctx.site.outdoors)):
        region = ctx.land.region.name or say("name.in_the_open")
        return region, geography.place_name(ctx, geography.believed_position(ctx))
    level = ctx.site.level.name or say("name.level", id=ctx.site.id)
    room = ctx.site.room(ctx.leader.at)
    if room and ctx.on_a_map and ctx.was_done(ctx.site.rooms[ctx.leader.at], "described"):
        return level, room.name
    return level, ""


def _fight(ctx: Context) -> FightView | None:
    fight = ctx.state.fight
    return FightView(fight.round, ctx.rules.round_parts(ctx), orders.names(ctx)) if fight else None


def in_mid_round(ctx: Context, before: View) -> View:
    """An earlier view with its combatants brought up to date. It is nobody's move."""
    return replace(
        before,
        actor=0,
        party=[_member(ctx, who) for who in ctx.state.party],
        foes=[foe(ctx, who) for who in monsters.perceived(ctx)],
        fight=_fight(ctx),
    )


def fight_standing(ctx: Context) -> object:
    """The same for as long as no view would show a new wound, condition or foe, or a foe somewhere else."""
    party = [(who.id, who.hp, _conditions(ctx, who)) for who in ctx.state.party]
    seen = monsters.perceived(ctx) if ctx.on_a_map else []
    return party, [(who.id, who.at, _vigour(who), _conditions(ctx, who)) for who in seen]


def view(ctx: Context, hasty: bool = False, same_gear_as: View | None = None) -> View:
    """All that the party knows, apart from the map. If `hasty`, the time to the way out may be a guess.

    Roles and spare room follow from what everyone carries, and can be taken from an earlier view.
    """
    known_roles = {member.id: member.role for member in same_gear_as.party} if same_gear_as else {}
    state = ctx.state
    decision = ctx.state.pending
    on_a_level = ctx.on_a_map and not state.ending and any(not who.death for who in state.party)
    mapper = mapping.mapper(ctx)
    level, room = _whereabouts(ctx)
    seconds_home = routes.guess_seconds_home if hasty else routes.seconds_home
    exit_seconds = seconds_home(ctx) if on_a_level else None
    carried = [item for _, item in lighting.carried_lights(ctx)]
    return View(
        clock=state.clock,
        speed=encumbrance.party_speed(ctx),
        mode=decision.mode() if decision else "over",
        prompt=decision.prompt(ctx) if decision else "",
        actor=ctx.actor.id,
        title=ctx.adventure.title,
        level=level,
        room=room,
        turn=(state.clock - state.set_out) // TURN + 1,
        hurrying=state.hurrying,
        hurry_speed=encumbrance.party_combat_speed(ctx),
        mapper=mapper[0].name if mapper else "",
        light=_lamp(ctx, carried),
        dropped_light=None if carried else _lamp(ctx, _lights_on_the_floor(ctx)),
        spare_lights=torches.spares(ctx),
        light_seconds=torches.seconds_of_light(ctx),
        exit_seconds=exit_seconds,
        exit_risk=way_home.percent_as_last_judged(ctx) if exit_seconds else 0,
        unrest=unrest.word(ctx) if on_a_level and unrest.can_stir(ctx, state.site) else "",
        haul=expedition.treasure_xp(ctx) + state.foe_xp + state.deed_xp,
        spare_room=same_gear_as.spare_room if same_gear_as else encumbrance.spare_room(ctx),
        bank=state.bank,
        party=[_member(ctx, who, known_roles.get(who.id)) for who in state.party],
        foes=[foe(ctx, who) for who in monsters.perceived(ctx)] if on_a_level else [],
        fight=_fight(ctx),
        tally=state.tally,
        ending=state.ending,
        won=state.endings,
        trip=_trip(ctx) if state.abroad else None,
        outdoors=ctx.on_a_map and ctx.site.outdoors,
    )
