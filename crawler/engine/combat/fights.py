"""The beginning and end of a fight, and losing heart. What lies between belongs to the rule set."""

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, bearing, distance, feet, nearest_first
from crawler.core.phrase import Phrase, say
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import damage, traits
from crawler.engine.items import inventory
from crawler.engine.map import lighting, mapping, perception
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.consequences import Stirring
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature
from crawler.engine.model.fight_state import Fight, Opener
from crawler.engine.monsters import dormancy, monsters
from crawler.engine.party import followers, formation

TELLING_WAYS = ("ambusher", "pack", "archer", "coward", "guard", "mindless", "hunts_light")
"""The behaviours that the log remarks on when a fight begins."""


def current(ctx: Context) -> Fight:
    assert ctx.state.fight
    return ctx.state.fight


def foes(ctx: Context) -> list[Creature]:
    """The living monsters that are still in the fight."""
    fighting = set(ctx.state.fight.bands if ctx.state.fight else ())
    return [monster for monster in ctx.monsters if monster.band in fighting]


def bands_in_fight(ctx: Context) -> list[Band]:
    by_id = {band.id: band for band in ctx.state.bands}
    return [by_id[number] for number in current(ctx).bands]


def enemies(ctx: Context, who: Creature) -> list[Creature]:
    """Those on the other side who are on their feet."""
    return [foe for foe in foes(ctx) if ctx.is_able(foe)] if who.is_hero else ctx.walkers


def targets(ctx: Context) -> list[Creature]:
    """The foes that the party can aim at, nearest first."""
    seen = monsters.perceived(ctx, foes(ctx))
    return sorted(seen, key=lambda foe: distance(foe.at, ctx.actor.at))


def culprit(ctx: Context, who: Creature) -> str | Phrase:
    """For an epitaph."""
    return who.name if who.is_hero else monsters.head_count(ctx, [who])[0]


def is_in_contact(ctx: Context, band: Band) -> bool:
    """The party has noticed them, or they are upon it in the dark."""
    in_line = lighting.field_of_view(ctx)
    close = ctx.tuning.notice_feet // CELL_FEET
    in_view = [one for one in ctx.members(band) if ctx.is_able(one) and in_line.covers(one.at)]
    upon = any(distance(one.at, who.at) <= close for one in in_view for who in ctx.walkers)
    return upon or bool(monsters.perceived(ctx, in_view))


def is_hostile(ctx: Context, band: Band) -> bool:
    """Whether there is nothing to roll or discuss."""
    if band.attitude:
        return band.attitude == "hostile"
    by_nature = any(ctx.species(monster).temper == "hostile" for monster in ctx.members(band))
    return by_nature or monsters.behaves(ctx, band, "mindless", "ambusher")


def _joining(ctx: Context) -> list[Band]:
    """Hostile bands that have come upon the fight. Others watch, and are met when it is over."""
    waiting = [band for band in monsters.bands_here(ctx) if band.id not in current(ctx).bands]
    waiting = [band for band in waiting if not dormancy.all_bide(ctx, ctx.members(band))]
    return [band for band in waiting if is_hostile(ctx, band) and is_in_contact(ctx, band)]


def _enlist(ctx: Context, band: Band) -> None:
    band.heading, band.leaves_at, band.attitude = ctx.leader.at, 0, "hostile"
    band.met = band.unaware = False
    band.stride = 0


def announce(ctx: Context, band: Band) -> None:
    members = ctx.members(band)
    first = min(members, key=lambda monster: distance(monster.at, ctx.leader.at))
    seen = [monster for monster in members if monsters.is_perceived(ctx, monster)]
    ctx.emit(
        "fight.sighted" if seen else "fight.sensed",
        tone="danger",
        alert=True,
        who=monsters.head_count(ctx, seen),
        feet=feet(first.at, ctx.leader.at),
        way=say(f"compass.{bearing(ctx.leader.at, first.at)}"),
    )
    _tell(ctx, band, seen)


def _tell(ctx: Context, band: Band, seen: list[Creature]) -> None:
    for kind in dict.fromkeys(monster.kind for monster in seen):
        if (text := ctx.things.monsters[kind].tell) and not band.remembers(BandMemory.KIND_DESCRIBED, kind):
            band.remember(BandMemory.KIND_DESCRIBED, kind)
            ctx.emit("prose", "meet.behaviour", tone="prose", text=text)


def _show_their_ways(ctx: Context, band: Band) -> None:
    seen = [monster for monster in ctx.members(band) if monsters.is_perceived(ctx, monster)]
    for way in TELLING_WAYS:
        if not band.remembers(BandMemory.BEHAVIOUR_DESCRIBED, way) and any(
            way in ctx.species(one).behaviour for one in seen
        ):
            band.remember(BandMemory.BEHAVIOUR_DESCRIBED, way)
            ctx.emit(f"ways.{way}", "meet.behaviour", tone="quiet")


