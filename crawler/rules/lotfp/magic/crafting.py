"""Magical work in town: who can do which job, where, and how long it takes."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from crawler.content import effects as fx
from crawler.content.spells import SpellKind
from crawler.content.town import Facility
from crawler.core.phrase import say
from crawler.core.rolls import Check, Roll, amount
from crawler.engine.items import identification, inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, ItemMagic
from crawler.engine.town import facilities
from crawler.engine.town.facilities import copper
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic import casting_limits, spellbooks
from crawler.rules.lotfp.tables import WorkTask, tables_of

Job = Literal["scroll", "copy", "research", "level", "invent", "potion", "wand", "staff", "recharge"]


class WorkPlan(NamedTuple):
    who: Creature
    task: WorkTask
    spell_level: int
    helper: Creature | None = None


def idle_casters(ctx: Context, school: str = "") -> list[Creature]:
    """The casters who have no work in hand, of one school or of any."""
    found = []
    for who in ctx.walkers:
        own_school = sheets.class_of(tables_of(ctx), who).magic
        if own_school and school in ("", own_school) and not who.project:
            found.append(who)
    return found


def plan_level_spell(ctx: Context, who: Creature, spell_level: int) -> WorkPlan:
    """Rule `magic.level-spell`: a new level earns a random spell, of any level that they can cast."""
    tables = tables_of(ctx)
    sheet = sheets.character(who)
    can_cast_it = spell_level <= spellbooks.highest_spell_level(tables, who)
    if not (sheet.owed and can_cast_it and spellbooks.unlearned(ctx.rules, sheet.book, spell_level)):
        raise Refused("no_such_choice")
    return WorkPlan(who, tables.works.tasks["level"], spell_level)


def plan_work(ctx: Context, who: Creature, job: Job, spell_id: str) -> WorkPlan:
    """Plans a job on a named spell. Raises `Refused` if they cannot do it."""
    tables = tables_of(ctx)
    school = sheets.class_of(tables, who).magic
    spell = ctx.things.spells.get(spell_id)
    if not spell or not spell.school:
        raise Refused("no_such_choice")
    helper = None
    if job == "potion" and spell.school == "cleric" and school != "cleric" and _is_healing(spell):
        helper = _cleric_to_help(ctx, spell_id)
    elif spell.school != school:
        raise Refused("not_their_list", who=who.name)
    elif not _suits_job(ctx, who, job, spell_id):
        raise Refused("no_such_choice")
    elif job in ("wand", "staff", "recharge") and tables.works.wand_spell not in spellbooks.castable(
        ctx, who
    ):
        raise Refused("needs", item=ctx.things.spells[tables.works.wand_spell].name)

    task_id: str = job
    if job == "copy":
        task_id = "copy-scroll" if scroll_to_copy(ctx, who, spell_id) else "copy-book"
    task = tables.works.tasks[task_id]
    if school not in task.silver:
        raise Refused("not_their_list", who=who.name)
    return WorkPlan(who, task, spell.level, helper)


def _suits_job(ctx: Context, who: Creature, job: Job, spell_id: str) -> bool:
    tables = tables_of(ctx)
    spell = ctx.things.spells[spell_id]
    is_known = spell_id in spellbooks.known(ctx.rules, tables, who, ctx.state.town.invented)
    is_within_power = spell.level <= spellbooks.highest_spell_level(tables, who)
    is_castable = is_known and is_within_power
    match job:
        case "scroll":  # Rule `work.scroll`: a magic-user may write one too high to prepare.
            return is_castable or (is_known and spell.school == "magic-user")
        case "copy":  # Rule `work.copy`
            return not is_known
        case "research":  # Rule `work.research`
            return not is_known and not spell.unlisted
        case "invent":  # Rule `work.invent`
            return not is_known and spell.unlisted and is_within_power
        case "potion":  # Rule `work.potion`
            return is_castable and spell.target in ("self", "ally") and not spell.needs
        case "wand" | "staff":  # Rule `work.wand`
            return is_castable and not spell.needs
        case "recharge":  # Rule `work.wand`
            return is_castable and item_to_recharge(ctx, spell_id) is not None
        case "level":  # It takes no named spell.
            return False


def _is_healing(spell: SpellKind) -> bool:
    heals = any(isinstance(effect, fx.Heal | fx.Lift) for effect in fx.walk(spell.effects))
    return heals and spell.target in ("ally", "fallen")


def _cleric_to_help(ctx: Context, spell_id: str) -> Creature:
    """Rule `work.potion`: a healing potion needs a cleric who can cast its spell."""
    for cleric in idle_casters(ctx, "cleric"):
        if spell_id in spellbooks.castable(ctx, cleric):
            return cleric
    raise Refused("needs_cleric")


def scroll_to_copy(ctx: Context, who: Creature, spell_id: str) -> inventory.Carried | None:
    """Rule `work.copy`: the scroll that copying would erase, or None if a book can be used instead.

    Raises `Refused` if there is neither.
    """
    if any(spell_id in sheets.character(other).book for other in ctx.walkers):
        return None
    readable = [
        inventory.Carried(holder, item)
        for holder, item in inventory.carried(ctx.company)
        if item.charm and spell_id in item.charm.spells and who.id in item.charm.readers
    ]
    if not readable:
        raise Refused("nothing_to_copy", who=who.name)
    if any(identification.form_of(ctx, item) == "book" for _, item in readable):
        return None
    return readable[0]


def full_charges(ctx: Context, form: str) -> int:
    """Rule `work.wand`: what a new wand or staff holds. Anything else is used once."""
    works = tables_of(ctx).works
    return {"wand": works.wand_charges, "staff": works.staff_charges}.get(form, 1)


def item_to_recharge(ctx: Context, spell_id: str) -> Item | None:
    """Rule `work.wand`: the emptiest known wand or staff that holds this spell, and none higher."""
    spell_level = ctx.things.spells[spell_id].level
    by_charges = {}
    for _, item in inventory.carried(ctx.company):
        form = identification.form_of(ctx, item)
        charm = item.charm
        if form not in ("wand", "staff") or not charm or not charm.known or spell_id not in charm.spells:
            continue
        is_highest = all(ctx.things.spells[other].level <= spell_level for other in charm.spells)
        if is_highest and charm.charges < full_charges(ctx, form):
            by_charges[charm.charges] = item
    return by_charges[min(by_charges)] if by_charges else None


def facilities_needed(ctx: Context, plan: WorkPlan) -> list[Facility]:
    """A cleric works in a temple, whatever a magic-user would need."""
    return ["temple"] if casting_limits.is_cleric(ctx, plan.who) else plan.task.needs


def facilities_lacking(ctx: Context, plan: WorkPlan) -> list[Facility]:
    return [
        place for place in facilities_needed(ctx, plan) if facilities.level(ctx, place) < plan.spell_level
    ]


def days_roll(plan: WorkPlan) -> Check:
    """Rule `work.time`: the task's dice, for each level of the spell."""
    return amount(plan.task.rule, say("roll.days_needed"), plan.task.dice, times=plan.spell_level)


