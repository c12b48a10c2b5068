"""Bringing monsters into play and out of it, moving one, and what the party can tell of them."""

from collections.abc import Iterable

from crawler.content.effects import Lot, lots
from crawler.content.monsters import Behaviour, Disguise, MonsterKind
from crawler.core.geometry import CELL_FEET, Pos, distance, nearest_first, within
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.creatures import damage, departures, traits
from crawler.engine.creatures.departures import Leaving
from crawler.engine.encounters import factions
from crawler.engine.items import inventory, quest_items
from crawler.engine.magic import zones
from crawler.engine.map import lighting
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import dormancy
from crawler.world import grid, terrain


def spawn(
    ctx: Context, entries: Iterable[str | Lot], at: Pos, *, rewarding: bool = True, keep_off: int = 0
) -> Band | None:
    """Create a band on and around a cell, with any retinues. None if nobody comes or there is no room.

    Unless they are `rewarding`, they carry nothing and are worth no experience. They stand at least
    `keep_off` cells from every member of the party, as far as there is room.
    """
    drawn = ctx.things.draw(entries, ctx.state.dice, "monsters")
    retinues = [entry for lot in drawn for entry in ctx.things.monsters[lot.kind].retinue]
    drawn += ctx.things.draw(retinues, ctx.state.dice, "monsters")
    present = [
        lot for lot in drawn if traits.species_tags(ctx.things, lot.kind).isdisjoint(ctx.state.departed)
    ]
    comers = [lot for lot in present for _ in range(ctx.state.dice.total(lot.count, "monsters"))]
    taken = {who.at for who in (*ctx.monsters, *ctx.walkers)}

    def is_walkable(cell: Pos) -> bool:
        return grid.cell(ctx.here.cells, cell) in terrain.WALKABLE

    ground = grid.flood(ctx.here.cells, [at], is_walkable)
    free: Iterable[Pos] = (cell for cell in ground if cell not in taken and is_walkable(cell))
    if keep_off:
        free = _clear_of_the_party(ctx, list(free), keep_off)
    placed = list(zip(comers, free, strict=False))
    if not placed:
        return None
    band = Band(ctx.new_id(), len(placed))
    ctx.state.bands.append(band)
    band.attitude = factions.stance_of(ctx, comers[0].kind)
    for lot, cell in placed:
        monster = create(ctx, lot.kind, band, cell, rewarding=rewarding)
        if lot.leader and not band.leader:
            band.leader = monster.id
    _put_shooters_behind(ctx, ctx.state.monsters[-len(placed) :])
    return band


def _clear_of_the_party(ctx: Context, cells: list[Pos], gap: int) -> list[Pos]:
    """Reorders cells: first those that keep the gap, and all on one side of the party, then the least bad."""
    too_near = {at: max([0, *(gap - distance(at, who.at) for who in ctx.walkers)]) for at in cells}
    by_room = sorted(cells, key=too_near.__getitem__)
    one_side = grid.flood(ctx.here.cells, by_room[:1], lambda at: too_near.get(at) == 0)
    return list(dict.fromkeys([*(at for at in one_side if too_near.get(at) == 0), *by_room]))


def _put_shooters_behind(ctx: Context, band: list[Creature]) -> None:
    """In a mixed band, the shooters and casters take the cells that are farthest from the party."""
    kinds = [ctx.species(monster) for monster in band]
    is_mixed = len({kind.fights_from_afar for kind in kinds}) > 1
    # One that is disguised or tethered has to stay where it was keyed.
    if not is_mixed or any(kind.disguise or dormancy.is_tethered(kind) for kind in kinds):
        return
    cells = nearest_first(ctx.leader.at, [monster.at for monster in band])
    front_first = sorted(band, key=lambda monster: ctx.species(monster).fights_from_afar)
    for monster, cell in zip(front_first, cells, strict=True):
        monster.at = cell


def create(ctx: Context, kind: str, band: Band, at: Pos, *, rewarding: bool = True) -> Creature:
    """Put one monster into play. Unless it is `rewarding`, it carries nothing and is worth no experience."""
    species = ctx.things.monsters[kind]
    monster = ctx.rules.monster(ctx.state.dice, species)
    monster.id = ctx.new_id()
    monster.kind = kind
    monster.band = band.id
    monster.site = ctx.state.site
    monster.at = at
    monster.items = inventory.create_loot(ctx, species.carries if rewarding else ())
    monster.beaten = not rewarding
    monster.spells = list(species.spells)
    ctx.state.monsters.append(monster)
    return monster


def disguise_at(ctx: Context, lair: Pos) -> Disguise | None:
    """What a lair passes for until it springs, if its first monster has a disguise."""
    first = ctx.site.place(lair).monsters[0]
    kind = ctx.things.monsters.get(first if isinstance(first, str) else first.kind)
    if not kind or not kind.disguise or ctx.was_done(lair, "lair") or lair in ctx.here.settlers:
        return None
    return kind.disguise


