"""Checks and saves: a d12 plus an attribute, at or over a DC."""

from collections.abc import Sequence

from crawler.core.phrase import Word, say
from crawler.core.rolls import Check, Term, terms
from crawler.engine.creatures import damage
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import DIE, tables_of

_DANGERS = ("paralyze", "poison", "breath", "device", "magic")


def check(
    ctx: Context,
    rule: str,
    label: Word,
    who: Creature,
    attribute: str,
    dc: int | list[Term],
    extra: Sequence[Term] = (),
) -> Check:
    bonus = [sheets.score_term(tables_of(ctx), who, attribute), *extra]
    return Check(
        rule, label, DIE, bonus=bonus, goal="at_least", target=terms(dc=dc) if isinstance(dc, int) else dc
    )


def check_for(ctx: Context, challenge: Challenge) -> Check | None:
    tables, who, kind = tables_of(ctx), challenge.who, challenge.kind
    if kind == "sense_magic" and not sheets.full_mana(tables, who):
        return None
    if kind == "swim" and encumbrance.load_of(ctx, who).explore == tables.loads.bands[0][1]:
        return None
    attribute, dc = tables.checks.tests[kind]
    target = terms(dc=dc, difficulty=tables.checks.difficulty[challenge.difficulty])
    saving = kind in _DANGERS
    extra = [
        *terms(
            helper=tables.checks.helper * challenge.helper, crowbar=tables.checks.crowbar * challenge.crowbar
        ),
        *sheets.perk_terms(tables, who, kind),
        *(aid if saving else Term(aid.label, aid.value * tables.checks.a_sixth) for aid in challenge.aids),
        *damage.condition_terms(ctx.things, who, "save" if saving else "skill"),
    ]
    label = say(
        "roll.attribute_save" if saving else "roll.attribute_check", name=tables.attributes[attribute].name
    )
    return check(ctx, "d12.check" if saving else "d12.explore", label, who, attribute, target, extra)