def days_needed(ctx: Context, plan: WorkPlan, totals: list[int]) -> list[int]:
    """Rule `work.time`: the days that each of these totals on the `days_roll` would mean.

    The WIS or INT modifier takes off days, to no fewer than one. Lacking a facility multiplies them.
    """
    tables = tables_of(ctx)
    ability = "wis" if casting_limits.is_cleric(ctx, plan.who) else "int"
    days_saved = sheets.modifier(tables, plan.who, ability)
    times = tables.works.lacking_times if facilities_lacking(ctx, plan) else 1
    return [max(1, total - days_saved) * times for total in totals]


def possible_days(ctx: Context, plan: WorkPlan) -> list[int]:
    """The days needed for every way that the dice can fall, fewest first."""
    check = days_roll(plan)
    throws = product(range(1, check.sides + 1), repeat=check.number)
    return sorted(days_needed(ctx, plan, [check.total(faces) for faces in throws]))


def price(ctx: Context, plan: WorkPlan, days: int) -> int:
    """In copper. It is paid for every day declared, needed or not."""
    school = sheets.class_of(tables_of(ctx), plan.who).magic
    return copper(plan.task.silver[school] * days)


def give_product(
    ctx: Context,
    who: Creature,
    product_id: str,
    contents: ItemMagic | None,
    rule: str,
    rolls: Sequence[Roll] = (),
) -> None:
    item = Item(ctx.new_id(), tables_of(ctx).works.products[product_id], charm=contents)
    ctx.emit(
        "work.made", rule=rule, rolls=rolls, tone="good", who=who.name, item=inventory.name_of(ctx, item)
    )
    inventory.give(ctx.rules, who, item)