def _leave_what_the_departed_had(ctx: Context, lair: Pos) -> None:
    """Those who left the adventure before they were met have left in their lair whatever it needs."""
    for lot in lots(ctx.site.place(lair).monsters):
        species = ctx.things.monsters.get(lot.kind)
        if species and not traits.species_tags(ctx.things, lot.kind).isdisjoint(ctx.state.departed):
            wanted = [entry for entry in lots(species.carries) if quest_items.is_needed(ctx, entry.kind)]
            for item in inventory.create_loot(ctx, wanted):
                inventory.put_down(ctx, lair, item)


def wake_lair(ctx: Context, lair: Pos) -> Band | None:
    """Bring a lair's monsters into play, or those who have since moved in. None if it is already awake."""
    if not ctx.first_time(lair, "lair"):
        return None
    place = ctx.site.place(lair)
    settlers = ctx.here.settlers.get(lair)
    if not settlers:
        _leave_what_the_departed_had(ctx, lair)
    band = spawn(ctx, [settlers] if settlers else place.monsters, lair)
    if band:
        band.post = lair
        band.doing = "" if settlers else place.doing
    return band


def behaves(ctx: Context, band: Band, *behaviours: Behaviour) -> bool:
    """Whether any of the band has any of these behaviours."""
    return any(set(behaviours) & set(ctx.species(monster).behaviour) for monster in ctx.members(band))


def holds_post(ctx: Context, monster: Creature) -> bool:
    """A guard keeps to its post until one of its band is hurt."""
    band = ctx.band(monster.band)
    if not band.post or "guard" not in ctx.species(monster).behaviour:
        return False
    return ctx.cached((holds_post, band.id), lambda: _is_unhurt(ctx, band))


def _is_unhurt(ctx: Context, band: Band) -> bool:
    number = band.id
    hale = [
        one
        for one in ctx.state.monsters
        if one.band == number and one.hp == one.max_hp and not (one.death or one.away)
    ]
    return len(hale) == band.size


def sleeping_lairs(ctx: Context, near: Pos, cells: int) -> list[Pos]:
    """The undisguised lairs within so many cells whose monsters are not yet in play."""
    lairs = ctx.site.lair_index.near(near, cells)
    return [at for at in lairs if not ctx.was_done(at, "lair") and not disguise_at(ctx, at)]


