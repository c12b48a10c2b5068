"""Rule `meet.factions`: the party's standing with each faction, and how that makes its members meet it.

A stance is how all monsters with some tag meet the party, in place of a reaction roll. An adventure can set
one for any tag. If the tag is a declared faction, its standing and its stance are kept in step.
"""

from msgspec.structs import replace

from crawler.content.monsters import MonsterKind
from crawler.core.phrase import Phrase, listed, say
from crawler.core.rolls import Term, terms
from crawler.engine.creatures import traits
from crawler.engine.model.band import Attitude, Band, BandMemory
from crawler.engine.model.command import Drawback, Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.standing import Deed, Standing
from crawler.engine.monsters import lore

RULE = "meet.factions"


# Who belongs, and what the party knows


def of_kind(ctx: Context, kind: str) -> list[str]:
    """The factions that a kind of monster belongs to."""
    return [tag for tag in ctx.things.factions if tag in traits.species_tags(ctx.things, kind)]


def of_band(ctx: Context, band: Band) -> list[str]:
    kinds = dict.fromkeys(monster.kind for monster in ctx.members(band))
    return list(dict.fromkeys(tag for kind in kinds for tag in of_kind(ctx, kind)))


def known(ctx: Context) -> list[str]:
    """The factions of which the party has seen a member, or with which the log has told its standing."""
    met = {tag for kind, learnt in ctx.state.lore.items() if learnt.met for tag in of_kind(ctx, kind)}
    return [tag for tag in ctx.things.factions if tag in met or tag in ctx.state.standings]


def tagged(ctx: Context, tag: str) -> list[Creature]:
    return [one for one in ctx.state.monsters if not one.death and tag in traits.tags(ctx, one)]


# The number, and the attitude that goes with it


def points(ctx: Context, tag: str) -> int:
    return ctx.state.standings.get(tag, Standing()).points


def _ranges(ctx: Context) -> dict[Attitude, range]:
    numbers = ctx.tuning.factions
    return {
        "hostile": range(-numbers.limit, numbers.hostile + 1),
        "unfriendly": range(numbers.hostile + 1, numbers.unfriendly + 1),
        "indifferent": range(numbers.unfriendly + 1, numbers.talkative),
        "talkative": range(numbers.talkative, numbers.helpful),
        "helpful": range(numbers.helpful, numbers.limit + 1),
    }


def attitude_at(ctx: Context, standing: int) -> Attitude:
    return next((attitude for attitude, span in _ranges(ctx).items() if standing in span), "indifferent")


def change_to_reach(ctx: Context, tag: str, attitude: Attitude) -> int:
    """What an `attitude` effect does to a standing. An offence never raises it, nor a favour lowers it."""
    now = points(ctx, tag)
    span = _ranges(ctx)[attitude]
    if attitude in ("hostile", "unfriendly"):
        return min(0, span.stop - 1 - now)
    if attitude in ("talkative", "helpful"):
        return max(0, span.start - now)
    return -now


def reaction_terms(ctx: Context, band: Band) -> list[Term]:
    """A standing too slight to settle a meeting is added to the reaction roll."""
    return terms(standing=sum(points(ctx, tag) for tag in of_band(ctx, band)))


# Stances


def attacks_on_sight(species: MonsterKind) -> bool:
    return species.temper == "hostile" or not {"mindless", "ambusher"}.isdisjoint(species.behaviour)


def stance_of(ctx: Context, kind: str) -> Attitude:
    """How this kind meets the party, by the latest stance that covers it. Blank if it is left to the dice."""
    tags = traits.species_tags(ctx.things, kind)
    for tag, stance in reversed(ctx.state.stances.items()):
        if tag in tags:
            is_grudge = tag in ctx.things.factions and stance == "unfriendly"
            # Giving offence must not calm those who would have attacked anyway.
            return "hostile" if is_grudge and attacks_on_sight(ctx.things.monsters[kind]) else stance
    return ""


def set_stance(ctx: Context, tag: str, attitude: Attitude) -> None:
    """Settle how those with a tag meet the party, or with a blank leave it to the dice again."""
    state = ctx.state
    state.stances.pop(tag, None)
    if attitude:
        state.stances[tag] = attitude
    fighting = state.fight.bands if state.fight else []
    for one in tagged(ctx, tag):
        band = ctx.band(one.band)
        if band.id in fighting:
            continue
        # A band that is being talked to cannot be left with no attitude at all.
        band.attitude = stance_of(ctx, one.kind) or ("indifferent" if band.attitude else "")
        band.met = band.met and band.attitude != "hostile"


# Changing a standing