def begin(ctx: Context, band: Band, opener: Opener = "") -> None:
    sensed = nearest_first(ctx.leader.at, (monster.at for monster in ctx.members(band)))[0]
    ctx.state.fight = fight = Fight([band.id], opener, sensed=sensed)
    for other in _joining(ctx):
        announce(ctx, other)
        fight.bands.append(other.id)
    for who in ctx.walkers:
        who.hidden = opener == "ambush"
    band.heard |= traits.anyone_has(ctx, "keen")
    _show_their_ways(ctx, band)
    dormancy.freeze(ctx)
    formation.spread_out(ctx)
    formation.remember_hands(ctx)
    ctx.rules.open_fight(ctx, band)
    for each in fight.bands:
        _enlist(ctx, ctx.band(each))


def is_exposed(ctx: Context, who: Creature) -> bool:
    """A foe is beside them, or can see them where there is light."""
    in_line, lit = lighting.line_of_sight(ctx, who.at), who.at in lighting.vision(ctx).lit
    return any(in_line.covers(foe.at) and (lit or distance(foe.at, who.at) <= 1) for foe in enemies(ctx, who))


def pass_round(ctx: Context) -> None:
    """Six seconds go by. Those left waiting by a scout hear the fight, and other bands may join it."""
    fight = current(ctx)
    for who in ctx.state.party:
        who.waiting = False
    bloodless, fight.hurt = not fight.hurt, []
    ctx.state.stirrings.append(Stirring("round"))
    timekeeping.spend(ctx, ROUND)
    followers.release_the_bound(ctx)
    if not ctx.walkers:
        return
    if enemies(ctx, ctx.leader):
        followers.test_loyalty(ctx)
    perception.observe(ctx)
    for who in ctx.walkers:
        who.hidden &= not is_exposed(ctx, who)
    for band in _joining(ctx):
        announce(ctx, band)
        fight.bands.append(band.id)
        _enlist(ctx, band)
    in_line = lighting.field_of_view(ctx)
    near = ctx.tuning.notice_feet // CELL_FEET
    felt = any(in_line.covers(f.at) and distance(f.at, w.at) <= near for f in foes(ctx) for w in ctx.walkers)
    standoff = bloodless and dormancy.all_bide(ctx, foes(ctx))
    fight.quiet = 0 if (targets(ctx) or felt) and not standoff else fight.quiet + 1
    for foe in targets(ctx):
        _tell(ctx, ctx.band(foe.band), [foe])
    for foe in targets(ctx)[:1]:
        fight.sensed = foe.at


def betray(ctx: Context, attacker: Creature) -> None:
    """A foe that attacks, even from the dark, shows roughly where it is and keeps the fight alive."""
    attacker.hidden = False
    if not attacker.is_hero:
        fight = current(ctx)
        fight.sensed, fight.quiet = attacker.at, 0


def rallying_point(ctx: Context, who: Creature) -> Pos | None:
    """Where a hero with nobody to attack should head for."""
    seen = [foe.at for foe in targets(ctx) if ctx.is_able(foe)]
    return nearest_first(who.at, seen)[0] if seen else current(ctx).sensed


def is_over(ctx: Context) -> bool:
    any_standing = any(map(ctx.is_able, foes(ctx)))
    return not any_standing or not ctx.walkers or current(ctx).quiet >= ctx.tuning.quiet_rounds


