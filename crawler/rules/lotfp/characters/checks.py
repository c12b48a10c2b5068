"""The roll that settles each of the engine's challenges: skills, stuck doors, saving throws and the rest."""

from collections.abc import Sequence

from crawler.core.phrase import Word, say
from crawler.core.rolls import Check, Term, sum_of, terms
from crawler.engine.creatures import conditions
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import RollToCall
from crawler.engine.model.ruleset import Challenge, RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import ABBREVIATIONS, SAVES, Tables, tables_of

# The skill used for a challenge, where it is not the skill of the same name.
_SKILL_FOR = {"find_trap": "search", "catch": "search", "lock": "tinker", "disarm": "tinker"}
_RULE_FOR = {
    "search": "search.area",
    "find_trap": "trap.find",
    "catch": "search.secret-door",
    "lock": "skill.tinker",
    "tinker": "skill.tinker",
    "disarm": "trap.disarm",
    "architecture": "skill.architecture",
    "climb": "skill.climb",
    "languages": "skill.languages",
    "sleight": "skill.sleight",
    "stealth": "skill.stealth",
}


def check_for(ctx: Context, challenge: Challenge) -> Check | None:
    """None if there is no roll to make: the character cannot try, or cannot fail."""
    if challenge.kind in SAVES:
        modifiers = [*terms(difficulty=_wide_difficulty(ctx, challenge)), *challenge.aids]
        return saving_throw(ctx, challenge.who, challenge.kind, modifiers)
    if challenge.kind in ABBREVIATIONS:
        return _ability_check(ctx, challenge, ABBREVIATIONS[challenge.kind])
    match challenge.kind:
        case "parley":
            return _parley(ctx, challenge)
        case "swim":
            return _stay_afloat(ctx, challenge.who)
        case "force":
            return _force_stuck_door(ctx, challenge)
        case "listen":
            return _listen(ctx, challenge)
        case "sense_magic":
            return _sense_magic(ctx, challenge.who)
        case "find_water":
            return _find_water(ctx, challenge)
        case _:
            return _skill_check(ctx, challenge)


def rolls_to_call(tables: Tables) -> dict[str, RollToCall]:
    rolls = {name: RollToCall(say("roll.save", against=say(f"save.{name}")), "saves") for name in SAVES}
    # Sneak Attack multiplies damage, and is never rolled.
    skills = {name: title for name, title in tables.skills.names.items() if name != "sneak_attack"}
    rolls |= {name: RollToCall(title, "skills") for name, title in skills.items()}
    rolls |= {name: RollToCall(say(f"roll.called.{name}"), "skills") for name in ("force", "listen")}
    return rolls | {name: RollToCall(say(f"roll.called.{name}"), "abilities") for name in ABBREVIATIONS}


def called_check(ctx: Context, who: Creature, roll: str, modifiers: list[Term]) -> Check:
    check = check_for(ctx, Challenge(roll, who, aids=modifiers))
    assert check
    return check


def saving_throw(ctx: Context, who: Creature, against: str, modifiers: Sequence[Term] = ()) -> Check:
    """Rule `save.roll`: a d20 at or over the class's number, adding INT against magic and WIS otherwise."""
    tables = tables_of(ctx)
    ability = "int" if against == "magic" else "wis"
    bonus = [
        *terms(**{ability: sheets.modifier(tables, who, ability)}),
        *modifiers,
        *conditions.condition_terms(ctx.things, who, "save"),
    ]
    target = [Term(say(f"save.{against}"), sheets.saves(tables, who)[against])]
    label = say("roll.save", against=say(f"save.{against}"))
    return Check("save.roll", label, sides=20, bonus=bonus, goal="at_least", target=target, naturals=True)


def _ability_check(ctx: Context, challenge: Challenge, short: str) -> Check:
    """Rule `skill.ability`: a d20 at or under the score."""
    name = say(f"ability.{short}")
    target = [
        Term(name, sheets.score(challenge.who, short)),
        *terms(difficulty=_wide_difficulty(ctx, challenge)),
        *challenge.aids,
        *_weariness(ctx, challenge.who),
    ]
    return Check("skill.ability", name, sides=20, goal="at_most", target=target)


def chance_in_six(rule: str, label: Word, chance: list[Term]) -> Check:
    """Rule `skill.roll`: a d6 at or under the chance. From 6 in 6, only two sixes on two dice fail."""
    above_five = sum_of(chance) - 5
    if above_five <= 0:
        return Check(rule, label, sides=6, goal="at_most", target=chance)
    five_in_six = [*chance, *terms(mastery=-above_five)]
    return Check(rule, label, sides=6, number=2, goal="at_most", target=five_in_six, keep_lowest=True)


def _difficulty(ctx: Context, challenge: Challenge) -> int:
    """What the challenge's difficulty adds to a chance in 6."""
    return tables_of(ctx).skills.difficulty[challenge.difficulty]


def _wide_difficulty(ctx: Context, challenge: Challenge) -> int:
    """What the challenge's difficulty adds to a d20 or to 2d6, where one point counts for less."""
    return _difficulty(ctx, challenge) * tables_of(ctx).skills.difficulty_times


def _weariness(ctx: Context, who: Creature) -> list[Term]:
    """Rule `harm.sleep`, any other condition that weighs on every roll, and a referee's one-off bonus."""
    return conditions.condition_terms(ctx.things, who, "rolls") + conditions.one_off_terms(who, "skill")


