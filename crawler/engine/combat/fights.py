"""The beginning and end of a fight. What lies between belongs to the rule set."""

from math import ceil

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance, feet, nearest_first
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.clock import timekeeping
from crawler.engine.combat import morale, standoffs
from crawler.engine.creatures import damage, death, traits
from crawler.engine.dungeon import unrest
from crawler.engine.encounters import factions
from crawler.engine.map import lighting, mapping, perception
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.consequences import PendingAbility
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.fight_state import Fight, Opener
from crawler.engine.monsters import dormancy, lore, monsters
from crawler.engine.party import followers, formation

DESCRIBED_BEHAVIOURS = ("ambusher", "pack", "archer", "coward", "guard", "mindless", "hunts_light")
"""The behaviours that the log remarks on when a fight begins."""


def current(ctx: Context) -> Fight:
    assert ctx.state.fight
    return ctx.state.fight


@cached_query
def foes(ctx: Context) -> list[Creature]:
    """The living monsters that are still in the fight."""
    fighting = set(ctx.state.fight.bands if ctx.state.fight else ())
    site = ctx.state.site
    return [
        one
        for one in ctx.state.monsters
        if one.band in fighting and one.site == site and not (one.death or one.away)
    ]


def is_still_fighting(ctx: Context, monster_id: int) -> bool:
    """Whether a monster is among the `foes`."""
    monster = ctx.find(monster_id)
    if not monster or monster.is_hero or monster.death or monster.away:
        return False
    fighting = ctx.state.fight.bands if ctx.state.fight else []
    return monster.site == ctx.state.site and monster.band in fighting


def bands_in_fight(ctx: Context) -> list[Band]:
    by_id = {band.id: band for band in ctx.state.bands}
    return [by_id[number] for number in current(ctx).bands]


def enemies(ctx: Context, who: Creature) -> list[Creature]:
    """Those on the other side who are on their feet."""
    return [foe for foe in foes(ctx) if ctx.is_able(foe)] if who.is_hero else ctx.walkers


@cached_query
def targets(ctx: Context) -> list[Creature]:
    """The foes that the party can aim at, nearest first."""
    seen = monsters.perceived(ctx, foes(ctx))
    eye = ctx.actor.at
    return sorted(seen, key=lambda foe: distance(foe.at, eye))


def name_of_killer(ctx: Context, who: Creature) -> str | Phrase:
    """What an epitaph calls the killer."""
    return who.name if who.is_hero else lore.as_a_cause(ctx.species(who))


def is_in_contact(ctx: Context, band: Band) -> bool:
    """Whether the party has noticed the band, or it is upon them in the dark."""
    in_line = lighting.field_of_view(ctx)
    in_view = [one for one in ctx.members(band) if ctx.is_able(one) and in_line.covers(one.at)]
    return any(_is_close(ctx, one) for one in in_view) or bool(monsters.perceived(ctx, in_view))


def _is_close(ctx: Context, monster: Creature) -> bool:
    """Whether it is near enough to one of the party to be noticed without light."""
    reach = ctx.tuning.notice_feet // CELL_FEET
    return any(distance(monster.at, who.at) <= reach for who in ctx.walkers)


def is_hostile(ctx: Context, band: Band) -> bool:
    """Whether the band attacks on sight, with no reaction roll and no talk."""
    if band.attitude:
        return band.attitude == "hostile"
    return any(factions.attacks_on_sight(ctx.species(monster)) for monster in ctx.members(band))


def note_first_blow(ctx: Context, band: Band) -> None:
    """The party is attacking this band. If it was at peace, its faction will call any death murder."""
    if not is_hostile(ctx, band):
        band.remember(BandMemory.SET_UPON)


def _reinforcements(ctx: Context) -> list[Band]:
    """Hostile bands that have come upon the fight. Others watch, and are met when it is over."""
    waiting = [band for band in monsters.bands_here(ctx) if band.id not in current(ctx).bands]
    waiting = [band for band in waiting if not dormancy.all_dormant(ctx, ctx.members(band))]
    return [band for band in waiting if is_hostile(ctx, band) and is_in_contact(ctx, band)]


