"""Rolling up a character."""

from typing import Any

from crawler.content.items import COPPER_A_SILVER
from crawler.core.dice import Streams, parse_dice
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import from_plain, to_plain
from crawler.core.rolls import Roll, amount
from crawler.engine.creatures import veterans
from crawler.engine.creatures.creation import Draft, DraftPage, DraftRow
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import advancement, description, paper, sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.rules.lotfp.tables import ABILITIES, CharacterClass, Pregen, Tables, follows_the_book

MOST_REROLLS = 100
"""A pack may have changed the modifiers so that no set is ever good enough."""


class RolledDraft(Draft):
    """A character whose abilities and money are rolled, and whose class and skills are then chosen."""

    def __init__(self, rules: RuleSet, tables: Tables, dice: Streams, name: str, level: int) -> None:
        self.tables = tables
        self.dice = dice
        self.level = level
        self.rolls = self._roll_abilities()
        self.swap: list[str] = []
        """The abilities picked to change places: none, one so far, or two."""
        self.class_id = next(iter(tables.classes))
        self.alignment = _neutral_alignment(tables)
        self.skill_points: dict[str, int] = {}
        # What has been rolled is kept, so that leafing through the classes is no way to roll again.
        self._hit_die_faces: dict[tuple[int, int], list[int]] = {}
        """By level and by the die's sides."""
        self._spellbooks: dict[str, list[str]] = {}
        """By class."""
        super().__init__(rules, name, self._roll_silver() * COPPER_A_SILVER)

    def _roll_abilities(self) -> dict[str, Roll]:
        """Rule `make.abilities`: one roll for each, in order."""
        rolls = {}
        for ability in ABILITIES:
            check = amount("make.abilities", say(f"term.{ability}"), self.tables.making.ability_dice)
            rolls[ability] = check.throw(self.dice, "generation")
        return rolls

    def _roll_silver(self) -> int:
        """Rule `make.money`: one roll at first level, or else a fixed sum and a roll for each later level."""
        making = self.tables.making
        if self.level <= 1:
            return self.dice.total(making.purse, "generation", "make.money")
        rolls = [self.dice.total(making.purse, "generation", "make.money") for _ in range(self.level - 1)]
        return making.veteran_purse + sum(rolls)

    @property
    def character_class(self) -> CharacterClass:
        return self.tables.classes[self.class_id]

    @property
    def swapped_rolls(self) -> dict[str, Roll]:
        if len(self.swap) < 2:
            return self.rolls
        first, second = self.swap
        return self.rolls | {first: self.rolls[second], second: self.rolls[first]}

    @property
    def modifier_sum(self) -> int:
        return sum(sheets.score_modifier(self.tables, roll.total) for roll in self.rolls.values())

    def bare(self) -> Creature:
        scores = {ability: roll.total for ability, roll in self.swapped_rolls.items()}
        alignment = self.character_class.alignment or self.alignment
        sheet = sheets.Character(self.class_id, scores, alignment, dict(self.skill_points))
        xp = sheets.xp_for(self.character_class, self.level)
        who = Creature(0, self.name, sheet, hp=0, max_hp=0, level=self.level, xp=xp)
        who.hp = who.max_hp = sum(self._hit_points_for(who, level) for level in range(1, self.level + 1))
        return who

    def _hit_points_for(self, who: Creature, level: int) -> int:
        check = advancement.hit_die(self.tables, who, level)
        die = (level, check.sides)
        if die not in self._hit_die_faces:
            self._hit_die_faces[die] = check.throw(self.dice, "generation").faces
        rolled = check.total(self._hit_die_faces[die])
        return max(rolled, advancement.least_hit_points(self.tables, who, level))

    def character(self) -> Creature:
        who = super().character()
        if self.class_id not in self._spellbooks:
            self._spellbooks[self.class_id] = spellbooks.first_book(self.rules, self.tables, self.dice, who)
        spellbooks.begin_with(self.rules, self.tables, who, self._spellbooks[self.class_id])
        return who

    def choices(self) -> dict[str, Any]:
        # These keys are stored in the player's files, and must not change.
        own = {
            "rolls": self.rolls,
            "swap": self.swap,
            "calling": self.class_id,
            "alignment": self.alignment,
            "points": self.skill_points,
            "hit_faces": list(self._hit_die_faces.items()),
            "books": self._spellbooks,
            "level": self.level,
        }
        return super().choices() | dict(to_plain(own))

    def restore(self, choices: dict[str, Any]) -> None:
        super().restore(choices)
        self.rolls = from_plain(choices["rolls"], dict[str, Roll])
        self.level = choices.get("level", self.level)
        self.swap = choices["swap"]
        self.class_id = choices["calling"]
        self.alignment = choices["alignment"]
        self.skill_points = choices["points"]
        self._hit_die_faces = {(level, sides): faces for (level, sides), faces in choices["hit_faces"]}
        self._spellbooks = choices["books"]

    def shop_rules(self) -> list[str]:
        return ["make.money", *super().shop_rules()]

    def kit_ids(self) -> list[str]:
        return self.character_class.kits

    def gifts(self) -> dict[str, int]:
        won = veterans.gear(self.rules, self.class_id, self.level)
        return veterans.with_gear(self.rules, self.character_class.gifts, won)

    def unfinished(self) -> Phrase | None:
        points_left = sheets.unspent_skill_points(self.tables, self.bare())
        return say("draft.points_left", n=points_left) if points_left else None

    # The pages that the player sees

    def own_pages(self) -> list[DraftPage]:
        pages = [self._abilities_page(), self._class_page()]
        if not self.character_class.alignment:
            pages.append(self._alignment_page())
        if self.character_class.first_points:
            pages.append(self._skills_page())
        return pages

    def _abilities_page(self) -> DraftPage:
        rows = []
        for ability, roll in self.swapped_rolls.items():
            bonus = f"{sheets.score_modifier(self.tables, roll.total):+d}"
            value = say("draft.score", faces=listed(map(str, roll.faces)), score=roll.total, bonus=bonus)
            use = say(f"ability_use.{ability}")
            rows.append(
                DraftRow(ability, say(f"ability.{ability}"), value, [use], chosen=ability in self.swap)
            )
        total = say("draft.modifier_sum", sum=f"{self.modifier_sum:+d}")
        rows.append(DraftRow("reroll", say("draft.reroll"), total, [say("draft.reroll_when")], key="r"))
        rule_ids = ["make.abilities", "make.modifiers", "make.reroll"]
        hint = say("draft.abilities_hint" if follows_the_book(self.rules) else "draft.abilities_hint_free")
        return DraftPage("abilities", say("draft.abilities"), hint, rows, rule_ids)

    def _class_page(self) -> DraftPage:
        rows = []
        for class_id, each in self.tables.classes.items():
            hit_die = say("draft.hit_die", die=each.first_die)
            rows.append(DraftRow(class_id, each.name, hit_die, [each.text], chosen=class_id == self.class_id))
        rule_ids = ["class.tables", "make.hit-points", "make.attack-bonus", self.character_class.rule]
        return DraftPage("class", say("draft.class"), say("draft.class_hint"), rows, rule_ids)

    def _alignment_page(self) -> DraftPage:
        rows = [DraftRow(name, name, chosen=name == self.alignment) for name in self.tables.making.alignments]
        return DraftPage(
            "alignment", say("draft.alignment"), say("draft.alignment_hint"), rows, ["make.alignment"]
        )

    def _skills_page(self) -> DraftPage:
        who = self.bare()
        rows = []
        for skill, name in self.tables.skills.names.items():
            rating = description.skill_rating(self.tables, who, skill)
            rows.append(
                DraftRow(skill, name, rating, [say(f"skill_use.{skill}")], chosen=skill in self.skill_points)
            )
        hint = say("draft.skills_hint", n=sheets.unspent_skill_points(self.tables, who))
        return DraftPage(
            "skills", say("draft.skills"), hint, rows, ["class.specialist", "skill.roll"], counted=True
        )

    # The player's choices

    def change(self, page: str, row: str, by: int) -> None:
        if page == "class":
            self._choose_class(row)
        elif page == "alignment":
            self.alignment = row
        elif page == "skills":
            self._spend_skill_points(row, by)
        elif row == "reroll":
            self._reroll()
        else:
            self._pick_for_swap(row)

    def _choose_class(self, class_id: str) -> None:
        if class_id != self.class_id:
            self.class_id = class_id
            self.skill_points = {}
            self.goods = {}

    def _reroll(self) -> None:
        """Rule `make.reroll`: only a set whose modifiers sum below 0 may be thrown away."""
        if self.modifier_sum >= 0:
            raise Refused("no_reroll")
        self.rolls = self._roll_abilities()
        self.swap = []

    def _pick_for_swap(self, ability: str) -> None:
        """Rule `make.abilities`: swaps add up. The book allows one, so there a second undoes the first."""
        if len(self.swap) == 2 and not follows_the_book(self.rules):
            self.rolls = self.swapped_rolls
            self.swap = []
        if ability in self.swap:
            self.swap = []
        elif len(self.swap) < 2:
            self.swap = [*self.swap, ability]
        else:
            self.swap = [ability]

    def _can_raise(self, skill: str) -> bool:
        return sheets.can_raise_skill(self.tables, self.bare(), skill)

    def _spend_skill_points(self, skill: str, points: int) -> None:
        if points > 0 and not self._can_raise(skill):
            raise Refused("cannot_raise")
        self.skill_points[skill] = self.skill_points.get(skill, 0) + points
        if self.skill_points[skill] <= 0:
            del self.skill_points[skill]

    def choose_sensibly(self, class_id: str) -> None:
        """Throws away a poor set, swaps the best score into the class's prime, and buys the usual kit."""
        for _ in range(MOST_REROLLS):
            if self.modifier_sum >= 0:
                break
            self._reroll()
        self._choose_class(class_id)
        best = max(self.rolls, key=lambda ability: self.rolls[ability].total)
        prime = self.character_class.prime
        self.swap = [best, prime] if best != prime else []
        self._spread_skill_points(self.character_class.favoured_skills)
        self._spread_skill_points(list(self.tables.skills.names))
        self.buy_kit(self.character_class.kits[0])

    def _spread_skill_points(self, skills: list[str]) -> None:
        """Gives a point to each of these skills in turn, for as long as any can be raised."""
        while self.unfinished() and any(self._can_raise(skill) for skill in skills):
            for skill in skills:
                if self._can_raise(skill):
                    self._spend_skill_points(skill, 1)


