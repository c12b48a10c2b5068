"""Wounds, conditions and death, and the ledger that lets simultaneous blows all land."""

from crawler.content import effects as fx
from crawler.content.conditions import ConditionKind, Trait
from crawler.content.effects import Ability
from crawler.content.pack import Pack
from crawler.core.clock import DAY, HOUR
from crawler.core.dice import parse_dice
from crawler.core.phrase import Word, say
from crawler.core.rolls import Term
from crawler.engine.creatures import departures, resistances, traits
from crawler.engine.encounters import factions
from crawler.engine.items import fragile, identification, inventory
from crawler.engine.model.band import BandMemory
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.consequences import Consequence, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Death
from crawler.engine.model.cues import Wounded
from crawler.engine.model.events import EventType, Tone
from crawler.engine.monsters import lore
from crawler.engine.town import facilities
from crawler.world.region import WILDS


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
        cure_all_with(ctx, who, "wakes")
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
        kill(ctx, who, entry.cause, poison=entry.poison)
    elif entry.kind == "condition":
        afflict(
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
        cure(ctx, who, entry.condition)
    elif entry.ability and not who.death:
        ctx.rules.weaken(ctx, who, entry.ability, entry.amount, entry.cause, permanent=entry.permanent)


def has_condition(who: Creature, kind: str) -> bool:
    return any(condition.kind == kind for condition in who.conditions)


def condition_terms(things: Pack, who: Creature, what: str) -> list[Term]:
    """What their conditions add to a number. `what` is a field of `ConditionKind`, such as `attack`."""
    parts = []
    for condition in who.conditions:
        kind = things.conditions[condition.kind]
        value = getattr(kind, what) * condition.degree
        if what in ("attack", "save", "skill"):
            value += kind.rolls * condition.degree
        if kind.pool and what in ("attack", "save"):
            value += min(kind.pool, condition.degree - condition.spent)
        if value:
            parts.append(Term(kind.name, value))
    if who.bonus and what in ("attack", "save", "skill"):
        parts += one_off_terms(who, what)
    return parts


def one_off_terms(who: Creature, what: str) -> list[Term]:
    """The referee's one-off bonus, if it is for this kind of roll. `Context.roll` uses it up."""
    if not who.bonus or who.bonus.on not in ("any", what):
        return []
    reason = who.bonus.reason or say("term.ruling")
    return [Term(reason, who.bonus.amount, one_off_of=who.id)]


def ability_shift(who: Creature, ability: Ability) -> int:
    """What their conditions add to an ability score."""
    return sum([condition.abilities.get(ability, 0) for condition in who.conditions])


def afflict(
    ctx: Context,
    who: Creature,
    kind: str,
    cause: Word,
    seconds: int = 0,
    rule: str = "",
    degree: int = 1,
    source: Source | None = None,
    *,
    poison: bool = False,
) -> None:
    """Put someone under a condition. With no seconds it lasts until it is cured."""
    if who.death or traits.is_immune(ctx, who, kind):
        return
    entry = ctx.things.conditions[kind]
    dose = Condition(
        kind,
        cause,
        degree=degree,
        abilities=dict(entry.abilities),
        levels=entry.levels,
        poison=poison,
        lasting=entry.lasting,
    )
    if source:
        dose.spell = source.spell
        dose.about = source.about
    if course := entry.course:
        dose.due = ctx.state.clock + (course.incubation_hours + course.hours) * HOUR
        dose.until = dose.due + (course.times - 1) * course.hours * HOUR
    elif seconds:
        dose.until = ctx.state.clock + seconds
    present = next((condition for condition in who.conditions if condition.kind == kind), None)
    if not present:
        _add_condition(ctx, who, dose, rule or _rule_of(entry, by_spell=bool(dose.spell)))
    elif not entry.fatal and not entry.course:
        _renew_condition(ctx, who, present, dose)


def _rule_of(kind: ConditionKind, *, by_spell: bool) -> str:
    """The rule that the log names when a condition begins or ends."""
    return kind.rule or ("magic.spells" if by_spell else "")


def _add_condition(ctx: Context, who: Creature, condition: Condition, rule: str) -> None:
    entry = ctx.things.conditions[condition.kind]
    was_able = ctx.is_able(who)
    who.conditions.append(condition)
    collapses = was_able and not ctx.is_able(who)
    alarming = who.is_hero and collapses
    tone: Tone = "danger" if alarming else "plain"
    ctx.emit("harm.condition", rule=rule, tone=tone, alert=alarming, who=ctx.name(who), condition=entry.name)
    if collapses:
        fragile.suffer_accident(ctx, who, "struck_down")
        _collapse(ctx, who)
    if not who.is_hero:
        if "absent" in entry.traits:
            who.away = True
        if "beaten" in entry.traits:
            defeat(ctx, who)


def _renew_condition(ctx: Context, who: Creature, present: Condition, dose: Condition) -> None:
    """Add a second dose to a condition. It never shortens or weakens the first."""
    entry = ctx.things.conditions[present.kind]
    present.until = FOREVER if FOREVER in (dose.until, present.until) else max(dose.until, present.until)
    present.degree = present.degree + dose.degree if entry.stacks else max(dose.degree, present.degree)
    present.spent = 0
    present.about = dose.about or present.about
    if dose.spell and present.spell:
        # It goes last, since it is now the latest spell laid on them.
        who.conditions = [*(other for other in who.conditions if other is not present), present]
        ctx.emit("harm.condition", rule="magic.spells", who=ctx.name(who), condition=entry.name)


def cure(ctx: Context, who: Creature, kind: str, rule: str = "") -> None:
    """End a condition, if they are under it. A hero who can stand again rejoins the party."""
    if who.death or not has_condition(who, kind):
        return
    by_spell = any(condition.spell for condition in who.conditions if condition.kind == kind)
    who.conditions = [condition for condition in who.conditions if condition.kind != kind]
    entry = ctx.things.conditions[kind]
    rule = rule or _rule_of(entry, by_spell=by_spell)
    ctx.emit("harm.recovers", rule=rule, who=ctx.name(who), condition=entry.name)
    if who.away and not traits.has(ctx, who, "absent"):
        _bring_back(ctx, who)
    if who.is_hero and ctx.is_able(who):
        who.carried_by = 0
        who.abandoned = False
        if who.site != ctx.state.site:
            who.site = ctx.state.site
            who.at = ctx.state.trail[0]


def conditions_of_sort(ctx: Context, who: Creature, sort: str) -> list[Condition]:
    def belongs(condition: Condition, kind: ConditionKind) -> bool:
        if sort == "poison":
            return condition.poison
        if sort == "disease":
            return bool(kind.course)
        return kind.sort == sort

    return [
        condition for condition, kind in traits.conditions_of(ctx.things, who) if belongs(condition, kind)
    ]


def can_cure_sort(ctx: Context, who: Creature, sort: str) -> bool:
    """Whether `cure_sort` would do anything for them. It can undo a death by poison for a day."""
    if who.death:
        return sort == "poison" and who.death.poison and ctx.state.clock - who.death.clock <= DAY
    return bool(conditions_of_sort(ctx, who, sort))


def cure_sort(ctx: Context, who: Creature, sort: str) -> None:
    """Cure every condition of a sort, such as poison, reviving someone whom it has just killed."""
    if who.death:
        who.death = None
        who.hp = max(1, who.hp)
        who.abandoned = False
        who.carried_by = 0
        ctx.emit("magic.revived", rule="magic.spells", tone="good", alert=True, who=ctx.name(who))
    conditions = conditions_of_sort(ctx, who, sort)
    conditions.sort(key=lambda condition: not ctx.things.conditions[condition.kind].helpless)
    if sort == "passing":
        # Only one passing affliction ends: the most crippling.
        conditions = conditions[:1]
    for condition in conditions:
        suffer(ctx, Consequence(who.id, "cure", "", condition=condition.kind))


def remove_from_play(ctx: Context, monster: Creature, kind: str, cause: Word) -> None:
    """Take a monster away without a message, for when the caller logs what has become of it."""
    monster.conditions.append(Condition(kind, cause))
    monster.away = True
    monster.chanting = ""
    defeat(ctx, monster)


def is_gone_for_good(ctx: Context, who: Creature) -> bool:
    conditions = traits.conditions_of(ctx.things, who)
    return any("absent" in kind.traits and condition.until == FOREVER for condition, kind in conditions)


def whereabouts(ctx: Context, who: Creature) -> Word:
    """The name of the place where they are, for an epitaph or the bestiary."""
    if ctx.state.home:
        return facilities.name(ctx)
    if ctx.state.abroad or who.site == WILDS:
        return say("name.in_the_open")
    site = ctx.sites[who.site]
    level = site.level.name or say("name.level", id=site.id)
    return say("name.placed", what=room.name, where=level) if (room := site.room(who.at)) else level


def kill(
    ctx: Context, who: Creature, cause: Word, rule: str = "harm.damage", *, poison: bool = False
) -> None:
    """Kill someone, unless it is a monster that gets up again. What they carried falls to the floor."""
    if who.death or (not who.is_hero and resistances.gets_up(ctx, who)):
        return
    poison |= any(condition.poison and condition.cause == cause for condition in who.conditions)
    was_standing = ctx.is_able(who)
    who.death = Death(
        cause,
        ctx.state.clock,
        clue=who.last_clue,
        poison=poison,
        where=whereabouts(ctx, who) if who.is_hero else "",
        buried=not ctx.on_a_map or who.site == WILDS,
    )
    who.conditions = []
    who.project = None
    if who.is_hero:
        ctx.emit(
            "harm.dies",
            event_type=EventType.HARM,
            rule=rule,
            tone="danger",
            alert=True,
            who=who.name,
            cause=cause,
        )
        lore.note_life_lost(ctx, cause)
        if was_standing:
            fragile.suffer_accident(ctx, who, "struck_down")
        _collapse(ctx, who)
        if who.carried_by and ctx.on_a_map:
            ctx.emit(
                "carry.lays_down", rule="load.beyond", who=ctx.creature(who.carried_by).name, body=who.name
            )
        who.carried_by = 0
    else:
        ctx.emit("harm.slain", rule=rule, tone="good", who=ctx.name(who))
        defeat(ctx, who)
        resistances.note_death(ctx, who)
        factions.note_killing(ctx, who)
        ctx.state.slain[who.kind] = ctx.state.slain.get(who.kind, 0) + max(1, int(traits.threat(ctx, who)))
        if ctx.state.fight:
            ctx.state.fight.sensed = who.at
    identification.fill_own_spellbook(ctx, who)
    departures.leave_everything(ctx, who)


def defeat(ctx: Context, monster: Creature) -> None:
    """Credit a foe that was killed, routed or captured."""
    if not monster.beaten:
        monster.beaten = True
        ctx.state.foe_xp += ctx.rules.foe_worth(ctx.species(monster))


def _collapse(ctx: Context, who: Creature) -> None:
    """Someone who falls lets go of their light and of anyone on their back."""
    who.chanting = ""
    for item in inventory.held(who):
        if item.lit_until and ctx.on_a_map:
            inventory.drop(ctx, who, item)
    for body in ctx.state.party:
        if body.carried_by == who.id:
            body.carried_by = 0
    # Outside a fight, those who wait for a scout come looking when the party next takes stock.
    if who.is_hero and ctx.state.fight and not ctx.walkers:
        for member in ctx.state.party:
            member.waiting = False
    if who.is_hero and ctx.state.fight:
        ctx.state.fight.auto = -1


def expire(ctx: Context) -> None:
    """End the conditions whose time is up. A fatal one kills."""
    for who in (*ctx.state.party, *ctx.state.monsters):
        run_out = [condition for condition in who.conditions if FOREVER < condition.until <= ctx.state.clock]
        for condition in run_out:
            # A disease is ended by its own course, which runs only while someone is on their feet.
            if condition.due and who.is_hero and ctx.walkers:
                continue
            entry = ctx.things.conditions[condition.kind]
            if entry.fatal:
                kill(ctx, who, condition.cause, entry.rule or "harm.damage")
            elif entry.then and not who.death:
                afflict(ctx, who, entry.then, condition.cause, rule="heal.wake" if entry.helpless else "")
                who.conditions.remove(condition)
            else:
                cure(ctx, who, condition.kind, entry.rule)


def cure_all_with(ctx: Context, who: Creature, trait: Trait) -> None:
    """Cure each of their conditions that has this trait."""
    for condition, kind in traits.conditions_of(ctx.things, who):
        if trait in kind.traits:
            cure(ctx, who, condition.kind)


def interrupt_spell(ctx: Context, who: Creature) -> None:
    """Interrupt the spell that a monster has begun, if it has begun one."""
    if who.chanting:
        who.chanting = ""
        ctx.emit("magic.interrupted", rule="magic.round", tone="good", who=ctx.name(who))


def _bring_back(ctx: Context, monster: Creature) -> None:
    """Return a monster that was driven off to where it stood. Its band must be met afresh."""
    band = ctx.band(monster.band)
    monster.away = False
    band.met = band.unaware = False
    band.heard = True
    if monster.site == ctx.state.site:
        monster.at = ctx.free_cell_for(monster)
