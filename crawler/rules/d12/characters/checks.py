"""Checks and saves: a d12 plus an attribute, at or over a DC."""

from collections.abc import Sequence

from msgspec.structs import replace

from crawler.core.phrase import Word, say
from crawler.core.rolls import Check, Term, terms
from crawler.engine.creatures import conditions
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Load, RollToCall
from crawler.engine.model.ruleset import Challenge
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.tables import DIE, Tables, tables_of

SAVES = ("paralyze", "poison", "breath", "device", "magic")
_SKILLS_TO_CALL = (
    "architecture",
    "bushcraft",
    "climb",
    "force",
    "languages",
    "listen",
    "search",
    "sleight",
    "stealth",
    "tinker",
)


def check(
    ctx: Context,
    rule: str,
    label: Word,
    who: Creature,
    attribute: str,
    dc: int | list[Term],
    extra: Sequence[Term] = (),
) -> Check:
    """Rule `d12.check`: a d12, plus an attribute and any `extra` terms, at or over a DC."""
    bonus = [sheets.score_term(tables_of(ctx), who, attribute), *extra]
    target = terms(dc=dc) if isinstance(dc, int) else dc
    return Check(rule, label, DIE, bonus=bonus, goal="at_least", target=target)


def challenge_roll(ctx: Context, challenge: Challenge) -> Check | None:
    """Rule `d12.explore`: the check or save for one of the engine's challenges, if it takes a roll."""
    tables = tables_of(ctx)
    who = challenge.who
    kind = challenge.kind
    if kind == "sense_magic" and not sheets.full_mana(tables, who):
        return None
    if kind == "swim" and _bands_slowed(tables, encumbrance.load_of(ctx, who)) == 0:
        return None
    if kind in sheets.ATTRIBUTE_FOR:
        attribute = sheets.ATTRIBUTE_FOR[kind]
        dc = tables.checks.ability_dc
    elif kind in tables.attributes:
        attribute = kind
        dc = tables.checks.ability_dc
    else:
        attribute, dc = tables.checks.tests[kind]
    name = tables.attributes[attribute].name
    target = terms(dc=dc, difficulty=tables.checks.difficulty[challenge.difficulty])

    extra = []
    if challenge.helper:
        extra += terms(helper=tables.checks.helper)
    if challenge.crowbar:
        extra += terms(crowbar=tables.checks.crowbar)
    extra += sheets.perk_terms(tables, who, kind)
    if kind in SAVES:
        extra += challenge.aids
        extra += sheets.roll_terms(ctx.things, who, "save")
        return check(ctx, "d12.check", say("roll.attribute_save", name=name), who, attribute, target, extra)
    # The engine gives aids to a skill in sixths.
    extra += [Term(aid.label, aid.value * tables.checks.a_sixth) for aid in challenge.aids]
    extra += conditions.condition_terms(ctx.things, who, "skill")
    return check(ctx, "d12.explore", say("roll.attribute_check", name=name), who, attribute, target, extra)


def rolls_to_call(tables: Tables) -> dict[str, RollToCall]:
    def named(kind: str) -> Word:
        attribute, _ = tables.checks.tests[kind]
        return say("roll.called.by", what=say(f"roll.called.{kind}"), name=tables.attributes[attribute].name)

    rolls = {name: RollToCall(each.name, "abilities") for name, each in tables.attributes.items()}
    rolls |= {kind: RollToCall(named(kind), "saves") for kind in SAVES}
    return rolls | {kind: RollToCall(named(kind), "skills") for kind in _SKILLS_TO_CALL}


def called_check(ctx: Context, who: Creature, roll: str, modifiers: list[Term]) -> Check:
    usual = challenge_roll(ctx, Challenge(roll, who))
    assert usual
    return replace(usual, bonus=[*usual.bonus, *modifiers])


def _bands_slowed(tables: Tables, load: Load) -> int:
    """How many bands past the lightest a load is."""
    speeds = [speed for _, speed, _ in tables.loads.bands]
    return speeds.index(load.explore)


def morale_roll(tables: Tables, morale: int) -> Check:
    """Rule `d12.morale`: a d12 plus morale, at or over a DC."""
    dc = terms(dc=tables.combat.morale_dc)
    return Check(
        "d12.morale", say("roll.morale"), DIE, bonus=terms(morale=morale), goal="at_least", target=dc
    )


def chase_roll(ctx: Context, who: Creature, load: Load | None) -> Check:
    """Rule `d12.meetings`: Agility, less something for load. A monster's dodge stands for its speed."""
    tables = tables_of(ctx)
    if not load:
        speed = sheets.monster(who).dodge - tables.making.dodge
        return Check("d12.meetings", ctx.name(who), DIE, bonus=terms(speed=speed))
    bonus = [
        sheets.score_term(tables, who, "agility"),
        *terms(load=-tables.loads.chase_penalty * _bands_slowed(tables, load)),
        *conditions.condition_terms(ctx.things, who, "actions"),
    ]
    return Check("d12.meetings", who.name, DIE, bonus=bonus)
