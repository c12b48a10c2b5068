"""Skill rolls, door rolls and saving throws."""

from msgspec.structs import replace

from crawler.core.phrase import Word, say
from crawler.core.rolls import Check, Term, sum_of, terms
from crawler.engine.creatures import damage
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import SAVES, tables_of

_SKILL_FOR = {"find_trap": "search", "catch": "search", "lock": "tinker", "disarm": "tinker"}
_RULE_FOR = {
    "search": "search.area",
    "find_trap": "trap.find",
    "catch": "search.secret-door",
    "lock": "skill.tinker",
    "tinker": "skill.tinker",
    "disarm": "trap.disarm",
} | {skill: f"skill.{skill}" for skill in ("architecture", "climb", "languages", "sleight", "stealth")}


def in_six(rule: str, label: Word, chance: list[Term]) -> Check:
    """At 6 in 6 or better, two dice are rolled and only two sixes fail."""
    surplus = sum_of(chance) - 5
    if surplus <= 0:
        return Check(rule, label, 6, goal="at_most", target=chance)
    return Check(
        rule, label, 6, 2, goal="at_most", target=[*chance, *terms(mastery=-surplus)], keep_lowest=True
    )


def check_for(ctx: Context, challenge: Challenge) -> Check | None:
    tables, who, kind = tables_of(ctx), challenge.who, challenge.kind
    skills = tables.skills
    difficulty = terms(difficulty=skills.difficulty[challenge.difficulty])
    if kind in SAVES:
        return saving_throw(
            ctx, who, kind, [*(Term(t.label, t.value * 2) for t in difficulty), *challenge.aids]
        )
    weary = damage.condition_terms(ctx.things, who, "rolls")
    if kind == "parley":
        bonus = terms(
            cha=sheets.modifier(tables, who, "cha"),
            no_common_tongue=2 * skills.difficulty[challenge.difficulty],
        )
        return Check(
            "meet.reaction", say("roll.parley"), 6, 2, bonus + weary, "at_least", terms(base=skills.parley)
        )
    if kind == "swim":
        return _staying_afloat(ctx, who, weary)
    if kind == "force":
        aids = terms(
            base=skills.base,
            str=sheets.modifier(tables, who, "str"),
            crowbar=skills.crowbar * challenge.crowbar,
            helper=skills.helper * challenge.helper,
        )
        return in_six("door.stuck", say("roll.force"), aids + difficulty + weary)
    if kind == "listen":
        alert = sheets.class_of(tables, who).alert
        return in_six(
            "door.handling", say("roll.listen"), terms(base=skills.listen, alert=int(alert)) + weary
        )
    if kind == "sense_magic":
        if not sheets.class_of(tables, who).magic:
            return None
        return in_six("trap.magic", say("roll.sense_magic"), terms(base=skills.sense_magic) + weary)
    if kind == "find_water":
        chance = _skill_check(ctx, replace(challenge, kind="bushcraft"), difficulty).target
        rating = [term for term in chance if term.label != say("term.mastery")]
        return Check(
            "wild.water", skills.names["bushcraft"], skills.desert_die, goal="at_most", target=rating
        )
    return _skill_check(ctx, challenge, difficulty)


def _staying_afloat(ctx: Context, who: Creature, weary: list[Term]) -> Check | None:
    tables = tables_of(ctx)
    band = [band.explore for band in tables.loads.bands].index(encumbrance.load_of(ctx, who).explore)
    plated = any(ctx.kind_of(item).armour == "plate" for item in inventory.in_slot(who, "worn"))
    drowns = tables.skills.plate_drowning if plated else tables.skills.drowning[band]
    if not drowns:
        return None
    return Check("move.swim", say("roll.afloat"), 6, 1, weary, "at_least", terms(base=1, load=drowns))


def _skill_check(ctx: Context, challenge: Challenge, difficulty: list[Term]) -> Check:
    tables, who, kind = tables_of(ctx), challenge.who, challenge.kind
    skills, name = tables.skills, _SKILL_FOR.get(kind, kind)
    rating = sheets.skill(tables, who, name)
    calling = sheets.class_of(tables, who) if who.is_hero else None
    at_home = calling.wild_stealth if calling and name == "stealth" and ctx.site.outdoors else 0
    toolless = kind == "find_trap" and not inventory.find_tool(ctx, "tools", among=[who])
    chance = [
        Term(skills.names[name], rating),
        *terms(
            outdoors=max(0, at_home - rating),
            no_tools=skills.base - rating if toolless else 0,
            encumbered=skills.encumbered if who.is_hero and encumbrance.load_of(ctx, who).encumbered else 0,
            door_found=skills.catch if kind == "catch" else 0,
            int=sheets.modifier(tables, who, "int") if name == "languages" else 0,
        ),
        *difficulty,
        *challenge.aids,
        *damage.condition_terms(ctx.things, who, "skill"),
    ]
    return in_six(
        calling.rule if calling and at_home else _RULE_FOR.get(kind, "skill.roll"), skills.names[name], chance
    )


def saving_throw(ctx: Context, who: Creature, against: str, extra: list[Term]) -> Check:
    tables = tables_of(ctx)
    ability = "int" if against == "magic" else "wis"
    bonus = terms(**{ability: sheets.modifier(tables, who, ability)})
    bonus += [*extra, *damage.condition_terms(ctx.things, who, "save")]
    target = [Term(say(f"save.{against}"), sheets.saves(tables, who)[against])]
    label = say("roll.save", against=say(f"save.{against}"))
    return Check("save.roll", label, 20, bonus=bonus, goal="at_least", target=target, naturals=True)
