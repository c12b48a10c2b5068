"""How lights are lost: to draughts and water, to haste, and with a bearer who falls."""

from collections.abc import Iterable

from crawler.core.clock import TURN, span
from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.core.rolls import Check, Roll, terms
from crawler.engine.creatures import traits
from crawler.engine.items import inventory, quest_items
from crawler.engine.items.inventory import Carried
from crawler.engine.map import light_hazards, lighting, mapping, torches
from crawler.engine.map.light_hazards import Hazard
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world import grid, terrain

ACCIDENT_RULE = "light.accidents"
WET_RULE = "light.wet"


def survival_check(rule: str, chance_of_loss: int) -> Check:
    """A d6 that something is lost on, if it shows the chance or less."""
    return Check(rule, say("roll.mishap"), 6, goal="at_least", target=terms(base=chance_of_loss + 1))


def flames(ctx: Context) -> list[Carried]:
    """The real flames that those on the move are carrying."""
    lights = lighting.carried_lights(ctx)
    return [
        light
        for light in lights
        if not light.owner.waiting and light_hazards.is_flame(ctx.kind_of(light.item))
    ]


def bare_flames(ctx: Context) -> list[Carried]:
    return [light for light in flames(ctx) if not lighting.flame_of(ctx, light.item).shielded]


def threatened_by(ctx: Context, hazard: Hazard) -> list[Carried]:
    lights = [light for light in flames(ctx) if not _keeps_dry(ctx, hazard, light.owner)]
    return [light for light in lights if chance_of_loss(ctx, hazard, light.item, shielded=False)]


def _is_behind_glass(ctx: Context, hazard: Hazard, item: Item) -> bool:
    return not light_hazards.threatens(ctx, hazard, ctx.kind_of(item))


def would_crack(ctx: Context, hazard: Hazard, item: Item) -> bool:
    return light_hazards.rules_of(ctx, hazard).cracks_lanterns and can_break(ctx, item)


def chance_of_loss(ctx: Context, hazard: Hazard, item: Item, *, shielded: bool) -> int:
    """In 6, for a flame that is carried into a hazard. Of lamps, only a common lantern can fail."""
    rules = light_hazards.rules_of(ctx, hazard)
    if not _is_behind_glass(ctx, hazard, item):
        return 6 - rules.kept if shielded else 6
    if not can_break(ctx, item):
        return 0
    return rules.shielded_lantern if shielded else rules.lantern


def worst_chance(ctx: Context, hazard: Hazard, *, shielded: bool) -> int:
    lights = threatened_by(ctx, hazard)
    return max((chance_of_loss(ctx, hazard, item, shielded=shielded) for _, item in lights), default=0)


def _keeps_dry(ctx: Context, hazard: Hazard, who: Creature) -> bool:
    return hazard.sort == light_hazards.SWIM and traits.has(ctx, who, "afloat")


def _go_out(
    ctx: Context, light: Carried, cause: str, rule: str, rolls: Iterable[Roll] = (), *, alert: bool = True
) -> None:
    who, item = light
    torches.snuff(ctx, item)
    name = inventory.name_of(ctx, item)
    ctx.emit(
        f"light.lost.{cause}", rule=rule, rolls=rolls, tone="warning", alert=alert, who=who.name, item=name
    )


def _risk_flame(ctx: Context, light: Carried, check: Check, cause: str, *, alert: bool = True) -> None:
    roll = ctx.roll(check, "mishaps", by=light.owner)
    if roll.passed:
        name = inventory.name_of(ctx, light.item)
        ctx.emit("light.kept", rolls=[roll], tone="quiet", who=light.owner.name, item=name)
    else:
        _go_out(ctx, light, cause, check.rule, [roll], alert=alert)


# Draughts and water


def notice_hazards(ctx: Context) -> None:
    """Warn of each hazard once. It is felt and heard, so neither haste nor darkness hides it."""
    for at, hazard in light_hazards.near_leader(ctx):
        if not lighting.field_of_view(ctx).covers(at):
            continue
        # A whole room of it is not drawn, and neither is a door or stair hidden under it.
        if ctx.site.place(at).douses and grid.cell(ctx.here.cells, at) in terrain.GROUND + terrain.ARCH:
            mapping.annotate(ctx, at).douses = True
        if ctx.first_time(hazard.key, "hazard_noticed"):
            clue = hazard.clue or say(f"hazard.clue.{hazard.sort}")
            ctx.emit("notice.clue", rule=light_hazards.RULE, tone="warning", alert=True, text=clue)


