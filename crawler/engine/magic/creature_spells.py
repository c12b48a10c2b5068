"""Spells that turn, charm, call up and drain living and unliving things."""

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.clock import ROUND, TURN
from crawler.core.dice import at_level
from crawler.core.phrase import say
from crawler.core.rolls import Check, against, amount, terms
from crawler.engine.combat import fights, morale
from crawler.engine.creatures import conditions, damage, death, resistances, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.encounters import attitudes
from crawler.engine.items import inventory
from crawler.engine.magic import aiming
from crawler.engine.magic.spell_context import SpellContext
from crawler.engine.model.band import BandMemory
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.consequences import Consequence, Origin
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Service
from crawler.engine.monsters import monsters
from crawler.engine.party import followers

RULE = "magic.spells"
# The conditions that these spells lay.
TURNED = "turned"
GONE = "gone"
UNBOUND = "unbound"


def _turning_entry(ctx: Context, level: int, who: Creature) -> str:
    """The turning table's entry for this cleric and foe: a number to roll, T to turn or D to destroy.

    A star doubles how many are affected. It is blank if the foe is beyond the cleric's power.
    """
    table = ctx.tuning.magic.turning
    row = table[min(level, len(table)) - 1].split()
    column = max(1, int(traits.threat(ctx, who))) - 1
    return row[column] if column < len(row) else ""


def turn_undead(ctx: Context, cast: SpellContext) -> None:
    """After each success the cleric tries again, until a roll fails or none are left."""
    undead = [one for one in monsters.perceived(ctx) if "undead" in traits.tags(ctx, one)]
    if not undead:
        ctx.emit("magic.no_undead", rule=RULE, who=cast.caster.name)
    while undead:
        turned = _try_to_turn(ctx, cast, undead)
        if not turned:
            return
        seconds = ctx.state.dice.total(ctx.tuning.magic.turned_turns, "rules", "magic.duration") * TURN
        for one in turned:
            undead.remove(one)
            effects = _turning_effects(ctx, cast.source.level, one, seconds)
            ctx.push(Apply(effects, one.id, one.at, cast.cause, Origin.SPELL, cast.source))


def _try_to_turn(ctx: Context, cast: SpellContext, undead: list[Creature]) -> list[Creature]:
    """Make one try, against the weakest of them. Returns those whom it turns."""
    level = cast.source.level
    cleric = cast.caster.name
    entry = _turning_entry(ctx, level, min(undead, key=lambda one: traits.threat(ctx, one)))
    rolls = []
    if entry.isdigit():
        target = terms(base=int(entry))
        check = Check(RULE, say("roll.turning"), sides=6, number=2, goal="at_least", target=target)
        rolls.append(ctx.roll(check, purpose="turning"))
    if not entry or not all(roll.passed for roll in rolls):
        ctx.emit("magic.not_turned", rule=RULE, rolls=rolls, tone="warning", who=cleric)
        return []
    dice = at_level(ctx.tuning.magic.turned_dice, level)
    hit_dice = ctx.roll(amount(RULE, say("roll.hit_dice"), dice, times=2 if "*" in entry else 1))

    def is_within_power(one: Creature) -> bool:
        needed = _turning_entry(ctx, level, one)
        if needed.isdigit():
            return any(roll.total >= int(needed) for roll in rolls)
        return bool(needed)

    within_power = [one for one in undead if is_within_power(one)]
    turned = aiming.weakest_first(ctx, within_power, hit_dice.total) or within_power[:1]
    them = monsters.head_count(ctx, turned)
    ctx.emit("magic.turns", rule=RULE, rolls=[*rolls, hit_dice], tone="good", who=cleric, them=them)
    return turned