def _turn_hostile(ctx: Context, band: Band) -> None:
    band.attitude = "hostile"
    band.heading = ctx.leader.at
    band.leaves_at = 0
    band.met = band.unaware = False
    band.stride = 0
    band.forget(BandMemory.CUT_OFF)


def announce(ctx: Context, band: Band) -> None:
    """Log what the party sees or senses of a band, and where it is."""
    members = ctx.members(band)
    first = min(members, key=lambda monster: distance(monster.at, ctx.leader.at))
    seen = monsters.perceived(ctx, members)
    ctx.emit(
        "fight.sighted" if seen else "fight.sensed",
        event_type=EventType.MONSTERS_MET,
        tone="danger",
        alert=True,
        who=monsters.head_count(ctx, seen),
        feet=feet(first.at, ctx.leader.at),
        way=say(f"compass.{bearing(ctx.leader.at, first.at)}"),
    )
    take_note_of(ctx, seen)


def take_note_of(ctx: Context, seen: list[Creature]) -> None:
    """Note the meeting and log the tell, the first time that each kind of monster is seen in its band."""
    for monster in seen:
        band = ctx.band(monster.band)
        if band.remembers(BandMemory.KIND_DESCRIBED, monster.kind):
            continue
        band.remember(BandMemory.KIND_DESCRIBED, monster.kind)
        lore.note_meeting(ctx, monster.kind, death.whereabouts(ctx, ctx.leader), band.id)
        lore.note_tell(ctx, monster.kind)
        if tell := ctx.species(monster).tell:
            ctx.emit("prose", rule="meet.behaviour", tone="prose", text=tell)


def witness_attack(ctx: Context, attacker: Creature, name: Word) -> None:
    """Learn of a monster's attack or spell, if the party can see who makes it."""
    if not attacker.is_hero and monsters.is_perceived(ctx, attacker):
        take_note_of(ctx, [attacker])
        # The fists of one that has been disarmed say nothing of its kind.
        if isinstance(name, str):
            lore.note_attack(ctx, attacker.kind, name)


def _describe_behaviours(ctx: Context, band: Band) -> None:
    seen = monsters.perceived(ctx, ctx.members(band))
    for behaviour in DESCRIBED_BEHAVIOURS:
        on_show = any(behaviour in ctx.species(monster).behaviour for monster in seen)
        if on_show and not band.remembers(BandMemory.BEHAVIOUR_DESCRIBED, behaviour):
            band.remember(BandMemory.BEHAVIOUR_DESCRIBED, behaviour)
            ctx.emit(f"ways.{behaviour}", rule="meet.behaviour", tone="quiet")


def warned_reach(ctx: Context, foe: Creature) -> int:
    """How far the blow reaches that this foe has warned of for the round's end. 0 if there is none."""
    rounds = ctx.state.fight.wound_up.get(foe.id, 0) if ctx.state.fight else 0
    warned = [
        reaction.feet
        for reaction in ctx.species(foe).reactions
        if reaction.on == "round" and reaction.whom == "foes" and reaction.warning and reaction.effects
        if rounds and (rounds + 1) % reaction.every == 0
    ]
    return max(warned, default=0)


def is_known_as(ctx: Context, foe: Creature, behaviour: str) -> bool:
    """Whether it behaves so, and the log has said as much."""
    was_told = ctx.band(foe.band).remembers(BandMemory.BEHAVIOUR_DESCRIBED, behaviour)
    return was_told and behaviour in ctx.species(foe).behaviour


def begin(ctx: Context, band: Band, opener: Opener = "") -> None:
    """Start a fight with this band, and with any other hostile band that is in contact."""
    sensed = nearest_first(ctx.leader.at, (monster.at for monster in ctx.members(band)))[0]
    if opener in ("party", "ambush"):
        note_first_blow(ctx, band)
    ctx.state.fight = fight = Fight([band.id], opener, sensed=sensed)
    for other in _reinforcements(ctx):
        announce(ctx, other)
        fight.bands.append(other.id)
    for who in ctx.walkers:
        who.hidden = opener == "ambush"
    band.heard |= traits.anyone_has(ctx, "keen")
    _describe_behaviours(ctx, band)
    dormancy.freeze_or_thaw(ctx)
    formation.spread_out(ctx)
    formation.remember_hands(ctx)
    ctx.rules.open_fight(ctx, band)
    for each in fight.bands:
        _turn_hostile(ctx, ctx.band(each))


