"""The engine's questions, each answered by the module that holds the rule."""

from collections.abc import Sequence
from typing import Any

from crawler.content.effects import Ability, Amount, School
from crawler.content.items import FLASKS, ItemKind
from crawler.content.monsters import MonsterKind
from crawler.core.clock import ROUND
from crawler.core.dice import Streams
from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check, Roll, Term, amount
from crawler.engine.items.magic_item_commands import Invoke
from crawler.engine.magic.casting_commands import CastPrepared
from crawler.engine.model.band import Band
from crawler.engine.model.command import Command
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.paper_sheet import PaperSheet, SheetFault, SheetWords
from crawler.engine.model.rule_answers import (
    CombatProfile,
    Load,
    LoadSheet,
    Repertoire,
    RollToCall,
    RoundPart,
    Section,
    Status,
    Study,
)
from crawler.engine.model.ruleset import ActionKind, Challenge, RuleSet
from crawler.engine.model.steps import Step
from crawler.rules.lotfp import printing
from crawler.rules.lotfp.characters import (
    advancement,
    advancement_commands,
    aging,
    checks,
    creation,
    creation_log,
    description,
    encumbrance,
    healing,
    paper,
    sheets,
)
from crawler.rules.lotfp.combat import (
    action_costs,
    armour_class,
    hero_turn,
    monster_stats,
    rounds,
    weapons,
    wounds,
)
from crawler.rules.lotfp.combat.morale_checks import morale_roll, pursuit_roll
from crawler.rules.lotfp.magic import (
    casting_limits,
    crafting_commands,
    preparation_commands,
    spellbooks,
    temple_commands,
)
from crawler.rules.lotfp.tables import ABBREVIATIONS, Tables