def unheeded_hazard(ctx: Context, at: Pos) -> Hazard | None:
    """The known hazard that a step to this cell would carry an unshielded light into."""
    hazard = light_hazards.known_at(ctx, at)
    if not hazard or hazard.key == ctx.state.hazard or light_hazards.is_shielded_against(ctx, hazard):
        return None
    return hazard if threatened_by(ctx, hazard) else None


def heeded_hazard(ctx: Context, at: Pos) -> Hazard | None:
    """The hazard that a step to this cell would carry a light into, if the party shields against it."""
    hazard = light_hazards.known_at(ctx, at)
    if not hazard or hazard.key == ctx.state.hazard or not light_hazards.is_shielded_against(ctx, hazard):
        return None
    return hazard if threatened_by(ctx, hazard) else None


def cross_hazard(ctx: Context, *, running: bool = False) -> None:
    """Rule `light.hazards`: each does its harm once, as the leader comes into it."""
    hazard = light_hazards.at_cell(ctx, ctx.leader.at)
    has_just_entered = hazard and hazard.key != ctx.state.hazard
    ctx.state.hazard = hazard.key if hazard else None
    if not hazard or not has_just_entered:
        return
    soaks = light_hazards.rules_of(ctx, hazard).soaks
    is_swim = hazard.sort == light_hazards.SWIM
    # A walk slows down for a hazard even in a hurry, and sees to a lost light without being stopped.
    is_on_a_walk = ctx.is_walking and not running and not is_swim
    is_careful = is_swim or is_on_a_walk or not (running or ctx.state.hurrying)
    shielded = is_careful and light_hazards.is_shielded_against(ctx, hazard)
    alert = not (shielded and is_on_a_walk)
    for light in threatened_by(ctx, hazard):
        chance = chance_of_loss(ctx, hazard, light.item, shielded=shielded)
        check = survival_check(light_hazards.RULE, chance)
        if would_crack(ctx, hazard, light.item):
            _risk_lantern(ctx, light, check)
        elif chance < 6:
            _risk_flame(ctx, light, check, hazard.sort, alert=alert)
        else:
            _go_out(ctx, light, hazard.sort, light_hazards.RULE, alert=alert)
        if soaks and not light.item.lit_until:
            _wet(ctx, light.item)
    if soaks == "all":
        soak(ctx, [who for who in ctx.company if not _keeps_dry(ctx, hazard, who)], alert=alert)


def _turns_to_dry(ctx: Context, item: Item) -> int:
    """It is 0 for what water does not harm, such as a lantern."""
    kind = ctx.kind_of(item)
    if "fire" in kind.tools and not kind.relic:
        return ctx.tuning.mishaps.tinder_dries_turns
    if kind.light and light_hazards.is_flame(kind) and not kind.light.shielded and not item.lit_until:
        return ctx.tuning.mishaps.torch_dries_turns
    return 0


def _wet(ctx: Context, item: Item) -> None:
    if turns := _turns_to_dry(ctx, item):
        item.wet_until = ctx.state.clock + turns * TURN


def would_be_soaked(ctx: Context, members: Iterable[Creature]) -> list[Item]:
    if inventory.find_tool(ctx, "oilskin"):
        return []
    return [item for _, item in inventory.carried(members) if _turns_to_dry(ctx, item)]


def soak(ctx: Context, members: list[Creature], *, alert: bool = True) -> None:
    """Rule `light.wet`: wet their torches and tinder, unless the party has an oilskin."""
    items = would_be_soaked(ctx, members)
    for item in items:
        _wet(ctx, item)
    if items:
        names = listed(inventory.names_of(ctx, items))
        ctx.emit("light.soaked", rule=WET_RULE, tone="warning", alert=alert, items=names)
    elif members and inventory.find_tool(ctx, "oilskin"):
        ctx.emit("light.kept_dry", rule=WET_RULE, tone="quiet")


def risks_of(ctx: Context, hazard: Hazard) -> list[Phrase]:
    """Words for what going into a hazard would do."""
    words = []
    if lights := threatened_by(ctx, hazard):
        chance = worst_chance(ctx, hazard, shielded=light_hazards.is_shielded_against(ctx, hazard))
        if all(would_crack(ctx, hazard, item) for _, item in lights):
            words.append(say("detail.may_crack", chance=chance))
        else:
            words.append(
                say("detail.may_lose_light", chance=chance) if chance < 6 else say("detail.loses_light")
            )
    wetted = [who for who in ctx.company if not _keeps_dry(ctx, hazard, who)]
    if light_hazards.rules_of(ctx, hazard).soaks == "all" and would_be_soaked(ctx, wetted):
        words.append(say("detail.soaks"))
    return words


