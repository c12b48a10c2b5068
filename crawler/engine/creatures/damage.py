"""Wounds, conditions and death, and the ledger that lets simultaneous blows all land."""

from crawler.content import effects as fx
from crawler.content.effects import Ability
from crawler.content.things import ConditionKind, Pack, Trait
from crawler.core.clock import DAY, HOUR
from crawler.core.dice import parse_dice
from crawler.core.phrase import Word, say
from crawler.core.rolls import Term
from crawler.engine.creatures import resistances, traits
from crawler.engine.items import identification, inventory
from crawler.engine.model.band import BandMemory
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.consequences import Consequence, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Death
from crawler.engine.model.events import Tone
from crawler.engine.town import facilities
from crawler.world.land import WILDS


def suffer(ctx: Context, consequence: Consequence) -> None:
    ctx.state.ledger.append(consequence)
    if not ctx.state.deferring:
        settle(ctx)


def wound(ctx: Context, who: Creature, amount: int, cause: Word) -> None:
    if amount > 0:
        if ctx.state.fight:
            ctx.state.fight.hurt.append(who.id)
        break_off(ctx, who)
        end_all(ctx, who, "wakes")
    suffer(ctx, Consequence(who.id, "wound", cause, traits.absorb(ctx, who, amount)))


def strike(ctx: Context, who: Creature, damage: fx.Damage, cause: Word, rolled: str, cited: str) -> None:
    """Roll damage and deal it. Resistance takes 1 off each die that shows more than 1."""
    points, rolls = ctx.rules.hit_points(ctx, damage.dice, rolled)
    if traits.resistance(ctx, who, damage.element):
        faces = [face for roll in rolls for face in roll.faces]
        points -= (
            sum(face > 1 for face in faces) if faces else ctx.rules.scale(parse_dice(damage.dice).number)
        )
    points = resistances.weigh(ctx, who, [damage.element or "magic"], max(0, points) // (1 + damage.half))
    tone: Tone = "danger" if who.is_hero else "plain"
    ctx.emit("harm.hurt", cited or rolled, rolls, tone, who.is_hero, who=ctx.name(who), n=points)
    resistances.feel(ctx, who, [damage.element or "magic"])
    if not who.is_hero:
        ctx.band(who.band).remember(BandMemory.STRUCK)
    wound(ctx, who, points, cause)


def settle(ctx: Context) -> None:
    """Apply everything in the ledger at once."""
    ledger, ctx.state.ledger = ctx.state.ledger, []
    for target in dict.fromkeys(entry.target for entry in ledger):
        who = ctx.find(target)
        if who is None or who.death:
            continue
        entries = [entry for entry in ledger if entry.target == target]
        if changes := [entry for entry in entries if entry.kind in ("wound", "heal")]:
            ctx.rules.settle_hit_points(ctx, who, changes)
        for entry in entries:
            if entry.kind == "death":
                kill(ctx, who, entry.cause, poison=entry.poison)
            elif entry.kind == "condition":
                afflict(
                    ctx,
                    who,
                    entry.condition,
                    entry.cause,
                    entry.amount,
                    "",
                    entry.degree,
                    entry.source,
                    entry.poison,
                )
            elif entry.kind == "cure":
                cure(ctx, who, entry.condition)
            elif entry.ability and not who.death:
                ctx.rules.weaken(ctx, who, entry.ability, entry.amount, entry.cause, entry.permanent)


def has(who: Creature, kind: str) -> bool:
    return any(condition.kind == kind for condition in who.conditions)


def condition_terms(things: Pack, who: Creature, what: str) -> list[Term]:
    """What their conditions add to one of the numbers that a condition can change."""
    parts = []
    for condition in who.conditions:
        kind = things.conditions[condition.kind]
        everywhere = kind.rolls if what in ("attack", "save", "skill") else 0
        draws = kind.pool and what in ("attack", "save")
        pooled = min(kind.pool, condition.degree - condition.spent) if draws else 0
        if value := (getattr(kind, what) + everywhere) * condition.degree + pooled:
            parts.append(Term(kind.name, value))
    return parts


def ability_shift(who: Creature, ability: Ability) -> int:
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
    poison: bool = False,
) -> None:
    """With no seconds it lasts until cured. A second dose never shortens the first."""
    if who.death or traits.is_immune(ctx, who, kind):
        return
    spell, about = (source.spell, source.about) if source else ("", "")
    entry, now = ctx.things.conditions[kind], ctx.state.clock
    until, due = now + seconds if seconds else FOREVER, 0
    if course := entry.course:
        due = now + (course.incubation_hours + course.hours) * HOUR
        until = due + (course.times - 1) * course.hours * HOUR
    if present := next((condition for condition in who.conditions if condition.kind == kind), None):
        if not (entry.fatal or entry.course):
            present.until = FOREVER if FOREVER in (until, present.until) else max(until, present.until)
            present.degree, present.spent, present.about = (
                present.degree + degree if entry.stacks else max(degree, present.degree),
                0,
                about or present.about,
            )
            if spell and present.spell:
                who.conditions = [*(other for other in who.conditions if other is not present), present]
                ctx.emit("harm.condition", "magic.spells", who=ctx.name(who), condition=entry.name)
        return
    was_able = ctx.is_able(who)
    who.conditions.append(
        Condition(
            kind,
            cause,
            until,
            degree,
            due,
            dict(entry.abilities),
            spell,
            about,
            entry.levels,
            poison,
            lasting=entry.lasting,
        )
    )
    collapses = was_able and not ctx.is_able(who)
    ctx.emit(
        "harm.condition",
        rule or entry.rule or "magic.spells" * bool(spell),
        tone="danger" if who.is_hero and collapses else "plain",
        alert=who.is_hero and collapses,
        who=ctx.name(who),
        condition=entry.name,
    )
    if collapses:
        _collapse(ctx, who)
    if not who.is_hero:
        who.away |= "absent" in entry.traits
        if "beaten" in entry.traits:
            defeat(ctx, who)