def _neutral_alignment(tables: Tables) -> str:
    return tables.making.alignments[1]


def pregenerated(rules: RuleSet, tables: Tables, pregen: Pregen, level: int = 1) -> Creature:
    """One of the ready-made party. Each later level has brought them average dice."""
    own_class = tables.classes[pregen.calling]
    scores = dict(zip(ABILITIES, pregen.scores, strict=True))
    sheet = sheets.Character(
        pregen.calling, scores, own_class.alignment or pregen.alignment, dict(pregen.points)
    )
    who = Creature(0, pregen.name, sheet, hp=0, max_hp=0, level=level, xp=sheets.xp_for(own_class, level))
    later_hp = sum(paper.hit_points_with(tables, who, later, 0.5) for later in range(2, level + 1))
    who.hp = who.max_hp = pregen.hp + later_hp
    won = veterans.gear(rules, pregen.calling, level)
    inventory.outfit(rules, who, veterans.with_gear(rules, pregen.items, won))
    veterans.fill_magic_items(rules, who)
    later_silver = round(parse_dice(tables.making.purse).mean * (level - 1))
    who.savings = (pregen.silver + later_silver) * COPPER_A_SILVER
    spellbooks.begin_with(rules, tables, who, spellbooks.ready_made_book(rules, tables, who, pregen.book))
    if level > 1:
        _spend_later_points(tables, who, own_class.favoured_skills)
        _spend_later_points(tables, who, list(tables.skills.names))
    return who


def _spend_later_points(tables: Tables, who: Creature, skills: list[str]) -> None:
    """Raises the lowest of these skills, for as long as any can be raised."""
    points = sheets.character(who).points
    while raisable := [skill for skill in skills if sheets.can_raise_skill(tables, who, skill)]:
        lowest = min(raisable, key=lambda skill: sheets.skill(tables, who, skill))
        points[lowest] = points.get(lowest, 0) + 1


def follower(tables: Tables, dice: Streams, name: str, level: int) -> Creature:
    """Level 0 is a commoner. One with hit dice fights and saves as a fighter of as many levels."""
    if level:
        class_id = tables.monsters.saves_as
        hit_dice = f"{level}d{tables.monsters.hit_die}"
    else:
        class_id = ""
        hit_dice = f"d{tables.commoner.first_die}"
    hp = dice.total(hit_dice, "generation")
    scores = dict.fromkeys(ABILITIES, tables.making.follower_score)
    sheet = sheets.Character(class_id, scores, _neutral_alignment(tables))
    return Creature(0, name, sheet, hp=hp, max_hp=hp, level=max(1, level))