class Lotfp(RuleSet):
    id = "lotfp"
    tables_model = Tables
    tables: Tables
    spell_grace = ROUND

    # Characters

    def draft(self, dice: Streams, name: str, level: int = 1) -> creation.RolledDraft:
        return creation.RolledDraft(self, self.tables, dice, name, level)

    def callings(self) -> list[str]:
        return list(self.tables.classes)

    def top_level(self) -> int:
        return self.tables.making.top_level

    def quick_character(self, dice: Streams, name: str, calling: str, level: int = 1) -> Creature:
        draft = self.draft(dice, name, level)
        draft.choose_sensibly(calling)
        return draft.character()

    def ready_party(self, level: int = 1) -> list[Creature]:
        return [creation.pregenerated(self, self.tables, pregen, level) for pregen in self.tables.party]

    def scores(self, who: Creature) -> dict[str, int]:
        return sheets.character(who).scores

    def sheet_words(self) -> SheetWords:
        return paper.words(self, self.tables)

    def read_sheet(self, sheet: PaperSheet) -> Creature:
        return paper.read(self, self.tables, sheet)

    def write_sheet(self, who: Creature) -> PaperSheet:
        return paper.write(self.tables, who)

    def sheet_faults(self, who: Creature) -> list[SheetFault]:
        return list(paper.faults(self, self.tables, who))

    def spell_lists(self, who: Creature) -> list[list[str]]:
        sheet = sheets.character(who)
        return [who.spells, sheet.book, sheet.plan, sheet.usual]

    def level_gains(self, before: Creature, who: Creature) -> list[Phrase]:
        return list(paper.level_gains(self, self.tables, before, who))

    def still_to_choose(self, who: Creature) -> list[Phrase]:
        return list(paper.still_to_choose(self.tables, who))

    def usual_callings(self) -> list[str]:
        return self.tables.usual_party

    def follower(self, dice: Streams, name: str, level: int) -> Creature:
        return creation.follower(self.tables, dice, name, level)

    def upgrade(self, ctx: Context, who: Creature) -> None:
        if sheets.class_of(self.tables, who).magic and not sheets.character(who).plan:
            book = spellbooks.first_book(self, self.tables, ctx.state.dice, who)
            spellbooks.begin_with(self, self.tables, who, book)

    def tags(self, who: Creature) -> list[str]:
        return [sheets.class_of(self.tables, who).people, sheets.character(who).alignment.lower()]

    def introduce(self, ctx: Context) -> None:
        creation_log.log_party(ctx, self.tables)

    def title(self, who: Creature) -> Word:
        return f"{sheets.class_of(self.tables, who).short}{who.level}"

    def reserve(self, who: Creature) -> Word:
        return say("sheet.spells_short", n=len(who.spells)) if who.spells else ""

    def describe(self, who: Creature) -> list[Section]:
        return description.sections(self, self.tables, who)

    def export(self, who: Creature) -> dict[str, Any]:
        return description.export(self, self.tables, who)

    # Things

    def load(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature] = ()) -> Load:
        return encumbrance.load(self, self.tables, who, items, bodies)

    def load_sheet(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]) -> LoadSheet:
        return encumbrance.load_sheet(self, self.tables, who, items, bodies)

    def speeds(self) -> list[int]:
        return [band.explore for band in self.tables.loads.bands if band.explore]

    def room(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature], speed: int) -> int:
        return encumbrance.room_for_items(self, self.tables, who, items, bodies, speed)

    def hands_needed(self, who: Creature, kind: ItemKind) -> int:
        if not kind.weapon:
            return 1
        return weapons.hands_needed(self.tables, who, self.tables.weapons[kind.weapon])

    def ammunition(self, kind: ItemKind) -> str | None:
        weapon = self.tables.weapons.get(kind.weapon)
        return weapon.ammo if weapon and weapon.ranges and weapon.damage else None

    def room_taken(self, kind: ItemKind) -> float:
        return encumbrance.room_taken(self, self.tables, kind)

    def item_facts(self, kind: ItemKind) -> list[Word]:
        return description.item_facts(self, self.tables, kind)

    def vocabulary(self) -> dict[str, list[str]]:
        return {
            "weapon": [name for name in self.tables.weapons if name not in FLASKS],
            "armour": list(self.tables.armours),
            "stats": monster_stats.STATS,
        }

    # Rolls and harm

    def challenge(self, ctx: Context, challenge: Challenge) -> Check | None:
        return checks.check_for(ctx, challenge)

    def rolls_to_call(self) -> dict[str, RollToCall]:
        return checks.rolls_to_call(self.tables)

    def called_check(self, ctx: Context, who: Creature, roll: str, modifiers: list[Term]) -> Check:
        return checks.called_check(ctx, who, roll, modifiers)

    def hit_points(self, ctx: Context, dice: Amount, rule: str) -> tuple[int, list[Roll]]:
        roll = ctx.roll(amount(rule, say("roll.hit_points"), dice), purpose="damage")
        return max(0, roll.total), [roll] if roll.faces else []

    def scale(self, pips: int) -> int:
        return pips

    def fall_dice(self, feet: int) -> Amount:
        return wounds.fall_damage(self.tables, feet)

    def settle_hit_points(self, ctx: Context, who: Creature, changes: list[Consequence]) -> None:
        wounds.change_hit_points(ctx, who, changes)

    def weaken(
        self, ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool
    ) -> None:
        wounds.lose_ability(ctx, who, ABBREVIATIONS[ability], points, cause, permanent=permanent)

    def restore(self, ctx: Context, who: Creature, ability: Ability, points: int) -> None:
        wounds.restore_ability(ctx, who, ABBREVIATIONS[ability], points)

    def ability(self, who: Creature, ability: Ability) -> int:
        return sheets.score(who, ABBREVIATIONS[ability])

    def edge(self, who: Creature, ability: Ability) -> int:
        return sheets.modifier(self.tables, who, ABBREVIATIONS[ability])

    def ability_name(self, ability: Ability) -> Word:
        return say(f"ability.{ABBREVIATIONS[ability]}")

    def age(self, who: Creature) -> int:
        return aging.age_of(self.tables, who)

    def feel_the_years(self, ctx: Context, who: Creature, years: int, cause: Word) -> None:
        aging.grow_older(ctx, who, years, cause)

    def rest(self, ctx: Context, who: Creature, day: int, comfortable: bool) -> None:
        healing.rest(ctx, who, day, comfortable=comfortable)

    def days_to_heal(self, who: Creature, comfortable: bool, times: int) -> int:
        return healing.days_to_heal(self.tables, who, times, comfortable=comfortable)

    def fluent(self, who: Creature, language: str) -> bool | None:
        return checks.knows_language(self, self.tables, who, language)

    def needs_rest(self, who: Creature) -> bool:
        return super().needs_rest(who) or bool(sheets.character(who).lost)

    # Commands that these rules add

    def home_commands(self) -> list[type[Command]]:
        return [
            advancement_commands.Train,
            *self.camp_commands(),
            crafting_commands.MagicalWork,
            temple_commands.MakeHolyWater,
            temple_commands.WriteProtectionScroll,
        ]

    def explore_commands(self) -> list[type[Command]]:
        return self.camp_commands()

    def camp_commands(self) -> list[type[Command]]:
        return [preparation_commands.PrepareSpells, CastPrepared, preparation_commands.PlanSpells]

    def meeting_commands(self) -> list[type[Command]]:
        return [CastPrepared, Invoke]

    def warnings(self, ctx: Context) -> list[str | Phrase]:
        return spellbooks.warnings(ctx)

    # Magic

    def schools(self, who: Creature) -> list[School]:
        school = sheets.class_of(self.tables, who).magic
        return [school] if school else []

    def repertoire(self, ctx: Context, who: Creature) -> Repertoire | None:
        slots = sheets.spell_slots(self.tables, who)
        if not slots:
            return None
        known = spellbooks.known(self, self.tables, who, ctx.state.town.invented)
        return Repertoire(slots, known, sheets.character(who).plan)

    def prepare_command(self) -> Command:
        return preparation_commands.PrepareSpells()

    def study_after_rest(self, ctx: Context, until: int) -> Study | None:
        return preparation_commands.study_after_rest(ctx, until)

    def waking_step(self) -> Step:
        return preparation_commands.PrepareOnWaking()

    def wants_hands(self, who: Creature) -> int:
        return casting_limits.hands_to_keep_free(self.tables, who)

    def check_can_cast(self, ctx: Context, who: Creature) -> None:
        casting_limits.check_can_cast(ctx, who)

    # Monsters and fights

    def monster(self, dice: Streams, kind: MonsterKind) -> Creature:
        return monster_stats.make_monster(self.tables, dice, kind)

    def foe_worth(self, kind: MonsterKind) -> int:
        return monster_stats.xp_value(self.tables, kind)

    def printed_figures(self, kind: MonsterKind) -> Phrase:
        return printing.figures(self.tables, kind)

    def printed_guide(self) -> list[Phrase]:
        return printing.guide(self.tables)

    def open_fight(self, ctx: Context, band: Band) -> None:
        rounds.open_fight(ctx, band)

    def close_fight(self, ctx: Context) -> None:
        rounds.close_fight(ctx)

    def combat_profile(self, who: Creature) -> CombatProfile:
        calling = sheets.class_of(self.tables, who)
        kinds = [self.kind_of(item) for item in who.items if item.slot in ("hands", "belt")]
        arms = [
            self.tables.weapons[kind.weapon] for kind in kinds if kind.weapon and self.hands_needed(who, kind)
        ]
        return CombatProfile(
            warrior=calling.warrior,
            frail_caster=calling.magic == "magic-user" and not calling.warrior,
            armoured=armour_class.armour_ac(self, self.tables, who)
            >= self.tables.combat.bare_ac + self.tables.tactics.sturdy_armour,
            long_weapon=any(stats.melee and stats.reach > CELL_FEET for stats in arms),
            badly_hurt=wounds.is_below_half(who),
        )

    def has_acted(self, who: Creature) -> bool:
        return sheets.round_state(who).acted

    def is_held(self, who: Creature) -> bool:
        return bool(sheets.round_state(who).held_by)

    def forfeit_round(self, ctx: Context) -> None:
        for who in ctx.walkers:
            sheets.spend_round(who)

    def attack_damage(self, ctx: Context, monster: Creature) -> list[str]:
        return [str(attack.damage) for attack in ctx.species(monster).attacks]

    def nerve(self, ctx: Context, morale: int) -> Check:
        return morale_roll(morale)

    def chase(self, ctx: Context, who: Creature, load: Load | None) -> Check:
        return pursuit_roll(ctx, who, load)

    def action_cost(self, ctx: Context, who: Creature, action: ActionKind) -> Phrase:
        return action_costs.price(ctx, who, action)

    def pay_for_action(self, ctx: Context, who: Creature, action: ActionKind) -> None:
        action_costs.pay(ctx, who, action)

    def deed_cost(self, who: Creature, actions: int) -> Phrase:
        """These rules count no actions, so a deed that costs anything costs the round."""
        return say("deed.the_round")

    def pay_for_deed(self, who: Creature, actions: int) -> None:
        sheets.spend_round(who)

    def round_parts(self, ctx: Context) -> list[RoundPart]:
        return rounds.timeline(ctx)

    def status(self, ctx: Context, who: Creature) -> Status:
        return rounds.status(who)

    def reach(self, ctx: Context, who: Creature, *, keeping: ActionKind | None = None) -> list[Pos]:
        # Rule `magic.round`: no step may come before a spell.
        return [] if keeping == "cast" else hero_turn.reachable_cells(ctx, who)

    def award(self, ctx: Context, who: Creature, xp: int) -> None:
        advancement.award_xp(ctx, who, xp)