def wake_lairs_in_view(ctx: Context) -> None:
    """Keyed monsters come into being only when the party could see their ground.

    Until then they cost nothing, roll no dice and use no ids, so a sealed room changes nothing outside.
    """
    lairs = sleeping_lairs(ctx, ctx.leader.at, ctx.tuning.sight_feet // CELL_FEET)
    if not lairs:
        return
    in_line = lighting.field_of_view(ctx)
    for lair in lairs:
        if in_line.covers_any(ctx.site.lairs[lair]):
            wake_lair(ctx, lair)


def _is_seen_leaving(ctx: Context, monster: Creature) -> bool:
    """In a fight or a chase the party knows who it was dealing with, even once they are out of sight."""
    if monster.site != ctx.state.site or not ctx.state.party:
        return False
    if monster.plunder or (ctx.state.fight and monster.band in ctx.state.fight.bands):
        return True
    return bool(perceived(ctx, [monster]))


def _tell_of_leaving(ctx: Context, laden: list[Creature], how: Leaving) -> None:
    """A whole faction may be sent away at once, from rooms and levels that the party has never seen."""
    seen = []
    unseen = []
    with ctx.unchanging():
        for monster in laden:
            if _is_seen_leaving(ctx, monster):
                seen.append(monster)
            else:
                unseen.append(monster)
    for group in (seen, unseen):
        if group:
            name = ctx.name(group[0]) if len(group) == 1 else head_count(ctx, group)
            departures.monsters_leave(ctx, group, how, name, secret=group is unseen)


def dismiss(ctx: Context, monsters: Iterable[Creature], how: Leaving = Leaving.EMPTY_HANDED) -> None:
    """Take monsters out of the game, and any band that this leaves empty outside a fight."""
    monsters = list(monsters)
    laden = [monster for monster in monsters if monster.items]
    if laden:
        _tell_of_leaving(ctx, laden, how)
    gone = {monster.id for monster in monsters}
    ctx.state.monsters = [monster for monster in ctx.state.monsters if monster.id not in gone]
    peopled = {monster.band for monster in ctx.state.monsters}
    fighting = ctx.state.fight.bands if ctx.state.fight else []
    ctx.state.bands = [band for band in ctx.state.bands if band.id in peopled or band.id in fighting]


def bands_here(ctx: Context) -> list[Band]:
    present = {monster.band for monster in ctx.monsters}
    return [band for band in ctx.state.bands if band.id in present]


def bands_near(ctx: Context) -> set[int]:
    """The ids of the bands that the party could possibly notice, or be noticed by."""
    present = ctx.monsters
    if not present:
        return set()
    x, y = ctx.leader.at
    reach = ctx.tuning.sight_feet // CELL_FEET
    reach += max(distance(who.at, (x, y)) for who in ctx.walkers or [ctx.leader])
    return {one.band for one in present if abs(one.at[0] - x) <= reach and abs(one.at[1] - y) <= reach}


def head_count(ctx: Context, monsters: list[Creature]) -> list[str | Phrase]:
    """Words for a group of monsters, such as "3 grave rats, a ghoul"."""
    kinds = [monster.kind for monster in monsters]

    def counted(kind: str) -> str | Phrase:
        species = ctx.things.monsters[kind]
        count = kinds.count(kind)
        if count > 1:
            return say("name.several", n=count, names=species.plural)
        return species.name if species.proper else say("name.one", name=species.name)

    return listed(map(counted, dict.fromkeys(kinds)))


def path_costs(ctx: Context, kinds: Iterable[MonsterKind]) -> tuple[dict[str, int], dict[Pos, int]]:
    """Path costs for these monsters, by terrain and then for single cells, where 0 bars the way. Those
    with hands open unfastened doors and climb ropes, and none crosses fire.
    """
    kinds = list(kinds)
    prices = {terrain.WALKABLE: 1}
    for kind in kinds:
        if kind.hands:
            prices[terrain.HINGED_DOORS + terrain.CLIMBABLE] = 2
        if "swims" in kind.tags:
            prices[terrain.DEEP_WATER] = 1
    shut = (at for at in ctx.here.fastenings if grid.cell(ctx.here.cells, at) in terrain.SHUT_DOORS)
    barred = (*shut, *zones.barred(ctx), *zones.cells_with(ctx, "ward"))
    return dormancy.limit_to_their_ground(kinds, prices), dict.fromkeys(barred, 0)


def step(ctx: Context, monster: Creature, to: Pos) -> bool:
    """Move a monster one cell. False if it has walked into a snare, or into a light that stops it."""
    if grid.cell(ctx.here.cells, to) in terrain.HINGED_DOORS:
        grid.put(ctx.here.cells, to, terrain.OPEN_DOOR)
    monster.at = to
    if to not in ctx.here.snares:
        return not dormancy.is_caught_in_light(ctx, monster)
    ctx.here.snares.remove(to)
    dice = ctx.here.runes.pop(to, ctx.tuning.hardships.snare_damage)
    points, rolls = ctx.rules.hit_points(ctx, dice, "skill.tinker")
    ctx.emit(
        "snare.springs",
        rule="skill.tinker",
        rolls=rolls,
        tone="good",
        alert=not ctx.state.fight,
        who=known_as(ctx, monster),
        n=points,
    )
    ctx.band(monster.band).heard = True
    damage.wound(ctx, monster, points, say("name.snare"))
    return False


def is_perceived(ctx: Context, monster: Creature) -> bool:
    """Seen, or close enough to be felt in the dark."""
    return bool(perceived(ctx, [monster]))


def attitude_word(ctx: Context, band: Band) -> Phrase:
    """The word for a band's attitude. Beasts are never talkative or helpful, only friendly."""
    speaks = any(ctx.species(monster).speaks for monster in ctx.members(band))
    if not speaks and band.attitude in ("talkative", "helpful"):
        return say("attitude.tame")
    return say(f"attitude.{band.attitude}")


def known_as(ctx: Context, who: Creature) -> str | Phrase:
    """What the log may call a creature, given what the party can see of it."""
    return ctx.name(who) if who.is_hero or is_perceived(ctx, who) else say("name.unseen")


def perceived(ctx: Context, among: list[Creature] | None = None) -> list[Creature]:
    """The monsters that the party can see, or can feel beside it in the dark."""
    candidates = ctx.monsters if among is None else among
    if not candidates:
        return []
    vision = lighting.vision(ctx)
    left, top, right, bottom = vision.field.span
    near = [one for one in candidates if left <= one.at[0] < right and top <= one.at[1] < bottom]
    lit = vision.lit
    seen = [one for one in near if one.at in lit and not (one.conditions and _is_hidden_from_all(ctx, one))]
    if len(seen) == len(near):
        return seen
    within_touch = {at for who in ctx.walkers for at in within(who.at, 1)}
    ids = {one.id for one in seen}
    return [one for one in near if one.id in ids or (one.at in within_touch and vision.field.covers(one.at))]


def _is_hidden_from_all(ctx: Context, monster: Creature) -> bool:
    return all(traits.is_hidden_from(ctx, monster, who) for who in ctx.walkers)


def cannot_see_the_party(ctx: Context, band: Band) -> bool:
    """Whether magic hides every one of the party from every one of them."""
    return all(traits.is_hidden_from(ctx, who, one) for who in ctx.walkers for one in ctx.members(band))