def end(ctx: Context, fled: bool = False) -> None:
    """Close the fight: the steps that it still had waiting are dropped."""
    ctx.state.deferring = False
    damage.settle(ctx)
    ctx.state.stack.clear()
    ctx.rules.close_fight(ctx)
    still_scouting = fled and bool(ctx.walkers)
    for who in ctx.state.party:
        who.hidden = False
        who.waiting &= still_scouting
        if who.service:
            who.service.shaken = []
    for foe in foes(ctx):
        foe.chanting = ""
    standing = enemies(ctx, ctx.leader)
    if ctx.walkers and not standing:
        _accept_surrender(ctx, [foe for foe in foes(ctx) if ctx.species(foe).speaks])
        for helpless in foes(ctx):
            damage.kill(ctx, helpless, say("name.the_party"), "fight.helpless")
    elif standing and not ctx.walkers:
        for who in ctx.state.party:
            cause = who.conditions[-1].cause if who.conditions else culprit(ctx, standing[0])
            damage.kill(ctx, who, cause)
    warnings = [
        ctx.species(foe).sound
        for foe in ctx.state.monsters
        if foe.band in current(ctx).bands and ctx.band(foe.band).remembers(BandMemory.HEARD_BY_PARTY)
    ]
    rounds, scene = current(ctx).round, current(ctx).sensed
    began = ctx.state.clock - (rounds + 1) * ROUND
    ctx.state.fight = None
    _note_warnings(ctx, warnings)
    monsters.dismiss(ctx, [monster for monster in ctx.state.monsters if monster.death])
    if ctx.walkers:
        key = "fight.fled" if fled else "fight.lost_them" if standing else "fight.won"
        key = "nature.standoff" if not fled and dormancy.all_bide(ctx, standing) else key
        ctx.emit(key, tone="good", alert=True, n=max(1, rounds))
        formation.recover_hands(ctx)
        _close_ranks(ctx, None if standing else scene)
        formation.rescue_essentials(ctx, ctx.tuning.sight_feet // CELL_FEET)
        if not standing:
            mapping.catch_up(ctx, began)


def _note_warnings(ctx: Context, sounds: list[str]) -> None:
    """Whoever has just died of a foe that the party heard beforehand has that for their missed clue."""
    for who in ctx.state.party if sounds and sounds[0] else ():
        if who.death and not who.death.clue and not who.abandoned:
            who.death.clue = say("name.heard_first", sound=sounds[0])


def _close_ranks(ctx: Context, scene: Pos | None) -> None:
    """Round the leader; but a scattered party that has won gathers where the fight was, which takes time."""
    walkers = ctx.walkers
    spot = nearest_first(scene, (who.at for who in walkers))[0] if scene else ctx.leader.at
    if (gap := max(feet(who.at, spot) for who in walkers)) > ctx.tuning.scattered_feet and scene:
        ctx.emit("fight.regroups", "move.grid", tone="quiet")
        formation.gather(ctx, spot)
        timekeeping.spend(ctx, ROUND * -(-gap // ctx.tuning.scattered_feet))
    else:
        formation.gather(ctx, ctx.leader.at)


def is_halved(ctx: Context, band: Band) -> bool:
    """Half of them are out of the fight; or, for one alone, half its hit points are gone."""
    standing = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
    if band.size == 1:
        return any(monster.hp * 2 <= monster.max_hp for monster in standing)
    return len(standing) * 2 <= band.size


def morale_of(ctx: Context, band: Band) -> int | None:
    """The boldest member steadies the rest. None if nothing can break them."""
    kinds = [ctx.species(monster) for monster in ctx.members(band) if ctx.is_able(monster)]
    morale = max((kind.morale for kind in kinds), default=FEARLESS)
    return None if morale >= FEARLESS or all("mindless" in kind.behaviour for kind in kinds) else morale


def test_nerve(ctx: Context, band: Band, occasion: str) -> None:
    if (morale := morale_of(ctx, band)) is None:
        return
    roll = ctx.roll(ctx.rules.nerve(ctx, morale))
    key = "fight.morale_holds" if roll.passed else "fight.morale_breaks"
    ctx.emit(key, rolls=[roll], tone="quiet" if roll.passed else "good", when=say(f"morale.{occasion}"))
    if not roll.passed:
        rout(ctx, band)


def break_the_leaderless(ctx: Context) -> None:
    """With no roll, and however fearless they were."""
    for band in bands_in_fight(ctx):
        if not band.remembers(BandMemory.LEADER_SLAIN):
            continue
        rest = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
        if rest and not any("leader" in ctx.species(m).quirks for m in rest):
            ctx.emit("nature.leaderless", "monster.leaders", tone="good")
            rout(ctx, band)


def rout(ctx: Context, band: Band) -> None:
    """They give up. Those who can speak and are within a sword's reach yield; the rest run."""
    standing = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
    cornered = [m for m in standing if any(distance(m.at, who.at) <= 1 for who in ctx.walkers)]
    _accept_surrender(ctx, [monster for monster in cornered if ctx.species(monster).speaks])
    if running := [monster for monster in standing if monster in ctx.state.monsters]:
        ctx.emit(
            "fight.run", "fight.morale", tone="good", who=monsters.head_count(ctx, running), n=len(running)
        )
        _retire(ctx, running)


def _accept_surrender(ctx: Context, yielding: list[Creature]) -> None:
    if yielding:
        ctx.emit(
            "fight.yield",
            "fight.morale",
            tone="good",
            who=monsters.head_count(ctx, yielding),
            n=len(yielding),
        )
        for monster in yielding:
            for item in list(monster.items):
                inventory.drop(ctx, monster, item)
        _retire(ctx, yielding)


def _retire(ctx: Context, beaten: list[Creature]) -> None:
    for monster in beaten:
        damage.defeat(ctx, monster)
        inventory.leave_behind(ctx, monster, [item for item in monster.items if item.id in monster.plunder])
    monsters.dismiss(ctx, beaten)
