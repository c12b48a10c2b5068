"""Light, wounds and the map underground, and knowing when to turn back."""

from crawler.core.clock import HOUR, TURN
from crawler.core.phrase import Phrase
from crawler.sim.bots.bot_state import Mind
from crawler.sim.settings import settings


def light_left(mind: Mind) -> int:
    """Seconds of light. A careful party counts no candles, nor torches once it has known them to blow out."""
    least = settings().exploring.dim_feet * mind.temper.wary
    lights = [gear for gear in mind.seat.packs if gear.light_feet and gear.light_feet >= least]
    lanterns = {gear.fuel: gear.light_seconds for gear in lights if gear.fuel}
    if mind.blowouts >= settings().shopping.blowouts and any(map(mind.count, lanterns)):
        lights = []
    lamp = mind.view.light
    # The lantern that is burning tells how long a flask lasts.
    oil = sum(
        mind.count(fuel) * (seconds or (lamp.full if lamp else 0)) for fuel, seconds in lanterns.items()
    )
    return (
        oil
        + sum(gear.light_seconds * gear.number for gear in lights if not gear.fuel)
        + (lamp.seconds if lamp else 0)
    )


def keep_light(mind: Mind) -> bool:
    if mind.view.light or mind.view.outdoors:
        return False
    if not mind.may(("light", mind.place(mind.at)), settings().exploring.relights):
        return False
    if mind.do("light"):
        mind.blowouts += 1
        return True
    mind.blowouts += settings().shopping.blowouts * (mind.seat.refusal == "too_windy")
    return mind.cast("light")


def keep_mapping(mind: Mind) -> bool:
    ready = not mind.view.mapper and mind.has_tool("paper") and mind.has_tool("ink")
    return ready and mind.may("map", settings().exploring.relights) and mind.do_first("map")


def heal(mind: Mind) -> bool:
    share = settings().exploring.heal_below
    for who in sorted(mind.living, key=lambda who: who.hp / max(1, who.max_hp)):
        if not who.able and mind.do("rouse", target=who.id):
            return True
        if who.hp >= who.max_hp * share or mind.trip.tries["no cure", who.id, who.hp]:
            continue
        potions = (
            gear for gear in mind.seat.packs if any(mind.is_for(spell, "heal") for spell in gear.spells)
        )
        if (
            mind.cast("heal", target=who.id)
            or any(mind.do("use", item=gear.id, on=who.id) for gear in mind.seat.packs if gear.heals)
            or any(mind.do("drink", item=gear.id, to=who.id) for gear in potions)
            or mind.do("aid", patient=who.id)
        ):
            return True
        mind.may(("no cure", who.id, who.hp))
    return False


def is_battered(mind: Mind) -> bool:
    temper, living = mind.temper, mind.living
    return (
        any(isinstance(c, Phrase) and c.key == "status.fatal" for who in living for c in who.conditions)
        or len(living) < len(mind.view.party)
        or sum(who.hp for who in living) < temper.home_health * sum(who.max_hp for who in living)
        or any(who.hp < temper.home_worst * who.max_hp for who in living)
    )


def should_turn_back(mind: Mind) -> bool:
    view, temper = mind.view, mind.temper
    elapsed = view.clock - (mind.trip.began or view.clock)
    way_out = min(elapsed, 2 * HOUR) if view.exit_seconds is None else view.exit_seconds
    if not view.light or light_left(mind) <= way_out * temper.light_margin + temper.spare_turns * TURN:
        return True
    return temper.wary and (
        is_battered(mind)
        or mind.trip.laden
        or view.haul >= settings().exploring.good_haul * sum(who.level for who in view.party)
        or (view.speed < temper.slowest and view.haul > 0)
        or elapsed > settings().exploring.trip_hours * HOUR
    )
