"""Rolling up a character."""

from typing import Any

from crawler.content.things import COPPER_A_SILVER
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.core.records import from_plain, to_plain
from crawler.core.rolls import Roll, amount
from crawler.engine.creatures.creation import Draft, DraftPage, DraftRow
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import advancement, sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.rules.lotfp.tables import ABILITIES, Pregen, Tables

MOST_REROLLS = 100
"""A pack may have changed the modifiers so that no set is ever good enough."""


class RolledDraft(Draft):
    def __init__(self, rules: RuleSet, tables: Tables, dice: Streams, name: str, level: int) -> None:
        self.tables, self.dice, self.level = tables, dice, level
        self.rolls = self._roll_abilities()
        self.swap: list[str] = []
        self.calling = next(iter(tables.classes))
        self.alignment = tables.making.alignments[1]
        self.points: dict[str, int] = {}
        self._hit_faces: dict[tuple[int, int], list[int]] = {}
        self._books: dict[str, list[str]] = {}
        throws = max(1, level - 1)
        silver = sum(dice.total(tables.making.purse, "generation", "make.money") for _ in range(throws))
        super().__init__(rules, name, (silver + tables.making.veteran_purse * (level > 1)) * COPPER_A_SILVER)

    def _roll_abilities(self) -> dict[str, Roll]:
        checks = {ability: amount("make.abilities", say(f"term.{ability}"), "3d6") for ability in ABILITIES}
        return {ability: check.throw(self.dice, "generation") for ability, check in checks.items()}

    @property
    def placed(self) -> dict[str, Roll]:
        """The rolls after the swap."""
        if len(self.swap) < 2:
            return self.rolls
        a, b = self.swap
        return self.rolls | {a: self.rolls[b], b: self.rolls[a]}

    @property
    def modifier_sum(self) -> int:
        return sum(sheets.score_modifier(self.tables, roll.total) for roll in self.rolls.values())

    def bare(self) -> Creature:
        calling = self.tables.classes[self.calling]
        scores = {ability: roll.total for ability, roll in self.placed.items()}
        sheet = sheets.Character(self.calling, scores, calling.alignment or self.alignment, dict(self.points))
        who = Creature(0, self.name, sheet, 0, 0, level=self.level, xp=sheets.xp_for(calling, self.level))
        for level in range(1, self.level + 1):
            check = advancement.hit_die(self.tables, who, level)
            # Kept by die, so that leafing through the classes is no way to roll again.
            if (level, check.sides) not in self._hit_faces:
                self._hit_faces[level, check.sides] = check.throw(self.dice, "generation").faces
            gain = check.total(self._hit_faces[level, check.sides])
            who.hp = who.max_hp = who.max_hp + max(gain, advancement.least_gain(self.tables, who, level))
        return who

    def character(self) -> Creature:
        who = super().character()
        if self.calling not in self._books:
            self._books[self.calling] = spellbooks.first_book(self.rules, self.tables, self.dice, who)
        spellbooks.begin_with(self.rules, self.tables, who, self._books[self.calling])
        return who

    def choices(self) -> dict[str, Any]:
        own = {
            "rolls": self.rolls,
            "swap": self.swap,
            "calling": self.calling,
            "alignment": self.alignment,
            "points": self.points,
            "hit_faces": list(self._hit_faces.items()),
            "books": self._books,
        }
        return super().choices() | dict(to_plain(own))

    def restore(self, choices: dict[str, Any]) -> None:
        super().restore(choices)
        self.rolls = from_plain(choices["rolls"], dict[str, Roll])
        self.swap = choices["swap"]
        self.calling = choices["calling"]
        self.alignment = choices["alignment"]
        self.points = choices["points"]
        self._hit_faces = {(level, sides): faces for (level, sides), faces in choices["hit_faces"]}
        self._books = choices["books"]

    def shop_rules(self) -> list[str]:
        return ["make.money", *super().shop_rules()]

    def kit_ids(self) -> list[str]:
        return self.tables.classes[self.calling].kits

    def gifts(self) -> dict[str, int]:
        return self.tables.classes[self.calling].gifts

    def unfinished(self) -> Phrase | None:
        left = sheets.unspent_points(self.tables, self.bare())
        return say("draft.points_left", n=left) if left else None

    def own_pages(self) -> list[DraftPage]:
        calling = self.tables.classes[self.calling]
        pages = [self._abilities(), self._classes()]
        if not calling.alignment:
            rows = [
                DraftRow(name, name, chosen=name == self.alignment) for name in self.tables.making.alignments
            ]
            pages.append(
                DraftPage(
                    "alignment", say("draft.alignment"), say("draft.alignment_hint"), rows, ["make.alignment"]
                )
            )
        return [*pages, self._skills()] if calling.first_points else pages

    def _abilities(self) -> DraftPage:
        rows = []
        for ability, roll in self.placed.items():
            bonus = f"{sheets.score_modifier(self.tables, roll.total):+d}"
            value = say("draft.score", faces=listed(map(str, roll.faces)), score=roll.total, bonus=bonus)
            rows.append(
                DraftRow(
                    ability,
                    say(f"ability.{ability}"),
                    value,
                    [say(f"ability_use.{ability}")],
                    ability in self.swap,
                )
            )
        total = say("draft.modifier_sum", sum=f"{self.modifier_sum:+d}")
        rows.append(DraftRow("reroll", say("draft.reroll"), total, [say("draft.reroll_when")], key="r"))
        return DraftPage(
            "abilities",
            say("draft.abilities"),
            say("draft.abilities_hint"),
            rows,
            ["make.abilities", "make.modifiers", "make.reroll"],
        )

    def _classes(self) -> DraftPage:
        rows = [
            DraftRow(
                key,
                calling.name,
                say("draft.hit_die", die=calling.first_die),
                [calling.text],
                key == self.calling,
            )
            for key, calling in self.tables.classes.items()
        ]
        own = [self.tables.classes[self.calling].rule]
        return DraftPage(
            "class",
            say("draft.class"),
            say("draft.class_hint"),
            rows,
            ["class.tables", "make.hit-points", "make.attack-bonus", *own],
        )

    def _skills(self) -> DraftPage:
        who = self.bare()
        rows = [
            DraftRow(
                key, name, rating_of(self.tables, who, key), [say(f"skill_use.{key}")], key in self.points
            )
            for key, name in self.tables.skills.names.items()
        ]
        hint = say("draft.skills_hint", n=sheets.unspent_points(self.tables, who))
        return DraftPage(
            "skills", say("draft.skills"), hint, rows, ["class.specialist", "skill.roll"], counted=True
        )

    def change(self, page: str, row: str, by: int) -> None:
        if page == "class":
            if row != self.calling:
                self.calling, self.points, self.goods = row, {}, {}
        elif page == "alignment":
            self.alignment = row
        elif page == "skills":
            self._spend(row, by)
        elif row == "reroll":
            if self.modifier_sum >= 0:
                raise Refused("no_reroll")
            self.rolls, self.swap = self._roll_abilities(), []
        elif row in self.swap:
            self.swap = []
        else:
            # There is only ever one swap: starting another undoes the first.
            self.swap = [*self.swap, row] if len(self.swap) < 2 else [row]

    def _spend(self, skill: str, by: int) -> None:
        if by > 0 and not sheets.can_raise(self.tables, self.bare(), skill):
            raise Refused("cannot_raise")
        self.points[skill] = self.points.get(skill, 0) + by
        if self.points[skill] <= 0:
            del self.points[skill]

    def choose_sensibly(self, calling_id: str) -> None:
        """Throw away a poor set, swap the best score into the class's prime, and buy the usual kit."""
        for _ in range(MOST_REROLLS):
            if self.modifier_sum < 0:
                self.change("abilities", "reroll", 1)
        self.change("class", calling_id, 1)
        calling = self.tables.classes[calling_id]
        best = max(self.rolls, key=lambda ability: self.rolls[ability].total)
        self.swap = [best, calling.prime] if best != calling.prime else []
        for choices in (calling.favoured_skills, list(self.tables.skills.names)):
            while self.unfinished() and any(
                sheets.can_raise(self.tables, self.bare(), skill) for skill in choices
            ):
                for skill in choices:
                    if sheets.can_raise(self.tables, self.bare(), skill):
                        self._spend(skill, 1)
        self.buy_kit(calling.kits[0])