def _force_stuck_door(ctx: Context, challenge: Challenge) -> Check:
    """Rule `door.stuck`: the STR modifier, a crowbar and a helper each add to the chance in 6."""
    tables = tables_of(ctx)
    chance = terms(
        base=tables.skills.base,
        str=sheets.modifier(tables, challenge.who, "str"),
        crowbar=tables.skills.crowbar if challenge.crowbar else 0,
        helper=tables.skills.helper if challenge.helper else 0,
        difficulty=_difficulty(ctx, challenge),
    )
    chance += challenge.aids
    return chance_in_six("door.stuck", say("roll.force"), chance + _weariness(ctx, challenge.who))


def _listen(ctx: Context, challenge: Challenge) -> Check:
    """Rule `door.handling`: an alert class hears better at a door."""
    tables = tables_of(ctx)
    who = challenge.who
    chance = terms(base=tables.skills.listen, alert=1 if sheets.class_of(tables, who).alert else 0)
    chance += challenge.aids
    return chance_in_six("door.handling", say("roll.listen"), chance + _weariness(ctx, who))


def _sense_magic(ctx: Context, who: Creature) -> Check | None:
    """Rule `trap.magic`: only a caster can sense a magical trap."""
    tables = tables_of(ctx)
    if not sheets.class_of(tables, who).magic:
        return None
    chance = terms(base=tables.skills.sense_magic)
    return chance_in_six("trap.magic", say("roll.sense_magic"), chance + _weariness(ctx, who))


def _parley(ctx: Context, challenge: Challenge) -> Check:
    """Rule `meet.reaction`: 2d6 plus the CHA modifier, and harder with no language in common."""
    tables = tables_of(ctx)
    bonus = terms(
        cha=sheets.modifier(tables, challenge.who, "cha"), no_common_tongue=_wide_difficulty(ctx, challenge)
    )
    bonus += _weariness(ctx, challenge.who)
    target = terms(base=tables.skills.parley)
    return Check(
        "meet.reaction", say("roll.parley"), sides=6, number=2, bonus=bonus, goal="at_least", target=target
    )


def _stay_afloat(ctx: Context, who: Creature) -> Check | None:
    """Rule `move.swim`: the heavier the load, the more faces of a d6 drown the swimmer."""
    tables = tables_of(ctx)
    if any(ctx.kind_of(item).armour == "plate" for item in inventory.in_slot(who, "worn")):
        drowning_faces = tables.skills.plate_drowning
    else:
        band_speeds = [band.explore for band in tables.loads.bands]
        drowning_faces = tables.skills.drowning[band_speeds.index(encumbrance.load_of(ctx, who).explore)]
    if not drowning_faces:
        return None
    target = terms(base=1, load=drowning_faces)
    return Check(
        "move.swim", say("roll.afloat"), sides=6, bonus=_weariness(ctx, who), goal="at_least", target=target
    )


def _find_water(ctx: Context, challenge: Challenge) -> Check:
    """Rule `wild.water`: Bushcraft, rolled on a larger die than the usual d6."""
    skills = tables_of(ctx).skills
    chance = _skill_chance(ctx, challenge, "bushcraft")
    return Check(
        "wild.water", skills.names["bushcraft"], sides=skills.desert_die, goal="at_most", target=chance
    )


def _skill_check(ctx: Context, challenge: Challenge) -> Check:
    tables = tables_of(ctx)
    skill = _SKILL_FOR.get(challenge.kind, challenge.kind)
    rule = _RULE_FOR.get(challenge.kind, "skill.roll")
    if _wilderness_rating(ctx, challenge.who, skill):
        rule = sheets.class_of(tables, challenge.who).rule
    return chance_in_six(rule, tables.skills.names[skill], _skill_chance(ctx, challenge, skill))


def _skill_chance(ctx: Context, challenge: Challenge, skill: str) -> list[Term]:
    """The skill's rating, and everything that raises or lowers it."""
    tables = tables_of(ctx)
    who = challenge.who
    rating = sheets.skill(tables, who, skill)
    chance = [Term(tables.skills.names[skill], rating)]
    chance += terms(outdoors=max(0, _wilderness_rating(ctx, who, skill) - rating))
    if challenge.kind == "find_trap" and not inventory.find_tool(ctx, "tools", among=[who]):
        # Rule `trap.find`: without specialist's tools, an expert searches as anyone does.
        chance += terms(no_tools=tables.skills.base - rating)
    if who.is_hero and encumbrance.load_of(ctx, who).encumbered:
        # Rule `skill.encumbered`.
        chance += terms(encumbered=tables.skills.encumbered)
    if challenge.kind == "catch":
        # Rule `search.secret-door`: the way to open a door is easier to find than the door.
        chance += terms(door_found=tables.skills.catch)
    if skill == "languages":
        # Rule `skill.languages`.
        chance += terms(int=sheets.modifier(tables, who, "int"))
    chance += terms(difficulty=_difficulty(ctx, challenge))
    chance += challenge.aids
    return chance + conditions.condition_terms(ctx.things, who, "skill")


def _wilderness_rating(ctx: Context, who: Creature, skill: str) -> int:
    """Rule `class.halfling`: the Stealth that their class has out of doors. Otherwise 0."""
    if who.is_hero and skill == "stealth" and ctx.site.outdoors:
        return sheets.class_of(tables_of(ctx), who).wild_stealth
    return 0


def knows_language(rules: RuleSet, tables: Tables, who: Creature, language: str) -> bool | None:
    """Rule `skill.languages`: the local tongue goes by INT, and a people knows its own. None means roll."""
    if rules.things.languages[language].distance == "local":
        return sheets.score(who, "int") >= tables.skills.fluent_from
    if sheets.class_of(tables, who).tongue == language:
        return True
    return None
