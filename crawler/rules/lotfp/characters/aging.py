"""Growing old."""

from crawler.core.phrase import Word
from crawler.core.rolls import terms
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.combat import wounds
from crawler.rules.lotfp.tables import ABILITIES, Lifespan, Tables, tables_of


def _lifespan(tables: Tables, who: Creature) -> Lifespan:
    return tables.lifespans[sheets.class_of(tables, who).people]


def age_of(tables: Tables, who: Creature) -> int:
    return _lifespan(tables, who).age + who.years


def grow_older(ctx: Context, who: Creature, years: int, cause: Word) -> None:
    """Rule `harm.aging`: makes every save that the years just added have brought, one after another."""
    tables = tables_of(ctx)
    lifespan = _lifespan(tables, who)
    new_age = age_of(tables, who)
    key = "harm.ages" if lifespan.stages else "harm.ageless"
    event_type = EventType.HARM if lifespan.stages else EventType.OTHER
    ctx.emit(
        key, event_type=event_type, rule="harm.aging", tone="warning", who=who.name, n=years, age=new_age
    )
    for age in range(new_age - years + 1, new_age + 1):
        penalty = _save_penalty(lifespan, age)
        if penalty is not None and not who.death:
            _save_against_age(ctx, who, age, penalty, cause)


def _save_penalty(lifespan: Lifespan, age: int) -> int | None:
    """What is added to the save made at this age, or None if this age brings no save."""
    penalties = [penalty for from_age, penalty in lifespan.stages if age >= from_age]
    if not penalties:
        return None
    decline_begins, _ = lifespan.stages[0]
    return penalties[-1] if (age - decline_begins) % lifespan.every == 0 else None


def _save_against_age(ctx: Context, who: Creature, age: int, penalty: int, cause: Word) -> None:
    """A failed save against Paralyze costs a point of a random ability, for good."""
    roll = ctx.roll(checks.saving_throw(ctx, who, "paralyze", terms(age=penalty)))
    key = "harm.weathers" if roll.passed else "harm.withers"
    ctx.emit(key, rule="harm.aging", rolls=[roll], tone="quiet", who=who.name, age=age)
    if not roll.passed:
        face = ctx.state.dice.die(len(ABILITIES), "rules", "harm.aging.ability")
        wounds.lose_ability(ctx, who, list(ABILITIES)[face - 1], 1, cause, permanent=True)
