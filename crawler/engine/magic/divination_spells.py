"""Spells that tell the party something that it could not see."""

from collections.abc import Callable, Collection, Iterator

from crawler.content.adventure import Writing
from crawler.core.geometry import CELL_FEET, Pos, bearing, feet, nearest_first, neighbours
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.combat import fights
from crawler.engine.creatures import traits
from crawler.engine.dungeon import secrets, traps
from crawler.engine.items import identification, inventory
from crawler.engine.magic import zones
from crawler.engine.magic.spell_context import SpellContext
from crawler.engine.map import lighting, mapping
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.monsters import monsters
from crawler.engine.party import languages
from crawler.world import grid, paths, terrain

RULE = "magic.spells"


def _bands_near(ctx: Context, at: Pos, reach_feet: int) -> list[Band]:
    """The bands within reach, after waking any lairs there."""
    for lair in monsters.sleeping_lairs(ctx, at, reach_feet // CELL_FEET):
        monsters.wake_lair(ctx, lair)
    near = {monster.band for monster in ctx.monsters if feet(monster.at, at) <= reach_feet}
    return [band for band in monsters.bands_here(ctx) if band.id in near]


def _reveal_band(ctx: Context, band: Band, key: str) -> None:
    """Log who and where a band is. It can then no longer surprise the party."""
    band.heard = True
    members = ctx.members(band)
    where = mapping.whither(ctx, nearest_first(ctx.leader.at, (one.at for one in members))[0])
    intent = say("magic.ill_will" if fights.is_hostile(ctx, band) else "magic.no_ill_will")
    who = monsters.head_count(ctx, members)
    ctx.emit(key, rule=RULE, tone="warning", alert=True, n=len(members), who=who, where=where, intent=intent)


def _unfound_items(ctx: Context) -> Iterator[tuple[Pos, str]]:
    """Every kind of item on this level that the party is not carrying, and where."""
    for at, pile in sorted(ctx.here.piles.items()):
        yield from ((at, item.kind) for item in pile)
    for at, place in ctx.site.places.items():
        brought_out = ctx.was_done(at, "opened" if place.chest else "stocked")
        waiting = [] if brought_out else place.items
        hidden = place.hidden.items if place.hidden and not ctx.was_done(at, "cache") else []
        yield from ((at, lot.kind) for lot in ctx.things.possible([*waiting, *hidden]))


def _point_to(ctx: Context, wanted: Callable[[str], bool], reach: int, key: str) -> bool:
    """Log the direction of the nearest item of a wanted kind. False if none is within reach."""
    here = ctx.leader.at
    found = nearest_first(
        here, (at for at, kind in _unfound_items(ctx) if wanted(kind) and feet(at, here) <= reach)
    )
    if found:
        way = say(f"compass.{bearing(here, found[0])}") if found[0] != here else say("where.here")
        ctx.emit(key, rule=RULE, tone="good", way=way)
    return bool(found)


def _uncover(ctx: Context, who: Creature, reach: int, kinds: Collection[str]) -> bool:
    """Reveal the secrets of these kinds that are lit and within reach. False if there are none."""
    cells = [at for at in sorted(lighting.vision(ctx).lit) if feet(at, who.at) <= reach]
    hidden = [secret for at in cells for secret in secrets.hidden_at(ctx, at) if secret.kind in kinds]
    for secret in hidden:
        secrets.reveal(ctx, secret, who)
    return bool(hidden)


def _sense_creatures(ctx: Context, reach: int, tag: str, key: str) -> bool:
    bands = _bands_near(ctx, ctx.leader.at, reach)
    bands = [band for band in bands if any(tag in traits.tags(ctx, one) for one in ctx.members(band))]
    for band in bands:
        _reveal_band(ctx, band, key)
    return bool(bands)


def sense(ctx: Context, who: Creature, what: str, reach: int) -> None:
    """Detect one sort of thing within reach: chaos, law, minds, hidden things, magic, a key or treasure."""
    items = ctx.things.items
    if what == "chaos":
        found = _sense_creatures(ctx, reach, "chaotic", "magic.chaos")
    elif what == "law":
        found = _sense_creatures(ctx, reach, "lawful", "magic.law")
    elif what == "minds":
        found = _sense_creatures(ctx, reach, "thinking", "magic.minds")
    elif what == "hidden":
        found = _uncover(ctx, who, reach, ("door", "cache", "trap", "magic"))
    elif what == "magic":
        found_trap = _uncover(ctx, who, reach, ("magic",))
        found_item = _point_to(
            ctx, lambda kind: bool(items[kind].magic or items[kind].relic), reach, "magic.aura"
        )
        found = found_trap or found_item
    elif what == "key":
        locks = (at for at, note in ctx.chart.notes.items() if note.fastening == "locked")
        keys = {ctx.site.closure(at).key for at in locks}
        found = _point_to(ctx, lambda kind: kind in keys, reach, "magic.key")
    else:
        found = _point_to(ctx, lambda kind: items[kind].treasure, reach, "magic.treasure")
    if not found:
        ctx.emit("magic.senses_nothing", rule=RULE, who=who.name, feet=reach)


def augury(ctx: Context, cast: SpellContext) -> None:
    """Says whether danger lies round a place. The roll is secret, and a failure reverses the answer."""
    tuning = ctx.tuning.magic
    ground = zones.spread(ctx, cast.at, tuning.augury_feet)
    seen = monsters.perceived(ctx)
    # Dangers that the party knows of already would drown out the answer.
    unknown = [at for at in ground if at == cast.at or not mapping.note(ctx, at).trap]
    danger = (
        any(ctx.site.place(at).monsters and not ctx.was_done(at, "lair") for at in ground)
        or any(monster.at in ground and monster not in seen for monster in ctx.monsters)
        or any(traps.is_armed(ctx, at) for at in unknown)
    )
    target = terms(base=tuning.augury_base, level=cast.source.level)
    roll = ctx.roll(Check(RULE, say("roll.omen"), sides=100, goal="at_most", target=target), "secrets")
    ctx.emit("magic.omen_rolled", rolls=[roll], tone="quiet", secret=True)
    woe = danger if roll.passed else not danger
    ctx.emit("magic.woe" if woe else "magic.weal", rule=RULE, tone="warning" if woe else "good")


def clairvoyance(ctx: Context, cast: SpellContext) -> None:
    """Charts the ground round a distant place, and names its rooms and whoever is in them."""
    ground = zones.spread(ctx, cast.at, ctx.tuning.magic.vision_feet)
    mapping.record(ctx, dict.fromkeys(near for at in ground for near in (at, *neighbours(at))), [])
    ctx.emit("magic.vision", rule=RULE, tone="good", who=cast.caster.name)
    rooms = dict.fromkeys(room.name for at in ground if (room := ctx.site.room(at)))
    for lair in [at for at in ground if at in ctx.site.lairs]:
        monsters.wake_lair(ctx, lair)
    for name in rooms:
        ctx.emit("notice.thing", what=name)
    for band in monsters.bands_here(ctx):
        if any(one.at in ground for one in ctx.members(band)):
            _reveal_band(ctx, band, "magic.seen_afar")


def _tell_secrets(ctx: Context, cast: SpellContext, kinds: Collection[str], count: int) -> None:
    """Reveal the nearest secrets of these kinds on the level, up to `count` of them."""
    cells = nearest_first(cast.at, {*ctx.site.places, *grid.find(ctx.here.cells, terrain.SECRET_DOOR)})
    hidden = [secret for at in cells for secret in secrets.hidden_at(ctx, at) if secret.kind in kinds][:count]
    for secret in hidden:
        what = say(f"magic.secret_{secret.kind}")
        where = mapping.whither(ctx, secret.at)
        ctx.emit("magic.told", rule=RULE, tone="good", what=what, where=where)
        secrets.reveal(ctx, secret, cast.caster)
    if not hidden:
        ctx.emit("magic.nothing_to_tell", rule=RULE)


def bookspeak(ctx: Context, cast: SpellContext) -> None:
    """The writing says what it holds, without harming a reader, and what it has overheard."""
    feature = ctx.site.place(cast.at).feature
    if feature and feature.writing:
        ctx.emit("magic.book_speaks", rule=RULE, tone="prose", what=feature.name, text=feature.writing.text)
    _tell_secrets(ctx, cast, ("door", "cache"), cast.roll(ctx))


def question_the_dead(ctx: Context, cast: SpellContext) -> None:
    """The dead tell of secrets nearby. Each body answers only once."""
    count = cast.roll(ctx)
    if not ctx.first_time(cast.at, "questioned"):
        count = 0
    _tell_secrets(ctx, cast, ("trap", "magic", "door", "cache"), count)


def read_thoughts(ctx: Context, cast: SpellContext) -> None:
    """The nearest mind that has words in it gives up something that it knows."""
    bands = _bands_near(ctx, ctx.leader.at, cast.roll(ctx))
    kinds = [ctx.species(one) for band in bands for one in ctx.members(band) if ctx.species(one).speaks]
    known = (rumour for kind in kinds for rumour in (*kind.rumours, *ctx.adventure.rumours))
    if rumour := next((rumour for rumour in known if rumour not in ctx.state.rumours), ""):
        ctx.state.rumours.append(rumour)
        ctx.emit("magic.thought", rule=RULE, tone="prose", text=rumour)


def find_the_path(ctx: Context, cast: SpellContext) -> None:
    """Charts the way to every stair of this level, secret doors and all."""
    passable = {
        terrain.WALKABLE + terrain.SHUT_DOORS + terrain.SECRET_DOOR + terrain.OBSTACLES + terrain.CLIMBABLE: 1
    }
    ways = paths.routes(ctx.here.cells, {ctx.leader.at: 0}, passable, {})
    steps = dict.fromkeys(at for stair in ctx.site.stairs for at in ways.path(stair))
    for secret in [secret for at in steps for secret in secrets.hidden_at(ctx, at) if secret.kind != "cache"]:
        secrets.reveal(ctx, secret, cast.caster)
    mapping.record(ctx, steps, [])
    for stair in steps.keys() & ctx.site.stairs.keys():
        mapping.annotate(ctx, stair)
    ctx.chart.notes = dict(sorted(ctx.chart.notes.items()))
    ctx.emit("magic.path", rule=RULE, tone="good")


def _unread_scripts(ctx: Context, who: Creature) -> list[Item]:
    scripts = (
        item for _, item in inventory.carried(ctx.company) if identification.is_arcane_script(ctx, item)
    )
    return [item for item in scripts if item.charm and who.id not in item.charm.readers]


def _magical_carvings(ctx: Context) -> list[tuple[Pos, Writing]]:
    if not ctx.on_a_map:
        return []
    carvings = []
    for at in mapping.points_of_interest(ctx):
        feature = ctx.site.place(at).feature
        if (
            feature
            and feature.writing
            and ctx.things.languages[feature.writing.language].distance == "magical"
        ):
            carvings.append((at, feature.writing))
    return carvings


def has_reading(ctx: Context, who: Creature) -> bool:
    """Whether Read Magic would find anything for them to read."""
    return bool(_unread_scripts(ctx, who) or _magical_carvings(ctx))


def read_magic(ctx: Context, cast: SpellContext) -> None:
    """Reads a rolled number of magical writings: those that the party carries, and then those nearby."""
    who = cast.caster
    left = cast.roll(ctx)
    unread = _unread_scripts(ctx, who)[:left]
    carved = _magical_carvings(ctx)
    for item in unread:
        identification.decipher(ctx, who, item)
    for at, writing in carved[: left - len(unread)]:
        languages.read_out(ctx, who, at, writing)
    if not unread and not carved:
        ctx.emit("magic.nothing_to_read", rule=RULE, who=who.name)


def identify(ctx: Context, cast: SpellContext) -> None:
    if found := inventory.find_item(ctx.company, cast.source.item):
        identification.identify(ctx, found[1])