def change(ctx: Context, tag: str, by: int, cause: str | Phrase) -> None:
    """Move a standing, say so, and have the faction's members take it up if their attitude has changed."""
    limit = ctx.tuning.factions.limit
    before = points(ctx, tag)
    after = max(-limit, min(limit, before + by))
    if after == before or tag in ctx.state.departed:
        return
    standing = ctx.state.standings.setdefault(tag, Standing())
    standing.points = after
    _record(standing, cause, after - before)
    attitude = attitude_at(ctx, after)
    ctx.emit(
        "faction.rises" if after > before else "faction.falls",
        rule=RULE,
        tone="good" if after > before else "warning",
        faction=ctx.things.factions[tag].name,
        n=abs(after - before),
        cause=cause,
        standing=in_words(ctx, tag),
    )
    if attitude != attitude_at(ctx, before):
        set_stance(ctx, tag, "" if attitude == "indifferent" else attitude)


def _record(standing: Standing, cause: str | Phrase, by: int) -> None:
    """A deed that is done again joins its earlier entry, so that the list does not grow without end."""
    deed = Deed(cause, by)
    for earlier in standing.deeds:
        if earlier.cause == cause and (earlier.change > 0) == (by > 0):
            deed = Deed(cause, earlier.change + by, earlier.times + 1)
            standing.deeds.remove(earlier)
            break
    standing.deeds.append(deed)


def in_words(ctx: Context, tag: str) -> Phrase:
    """Such as "unfriendly (-3)"."""
    if tag in ctx.state.departed:
        return say("faction.gone")
    now = points(ctx, tag)
    attitude = say(f"attitude.{attitude_at(ctx, now)}")
    return say("faction.standing", attitude=attitude, points=f"{now:+d}" if now else "0")


def declare(ctx: Context, tag: str, attitude: Attitude, cause: str | Phrase) -> None:
    """Carry out an `attitude` effect. For a faction, the standing moves as far as that takes."""
    if tag in ctx.things.factions:
        change(ctx, tag, change_to_reach(ctx, tag, attitude), cause)
        attitude = attitude_at(ctx, points(ctx, tag))
    set_stance(ctx, tag, attitude)


# Deeds


def note_killing(ctx: Context, victim: Creature) -> None:
    """Only a band that has come to blows blames the party. No goodwill survives a murder."""
    band = ctx.band(victim.band)
    fighting = ctx.state.fight.bands if ctx.state.fight else []
    if band.attitude != "hostile" and band.id not in fighting:
        return
    who = lore.as_a_cause(ctx.species(victim))
    for tag in of_kind(ctx, victim.kind):
        if band.remembers(BandMemory.SET_UPON):
            loss = max(0, points(ctx, tag)) + ctx.tuning.factions.murder
            change(ctx, tag, -loss, say("deed.murder", who=who))
        else:
            change(ctx, tag, -ctx.tuning.factions.killing, say("deed.killing", who=who))


def note_theft(ctx: Context, victim: Creature, *, caught: bool) -> None:
    numbers = ctx.tuning.factions
    cause = say("deed.caught" if caught else "deed.theft", who=lore.as_a_cause(ctx.species(victim)))
    for tag in of_kind(ctx, victim.kind):
        change(ctx, tag, -(numbers.caught if caught else numbers.theft), cause)


def open_to_gifts(ctx: Context, band: Band) -> list[str]:
    """The band's factions that a gift would please. Gifts buy a hearing, and no more than that."""
    return [tag for tag in of_band(ctx, band) if points(ctx, tag) < ctx.tuning.factions.talkative]


def note_gift(ctx: Context, band: Band, receiver: Creature) -> None:
    """Those who took the gift keep the attitude that their own meeting has come to."""
    attitude = band.attitude
    cause = say("deed.gift", who=lore.as_a_cause(ctx.species(receiver)))
    for tag in open_to_gifts(ctx, band):
        change(ctx, tag, ctx.tuning.factions.gift, cause)
    band.attitude = attitude


def whom_it_moves(ctx: Context, key: str, tags: list[str]) -> list[str | Phrase]:
    """A line for a quote, such as "angers the Ferrymen", naming only the factions that the party knows."""
    present = [tag for tag in tags if tag not in ctx.state.departed]
    names = [ctx.things.factions[tag].name for tag in known(ctx) if tag in present] if present else []
    return [say(f"detail.{key}", factions=listed(names))] if names else []


def with_warning(ctx: Context, band: Band, quote: Quote) -> Quote:
    """The quote for harming a band, with the factions of those of it who can be seen."""
    seen = [one.kind for one in ctx.members(band) if band.remembers(BandMemory.KIND_DESCRIBED, one.kind)]
    angered = whom_it_moves(ctx, "angers", [tag for kind in set(seen) for tag in of_kind(ctx, kind)])
    if not angered:
        return quote
    drawbacks = quote.drawbacks | {Drawback.ANGERS_A_FACTION}
    return replace(quote, detail=[*quote.detail, *angered], drawbacks=drawbacks)
