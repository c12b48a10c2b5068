"""Armour class: the number that an attack roll has to reach."""

from typing import NamedTuple

from crawler.core.rolls import Term, sum_of, terms
from crawler.engine.creatures import conditions, traits
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.tables import Tables


def armour_ac(rules: RuleSet, tables: Tables, who: Creature) -> int:
    """The AC of the armour alone, before DEX, shield and the like."""
    if not who.is_hero:
        return sheets.monster(who).ac
    worn = [tables.armours[kind.armour].ac for kind in inventory.armour_worn(rules, who)]
    return max(worn, default=tables.combat.bare_ac)


def parry_bonus(tables: Tables, who: Creature) -> int:
    """Rule `fight.parry`: the fighting classes parry better."""
    is_warrior = who.is_hero and sheets.class_of(tables, who).warrior
    return tables.combat.warrior_parry if is_warrior else tables.combat.parry


class StyleBonus(NamedTuple):
    to_hit: int
    ac: int


def style_bonus(tables: Tables, style: AttackStyle) -> StyleBonus:
    """Rules `fight.press`, `fight.defensive` and `fight.charge`: what each adds to hit, and to own AC."""
    match style:
        case "press":
            return StyleBonus(*tables.combat.press)
        case "defensive":
            return StyleBonus(*tables.combat.defensive)
        case "charge":
            return StyleBonus(to_hit=0, ac=tables.combat.charge_ac)
        case "":
            return StyleBonus(to_hit=0, ac=0)


def ac_terms(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    *,
    missile: bool = False,
    from_behind: bool = False,
    into_melee: bool = False,
) -> list[Term]:
    """Everything that adds up to their AC against one attack."""
    combat = tables.combat
    state = sheets.round_state(who)

    # Rule `fight.into-melee`: DEX counts neither way under a shot that might hit anyone.
    dex = 0 if into_melee else sheets.modifier(tables, who, "dex")
    if from_behind or state.aiming:
        # Rules `fight.behind` and `fight.aim`: a good DEX is lost, but a poor one still tells.
        dex = min(dex, 0)
    ac = terms(armour=armour_ac(rules, tables, who), dex=dex)

    if not from_behind and any(rules.kind_of(item).shield for item in inventory.held(who)):
        ac += terms(shield=combat.shield_missile if missile else combat.shield_melee)
    if who.is_hero and not state.surprised:
        # Rule `class.halfling`.
        ac += terms(small=sheets.class_of(tables, who).ac_bonus)
    if state.parrying:
        ac += terms(parry=parry_bonus(tables, who))
    if state.stance:
        ac += terms(**{state.stance: style_bonus(tables, state.stance).ac})
    ac += conditions.condition_terms(rules.things, who, "defence")
    ac += conditions.condition_terms(rules.things, who, "armour")

    # A spell such as Shield raises AC to a fixed figure, and adds nothing to one that is already as good.
    for _, condition in traits.conditions_of(rules.things, who):
        if condition.armoured:
            against_melee, against_missiles = condition.armoured
            least_ac = combat.bare_ac + (against_missiles if missile else against_melee)
            if least_ac > sum_of(ac):
                ac.append(Term(condition.name, least_ac - sum_of(ac)))
    return ac