def _turning_effects(ctx: Context, level: int, who: Creature, seconds: int) -> list[fx.Effect]:
    """It flees, or is destroyed. One with a mind may save, and then only flees."""
    flight: list[fx.Effect] = [fx.Afflict(TURNED, rounds=seconds // ROUND)]
    if not _turning_entry(ctx, level, who).startswith("D"):
        return flight
    if "thinking" in traits.tags(ctx, who):
        return [fx.Save("magic", passed=flight, failed=[fx.Die()])]
    return [fx.Die()]


def _gain_follower(
    ctx: Context, cast: SpellContext, role: str, name: str, threat: float, seconds: int
) -> Creature | None:
    until = ctx.state.clock + seconds if seconds else 0
    service = Service(role, employer=cast.caster.id, until=until, spell=cast.source.spell)
    who = followers.conjure(ctx, name, int(threat), service, cast.at)
    ctx.emit(
        "magic.serves" if who else "magic.too_many", rule=RULE, tone="good" if who else "warning", who=name
    )
    return who


def charm(ctx: Context, cast: SpellContext) -> None:
    """The victim changes sides, with what it carries. It does nothing to a member of the party."""
    victim = cast.target
    if victim.is_hero:
        return
    # At once, even among simultaneous deeds, or it would be on both sides for the rest of the round.
    death.remove_from_play(ctx, victim, GONE, cast.cause)
    friend = _gain_follower(ctx, cast, "charmed", victim.name, traits.threat(ctx, victim), cast.seconds(ctx))
    if friend:
        friend.hp = max(1, friend.max_hp * victim.hp // victim.max_hp)
        for item in victim.items:
            inventory.give(ctx.rules, friend, item)
        victim.items = []


def phantasm(ctx: Context, cast: SpellContext) -> None:
    """Conjures an illusion that fights like the real thing, until a blow goes through it."""
    name = ctx.things.spells[cast.source.spell].name if cast.source.spell else ""
    if who := _gain_follower(ctx, cast, "summoned", name, cast.source.level, cast.seconds(ctx)):
        who.hp = who.max_hp = 1


def summon(ctx: Context, cast: SpellContext) -> None:
    """Calls a thing of the hit dice named, or of the caster's level, and then has to master it."""
    tuning = ctx.tuning.magic
    level = cast.source.level
    kinds = cast.effect.kinds
    if not kinds:
        return
    hit_dice = min(cast.source.amount or level, cast.roll(ctx))
    kind = kinds[ctx.state.dice.die(len(kinds), "rules", "magic.summon.form") - 1]
    species = ctx.things.monsters[kind]
    powers = sum(bool(attack.effects) for attack in species.attacks)
    theirs = ctx.roll(amount(RULE, species.name, "d20", terms(hit_dice=hit_dice, powers=powers)))
    ours = ctx.roll(against(amount(RULE, cast.caster.name, "d20", terms(level=level)), theirs))
    margin = abs(ours.total - theirs.total)
    lasting = ours.passed and margin >= tuning.summon_margin + hit_dice + powers
    if lasting:
        key = "magic.mastered"
        rounds = 0
    else:
        key = "magic.held_in_check" if ours.passed else "magic.unmastered"
        rounds = ctx.state.dice.total(tuning.summon_rounds, "rules", RULE) * max(1, margin)
    ctx.emit(
        key,
        rule=RULE,
        rolls=[theirs, ours],
        tone="good" if ours.passed else "danger",
        alert=True,
        what=species.name,
        n=rounds,
    )
    seconds = rounds * ROUND + cast.source.grace if rounds else 0
    if ours.passed:
        _gain_follower(ctx, cast, "summoned", species.name, hit_dice, seconds)
    else:
        _break_loose(ctx, cast, kind, hit_dice, seconds)


def _break_loose(ctx: Context, cast: SpellContext, kind: str, hit_dice: int, seconds: int) -> None:
    """A summoned thing that was not mastered attacks the party until its time is up."""
    band = monsters.spawn(ctx, [kind], cast.at, rewarding=False)
    if not band:
        return
    (horror,) = ctx.members(band)
    grown = ctx.rules.monster(ctx.state.dice, replace(ctx.things.monsters[kind], threat=hit_dice))
    horror.sheet = grown.sheet
    horror.hp = grown.hp
    horror.max_hp = grown.max_hp
    horror.level = hit_dice
    band.attitude = "hostile"
    band.heard = True
    band.heading = cast.caster.at
    conditions.afflict(ctx, horror, UNBOUND, cast.cause, seconds, source=cast.source)


def drain(ctx: Context, cast: SpellContext) -> None:
    """Wounds the victim, and heals the caster by as much as the victim had to lose."""
    victim = cast.target
    points, rolls = ctx.rules.hit_points(ctx, cast.effect.dice, RULE)
    points = min(victim.hp, resistances.damage_taken(ctx, victim, ["magic"], points))
    ctx.emit(
        "magic.drains", rule=RULE, rolls=rolls, who=ctx.name(cast.caster), n=points, victim=ctx.name(victim)
    )
    damage.suffer(ctx, Consequence(cast.caster.id, "heal", cast.cause, amount=points))
    damage.wound(ctx, victim, points, cast.cause)


def sacrifice(ctx: Context, cast: SpellContext) -> None:
    """Gives the hit points named, or else what is needed, short of the giver's last."""
    giver = cast.caster
    patient = cast.target
    points = max(0, min(cast.source.amount or giver.hp - 1, giver.hp, patient.max_hp - patient.hp))
    ctx.emit("magic.gives", rule=RULE, tone="good", who=giver.name, n=points, to=ctx.name(patient))
    damage.suffer(ctx, Consequence(patient.id, "heal", cast.cause, amount=points))
    damage.suffer(ctx, Consequence(giver.id, "wound", cast.cause, amount=points))


def sway(ctx: Context, who: Creature, steps: int) -> None:
    """Outside a fight, move the attitude of a monster's band up or down the ladder."""
    if not who.is_hero and not ctx.state.fight:
        band = ctx.band(who.band)
        band.attitude = attitudes.shifted(band.attitude or "indifferent", steps)
        attitudes.report(ctx, band, "meet.swayed")


def forget(ctx: Context, cast: SpellContext) -> None:
    """The victim stands blank. Once its whole band has forgotten, they have never met the party."""
    victim = cast.target
    if victim.is_hero:
        return
    band = ctx.band(victim.band)
    band.remember(BandMemory.MADE_TO_FORGET, victim.id)
    if all(
        band.remembers(BandMemory.MADE_TO_FORGET, one.id) or not ctx.is_able(one) for one in ctx.members(band)
    ):
        band.attitude = ""
        band.heading = None
        band.memories = []
        band.met = False
        if ctx.state.fight and band.id in ctx.state.fight.bands and not fights.is_hostile(ctx, band):
            ctx.state.fight.bands.remove(band.id)
        ctx.emit("magic.forgotten", rule=RULE, tone="good", who=monsters.head_count(ctx, ctx.members(band)))


def force_morale_check(ctx: Context, cast: SpellContext) -> None:
    """Forces a morale check on the target's band."""
    if not cast.target.is_hero:
        morale.check_morale(ctx, ctx.band(cast.target.band), "din")


def permanency(ctx: Context, cast: SpellContext) -> None:
    """Makes the latest spell laid on the target permanent, at a cost to the caster's Constitution."""
    fading = traits.expiring_spells(cast.target)
    if not fading:
        ctx.emit("magic.nothing_to_fix", rule=RULE, who=ctx.name(cast.target))
        return
    latest = fading[-1]
    latest.until = FOREVER
    latest.lasting = True
    name = ctx.things.conditions[latest.kind].name
    ctx.emit("magic.fixed", rule=RULE, tone="good", who=ctx.name(cast.target), what=name)
    price = Consequence(
        cast.caster.id,
        "weaken",
        cast.cause,
        amount=cast.roll(ctx),
        ability="constitution",
        permanent=True,
    )
    damage.suffer(ctx, price)