def cure(ctx: Context, who: Creature, kind: str, rule: str = "") -> None:
    if has(who, kind) and not who.death:
        by_spell = any(condition.spell for condition in who.conditions if condition.kind == kind)
        who.conditions = [condition for condition in who.conditions if condition.kind != kind]
        entry = ctx.things.conditions[kind]
        rule = rule or entry.rule or "magic.spells" * by_spell
        ctx.emit("harm.recovers", rule, who=ctx.name(who), condition=entry.name)
        if who.away and not traits.has(ctx, who, "absent"):
            _bring_back(ctx, who)
        if who.is_hero and ctx.is_able(who):
            who.carried_by, who.abandoned = 0, False
            if who.site != ctx.state.site:
                who.site, who.at = ctx.state.site, ctx.state.trail[0]


def of_sort(ctx: Context, who: Creature, sort: str) -> list[Condition]:
    def belongs(condition: Condition, kind: ConditionKind) -> bool:
        return {"poison": condition.poison, "disease": bool(kind.course)}.get(sort, kind.sort == sort)

    return [condition for condition, kind in traits.worn(ctx.things, who) if belongs(condition, kind)]


def can_lift(ctx: Context, who: Creature, sort: str) -> bool:
    if who.death:
        return sort == "poison" and who.death.poison and ctx.state.clock - who.death.clock <= DAY
    return bool(of_sort(ctx, who, sort))


def lift(ctx: Context, who: Creature, sort: str) -> None:
    """Of passing afflictions it ends only one, the most crippling."""
    if who.death:
        who.death, who.hp, who.abandoned, who.carried_by = None, max(1, who.hp), False, 0
        ctx.emit("magic.revived", "magic.spells", tone="good", alert=True, who=ctx.name(who))
    conditions = sorted(of_sort(ctx, who, sort), key=lambda c: not ctx.things.conditions[c.kind].helpless)
    for condition in conditions[:1] if sort == "passing" else conditions:
        suffer(ctx, Consequence(who.id, "cure", "", condition=condition.kind))


def remove_from_play(ctx: Context, monster: Creature, kind: str, cause: Word) -> None:
    """With nothing said, for when the log tells what has become of it."""
    monster.conditions.append(Condition(kind, cause))
    monster.away, monster.chanting = True, ""
    defeat(ctx, monster)


def is_gone_for_good(ctx: Context, who: Creature) -> bool:
    return any("absent" in kind.traits and c.until == FOREVER for c, kind in traits.worn(ctx.things, who))


def _scene_of_death(ctx: Context, who: Creature) -> Word:
    if ctx.state.home:
        return facilities.name(ctx)
    if ctx.state.abroad or who.site == WILDS:
        return say("name.in_the_open")
    site = ctx.sites[who.site]
    level = site.level.name or say("name.level", id=site.id)
    return say("name.placed", what=room.name, where=level) if (room := site.room(who.at)) else level


def kill(ctx: Context, who: Creature, cause: Word, rule: str = "harm.damage", poison: bool = False) -> None:
    if who.death or (not who.is_hero and resistances.gets_up(ctx, who)):
        return
    poison |= any(condition.poison and condition.cause == cause for condition in who.conditions)
    who.death = Death(
        cause, ctx.state.clock, who.last_clue, poison, _scene_of_death(ctx, who) if who.is_hero else ""
    )
    who.death.buried = not ctx.on_a_map or who.site == WILDS
    who.conditions, who.project = [], None
    if who.is_hero:
        ctx.emit("harm.dies", rule, tone="danger", alert=True, who=who.name, cause=cause)
        _collapse(ctx, who)
        if who.carried_by and not ctx.state.home:
            ctx.emit("carry.lays_down", "load.beyond", who=ctx.creature(who.carried_by).name, body=who.name)
        who.carried_by = 0
    else:
        ctx.emit("harm.slain", rule, tone="good", who=ctx.name(who))
        defeat(ctx, who)
        resistances.die(ctx, who)
        ctx.state.slain[who.kind] = ctx.state.slain.get(who.kind, 0) + max(1, int(traits.threat(ctx, who)))
        if ctx.state.fight:
            ctx.state.fight.sensed = who.at
    identification.sign_book(ctx, who)
    inventory.leave_behind(ctx, who, list(who.items))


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
        for condition in [c for c in who.conditions if FOREVER < c.until <= ctx.state.clock]:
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


def end_all(ctx: Context, who: Creature, trait: Trait) -> None:
    for condition, kind in traits.worn(ctx.things, who):
        if trait in kind.traits:
            cure(ctx, who, condition.kind)


def break_off(ctx: Context, who: Creature) -> None:
    if who.chanting:
        who.chanting = ""
        ctx.emit("magic.interrupted", "magic.round", tone="good", who=ctx.name(who))


def _bring_back(ctx: Context, monster: Creature) -> None:
    """One that was driven off returns to where it stood, with its mind made up."""
    band = ctx.band(monster.band)
    monster.away, band.met, band.unaware, band.heard = False, False, False, True
    if monster.site == ctx.state.site:
        monster.at = ctx.free_cell_for(monster)
