"""Wounds and cures, and the ledger that lets simultaneous blows all land."""

from crawler.content import effects as fx
from crawler.core.clock import DAY
from crawler.core.dice import parse_dice
from crawler.core.phrase import Word
from crawler.engine.creatures import conditions, death, resistances, traits
from crawler.engine.model.band import BandMemory
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.cues import Wounded
from crawler.engine.model.events import EventType, Tone
from crawler.engine.monsters import lore


def suffer(ctx: Context, consequence: Consequence) -> None:
    """Apply a consequence now, or keep it in the ledger while simultaneous blows are being struck."""
    ctx.state.ledger.append(consequence)
    if not ctx.state.deferring:
        settle(ctx)


def wound(ctx: Context, who: Creature, amount: int, cause: Word, *, by: Creature | None = None) -> None:
    """Deal damage, less what wards absorb. Any wound interrupts a spell and ends a magical sleep."""
    if amount > 0:
        ctx.cue(Wounded(who.id, amount))
        if ctx.state.fight:
            ctx.state.fight.hurt.append(who.id)
        interrupt_spell(ctx, who)
        conditions.cure_all_with(ctx, who, "wakes")
    by_friend = by is not None and by.is_hero and who.is_hero
    taken = traits.absorb(ctx, who, amount)
    if taken > 0 and not who.is_hero:
        band = ctx.band(who.band)
        band.remember(BandMemory.STRUCK_AGAIN if band.remembers(BandMemory.STRUCK) else BandMemory.STRUCK)
    suffer(ctx, Consequence(who.id, "wound", cause, taken, by_friend=by_friend))


def strike(
    ctx: Context,
    who: Creature,
    damage: fx.Damage,
    cause: Word,
    rolled: str,
    cited: str,
    *,
    by: Creature | None = None,
) -> None:
    """Roll damage and deal it. `rolled` is the rule of the dice, and `cited` the one that the log names."""
    points, rolls = ctx.rules.hit_points(ctx, damage.dice, rolled)
    if traits.resistance(ctx, who, damage.element):
        # Resistance takes 1 off each die that shows more than 1.
        faces = [face for roll in rolls for face in roll.faces]
        if faces:
            points -= sum(face > 1 for face in faces)
        else:
            points -= ctx.rules.scale(parse_dice(damage.dice).number)
    points = max(0, points)
    if damage.half:
        points //= 2
    harm = damage.element or "magic"
    points = resistances.damage_taken(ctx, who, [harm], points)
    tone: Tone = "danger" if who.is_hero else "plain"
    ctx.emit(
        "harm.hurt",
        event_type=EventType.HARM,
        rule=cited or rolled,
        rolls=rolls,
        tone=tone,
        alert=who.is_hero,
        who=ctx.name(who),
        n=points,
    )
    resistances.note_harm(ctx, who, [harm])
    wound(ctx, who, points, cause, by=by)


def settle(ctx: Context) -> None:
    """Apply everything in the ledger at once. Each target's hit points are settled before the rest."""
    ledger = ctx.state.ledger
    ctx.state.ledger = []
    for target in dict.fromkeys(entry.target for entry in ledger):
        who = ctx.find(target)
        if who is None or who.death:
            continue
        entries = [entry for entry in ledger if entry.target == target]
        if changes := [entry for entry in entries if entry.kind in ("wound", "heal")]:
            ctx.rules.settle_hit_points(ctx, who, changes)
        for entry in entries:
            _apply_entry(ctx, who, entry)


def _apply_entry(ctx: Context, who: Creature, entry: Consequence) -> None:
    if entry.kind == "wound" and who.is_hero:
        lore.note_wound(ctx, entry.cause, entry.amount)
    elif entry.kind == "death":
        death.kill(ctx, who, entry.cause, poison=entry.poison)
    elif entry.kind == "condition":
        conditions.afflict(
            ctx,
            who,
            entry.condition,
            entry.cause,
            seconds=entry.amount,
            degree=entry.degree,
            source=entry.source,
            poison=entry.poison,
        )
    elif entry.kind == "cure":
        conditions.cure(ctx, who, entry.condition)
    elif entry.ability and not who.death:
        ctx.rules.weaken(ctx, who, entry.ability, entry.amount, entry.cause, permanent=entry.permanent)


def can_cure_sort(ctx: Context, who: Creature, sort: str) -> bool:
    """Whether `cure_sort` would do anything for them. It can undo a death by poison for a day."""
    if who.death:
        return sort == "poison" and who.death.poison and ctx.state.clock - who.death.clock <= DAY
    return bool(conditions.conditions_of_sort(ctx, who, sort))


def cure_sort(ctx: Context, who: Creature, sort: str) -> None:
    """Cure every condition of a sort, such as poison, reviving someone whom it has just killed."""
    if who.death:
        who.death = None
        who.hp = max(1, who.hp)
        who.abandoned = False
        who.carried_by = 0
        ctx.emit("magic.revived", rule="magic.spells", tone="good", alert=True, who=ctx.name(who))
    curable = conditions.conditions_of_sort(ctx, who, sort)
    curable.sort(key=lambda condition: not ctx.things.conditions[condition.kind].helpless)
    if sort == "passing":
        # Only one passing affliction ends: the most crippling.
        curable = curable[:1]
    for condition in curable:
        suffer(ctx, Consequence(who.id, "cure", "", condition=condition.kind))


def interrupt_spell(ctx: Context, who: Creature) -> None:
    """Interrupt the spell that a monster has begun, if it has begun one."""
    if who.chanting:
        who.chanting = ""
        ctx.emit("magic.interrupted", rule="magic.round", tone="good", who=ctx.name(who))
