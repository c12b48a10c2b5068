"""Spells that turn, charm, call up and drain living and unliving things."""

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.clock import ROUND, TURN
from crawler.core.dice import at_level
from crawler.core.phrase import say
from crawler.core.rolls import Check, Roll, against, amount, terms
from crawler.engine.combat import fights
from crawler.engine.creatures import damage, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.encounters import attitudes
from crawler.engine.encounters.attitudes import LADDER
from crawler.engine.items import inventory
from crawler.engine.magic import aiming
from crawler.engine.magic.spell_context import Working
from crawler.engine.model.band import BandMemory
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Service
from crawler.engine.monsters import monsters
from crawler.engine.party import followers

RULE = "magic.spells"
TURNED, GONE, UNBOUND = "turned", "gone", "unbound"


def _turning_entry(ctx: Context, level: int, who: Creature) -> str:
    table = ctx.tuning.magic.turning
    row, column = table[min(level, len(table)) - 1].split(), max(1, int(traits.threat(ctx, who))) - 1
    return row[column] if column < len(row) else ""


def turn_undead(ctx: Context, working: Working) -> None:
    """After each success the cleric tries again, until a roll fails or none are left."""
    level, tuning, caster = working.source.level, ctx.tuning.magic, working.caster
    undead = [one for one in monsters.perceived(ctx) if "undead" in traits.tags(ctx, one)]
    if not undead:
        ctx.emit("magic.no_undead", RULE, who=caster.name)
    while undead:
        entry = _turning_entry(ctx, level, min(undead, key=lambda one: traits.threat(ctx, one)))
        check = Check(
            RULE,
            say("roll.turning"),
            6,
            2,
            goal="at_least",
            target=terms(base=int(entry) if entry.isdigit() else 0),
        )
        rolls = [ctx.roll(check)] if entry.isdigit() else []
        if not entry or not all(roll.passed for roll in rolls):
            ctx.emit("magic.not_turned", RULE, rolls, "warning", who=caster.name)
            return
        times = 2 if "*" in entry else 1
        quantity = ctx.roll(
            amount(RULE, say("roll.hit_dice"), at_level(tuning.turned_dice, level), times=times)
        )

        def within_power(one: Creature, rolls: list[Roll] = rolls) -> bool:
            own = _turning_entry(ctx, level, one)
            return bool(own) and (not own.isdigit() or any(roll.total >= int(own) for roll in rolls))

        subdued = [one for one in undead if within_power(one)]
        subdued = aiming.weakest_first(ctx, subdued, quantity.total) or subdued[:1]
        ctx.emit(
            "magic.turns",
            RULE,
            [*rolls, quantity],
            "good",
            who=caster.name,
            them=monsters.head_count(ctx, subdued),
        )
        seconds = ctx.state.dice.total(tuning.turned_turns, "rules", "magic.duration") * TURN
        for one in subdued:
            undead.remove(one)
            effects: list[fx.Effect] = [fx.Afflict(TURNED, rounds=seconds // ROUND)]
            if _turning_entry(ctx, level, one).startswith("D"):
                thinks = "thinking" in traits.tags(ctx, one)
                effects = [fx.Save("magic", passed=effects, failed=[fx.Die()])] if thinks else [fx.Die()]
            ctx.push(Apply(effects, one.id, one.at, working.cause, RULE, working.source))


def _follower(
    ctx: Context, working: Working, role: str, name: str, threat: float, seconds: int
) -> Creature | None:
    until = ctx.state.clock + seconds if seconds else 0
    service = Service(role, employer=working.caster.id, until=until, spell=working.source.spell)
    who = followers.conjure(ctx, name, int(threat), service, working.at)
    ctx.emit("magic.serves" if who else "magic.too_many", RULE, tone="good" if who else "warning", who=name)
    return who


def charm(ctx: Context, working: Working) -> None:
    """The victim changes sides, with what it carries. It does nothing to a member of the party."""
    victim = working.target
    if victim.is_hero:
        return
    # At once, even among simultaneous deeds, or it would be on both sides for the rest of the round.
    damage.remove_from_play(ctx, victim, GONE, working.cause)
    if friend := _follower(
        ctx, working, "charmed", victim.name, traits.threat(ctx, victim), working.seconds(ctx)
    ):
        friend.hp = max(1, friend.max_hp * victim.hp // victim.max_hp)
        for item in victim.items:
            inventory.give(ctx.rules, friend, item)
        victim.items = []


def phantasm(ctx: Context, working: Working) -> None:
    """It fights like the real thing, until a blow goes through it."""
    name, level = (
        ctx.things.spells[working.source.spell].name if working.source.spell else "",
        working.source.level,
    )
    if who := _follower(ctx, working, "summoned", name, level, working.seconds(ctx)):
        who.hp = who.max_hp = 1


def summon(ctx: Context, working: Working) -> None:
    """Calls a thing of the hit dice named, or of the caster's level, and then has to master it."""
    tuning, level, kinds = ctx.tuning.magic, working.source.level, working.effect.kinds
    if not kinds:
        return
    hit_dice = min(working.source.amount or level, working.roll(ctx))
    kind = kinds[ctx.state.dice.die(len(kinds), "rules", "magic.summon.form") - 1]
    species = ctx.things.monsters[kind]
    powers = sum(bool(attack.effects) for attack in species.attacks)
    theirs = ctx.roll(amount(RULE, species.name, "d20", terms(hit_dice=hit_dice, powers=powers)))
    ours = ctx.roll(against(amount(RULE, working.caster.name, "d20", terms(level=level)), theirs))
    margin = abs(ours.total - theirs.total)
    lasting = ours.passed and margin >= tuning.summon_margin + hit_dice + powers
    rounds = 0 if lasting else ctx.state.dice.total(tuning.summon_rounds, "rules", RULE) * max(1, margin)
    key = "magic.mastered" if lasting else "magic.held_in_check" if ours.passed else "magic.unmastered"
    ctx.emit(
        key, RULE, [theirs, ours], "good" if ours.passed else "danger", True, what=species.name, n=rounds
    )
    seconds = rounds * ROUND + working.source.grace if rounds else 0
    if ours.passed:
        _follower(ctx, working, "summoned", species.name, hit_dice, seconds)
    elif band := monsters.spawn(ctx, [kind], working.at):
        (horror,) = ctx.members(band)
        grown = ctx.rules.monster(ctx.state.dice, replace(species, threat=hit_dice))
        horror.sheet, horror.hp, horror.max_hp, horror.level = grown.sheet, grown.hp, grown.max_hp, hit_dice
        band.attitude, band.heard, band.heading = "hostile", True, working.caster.at
        damage.afflict(ctx, horror, UNBOUND, working.cause, seconds, source=working.source)


def sacrifice(ctx: Context, working: Working) -> None:
    """Gives the hit points named, or else what is needed, short of the giver's last."""
    giver, patient = working.caster, working.target
    points = max(0, min(working.source.amount or giver.hp - 1, giver.hp, patient.max_hp - patient.hp))
    ctx.emit("magic.gives", RULE, tone="good", who=giver.name, n=points, to=ctx.name(patient))
    damage.suffer(ctx, Consequence(patient.id, "heal", working.cause, points))
    damage.suffer(ctx, Consequence(giver.id, "wound", working.cause, points))


def sway(ctx: Context, who: Creature, steps: int) -> None:
    if not who.is_hero and not ctx.state.fight:
        band = ctx.band(who.band)
        rung = LADDER.index(band.attitude or "indifferent") + steps
        band.attitude = LADDER[max(0, min(len(LADDER) - 1, rung))]
        attitudes.report(ctx, band, "meet.swayed")


def forget(ctx: Context, working: Working) -> None:
    """The victim stands blank. Once its whole band has forgotten, they have never met the party."""
    victim = working.target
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
        ctx.emit("magic.forgotten", RULE, tone="good", who=monsters.head_count(ctx, ctx.members(band)))


def nerve(ctx: Context, working: Working) -> None:
    if not working.target.is_hero:
        fights.test_nerve(ctx, ctx.band(working.target.band), "din")


def permanency(ctx: Context, working: Working) -> None:
    """Fixes the latest spell laid on them."""
    fading = traits.fading(working.target)
    if not fading:
        ctx.emit("magic.nothing_to_fix", RULE, who=ctx.name(working.target))
        return
    fading[-1].until, fading[-1].lasting = FOREVER, True
    name = ctx.things.conditions[fading[-1].kind].name
    ctx.emit("magic.fixed", RULE, tone="good", who=ctx.name(working.target), what=name)
    damage.suffer(
        ctx,
        Consequence(working.caster.id, "weaken", working.cause, working.roll(ctx), "", "constitution", True),
    )
