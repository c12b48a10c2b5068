"""The engine's questions, each answered by the module that holds the rule."""

from collections.abc import Sequence
from typing import Any

from crawler.content.effects import Ability, Amount, School
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.spells import SpellKind
from crawler.core.dice import Streams, parse_dice
from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check, Roll, Term
from crawler.engine.items import magic_item_commands
from crawler.engine.model.band import Band
from crawler.engine.model.command import Command
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.paper_sheet import PaperSheet, SheetFault, SheetWords
from crawler.engine.model.rule_answers import (
    CombatProfile,
    LearnedSpell,
    Load,
    LoadSheet,
    RollToCall,
    RoundPart,
    Section,
    Status,
)
from crawler.engine.model.ruleset import ActionKind, Challenge, RuleSet
from crawler.rules.d12 import printing
from crawler.rules.d12.characters import (
    advancement,
    advancement_commands,
    checks,
    creation,
    description,
    employment_commands,
    encumbrance,
    paper,
    sheets,
)
from crawler.rules.d12.characters.creation import PointsDraft
from crawler.rules.d12.combat import hero_turn, monster_stats, phases, rounds, wounds
from crawler.rules.d12.combat.first_aid_commands import FirstAid
from crawler.rules.d12.magic import power_commands
from crawler.rules.d12.tables import Tables