def is_exposed(ctx: Context, who: Creature) -> bool:
    """Whether a foe is beside them, or can see them where there is light."""
    in_line = lighting.line_of_sight(ctx, who.at)
    lit = who.at in lighting.vision(ctx).lit
    return any(in_line.covers(foe.at) and (lit or distance(foe.at, who.at) <= 1) for foe in enemies(ctx, who))


def pass_round(ctx: Context) -> None:
    """Six seconds go by. Those left waiting by a scout hear the fight, and other bands may join it."""
    fight = current(ctx)
    for who in ctx.state.party:
        who.waiting = False
    anyone_hurt = bool(fight.hurt)
    fight.hurt = []
    fight.newcomers = []
    fight.advice = None
    ctx.state.stirrings.append(PendingAbility("round"))
    timekeeping.spend(ctx, ROUND)
    followers.release_spellbound(ctx)
    if not ctx.walkers:
        return
    if enemies(ctx, ctx.leader):
        followers.test_loyalty(ctx)
    perception.observe(ctx)
    for who in ctx.walkers:
        if who.hidden and is_exposed(ctx, who):
            who.hidden = False
    for band in _reinforcements(ctx):
        announce(ctx, band)
        fight.bands.append(band.id)
        fight.newcomers.append(band.id)
        _turn_hostile(ctx, band)
    _keep_track_of_foes(ctx, anyone_hurt=anyone_hurt)


def _keep_track_of_foes(ctx: Context, *, anyone_hurt: bool) -> None:
    """Note where the foes were seen, or count one more quiet round toward the fight's end."""
    fight = current(ctx)
    seen = targets(ctx)
    in_line = lighting.field_of_view(ctx)
    felt = any(in_line.covers(foe.at) and _is_close(ctx, foe) for foe in foes(ctx))
    if (seen or felt) and (anyone_hurt or not _is_standoff(ctx, foes(ctx))):
        fight.quiet = 0
    else:
        fight.quiet += 1
    take_note_of(ctx, seen)
    for band in bands_in_fight(ctx):
        _describe_behaviours(ctx, band)
    if seen:
        fight.sensed = seen[0].at


def _is_standoff(ctx: Context, among: list[Creature]) -> bool:
    """Whether none of these foes can get at the party: each is dormant, or something bars its way."""
    stirring = [foe for foe in among if not dormancy.is_dormant(ctx, foe)]
    return standoffs.are_cut_off(ctx, stirring) if stirring else bool(among)


def reveal_attacker(ctx: Context, attacker: Creature) -> None:
    """A foe that attacks, even from the dark, shows roughly where it is and keeps the fight alive."""
    attacker.hidden = False
    if not attacker.is_hero:
        fight = current(ctx)
        fight.sensed = attacker.at
        fight.quiet = 0


def rallying_point(ctx: Context, who: Creature) -> Pos | None:
    """Where a hero with nobody to attack should head for."""
    seen = [foe.at for foe in targets(ctx) if ctx.is_able(foe)]
    return nearest_first(who.at, seen)[0] if seen else current(ctx).sensed


def is_over(ctx: Context) -> bool:
    any_standing = any(ctx.is_able(one) and is_still_fighting(ctx, one.id) for one in ctx.state.monsters)
    return not any_standing or not ctx.walkers or current(ctx).quiet >= ctx.tuning.quiet_rounds


