"""Coming upon a band: whether it has noticed the party, and how it takes it."""

from crawler.core.clock import TURN
from crawler.core.geometry import feet
from crawler.core.phrase import say
from crawler.core.rolls import Check, Term, terms
from crawler.engine.combat import fights
from crawler.engine.creatures import conditions
from crawler.engine.encounters import comparison, factions
from crawler.engine.encounters.attitudes import LADDER, report, spokesman
from crawler.engine.encounters.negotiation import Meeting, nearest
from crawler.engine.encounters.stealth import beside_cover, noisiest_member
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.monsters import dormancy, monsters, wandering
from crawler.engine.party import languages


def check_for_meeting(ctx: Context) -> bool:
    """Begin whatever meeting or fight is due. True if one has begun."""
    dormancy.freeze_or_thaw(ctx)
    near = monsters.bands_near(ctx)
    bands = [
        band
        for band in monsters.bands_here(ctx)
        if band.id in near or band.met or band.remembers(BandMemory.PARLEYING)
    ]
    with ctx.unchanging():
        contacts = [band.id in near and fights.is_in_contact(ctx, band) for band in bands]
    for band, in_contact in zip(bands, contacts, strict=True):
        if _stays_dormant(ctx, band, in_contact=in_contact):
            continue
        if _stays_cut_off(ctx, band, in_contact=in_contact):
            continue
        if _truce_lapses(ctx, band, in_contact=in_contact):
            _end_truce(ctx, band)
        if in_contact and not band.met and _lets_the_party_go_home(ctx, band):
            band.met = True
        if in_contact and not band.met:
            _meet(ctx, band)
            return True
        if band.remembers(BandMemory.PARLEYING):
            band.forget(BandMemory.PARLEYING)
    return False


def _lets_the_party_go_home(ctx: Context, band: Band) -> bool:
    """Whether the party is going home, and the band is friendly or has let it pass before."""
    if not ctx.is_on_errand("home") or not band.attitude or fights.is_hostile(ctx, band):
        return False
    if monsters.behaves(ctx, band, "shuns_light") and not lighting.shows_a_light(ctx):
        return False
    return band.attitude != "unfriendly" or band.remembers(BandMemory.PASSED_BY)


def _meet(ctx: Context, band: Band) -> None:
    if band.leaves_at and not band.heard:
        ctx.emit("wander.met", rule="meet.wandering", tone="quiet")
    if not band.remembers(BandMemory.PARLEYING):
        fights.announce(ctx, band)
    if not _goes_unnoticed(ctx, band):
        confront(ctx, band)


def _end_truce(ctx: Context, band: Band) -> None:
    """The band must be met afresh. One that only the light was holding off now comes for the party."""
    if band.attitude and monsters.behaves(ctx, band, "shuns_light") and not lighting.shows_a_light(ctx):
        band.attitude = "hostile"
        band.heading = ctx.leader.at
    band.met = band.unaware = False


def _stays_dormant(ctx: Context, band: Band, *, in_contact: bool) -> bool:
    """Whether the band is dormant. If so it is pointed out once, and met only when it wakes."""
    members = ctx.members(band)
    if band.attitude not in ("", "hostile") or not dormancy.all_dormant(ctx, members):
        if band.remembers(BandMemory.DORMANT):
            band.forget(BandMemory.DORMANT)
            band.met = band.unaware = False
        return False
    if in_contact:
        band.remember(BandMemory.DORMANT)
        band.met = True
        band.unaware = all("blind" in ctx.species(one).quirks for one in members)
        if not band.remembers(BandMemory.DORMANCY_DESCRIBED):
            band.remember(BandMemory.DORMANCY_DESCRIBED)
            fights.announce(ctx, band)
            ctx.emit(
                "nature.deaf_to_you" if band.unaware else "nature.bides", rule=dormancy.RULE, tone="quiet"
            )
    return True


def _stays_cut_off(ctx: Context, band: Band, *, in_contact: bool) -> bool:
    """Whether a band that could not get at the party still cannot. If so the fight does not begin again."""
    if not band.remembers(BandMemory.CUT_OFF):
        return False
    band.met = in_contact and fights.is_still_cut_off(ctx, band)
    if in_contact and not band.met:
        band.forget(BandMemory.CUT_OFF)
    return band.met


def _truce_lapses(ctx: Context, band: Band, *, in_contact: bool) -> bool:
    """Whether a band that has been leaving the party alone must be met afresh."""
    lit = lighting.shows_a_light(ctx)
    if band.unaware:
        return lit and not monsters.cannot_see_the_party(ctx, band)
    too_near = feet(nearest(ctx, band).at, ctx.leader.at) <= ctx.tuning.notice_feet
    if band.attitude == "hostile":
        return too_near or not in_contact or not wandering.is_shaken_off(band)
    if not lit and monsters.behaves(ctx, band, "shuns_light"):
        return True
    came_back = too_near and band.remembers(BandMemory.BACKED_AWAY_FROM)
    return band.attitude == "unfriendly" and (came_back or not in_contact)


