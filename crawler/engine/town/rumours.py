"""What is said in the tavern: the adventure's own rumours, and then tales made up from its map."""

from crawler.core.phrase import Phrase, Word, say
from crawler.engine.lessons import reminders
from crawler.engine.model.context import Context
from crawler.engine.town import facilities


def _tales(ctx: Context) -> list[tuple[str, Phrase, str]]:
    """What lies in each keyed room, as an id, the thing, and the room's name."""
    tales = []
    for site in ctx.sites.values():
        for (x, y), place in site.places.items():
            room, state = site.room((x, y)), ctx.state.sites.get(site.id)
            if not room or (state and state.done.get((x, y))):
                continue
            hoard = [lot for lot in ctx.things.possible(place.items) if ctx.things.items[lot.kind].treasure]
            subjects = [
                *(
                    say("rumour.lair", what=ctx.things.monsters[lot.kind].names)
                    for lot in ctx.things.possible(place.monsters)[:1]
                ),
                *[say("rumour.cache")] * bool(place.hidden),
                *[say("rumour.trap")] * bool(place.trap),
                *[say("rumour.hoard")] * bool(hoard),
            ]
            tales += [(f"{site.id}:{x},{y}", subject, room.name) for subject in subjects[:1]]
    return [tale for tale in tales if not reminders.has_happened(ctx, "tale", tale[0])]


def _written(ctx: Context) -> list[str]:
    known = (*facilities.town(ctx).rumours, *ctx.adventure.rumours)
    return [rumour for rumour in known if rumour not in ctx.state.rumours]


def has_news(ctx: Context) -> bool:
    """Until a round has bought nothing: to know beforehand would betray whether any secrets are left."""
    return not reminders.has_happened(ctx, "tales", "none")


def next_rumour(ctx: Context) -> Word:
    """A made-up tale is sometimes set in the wrong room, and nothing shows which."""
    if written := _written(ctx):
        ctx.state.rumours.append(written[0])
        return written[0]
    dice, tales = ctx.state.dice, _tales(ctx)
    if not tales:
        reminders.is_news(ctx, "tales", "none")
        return say("rumour.nothing")
    name, subject, room = tales[dice.die(len(tales), "town") - 1]
    reminders.is_news(ctx, "tale", name)
    rooms = (place.room.name for site in ctx.sites.values() for place in site.places.values() if place.room)
    others = [other for other in dict.fromkeys(rooms) if other != room]
    if dice.die(6, "town", "town.rumours") <= ctx.tuning.town.false_rumours and others:
        room = others[dice.die(len(others), "town") - 1]
    return say("rumour.tale", what=subject, room=room)