def end(ctx: Context, *, fled: bool = False) -> None:
    """Close the fight. The steps that it still had waiting are dropped."""
    ctx.state.deferring = False
    damage.settle(ctx)
    ctx.state.stack.clear()
    ctx.rules.close_fight(ctx)
    _stand_down(ctx, still_scouting=fled and bool(ctx.walkers))
    standing = enemies(ctx, ctx.leader)
    _deal_with_the_helpless(ctx, standing)
    _note_missed_warning(ctx)
    is_standoff = not fled and _lapses_in_a_standoff(ctx, standing)
    fight = current(ctx)
    began = ctx.state.clock - (fight.round + 1) * ROUND
    ctx.state.fight = None
    monsters.dismiss(ctx, [monster for monster in ctx.state.monsters if monster.death])
    if not ctx.walkers:
        return
    ending = _ending_key(standing, fled=fled, is_standoff=is_standoff)
    ctx.emit(ending, event_type=EventType.FIGHT_ENDED, tone="good", alert=True, n=max(1, fight.round))
    unrest.stir(ctx, ctx.tuning.unrest.fight)
    formation.recover_hands(ctx)
    _regroup(ctx, None if standing else fight.sensed)
    formation.rescue_essentials(ctx, ctx.tuning.sight_feet // CELL_FEET)
    if not standing:
        mapping.catch_up(ctx, began)


def _stand_down(ctx: Context, *, still_scouting: bool) -> None:
    """Clear what lasts only as long as a fight, on both sides."""
    for who in ctx.state.party:
        who.hidden = False
        if not still_scouting:
            who.waiting = False
        if who.service:
            who.service.shaken = []
    for foe in foes(ctx):
        foe.chanting = ""


def _deal_with_the_helpless(ctx: Context, standing_foes: list[Creature]) -> None:
    """A side with nobody left standing is killed, except for foes who can ask for mercy."""
    if ctx.walkers and not standing_foes:
        morale.accept_surrender(ctx, [foe for foe in foes(ctx) if ctx.species(foe).speaks])
        for helpless in foes(ctx):
            death.kill(ctx, helpless, say("name.the_party"), "fight.helpless")
    elif standing_foes and not ctx.walkers:
        for who in ctx.state.party:
            cause = who.conditions[-1].cause if who.conditions else name_of_killer(ctx, standing_foes[0])
            death.kill(ctx, who, cause)


def _lapses_in_a_standoff(ctx: Context, standing_foes: list[Creature]) -> bool:
    """Whether the fight is ending with foes who cannot get at the party. If so their bands remember it."""
    if dormancy.all_dormant(ctx, standing_foes):
        return True
    bands = bands_in_fight(ctx)
    if not any(is_in_contact(ctx, band) for band in bands) or not _is_standoff(ctx, standing_foes):
        return False
    for band in bands:
        band.remember(BandMemory.CUT_OFF)
    return True


def is_still_cut_off(ctx: Context, band: Band) -> bool:
    """Whether the band's last fight lapsed in a standoff, and it still cannot get at the party."""
    return band.remembers(BandMemory.CUT_OFF) and _is_standoff(ctx, ctx.members(band))


def _ending_key(standing_foes: list[Creature], *, fled: bool, is_standoff: bool) -> str:
    if fled:
        return "fight.fled"
    if is_standoff:
        return "nature.standoff"
    return "fight.lost_them" if standing_foes else "fight.won"


def _note_missed_warning(ctx: Context) -> None:
    """If the party heard these foes coming, the epitaphs of those they killed say so."""
    sounds = [
        ctx.species(foe).sound
        for foe in ctx.state.monsters
        if foe.band in current(ctx).bands and ctx.band(foe.band).remembers(BandMemory.HEARD_BY_PARTY)
    ]
    if not sounds or not sounds[0]:
        return
    for who in ctx.state.party:
        if who.death and not who.death.clue and not who.abandoned:
            who.death.clue = say("name.heard_first", sound=sounds[0])


def _regroup(ctx: Context, scene: Pos | None) -> None:
    """Gather round the leader. A scattered party that has won takes time to gather at the fight's scene."""
    if scene:
        spot = nearest_first(scene, (who.at for who in ctx.walkers))[0]
        widest_gap = max(feet(who.at, spot) for who in ctx.walkers)
        if widest_gap > ctx.tuning.scattered_feet:
            ctx.emit("fight.regroups", rule="move.grid", tone="quiet")
            formation.gather(ctx, spot)
            timekeeping.spend(ctx, ROUND * ceil(widest_gap / ctx.tuning.scattered_feet))
            return
    formation.gather(ctx, ctx.leader.at)