class D12(RuleSet):
    id = "d12"
    deed_rule = "d12.free"
    tables_model = Tables
    tables: Tables

    def draft(self, dice: Streams, name: str, level: int = 1) -> PointsDraft:
        return PointsDraft(self, self.tables, name, level)

    def callings(self) -> list[str]:
        return [*self.tables.paths, *(build.name for build in self.tables.builds)]

    def top_level(self) -> int:
        return len(self.tables.making.xp) + 1

    def quick_character(self, dice: Streams, name: str, calling: str, level: int = 1) -> Creature:
        builds = [build for build in self.tables.builds if calling in (build.path, build.name)]
        return self.draft(dice, name, level).follow(builds[dice.die(len(builds), "generation") - 1])

    def ready_party(self, level: int = 1) -> list[Creature]:
        return [PointsDraft(self, self.tables, each.name, level).follow(each) for each in self.tables.party]

    def scores(self, who: Creature) -> dict[str, int]:
        return sheets.character(who).scores

    def sheet_words(self) -> SheetWords:
        return paper.words(self, self.tables)

    def read_sheet(self, sheet: PaperSheet) -> Creature:
        return paper.read(self.tables, sheet)

    def write_sheet(self, who: Creature) -> PaperSheet:
        return paper.write(who)

    def sheet_faults(self, who: Creature) -> list[SheetFault]:
        return list(paper.faults(self.tables, who))

    def level_gains(self, before: Creature, who: Creature) -> list[Phrase]:
        return list(paper.level_gains(self.tables, before, who))

    def still_to_choose(self, who: Creature) -> list[Phrase]:
        return list(paper.still_to_choose(self.tables, who))

    def usual_callings(self) -> list[str]:
        return [build.path for build in self.tables.party]

    def follower(self, dice: Streams, name: str, level: int) -> Creature:
        return creation.follower(self.tables, name, level)

    def title(self, who: Creature) -> Word:
        return f"{self.tables.paths[sheets.character(who).path].short}{who.level}"

    def learned_spells(self, who: Creature) -> list[LearnedSpell]:
        return [
            LearnedSpell(name, spell.name, spell.text)
            for name, spell in self.tables.spells.items()
            if sheets.knows(who, name) and spell.use == "active"
        ]

    def learned_skills(self, who: Creature) -> list[LearnedSpell]:
        return [
            LearnedSpell(name, skill.name, skill.text)
            for name, skill in self.tables.skills.items()
            if sheets.knows(who, name) and skill.use == "active"
        ]

    def fighting_weight(self, who: Creature, threat: float) -> float:
        """Even a rat takes some killing here, and a level adds little, so this goes by hit points."""
        if who.is_hero:
            return who.hp
        return monster_stats.usual_hp(self.tables, threat) * self.tables.monsters.menace

    def reserve(self, who: Creature) -> Word:
        if not sheets.full_mana(self.tables, who):
            return ""
        return say("sheet.mana_short", n=sheets.mana(self.tables, who))

    def describe(self, who: Creature) -> list[Section]:
        return description.sections(self, self.tables, who)

    def export(self, who: Creature) -> dict[str, Any]:
        return description.export(self, self.tables, who)

    def load(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature] = ()) -> Load:
        return encumbrance.load(self, self.tables, who, items, bodies)

    def load_sheet(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]) -> LoadSheet:
        return encumbrance.load_sheet(self, self.tables, who, items, bodies)

    def speeds(self) -> list[int]:
        return [speed for _, speed, _ in self.tables.loads.bands if speed]

    def room(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature], speed: int) -> int:
        return encumbrance.room_for_items(self, self.tables, who, items, bodies, speed)

    def hands_needed(self, who: Creature, kind: ItemKind) -> int:
        """Rule `d12.spell-path`: those born to magic can wield only simple weapons until they are trained."""
        if not kind.weapon:
            return 1
        weapon_id = self.tables.weapon_id(kind.weapon)
        stats = self.tables.weapons[weapon_id]
        sheet = sheets.character(who)
        allowed = stats.simple or weapon_id in sheet.weapons or not self.tables.paths[sheet.path].magic
        return stats.hands if allowed else 0

    def sells(self, kind: ItemKind) -> bool:
        return super().sells(kind) and kind.weapon not in self.tables.stands_for

    def ammunition(self, kind: ItemKind) -> str | None:
        stats = self.tables.weapons.get(self.tables.weapon_id(kind.weapon))
        if not stats:
            return None
        if stats.missile:
            return stats.ammo
        return "" if stats.reach > CELL_FEET else None

    def room_taken(self, kind: ItemKind) -> float:
        return encumbrance.room_taken(self.tables, kind)

    def item_facts(self, kind: ItemKind) -> list[Word]:
        return description.item_facts(self, self.tables, kind)

    def vocabulary(self) -> dict[str, list[str]]:
        weapons = [*self.tables.weapons, *self.tables.stands_for]
        return {"weapon": weapons, "armour": list(self.tables.armours), "stats": monster_stats.STATS}

    def challenge(self, ctx: Context, challenge: Challenge) -> Check | None:
        return checks.challenge_roll(ctx, challenge)

    def rolls_to_call(self) -> dict[str, RollToCall]:
        return checks.rolls_to_call(self.tables)

    def called_check(self, ctx: Context, who: Creature, roll: str, modifiers: list[Term]) -> Check:
        return checks.called_check(ctx, who, roll, modifiers)

    def hit_points(self, ctx: Context, dice: Amount, rule: str) -> tuple[int, list[Roll]]:
        """These rules have no damage dice, so dice count for their average."""
        return max(0, round(parse_dice(dice).mean * self.tables.combat.hit_points_a_pip)), []

    def scale(self, pips: int) -> int:
        return pips * self.tables.combat.hit_points_a_pip

    def fall_dice(self, feet: int) -> Amount:
        step, pips = self.tables.combat.fall
        return feet // step * pips

    def settle_hit_points(self, ctx: Context, who: Creature, changes: list[Consequence]) -> None:
        wounds.settle(ctx, who, changes)

    def weaken(
        self, ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool
    ) -> None:
        wounds.weaken(ctx, who, ability, points, cause, permanent=permanent)

    def restore(self, ctx: Context, who: Creature, ability: Ability, points: int) -> None:
        wounds.restore(ctx, who, sheets.ATTRIBUTE_FOR[ability], points)

    def ability(self, who: Creature, ability: Ability) -> int:
        return sheets.score(who, sheets.ATTRIBUTE_FOR[ability])

    def edge(self, who: Creature, ability: Ability) -> int:
        return (self.ability(who, ability) - self.tables.average_score) // 2

    def ability_name(self, ability: Ability) -> Word:
        return self.tables.attributes[sheets.ATTRIBUTE_FOR[ability]].name

    def age(self, who: Creature) -> int:
        starting_age, _, _ = self.tables.making.aging
        return starting_age + who.years

    def feel_the_years(self, ctx: Context, who: Creature, years: int, cause: Word) -> None:
        wounds.feel_the_years(ctx, who, years, cause)

    def rest(self, ctx: Context, who: Creature, day: int, comfortable: bool) -> None:
        wounds.rest(ctx, who, day)

    def days_to_heal(self, who: Creature, comfortable: bool, times: int) -> int:
        return wounds.days_to_heal(self.tables, who, times)

    def needs_rest(self, who: Creature) -> bool:
        sheet = sheets.character(who)
        return super().needs_rest(who) or bool(sheet.lost or sheet.mana_spent)

    def explore_commands(self) -> list[type[Command]]:
        return [FirstAid, power_commands.Cast]

    def home_commands(self) -> list[type[Command]]:
        return [
            advancement_commands.Train,
            advancement_commands.Learn,
            power_commands.Cast,
            employment_commands.Labour,
        ]

    def camp_commands(self) -> list[type[Command]]:
        return [power_commands.Cast]

    def meeting_commands(self) -> list[type[Command]]:
        return [magic_item_commands.Invoke]

    def schools(self, who: Creature) -> list[School]:
        return ["cleric", "magic-user"] if self.reads_magic(who) else []

    def reads_magic(self, who: Creature) -> bool:
        return self.tables.paths[sheets.character(who).path].magic

    def casting_check(self, ctx: Context, who: Creature, spell: SpellKind) -> Check | None:
        dc = self.tables.monsters.spell_dc + spell.level
        return checks.check(ctx, "d12.spell", spell.name, who, "spirit", dc)

    def monster(self, dice: Streams, kind: MonsterKind) -> Creature:
        return monster_stats.build(self.tables, kind)

    def foe_worth(self, kind: MonsterKind) -> int:
        return monster_stats.worth(self.tables, kind)

    def printed_figures(self, kind: MonsterKind) -> Phrase:
        return printing.figures(self.tables, kind)

    def printed_attacks(self, kind: MonsterKind) -> list[str]:
        return printing.attacks(self.tables, kind)

    def printed_hit_points(self, dice: Amount) -> Word:
        return printing.hit_points(self.tables, dice)

    def printed_guide(self) -> list[Phrase]:
        return printing.guide(self.tables)

    def open_fight(self, ctx: Context, band: Band) -> None:
        rounds.open_fight(ctx, band)

    def close_fight(self, ctx: Context) -> None:
        for who in ctx.state.party:
            sheets.reset_round(who)

    def combat_profile(self, who: Creature) -> CombatProfile:
        at_hand = [item for item in who.items if item.slot in ("hands", "belt")]
        arms = [stats for item in at_hand if (stats := sheets.weapon_of(self, self.tables, item))]
        return CombatProfile(
            warrior=not self.reads_magic(who),
            frail_caster=self.reads_magic(who),
            armoured=sheets.armour_class(self, self.tables, who) > 0,
            long_weapon=any(not stats.missile and stats.reach > CELL_FEET for stats in arms),
            badly_hurt=who.hp * self.tables.tactics.cautious_at <= who.max_hp,
        )

    def forfeit_round(self, ctx: Context) -> None:
        for who in ctx.walkers:
            sheets.round_state(who).actions = 0

    def attack_damage(self, ctx: Context, monster: Creature) -> list[str]:
        return ["/".join(map(str, figures)) for figures in sheets.monster(monster).wounds]

    def nerve(self, ctx: Context, morale: int) -> Check:
        return checks.morale_roll(self.tables, morale)

    def chase(self, ctx: Context, who: Creature, load: Load | None) -> Check:
        return checks.chase_roll(ctx, who, load)

    def action_cost(self, ctx: Context, who: Creature, action: ActionKind) -> Phrase:
        phases.need_actions(who, self.tables.combat.deeds[action])
        return phases.actions_phrase(self.tables.combat.deeds[action])

    def pay_for_action(self, ctx: Context, who: Creature, action: ActionKind) -> None:
        cost = self.tables.combat.deeds[action]
        sheets.round_state(who).actions -= cost
        ctx.emit("d12.spends", rule="d12.free", tone="quiet", who=who.name, n=cost)

    def deed_cost(self, who: Creature, actions: int) -> Phrase:
        phases.need_actions(who, actions)
        return phases.actions_phrase(actions)

    def pay_for_deed(self, who: Creature, actions: int) -> None:
        sheets.round_state(who).actions -= actions

    def round_parts(self, ctx: Context) -> list[RoundPart]:
        return rounds.round_parts(ctx)

    def status(self, ctx: Context, who: Creature) -> Status:
        return rounds.status(ctx, who)

    def reach(self, ctx: Context, who: Creature, *, keeping: ActionKind | None = None) -> list[Pos]:
        return hero_turn.reach(ctx, who, self.tables.combat.deeds[keeping] if keeping else 0)

    def award(self, ctx: Context, who: Creature, xp: int) -> None:
        advancement.award(ctx, who, xp)
