"""The engine's questions, each answered by the module that holds the rule."""

from collections.abc import Sequence
from typing import Any

from crawler.content.effects import Ability, Amount, School
from crawler.content.things import ItemKind, MonsterKind
from crawler.core.clock import ROUND
from crawler.core.dice import Streams
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check, Roll, amount, terms
from crawler.engine.creatures import traits
from crawler.engine.items.magic_item_commands import Invoke
from crawler.engine.magic.casting_commands import CastPrepared
from crawler.engine.model.band import Band
from crawler.engine.model.command import Command, Refused
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Beat, Challenge, Load, Repertoire, RuleSet, Section, Status
from crawler.rules.lotfp.characters import (
    advancement,
    advancement_commands,
    checks,
    creation,
    creation_log,
    description,
    encumbrance,
    sheets,
)
from crawler.rules.lotfp.combat import attack_plans, hero_turn, monster_stats, rounds, wounds, wrestling_holds
from crawler.rules.lotfp.magic import casting_limits, crafting_commands, preparation_commands, spellbooks
from crawler.rules.lotfp.tables import SHORT, Tables


class Lotfp(RuleSet):
    id = "lotfp"
    tables_model = Tables
    tables: Tables
    spell_grace = ROUND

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

    def ready_party(self) -> list[Creature]:
        return [creation.pregenerated(self, self.tables, pregen) for pregen in self.tables.party]

    def usual_callings(self) -> list[str]:
        return self.tables.usual_party

    def follower(self, dice: Streams, name: str, level: int) -> Creature:
        return creation.follower(self.tables, dice, name, level)

    def upgrade(self, ctx: Context, who: Creature) -> None:
        if sheets.class_of(self.tables, who).magic and not sheets.character(who).plan:
            spellbooks.begin_with(
                self, self.tables, who, spellbooks.first_book(self, self.tables, ctx.state.dice, who)
            )

    def tags(self, who: Creature) -> list[str]:
        return [sheets.class_of(self.tables, who).people, sheets.character(who).alignment.lower()]

    def introduce(self, ctx: Context) -> None:
        creation_log.call_roll(ctx, self.tables)

    def title(self, who: Creature) -> Word:
        return f"{sheets.class_of(self.tables, who).short}{who.level}"

    def reserve(self, who: Creature) -> Word:
        return say("sheet.spells_short", n=len(who.spells)) if who.spells else ""

    def describe(self, who: Creature) -> list[Section]:
        return description.sections(self, self.tables, who)

    def export(self, who: Creature) -> dict[str, Any]:
        return description.export(self, self.tables, who)

    def load(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature] = ()) -> Load:
        return encumbrance.load(self, self.tables, who, items, bodies)

    def room(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature], speed: int) -> int:
        return encumbrance.room(self, self.tables, who, items, bodies, speed)

    def hands_needed(self, who: Creature, kind: ItemKind) -> int:
        if not kind.weapon:
            return 1
        weapon = self.tables.weapons[kind.weapon]
        if not (who.is_hero and sheets.class_of(self.tables, who).small):
            return weapon.hands
        return {"large": 0, "medium": 2}.get(weapon.size, weapon.hands)

    def ammunition(self, kind: ItemKind) -> str | None:
        weapon = self.tables.weapons.get(kind.weapon)
        return weapon.ammo if weapon and weapon.ranges and weapon.damage else None

    def item_facts(self, kind: ItemKind) -> list[Word]:
        return description.item_facts(self, self.tables, kind)

    def vocabulary(self) -> dict[str, list[str]]:
        return {
            "weapon": [name for name in self.tables.weapons if name not in ("oil", "holy")],
            "armour": list(self.tables.armours),
            "stats": monster_stats.STATS,
        }

    def challenge(self, ctx: Context, challenge: Challenge) -> Check | None:
        return checks.check_for(ctx, challenge)

    def hit_points(self, ctx: Context, dice: Amount, rule: str) -> tuple[int, list[Roll]]:
        roll = ctx.roll(amount(rule, say("roll.hit_points"), dice))
        return max(0, roll.total), [roll] if roll.faces else []

    def scale(self, pips: int) -> int:
        return pips

    def fall_dice(self, feet: int) -> Amount:
        combat = self.tables.combat
        number = min(feet // combat.fall_feet, combat.fall_most)
        return f"{number}d{combat.fall_die}" if number else 0

    def settle_hit_points(self, ctx: Context, who: Creature, changes: list[Consequence]) -> None:
        wounds.settle(ctx, who, changes)

    def weaken(
        self, ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool
    ) -> None:
        wounds.weaken(ctx, who, ability, points, cause, permanent)

    def restore(self, ctx: Context, who: Creature, ability: Ability, points: int) -> None:
        wounds.restore(ctx, who, ability, points)

    def ability(self, who: Creature, ability: Ability) -> int:
        return sheets.score(who, SHORT[ability])

    def edge(self, who: Creature, ability: Ability) -> int:
        return sheets.modifier(self.tables, who, SHORT[ability])

    def feel_the_years(self, ctx: Context, who: Creature, years: int, cause: Word) -> None:
        wounds.feel_the_years(ctx, who, years, cause)

    def rest(self, ctx: Context, who: Creature, day: int, comfortable: bool) -> None:
        wounds.rest(ctx, who, day, comfortable)

    def days_to_heal(self, who: Creature, comfortable: bool, times: int) -> int:
        return wounds.days_to_heal(self.tables, who, comfortable, times)

    def fluent(self, who: Creature, language: str) -> bool | None:
        if self.things.languages[language].distance == "local":
            return sheets.score(who, "int") >= self.tables.skills.fluent_from
        return sheets.class_of(self.tables, who).tongue == language or None

    def needs_rest(self, who: Creature) -> bool:
        return super().needs_rest(who) or bool(sheets.character(who).lost)

    def home_commands(self) -> list[type[Command]]:
        return [
            advancement_commands.Train,
            *self.camp_commands(),
            crafting_commands.Work,
            crafting_commands.Consecrate,
            crafting_commands.WriteWard,
        ]

    def explore_commands(self) -> list[type[Command]]:
        return self.camp_commands()

    def camp_commands(self) -> list[type[Command]]:
        return [preparation_commands.Prepare, CastPrepared, preparation_commands.Plan]

    def meeting_commands(self) -> list[type[Command]]:
        return [CastPrepared, Invoke]

    def warnings(self, ctx: Context) -> list[str | Phrase]:
        return spellbooks.warnings(ctx)

    def schools(self, who: Creature) -> list[School]:
        return [school] if (school := sheets.class_of(self.tables, who).magic) else []

    def repertoire(self, ctx: Context, who: Creature) -> Repertoire | None:
        slots, known = (
            sheets.spell_slots(self.tables, who),
            spellbooks.known(self, self.tables, who, ctx.state.town.invented),
        )
        return Repertoire(slots, known, sheets.character(who).plan) if slots else None

    def wants_hands(self, who: Creature) -> int:
        """An elf with nothing but Read Magic has no need of a hand in a fight."""
        calling = sheets.class_of(self.tables, who)
        idle = calling.warrior and set(who.spells) <= {self.tables.spellcraft.first_spell}
        return 0 if idle else calling.casting_hands

    def check_can_cast(self, ctx: Context, who: Creature) -> None:
        casting_limits.check_can_cast(ctx, who)

    def monster(self, dice: Streams, kind: MonsterKind) -> Creature:
        return monster_stats.build(self.tables, dice, kind)

    def foe_worth(self, kind: MonsterKind) -> int:
        return monster_stats.worth(self.tables, kind)

    def open_fight(self, ctx: Context, band: Band) -> None:
        rounds.open_fight(ctx, band)

    def close_fight(self, ctx: Context) -> None:
        wrestling_holds.release_at_close(ctx)
        for who in (*ctx.state.party, *ctx.monsters):
            sheets.reset(who)

    def has_acted(self, who: Creature) -> bool:
        return sheets.standing(who).acted

    def is_held(self, who: Creature) -> bool:
        return bool(sheets.standing(who).held_by)

    def forfeit_round(self, ctx: Context) -> None:
        for who in ctx.walkers:
            sheets.spend_round(who)

    def nerve(self, ctx: Context, morale: int) -> Check:
        return Check("fight.morale", say("roll.morale"), 6, 2, goal="at_most", target=terms(morale=morale))

    def chase(self, ctx: Context, who: Creature, load: Load | None) -> Check:
        """A tenth of the running speed."""
        feet = (
            load.combat if load else traits.speed(self.things, who, sheets.monster(who).speed)
        ) * self.tables.combat.run_times
        return amount("fight.pursuit", ctx.name(who), "d20", terms(speed=feet // 10))

    def price_deed(self, ctx: Context, who: Creature, deed: str) -> Phrase:
        wrestling_holds.check_free(who)
        if deed != "door":
            return say("detail.takes_round")
        if not attack_plans.steps_left(ctx, who):
            raise Refused("no_move_left", who=who.name)
        return say("detail.takes_step")

    def pay_for_deed(self, ctx: Context, who: Creature, deed: str) -> None:
        wrestling_holds.let_go(ctx, who)
        if deed == "door":
            standing = sheets.standing(who)
            standing.moved += 1
            standing.aiming = standing.rummaging = 0
        else:
            sheets.spend_round(who)
            sheets.standing(who).fumbled |= deed == "cast"

    def beats(self, ctx: Context) -> list[Beat]:
        return rounds.beats(ctx)

    def status(self, ctx: Context, who: Creature) -> Status:
        return rounds.status(who)

    def reach(self, ctx: Context, who: Creature) -> list[Pos]:
        return hero_turn.reach(ctx, who)

    def award(self, ctx: Context, who: Creature, xp: int) -> None:
        advancement.award(ctx, who, xp)
