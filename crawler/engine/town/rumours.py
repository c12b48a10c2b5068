"""What is said in the tavern: the adventure's own rumours, and then tales made up from its map."""

from typing import NamedTuple

from crawler.content.adventure import Place
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.lessons import reminders
from crawler.engine.model.context import Context
from crawler.engine.town import facilities


class Tale(NamedTuple):
    """A true rumour about one keyed place."""

    id: str
    subject: Phrase
    room: str


def _subject(ctx: Context, place: Place) -> Phrase | None:
    """What people would say is at a place, if there is anything worth the telling."""
    if monsters := ctx.things.possible(place.monsters):
        return say("rumour.lair", what=ctx.things.monsters[monsters[0].kind].plural)
    if place.hidden:
        return say("rumour.cache")
    if place.trap:
        return say("rumour.trap")
    if any(ctx.things.items[lot.kind].treasure for lot in ctx.things.possible(place.items)):
        return say("rumour.hoard")
    return None


def _untold_tales(ctx: Context) -> list[Tale]:
    """A tale for each place in a named room that the party has not yet disturbed or heard of."""
    tales = []
    for site in ctx.sites.values():
        state = ctx.state.sites.get(site.id)
        for (x, y), place in site.places.items():
            room = site.room((x, y))
            is_disturbed = state and state.done.get((x, y))
            if room and not is_disturbed and (subject := _subject(ctx, place)):
                tales.append(Tale(f"{site.id}:{x},{y}", subject, room.name))
    return [tale for tale in tales if not reminders.has_happened(ctx, "tale", tale.id)]


def _untold_written(ctx: Context) -> list[str]:
    known = (*facilities.town(ctx).rumours, *ctx.adventure.rumours)
    return [rumour for rumour in known if rumour not in ctx.state.rumours]


def has_news(ctx: Context) -> bool:
    """True until drinks have once bought nothing, since to know sooner would show that no secret is left."""
    return not reminders.has_happened(ctx, "tales", "none")


def next_rumour(ctx: Context) -> Word:
    """Rule `town.rumours`: a made-up tale is sometimes set in the wrong room, and nothing shows which."""
    if written := _untold_written(ctx):
        ctx.state.rumours.append(written[0])
        return written[0]
    dice = ctx.state.dice
    tales = _untold_tales(ctx)
    if not tales:
        reminders.is_news(ctx, "tales", "none")
        return say("rumour.nothing")
    tale_id, subject, room = tales[dice.die(len(tales), "town") - 1]
    reminders.is_news(ctx, "tale", tale_id)
    rooms = (place.room.name for site in ctx.sites.values() for place in site.places.values() if place.room)
    others = [other for other in dict.fromkeys(rooms) if other != room]
    if dice.die(6, "town", "town.rumours") <= ctx.tuning.town.false_rumours and others:
        room = others[dice.die(len(others), "town") - 1]
    return say("rumour.tale", what=subject, room=room)