def _has_cover(ctx: Context) -> bool:
    return beside_cover(ctx) or ctx.leader.at not in lighting.vision(ctx).lit


def _goes_unnoticed(ctx: Context, band: Band) -> bool:
    """Whether the band fails to notice the party. Without magic that takes no light, cover and a roll."""
    if monsters.cannot_see_the_party(ctx, band):
        band.met = band.unaware = True
        ctx.emit("magic.unseen", rule="magic.spells", tone="good")
        return True
    given_away = lighting.shows_a_light(ctx) or ctx.state.clock < ctx.state.noisy_until or band.heading
    noisiest = noisiest_member(ctx)
    if given_away or band.remembers(BandMemory.NOTICED_PARTY) or not _has_cover(ctx) or not noisiest:
        return False
    who, check = noisiest
    roll = ctx.roll(check, purpose="stealth")
    band.met = band.unaware = roll.passed
    if roll.passed:
        ctx.emit("stealth.unnoticed", rule="skill.stealth", rolls=[roll], tone="good", who=who.name)
        _say_what_they_do(ctx, band)
    else:
        ctx.emit("stealth.fails", rule="skill.stealth", rolls=[roll], tone="quiet", who=who.name)
    return roll.passed


def _say_what_they_do(ctx: Context, band: Band) -> None:
    pastimes = ctx.species(spokesman(ctx, band)).doing
    if not band.doing and pastimes:
        band.doing = pastimes[ctx.state.dice.die(len(pastimes), "monsters") - 1]
    if band.doing and not band.remembers(BandMemory.ACTIVITY_DESCRIBED):
        band.remember(BandMemory.ACTIVITY_DESCRIBED)
        ctx.emit("meet.doing", tone="prose", n=len(ctx.members(band)), doing=band.doing)


def confront(ctx: Context, band: Band) -> None:
    """The band now knows that the party is there. Settle its attitude, and start a fight or a parley."""
    band.met = band.unaware = False
    band.remember(BandMemory.NOTICED_PARTY)
    fights.take_note_of(ctx, monsters.perceived(ctx, ctx.members(band)))
    if monsters.behaves(ctx, band, "shuns_light"):
        lit = lighting.shows_a_light(ctx)
        band.attitude = "unfriendly" if lit else "hostile"
        ctx.emit("meet.shuns" if lit else "meet.darkness", rule="meet.behaviour", tone="warning")
    elif not band.attitude and not fights.is_hostile(ctx, band):
        _say_what_they_do(ctx, band)
        _roll_reaction(ctx, band)
    if fights.is_hostile(ctx, band):
        fights.begin(ctx, band)
        # Only now is it known which other bands have joined in.
        if verdict := comparison.verdict(ctx, fights.foes(ctx)):
            ctx.emit("meet.measure", rule="meet.measure", tone="quiet", verdict=verdict)
        return
    if language := ctx.species(spokesman(ctx, band)).speaks:
        languages.meet(ctx, language)
    band.heading = None
    if band.leaves_at:
        # Wanderers do not move on in the middle of a parley.
        band.leaves_at = max(band.leaves_at, ctx.state.clock + TURN)
    ctx.interrupt()
    if not band.remembers(BandMemory.PARLEYING):
        band.forget(BandMemory.TOPIC_RAISED)
    band.remember(BandMemory.PARLEYING)
    ctx.ask(Meeting(band.id))


def _impressions(ctx: Context) -> list[Term]:
    """The spells and curses on the member who pleases most, and on the one who offends most."""

    def effect(impression: list[Term]) -> int:
        return sum(term.value for term in impression)

    impressions = [[], *(conditions.condition_terms(ctx.things, who, "reaction") for who in ctx.walkers)]
    return max(impressions, key=effect) + min(impressions, key=effect)


def _roll_reaction(ctx: Context, band: Band) -> None:
    """Set the band's attitude by 2d6, its temper, its faction, and the best and worst impression made."""
    tuning = ctx.tuning.meetings
    temper = tuning.tempers[ctx.species(spokesman(ctx, band)).temper]
    bonus = terms(temper=temper) + factions.reaction_terms(ctx, band) + _impressions(ctx)
    roll = ctx.roll(
        Check(ctx.cite("meet.reaction"), say("roll.reaction"), sides=6, number=2, bonus=bonus),
        purpose="reaction",
    )
    reached = [attitude for attitude in LADDER if roll.total >= tuning.attitudes[attitude]]
    band.attitude = reached[-1] if reached else "hostile"
    report(ctx, band, "meet.reaction", roll)