def rating_of(tables: Tables, who: Creature, skill: str) -> Word:
    return say(
        "sheet.times" if skill == "sneak_attack" else "sheet.in_six", n=sheets.skill(tables, who, skill)
    )


def pregenerated(rules: RuleSet, tables: Tables, pregen: Pregen) -> Creature:
    alignment = tables.classes[pregen.calling].alignment or pregen.alignment
    scores = dict(zip(ABILITIES, pregen.scores, strict=True))
    who = Creature(
        0,
        pregen.name,
        sheets.Character(pregen.calling, scores, alignment, dict(pregen.points)),
        pregen.hp,
        pregen.hp,
    )
    inventory.outfit(rules, who, pregen.items)
    who.savings = pregen.silver * COPPER_A_SILVER
    spellbooks.begin_with(rules, tables, who, pregen.book)
    return who


def follower(tables: Tables, dice: Streams, name: str, level: int) -> Creature:
    """One with hit dice fights and saves as a fighter of as many levels."""
    usual = tables.monsters
    hp = dice.total(f"{level}d{usual.hit_die}" if level else f"d{tables.commoner.first_die}", "generation")
    sheet = sheets.Character(
        usual.saves_as if level else "", dict.fromkeys(ABILITIES, 10), tables.making.alignments[1]
    )
    return Creature(0, name, sheet, hp, hp, level=max(1, level))