# Haste and accidents


def hurry_a_step(ctx: Context) -> None:
    """Rule `light.accidents`: a bare flame is rolled for, each time that it has been hurried so far."""
    mishaps = ctx.tuning.mishaps
    bare = bare_flames(ctx)
    if not bare:
        return
    rolls, ctx.state.hurried_feet = divmod(ctx.state.hurried_feet + CELL_FEET, mishaps.hurry_feet)
    if rolls:
        for light in bare:
            _risk_flame(ctx, light, survival_check(ACCIDENT_RULE, mishaps.hurry), "hurry")


def can_break(ctx: Context, item: Item) -> bool:
    """Whether this is a common lantern. A wonderful lamp, or one that the adventure needs, is not."""
    kind = ctx.kind_of(item)
    is_lantern = kind.light and kind.light.shielded and kind.light.fuel and light_hazards.is_flame(kind)
    return bool(is_lantern) and not quest_items.is_needed(ctx, item.kind)


def break_lantern(
    ctx: Context, light: Carried, rolls: Iterable[Roll] = (), rule: str = ACCIDENT_RULE
) -> None:
    who, item = light
    who.items.remove(item)
    name = inventory.name_of(ctx, item)
    ctx.emit("light.broken", rule=rule, rolls=rolls, tone="danger", alert=True, who=who.name, item=name)


def suffer_accident(ctx: Context, who: Creature, accident: str) -> None:
    """Rule `light.accidents`: roll for the light of someone who flees, falls or is struck down."""
    chances = ctx.tuning.mishaps.accidents[accident]
    in_water = accident == "struck_down" and grid.cell(ctx.here.cells, who.at) in terrain.WET
    for item in inventory.held(who):
        if not item.lit_until or not light_hazards.is_flame(ctx.kind_of(item)):
            continue
        light = Carried(who, item)
        if in_water:
            _go_out(ctx, light, "puddle", ACCIDENT_RULE)
            _wet(ctx, item)
        elif not lighting.flame_of(ctx, item).shielded:
            _risk_flame(ctx, light, survival_check(ACCIDENT_RULE, chances.flame), accident)
        elif chances.lantern and can_break(ctx, item):
            _risk_lantern(ctx, light, survival_check(ACCIDENT_RULE, chances.lantern))


def _risk_lantern(ctx: Context, light: Carried, check: Check) -> None:
    roll = ctx.roll(check, "mishaps", by=light.owner)
    if roll.passed:
        name = inventory.name_of(ctx, light.item)
        ctx.emit("light.kept", rolls=[roll], tone="quiet", who=light.owner.name, item=name)
    else:
        break_lantern(ctx, light, [roll], check.rule)


# In the dark


def seconds_until_dry(ctx: Context) -> int | None:
    """How long until the party has both a dry light and a way to light it. None if it never will."""

    def wait_for(item: Item) -> int:
        return max(0, item.wet_until - ctx.state.clock)

    items = [item for _, item in inventory.carried(ctx.company)]
    lights = [wait_for(item) for item in items if torches.could_burn_when_dry(ctx, item)]
    fires = [wait_for(item) for item in items if "fire" in ctx.kind_of(item).tools]
    if torches.has_flame(ctx):
        fires = [0]
    return max(min(lights), min(fires)) if lights and fires else None


def tell_of_darkness(ctx: Context) -> None:
    """When the party has just lost its last light, say what it can do about that."""
    if lighting.shows_a_light(ctx):
        ctx.state.light = "shown"
        return
    is_scouting = any(who.waiting for who in ctx.state.party)
    if ctx.state.light != "shown" or is_scouting or ctx.site.outdoors or lighting.can_see(ctx):
        return
    ctx.state.light = "lost"
    if torches.is_windy(ctx, ctx.leader.at):
        # The wind has given its own advice.
        return
    wait = seconds_until_dry(ctx)
    hazard = light_hazards.at_cell(ctx, ctx.leader.at)
    if wait:
        remedy = say("dark.wet", time=span(wait))
    elif wait == 0:
        remedy = say("dark.strike", time=span(ctx.tuning.mishaps.strike_seconds))
    elif hazard:
        remedy = say("dark.get_clear")
    else:
        remedy = say("dark.feel")
    ctx.emit("light.darkness", rule="light.dark", tone="warning", remedy=remedy)
